//! Runs a match or a tournament: plays the games that its results file lacks, and stores them.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::iter;
use std::path::{Path, PathBuf};

use super::entry;
use crate::arbiter::{Fixture, Record};
use crate::config::Plan;
use crate::executor::{Entrant, Executor, Lineup};
use crate::store::{ENGINE_VERSION, GameId, Run, RunScope, RunSpec, Shard, Store, Writer};
use crate::support::{Inputs, Problem};
use crate::tournament::{Standings, Tournament};

/// The most games that wait for an earlier one to be played.
const MAX_WAITING: usize = 100_000;
/// The bytes of prints that a run stores, shared evenly among the seats of its games.
const PRINTS_ROOM: u64 = 14 << 20;

/// How a plan is run. None of it changes a game.
pub(crate) struct RunOptions {
    pub results: Option<PathBuf>,
    pub shard: Option<Shard>,
    pub executor: Executor,
}

/// A game that is over.
pub(crate) struct FinishedGame<'a> {
    /// In the schedule, from 0.
    pub index: u64,
    pub fixture: &'a Fixture,
    pub record: &'a Record,
    pub is_reused: bool,
}

/// A match or a tournament that is ready to start, or under way.
pub(crate) struct Competition {
    /// With a playoff's roster, and the latest run's seed if it was given none.
    pub plan: Plan,
    pub spec: RunSpec,
    pub tournament: Tournament,
    pub played: u64,
    pub reused: u64,
    /// The number of its run, once it has begun in a results file.
    pub run: Option<u32>,
    pub options: RunOptions,
    store: Option<Store>,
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
        let plan = entry::qualify(plan, inputs)?;
        let origin = plan.format_origin.clone();
        let locate = |problem| origin.iter().fold(problem, Problem::at);
        // So that a refused schedule makes no file.
        Tournament::new(plan.schedule.clone()).map_err(locate)?;
        if options.shard.is_some() {
            if let Some(format) = plan.schedule.multi_round_format() {
                let why = "each round depends on the results of the one before";
                let title = format!("{} cannot be sharded, because {why}", format.name());
                let fix = "run it on one machine, or use RoundRobin, Sample or Gauntlet";
                return Err(locate(Problem::new(title).help(fix)));
            }
            if !plan.is_seed_given() {
                return Err(Problem::new("a shard needs a seed, or each would draw its own")
                    .help("put seed: 1 in the match file, or give every shard --seed 1"));
            }
        }
        let open = |path: &Path| {
            inputs.check_output(path)?;
            Store::open(path).inspect(|_| inputs.protect(path))
        };
        let store = options.results.as_deref().map(open).transpose()?;
        let stored_seed = store.as_ref().filter(|_| !plan.is_seed_given()).map(Store::latest_seed);
        let mut stored_seed = stored_seed.transpose()?.flatten();
        if let (Some(path), Some(_), true) = (&options.results, stored_seed, plan.reseeds())
            && has_new_bots(&plan, path)?
        {
            stored_seed = None;
        }
        let seed = stored_seed.unwrap_or(plan.schedule.seed);
        let plan = plan.with_seed(seed);
        let mut schedule = plan.schedule.clone();
        if origin.is_some() {
            for (entrant, fault) in entry::load_failures(&plan, &options.executor)? {
                let entrant = &mut schedule.entrants[entrant];
                if entrant.is_reference {
                    let title = format!(
                        "the reference {} fails to load: {}",
                        entrant.name,
                        fault.message()
                    );
                    return Err(Problem::new(title).help("fix it, or take it out of references"));
                }
                (entrant.fails_to_load, entrant.load_fault) = (true, Some(fault));
            }
        }
        let tournament = Tournament::new(schedule.clone()).map_err(locate)?;
        let spec = RunSpec { engine: ENGINE_VERSION, lineup: plan.lineup.clone(), schedule };
        Ok(Competition { plan, spec, tournament, played: 0, reused: 0, run: None, options, store })
    }

    /// Why stored games will be played again, if their engine version is the reason.
    pub fn engine_warning(&self) -> Result<Option<String>, Problem> {
        self.store.as_ref().map_or(Ok(None), |store| store.engine_warning(self.spec.engine))
    }

    /// Plays or reuses every game, and gives each to `take` in schedule order.
    pub fn play(
        &mut self,
        mut take: impl FnMut(FinishedGame) -> Result<(), Problem>,
    ) -> Result<Standings, Problem> {
        let mut writer = self.begin(self.has_run_to_finish()?)?;
        let (executor, lineup) = (&self.options.executor, &self.spec.lineup);
        let (shard, print_room) = (self.options.shard.unwrap_or(Shard::WHOLE), self.print_room());
        while let Some(mut round) = self.tournament.next_round() {
            if shard != Shard::WHOLE {
                // A schedule that can be sharded is one round.
                round =
                    Box::new(round.skip(shard.number as usize - 1).step_by(shard.count as usize));
            }
            let indices = (self.played + self.reused..).map(|nth| shard.game_index(nth));
            let mut enter = |fixture: &Fixture, record: &Record, is_reused| {
                let index = shard.game_index(self.played + self.reused);
                self.tournament.add(fixture, record);
                *if is_reused { &mut self.reused } else { &mut self.played } += 1;
                take(FinishedGame { index, fixture, record, is_reused })
            };
            match &mut writer {
                Some(writer) => {
                    play_missing(executor, lineup, round.zip(indices), writer, print_room, enter)?
                }
                None => executor.run(lineup, round, |game, record| enter(game, record, false))?,
            }
        }
        writer.iter_mut().try_for_each(Writer::commit)?;
        Ok(self.tournament.standings())
    }

    /// Has `play_one` play each game in turn, stored or not, until it gives no record.
    pub fn play_live(
        &mut self,
        mut play_one: impl FnMut(u64, &Fixture) -> Result<Option<Record>, Problem>,
    ) -> Result<Standings, Problem> {
        let (mut writer, print_room) = (self.begin(false)?, self.print_room());
        while let Some(round) = self.tournament.next_round() {
            for fixture in round {
                let Some(record) = play_one(self.played, &fixture)? else { break };
                if let Some(writer) = &mut writer {
                    writer.keep(self.played, &fixture, &record.with_prints_cut_to(print_room))?;
                    writer.commit()?;
                }
                self.tournament.add(&fixture, &record);
                self.played += 1;
            }
        }
        Ok(self.tournament.standings())
    }

    /// A timed program's games do not repeat, so they serve only the run that they belong to.
    fn has_run_to_finish(&self) -> Result<bool, Problem> {
        match (&self.store, &self.options.results) {
            (Some(store), Some(path)) if self.spec.lineup.is_timed() => {
                Ok(store.latest_seed()?.is_some() && Run::open(path, None)?.shortfall()?.is_some())
            }
            _ => Ok(false),
        }
    }

    fn begin(&mut self, finishes: bool) -> Result<Option<Writer>, Problem> {
        let begin = if finishes { Store::finish } else { Store::begin };
        let scope = self.options.shard.map_or(RunScope::Whole, RunScope::Shard);
        let writer = self.store.take().map(|store| begin(store, &self.spec, scope)).transpose()?;
        Ok(writer.inspect(|writer| self.run = Some(writer.run)))
    }

    /// The bytes of prints that are stored for a seat in a game.
    fn print_room(&self) -> usize {
        let seats = self.tournament.game_count().likely.max(1) * self.spec.schedule.seats as u64;
        ((PRINTS_ROOM / seats) as usize).max(Record::LEAST_PRINTED)
    }
}

/// Whether a finished run has the latest seed, and lacks one of the plan's bots as it is now. That
/// bot's author may have seen the games of that seed.
fn has_new_bots(plan: &Plan, results: &Path) -> Result<bool, Problem> {
    let latest = Run::open(results, None)?;
    for number in (1..=latest.number).rev() {
        let run = Run::open(results, Some(number))?;
        if run.spec.schedule.seed != latest.spec.schedule.seed {
            break;
        }
        let earlier: HashMap<_, _> =
            run.spec.entrants().iter().map(|it| (&it.name, &it.controller)).collect();
        let is_new = |entrant: &Entrant| earlier.get(&entrant.name) != Some(&&entrant.controller);
        if run.shortfall()?.is_none() {
            return Ok(plan.lineup.entrants.iter().any(is_new));
        }
    }
    Ok(false)
}

/// Gives `enter` each game of `round` in order, with whether it was stored already.
fn play_missing(
    executor: &Executor,
    lineup: &Lineup,
    round: impl Iterator<Item = (Fixture, u64)>,
    writer: &mut Writer,
    print_room: usize,
    mut enter: impl FnMut(&Fixture, &Record, bool) -> Result<(), Problem>,
) -> Result<(), Problem> {
    type Waiting = VecDeque<(u64, Fixture, Result<Option<GameId>, Problem>)>;
    let (writer, waiting) = (RefCell::new(writer), RefCell::new(Waiting::new()));
    // Enters the stored games at the front, and then `played`, which is the next that is not.
    let mut catch_up = |played: Option<&Record>| {
        let mut writer = writer.borrow_mut();
        while let Some((index, fixture, found)) = waiting.borrow_mut().pop_front() {
            match (found?, played) {
                (Some(id), _) => enter(&fixture, &writer.reuse(index, &fixture, id)?, true)?,
                (None, Some(record)) => {
                    writer.add(index, &fixture, &record.with_prints_cut_to(print_room))?;
                    return enter(&fixture, record, false);
                }
                (None, None) => unreachable!("the executor has handed back all its games"),
            }
        }
        Ok(())
    };
    let (mut round, is_timed) = (round.peekable(), lineup.is_timed());
    while round.peek().is_some() {
        let missing = iter::from_fn(|| {
            while waiting.borrow().len() < MAX_WAITING {
                let (fixture, index) = round.next()?;
                let own = is_timed.then(|| writer.borrow().find_own(index, &fixture));
                let found = (own.filter(|own| !matches!(own, Ok(None))))
                    .unwrap_or_else(|| writer.borrow().find(&fixture));
                let is_missing = matches!(found, Ok(None));
                waiting.borrow_mut().push_back((index, fixture, found));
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
