//! A bot's files, as they were read once at the start.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The files of a Lua bot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SourceFiles {
    /// The file's or the folder's own name, with no path, so that messages are the same anywhere.
    pub title: String,
    pub is_folder: bool,
    /// By path within the bot, with `/`. A single file is [`SourceFiles::ENTRY`] too.
    pub files: BTreeMap<String, String>,
    /// Why the files could not be taken. Such a bot fails to load.
    pub refusal: Option<String>,
}

impl SourceFiles {
    /// The file that is run first.
    pub const ENTRY: &str = "main.lua";

    /// A bot of one file.
    pub fn single(title: impl Into<String>, source: impl Into<String>) -> SourceFiles {
        let files = [(SourceFiles::ENTRY.into(), source.into())].into();
        SourceFiles { title: title.into(), files, ..SourceFiles::default() }
    }

    /// What the bot's author calls one of its files.
    pub fn name_of(&self, file: &str) -> String {
        if self.is_folder { format!("{}/{file}", self.title) } else { self.title.clone() }
    }

    /// One line of one of its files.
    pub fn line(&self, file: &str, line: u32) -> Option<&str> {
        self.files.get(file)?.lines().nth(line.checked_sub(1)? as usize)
    }
}
