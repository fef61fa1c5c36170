//! Puts the attempt that counts into a student's folder.
//!
//! A teacher's edits stay as long as the attempt does. When another counts, they are set aside.

use std::fs;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::attempt::{REASON_FILE, hash};
use super::{Attempt, ClassWriter, StudentRecord, writer};
use crate::bots::SourceFiles;
use crate::config::bot_files;
use crate::course::import::{Note, names};
use crate::support::output::{self, Access};
use crate::support::{Problem, files};

/// What became of a student's folder.
#[derive(Default)]
pub(super) struct Installed {
    pub is_changed: bool,
    pub has_bot: bool,
    pub kept: Vec<Note>,
    pub set_aside: Vec<Note>,
}

/// Whose a file in the folder is.
#[derive(PartialEq)]
enum FileState {
    /// It is as the attempt that counts has it.
    Counted,
    /// It is as another attempt has it.
    OtherAttempt,
    Teacher,
}

struct Folder<'a> {
    writer: &'a ClassWriter,
    student: &'a StudentRecord,
    /// The attempt that was there, which may no longer be among the student's.
    previous: Option<&'a Attempt>,
    path: &'a Path,
}

pub(super) fn install(
    writer: &ClassWriter,
    student: &StudentRecord,
    previous: Option<&Attempt>,
) -> Result<Installed, Problem> {
    let (path, mut installed) = (writer.path(&student.folder), Installed::default());
    let folder = Folder { writer, student, previous, path: &path };
    let is_taken = path.symlink_metadata().is_ok_and(|it| !it.is_dir());
    if is_taken && student.is_installed {
        installed.kept.push(Note::at(&path, "a link or a file has this name, and is left alone"));
    } else {
        if is_taken {
            writer.set_aside_from_class(&student.folder)?;
        }
        installed.is_changed = folder.clear()? | folder.fill(&mut installed.kept)?;
        folder.note_teachers_files(&mut installed);
    }
    installed.has_bot = path.join(SourceFiles::ENTRY).is_file();
    Ok(installed)
}

impl Folder<'_> {
    /// What is in it, by its path within it. Hidden folders are not part of a bot.
    fn contents(&self) -> Vec<(String, DirEntry)> {
        let is_seen =
            |it: &DirEntry| !files::is_clutter(it.path()) || output::is_temp_file(it.path());
        let walk = WalkDir::new(self.path).min_depth(1).sort_by_file_name().into_iter();
        let named =
            |it: DirEntry| (names::composed(&bot_files::module_path(it.relative_path())), it);
        walk.filter_entry(is_seen).flatten().map(named).collect()
    }

    fn state(&self, name: &str, item: &DirEntry) -> FileState {
        let attempts = || self.student.attempts.iter().chain(self.previous);
        let is_known =
            item.file_type().is_file() && attempts().any(|it| it.files.contains_key(name));
        let present = is_known.then(|| fs::read(item.path()).ok()).flatten().map(|it| hash(&it));
        let is_in =
            |attempt: &Attempt| present.is_some() && attempt.files.get(name) == present.as_ref();
        if is_in(self.student.attempt()) {
            FileState::Counted
        } else if attempts().any(is_in) {
            FileState::OtherAttempt
        } else {
            FileState::Teacher
        }
    }

    /// Removes what does not belong to the attempt, and returns whether there was any.
    fn clear(&self) -> Result<bool, Problem> {
        let (wanted, is_replacing) = (&self.student.attempt().files, !self.student.is_installed);
        let mut is_changed = false;
        // A folder comes after what is in it.
        for (name, item) in self.contents().iter().rev() {
            let (path, is_folder) = (item.path(), item.file_type().is_dir());
            if output::is_temp_file(path) {
                self.writer.remove(path)?;
                continue;
            }
            let (state, is_reason) = (self.state(name, item), name == REASON_FILE);
            let is_in_the_way = || {
                let holds_wanted = wanted.keys().any(|it| it.starts_with(&format!("{name}/")));
                wanted.contains_key(name) || !is_folder && (holds_wanted || bot_files::is_lua(path))
            };
            let is_outdated = match state {
                FileState::Counted => is_reason && !is_replacing && self.has_entry(),
                FileState::OtherAttempt => is_replacing || is_reason,
                FileState::Teacher => false,
            };
            if is_outdated {
                self.writer.remove(path)?;
                is_changed = true;
            } else if is_replacing && is_folder && fs::remove_dir(path).is_ok() {
                is_changed = true;
            } else if is_replacing && state == FileState::Teacher && is_in_the_way() {
                self.writer.set_aside(path)?;
                is_changed = true;
            } else if state == FileState::Counted {
                // Format 1 left files open to others.
                _ = output::restrict(path, Access::Private);
            }
        }
        _ = output::restrict(self.path, Access::Private);
        Ok(is_changed)
    }

    /// Adds the attempt's files that are missing, and returns whether there were any.
    fn fill(&self, kept: &mut Vec<Note>) -> Result<bool, Problem> {
        let (attempt, mut is_changed) = (self.student.attempt(), false);
        self.writer.make_folder(self.path)?;
        for name in attempt.files.keys().filter(|name| *name != REASON_FILE || !self.has_entry()) {
            if let Some(obstacle) = self.obstacle(name) {
                let why = "a link or another file has this name, and is left alone";
                let note = Note::at(&self.path.join(obstacle), why);
                kept.extend((!kept.contains(&note)).then_some(note));
                continue;
            }
            let (stored, mut failure) = (self.writer.path(&attempt.folder).join(name), None);
            let read = || fs::read(&stored).map_err(|error| failure = Some(error)).ok();
            is_changed |= self.writer.add(&format!("{}/{name}", self.student.folder), read)?;
            match failure {
                // The teacher deleted it, or did so in format 1.
                Some(error) if error.kind() == std::io::ErrorKind::NotFound => {
                    kept.push(Note::at(&stored, "it is missing, so the bot is without it"));
                }
                Some(error) => {
                    let title =
                        format!("cannot read {}: {}", stored.display(), files::reason(&error));
                    return Err(Problem::new(title).help("make it readable, and import again"));
                }
                None => {}
            }
        }
        Ok(is_changed)
    }

    fn has_entry(&self) -> bool {
        self.path.join(SourceFiles::ENTRY).is_file()
    }

    /// The part of a path that is a link, or a file where a folder should be, or the reverse.
    fn obstacle<'a>(&self, name: &'a str) -> Option<&'a str> {
        let ends = name.match_indices('/').map(|(at, _)| at).chain([name.len()]);
        ends.map(|end| &name[..end]).find(|part| {
            let is_right_type =
                |it: fs::Metadata| if *part == name { it.is_file() } else { it.is_dir() };
            !self.path.join(part).symlink_metadata().map_or(true, is_right_type)
        })
    }

    /// What is set aside is named by every import, so that an interrupted one hides nothing.
    fn note_teachers_files(&self, installed: &mut Installed) {
        for (name, item) in self.contents() {
            let path = item.path();
            if let Some(original) = writer::original_name(&files::file_name(path)) {
                let message = format!(
                    "your edit was to another attempt, so it is set aside as {}",
                    path.display()
                );
                installed.set_aside.push(Note::at(&path.with_file_name(original), message));
            } else if !item.file_type().is_dir() && self.state(&name, &item) != FileState::Counted {
                let is_edit = self.student.attempt().files.contains_key(&name);
                let verb = if is_edit { "edited" } else { "added" };
                installed.kept.push(Note::at(path, format!("you {verb} it, so it is kept")));
            }
        }
    }
}
