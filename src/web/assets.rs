//! The page's files, which the binary carries.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::Serialize;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

macro_rules! carried {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("assets/", $name)))),*] };
}

/// Style sheets apply in this order.
const FILES: &[(&str, &str)] = carried![
    "styles/base.css",
    "styles/controls.css",
    "styles/board.css",
    "styles/game.css",
    "styles/words.css",
    "styles/start.css",
    "styles/report.css",
    "styles/present.css",
    "board/board.js",
    "board/cursor.js",
    "board/replay.js",
    "board/letters.js",
    "board/log.js",
    "board/pieces.js",
    "board/seats.js",
    "board/game_view.js",
    "board/transport.js",
    "board/word_lists.js",
    "play/api.js",
    "play/board_game.js",
    "play/change.js",
    "play/clock.js",
    "play/connection.js",
    "play/double_click.js",
    "play/game_menu.js",
    "play/main.js",
    "play/records.js",
    "play/sound.js",
    "play/speller.js",
    "play/start.js",
    "play/start_answers.js",
    "play/start_form.js",
    "play/typed_path.js",
    "play/watch.js",
    "play/word_game.js",
    "report/addresses.js",
    "report/bot.js",
    "report/bracket.js",
    "report/crosstable.js",
    "report/data.js",
    "report/fit.js",
    "report/games.js",
    "report/heat_map.js",
    "report/main.js",
    "report/overview.js",
    "report/present.js",
    "report/programme.js",
    "report/replay.js",
    "report/standings.js",
    "report/visits.js",
    "common/dom.js",
    "common/frame.js",
    "common/wording.js",
];
const PAGE: &str = include_str!("assets/page.html");
const ICON: &str = include_str!("assets/icon.svg");

/// A file's media type and its text.
pub(super) fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, text) = FILES.iter().find(|(known, _)| *known == name)?;
    let is_style = name.ends_with(".css");
    Some((
        if is_style { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" },
        text,
    ))
}

/// The page that runs the module `main`, and asks the server for its files.
pub(super) fn served_page(main: &str) -> String {
    let styles = FILES.iter().filter(|(name, _)| name.ends_with(".css"));
    let links =
        styles.map(|(name, _)| format!("<link rel=\"stylesheet\" href=\"/assets/{name}\">\n"));
    page(&format!(
        "{}<script type=\"module\" src=\"/assets/{main}\"></script>",
        links.collect::<String>()
    ))
}

/// The page that runs the module `main`, and needs no other file. Each of `data` is the id of an
/// element and its text, which must be [`embeddable`].
pub(super) fn offline_page(main: &str, data: &[(&str, &str)]) -> String {
    let (styles, modules): (Vec<_>, Vec<_>) =
        FILES.iter().partition(|(name, _)| name.ends_with(".css"));
    let style = styles.iter().map(|(_, text)| *text).collect::<String>().replace('\r', "");
    // A module in a `data:` address has no folder, so its imports go through a map.
    let module = |(name, text): (&str, &str)| {
        let folder = name.split('/').next().unwrap_or_default();
        let text = text
            .replace("from \"../", "from \"")
            .replace("from \"./", &format!("from \"{folder}/"));
        (name.to_string(), data_url("text/javascript", &text).into())
    };
    let modules = modules.into_iter().filter(|(name, _)| !name.starts_with("play/"));
    let map = json!({ "imports": modules.map(module).collect::<Map<String, Value>>() }).to_string();
    let start = format!("import \"{main}\";");
    let allow = |text: &str| format!("'sha256-{}'", BASE64.encode(Sha256::digest(text)));
    let policy = format!(
        "default-src 'none'; img-src data:; style-src {}; script-src data: {} {}",
        allow(&style),
        allow(&map),
        allow(&start)
    );
    let mut head = format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\">\n<style>{style}</style>\n\
         <script type=\"importmap\">{map}</script>\n<script type=\"module\">{start}</script>"
    );
    for (id, text) in data {
        head += &format!("\n<script type=\"application/json\" id=\"{id}\">{text}</script>");
    }
    page(&head)
}

/// JSON on one line, in which no text can end the element that holds it.
pub(super) fn embeddable(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}

fn page(head: &str) -> String {
    PAGE.replace("{icon}", &data_url("image/svg+xml", ICON)).replace("{head}", head)
}

fn data_url(kind: &str, text: &str) -> String {
    format!("data:{kind};base64,{}", BASE64.encode(text))
}
