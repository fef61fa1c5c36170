//! What the ledger records of each student, and the groups that students form.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Attempt;
use crate::course::import::{Platform, Time};
use crate::course::title;

/// One id of a download. On Canvas and Moodle, which list no members, that may be a whole group.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StudentRecord {
    /// As the platform has it.
    pub id: String,
    /// The id, if the platform has no other.
    pub name: String,
    /// `None` if it was imported in format 1.
    pub platform: Option<Platform>,
    /// The id, unless that is not a valid folder name. Only a group's first member uses theirs.
    pub folder: String,
    /// What an import last wrote in `names.csv`. Any other label there is the teacher's.
    pub(super) label: String,
    pub pseudonym: Option<String>,
    /// Their name on a class server's ladder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) nickname: Option<String>,
    /// All that they handed in, alone or with others, oldest first. There is at least one.
    pub attempts: Vec<Attempt>,
    /// Their own deadline, in place of the class's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due: Option<Time>,
    /// The index of the attempt that counts.
    pub counted: usize,
    /// Whether their folder holds that attempt. While it is replaced, it may hold files of any.
    pub(super) is_installed: bool,
}

impl StudentRecord {
    pub fn title(&self) -> String {
        title(&self.id, &self.name)
    }

    /// The attempt that counts.
    pub fn attempt(&self) -> &Attempt {
        &self.attempts[self.counted]
    }

    /// The attempts after the one that counts, each with the reason why it does not count.
    pub fn later_attempts(&self) -> impl Iterator<Item = (&Attempt, &'static str)> {
        let later = self.attempts[self.counted + 1..].iter();
        later.map(|it| (it, if it.has_code { "is late" } else { "has no .lua file" }))
    }

    /// An attempt with no time, as all of format 1 are, that the download's attempt has replaced.
    /// It could be the newer one.
    pub fn replaced_without_time(&self) -> Option<&Attempt> {
        let earlier = self.attempts[..self.counted].iter().rfind(|it| !it.is_downloaded)?;
        let is_replaced = self.attempt().is_downloaded && self.attempt().is_dated();
        (is_replaced && earlier.has_code && !earlier.is_dated()).then_some(earlier)
    }

    /// Whether the download being imported has work of theirs.
    pub fn is_downloaded(&self) -> bool {
        self.attempts.iter().any(|attempt| attempt.is_downloaded)
    }

    /// Why there is no bot, given that their folder holds none.
    pub fn problem(&self) -> String {
        let why = self.attempt().problem.as_deref().unwrap_or("its folder has no main.lua");
        match self.attempts.len() {
            1 => why.into(),
            all => format!("{why} (this is attempt {} of {all})", self.counted + 1),
        }
    }
}

/// One entrant: the students for whom the same attempt counts. Most groups have one member.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Group {
    /// In order of their ids. There is at least one.
    pub members: Vec<StudentRecord>,
}

impl Group {
    /// Groups `students` by the attempts that count.
    pub(super) fn form(mut students: Vec<StudentRecord>) -> Vec<Group> {
        students.sort_by(|a, b| natord::compare_ignore_case(&a.id, &b.id).then(a.id.cmp(&b.id)));
        let (mut groups, mut indices) = (Vec::<Group>::new(), HashMap::new());
        for student in students {
            let (key, new) = (student.attempt().shared_key(), groups.len());
            match groups.get_mut(key.map_or(new, |key| *indices.entry(key).or_insert(new))) {
                Some(group) => group.members.push(StudentRecord { is_installed: false, ..student }),
                None => groups.push(Group { members: vec![student] }),
            }
        }
        groups
    }

    /// The member whose id and folder the group has.
    pub fn first(&self) -> &StudentRecord {
        &self.members[0]
    }

    /// The members' names, or the id if they have none.
    pub fn name(&self) -> String {
        self.joined_names(|_| true).unwrap_or_else(|| self.first().id.clone())
    }

    /// The nickname, or else the name without email addresses, which may hold an id. `None` if nothing else is left.
    pub(super) fn public_name(&self) -> Option<String> {
        if let Some(nickname) = &self.first().nickname {
            return Some(nickname.clone());
        }

        self.joined_names(|name| !name.split_once('@').is_some_and(|(_, host)| host.contains('.')))
    }

    pub fn title(&self) -> String {
        title(&self.first().id, &self.name())
    }

    fn joined_names(&self, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        let named = self.members.iter().filter(|it| it.name != it.id && is_wanted(&it.name));
        named.map(|it| it.name.clone()).reduce(|all, name| all + ", " + &name)
    }
}
