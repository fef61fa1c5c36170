//! The people whom a bot earns its marks for.

use super::Candidate;
use super::import::StudentRecord;

/// What a group's folder is called in its members' feedback.
const GROUP_FOLDER: &str = "group";

/// One who gets a mark.
#[derive(Clone, Copy)]
pub(crate) struct Student<'a> {
    pub id: &'a str,
    pub label: Option<&'a str>,
}

impl Student<'_> {
    /// The label, or else the id.
    pub fn name(&self) -> &str {
        self.label.unwrap_or(self.id)
    }

    /// The name and the id.
    pub fn title(&self) -> String {
        super::title(self.id, self.name())
    }
}

impl Candidate {
    /// Its members, if the download lists several.
    pub fn group(&self) -> Option<&[StudentRecord]> {
        Some(&self.owner.as_ref()?.members[..]).filter(|members| members.len() > 1)
    }

    /// Each member of a group, or else the bot's one author.
    pub fn students(&self) -> Vec<Student<'_>> {
        match self.group() {
            Some(members) => {
                members.iter().map(|it| Student { id: &it.id, label: Some(&it.name) }).collect()
            }
            None => vec![Student { id: &self.entrant.name, label: self.entrant.label.as_deref() }],
        }
    }

    /// Renames a group's folder for error messages, since it has one member's id for a name.
    pub fn hide_member_id(&mut self) {
        if self.group().is_some()
            && let Some(program) = self.entrant.program()
        {
            self.entrant.controller = program.with_title(GROUP_FOLDER).into();
        }
    }
}
