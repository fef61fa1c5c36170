//! Holds a match or a tournament: plays the games that its results file lacks, and stores them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::iter;
use std::path::{Path, PathBuf};

use super::{Pool, entry};
use crate::arbiter::{Fault, Record};
use crate::setup::{Plan, Problem};
use crate::store::{ENGINE_VERSION, GameId, Run, Scope, Setup, Shard, Store, Writer};
use crate::tournament::{Contest, EventError, Fixture, Standings};

/// The most games that wait for an earlier one to be played.
const MAX_WAITING: usize = 100_000;
/// The bytes of prints that a run stores, shared evenly among the seats of its games.
const PRINTS_ROOM: u64 = 14 << 20;

/// How an event is held. None of it changes a game.
pub(crate) struct Arrangements {
    pub results: Option<PathBuf>,
    pub shard: Option<Shard>,
    pub jobs: usize,
}

/// A game that is over.
pub(crate) struct Finished<'a> {
    /// In the schedule, from 0.
    pub place: u64,
    pub fixture: &'a Fixture,
    pub record: &'a Record,
    pub is_reused: bool,
}

/// An event that is ready to start, or under way.
pub(crate) struct Competition {
    pub setup: Setup,
    pub contest: Contest,
    /// The scripts of a tournament that fail to load, by entrant.
    pub load_failures: Vec<(usize, Fault)>,
    pub played: u64,
    pub reused: u64,
    /// The number of its run, once it has begun in a results file.
    pub run: Option<u32>,
    store: Option<Store>,
    shard: Option<Shard>,
    jobs: usize,
}

/// Holds `plan` to its end in the file `results`, and opens its run. The plan is completed as
/// by [`Competition::prepare`], and its context has the warnings.
pub(crate) fn hold(plan: &mut Plan, results: &Path, jobs: usize) -> Result<Run, Problem> {
    let arrangements = Arrangements { results: Some(results.into()), shard: None, jobs };
    let mut competition = Competition::prepare(plan, arrangements)?;
    competition.play(|_| Ok(()))?;
    Run::open(results, competition.run)
}

impl Competition {
    /// Checks everything, and takes the results file. `plan` gets a playoff's roster, and the
    /// latest run's seed if it was given none.
    pub fn prepare(plan: &mut Plan, arrangements: Arrangements) -> Result<Competition, Problem> {
        let Arrangements { results, shard, jobs } = arrangements;
        entry::qualify(plan)?;
        let origin = plan.tournament.as_ref().map(|tournament| tournament.origin.clone());
        let refuse = |error: EventError| {
            origin.iter().fold(Problem::new(&error), Problem::at).help(error.fix())
        };
        let trial = Contest::new(plan.event()).map_err(refuse)?;
        if shard.is_some() {
            trial.check_shardable().map_err(refuse)?;
            if !plan.is_seed_given {
                return Err(Problem::new("a shard needs a seed, or each would draw its own")
                    .help("put seed: 1 in the match file, or give every shard --seed 1"));
            }
        }
        let store = results.map(|path| take_store(plan, &path)).transpose()?;
        let load_failures =
            if origin.is_some() { entry::load_failures(plan, jobs)? } else { Vec::new() };
        let mut event = plan.event();
        for (entrant, fault) in &load_failures {
            let entrant = &mut event.entrants[*entrant];
            (entrant.fails_to_load, entrant.load_fault) = (true, Some(fault.clone()));
        }
        let contest = Contest::new(event.clone()).map_err(refuse)?;
        let (terms, roster) = (plan.terms.clone(), plan.roster.clone());
        let setup = Setup { engine: ENGINE_VERSION, terms, roster, event };
        let (played, reused, run) = (0, 0, None);
        Ok(Competition { setup, contest, load_failures, played, reused, run, store, shard, jobs })
    }

    /// Plays or reuses every game, and gives each to `take` in schedule order.
    pub fn play(
        &mut self,
        mut take: impl FnMut(Finished) -> Result<(), Problem>,
    ) -> Result<Standings, Problem> {
        let mut writer = self.begin()?;
        let mut pool = Pool::new(self.setup.terms.clone(), self.setup.roster.clone(), self.jobs);
        let Shard { index, count } = self.shard.unwrap_or(Shard::WHOLE);
        let mut place = u64::from(index) - 1;
        while let Some(round) = self.contest.next_round() {
            // An event that can be sharded is one round.
            let round = round.skip(index as usize - 1).step_by(count as usize);
            let mut enter = |fixture: &Fixture, record: &Record, is_reused| {
                self.contest.add(fixture, record);
                *if is_reused { &mut self.reused } else { &mut self.played } += 1;
                place += u64::from(count);
                take(Finished { place: place - u64::from(count), fixture, record, is_reused })
            };
            match &mut writer {
                Some(keeping) => play_missing(&mut pool, round, keeping, &mut enter)?,
                None => pool.play(round, |fixture, record| enter(fixture, record, false))?,
            }
        }
        writer.iter_mut().try_for_each(|keeping| keeping.writer.commit())?;
        Ok(self.contest.standings())
    }

    /// Has `stage` play each game in turn, stored or not, until it gives no record.
    pub fn play_live(
        &mut self,
        mut stage: impl FnMut(u64, &Fixture) -> Result<Option<Record>, Problem>,
    ) -> Result<Standings, Problem> {
        let mut keeping = self.begin()?;
        while let Some(round) = self.contest.next_round() {
            for fixture in round {
                let Some(record) = stage(self.played, &fixture)? else { break };
                if let Some(Keeping { writer, print_room, .. }) = &mut keeping {
                    writer.keep(self.played, &fixture, &record.with_prints_cut_to(*print_room))?;
                    writer.commit()?;
                }
                self.contest.add(&fixture, &record);
                self.played += 1;
            }
        }
        Ok(self.contest.standings())
    }

    fn begin(&mut self) -> Result<Option<Keeping>, Problem> {
        let Some(store) = self.store.take() else { return Ok(None) };
        let writer = store.begin(&self.setup, self.shard.map_or(Scope::Whole, Scope::Shard))?;
        self.run = Some(writer.run);
        let Shard { index, count } = self.shard.unwrap_or(Shard::WHOLE);
        let places = (u64::from(index) - 1..).step_by(count as usize);
        let seats = self.contest.game_count().least.max(1) * self.setup.event.seats as u64;
        let print_room = ((PRINTS_ROOM / seats) as usize).max(Record::LEAST_PRINTED);
        Ok(Some(Keeping { writer, places, print_room }))
    }
}

/// A results file, and the places in it that the next games take.
struct Keeping {
    writer: Writer,
    places: iter::StepBy<std::ops::RangeFrom<u64>>,
    /// The bytes of prints that are kept for a seat in a game.
    print_room: usize,
}

fn take_store(plan: &mut Plan, path: &Path) -> Result<Store, Problem> {
    plan.context.check_output(path)?;
    let store = Store::open(path)?;
    plan.context.protect(path);
    if !plan.is_seed_given {
        plan.seed = store.latest_seed()?.unwrap_or(plan.seed);
    }
    Ok(store)
}

/// Gives `enter` each game of `round` in order, with whether it was stored already.
fn play_missing(
    pool: &mut Pool,
    round: impl Iterator<Item = Fixture>,
    Keeping { writer, places, print_room }: &mut Keeping,
    enter: &mut impl FnMut(&Fixture, &Record, bool) -> Result<(), Problem>,
) -> Result<(), Problem> {
    type Waiting = VecDeque<(u64, Fixture, Result<Option<GameId>, Problem>)>;
    let (writer, waiting) = (RefCell::new(writer), RefCell::new(Waiting::new()));
    // Enters the stored games at the front, and then `played`, which is the next that is not.
    let mut catch_up = |played: Option<&Record>| {
        let mut writer = writer.borrow_mut();
        while let Some((place, fixture, found)) = waiting.borrow_mut().pop_front() {
            match (found?, played) {
                (Some(id), _) => enter(&fixture, &writer.reuse(place, &fixture, id)?, true)?,
                (None, Some(record)) => {
                    writer.add(place, &fixture, &record.with_prints_cut_to(*print_room))?;
                    return enter(&fixture, record, false);
                }
                (None, None) => unreachable!("the pool has handed back all its games"),
            }
        }
        Ok(())
    };
    let mut round = round.zip(places).peekable();
    while round.peek().is_some() {
        let missing = iter::from_fn(|| {
            while waiting.borrow().len() < MAX_WAITING {
                let (fixture, place) = round.next()?;
                let found = writer.borrow().find(&fixture);
                let is_missing = matches!(found, Ok(None));
                waiting.borrow_mut().push_back((place, fixture, found));
                if is_missing {
                    return Some(fixture);
                }
            }
            None
        });
        pool.play(missing, |_, record| catch_up(Some(record)))?;
        catch_up(None)?;
    }
    Ok(())
}
