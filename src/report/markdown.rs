//! Standings for a course's page.

use super::wording::{self, Cells};
use crate::store::Setup;
use crate::text;
use crate::tournament::Standings;

pub(crate) fn standings_markdown(standings: &Standings, setup: &Setup) -> String {
    let (roster, games) = (&setup.roster, text::counted(standings.games, "game"));
    let mut blocks = vec![
        format!("# {}\n", wording::event_title(&setup.event)),
        format!("Rules: {}. Seed {}. {games}.\n", setup.terms.rules, setup.event.seed),
        table(&wording::totals(standings, roster)),
    ];
    blocks.extend(wording::caveats(standings, setup).into_iter().map(|caveat| caveat + "\n"));
    let crosstable = wording::crosstable(standings, roster);
    blocks.extend(crosstable.map(|cells| format!("## Crosstable\n\n{}", table(&cells))));
    for (title, items) in wording::lists(standings, roster) {
        let list: String = items.iter().map(|item| format!("- {}\n", list_item(item))).collect();
        blocks.push(format!("## {title}\n\n{list}"));
    }
    blocks.join("\n")
}

fn table(Cells { heading, rows }: &Cells) -> String {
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
