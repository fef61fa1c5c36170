//! What a run was set up with, and the form in which that is stored.

use std::fmt;
use std::sync::Arc;

use rusqlite::Connection;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::error::StoreError;
use super::history::PastRoster;
use super::v1::{self, Entry, Outline};
use super::{Member, Shard};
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
}

/// Which of its event's games a run is meant to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunScope {
    Whole,
    Shard(Shard),
    /// Those of one entrant. The others of the roster have no files.
    Export {
        entrant: usize,
        /// Whether the run's seed is withheld, so that the set-up's is 0.
        is_seedless: bool,
        /// Of the run that it was made from.
        shortfall: Option<Shortfall>,
    },
}

/// How far a run that is not finished has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shortfall {
    pub games: u64,
    /// The fewest that it can end with.
    pub planned: u64,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, planned) = (text::grouped(self.games), text::counted(self.planned, "game"));
        write!(f, "The run is not finished: it has {games} of its {planned}.")
    }
}

impl Outline {
    /// Stores the parts of `spec` that are not there yet.
    pub fn store(sql: &Connection, spec: &RunSpec) -> Result<Outline, StoreError> {
        let entry = |entrant: &Entrant| {
            let Entrant { name, label, pseudonym, controller } = entrant.clone();
            Ok(Entry { name, label, pseudonym, brain: put(sql, &v1::Brain::from(&controller))? })
        };
        Ok(Outline {
            engine: spec.engine,
            terms: put(sql, &v1::Terms::from(&*spec.lineup.config))?,
            roster: spec.lineup.entrants.iter().map(entry).collect::<Result<_, StoreError>>()?,
            event: spec.schedule.clone().into(),
        })
    }

    pub fn fill_in(self, sql: &Connection) -> Result<RunSpec, StoreError> {
        let entrant = |Entry { name, label, pseudonym, brain }| {
            Ok(Entrant {
                name,
                label,
                pseudonym,
                controller: get::<v1::Brain>(sql, &brain)?.into(),
            })
        };
        let config = GameConfig::try_from(get::<v1::Terms>(sql, &self.terms)?)
            .map_err(|_| StoreError::Damage("its rules are not possible"))?;
        // Format 1 has this set for a grid of given letters too.
        let schedule =
            ScheduleConfig { deals_boards: config.rules.deals_boards(), ..self.event.into() };
        let entrants = self.roster.into_iter().map(entrant).collect::<Result<_, StoreError>>()?;
        Ok(RunSpec {
            engine: self.engine,
            lineup: Lineup { config: Arc::new(config), entrants },
            schedule,
        })
    }

    pub fn into_roster(self) -> PastRoster {
        let brains: String = self.roster.iter().map(|entry| entry.brain.as_str()).collect();
        let member = |(Entry { name, label, pseudonym, .. }, is_fixed)| Member {
            name,
            label,
            pseudonym,
            is_fixed,
        };
        let are_fixed = self.event.entrants.iter().map(|entrant| entrant.is_fixed);
        PastRoster {
            secret: hash(&format!("{} {brains}", self.event.seed)),
            members: self.roster.into_iter().zip(are_fixed).map(member).collect(),
        }
    }

    /// By entrant: a hash of all that it brings to a game.
    pub fn player_hashes(&self) -> impl Iterator<Item = String> {
        let Outline { engine, terms, event: v1::Event { seed, .. }, .. } = self;
        self.roster.iter().map(move |Entry { name, brain, .. }| {
            hash(&format!("{engine} {seed} {terms} {brain} {name}"))
        })
    }
}

/// The hash of a run's outline, and its scope.
pub(super) fn heading(sql: &Connection, run: u32) -> Result<(String, RunScope), StoreError> {
    let (outline, scope): (String, String) =
        sql.query_row("SELECT setup, scope FROM runs WHERE number = ?", [run], |row| {
            row.try_into()
        })?;
    match serde_json::from_str::<v1::Scope>(&scope)?.0 {
        RunScope::Shard(Shard { index, count }) if !(1..=count).contains(&index) => {
            Err(StoreError::Damage("it names a shard that cannot be"))
        }
        scope => Ok((outline, scope)),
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
