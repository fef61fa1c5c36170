//! Reads a user's word list, and the `.aff` file of a Hunspell dictionary.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::WordList;
use super::reading::{self, Affixes, Format, Reading, Source};
use super::spec::WORD_LIST;
use crate::rules::Settings;
use crate::support::text::{self, Expect};
use crate::support::{Inputs, Origin, Problem, files};

pub(crate) const MAX_MEGABYTES: u64 = 50;

/// The bytes of a word list, and of its `.aff` file.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<'a> {
    pub list: &'a [u8],
    pub affixes: Option<&'a [u8]>,
}

/// What was read from a word list's file.
#[derive(Debug)]
pub(crate) struct ListFile {
    pub name: String,
    pub reading: Reading,
    pub encoding: &'static Encoding,
}

impl ListFile {
    /// What the user should check: the encoding, a missing `.aff` file, and guesses.
    pub fn advice(&self) -> impl Iterator<Item = String> {
        self.reading.advice.iter().map(|advice| format!("{} {advice}", self.name))
    }

    /// The advice, and all that was left out.
    pub fn warnings(&self) -> Vec<String> {
        let skipped = self.reading.skipped.describe(3);
        self.advice().chain(skipped.map(|it| format!("{}: skipped {it}", self.name))).collect()
    }
}

/// The list that `inputs` has read or was given, if any.
pub(crate) fn loaded(inputs: &Inputs) -> Option<Arc<ListFile>> {
    inputs.game_file.clone()?.downcast().ok()
}

/// The list for a game with these settings. What it leaves out of its file becomes a warning.
pub(crate) fn read(settings: &Settings, inputs: &mut Inputs) -> Result<WordList, Problem> {
    let named = settings.file(&WORD_LIST).zip(settings.origin(&WORD_LIST));
    let file = match (loaded(inputs), named) {
        (Some(file), _) => file,
        (None, Some((path, origin))) => find(inputs, &path, origin)?.into(),
        (None, None) => return Ok(WordList::built_in()),
    };
    file.warnings().into_iter().for_each(|warning| inputs.warn(warning));
    inputs.game_file = Some(file.clone());
    Ok(file.reading.list.clone())
}

/// Looks for `path` as a match file or a flag at `origin` means it, and reads it.
pub(crate) fn find(inputs: &mut Inputs, path: &str, origin: &Origin) -> Result<ListFile, Problem> {
    let places = inputs.places(origin.file().is_some());
    let candidates: Vec<_> = places.iter().map(|place| place.join(files::portable(path))).collect();
    let path = candidates.iter().find(|path| path.exists()).unwrap_or(&candidates[0]);
    let (list, affixes) = read_bytes(inputs, path).map_err(|problem| {
        let near = candidates.iter().filter(|_| !path.exists()).find_map(|it| files::near_miss(it));
        near.into_iter().fold(problem.at(origin), Problem::help)
    })?;
    parse(&path.display().to_string(), Bytes { list: &list, affixes: affixes.as_deref() })
        .map_err(|problem| problem.at(origin))
}

/// The bytes of a list and, for a `.dic`, those of the `.aff` file beside it.
fn read_bytes(inputs: &mut Inputs, path: &Path) -> Result<(Vec<u8>, Option<Vec<u8>>), Problem> {
    let mut read = |path: &Path| {
        let bytes = inputs.read(path, MAX_MEGABYTES);
        bytes.map_err(|error| unusable(path.display(), files::reason(&error)))
    };
    let affix_paths = ["aff", "AFF"].map(|ending| path.with_extension(ending));
    let affix_path = affix_paths.iter().find(|it| has_ending(path, "dic") && it.is_file());
    Ok((read(path)?, affix_path.map(|path| read(path)).transpose()?))
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Reads the file called `name` from its bytes.
pub(crate) fn parse(name: &str, bytes: Bytes<'_>) -> Result<ListFile, Problem> {
    let path = Path::new(name);
    let [dic, aff] = ["dic", "aff"].map(|ending| path.with_extension(ending).display().to_string());
    if has_ending(path, "aff") {
        return Err(unusable(name, "an .aff file holds a dictionary's rules, and not its words")
            .help(format!("give {dic}")));
    }
    let declared = bytes.affixes.map(Affixes::encoding).transpose().map_err(|unknown| {
        unusable(name, format!("{aff} says `SET {unknown}`, which is not a supported encoding"))
            .help("save both files as UTF-8, and change that line to `SET UTF-8`")
    })?;
    let expect = declared.flatten().map_or(Expect::AnyLanguage, Expect::Declared);
    let decoded = text::decode(bytes.list, expect);
    let text = decoded.text.as_str();
    // The markup of these is text, and would be taken for words.
    let documents = [("{\\rtf", "it is a rich text (RTF) document"), ("%PDF", "it is a PDF")];
    let document = documents.iter().find(|(start, _)| text.starts_with(start)).map(|(_, why)| *why);
    if let Some(why) = document.or(text::is_binary(text).then_some("it is not a text file")) {
        return Err(unusable(name, why));
    }

    // Its flags must be read as the same characters as the dictionary's.
    let encoding = declared.flatten().unwrap_or(decoded.encoding.output_encoding());
    let affixes = bytes.affixes.map(|it| text::decode(it, Expect::Declared(encoding)).text);
    let affixes = affixes.as_deref().map(Affixes::parse);
    let dic_name = path.file_stem().and_then(|it| it.to_str()).filter(|_| has_ending(path, "dic"));
    let source = Source { text, dic_name, affixes: affixes.as_ref() };
    let mut reading = reading::read(source).map_err(|error| match &decoded.warning {
        Some(warning) => unusable(name, error).help(format!("{name} {warning}")),
        None => unusable(name, error),
    })?;

    reading.advice.splice(..0, decoded.warning);
    if reading.format == Format::Hunspell && affixes.is_none() && text.contains('/') {
        reading.advice.push(format!(
            "was read without {aff}, which marks misspellings and parts of words; keep the two \
             files in one folder, and in the browser choose both"
        ));
    }
    Ok(ListFile { name: name.into(), reading, encoding: decoded.encoding })
}

fn unusable(name: impl Display, why: impl Display) -> Problem {
    Problem::new(format!("cannot use the word list {name}: {why}")).help(
        "give a plain text file of words, saved as UTF-8; `ttt words` writes one to start from",
    )
}
