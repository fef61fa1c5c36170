//! The word list from which the page's games are dealt.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::games::Rules;
use crate::games::words::WordList;
use crate::setup::word_list::{self, Bytes};
use crate::setup::{Context, Plan, Problem, files};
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
        let name = text::one_line(&files::file_name(Path::new(name)), 200);
        let path = PathBuf::from(&name);
        match path.is_file().then(|| word_list::read_bytes(&mut Context::default(), &path)) {
            Some(Ok((own, _))) if own == bytes => WordSource::of_file(&path),
            _ => WordSource::parse(Bytes { list: bytes, affixes: None }, Place::Browser(name)),
        }
    }

    pub fn of_file(path: &Path) -> Result<WordSource, Problem> {
        let (list, affixes) = word_list::read_bytes(&mut Context::default(), path)?;
        WordSource::parse(
            Bytes { list: &list, affixes: affixes.as_deref() },
            Place::File(path.into()),
        )
    }

    fn parse(bytes: Bytes<'_>, place: Place) -> Result<WordSource, Problem> {
        let file = word_list::parse(&place.name().unwrap_or_default(), bytes)?;
        let warning = Some(file.warnings().join("; ")).filter(|it| !it.is_empty());
        Ok(WordSource { list: Some(file.reading.list), place, warning })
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
