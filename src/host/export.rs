//! Hands a course's work to `ttt import`.

use std::collections::HashMap;
use std::path::Path;

use super::{Database, Deadlines, SettingKey, Student, Version, judge};
use crate::analysis::{self, trial::TrialRunner};
use crate::bots::Program;
use crate::course::import::{Download, HostedAttempt, HostedWork};
use crate::executor::{Executor, GameConfig};
use crate::store;
use crate::support::{Problem, text};

/// Of a student's late versions, this many of the newest are taken, and the last of each day.
const LATE_VERSIONS: usize = 20;
const DAY: i64 = 24 * 3600;

/// One time that a version was sent or entered again.
#[derive(Clone, Copy)]
struct Entry {
    id: i64,
    at: i64,
    version: i64,
}

/// Each student's entered version at their own deadline, and the later ones. `due` takes the place
/// of the class's deadline.
pub(crate) fn export(path: &Path, due: Option<&str>) -> Result<Download, Problem> {
    let db = Database::open(path)?;
    let mut deadlines = Deadlines::load(&db)?;
    deadlines.class = due.map(|it| deadlines.read(it)).transpose()?.or(deadlines.class);
    let mut checker = Checker::new(&db)?;
    let (mut work, mut idle) = (Vec::new(), Vec::new());
    for student in db.students()?.into_iter().filter(|student| !student.is_removed) {
        let entries = db.entries(student.team)?.into_iter();
        let entries = Vec::from_iter(entries.map(|(id, at, version)| Entry { id, at, version }));
        let chosen = choose(&entries, deadlines.of(&student), |version| checker.passes(version))?;
        let attempts = chosen.into_iter().filter_map(|it| attempt(&db, &deadlines, it).transpose());
        let attempts: Vec<_> = attempts.collect::<Result<_, _>>()?;
        match attempts.is_empty() {
            true => idle.push(student.name),
            false => {
                let due = deadlines.of(&student).filter(|&due| Some(due) != deadlines.class);
                let due = due.map(|due| deadlines.time(due));
                let Student { id, name, nickname, .. } = student;
                work.push(HostedWork { id, name, nickname, due, attempts });
            }
        }
    }
    if work.is_empty() {
        return Err(Problem::new(format!(
            "cannot import {}: it holds no student's work",
            path.display()
        ))
        .help("import it once students have submitted"));
    }
    let mut download = Download::of_host(work, deadlines.class.map(|due| deadlines.time(due)));
    if !idle.is_empty() {
        let more = (idle.len() > 10).then(|| format!("{} more", idle.len() - 10));
        let names = text::listed(idle.iter().take(10).chain(&more), "and");
        download.warnings.push(format!("nothing was submitted by {names}"));
    }
    Ok(download)
}

/// The entries that an import takes, oldest first. If no version passes, it is the newest that was
/// on time, so that its author learns why it earns nothing.
fn choose(
    entries: &[Entry],
    due: Option<i64>,
    mut passes: impl FnMut(i64) -> Result<bool, Problem>,
) -> Result<Vec<Entry>, Problem> {
    let days_late =
        |entry: &Entry| due.map_or(0, |due| (entry.at - due + DAY - 1).div_euclid(DAY).max(0));
    let mut chosen: Vec<Entry> = Vec::new();
    for entry in entries.iter().rev() {
        let is_wanted =
            chosen.len() < LATE_VERSIONS || chosen.last().map(days_late) != Some(days_late(entry));
        if is_wanted && passes(entry.version)? {
            chosen.push(*entry);
            if days_late(entry) == 0 {
                break;
            }
        }
    }
    if chosen.is_empty() {
        chosen.extend(entries.iter().rfind(|it| days_late(it) == 0).or(entries.last()));
    }
    chosen.reverse();
    Ok(chosen)
}

fn attempt(
    db: &Database,
    deadlines: &Deadlines,
    entry: Entry,
) -> Result<Option<HostedAttempt>, Problem> {
    let Some((version, source)) = db.version(entry.version)?.zip(db.source(entry.version)?) else {
        return Ok(None);
    };
    Ok(Some(HostedAttempt {
        title: format!("version {}", version.number),
        number: entry.id.cast_unsigned(),
        time: deadlines.time(entry.at),
        files: source.files,
    }))
}

/// Checks the versions that the server has not come to, as it would have.
struct Checker<'a> {
    db: &'a Database,
    rules: Option<(std::sync::Arc<GameConfig>, u32)>,
    verdicts: HashMap<i64, bool>,
    executor: Executor,
}

impl Checker<'_> {
    fn new(db: &Database) -> Result<Checker<'_>, Problem> {
        let rules = db.setting::<(String, u32)>(SettingKey::Rules)?.map(|(config, opening)| {
            let config = store::json::read_config(&config).map_err(|why| {
                Problem::new(format!("{} is damaged: {why}", db.path.display()))
                    .help("put a backup in its place")
            })?;
            Ok::<_, Problem>((config.into(), opening))
        });
        let verdict = |it: Version| Some((it.id, it.has_passed?));
        let verdicts = db.versions(None)?.into_iter().filter_map(verdict).collect();
        Ok(Checker { db, rules: rules.transpose()?, verdicts, executor: Executor::new(Some(1)) })
    }

    fn passes(&mut self, version: i64) -> Result<bool, Problem> {
        if let Some(&verdict) = self.verdicts.get(&version) {
            return Ok(verdict);
        }
        let Some(((config, opening), source)) = self.rules.as_ref().zip(self.db.source(version)?)
        else {
            return Ok(false);
        };
        let program = &Program::from_source(source, Default::default());
        let runner = TrialRunner { executor: &self.executor.new_queue(), config, program };
        let verdict = analysis::check(runner, judge::CHECK_SEED, *opening)?.failure.is_none();
        Ok(*self.verdicts.entry(version).or_insert(verdict))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The deadline is 0, and odd versions fail.
    fn chosen(entries: impl IntoIterator<Item = (i64, i64)>) -> Vec<i64> {
        let entries =
            Vec::from_iter(entries.into_iter().map(|(at, version)| Entry { id: 0, at, version }));
        let chosen = choose(&entries, Some(0), |version| Ok(version % 2 == 0)).unwrap();
        chosen.iter().map(|entry| entry.version).collect()
    }

    #[test]
    fn the_entered_version_at_the_deadline_and_the_later_ones_are_taken() {
        assert_eq!(chosen([(-9, 2), (0, 4), (0, 5), (1, 6), (2, 7), (3, 2)]), [4, 6, 2]);
        assert_eq!(chosen([(-9, 1), (5, 2)]), [2]);
        assert_eq!(chosen([(-9, 1), (-8, 3), (5, 5)]), [3]);
    }

    #[test]
    fn many_late_versions_keep_the_last_of_each_day() {
        let last_day = (0..50).map(|it| (DAY + 1 + it, 100 + 2 * it));
        let all = chosen([(-1, 2), (1, 4), (DAY, 6)].into_iter().chain(last_day));
        assert_eq!((&all[..3], all.len()), (&[2, 6, 160][..], 22));
    }
}
