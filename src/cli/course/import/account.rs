//! Tells what an import did, in words or as JSON.

use std::path::PathBuf;

use serde::Serialize;

use crate::cli::course::section;
use crate::course::import::{Attempt, Change, Imported, Note, Platform, Time, Update};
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
    name: &'a str,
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
        for imported in &self.update.students {
            let student = &imported.student;
            match &imported.problem {
                _ if imported.downloaded.is_none() => {}
                Some(why) => problems.push(ProblemJson {
                    file: student.attempt().source.clone(),
                    message: format!("{} has no bot: {why}", student.title()),
                    id: Some(&student.id),
                }),
                None => students.push(self.student_json(imported)),
            }
            let notes = (student.attempt().unused.iter().cloned())
                .chain(self.left_alone(imported))
                .chain(imported.set_aside.iter().cloned())
                .chain(self.passed_over(imported));
            problems.extend(notes.map(|note| entry(note, Some(student.id.as_str()))));
        }
        let others = self.strays.iter().chain(&self.update.set_aside).cloned();
        problems.extend(others.map(|note| entry(note, None)));
        Json { platform: self.platform, students, problems }
    }

    fn student_json<'a>(&self, Imported { student, change, .. }: &'a Imported) -> StudentJson<'a> {
        let attempt = |(at, attempt): (usize, &'a Attempt)| AttemptJson {
            time: attempt.time,
            late: self.update.policy.is_late(attempt),
            counts: at == student.counted,
            path: self.path(&attempt.folder),
            problem: attempt.problem.as_deref(),
        };
        StudentJson {
            id: &student.id,
            name: &student.name,
            path: self.path(&student.folder),
            late: self.update.policy.is_late(student.attempt()),
            change: *change,
            pseudonym: student.pseudonym.as_deref(),
            attempts: student.attempts.iter().enumerate().map(attempt).collect(),
        }
    }

    pub fn describe(&self) -> String {
        let all = || self.update.students.iter();
        let lines = |notes: &mut dyn Iterator<Item = Note>| {
            notes.map(|note| format!("{}: {}", note.file, note.message)).collect()
        };
        let unused = all().flat_map(|it| &it.student.attempt().unused).chain(&self.strays);
        let set_aside = all().flat_map(|it| &it.set_aside).chain(&self.update.set_aside);
        let passed_over = all().flat_map(|it| self.passed_over(it).map(|note| note.message));
        let downloaded: Vec<_> = all().filter(|it| it.downloaded.is_some()).collect();
        let no_bot = downloaded.iter().filter_map(|Imported { student, problem, .. }| {
            Some(format!("{}: {}", student.title(), problem.as_ref()?))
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
        if all().any(|it| it.student.counted + 1 < it.student.attempts.len()) {
            summary += "To let late attempts count, import again with --accept-late.\n";
        }
        // What needs the teacher most comes last, where it stays on the screen.
        let sections = [
            section("Files that are not used", lines(&mut unused.cloned())),
            section("Left alone", lines(&mut all().flat_map(|it| self.left_alone(it)))),
            section("Set aside", lines(&mut set_aside.cloned())),
            section("Late", downloaded.iter().filter_map(|it| self.lateness(it)).collect()),
            section("Attempts that do not count", passed_over.collect()),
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
        let absent = Note { file: self.path(&imported.student.folder), message: message.into() };
        imported.downloaded.is_none().then_some(absent).into_iter().chain(imported.kept.clone())
    }

    /// If the attempt that counts is late: when it came, and which one it replaces.
    fn lateness(&self, Imported { student, .. }: &Imported) -> Option<String> {
        let is_late = |attempt: &Attempt| self.update.policy.is_late(attempt);
        let counted = Some(student.attempt()).filter(|it| is_late(it))?;
        let time = counted.time.map(|time| format!(": {time}")).unwrap_or_default();
        let replaced = student.attempts.iter().rfind(|it| !is_late(it)).map(|attempt| {
            format!(", in place of {}, which is in {}", name(attempt), self.path(&attempt.folder))
        });
        Some(student.title() + &time + &replaced.unwrap_or_default())
    }

    /// On the attempts that would count if they were not late, or if this download were newer.
    fn passed_over(&self, imported: &Imported) -> impl Iterator<Item = Note> {
        let Imported { student, downloaded, .. } = imported;
        let note = move |(at, attempt): (usize, &Attempt)| {
            let why = match at {
                _ if at > student.counted => "is late",
                _ if at < student.counted && *downloaded == Some(at) => {
                    "is older than one that was imported before"
                }
                _ => return None,
            };
            let (title, path) = (student.title(), self.path(&attempt.folder));
            let message = format!("{title}: {} {why}, and is kept in {path}", name(attempt));
            Some(Note { file: attempt.source.clone(), message })
        };
        student.attempts.iter().enumerate().filter_map(note)
    }
}

fn name(attempt: &Attempt) -> String {
    match attempt.time {
        Some(time) => format!("the attempt of {time}"),
        None => format!("the attempt {}", text::one_line(&attempt.source, 200)),
    }
}
