//! Opens a results file, or says why it is none.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::setup::{Problem, files};

/// The version of the schema, and of the JSON within it.
const FORMAT_VERSION: u32 = 1;
const APPLICATION_ID: u32 = u32::from_be_bytes(*b"tttR");
const MAGIC: &[u8] = b"SQLite format 3\0";
const HEADER_BYTES: usize = 100;

/// What can go wrong within an open file. [`Database::attempt`] adds its name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Trouble {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("{0}")]
    Damage(&'static str),
}

/// A results file that has passed its checks.
pub(super) struct Database {
    pub path: PathBuf,
    connection: Connection,
}

impl Database {
    /// Opens a file that exists. An empty one has no tables until [`Database::lay_out`].
    pub fn open(path: &Path) -> Result<Database, Problem> {
        let header = read_header(path).map_err(|error| unreadable(path, &error))?;
        check_header(path, &header)?;
        // Even a reader asks to write, to undo what a killed run left half done.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        // With a folder in front, no name has a special meaning to SQLite.
        let connection = Connection::open_with_flags(Path::new(".").join(path), flags)
            .map_err(|error| explain(path, error.into()))?;
        let database = Database { path: path.into(), connection };
        database.attempt(|sql| {
            sql.busy_timeout(Duration::from_secs(3))?;
            sql.execute_batch("PRAGMA cache_size = -16000; PRAGMA foreign_keys = OFF")?;
            if sql.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? != "ok" {
                return Err(Trouble::Damage("its pages do not fit together"));
            }
            // From here on, to wait for a reader is better than to lose a long run.
            Ok(sql.busy_timeout(Duration::from_secs(120))?)
        })?;
        Ok(database)
    }

    pub fn attempt<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Trouble>,
    ) -> Result<T, Problem> {
        work(&self.connection).map_err(|trouble| explain(&self.path, trouble))
    }

    /// Makes the tables, unless they are there.
    pub fn lay_out(&self) -> Result<(), Problem> {
        self.attempt(|sql| {
            if !sql.table_exists(None, "runs")? {
                sql.execute_batch(&format!(
                    "BEGIN; PRAGMA application_id = {APPLICATION_ID};
                     PRAGMA user_version = {FORMAT_VERSION}; {} COMMIT",
                    include_str!("schema.sql")
                ))?;
            }
            Ok(())
        })
    }

    /// The number of the latest run, or 0.
    pub fn latest_run(&self) -> Result<u32, Problem> {
        self.attempt(|sql| match sql.table_exists(None, "runs")? {
            true => Ok(sql.query_row("SELECT count(*) FROM runs", [], |row| row.get(0))?),
            false => Ok(0),
        })
    }
}

fn read_header(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other(if path.is_dir() {
            "it is a folder"
        } else {
            "it is no file"
        }));
    }
    let mut header = Vec::new();
    File::open(path)?.take(HEADER_BYTES as u64).read_to_end(&mut header)?;
    Ok(header)
}

/// Done by hand, since SQLite may tidy up another program's database just by opening it.
fn check_header(path: &Path, header: &[u8]) -> Result<(), Problem> {
    let number = |at: usize| header[at..at + 4].iter().fold(0, |n, &byte| n << 8 | u32::from(byte));
    let foreign = |what: &str| {
        Problem::new(format!("{} is not a results file: it is {what}", path.display()))
            .help("name a .db file that ttt wrote; a tournament keeps its own in results/")
    };
    match header.len() {
        0 => Ok(()),
        _ if !header.starts_with(MAGIC) => Err(foreign("some other kind of file")),
        1..HEADER_BYTES => Err(damaged(path, "it is cut short")),
        _ if number(68) != APPLICATION_ID => Err(foreign("another program's database")),
        _ if number(60) > FORMAT_VERSION => Err(Problem::new(format!(
            "{} was written by a newer version of ttt: its format is {}, and this one reads up to \
             {FORMAT_VERSION}",
            path.display(),
            number(60)
        ))
        .help("update ttt")),
        _ => Ok(()),
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    let title =
        format!("cannot read the results file {}: {}", path.display(), files::reason(error));
    let near = (!path.exists()).then(|| files::near_miss(path)).flatten();
    Problem::new(title).help(near.unwrap_or("name a file such as results/class.db".into()))
}

fn damaged(path: &Path, why: impl Display) -> Problem {
    Problem::new(format!("the results file {} is damaged: {why}", path.display()))
        .help("put back a copy of it, or move it away and run the match again with the same seed")
}

pub(super) fn in_use(path: &Path, user: &str) -> Problem {
    Problem::new(format!("the results file {} is in use by {user}", path.display()))
        .help("wait for that to end, or choose another file")
}

fn explain(path: &Path, trouble: Trouble) -> Problem {
    let code = if let Trouble::Sql(error) = &trouble { error.sqlite_error_code() } else { None };
    match code {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            in_use(path, "another program")
        }
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
            Problem::new(format!("cannot go on with {}: {trouble}", path.display())).help(
                "make room on the disk, then give the same command: the games so far are kept",
            )
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            Problem::unwritable(path, &io::ErrorKind::PermissionDenied.into())
        }
        _ => damaged(path, trouble),
    }
}
