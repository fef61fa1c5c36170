//! Standings for a course's page.

use super::Audience;
use super::wording::{self, StandingsText, TextTable};
use crate::store::{PublicNames, RunSpec};
use crate::support::text;
use crate::tournament::Standings;

/// The teacher's has each entrant's name beside the public one, error text and the seed.
pub(crate) fn standings_markdown(
    standings: &Standings,
    spec: &RunSpec,
    names: &PublicNames,
    audience: Audience,
) -> String {
    let mut wording = StandingsText::new(standings, spec, names, audience);
    let mut blocks = vec![format!("# {}\n", wording::schedule_title(&spec.schedule))];
    let mut seed = String::new();
    if audience == Audience::Teacher {
        let names = wording.names.iter_mut().zip(spec.entrants().iter());
        for (shown, entrant) in names.filter(|(shown, entrant)| **shown != entrant.name) {
            *shown += &format!(" ({})", entrant.name);
        }
        blocks.push("**Private: do not publish.** This has ids, error text and the seed.\n".into());
        seed = format!(" Seed {}.", spec.schedule.seed);
    }
    let games = text::counted(standings.games, "game");
    blocks.push(format!("Rules: {}.{seed} {games}.\n", spec.rules()));
    blocks.extend(wording.warnings().iter().map(|it| format!("> **Warning.** {}\n", literal(it))));
    blocks.push(table(&wording.totals()));
    blocks.extend(wording.rating_note().map(|note| literal(&note.replace('\n', " ")) + "\n"));
    blocks.extend(wording.repeats_note().map(|note| note + "\n"));
    blocks.extend(wording.crosstable().map(|cells| format!("## Crosstable\n\n{}", table(&cells))));
    for (title, items) in wording.lists() {
        let list: String = items.iter().map(|item| format!("- {}\n", list_item(item))).collect();
        blocks.push(format!("## {title}\n\n{list}"));
    }
    blocks.join("\n")
}

fn table(TextTable { heading, rows }: &TextTable) -> String {
    let line = |cells: &Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| literal(cell)).collect::<Vec<_>>().join(" | "))
    };
    let rule: String = (0..heading.len()).map(|at| if at == 1 { "---|" } else { "--:|" }).collect();
    format!("{}|{rule}\n{}", line(heading), rows.iter().map(line).collect::<String>())
}

/// Text that shows as it is within a line.
fn literal(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => format!("\\{c}"),
        _ => c.to_string(),
    };
    text::one_line(text, usize::MAX).chars().map(escape).collect()
}

/// The same at the start of a line, where `-` or `1.` would open a list.
fn list_item(text: &str) -> String {
    let mut item = literal(text.trim_start());
    let at = item.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
    if item[at..].starts_with(['-', '+', '.', ')']) {
        item.insert(at, '\\');
    }
    item
}
