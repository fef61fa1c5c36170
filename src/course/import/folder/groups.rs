//! Keeps each student in one group, when groups change between downloads.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Entry;
use crate::course::import::Platform;

/// A student belongs to the entry with their newest attempt. Takes out the entries that are left
/// with nobody, whose attempts go to the group that their students joined.
pub(super) fn resolve(entries: &mut Vec<Entry>) -> Vec<Entry> {
    entries.sort_by_key(|Entry { student, downloaded, .. }| {
        let newest =
            student.attempts.iter().filter_map(|it| Some((it.time?.sort_key(), it.number)));
        Reverse((!student.members.is_empty(), newest.max(), downloaded.is_some()))
    });
    let (mut groups, mut joined) = (HashMap::<String, usize>::new(), Vec::new());
    for mut entry in std::mem::take(entries) {
        let student = &mut entry.student;
        // Format 1 made a student of each member. A folder that is named for one is no group's.
        let own_id = Some(&student.id).filter(|_| student.platform != Some(Platform::Folders));
        let first = student.members.first().map(|it| &it.id).or(own_id);
        let group = first.and_then(|id| groups.get(id)).copied();
        student.members.retain(|member| !groups.contains_key(&member.id));
        let Some(group) = group.filter(|_| student.members.is_empty()) else {
            groups.extend(student.members.iter().map(|it| (it.id.clone(), entries.len())));
            entries.push(entry);
            continue;
        };
        let attempts = &mut entries[group].student.attempts;
        for attempt in &student.attempts {
            let is_copy =
                |it| attempt.is_same(it) || !attempt.is_dated() && attempt.is_same_work(it);
            if !attempts.iter().any(is_copy) {
                let at = attempts.iter().rposition(|it| attempt.is_after(it));
                attempts.insert(at.map_or(0, |at| at + 1), attempt.clone());
            }
        }
        joined.push(entry);
    }
    joined
}
