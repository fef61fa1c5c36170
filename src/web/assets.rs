//! The page's files, which the binary carries.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use include_dir::{Dir, include_dir};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::support::files;

/// Cargo notices an edited file. It notices a new one once a file that imports it is edited.
static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/web/assets");
/// The files of `styles/`, in the order in which they apply.
const STYLES: &[&str] =
    &["base", "controls", "board", "game", "words", "start", "report", "present", "editor", "host"];
/// The folders whose modules any page may import. Each page also has a folder of its own.
const SHARED_FOLDERS: [&str; 2] = ["board", "common"];

fn text(name: &str) -> Option<&'static str> {
    FILES.get_file(name)?.contents_utf8()
}

fn style_sheets() -> impl Iterator<Item = String> {
    STYLES.iter().map(|name| format!("styles/{name}.css"))
}

/// A file's media type and its text.
pub(super) fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let media_type = match name.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        _ => return None,
    };
    Some((media_type, text(name)?))
}

/// The page that runs the module `main`, and asks the server for its files.
pub(super) fn served_page(main: &str) -> String {
    let link = |name| format!("<link rel=\"stylesheet\" href=\"/assets/{name}\">\n");
    let links: String = style_sheets().map(link).collect();
    page(&format!("{links}<script type=\"module\" src=\"/assets/{main}\"></script>"))
}

/// Maps each module that `main` may import to a `data:` URL. Such a URL has no folder, so relative
/// imports are rewritten to go through the map.
fn import_map(main: &str) -> String {
    let mut imports = BTreeMap::new();
    for folder in SHARED_FOLDERS.into_iter().chain(main.split('/').next()) {
        let files = FILES.get_dir(folder).into_iter().flat_map(Dir::files);
        for file in files.filter(|file| file.path().extension().is_some_and(|it| it == "js")) {
            let source = (file.contents_utf8().unwrap_or_default())
                .replace("from \"../", "from \"")
                .replace("from \"./", &format!("from \"{folder}/"));
            let name = format!("{folder}/{}", files::file_name(file.path()));
            imports.insert(name, data_url("text/javascript", &source));
        }
    }
    embeddable(&BTreeMap::from([("imports", imports)]))
}

/// The page that runs the module `main`, and needs no other file. Each of `data` is the id of an
/// element and its text, which must be [`embeddable`].
pub(super) fn offline_page(main: &str, data: &[(&str, &str)]) -> String {
    let style = style_sheets().filter_map(|it| text(&it)).collect::<String>().replace('\r', "");
    let map = import_map(main);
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
    let [page, icon] = ["page.html", "icon.svg"].map(|name| text(name).unwrap_or_default());
    page.replace("{icon}", &data_url("image/svg+xml", icon)).replace("{head}", head)
}

fn data_url(kind: &str, text: &str) -> String {
    format!("data:{kind};base64,{}", BASE64.encode(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_style_sheet_has_its_position_in_the_order() {
        assert_eq!(FILES.get_dir("styles").unwrap().files().count(), STYLES.len());
        assert!(style_sheets().all(|name| find(&name).is_some()));
    }
}
