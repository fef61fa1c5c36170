//! The file of people's wins, draws and losses.

use std::fs::{self, File};
use std::io::{self};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Tally;
use crate::support::output::{self, Access};
use crate::support::{Inputs, files};

const FORMAT: u64 = 1;
const MAX_MEGABYTES: u64 = 16;

/// The file is read for each use, so several servers may share it. Errors are warnings for the user.
#[derive(Clone)]
pub(crate) struct PlayerRecord {
    pub path: PathBuf,
}

/// Who played whom, at which game.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Matchup {
    pub game: String,
    pub player: String,
    pub against: String,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RecordEntry {
    #[serde(flatten)]
    pub(super) matchup: Matchup,
    #[serde(flatten)]
    pub(super) tally: Tally,
}

/// Without a lock, two servers could overwrite each other's games.
#[derive(Debug, thiserror::Error)]
#[error("its file system has no locks")]
struct NoLocks;

/// The stored form. Its keys and those of [`StoredEntry`] are the file format.
#[derive(Serialize, Deserialize)]
struct StoredRecord {
    format: u64,
    records: Vec<StoredEntry>,
    /// Keys that a later release or a person has added are kept.
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Default, Serialize, Deserialize)]
struct StoredEntry {
    game: String,
    player: String,
    against: String,
    wins: u64,
    draws: u64,
    losses: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl StoredEntry {
    fn load(&self) -> RecordEntry {
        let &StoredEntry { wins, draws, losses, level, .. } = self;
        let [game, player, against] = [&self.game, &self.player, &self.against].map(String::clone);
        let tally = Tally { wins, draws, losses, level };
        RecordEntry { matchup: Matchup { game, player, against }, tally }
    }
}

impl PlayerRecord {
    pub fn entries(&self) -> Result<Vec<RecordEntry>, String> {
        let stored = self.read().map_err(|error| self.warning(&error))?;
        Ok(stored.records.iter().map(StoredEntry::load).collect())
    }

    /// The entry of a matchup, with an empty tally if it has not been played.
    pub(super) fn entry(&self, matchup: Matchup) -> Result<RecordEntry, String> {
        let entry = self.entries()?.into_iter().find(|entry| entry.matchup == matchup);
        Ok(entry.unwrap_or(RecordEntry { matchup, tally: Tally::default() }))
    }

    /// Changes a matchup's tally in the file, and returns the new tally.
    pub(super) fn update(
        &self,
        matchup: &Matchup,
        change: impl FnOnce(&mut Tally),
    ) -> Result<Tally, String> {
        self.rewrite(matchup, change).map_err(|error| self.warning(&error))
    }

    fn read(&self) -> io::Result<StoredRecord> {
        let text = match Inputs::default().read_text(&self.path, MAX_MEGABYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(StoredRecord { format: FORMAT, records: Vec::new(), rest: Map::new() });
            }
            text => text?,
        };
        let damaged = |error| io::Error::other(format!("it is damaged ({error})"));
        let loose: Value = serde_json::from_str(&text).map_err(damaged)?;
        if loose["format"].as_u64().is_some_and(|format| format > FORMAT) {
            return Err(io::Error::other("it is from a newer ttt"));
        }
        serde_json::from_str(&text).map_err(damaged)
    }

    /// The file is replaced atomically, so a crash leaves the old one or the new one.
    fn rewrite(&self, matchup: &Matchup, change: impl FnOnce(&mut Tally)) -> io::Result<Tally> {
        let path = fs::canonicalize(&self.path).or_else(|_| std::path::absolute(&self.path))?;
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let lock = File::create(folder.join(format!(".{}.lock", files::file_name(&path))))?;
        lock.lock().map_err(|_| io::Error::other(NoLocks))?;

        let mut stored = self.read()?;
        let entries = &mut stored.records;
        let index =
            entries.iter().position(|it| it.load().matchup == *matchup).unwrap_or_else(|| {
                let Matchup { game, player, against } = matchup.clone();
                entries.push(StoredEntry { game, player, against, ..StoredEntry::default() });
                entries.len() - 1
            });
        let entry = &mut entries[index];
        let mut tally = entry.load().tally;
        change(&mut tally);
        Tally { wins: entry.wins, draws: entry.draws, losses: entry.losses, level: entry.level } =
            tally;
        let json = serde_json::to_string_pretty(&stored)?;
        output::copy((json + "\n").as_bytes(), &path, Access::Private)?;
        Ok(tally)
    }

    fn warning(&self, error: &io::Error) -> String {
        let fix = if error.get_ref().is_some_and(|cause| cause.is::<NoLocks>()) {
            "you keep the record on a local disk, as with --record /var/tmp/record.json, or locks \
             are switched on (lockd for NFS, the flock option for Lustre)"
        } else {
            "you fix it, move it away or give another with --record"
        };
        format!(
            "cannot keep the record in {}: {}. The file is left as it is, and games are not \
             counted until {fix}",
            self.path.display(),
            files::reason(error)
        )
    }
}
