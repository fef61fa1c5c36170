//! Opens a results file, or says why it is not one.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use super::error::{StoreError, damaged, explain, unreadable};
use crate::support::Problem;

/// The version of the schema, and of the JSON within it.
const FORMAT_VERSION: u32 = 2;
const APPLICATION_ID: u32 = u32::from_be_bytes(*b"tttR");
const MAGIC: &[u8] = b"SQLite format 3\0";
const HEADER_BYTES: usize = 100;

/// An open results file. Damage is found by checksums, as each part is read.
pub(super) struct Database {
    pub path: PathBuf,
    connection: Connection,
}

impl Database {
    /// Opens a file that exists. An empty one has no tables until [`Database::create_tables`].
    pub fn open(path: &Path) -> Result<Database, Problem> {
        let header = read_header(path).map_err(|error| unreadable(path, &error))?;
        check_header(path, &header)?;
        // Even a reader asks to write, to undo what a killed run left half done.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        // With a folder in front, no name has a special meaning to SQLite.
        let connection = Connection::open_with_flags(Path::new(".").join(path), flags)
            .map_err(|error| explain(path, error.into()))?;
        let database = Database { path: path.into(), connection };
        database.with_sql(|sql| {
            sql.busy_timeout(Duration::from_secs(3))?;
            sql.execute_batch("PRAGMA cache_size = -16000; PRAGMA foreign_keys = OFF")?;
            // The first read, which finds a file that is cut short or held by another program.
            sql.table_exists(None, "runs")?;
            // From here on, to wait for a reader is better than to lose a long run.
            Ok(sql.busy_timeout(Duration::from_secs(120))?)
        })?;
        Ok(database)
    }

    pub fn with_sql<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, Problem> {
        work(&self.connection).map_err(|cause| explain(&self.path, cause))
    }

    /// Makes the tables, unless they are there.
    pub fn create_tables(&self) -> Result<(), Problem> {
        self.with_sql(|sql| {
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

    /// Marks a file of an earlier format as this one's, before anything is added to it. Every
    /// format so far only adds to the one before.
    pub fn upgrade(sql: &Connection) -> Result<(), StoreError> {
        if sql.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))?
            < FORMAT_VERSION
        {
            sql.pragma_update(None, "user_version", FORMAT_VERSION)?;
        }
        Ok(())
    }

    /// The number of the latest run, or 0.
    pub fn latest_run(&self) -> Result<u32, Problem> {
        self.with_sql(|sql| match sql.table_exists(None, "runs")? {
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
            "it is not a file"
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
