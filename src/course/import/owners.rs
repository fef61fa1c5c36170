//! Refuses a download whose names do not say whose each file is.

use std::collections::{BTreeMap, HashMap};

use super::claims::Claim;
use super::{Platform, Refusal, names};
use crate::support::text;

/// What students call a bot, and nobody is called.
const USUAL_NAMES: [&str; 7] = ["my_bot", "mybot", "my bot", "bot", "main", "player", "tictactoe"];

fn is_usual(id: &str) -> bool {
    USUAL_NAMES.iter().any(|name| name.eq_ignore_ascii_case(id))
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
    for (name, claim) in claims {
        copies.entry(names::before_copying(&claim.id)).or_default().insert(&claim.id, name);
    }
    for (original, ids) in copies {
        let files: Vec<_> = ids.values().copied().collect();
        if ids.len() > 1 && (is_usual(original) || ids.contains_key(original)) {
            return Err(anonymous(&files, "were handed in under one name"));
        } else if has_duplicates && is_usual(original) {
            return Err(anonymous(&files, "is no student's id, and several files share a name"));
        }
    }
    Ok(())
}

/// One student of a class may forget to rename a file, but not half of them.
pub(super) fn check_usual_names(claims: &BTreeMap<&String, Claim>) -> Result<(), Refusal> {
    let usual = claims.iter().filter(|(_, claim)| is_usual(names::before_copying(&claim.id)));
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
