//! `host.db`, which holds all that a course has received.

mod games;
mod settings;
mod students;
mod versions;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rusqlite::types::Type;
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use self::games::PlayedGame;
pub(super) use self::games::{LadderChanges, NewGame, SeatResult};
pub(crate) use self::settings::SettingKey;
pub(super) use self::students::{Changes, link_hash};
pub(crate) use self::students::{Student, Visitor};
pub(crate) use self::versions::Version;

use super::lock;
use crate::support::output::{self, Access};
use crate::support::{Problem, files};

const FORMAT_VERSION: u32 = 1;
const APPLICATION_ID: [u8; 4] = *b"tttH";
/// How long it waits for another process to finish writing.
const BUSY_TIME: Duration = Duration::from_secs(30);
const FILE: &str = "results/host.db";

pub(crate) struct Database {
    pub path: PathBuf,
    connection: Mutex<Connection>,
    has_erased: AtomicBool,
}

/// The file could not be read or written. Nothing has changed.
#[derive(Debug)]
pub(crate) struct DbError(Problem);

impl From<DbError> for Problem {
    fn from(error: DbError) -> Problem {
        error.0
    }
}

/// The start of a file, if it is a class server's database.
fn read_header(path: &Path) -> Option<[u8; 72]> {
    let mut header = [0; 72];
    path.is_file().then(|| File::open(path).ok())??.read_exact(&mut header).ok()?;
    (header.starts_with(b"SQLite format 3\0") && header.ends_with(&APPLICATION_ID))
        .then_some(header)
}

/// Whether a file is a class server's database.
pub(crate) fn is_database(path: &Path) -> bool {
    read_header(path).is_some()
}

impl Database {
    /// Opens the database of the course in `folder`, and makes it if there is none.
    pub fn create(folder: &Path) -> Result<Database, Problem> {
        let path = Database::path_in(folder);
        output::write_new(&path, b"", Access::Private)?;
        let db = Database::open(&path)?;
        db.read(|sql| sql.execute_batch("PRAGMA journal_mode = WAL"))?;
        Ok(db)
    }

    pub fn path_in(folder: &Path) -> PathBuf {
        if folder == Path::new(".") { FILE.into() } else { folder.join(FILE) }
    }

    /// Opens a file that exists. Other processes may have it open too.
    pub fn open(path: &Path) -> Result<Database, Problem> {
        let size = path.metadata().map_err(|error| {
            Problem::new(format!("cannot read {}: {}", path.display(), files::reason(&error)))
                .help("give the folder of a course that ttt host has served")
        })?;
        if size.len() > 0 && !is_database(path) {
            return Err(Problem::new(format!(
                "{} is not a class server's database",
                path.display()
            ))
            .help("move it away, or put a backup in its place"));
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        // With a folder in front, no name has a special meaning to SQLite.
        let connection = Connection::open_with_flags(Path::new(".").join(path), flags);
        let connection = connection.map_err(|error| explain(path, &error))?;
        let db =
            Database { path: path.into(), connection: connection.into(), has_erased: false.into() };
        let format = db.read(set_up)?;
        if format > FORMAT_VERSION {
            return Err(Problem::new(format!(
                "{} was written by a newer version of ttt: its format is {format}, and this one \
                 reads up to {FORMAT_VERSION}",
                path.display()
            ))
            .help("update ttt"));
        }
        Ok(db)
    }

    /// Writes a copy as of one moment, which needs no other file.
    pub fn back_up(&self, to: &Path) -> Result<(), Problem> {
        // A database that has been served is in WAL mode, and a backup is not.
        let is_backup = read_header(to).is_some_and(|header| header[18] == 1);
        let is_taken = to.metadata().is_ok_and(|it| it.len() > 0 || !it.is_file());
        if is_taken && (!is_backup || same_file::is_same_file(to, &self.path).unwrap_or(false)) {
            let title =
                format!("cannot write {}: it is there, and is not an earlier backup", to.display());
            return Err(Problem::new(title).help("choose another name"));
        }
        output::check_writable(to)?;
        let unwritable = |error| Problem::unwritable(to, &error);
        let folder = to.parent().filter(|it| it.is_dir()).unwrap_or(Path::new("."));
        let copy = tempfile::Builder::new().prefix(".").tempfile_in(folder).map_err(unwritable)?;
        let name = Path::new(".").join(copy.path());
        let done = lock(&self.connection).execute("VACUUM INTO ?", [name.to_string_lossy()]);
        done.map_err(|error| explain(to, &error))?;
        copy.as_file().sync_all().map_err(unwritable)?;
        copy.persist(to).map(drop).map_err(|error| unwritable(error.error))
    }

    /// Changes whenever another process has written.
    pub(super) fn data_version(&self) -> Result<i64, DbError> {
        self.read(|sql| sql.pragma_query_value(None, "data_version", |row| row.get(0)))
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, DbError> {
        work(&lock(&self.connection)).map_err(|error| explain(&self.path, &error))
    }

    /// One transaction, which is on the disk when this returns.
    fn write<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, DbError> {
        self.transaction("FULL", work)
    }

    /// The same for what can be worked out again. A power cut may undo it.
    fn write_unsynced<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, DbError> {
        self.transaction("NORMAL", work)
    }

    fn transaction<T>(
        &self,
        synchronous: &str,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, DbError> {
        self.read(|sql| {
            sql.pragma_update(None, "synchronous", synchronous)?;
            let transaction =
                rusqlite::Transaction::new_unchecked(sql, TransactionBehavior::Immediate)?;
            let result = work(&transaction)?;
            transaction.commit().map(|()| result)
        })
    }
}

/// Makes the tables of a new file, and gives the file's format.
fn set_up(sql: &Connection) -> rusqlite::Result<u32> {
    sql.busy_timeout(BUSY_TIME)?;
    sql.set_prepared_statement_cache_capacity(64);
    // What is erased is overwritten.
    sql.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cache_size = -16000",
    )?;
    let format = || sql.pragma_query_value(None, "user_version", |row| row.get(0));
    if format()? == 0 {
        let transaction =
            rusqlite::Transaction::new_unchecked(sql, TransactionBehavior::Immediate)?;
        if format()? == 0 {
            sql.pragma_update(None, "application_id", u32::from_be_bytes(APPLICATION_ID))?;
            sql.pragma_update(None, "user_version", FORMAT_VERSION)?;
            sql.execute_batch(include_str!("schema.sql"))?;
        }
        transaction.commit()?;
    }
    format()
}

fn explain(path: &Path, error: &rusqlite::Error) -> DbError {
    let fix = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
            "make room on the disk, which must be a local one; all that was stored is kept"
        }
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            "close the program that holds it"
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            "run ttt as the user who owns that file and its folder"
        }
        _ => "it may be damaged: put a backup in its place",
    };
    DbError(Problem::new(format!("cannot use {}: {error}", path.display())).help(fix))
}

fn query<T>(
    sql: &Connection,
    text: &str,
    parameters: impl Params,
    read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    sql.prepare_cached(text)?.query_map(parameters, read)?.collect()
}

fn execute(sql: &Connection, text: &str, parameters: impl Params) -> rusqlite::Result<usize> {
    sql.prepare_cached(text)?.execute(parameters)
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

/// A column of JSON. NULL is read as JSON's null.
fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    let text = row.get::<_, Option<String>>(column)?;
    serde_json::from_str(text.as_deref().unwrap_or("null")).map_err(|error| damaged(column, error))
}

fn damaged(column: usize, why: impl ToString) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, why.to_string().into())
}
