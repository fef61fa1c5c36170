//! Writes a run, and finds the games that it need not play.

use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::OptionalExtension;

use super::file::Database;
use super::game::Columns;
use super::lock::Lock;
use super::run_spec;
use super::v1::StoredSpec;
use super::{RunScope, RunSpec};
use crate::arbiter::{Fixture, Record};
use crate::executor::Entrant;
use crate::support::Problem;
use crate::support::output::{self, Access};

/// A results file that no other run can have, and to which no run has been added yet.
pub(crate) struct Store {
    database: Database,
    /// The latest run's number, the hash of its spec, and its scope.
    latest: Option<(u32, String, RunScope)>,
    _lock: Lock,
}

/// Adds the games of one run.
pub(crate) struct Writer {
    store: Store,
    pub run: u32,
    /// By entrant.
    players: Vec<i64>,
    /// By entrant: whether its games may serve a later run.
    are_reusable: Vec<bool>,
    /// Whether the file had games before, without which there is nothing to look for.
    had_games: bool,
    began: Instant,
    next_commit: Instant,
}

/// A row of the file.
#[derive(Clone, Copy)]
pub(crate) struct GameId(i64);

impl Store {
    /// Opens or creates the file. One that is refused is left as it was.
    pub fn open(path: &Path) -> Result<Store, Problem> {
        if !path.exists() {
            output::write_new(path, &[], Access::Private)?;
        }
        // The lock is beside the file, so it waits until a folder or a device is refused.
        let lock = path.is_file().then(|| Lock::take(path)).transpose()?;
        let database = Database::open(path)?;
        let lock = lock.map_or_else(|| Lock::take(path), Ok)?;
        database.create_tables()?;
        let number = database.latest_run()?;
        let latest = database
            .with_sql(|sql| (number > 0).then(|| run_spec::header(sql, number)).transpose())?;
        if let Some((_, RunScope::Export { .. })) = latest {
            return Err(Problem::new(format!("{} is one entrant's export", path.display()))
                .help("no run can be added to it, so choose another file"));
        }
        output::restrict(path, Access::Private)
            .map_err(|error| Problem::unwritable(path, &error))?;
        let latest = latest.map(|(stored, scope)| (number, stored, scope));
        Ok(Store { database, latest, _lock: lock })
    }

    fn latest_spec(&self) -> Result<Option<StoredSpec>, Problem> {
        let latest = self.latest.as_ref();
        self.database.with_sql(|sql| latest.map(|it| run_spec::get(sql, &it.1)).transpose())
    }

    pub fn latest_seed(&self) -> Result<Option<u64>, Problem> {
        Ok(self.latest_spec()?.map(|spec| spec.schedule.seed))
    }

    /// Why the games of the latest run are of no use, if its engine version is not `engine`.
    pub fn engine_warning(&self, engine: u32) -> Result<Option<String>, Problem> {
        let other = self.latest_spec()?.map(|spec| spec.engine).filter(|&it| it != engine);
        Ok(other.zip(self.latest.as_ref()).map(|(other, (number, ..))| {
            format!(
                "run {number} of {} is of engine version {other}, so games of version {engine} \
                 start a new run; the old one stays in the file",
                self.database.path.display()
            )
        }))
    }

    /// Resumes the latest run if it has this spec and none of its games has to be played again.
    /// Otherwise it starts another, so that the earlier one stays as it was.
    pub fn begin(self, spec: &RunSpec, scope: RunScope) -> Result<Writer, Problem> {
        self.start(spec, scope, false)
    }

    /// The same for a latest run that is not finished: it keeps even the games that do not repeat.
    pub fn finish(self, spec: &RunSpec, scope: RunScope) -> Result<Writer, Problem> {
        self.start(spec, scope, true)
    }

    /// With `always_resumes`, a latest run with this spec is resumed whatever its games are.
    pub(super) fn start(
        self,
        spec: &RunSpec,
        scope: RunScope,
        always_resumes: bool,
    ) -> Result<Writer, Problem> {
        const STALE: &str =
            "SELECT 1 FROM schedule JOIN games ON id = game WHERE run = ? AND NOT is_reusable";
        let (run, players, had_games) = self.database.with_sql(|sql| {
            sql.execute_batch("BEGIN IMMEDIATE")?;
            Database::upgrade(sql)?;
            let stored = StoredSpec::store(sql, spec)?;
            let hash = run_spec::put(sql, &stored)?;
            let run = match &self.latest {
                Some((run, same, of))
                    if (same, *of) == (&hash, scope)
                        && (always_resumes || !sql.prepare(STALE)?.exists([run])?) =>
                {
                    *run
                }
                _ => sql.query_row(
                    "INSERT INTO runs VALUES (NULL, ?, ?) RETURNING number",
                    [hash, serde_json::to_string(&scope)?],
                    |row| row.get(0),
                )?,
            };
            let players = stored.cache_keys().map(|hash| {
                sql.prepare_cached("INSERT OR IGNORE INTO players VALUES (NULL, ?)")?
                    .execute([&hash])?;
                let mut query = sql.prepare_cached("SELECT id FROM players WHERE hash = ?")?;
                query.query_row([&hash], |row| row.get(0))
            });
            let players = players.collect::<Result<_, _>>()?;
            Ok((run, players, sql.prepare("SELECT 1 FROM games")?.exists([])?))
        })?;
        let (has_people, now) = (spec.lineup.has_people(), Instant::now());
        let is_reusable = |entrant: &Entrant| !has_people && entrant.is_reproducible();
        let mut writer = Writer {
            store: self,
            run,
            players,
            are_reusable: spec.entrants().iter().map(is_reusable).collect(),
            had_games,
            began: now,
            next_commit: now,
        };
        writer.commit()?;
        Ok(writer)
    }
}

impl Writer {
    /// The stored game that `fixture` would only repeat.
    pub fn find(&self, fixture: &Fixture) -> Result<Option<GameId>, Problem> {
        if !self.had_games {
            return Ok(None);
        }
        self.store.database.with_sql(|sql| {
            let mut query = sql.prepare_cached(
                "SELECT id FROM games WHERE players = ? AND number = ? AND opening = ?
                 AND (opening = 0 OR opening_seed = ?) AND is_reusable",
            )?;
            let Fixture { number, deal, .. } = fixture;
            let [number, opening_seed] = [*number, deal.opening_seed].map(u64::cast_signed);
            let key = (self.players_of(fixture)?, number, deal.opening, opening_seed);
            Ok(query.query_row(key, |row| row.get(0).map(GameId)).optional()?)
        })
    }

    /// The game that this run has at `index` already, if it is that of `fixture`.
    pub fn find_own(&self, index: u64, fixture: &Fixture) -> Result<Option<GameId>, Problem> {
        self.store.database.with_sql(|sql| {
            let mut query = sql.prepare_cached(
                "SELECT id FROM schedule JOIN games ON id = game
                 WHERE run = ? AND place = ? AND players = ? AND number = ?",
            )?;
            let [index, number] = [index, fixture.number].map(u64::cast_signed);
            let key = (self.run, index, self.players_of(fixture)?, number);
            Ok(query.query_row(key, |row| row.get(0).map(GameId)).optional()?)
        })
    }

    /// Puts a stored game at this index of the run, and gives its record.
    pub fn reuse(&mut self, index: u64, fixture: &Fixture, id: GameId) -> Result<Record, Problem> {
        let record = self.store.database.with_sql(|sql| {
            let text = format!("SELECT {} FROM games WHERE id = ?", Columns::NAMES);
            let read = |row: &rusqlite::Row| {
                Ok(Columns::checked(row).and_then(|it| it.record(fixture.seating.seats())))
            };
            sql.prepare_cached(&text)?.query_row([id.0], read)?
        })?;
        self.schedule(index, id)?;
        Ok(record)
    }

    /// Puts a game that is new to the file at this index of the run.
    pub fn add(&mut self, index: u64, fixture: &Fixture, record: &Record) -> Result<(), Problem> {
        let is_reusable = super::is_reproducible(record)
            && fixture.seating.entrants().all(|entrant| self.are_reusable[entrant]);
        let id = self.store.database.with_sql(|sql| {
            Columns::insert(sql, &self.players_of(fixture)?, fixture, record, is_reusable)
        })?;
        self.schedule(index, GameId(id))
    }

    /// The same for a game that the file may have already.
    pub fn keep(&mut self, index: u64, fixture: &Fixture, record: &Record) -> Result<(), Problem> {
        match self.find(fixture)? {
            Some(id) => self.reuse(index, fixture, id).map(drop),
            None => self.add(index, fixture, record),
        }
    }

    /// Makes sure that the games so far survive whatever happens next.
    pub fn commit(&mut self) -> Result<(), Problem> {
        self.store.database.with_sql(|sql| Ok(sql.execute_batch("COMMIT; BEGIN")?))?;
        // Often at first, so that even a short run that is stopped keeps most of its work.
        let wait =
            (self.began.elapsed() / 4).clamp(Duration::from_millis(50), Duration::from_secs(1));
        self.next_commit = Instant::now() + wait;
        Ok(())
    }

    fn schedule(&mut self, index: u64, GameId(game): GameId) -> Result<(), Problem> {
        self.store.database.with_sql(|sql| {
            let mut insert = sql.prepare_cached(
                "INSERT INTO schedule VALUES (?1, ?2, ?3)
                 ON CONFLICT DO UPDATE SET game = ?3 WHERE game != ?3",
            )?;
            Ok(insert.execute((self.run, index.cast_signed(), game))?)
        })?;
        if Instant::now() < self.next_commit { Ok(()) } else { self.commit() }
    }

    fn players_of(&self, fixture: &Fixture) -> serde_json::Result<String> {
        let ids: Vec<_> = fixture.seating.entrants().map(|entrant| self.players[entrant]).collect();
        serde_json::to_string(&ids)
    }
}
