//! The versions that students have sent, and which of them are entered.

use rusqlite::{Connection, Params, params};

use super::{Database, DbError, Student, execute, from_json, query, to_json};
use crate::bots::SourceFiles;
use crate::host::source::{Files, source_of};
use crate::host::{Findings, Rating};

/// The key of the present rules, in SQL.
const RULES_KEY: &str = "(SELECT value ->> '$' FROM settings WHERE name = 'rules_key')";

#[derive(Clone)]
pub(crate) struct Version {
    pub id: i64,
    /// The number of the student who sent it.
    pub student: i64,
    pub team: i64,
    /// From 1, within its team.
    pub number: u32,
    pub at: i64,
    /// When it was last entered, which is `at` unless it was entered again.
    pub entered_at: i64,
    /// `None` unless it was checked under the present rules.
    pub has_passed: Option<bool>,
    /// Whether it was checked under any.
    pub was_checked: bool,
    pub rating: Option<Rating>,
    /// Its steps for one game.
    pub(in crate::host) cost: u64,
    /// With the key of their rubric.
    marks: Option<(String, String)>,
}

impl Version {
    /// Its practice marks, if it has some from the rubric with this key.
    pub fn marks_under(&self, key: &str) -> Option<&str> {
        self.marks.as_ref().filter(|(own, _)| own == key).map(|(_, marks)| marks.as_str())
    }
}

/// `condition` is on `v`, a version, and `s`, its student.
fn select(
    sql: &Connection,
    condition: &str,
    values: impl Params,
) -> rusqlite::Result<Vec<Version>> {
    let text = format!(
        "SELECT v.id, student, team, v.number, at, iif(checked_for = {RULES_KEY}, has_passed, NULL),
           checked_for IS NOT NULL, rating, cost, marked_for, marks,
           (SELECT max(at) FROM entries WHERE version = v.id)
         FROM students s JOIN versions v ON v.student = s.number WHERE {condition} ORDER BY v.id"
    );
    query(sql, &text, values, |row| {
        Ok(Version {
            id: row.get(0)?,
            student: row.get(1)?,
            team: row.get(2)?,
            number: row.get(3)?,
            at: row.get(4)?,
            entered_at: row.get(11)?,
            has_passed: row.get(5)?,
            was_checked: row.get(6)?,
            rating: from_json(row, 7)?,
            cost: row.get::<_, i64>(8)?.cast_unsigned(),
            marks: row.get::<_, Option<String>>(9)?.zip(row.get(10)?),
        })
    })
}

/// One team, or all, as the bounds `?1` and `?2`.
fn bounds(team: Option<i64>) -> [i64; 2] {
    team.map_or([0, i64::MAX], |team| [team; 2])
}

/// SQL for the version of each team's latest entry that meets `condition`. A team whose members
/// are all removed has none.
fn latest_entry(condition: &str) -> String {
    format!(
        "SELECT version FROM (
           SELECT e.version, max(e.id) FROM students s
           JOIN versions v ON v.student = s.number JOIN entries e ON e.version = v.id
           WHERE team BETWEEN ?1 AND ?2 AND ({condition})
             AND team IN (SELECT team FROM students WHERE team BETWEEN ?1 AND ?2 AND NOT is_removed)
           GROUP BY team)"
    )
}

impl Database {
    pub fn version(&self, id: i64) -> Result<Option<Version>, DbError> {
        self.read(|sql| Ok(select(sql, "v.id = ?", [id])?.pop()))
    }

    /// Those of one team or of all, oldest first.
    pub fn versions(&self, team: Option<i64>) -> Result<Vec<Version>, DbError> {
        self.read(|sql| select(sql, "team BETWEEN ?1 AND ?2", bounds(team)))
    }

    /// The entered version of one team, or of each.
    pub fn entered(&self, team: Option<i64>) -> Result<Vec<Version>, DbError> {
        let latest = latest_entry(&format!("has_passed AND checked_for = {RULES_KEY}"));
        self.read(|sql| select(sql, &format!("v.id IN ({latest})"), bounds(team)))
    }

    pub(in crate::host) fn placed(&self) -> Result<Vec<Version>, DbError> {
        self.read(|sql| select(sql, "is_placed", []))
    }

    /// The versions that need a check, each after its team: those that have had none, and after a
    /// change of rules the next that could be the entered one.
    pub(in crate::host) fn unchecked(&self, team: Option<i64>) -> Result<Vec<(i64, i64)>, DbError> {
        let latest = latest_entry(&format!("has_passed OR checked_for IS NOT {RULES_KEY}"));
        let condition = format!(
            "team BETWEEN ?1 AND ?2 AND checked_for IS NOT {RULES_KEY}
             AND (checked_for IS NULL OR v.id IN ({latest}))"
        );
        let versions = self.read(|sql| select(sql, &condition, bounds(team)))?;
        Ok(versions.iter().map(|version| (version.team, version.id)).collect())
    }

    /// Each time that a team sent a version or entered one again, oldest first: the entry's id, its
    /// time and the version's id.
    pub(in crate::host) fn entries(&self, team: i64) -> Result<Vec<(i64, i64, i64)>, DbError> {
        let text =
            "SELECT e.id, e.at, version FROM students s JOIN versions v ON student = s.number
                    JOIN entries e ON version = v.id WHERE team = ? ORDER BY e.at, e.id";
        self.read(|sql| query(sql, text, [team], |row| row.try_into()))
    }

    /// The submissions and the bytes that a student has used of their allowance.
    pub(in crate::host) fn usage(&self, student: &Student) -> Result<(usize, usize), DbError> {
        let text = "SELECT submissions, bytes FROM students WHERE number = ?";
        let usage = self.read(|sql| query(sql, text, [student.number], |row| row.try_into()))?;
        let (count, bytes): (u32, u32) = usage.first().copied().unwrap_or_default();
        Ok((count as usize, bytes as usize))
    }

    pub(in crate::host) fn add_version(
        &self,
        student: &Student,
        files: &Files,
        at: i64,
    ) -> Result<i64, DbError> {
        let text = "INSERT INTO versions (student, number, at)
                    SELECT ?, coalesce(max(v.number), 0) + 1, ?
                    FROM students s JOIN versions v ON student = s.number WHERE team = ?";
        let files = to_json(files);
        self.write(|sql| {
            execute(sql, text, [student.number, at, student.team])?;
            let id = sql.last_insert_rowid();
            execute(sql, "INSERT INTO sources VALUES (?, ?)", params![id, files])?;
            add_entry(sql, student, id, at, files.len()).map(|()| id)
        })
    }

    pub(in crate::host) fn add_entry(
        &self,
        student: &Student,
        version: i64,
        at: i64,
    ) -> Result<(), DbError> {
        self.write(|sql| add_entry(sql, student, version, at, 0))
    }

    /// The version that a team had entered at some time, as far as the checks so far tell.
    pub fn entered_at(&self, team: i64, at: i64) -> Result<Option<Version>, DbError> {
        let latest =
            latest_entry(&format!("e.at <= ?3 AND has_passed AND checked_for = {RULES_KEY}"));
        self.read(|sql| Ok(select(sql, &format!("v.id IN ({latest})"), [team, team, at])?.pop()))
    }

    pub fn source(&self, version: i64) -> Result<Option<SourceFiles>, DbError> {
        let text = "SELECT files FROM sources WHERE version = ?";
        let files = self.read(|sql| query(sql, text, [version], |row| from_json(row, 0)))?.pop();
        Ok(files.map(source_of))
    }

    /// What its latest check found, and the feedback with its latest practice marks.
    pub fn report(&self, version: i64) -> Result<Option<(Findings, Option<String>)>, DbError> {
        let text = "SELECT findings, feedback FROM reports WHERE version = ?";
        self.read(|sql| {
            Ok(query(sql, text, [version], |row| Ok((from_json(row, 0)?, row.get(1)?)))?.pop())
        })
    }

    pub(in crate::host) fn set_check(
        &self,
        version: i64,
        rules_key: &str,
        has_passed: bool,
        findings: &Findings,
        cost: u64,
    ) -> Result<(), DbError> {
        let update = "UPDATE versions SET checked_for = ?, has_passed = ?, cost = ? WHERE id = ?";
        let report = "INSERT INTO reports SELECT id, ?1, NULL FROM versions WHERE id = ?2
                      ON CONFLICT DO UPDATE SET findings = ?1";
        self.write_unsynced(|sql| {
            execute(sql, update, params![rules_key, has_passed, cost.cast_signed(), version])?;
            execute(sql, report, params![to_json(findings), version]).map(drop)
        })
    }

    pub(in crate::host) fn set_marks(
        &self,
        version: i64,
        key: &str,
        marks: &str,
        feedback: &str,
    ) -> Result<(), DbError> {
        self.write_unsynced(|sql| {
            let update = "UPDATE versions SET marked_for = ?, marks = ? WHERE id = ?";
            execute(sql, update, params![key, marks, version])?;
            execute(
                sql,
                "UPDATE reports SET feedback = ? WHERE version = ?",
                params![feedback, version],
            )
            .map(drop)
        })
    }
}

fn add_entry(
    sql: &Connection,
    student: &Student,
    version: i64,
    at: i64,
    bytes: usize,
) -> rusqlite::Result<()> {
    let charge =
        "UPDATE students SET submissions = submissions + 1, bytes = bytes + ? WHERE number = ?";
    execute(sql, charge, [bytes as i64, student.number])?;
    execute(sql, "INSERT INTO entries VALUES (NULL, ?, ?)", [version, at]).map(drop)
}
