//! Reads one run of a results file.

use std::collections::HashMap;
use std::iter;
use std::path::Path;

use rusqlite::Connection;

use super::error::StoreError;
use super::file::Database;
use super::game::Columns;
use super::run_spec;
use super::v1::StoredSpec;
use super::{History, PublicNames, RunScope, RunSpec, Shard, Shortfall, StoredGame};
use crate::arbiter::{Fixture, Seating};
use crate::executor::Entrant;
use crate::support::{Problem, files, text};
use crate::tournament::{Standings, Tournament};

/// Games are read in pages of about this size, and between pages a run may write.
const PAGE_BYTES: usize = 1 << 20;

/// One run of a results file, which may be under way in another process.
pub(crate) struct Run {
    /// From 1.
    pub number: u32,
    /// The number of the file's latest run.
    pub latest: u32,
    pub spec: RunSpec,
    pub scope: RunScope,
    /// The same for all the shards of one run.
    pub(super) identity: String,
    /// The entrant that each id of a player stands for.
    entrants: HashMap<i64, usize>,
    database: Database,
}

/// Which games to read. The others are passed over unread.
#[derive(Clone, Default)]
pub(crate) struct Filter {
    pub entrant: Option<usize>,
    /// The start of their ids, in small letters.
    pub id: String,
    /// For a reader who will say what is wrong with a game.
    pub ignores_checksums: bool,
}

impl Run {
    /// Opens the run with this number, or else the latest.
    pub fn open(path: &Path, number: Option<u32>) -> Result<Run, Problem> {
        let database = Database::open(&files::portable(&path.to_string_lossy()))?;
        let latest = database.latest_run()?;
        let number = number.unwrap_or(latest);
        if latest == 0 {
            return Err(Problem::new(format!("{} holds no results yet", path.display()))
                .help("play its match first, with ttt run"));
        }
        if !(1..=latest).contains(&number) {
            let (file, runs) = (path.display(), text::counted(latest, "run"));
            return Err(Problem::new(format!("there is no run {number}: {file} holds {runs}"))
                .help("runs count from 1; leave --run out for the latest"));
        }
        let (identity, scope, entrants, spec) = database.with_sql(|sql| {
            let (identity, scope) = run_spec::header(sql, number)?;
            let stored: StoredSpec = run_spec::get(sql, &identity)?;
            let mut query = sql.prepare("SELECT id FROM players WHERE hash = ?")?;
            let ids = stored.cache_keys().map(|hash| query.query_row([hash], |row| row.get(0)));
            let entrants: HashMap<_, _> =
                ids.zip(0..).map(|(id, at)| Ok((id?, at))).collect::<Result<_, StoreError>>()?;
            if matches!(scope, RunScope::Export { entrant, .. } if entrant >= entrants.len()) {
                return Err(StoreError::Damage("it is the export of nobody"));
            }
            Ok((identity, scope, entrants, stored.load(sql)?))
        })?;
        Ok(Run { number, latest, spec, scope, identity, entrants, database })
    }

    pub fn path(&self) -> &Path {
        &self.database.path
    }

    /// Who took part in this run and in those before it.
    pub fn history(&self) -> Result<History, Problem> {
        self.database.with_sql(|sql| {
            let roster = |number| {
                let (identity, _) = run_spec::header(sql, number)?;
                run_spec::get(sql, &identity).map(StoredSpec::into_roster)
            };
            (1..=self.number).map(roster).collect::<Result<_, _>>().map(History)
        })
    }

    /// What classmates are shown of each entrant.
    pub fn public_names(&self) -> Result<PublicNames, Problem> {
        Ok(PublicNames::of(&self.history()?))
    }

    /// The game at this index of the schedule.
    pub fn game_at(&self, index: u64) -> Result<StoredGame, Problem> {
        self.database.with_sql(|sql| {
            let game = self.page(sql, index, &Filter::default(), 1)?.pop();
            game.filter(|game| game.index == index).ok_or(StoreError::Damage("a game is gone"))
        })
    }

    /// Its games in schedule order, a few at a time in memory. Nothing follows an error.
    pub fn games(&self) -> impl Iterator<Item = Result<StoredGame, Problem>> {
        self.select(Filter::default())
    }

    /// The run's seed, unless this is an export without it.
    pub fn seed(&self) -> Option<u64> {
        let is_withheld = matches!(self.scope, RunScope::Export { is_seedless: true, .. });
        (!is_withheld).then_some(self.spec.schedule.seed)
    }

    /// `None` if it is finished. A shard is finished once it has its own share.
    pub fn shortfall(&self) -> Result<Option<Shortfall>, Problem> {
        let shard = match self.scope {
            RunScope::Export { shortfall, .. } => return Ok(shortfall),
            RunScope::Shard(shard) => shard,
            RunScope::Whole => Shard::WHOLE,
        };
        let games = self.database.with_sql(|sql| {
            let query = "SELECT count(*) FROM schedule WHERE run = ?";
            Ok(sql.query_row(query, [self.number], |row| row.get::<_, i64>(0))?.cast_unsigned())
        })?;
        let count = Tournament::new(self.spec.schedule.clone())?.game_count();
        let planned = shard.share_of(count.least);
        // A knockout plays on while a table is tied.
        let is_finished = games >= shard.share_of(count.most)
            || games >= planned && self.standings()?.is_complete;
        Ok((!is_finished).then_some(Shortfall { games, planned: planned.max(games + 1) }))
    }

    /// What its games add up to. They are not `is_complete` in a shard, or if the run was stopped.
    pub fn standings(&self) -> Result<Standings, Problem> {
        if let RunScope::Export { entrant, .. } = self.scope {
            let (file, name) = (self.path().display(), self.spec.title(entrant));
            return Err(Problem::new(format!("{file} has only the games of {name}"))
                .help("standings need the whole results file; ttt replay reads this one"));
        }
        let mut tournament = Tournament::new(self.spec.schedule.clone())?;
        for game in self.games() {
            let StoredGame { fixture, record, .. } = game?;
            // This opens a round only when the last is over.
            tournament.next_round();
            tournament.add(&fixture, &record);
        }
        tournament.next_round();
        Ok(tournament.standings())
    }

    /// The entrant with this name, or else this label or public name.
    pub fn entrant(&self, name: &str) -> Result<usize, Problem> {
        let roster = &self.spec.lineup.entrants;
        let labelled = || roster.iter().position(|entrant| entrant.title() == name);
        if let Some(found) = roster.iter().position(|it| it.name == name).or_else(labelled) {
            return Ok(found);
        }
        self.public_names()?.all().iter().position(|public| public == name).ok_or_else(|| {
            let title = format!("no entrant of run {} is called `{name}`", self.number);
            let (titles, part) = (roster.iter().map(Entrant::title), name.to_lowercase());
            let alike: Vec<_> =
                titles.clone().filter(|title| title.to_lowercase().contains(&part)).collect();
            match alike.is_empty() {
                true => Problem::new(title).suggest(name, titles),
                false => Problem::new(title).help(format!(
                    "did you mean {}?",
                    text::listed(alike.iter().take(5).map(|title| format!("`{title}`")), "or")
                )),
            }
        })
    }

    /// The games that pass `filter`, as [`Run::games`] gives them.
    pub fn select(&self, filter: Filter) -> impl Iterator<Item = Result<StoredGame, Problem>> {
        let (mut page, mut from) = (Vec::new().into_iter(), Some(0));
        iter::from_fn(move || {
            if page.len() == 0 {
                let start = from.take()?;
                match self.database.with_sql(|sql| self.page(sql, start, &filter, PAGE_BYTES)) {
                    Ok(games) => page = games.into_iter(),
                    Err(problem) => return Some(Err(problem)),
                }
                from = page.as_slice().last().map(|last| last.index + 1);
            }
            page.next().map(Ok)
        })
    }

    fn page(
        &self,
        sql: &Connection,
        from: u64,
        filter: &Filter,
        bytes: usize,
    ) -> Result<Vec<StoredGame>, StoreError> {
        let mut query = sql.prepare_cached(&format!(
            "SELECT {}, place FROM schedule LEFT JOIN games ON id = game
             WHERE run = ? AND place >= ?
             AND (?3 IS NULL OR ?3 IN (SELECT value FROM json_each(players)))
             AND (?4 = '' OR substr(format('%016x', play_seed), 1, length(?4)) = ?4)
             ORDER BY place",
            Columns::NAMES
        ))?;
        let player = self.entrants.iter().find(|(_, entrant)| Some(**entrant) == filter.entrant);
        let mut rows =
            query.query((self.number, from.cast_signed(), player.map(|(id, _)| id), &filter.id))?;
        let (mut games, mut weight, seats) = (Vec::new(), 0, self.spec.schedule.seats);
        while weight < bytes
            && let Some(row) = rows.next()?
        {
            let columns = if filter.ignores_checksums {
                Columns::unchecked(row)
            } else {
                Columns::checked(row)
            }?;
            let ids: Vec<i64> = serde_json::from_str(columns.players)?;
            let seating = Seating::new(ids.iter().filter_map(|id| self.entrants.get(id).copied()));
            if seating.seats() != seats {
                return Err(StoreError::Damage("a game is not of its run's players"));
            }
            let ((number, deal), record) = (columns.deal(), columns.record(seats)?);
            weight += record.weight();
            let index = row.get::<_, i64>(8)?.cast_unsigned();
            games.push(StoredGame { index, fixture: Fixture { seating, number, deal }, record });
        }
        Ok(games)
    }
}
