//! Reads a user's word list.

use std::fmt::Display;

use super::{Context, Origin, Problem, files};
use crate::games::words::WordList;
use crate::text;

pub(crate) const MAX_MEGABYTES: u64 = 50;

/// The list at `path`, which was written at `origin`. What it skips becomes a warning.
pub(super) fn read(
    context: &mut Context,
    path: &str,
    origin: &Origin,
) -> Result<WordList, Problem> {
    let places = context.places(origin.file().is_some());
    let candidates: Vec<_> = places.iter().map(|place| place.join(files::portable(path))).collect();
    let path = candidates.iter().find(|path| path.exists()).unwrap_or(&candidates[0]);
    let name = path.display().to_string();
    let text = context.read_text(path, MAX_MEGABYTES).map_err(|error| {
        let near = candidates.iter().filter(|_| !path.exists()).find_map(|it| files::near_miss(it));
        near.into_iter().fold(unusable(&name, files::reason(&error)).at(origin), Problem::help)
    })?;
    let (list, warning) = parse(&name, &text).map_err(|problem| problem.at(origin))?;
    context.warnings.extend(warning.map(|warning| format!("{name}: {warning}")));
    Ok(list)
}

/// The list in a file's text, and a warning if it skips any entry.
pub(crate) fn parse(name: &str, text: &str) -> Result<(WordList, Option<String>), Problem> {
    // The markup of these is text, and would be taken for words.
    let documents = [("{\\rtf", "it is a rich text (RTF) document"), ("%PDF", "it is a PDF")];
    let document = documents.iter().find(|(start, _)| text.starts_with(start)).map(|(_, why)| *why);
    if let Some(why) = document.or(text::is_binary(text).then_some("it is not a text file")) {
        return Err(unusable(name, why));
    }
    let (list, skipped) = WordList::parse(text).map_err(|error| unusable(name, error))?;
    Ok((list, (skipped.count > 0).then(|| skipped.to_string())))
}

pub(crate) fn unusable(name: &str, why: impl Display) -> Problem {
    Problem::new(format!("cannot use the word list {name}: {why}"))
        .help("give a plain text file of words; `ttt words` writes one to start from")
}
