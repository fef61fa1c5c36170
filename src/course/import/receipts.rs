//! Reads the receipt that Blackboard writes for each attempt.

use std::collections::{BTreeSet, HashMap};

use super::archive::Archive;
use super::attempts::{Batch, Upload};
use super::claims;
use crate::support::text;

/// Parts the user from the assignment, and takes names from the receipts. These are translated, so
/// only their layout is relied on.
pub(super) fn read(archive: &mut Archive, found: &mut [Batch]) {
    let (mut people, mut originals) = (HashMap::new(), HashMap::new());
    for receipt in found.iter_mut().filter(|part| part.claim.file.is_empty()) {
        let bytes = receipt.uploads.pop().and_then(|it| archive.read(it.entry, 1).ok());
        let text = text::decode(&bytes.unwrap_or_default(), text::Expect::Western).text;
        let values: Vec<_> =
            text.lines().filter_map(|line| Some(line.split_once(':')?.1.trim())).collect();
        let person = values.first().and_then(|line| line.strip_suffix(')')?.rsplit_once('('));
        if let Some((name, user)) = person
            && receipt.claim.id.ends_with(&format!("_{user}"))
        {
            people.insert(receipt.claim.id.clone(), (user.to_owned(), name.trim().to_owned()));
        }
        // A receipt quotes its student's comments, so it has no say in anyone else's files.
        let is_own = |file| claims::blackboard(file).is_some_and(|it| it.id == receipt.claim.id);
        for pair in values.windows(2).filter(|pair| is_own(pair[1])) {
            originals.insert(pair[1].to_owned(), pair[0].to_owned());
        }
    }
    let heads: BTreeSet<String> = found.iter().map(|part| part.claim.id.clone()).collect();
    let told = heads.iter().find_map(|head| head.strip_suffix(people.get(head)?.0.as_str()));
    let assignment = told.or_else(|| {
        let (first, last) = (heads.first()?, heads.last()?);
        let starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
        starts.into_iter().find(|start| last.starts_with(start))
    });
    for Batch { claim, uploads, .. } in found {
        let user = claim.id.strip_prefix(assignment.unwrap_or_default()).unwrap_or(&claim.id);
        (claim.id, claim.name) =
            people.get(&claim.id).cloned().unwrap_or_else(|| (user.into(), user.into()));
        for Upload { entry, path, .. } in uploads {
            let original = archive.entries[*entry].path.last().and_then(|it| originals.get(it));
            if let (Some(original), [name]) = (original, &mut path[..]) {
                *name = original.rsplit(['/', '\\']).next().unwrap_or(original).into();
            }
        }
    }
}
