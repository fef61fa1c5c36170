//! What a run was set up with, and the form in which that is stored.

use std::fmt;
use std::sync::Arc;

use rusqlite::Connection;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::error::Trouble;
use super::history::PastRoster;
use super::{Member, Shard};
use crate::players::{Entrant, Terms};
use crate::text;
use crate::tournament::Event;

/// All that decides a run's games.
#[derive(Clone)]
pub(crate) struct Setup {
    pub engine: u32,
    pub terms: Arc<Terms>,
    /// With every bot's files, as they were read at the start.
    pub roster: Arc<[Entrant]>,
    pub event: Event,
}

/// Which of its event's games a run is meant to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Scope {
    Whole,
    Shard(Shard),
    /// Those of one entrant. The others of the roster have no files.
    Export {
        entrant: usize,
        /// Whether the run's seed is withheld, so that the set-up's is 0.
        #[serde(default)]
        is_seedless: bool,
        /// Of the run that it was made from.
        #[serde(default)]
        shortfall: Option<Shortfall>,
    },
}

/// How far a run that is not finished has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// A set-up with hashes in place of its large parts.
#[derive(Serialize, Deserialize)]
pub(super) struct Outline {
    engine: u32,
    terms: String,
    roster: Vec<Entry>,
    pub event: Event,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    label: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pseudonym: Option<String>,
    brain: String,
}

impl Outline {
    /// Stores the parts of `setup` that are not there yet.
    pub fn store(sql: &Connection, setup: &Setup) -> Result<Outline, Trouble> {
        let entry = |entrant: &Entrant| {
            let Entrant { name, label, pseudonym, brain } = entrant.clone();
            Ok(Entry { name, label, pseudonym, brain: put(sql, &brain)? })
        };
        Ok(Outline {
            engine: setup.engine,
            terms: put(sql, &setup.terms)?,
            roster: setup.roster.iter().map(entry).collect::<Result<_, Trouble>>()?,
            event: setup.event.clone(),
        })
    }

    pub fn fill_in(self, sql: &Connection) -> Result<Setup, Trouble> {
        let entrant = |Entry { name, label, pseudonym, brain }| {
            Ok(Entrant { name, label, pseudonym, brain: get(sql, &brain)? })
        };
        let terms: Arc<Terms> = get(sql, &self.terms)?;
        Ok(Setup {
            engine: self.engine,
            // Format 1 has this set for a grid of given letters too.
            event: Event { deals_boards: terms.rules.deals_boards(), ..self.event },
            terms,
            roster: self.roster.into_iter().map(entrant).collect::<Result<_, Trouble>>()?,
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
        let Outline { engine, terms, event: Event { seed, .. }, .. } = self;
        self.roster.iter().map(move |Entry { name, brain, .. }| {
            hash(&format!("{engine} {seed} {terms} {brain} {name}"))
        })
    }
}

/// The hash of a run's outline, and its scope.
pub(super) fn heading(sql: &Connection, run: u32) -> Result<(String, Scope), Trouble> {
    let (outline, scope): (String, String) =
        sql.query_row("SELECT setup, scope FROM runs WHERE number = ?", [run], |row| {
            row.try_into()
        })?;
    match serde_json::from_str(&scope)? {
        Scope::Shard(Shard { index, count }) if !(1..=count).contains(&index) => {
            Err(Trouble::Damage("it names a shard that cannot be"))
        }
        scope => Ok((outline, scope)),
    }
}

fn hash(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

/// Stores a value, and gives its hash.
pub(super) fn put(sql: &Connection, value: &impl Serialize) -> Result<String, Trouble> {
    let json = serde_json::to_string(value)?;
    let hash = hash(&json);
    let mut insert = sql.prepare_cached("INSERT OR IGNORE INTO texts VALUES (?, ?)")?;
    if insert.execute([&hash, &json])? == 0 {
        // The copy that is there stands for this one from now on, so it must be whole.
        checked_text(sql, &hash)?;
    }
    Ok(hash)
}

pub(super) fn get<T: DeserializeOwned>(sql: &Connection, hash: &str) -> Result<T, Trouble> {
    Ok(serde_json::from_str(&checked_text(sql, hash)?)?)
}

fn checked_text(sql: &Connection, expected: &str) -> Result<String, Trouble> {
    let mut query = sql.prepare_cached("SELECT json FROM texts WHERE hash = ?")?;
    let json: String = query.query_row([expected], |row| row.get(0))?;
    (hash(&json) == expected)
        .then_some(json)
        .ok_or(Trouble::Damage("a set-up or a bot is not as it was stored"))
}
