//! Reads the receipt that Blackboard writes for each attempt.

use std::collections::{BTreeSet, HashMap};

use super::archive::Archive;
use super::attempts::{PackedAttempt, Upload};
use super::{names, naming};
use crate::support::text;

/// Separates the user from the assignment, and takes names from the receipts. These are translated, so
/// only their layout is relied on.
pub(super) fn read(archive: &mut Archive, found: &mut [PackedAttempt]) {
    let (mut people, mut originals) = (HashMap::new(), HashMap::new());
    for receipt in found.iter_mut().filter(|part| part.info.file.is_empty()) {
        let bytes = receipt.uploads.pop().and_then(|it| archive.read(it.entry, 1).ok());
        let text = text::decode(&bytes.unwrap_or_default(), text::Expect::Western).text;
        let values: Vec<_> =
            text.lines().filter_map(|line| Some(line.split_once(':')?.1.trim())).collect();
        let person = values.first().and_then(|line| line.strip_suffix(')')?.rsplit_once('('));
        if let Some((name, user)) = person
            && receipt.info.id.ends_with(&format!("_{user}"))
        {
            people.insert(receipt.info.id.clone(), (user.to_owned(), name.trim().to_owned()));
        }
        // A receipt quotes its student's comments, so it must not rename anyone else's files.
        let is_own = |file| naming::blackboard(file).is_some_and(|it| it.id == receipt.info.id);
        for pair in values.windows(2).filter(|pair| is_own(pair[1])) {
            originals.insert(pair[1].to_owned(), pair[0].to_owned());
        }
    }
    let heads: BTreeSet<String> = found.iter().map(|part| part.info.id.clone()).collect();
    let described = heads.iter().find_map(|head| head.strip_suffix(people.get(head)?.0.as_str()));
    let assignment = described.or_else(|| names::shared_prefix(heads.iter(), '_'));
    for PackedAttempt { info, uploads, .. } in found {
        let user = info.id.strip_prefix(assignment.unwrap_or_default()).unwrap_or(&info.id);
        (info.id, info.name) =
            people.get(&info.id).cloned().unwrap_or_else(|| (user.into(), user.into()));
        for Upload { entry, path, .. } in uploads {
            let original = archive.entries[*entry].path.last().and_then(|it| originals.get(it));
            if let (Some(original), [name]) = (original, &mut path[..]) {
                *name = original.rsplit(['/', '\\']).next().unwrap_or(original).into();
            }
        }
    }
}
