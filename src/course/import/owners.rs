//! Refuses a download whose names do not say whose each file is.

use std::collections::{BTreeMap, HashMap};

use super::claims::Claim;
use super::{Platform, Refusal, names};
use crate::support::text;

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

fn anonymous(files: &[&String], why: &str) -> Refusal {
    let files = text::listed(files.iter().take(3).map(|file| text::one_line(file, 60)), "and");
    Refusal::new(
        format!("its names do not say whose the files are: {files} {why}"),
        "put each student's work in a folder that is named for their id, and import those; if \
         these names are the ids, add --platform folders",
    )
}

/// Drive and browsers number files that have one name, whoever they are from.
pub(super) fn check_copies(
    claims: &BTreeMap<&String, Claim>,
    has_duplicates: bool,
) -> Result<(), Refusal> {
    let mut copies = BTreeMap::<&str, BTreeMap<&str, &String>>::new();
    let mut by_prefix = BTreeMap::<&str, Vec<(&str, &String)>>::new();
    for (name, Claim { id, .. }) in claims {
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
            return Err(anonymous(&files, "were handed in under one name"));
        } else if has_duplicates && is_usual {
            return Err(anonymous(&files, "is not a student's id, and several files share a name"));
        }
    }
    // `Ada - my_bot.lua` and `Ada - util.lua` are not two students.
    for (own_names, files) in
        by_prefix.into_values().map(|it| it.into_iter().unzip::<_, _, Vec<_>, Vec<_>>())
    {
        if files.len() > 1 && own_names.into_iter().any(|name| usual_name(name).is_some()) {
            return Err(anonymous(&files, "may be one student's"));
        }
    }
    Ok(())
}

/// One student of a class may forget to rename a file, but not half of them.
pub(super) fn check_usual_names(claims: &BTreeMap<&String, Claim>) -> Result<(), Refusal> {
    let usual = claims.iter().filter(|(_, claim)| usual_name(&claim.id).is_some());
    let files: Vec<_> = usual.map(|(name, _)| *name).collect();
    if files.len() > 1 && files.len() * 2 >= claims.len() {
        return Err(anonymous(&files, "are names of bots, not of students"));
    }
    Ok(())
}

/// These platforms write one name for each id, so a second means that an id was misread.
pub(super) fn check_namesakes<'a>(
    platform: Platform,
    claims: impl Iterator<Item = &'a Claim>,
) -> Result<(), Refusal> {
    if ![Platform::Canvas, Platform::Moodle, Platform::D2l].contains(&platform) {
        return Ok(());
    }
    let mut names = HashMap::new();
    for Claim { id, name, .. } in claims {
        let first = *names.entry(id).or_insert(name);
        if first != name {
            let [id, first, name] = [id, first, name].map(|text| text::one_line(text, 60));
            return Err(Refusal::new(
                format!(
                    "both `{first}` and `{name}` have the id {id}, so their files cannot be told apart"
                ),
                "unpack the download, correct the id or the name in those files' names, and import \
                 the folder",
            ));
        }
    }
    Ok(())
}
