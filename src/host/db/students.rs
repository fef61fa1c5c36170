//! Students, their teams and their links.

use std::collections::HashSet;
use std::sync::atomic::Ordering;
use std::time::Duration;

use rusqlite::{Connection, Params, params};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::settings::{self, SettingKey, log};
use super::{BUSY_TIME, Database, DbError, damaged, execute, query};
use crate::course::import::draw_pseudonym;
use crate::host::random_bits;

#[derive(Clone)]
pub(crate) struct Student {
    /// It is never used again, and tells nothing about them.
    pub number: i64,
    pub id: String,
    pub name: String,
    /// What classmates see of their team.
    pub nickname: String,
    pub team_name: Option<String>,
    /// Equal for teammates. One who works alone has a team too.
    pub team: i64,
    /// An extension.
    pub due: Option<i64>,
    pub is_removed: bool,
    pub has_signed_in: bool,
    /// Whether the teacher has stopped their team from choosing its name.
    pub is_name_locked: bool,
    pub(in crate::host) link_hash: Option<String>,
    pub(in crate::host) roster_team: Option<String>,
}

/// Whose link a request came with.
pub(crate) enum Visitor {
    Teacher,
    Student(Student),
}

/// Only this is stored of a link.
pub(in crate::host) fn link_hash(secret: &str) -> String {
    format!("{:x}", Sha256::digest(secret))
}

fn select(
    sql: &Connection,
    condition: &str,
    values: impl Params,
) -> rusqlite::Result<Vec<Student>> {
    let text = format!(
        "SELECT s.number, s.id, s.name, first.nickname, s.team_name, s.team, s.due, s.is_removed,
           s.has_signed_in, s.link, s.roster_team, first.is_name_locked
         FROM students s JOIN students first ON first.number = s.team
         WHERE {condition} ORDER BY s.number"
    );
    query(sql, &text, values, |row| {
        Ok(Student {
            number: row.get(0)?,
            id: row.get(1)?,
            name: row.get(2)?,
            nickname: row.get(3)?,
            team_name: row.get(4)?,
            team: row.get(5)?,
            due: row.get(6)?,
            is_removed: row.get(7)?,
            has_signed_in: row.get(8)?,
            link_hash: row.get(9)?,
            roster_team: row.get(10)?,
            is_name_locked: row.get(11)?,
        })
    })
}

impl Database {
    /// Removed ones too.
    pub fn students(&self) -> Result<Vec<Student>, DbError> {
        self.read(|sql| select(sql, "1", []))
    }

    pub fn student(&self, number: i64) -> Result<Option<Student>, DbError> {
        self.read(|sql| Ok(select(sql, "s.number = ?", [number])?.pop()))
    }

    /// Removed ones too.
    pub fn members(&self, team: i64) -> Result<Vec<Student>, DbError> {
        self.read(|sql| select(sql, "s.team = ?", [team]))
    }

    pub fn visitor(&self, secret: &str) -> Result<Option<Visitor>, DbError> {
        let hash = link_hash(secret);
        self.read(|sql| match select(sql, "s.link = ?", [&hash])?.pop() {
            Some(student) => Ok(Some(Visitor::Student(student))),
            None => Ok((settings::get(sql, SettingKey::TeacherLink)? == Some(hash))
                .then_some(Visitor::Teacher)),
        })
    }

    pub fn note_sign_in(&self, student: &Student) -> Result<(), DbError> {
        let text = "UPDATE students SET has_signed_in = 1 WHERE number = ?";
        self.write_unsynced(|sql| execute(sql, text, [student.number]).map(drop))
    }

    /// Renames a team, unless that is the name of another or of a classmate. Tells whether it did.
    pub fn set_nickname(&self, team: i64, nickname: &str) -> Result<bool, DbError> {
        self.write(|sql| {
            let others = select(sql, "s.team != ?", [team])?;
            let is_free = others
                .iter()
                .flat_map(|it| [&it.nickname, &it.name])
                .all(|it| folded(it) != folded(nickname));
            let text = "UPDATE students SET nickname = ? WHERE number = ? AND ?";
            Ok(execute(sql, text, params![nickname, team, is_free])? > 0)
        })
    }

    /// Makes the teacher's changes together or not at all. They are undone if `work` refuses them.
    pub fn change_students<T, E>(
        &self,
        work: impl FnOnce(&mut Changes<'_>) -> rusqlite::Result<Result<T, E>>,
    ) -> Result<Result<T, E>, DbError> {
        self.write(|sql| {
            sql.execute_batch("SAVEPOINT changes")?;
            let names =
                query(sql, "SELECT nickname FROM students", [], |row| row.get::<_, String>(0))?;
            let nicknames = names.iter().map(|it| it.to_lowercase()).collect();
            let result = work(&mut Changes { sql, nicknames })?;
            match result {
                Ok(_) => form_teams(sql)?,
                Err(_) => sql.execute_batch("ROLLBACK TO changes")?,
            }
            Ok(result)
        })
    }

    pub fn change_student<T>(
        &self,
        work: impl FnOnce(&mut Changes<'_>) -> rusqlite::Result<T>,
    ) -> Result<T, DbError> {
        self.change_students(|changes| work(changes).map(Ok))?
    }

    pub(in crate::host) fn erase(&self, student: &Student) -> Result<(), DbError> {
        self.write(|sql| {
            let games = "DELETE FROM games WHERE id IN (SELECT game FROM seats
                           WHERE player IN (SELECT id FROM versions WHERE student = ?))";
            execute(sql, games, [student.number])?;
            execute(sql, "DELETE FROM students WHERE number = ?", [student.number])?;
            form_teams(sql)?;
            log(sql, "Erased a student and all of their data", None)
        })?;
        self.has_erased.store(true, Ordering::Relaxed);
        self.finish_erasing()
    }

    /// Empties the write-ahead log, which has earlier copies of what was erased. That must wait
    /// while another process reads.
    pub(in crate::host) fn finish_erasing(&self) -> Result<(), DbError> {
        self.read(|sql| {
            if self.has_erased.load(Ordering::Relaxed) {
                sql.busy_timeout(Duration::ZERO)?;
                let is_busy =
                    sql.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
                sql.busy_timeout(BUSY_TIME)?;
                self.has_erased.store(is_busy?, Ordering::Relaxed);
            }
            Ok(())
        })
    }
}

/// Equal for names that look the same.
fn folded(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase()
}

/// Versions are numbered again where students have brought the same numbers together.
fn form_teams(sql: &Connection) -> rusqlite::Result<()> {
    sql.execute_batch(
        "UPDATE students SET team = coalesce(
           (SELECT min(number) FROM students other WHERE other.team_name = students.team_name), number);
         WITH own AS (SELECT v.id, v.number, team FROM versions v JOIN students s ON s.number = student)
         UPDATE versions SET number = fresh.number
         FROM (SELECT id, row_number() OVER (PARTITION BY team ORDER BY id) AS number FROM own
               WHERE team IN (SELECT team FROM own GROUP BY team, number HAVING count(*) > 1)) AS fresh
         WHERE versions.id = fresh.id",
    )
}

/// The teacher's changes to students. Each is logged.
pub(crate) struct Changes<'a> {
    sql: &'a Connection,
    /// Those in use, in lower case.
    nicknames: HashSet<String>,
}

impl Changes<'_> {
    pub fn students(&self) -> rusqlite::Result<Vec<Student>> {
        select(self.sql, "1", [])
    }

    /// Adds a student who has no link yet, and gives their number.
    pub fn add(&mut self, id: &str, name: &str) -> rusqlite::Result<i64> {
        let text = "INSERT INTO students (id, name, nickname, team) VALUES (?, ?, ?, 0)";
        execute(self.sql, text, [id, name, &self.pseudonym()?])?;
        let number = self.sql.last_insert_rowid();
        self.update(number, "team = ?", number, "Added").map(|()| number)
    }

    pub fn rename(&self, student: i64, name: &str) -> rusqlite::Result<()> {
        self.update(student, "name = ?", name, "Corrected the name of")
    }

    /// Gives the secret of a new link. The old link stops working, and a removed student is back.
    pub fn renew_link(&self, student: i64) -> rusqlite::Result<String> {
        let secret = new_secret();
        self.update(student, "is_removed = 0, link = ?", link_hash(&secret), "Made a link for")?;
        Ok(secret)
    }

    /// The same for the teacher. Unless it is `renewed`, only if there is none.
    pub fn teacher_link(&self, is_renewed: bool) -> rusqlite::Result<Option<String>> {
        if !is_renewed && settings::get::<String>(self.sql, SettingKey::TeacherLink)?.is_some() {
            return Ok(None);
        }
        let secret = new_secret();
        settings::set(self.sql, SettingKey::TeacherLink, &link_hash(&secret))?;
        log(self.sql, "Made a link for the teacher", None).map(|()| Some(secret))
    }

    /// Their link stops working, and their work is kept.
    pub fn remove(&self, student: i64) -> rusqlite::Result<()> {
        self.update(student, "link = NULL, is_removed = ?", true, "Removed")
    }

    pub fn set_team(&self, student: i64, team: Option<&str>) -> rusqlite::Result<()> {
        let action =
            &team.map_or("Took out of their team:".into(), |team| format!("Moved to team {team}:"));
        let known = query(
            self.sql,
            "SELECT DISTINCT team_name FROM students WHERE team_name IS NOT NULL",
            [],
            |row| row.get::<_, String>(0),
        )?;
        let is_same = |known: &&String| Some(folded(known)) == team.map(folded);
        self.update(
            student,
            "team_name = ?",
            known.iter().find(is_same).map(String::as_str).or(team),
            action,
        )
    }

    /// Sets the team that the roster has newly given them.
    pub fn set_roster_team(&self, student: i64, team: Option<&str>) -> rusqlite::Result<()> {
        execute(
            self.sql,
            "UPDATE students SET roster_team = ? WHERE number = ?",
            params![team, student],
        )?;
        self.set_team(student, team)
    }

    pub fn renew_allowance(&self, student: i64) -> rusqlite::Result<()> {
        self.update(student, "bytes = 0, submissions = ?", 0, "Renewed the allowance of")
    }

    /// `due` has their deadline, and how it is shown.
    pub fn set_extension(&self, student: i64, due: Option<(i64, String)>) -> rusqlite::Result<()> {
        let (due, shown) = due.unzip();
        let action = shown.map_or("Removed the extension of".into(), |it| {
            format!("Gave an extension until {it} to")
        });
        self.update(student, "due = ?", due, &action)
    }

    pub fn reset_nickname(&mut self, student: &Student) -> rusqlite::Result<()> {
        let text = "UPDATE students SET nickname = ?, is_name_locked = 1 WHERE number = ?";
        execute(self.sql, text, params![self.pseudonym()?, student.team])?;
        log(self.sql, "Reset the ladder name of", Some(student.number))
    }

    pub fn unlock_nickname(&self, student: &Student) -> rusqlite::Result<()> {
        self.update(student.team, "is_name_locked = ?", false, "Allowed a new ladder name for")
    }

    fn pseudonym(&mut self) -> rusqlite::Result<String> {
        draw_pseudonym(&mut self.nicknames).map_err(|problem| damaged(0, problem.in_words().0))
    }

    fn update(
        &self,
        student: i64,
        assignment: &str,
        value: impl rusqlite::ToSql,
        action: &str,
    ) -> rusqlite::Result<()> {
        let text = format!("UPDATE students SET {assignment} WHERE number = ?");
        execute(self.sql, &text, params![value, student])?;
        log(self.sql, action, Some(student))
    }
}

/// 128 bits.
fn new_secret() -> String {
    format!("{:016x}{:016x}", random_bits(), random_bits())
}
