//! The word list from which the page's games are dealt.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::games::words::list_file::{self, Bytes, ListFile};
use crate::support::{Inputs, Problem, files, text};

/// A word list, and where it came from.
#[derive(Clone, Default)]
pub(super) struct WordSource {
    /// `None` is the built-in list.
    pub file: Option<Arc<ListFile>>,
    /// Whether the page sent it. Only the browser can then read the file again.
    is_in_browser: bool,
}

/// What the page is told of the list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::web) struct ListView {
    name: Option<String>,
    words: Option<usize>,
    is_in_browser: bool,
    max_megabytes: u64,
}

impl WordSource {
    pub fn from_inputs(inputs: &Inputs) -> WordSource {
        WordSource { file: list_file::loaded(inputs), is_in_browser: false }
    }

    pub fn from_upload(name: &str, bytes: Bytes<'_>) -> Result<WordSource, Problem> {
        let name = text::one_line(&files::file_name(Path::new(name)), 200);
        Ok(WordSource { file: Some(list_file::parse(&name, bytes)?.into()), is_in_browser: true })
    }

    /// Reads the list given at launch again. An uploaded list is unchanged.
    pub fn reread(
        self,
        read_inputs: impl FnOnce() -> Result<Inputs, Problem>,
    ) -> Result<WordSource, Problem> {
        if self.is_in_browser { Ok(self) } else { Ok(WordSource::from_inputs(&read_inputs()?)) }
    }

    pub fn describe(&self) -> ListView {
        let file = self.file.as_deref();
        ListView {
            name: file.map(|file| files::file_name(Path::new(&file.name))),
            words: file.map(|file| file.reading.list.len()),
            is_in_browser: self.is_in_browser,
            max_megabytes: list_file::MAX_MEGABYTES,
        }
    }
}
