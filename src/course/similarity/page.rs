//! The pairs that are most alike, side by side on one page. It has no script, and loads nothing.

use super::code::Passage;
use super::{FLAGGED, Pair, Similarity, files_of};
use crate::support::text::{counted, harmless, html, one_line, static_page};

const MOST_PAIRS: usize = 100;
/// Of one bot in one pair, so that a browser can open the page.
const MOST_BYTES: usize = 100_000;

/// The HTML for what a check found.
pub(crate) fn page(found: &Similarity<'_>) -> String {
    let (shown, flagged) =
        (found.shortlist(MOST_PAIRS), found.pairs.partition_point(Pair::is_flagged));
    let rows = shown.iter().enumerate().map(|(number, pair)| {
        format!(
            "<tr><td><a href=\"#p{number}\">{}</a><td>{:.2}<td>{:.2}<td>{:.2}<td>{}\n",
            names(found, pair),
            pair.score,
            pair.code,
            pair.play.map_or(0.0, |it| it.score),
            if pair.is_flagged() { "<b>Flagged</b>" } else { "" }
        )
    });
    let list = match shown {
        [] => "<p>No two bots have much in common.</p>".into(),
        _ => format!(
            "<table>\n<tr><th>Pair<th>Score<th>Code<th>Play<th>\n{}</table>\n<p class=\"note\">\
             <mark>Marked code</mark> is in both bots, and links to its match. \
             <span class=\"given\">Grey code</span> counts for nothing: it was handed out, or is too \
             plain to tell bots apart.</p>",
            String::from_iter(rows)
        ),
    };
    let body = format!(
        r#"<h1 id="top">Similar bots</h1>
<p><b>This is evidence for a person to judge, not proof of copying.</b> Bots are also alike when
their authors used the same lecture, tutorial or tool. Read both, and ask the authors.</p>
<p class="note">{bots}, with {pairs} flagged at a score of {FLAGGED} or more{cut}. The page has
students' names and code, so do not publish it.</p>
{list}
{sections}"#,
        bots = counted(found.bots.len(), "bot"),
        pairs = counted(flagged, "pair"),
        cut = if flagged > shown.len() {
            format!("; the first {MOST_PAIRS} are shown")
        } else {
            String::new()
        },
        sections = String::from_iter(
            shown.iter().enumerate().map(|(number, pair)| section(found, number, pair))
        ),
    );
    static_page("Similar bots", include_str!("page.css"), &body)
}

fn label(text: &str) -> String {
    html(&one_line(text, 200))
}

fn names(found: &Similarity<'_>, pair: &Pair) -> String {
    pair.bots.map(|bot| label(&found.title(bot))).join(" and ")
}

fn section(found: &Similarity<'_>, number: usize, pair: &Pair) -> String {
    let files = pair.bots.map(|bot| files_of(found.bots[bot]));
    let passages = found.code.passages([&files[0], &files[1]]);
    let play = match pair.play {
        Some(it) => format!(
            "They score {:.2} for play. They make the same move in {} of {}. In {} of those it is \
             unusual: it uses no random numbers, and neither a starter nor a simple rule that ttt \
             knows leads to it.",
            it.score,
            it.same,
            counted(it.positions, "position"),
            it.unusual
        ),
        None => "They were not seen to play alike.".into(),
    };
    let side = |side: usize| {
        let (bot, mut room) = (found.bots[pair.bots[side]], MOST_BYTES);
        let mut listing = String::new();
        for (file, (name, source)) in bot.script().iter().flat_map(|it| &it.files).enumerate() {
            let source = &source[..source.floor_char_boundary(room)];
            room -= source.len();
            let name = bot.script().map(|script| label(&script.name_of(name))).unwrap_or_default();
            let lines = marked(
                source,
                file,
                &passages[side],
                [side, 1 - side].map(|it| format!("p{number}-{it}-")),
            );
            listing += &format!("<h4>{name}</h4><pre>{lines}</pre>\n");
            if room < 4 {
                listing += "<p class=\"note\">The rest is left out.</p>";
                break;
            }
        }
        let title = label(&found.title(pair.bots[side]));
        format!("<div><h3>{title}</h3><div class=\"source\" tabindex=\"0\">{listing}</div></div>\n")
    };
    format!(
        "<section id=\"p{number}\"><h2>{}</h2>\n<p>{}. They score {:.2} for code. {play} <a href=\"#top\">All pairs</a></p>\n\
         <div class=\"sides\">{}{}</div></section>\n",
        names(found, pair),
        if pair.is_flagged() { "<b>Flagged</b>" } else { "Not flagged" },
        pair.code,
        side(0),
        side(1),
    )
}

/// One file with its passages marked. The ids of its own and of the other bot's start with `ids`.
fn marked(source: &str, file: usize, passages: &[Passage], ids: [String; 2]) -> String {
    // The empty element at the start of each line shows its number.
    let text = |part: &str| html(&harmless(&part.replace('\r', ""))).replace('\n', "\n<i></i>");
    let mut own = Vec::from_iter(passages.iter().enumerate().filter(|(_, it)| it.file == file));
    own.sort_by_key(|(_, it)| (it.bytes.start, it.counterpart.is_none()));
    let (mut page, mut done) = (String::from("<i></i>"), 0);
    for (index, Passage { bytes, counterpart, is_given, .. }) in own {
        let Some(part) = source.get(bytes.clone()) else { continue };
        page += &text(&source[done..bytes.start.max(done)]);
        page += &format!("<span id=\"{}{index}\"></span>", ids[0]);
        // A function within a statement is marked with it.
        if bytes.start >= done {
            page += &match counterpart {
                Some(other) => {
                    format!("<a href=\"#{}{other}\"><mark>{}</mark></a>", ids[1], text(part))
                }
                None if *is_given => format!("<span class=\"given\">{}</span>", text(part)),
                None => {
                    done = bytes.start;
                    continue;
                }
            };
            done = bytes.end;
        }
    }
    page + &text(source[done..].trim_end())
}
