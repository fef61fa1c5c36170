//! The record of people's wins, draws and losses, which outlives the server.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::bots::builtin::next_level;
use crate::search::GameValue;
use crate::support::output::{self, Access};
use crate::support::{Inputs, files};

const FORMAT: u64 = 1;
const MAX_MEGABYTES: u64 = 16;

/// The file. It is read for each use, so several servers may share it.
pub(super) struct Scorebook {
    path: PathBuf,
}

/// Without a lock, two servers could overwrite each other's games.
#[derive(Debug, thiserror::Error)]
#[error("its file system has no locks")]
struct NoLocks;

#[derive(Serialize, Deserialize)]
struct Contents {
    format: u64,
    records: Vec<Line>,
    /// What a later release or a person has added is kept.
    #[serde(flatten)]
    rest: Map<String, Value>,
}

/// Who played whom, at what.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Matchup {
    pub game: String,
    pub player: String,
    pub against: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Line {
    #[serde(flatten)]
    pub pairing: Matchup,
    wins: u64,
    draws: u64,
    losses: u64,
    /// That of an adaptive opponent in the next game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl Scorebook {
    pub fn new(path: PathBuf) -> Scorebook {
        Scorebook { path }
    }

    /// Every line, or a warning for the user.
    pub fn lines(&self) -> Result<Vec<Line>, String> {
        self.read().map(|contents| contents.records).map_err(|error| self.warning(&error))
    }

    /// The line of one pairing, which is empty if it has not played.
    pub fn line(&self, pairing: &Matchup) -> Result<Line, String> {
        let line = self.lines()?.into_iter().find(|line| line.pairing == *pairing);
        Ok(line.unwrap_or_else(|| Line { pairing: pairing.clone(), ..Line::default() }))
    }

    /// Counts a game, and gives the line as it then stands. `level` is that of an adaptive opponent.
    pub fn count(
        &self,
        pairing: &Matchup,
        verdict: GameValue,
        level: Option<u8>,
    ) -> Result<Line, String> {
        self.update(pairing, |line| {
            let count = match verdict {
                GameValue::Win => &mut line.wins,
                GameValue::Draw => &mut line.draws,
                GameValue::Loss => &mut line.losses,
            };
            *count = count.saturating_add(1);
            // Other games may have moved the level since this one began.
            line.level = level.map(|played| next_level(line.level.unwrap_or(played), verdict));
        })
        .map_err(|error| self.warning(&error))
    }

    fn read(&self) -> io::Result<Contents> {
        let text = match Inputs::default().read_text(&self.path, MAX_MEGABYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Contents { format: FORMAT, records: Vec::new(), rest: Map::new() });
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

    /// The new file takes the old one's place whole, so a crash leaves one or the other.
    fn update(&self, pairing: &Matchup, change: impl FnOnce(&mut Line)) -> io::Result<Line> {
        let path = fs::canonicalize(&self.path).or_else(|_| std::path::absolute(&self.path))?;
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let lock = File::create(folder.join(format!(".{}.lock", files::file_name(&path))))?;
        lock.lock().map_err(|_| io::Error::other(NoLocks))?;

        let mut contents = self.read()?;
        let records = &mut contents.records;
        let at = records.iter().position(|line| line.pairing == *pairing).unwrap_or_else(|| {
            records.push(Line { pairing: pairing.clone(), ..Line::default() });
            records.len() - 1
        });
        change(&mut records[at]);
        let json = serde_json::to_string_pretty(&contents)?;
        output::replace(&path, Access::Private, |file| writeln!(file, "{json}"))?;
        Ok(contents.records.swap_remove(at))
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
