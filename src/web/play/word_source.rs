//! The word list from which the page's games are dealt.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::games::Rules;
use crate::games::words::WordList;
use crate::setup::{Context, Plan, Problem, files, word_list};
use crate::text;

/// A word list, and where it came from.
#[derive(Clone, Default)]
pub(super) struct WordSource {
    /// `None` is the built-in list, which is not unpacked before a game needs it.
    pub list: Option<WordList>,
    pub place: Place,
    warning: Option<String>,
}

#[derive(Clone, Default)]
pub(super) enum Place {
    /// The flags or the match file.
    #[default]
    Launch,
    /// A file that the page sent, and that was found in the working directory too.
    File(PathBuf),
    /// A file of this name, which only the browser can read.
    Browser(String),
}

impl WordSource {
    pub fn of_launch(plan: &Plan) -> WordSource {
        let list = match &plan.terms.rules {
            Rules::Words(words) => Some(words.list().clone()),
            _ => None,
        };
        WordSource { list, ..WordSource::default() }
    }

    /// A browser cannot read a chosen file again once it is edited, and does not tell its folder.
    /// If the working directory has the same file, the server can.
    pub fn of_upload(name: &str, bytes: &[u8]) -> Result<WordSource, Problem> {
        let (name, text) = (
            text::one_line(&files::file_name(Path::new(name)), 200),
            text::decode(bytes, text::Expect::AnyLanguage).text,
        );
        let path = PathBuf::from(&name);
        let is_here = path.is_file() && read(&path).is_ok_and(|own| own == text);
        WordSource::parse(&text, if is_here { Place::File(path) } else { Place::Browser(name) })
    }

    pub fn of_file(path: &Path) -> Result<WordSource, Problem> {
        let unreadable =
            |error| word_list::unusable(&files::file_name(path), files::reason(&error));
        WordSource::parse(&read(path).map_err(unreadable)?, Place::File(path.into()))
    }

    fn parse(text: &str, place: Place) -> Result<WordSource, Problem> {
        let (list, warning) = word_list::parse(&place.name().unwrap_or_default(), text)?;
        Ok(WordSource { list: Some(list), place, warning })
    }

    pub fn describe(&self) -> Value {
        json!({
            "name": self.place.name(),
            "words": self.list.as_ref().map(WordList::len),
            "is_in_browser": matches!(self.place, Place::Browser(_)),
            "warning": self.warning,
            "max_megabytes": word_list::MAX_MEGABYTES,
        })
    }
}

impl Place {
    fn name(&self) -> Option<String> {
        match self {
            Place::Launch => None,
            Place::File(path) => Some(files::file_name(path)),
            Place::Browser(name) => Some(name.clone()),
        }
    }
}

fn read(path: &Path) -> std::io::Result<String> {
    Context::default().read_text(path, word_list::MAX_MEGABYTES)
}
