//! The summary of an import, as text or JSON.

use std::path::PathBuf;

use serde::Serialize;

use crate::cli::course::section;
use crate::course::import::{
    Attempt, Change, Imported, Note, Platform, StudentRecord, Time, Update,
};
use crate::support::text;

pub(super) struct Summary {
    pub folder: PathBuf,
    pub platform: Platform,
    /// The files of the download that belong to nobody.
    pub unowned: Vec<Note>,
    pub update: Update,
}

#[derive(Serialize)]
pub(super) struct Json<'a> {
    platform: Platform,
    students: Vec<StudentJson<'a>>,
    problems: Vec<ImportNote<'a>>,
}

#[derive(Serialize)]
struct StudentJson<'a> {
    id: &'a str,
    name: String,
    path: String,
    late: bool,
    change: Change,
    pseudonym: Option<&'a str>,
    attempts: Vec<AttemptJson<'a>>,
}

#[derive(Serialize)]
struct AttemptJson<'a> {
    time: Option<Time>,
    late: bool,
    counts: bool,
    path: String,
    problem: Option<&'a str>,
}

/// One of `problems`, or a line under a heading.
#[derive(Serialize)]
struct ImportNote<'a> {
    #[serde(skip)]
    heading: &'static str,
    #[serde(flatten)]
    note: Note,
    id: Option<&'a str>,
}

const UNUSED: &str = "Files that are not used";
const KEPT: &str = "Left alone";
const SET_ASIDE: &str = "Set aside";
const REGROUPED: &str = "Changed groups";
const NOT_COUNTED: &str = "Attempts that do not count";

impl Summary {
    pub fn to_json(&self) -> Json<'_> {
        let (mut students, mut problems) = (Vec::new(), Vec::new());
        for imported @ Imported { group, problem, .. } in self.downloaded() {
            let Some(why) = problem else {
                students.push(self.student_json(imported));
                continue;
            };
            let message = format!("{} has no bot: {why}", group.title());
            let note = Note::new(&group.first().attempt().source, message);
            problems.push(ImportNote { heading: "", note, id: Some(&group.first().id) });
        }
        problems.extend(self.remarks());
        Json { platform: self.platform, students, problems }
    }

    fn downloaded(&self) -> impl Iterator<Item = &Imported> {
        self.update.entrants.iter().filter(|it| is_downloaded(it))
    }

    fn remarks(&self) -> Vec<ImportNote<'_>> {
        let mut remarks = Vec::new();
        let mut add = |heading, notes: &[Note], id| {
            remarks.extend(notes.iter().map(|note| ImportNote { heading, note: note.clone(), id }));
        };
        for imported @ Imported { group, change, kept, set_aside, .. } in &self.update.entrants {
            let id = Some(group.first().id.as_str());
            add(UNUSED, &group.first().attempt().unused, id);
            if !is_downloaded(imported) {
                let verb = if *change == Change::Updated {
                    "updated from its stored attempts"
                } else {
                    "kept"
                };
                let message = format!("it is {verb}, though not in this download");
                add(KEPT, &[Note::new(self.path(&group.first().folder), message)], id);
            }
            add(KEPT, kept, id);
            add(SET_ASIDE, set_aside, id);
            group
                .members
                .iter()
                .for_each(|it| add(NOT_COUNTED, &self.not_counted(it, *change), id));
        }
        add(UNUSED, &self.unowned, None);
        add(REGROUPED, &self.update.regrouped, None);
        add(SET_ASIDE, &self.update.set_aside, None);
        remarks
    }

    fn student_json<'a>(&self, Imported { group, change, .. }: &'a Imported) -> StudentJson<'a> {
        let student = group.first();
        let attempt = |(at, attempt): (usize, &'a Attempt)| AttemptJson {
            time: attempt.time,
            late: self.update.policy.of(student).is_late(attempt),
            counts: at == student.counted,
            path: self.path(&attempt.folder),
            problem: attempt.problem.as_deref(),
        };
        StudentJson {
            id: &student.id,
            name: group.name(),
            path: self.path(&student.folder),
            late: self.update.policy.of(student).is_late(student.attempt()),
            change: *change,
            pseudonym: student.pseudonym.as_deref(),
            attempts: student.attempts.iter().enumerate().map(attempt).collect(),
        }
    }

    pub fn describe(&self) -> String {
        let remarks = self.remarks();
        let listed = |heading| {
            let line = |ImportNote { note, .. }: &ImportNote<'_>| match heading {
                NOT_COUNTED => note.message.clone(),
                _ => format!("{}: {}", note.file, note.message),
            };
            section(heading, remarks.iter().filter(|it| it.heading == heading).map(line).collect())
        };
        let downloaded: Vec<_> = self.downloaded().collect();
        let no_bot = downloaded.iter().filter_map(|Imported { group, problem, .. }| {
            Some(format!("{}: {}", group.title(), problem.as_ref()?))
        });
        let no_bot: Vec<_> = no_bot.collect();

        let count = |change| downloaded.iter().filter(|it| it.change == change).count();
        let changes = match count(Change::New) {
            all if all == downloaded.len() => String::new(),
            new => {
                let (updated, same) = (count(Change::Updated), count(Change::Unchanged));
                format!(" ({new} new, {updated} updated, {same} unchanged)")
            }
        };
        let mut summary = format!(
            "Imported {} from {} into {}{changes}: {} with a bot, {} without.\n",
            text::counted(downloaded.len(), "student"),
            self.platform,
            text::one_line(&self.folder.to_string_lossy(), 200),
            downloaded.len() - no_bot.len(),
            no_bot.len(),
        );
        if !no_bot.is_empty() {
            summary += "To enter one of those without, put a main.lua in their folder.\n";
        }
        let students = self.update.entrants.iter().flat_map(|it| &it.group.members);
        if students.flat_map(StudentRecord::later_attempts).any(|(attempt, _)| attempt.has_code) {
            summary += "To let late attempts count, import again with --accept-late.\n";
        }
        // What needs the teacher most comes last, where it stays on the screen.
        let late = section("Late", downloaded.iter().filter_map(|it| self.lateness(it)).collect());
        let files = [UNUSED, KEPT, SET_ASIDE, REGROUPED].map(listed).concat();
        [files, late, listed(NOT_COUNTED), section("No bot", no_bot), summary].concat()
    }

    fn path(&self, name: &str) -> String {
        self.folder.join(name).display().to_string()
    }

    /// If the attempt that counts is late: when it came, and which one it replaces.
    fn lateness(&self, Imported { group, .. }: &Imported) -> Option<String> {
        let is_late = |attempt: &Attempt| self.update.policy.of(group.first()).is_late(attempt);
        let counted = Some(group.first().attempt()).filter(|it| is_late(it))?;
        let time = counted.time.map(|time| format!(": {time}")).unwrap_or_default();
        let replaced = group.first().attempts.iter().rfind(|it| !is_late(it)).map(|attempt| {
            format!(", in place of {}, which is in {}", attempt.title(), self.path(&attempt.folder))
        });
        Some(group.title() + &time + &replaced.unwrap_or_default())
    }

    /// The attempts after the one that counts, the download's newest if it is before that, and one
    /// that was replaced though it may be newer.
    fn not_counted(&self, student: &StudentRecord, change: Change) -> Vec<Note> {
        let newest = student.attempts.iter().rposition(|attempt| attempt.is_downloaded);
        let older = newest.filter(|&index| index < student.counted);
        let older =
            older.map(|it| (&student.attempts[it], "is older than one that was imported before"));
        let replaced = student.replaced_without_time().filter(|_| change == Change::Updated);
        let replaced =
            replaced.map(|it| (it, "has no time, so it is assumed to be older than this download"));
        let notes = older.into_iter().chain(replaced).chain(student.later_attempts()).map(
            |(attempt, why)| {
                let (title, path) = (student.title(), self.path(&attempt.folder));
                let message = format!("{title}: {} {why}, and is kept in {path}", attempt.title());
                Note { file: attempt.source.clone(), message }
            },
        );
        notes.collect()
    }
}

fn is_downloaded(imported: &Imported) -> bool {
    imported.group.members.iter().any(StudentRecord::is_downloaded)
}
