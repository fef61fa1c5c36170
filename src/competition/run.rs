//! Holds a match or a tournament: plays the games that its results file lacks, and stores them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::iter;
use std::path::{Path, PathBuf};

use super::entry;
use crate::arbiter::{Fault, Fixture, Record};
use crate::config::Plan;
use crate::executor::{Executor, Lineup};
use crate::store::{ENGINE_VERSION, GameId, Run, RunScope, RunSpec, Shard, Store, Writer};
use crate::support::{Inputs, Problem};
use crate::tournament::{EventError, Standings, Tournament};

/// The most games that wait for an earlier one to be played.
const MAX_WAITING: usize = 100_000;
/// The bytes of prints that a run stores, shared evenly among the seats of its games.
const PRINTS_ROOM: u64 = 14 << 20;

/// How an event is held. None of it changes a game.
pub(crate) struct RunOptions {
    pub results: Option<PathBuf>,
    pub shard: Option<Shard>,
    pub executor: Executor,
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
    /// With a playoff's roster, and the latest run's seed if it was given none.
    pub plan: Plan,
    pub spec: RunSpec,
    pub tournament: Tournament,
    /// The scripts of a tournament that fail to load, by entrant.
    pub load_failures: Vec<(usize, Fault)>,
    pub played: u64,
    pub reused: u64,
    /// The number of its run, once it has begun in a results file.
    pub run: Option<u32>,
    store: Option<Store>,
    shard: Option<Shard>,
    executor: Executor,
}

/// Plays all of `plan` in the file `results`, and opens its run.
pub(crate) fn run_to_end(
    plan: Plan,
    results: &Path,
    executor: &Executor,
    inputs: &mut Inputs,
) -> Result<Run, Problem> {
    let options =
        RunOptions { results: Some(results.into()), shard: None, executor: executor.clone() };
    let mut competition = Competition::prepare(plan, options, inputs)?;
    competition.play(|_| Ok(()))?;
    Run::open(results, competition.run)
}

impl Competition {
    /// Checks everything, and takes the results file.
    pub fn prepare(
        plan: Plan,
        options: RunOptions,
        inputs: &mut Inputs,
    ) -> Result<Competition, Problem> {
        let RunOptions { results, shard, executor } = options;
        let plan = entry::qualify(plan, inputs)?;
        let origin = plan.format_origin.clone();
        let refuse = |error: EventError| {
            origin.iter().fold(Problem::new(&error), Problem::at).help(error.fix())
        };
        let trial = Tournament::new(plan.schedule.clone()).map_err(refuse)?;
        if shard.is_some() {
            trial.check_shardable().map_err(refuse)?;
            if !plan.is_seed_given() {
                return Err(Problem::new("a shard needs a seed, or each would draw its own")
                    .help("put seed: 1 in the match file, or give every shard --seed 1"));
            }
        }
        let open = |path: PathBuf| {
            inputs.check_output(&path)?;
            Store::open(&path).inspect(|_| inputs.protect(&path))
        };
        let store = results.map(open).transpose()?;
        let stored_seed = store.as_ref().filter(|_| !plan.is_seed_given()).map(Store::latest_seed);
        let seed = stored_seed.transpose()?.flatten().unwrap_or(plan.schedule.seed);
        let plan = plan.with_seed(seed);
        let load_failures =
            if origin.is_some() { entry::load_failures(&plan, &executor)? } else { Vec::new() };
        let mut schedule = plan.schedule.clone();
        for (entrant, fault) in &load_failures {
            let entrant = &mut schedule.entrants[*entrant];
            (entrant.fails_to_load, entrant.load_fault) = (true, Some(fault.clone()));
        }
        let tournament = Tournament::new(schedule.clone()).map_err(refuse)?;
        let spec = RunSpec { engine: ENGINE_VERSION, lineup: plan.lineup.clone(), schedule };
        let (played, reused, run) = (0, 0, None);
        Ok(Competition {
            plan,
            spec,
            tournament,
            load_failures,
            played,
            reused,
            run,
            store,
            shard,
            executor,
        })
    }

    /// Plays or reuses every game, and gives each to `take` in schedule order.
    pub fn play(
        &mut self,
        mut take: impl FnMut(Finished) -> Result<(), Problem>,
    ) -> Result<Standings, Problem> {
        let mut writer = self.begin()?;
        let (executor, lineup) = (&self.executor, &self.spec.lineup);
        let Shard { index, count } = self.shard.unwrap_or(Shard::WHOLE);
        let mut place = u64::from(index) - 1;
        while let Some(round) = self.tournament.next_round() {
            // An event that can be sharded is one round.
            let round = round.skip(index as usize - 1).step_by(count as usize);
            let mut enter = |fixture: &Fixture, record: &Record, is_reused| {
                self.tournament.add(fixture, record);
                *if is_reused { &mut self.reused } else { &mut self.played } += 1;
                place += u64::from(count);
                take(Finished { place: place - u64::from(count), fixture, record, is_reused })
            };
            match &mut writer {
                Some(keeping) => play_missing(executor, lineup, round, keeping, &mut enter)?,
                None => {
                    executor.run(lineup, round, |fixture, record| enter(fixture, record, false))?
                }
            }
        }
        writer.iter_mut().try_for_each(|keeping| keeping.writer.commit())?;
        Ok(self.tournament.standings())
    }

    /// Has `stage` play each game in turn, stored or not, until it gives no record.
    pub fn play_live(
        &mut self,
        mut stage: impl FnMut(u64, &Fixture) -> Result<Option<Record>, Problem>,
    ) -> Result<Standings, Problem> {
        let mut keeping = self.begin()?;
        while let Some(round) = self.tournament.next_round() {
            for fixture in round {
                let Some(record) = stage(self.played, &fixture)? else { break };
                if let Some(Keeping { writer, print_room, .. }) = &mut keeping {
                    writer.keep(self.played, &fixture, &record.with_prints_cut_to(*print_room))?;
                    writer.commit()?;
                }
                self.tournament.add(&fixture, &record);
                self.played += 1;
            }
        }
        Ok(self.tournament.standings())
    }

    fn begin(&mut self) -> Result<Option<Keeping>, Problem> {
        let Some(store) = self.store.take() else { return Ok(None) };
        let writer =
            store.begin(&self.spec, self.shard.map_or(RunScope::Whole, RunScope::Shard))?;
        self.run = Some(writer.run);
        let Shard { index, count } = self.shard.unwrap_or(Shard::WHOLE);
        let places = (u64::from(index) - 1..).step_by(count as usize);
        let seats = self.tournament.game_count().least.max(1) * self.spec.schedule.seats as u64;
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

/// Gives `enter` each game of `round` in order, with whether it was stored already.
fn play_missing(
    executor: &Executor,
    lineup: &Lineup,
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
                (None, None) => unreachable!("the executor has handed back all its games"),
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
        executor.run(lineup, missing, |_, record| catch_up(Some(record)))?;
        catch_up(None)?;
    }
    Ok(())
}
