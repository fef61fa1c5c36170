//! A run's rules, roster and schedule, and how they are stored.

use std::fmt;
use std::sync::Arc;

use rusqlite::Connection;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::error::StoreError;
use super::history::PastRoster;
use super::v1::{self, Entry, StoredSpec};
use super::{PastEntrant, RunScope, Shard, Shortfall};
use crate::executor::{Entrant, GameConfig, Lineup};
use crate::games::Rules;
use crate::support::text;
use crate::tournament::ScheduleConfig;

/// All that decides a run's games.
#[derive(Clone)]
pub(crate) struct RunSpec {
    pub engine: u32,
    /// With every bot's files, as they were read at the start.
    pub lineup: Lineup,
    pub schedule: ScheduleConfig,
}

impl RunSpec {
    pub fn rules(&self) -> &Rules {
        &self.lineup.config.rules
    }

    pub fn entrants(&self) -> &[Entrant] {
        &self.lineup.entrants
    }

    /// An entrant's label, or else its name.
    pub fn title(&self, entrant: usize) -> &str {
        self.entrants()[entrant].title()
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, planned) = (text::grouped(self.games), text::counted(self.planned, "game"));
        write!(f, "The run is not finished: it has {games} of its {planned}.")
    }
}

impl StoredSpec {
    /// Stores the parts of `spec` that are not there yet.
    pub fn store(sql: &Connection, spec: &RunSpec) -> Result<StoredSpec, StoreError> {
        let entry = |entrant: &Entrant| {
            let Entrant { name, label, pseudonym, controller } = entrant.clone();
            Ok(Entry {
                name,
                label,
                pseudonym,
                player_hash: put(sql, &v1::Player::from(&controller))?,
            })
        };
        Ok(StoredSpec {
            engine: spec.engine,
            config_hash: put(sql, &v1::Config::from(&*spec.lineup.config))?,
            roster: spec.entrants().iter().map(entry).collect::<Result<_, StoreError>>()?,
            schedule: (&spec.schedule).into(),
        })
    }

    pub fn load(self, sql: &Connection) -> Result<RunSpec, StoreError> {
        let entrant = |Entry { name, label, pseudonym, player_hash }| {
            let controller = get::<v1::Player>(sql, &player_hash)?.into();
            Ok(Entrant { name, label, pseudonym, controller })
        };
        let config = GameConfig::try_from(get::<v1::Config>(sql, &self.config_hash)?)
            .map_err(|_| StoreError::Damage("its rules are not possible"))?;
        // Format 1 has this set for a grid of given letters too.
        let schedule =
            ScheduleConfig { deals_boards: config.rules.deals_boards(), ..self.schedule.into() };
        let entrants = self.roster.into_iter().map(entrant).collect::<Result<_, StoreError>>()?;
        Ok(RunSpec {
            engine: self.engine,
            lineup: Lineup { config: Arc::new(config), entrants },
            schedule,
        })
    }

    pub fn into_roster(self) -> PastRoster {
        let hashes: String = self.roster.iter().map(|entry| entry.player_hash.as_str()).collect();
        let member = |(Entry { name, label, pseudonym, .. }, is_fixed)| PastEntrant {
            name,
            label,
            pseudonym,
            is_fixed,
        };
        let are_fixed = self.schedule.entrants.iter().map(|entrant| entrant.is_fixed);
        PastRoster {
            secret: hash(&format!("{} {hashes}", self.schedule.seed)),
            members: self.roster.into_iter().zip(are_fixed).map(member).collect(),
        }
    }

    /// By entrant: a hash of all that it brings to a game.
    pub fn cache_keys(&self) -> impl Iterator<Item = String> {
        let StoredSpec { engine, config_hash, schedule: v1::Schedule { seed, .. }, .. } = self;
        self.roster.iter().map(move |Entry { name, player_hash, .. }| {
            hash(&format!("{engine} {seed} {config_hash} {player_hash} {name}"))
        })
    }
}

/// The hash of a run's stored spec, and its scope.
pub(super) fn header(sql: &Connection, run: u32) -> Result<(String, RunScope), StoreError> {
    let (stored, scope): (String, String) =
        sql.query_row("SELECT setup, scope FROM runs WHERE number = ?", [run], |row| {
            row.try_into()
        })?;
    match serde_json::from_str(&scope)? {
        RunScope::Shard(Shard { number, count }) if !(1..=count).contains(&number) => {
            Err(StoreError::Damage("it names an impossible shard"))
        }
        scope => Ok((stored, scope)),
    }
}

fn hash(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

/// Stores a value, and gives its hash.
pub(super) fn put(sql: &Connection, value: &impl Serialize) -> Result<String, StoreError> {
    let json = serde_json::to_string(value)?;
    let hash = hash(&json);
    let mut insert = sql.prepare_cached("INSERT OR IGNORE INTO texts VALUES (?, ?)")?;
    if insert.execute([&hash, &json])? == 0 {
        // The copy that is there stands for this one from now on, so it must be whole.
        checked_text(sql, &hash)?;
    }
    Ok(hash)
}

pub(super) fn get<T: DeserializeOwned>(sql: &Connection, hash: &str) -> Result<T, StoreError> {
    Ok(serde_json::from_str(&checked_text(sql, hash)?)?)
}

fn checked_text(sql: &Connection, expected: &str) -> Result<String, StoreError> {
    let mut query = sql.prepare_cached("SELECT json FROM texts WHERE hash = ?")?;
    let json: String = query.query_row([expected], |row| row.get(0))?;
    (hash(&json) == expected)
        .then_some(json)
        .ok_or(StoreError::Damage("a set-up or a bot is not as it was stored"))
}
