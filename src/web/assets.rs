//! The page's files, which the binary carries.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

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
    "board/film.js",
    "board/letters.js",
    "board/log.js",
    "board/pieces.js",
    "board/seats.js",
    "board/theatre.js",
    "board/transport.js",
    "board/word_lists.js",
    "play/api.js",
    "play/board_game.js",
    "play/connection.js",
    "play/game_menu.js",
    "play/main.js",
    "play/records.js",
    "play/sound.js",
    "play/speller.js",
    "play/start.js",
    "play/start_form.js",
    "play/watch.js",
    "play/word_game.js",
    "report/bot.js",
    "report/bracket.js",
    "report/crosstable.js",
    "report/data.js",
    "report/games.js",
    "report/main.js",
    "report/present.js",
    "report/programme.js",
    "report/standings.js",
    "shared/dom.js",
    "shared/frame.js",
    "shared/wording.js",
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

fn page(head: &str) -> String {
    PAGE.replace("{icon}", &data_url("image/svg+xml", ICON)).replace("{head}", head)
}

fn data_url(kind: &str, text: &str) -> String {
    format!("data:{kind};base64,{}", BASE64.encode(text))
}
