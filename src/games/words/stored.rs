//! A word list as it is stored, or sent to a worker.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::WordList;
use super::list::{Builder, MAX_TEXT_BYTES};
use super::spelling::{self, Spelling};

/// The text has a word on each line. Stored games are dealt again from it when they are read, so
/// its rules of spelling are stored with it, and never guessed.
#[derive(Serialize, Deserialize)]
enum Stored<'a> {
    #[serde(rename = "built-in")]
    BuiltIn,
    #[serde(rename = "words")]
    Engine1(Cow<'a, str>),
    #[serde(rename = "standard")]
    Standard(Cow<'a, str>),
    #[serde(rename = "turkish")]
    Turkish(Cow<'a, str>),
}

impl Serialize for WordList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = match self.spelling() {
            // A worker is this same program, but a file may be read by one with another list.
            _ if self.is_built_in && !serializer.is_human_readable() => Stored::BuiltIn,
            Spelling::Engine1 => Stored::Engine1(self.text().into()),
            Spelling::Standard => Stored::Standard(self.text().into()),
            Spelling::Turkish => Stored::Turkish(self.text().into()),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for WordList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<WordList, D::Error> {
        let (spelling, text) = match Stored::deserialize(deserializer)? {
            Stored::BuiltIn => return Ok(WordList::built_in()),
            Stored::Engine1(text) => (Spelling::Engine1, text),
            Stored::Standard(text) => (Spelling::Standard, text),
            Stored::Turkish(text) => (Spelling::Turkish, text),
        };
        if text.len() > MAX_TEXT_BYTES {
            return Err(de::Error::custom("the word list is too large"));
        }
        let mut builder = Builder::new(spelling);
        for word in text.lines() {
            builder.add(word).map_err(|_| {
                let word = spelling::excerpt(word);
                de::Error::custom(format!("the word list holds \"{word}\", which is not a word"))
            })?;
        }
        drop(text);
        builder.finish().ok_or_else(|| de::Error::custom("the word list holds no words"))
    }
}
