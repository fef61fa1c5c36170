//! Tells what an import did, in words or as JSON.

use std::path::PathBuf;

use serde::Serialize;

use crate::cli::course::section;
use crate::course::import::{
    Attempt, Change, Imported, Note, Platform, StudentRecord, Time, Update,
};
use crate::support::text;

pub(super) struct Account {
    pub folder: PathBuf,
    pub platform: Platform,
    /// On files of the download that are nobody's.
    pub strays: Vec<Note>,
    pub update: Update,
}

#[derive(Serialize)]
pub(super) struct Json<'a> {
    platform: Platform,
    students: Vec<StudentJson<'a>>,
    problems: Vec<ProblemJson<'a>>,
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

#[derive(Serialize)]
struct ProblemJson<'a> {
    file: String,
    message: String,
    id: Option<&'a str>,
}

impl Account {
    pub fn to_json(&self) -> Json<'_> {
        let (mut students, mut problems) = (Vec::new(), Vec::new());
        let entry = |Note { file, message }, id| ProblemJson { file, message, id };
        for imported @ Imported { group, problem, .. } in &self.update.entrants {
            let student = group.first();
            match problem {
                _ if !is_downloaded(imported) => {}
                Some(why) => problems.push(ProblemJson {
                    file: student.attempt().source.clone(),
                    message: format!("{} has no bot: {why}", group.title()),
                    id: Some(&student.id),
                }),
                None => students.push(self.student_json(imported)),
            }
            let notes = (student.attempt().unused.iter().cloned())
                .chain(self.left_alone(imported))
                .chain(imported.set_aside.iter().cloned())
                .chain(group.members.iter().flat_map(|member| self.not_counted(member)));
            problems.extend(notes.map(|note| entry(note, Some(student.id.as_str()))));
        }
        let others = self.strays.iter().chain(&self.update.regrouped).chain(&self.update.set_aside);
        problems.extend(others.cloned().map(|note| entry(note, None)));
        Json { platform: self.platform, students, problems }
    }

    fn student_json<'a>(&self, Imported { group, change, .. }: &'a Imported) -> StudentJson<'a> {
        let student = group.first();
        let attempt = |(at, attempt): (usize, &'a Attempt)| AttemptJson {
            time: attempt.time,
            late: self.update.policy.is_late(attempt),
            counts: at == student.counted,
            path: self.path(&attempt.folder),
            problem: attempt.problem.as_deref(),
        };
        StudentJson {
            id: &student.id,
            name: group.name(),
            path: self.path(&student.folder),
            late: self.update.policy.is_late(student.attempt()),
            change: *change,
            pseudonym: student.pseudonym.as_deref(),
            attempts: student.attempts.iter().enumerate().map(attempt).collect(),
        }
    }

    pub fn describe(&self) -> String {
        let all = || self.update.entrants.iter();
        let students = || all().flat_map(|it| &it.group.members);
        let lines = |notes: &mut dyn Iterator<Item = Note>| {
            notes.map(|note| format!("{}: {}", note.file, note.message)).collect()
        };
        let unused = all().flat_map(|it| &it.group.first().attempt().unused).chain(&self.strays);
        let set_aside = all().flat_map(|it| &it.set_aside).chain(&self.update.set_aside);
        let not_counted = students().flat_map(|it| self.not_counted(it).map(|note| note.message));
        let downloaded: Vec<_> = all().filter(|it| is_downloaded(it)).collect();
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
        if students().flat_map(StudentRecord::later_attempts).any(|(attempt, _)| attempt.has_code) {
            summary += "To let late attempts count, import again with --accept-late.\n";
        }
        // What needs the teacher most comes last, where it stays on the screen.
        let sections = [
            section("Files that are not used", lines(&mut unused.cloned())),
            section("Left alone", lines(&mut all().flat_map(|it| self.left_alone(it)))),
            section("Set aside", lines(&mut set_aside.cloned())),
            section("Changed groups", lines(&mut self.update.regrouped.iter().cloned())),
            section("Late", downloaded.iter().filter_map(|it| self.lateness(it)).collect()),
            section("Attempts that do not count", not_counted.collect()),
            section("No bot", no_bot),
        ];
        sections.concat() + &summary
    }

    fn path(&self, name: &str) -> String {
        self.folder.join(name).display().to_string()
    }

    fn left_alone(&self, imported: &Imported) -> impl Iterator<Item = Note> {
        let message = match imported.change {
            Change::Updated => {
                "it is updated from its stored attempts, though not in this download"
            }
            _ => "it is kept, though not in this download",
        };
        let absent =
            Note { file: self.path(&imported.group.first().folder), message: message.into() };
        (!is_downloaded(imported)).then_some(absent).into_iter().chain(imported.kept.clone())
    }

    /// If the attempt that counts is late: when it came, and which one it replaces.
    fn lateness(&self, Imported { group, .. }: &Imported) -> Option<String> {
        let is_late = |attempt: &Attempt| self.update.policy.is_late(attempt);
        let counted = Some(group.first().attempt()).filter(|it| is_late(it))?;
        let time = counted.time.map(|time| format!(": {time}")).unwrap_or_default();
        let replaced = group.first().attempts.iter().rfind(|it| !is_late(it)).map(|attempt| {
            format!(", in place of {}, which is in {}", attempt.title(), self.path(&attempt.folder))
        });
        Some(group.title() + &time + &replaced.unwrap_or_default())
    }

    /// The attempts after the one that counts, and the download's newest if it is before that.
    fn not_counted(&self, student: &StudentRecord) -> impl Iterator<Item = Note> {
        let newest = student.attempts.iter().rposition(|attempt| attempt.is_downloaded);
        let older = newest.filter(|&index| index < student.counted);
        let older =
            older.map(|it| (&student.attempts[it], "is older than one that was imported before"));
        older.into_iter().chain(student.later_attempts()).map(|(attempt, why)| {
            let (title, path) = (student.title(), self.path(&attempt.folder));
            let message = format!("{title}: {} {why}, and is kept in {path}", attempt.title());
            Note { file: attempt.source.clone(), message }
        })
    }
}

fn is_downloaded(imported: &Imported) -> bool {
    imported.group.members.iter().any(StudentRecord::is_downloaded)
}
