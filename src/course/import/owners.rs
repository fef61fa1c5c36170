//! Refuses a download whose names do not say whose each file is.

use std::collections::{BTreeMap, HashMap};

use super::naming::NameInfo;
use super::{Platform, names};
use crate::support::{Problem, text};

/// What students call a bot, and nobody is called.
const USUAL_NAMES: [&str; 7] = ["my_bot", "mybot", "my bot", "bot", "main", "player", "tictactoe"];

/// The usual name that an id is, apart from numbers, punctuation and "copy".
fn usual_name(id: &str) -> Option<&'static str> {
    let id = id.to_lowercase().replace("copy of ", "").replace("copy", "");
    let id = id.trim_end_matches(|c: char| !c.is_alphabetic());
    USUAL_NAMES.into_iter().find(|name| *name == id)
}

/// A warning for a student whose id is the name of a bot.
pub(super) fn warning(id: &str) -> Option<String> {
    let shown = text::one_line(id, 60);
    usual_name(id).map(|_| format!("`{shown}` is imported as a student's id: check whose it is"))
}

fn unknown_owners(files: &[&String], why: &str) -> Problem {
    let files = text::listed(files.iter().take(3).map(|file| text::one_line(file, 60)), "and");
    Problem::new(format!("its names do not say whose the files are: {files} {why}")).help(
        "put each student's work in a folder that is named for their id, and import those; if \
         these names are the ids, add --platform folders",
    )
}

/// Drive and browsers number files that have one name, whoever they are from.
pub(super) fn check_copies(
    infos: &BTreeMap<&String, NameInfo>,
    has_duplicates: bool,
) -> Result<(), Problem> {
    let mut copies = BTreeMap::<&str, BTreeMap<&str, &String>>::new();
    let mut by_prefix = BTreeMap::<&str, Vec<(&str, &String)>>::new();
    for (name, NameInfo { id, .. }) in infos {
        let original = usual_name(id).unwrap_or(names::before_copying(id));
        copies.entry(original).or_default().insert(id, name);
        if let Some((student, file)) = id.rsplit_once(" - ") {
            by_prefix.entry(student).or_default().push((file, name));
        }
    }
    for (original, ids) in copies {
        let (files, is_usual): (Vec<_>, _) =
            (ids.values().copied().collect(), USUAL_NAMES.contains(&original));
        if ids.len() > 1 && (is_usual || ids.contains_key(original)) {
            return Err(unknown_owners(&files, "were handed in under one name"));
        } else if has_duplicates && is_usual {
            return Err(unknown_owners(
                &files,
                "is not a student's id, and several files share a name",
            ));
        }
    }
    // `Ada - my_bot.lua` and `Ada - util.lua` are not two students.
    for (own_names, files) in
        by_prefix.into_values().map(|it| it.into_iter().unzip::<_, _, Vec<_>, Vec<_>>())
    {
        if files.len() > 1 && own_names.into_iter().any(|name| usual_name(name).is_some()) {
            return Err(unknown_owners(&files, "may be one student's"));
        }
    }
    Ok(())
}

/// One student of a class may forget to rename a file, but not half of them.
pub(super) fn check_usual_names(infos: &BTreeMap<&String, NameInfo>) -> Result<(), Problem> {
    let usual = infos.iter().filter(|(_, info)| usual_name(&info.id).is_some());
    let files: Vec<_> = usual.map(|(name, _)| *name).collect();
    if files.len() > 1 && files.len() * 2 >= infos.len() {
        return Err(unknown_owners(&files, "are names of bots, not of students"));
    }
    Ok(())
}

/// These platforms write one name for each id, so a second means that an id was misread.
pub(super) fn check_unique_ids<'a>(
    platform: Platform,
    infos: impl Iterator<Item = &'a NameInfo>,
) -> Result<(), Problem> {
    if ![Platform::Canvas, Platform::Moodle, Platform::D2l].contains(&platform) {
        return Ok(());
    }
    let mut names = HashMap::new();
    for NameInfo { id, name, .. } in infos {
        let first = *names.entry(id).or_insert(name);
        if first != name {
            let [id, first, name] = [id, first, name].map(|text| text::one_line(text, 60));
            return Err(Problem::new(format!(
                "both `{first}` and `{name}` have the id {id}, so their files cannot be told apart"
            ))
            .help(
                "unpack the download, correct the id or the name in those files' names, and import \
                 the folder",
            ));
        }
    }
    Ok(())
}
