//! A bot's files, as they were read once at the start.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::Options;

/// The files of a Lua bot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Script {
    /// The file's or the folder's own name, with no path, so that messages are the same anywhere.
    pub title: String,
    pub is_folder: bool,
    /// By path within the bot, with `/`. A single file is [`Script::ENTRY`] too.
    pub files: BTreeMap<String, String>,
    /// Why the files could not be taken. Such a bot fails to load.
    pub refusal: Option<String>,
}

/// A script and the options that it plays with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bot {
    pub script: Arc<Script>,
    pub options: Options,
}

impl Script {
    /// The file that is run first.
    pub const ENTRY: &str = "main.lua";

    /// A bot of one file.
    pub fn single(title: impl Into<String>, source: impl Into<String>) -> Script {
        let files = [(Script::ENTRY.into(), source.into())].into();
        Script { title: title.into(), files, ..Script::default() }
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
