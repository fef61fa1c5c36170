//! Plays stored games again, and says where they first differ.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

use serde::Serialize;

use crate::arbiter::{Arbiter, Record};
use crate::bots::Playable;
use crate::executor::{Entrant, Executor};
use crate::games::with_game;
use crate::play::AdaptiveLevels;
use crate::rules::Seat;
use crate::store::{ENGINE_VERSION, Filter, Run, RunScope, RunSpec, StoredGame};
use crate::support::Problem;
use crate::tournament::Pairing;

/// How many differences are described. The rest are counted.
const DESCRIBED: usize = 20;

/// What came of checking stored games.
#[derive(Default, Serialize)]
pub(crate) struct Verification {
    pub games: u64,
    /// The games that cannot be expected to repeat, and were only checked against the rules.
    pub rules_only: u64,
    pub differing: u64,
    /// The first few.
    pub differences: Vec<Difference>,
}

#[derive(Serialize)]
pub(crate) struct Difference {
    pub id: String,
    pub players: Vec<String>,
    pub message: String,
}

/// Checks `games`, which are of `run`. In an export one bot is played against the recorded moves
/// of the others, and so are bots that met a person. `on_game` gets each game as it is played now,
/// if it was played and is the same.
pub(crate) fn verify(
    run: &Run,
    games: impl Iterator<Item = Result<StoredGame, Problem>>,
    executor: &Executor,
    on_game: impl FnMut(Option<&Record>),
) -> Result<Verification, Problem> {
    let (spec, seed) = (&run.spec, run.seed());
    let mut verifier = Verifier { spec, seed, executor, found: Verification::default(), on_game };
    with_game!(spec.rules(), game => match run.scope {
        RunScope::Export { entrant, .. } => verifier.against_records(game, run, games, |it| it == entrant),
        _ if spec.lineup.has_people() => verifier.against_records(game, run, games, |_| true),
        _ => verifier.in_full(game, games),
    })?;
    Ok(verifier.found)
}

/// By the game's index: the roster, with each `adaptive` at the level to which people's results had
/// moved it. That depends on all earlier games, whichever ones are to be checked.
fn adapted_rosters(run: &Run) -> Result<HashMap<u64, Vec<Entrant>>, Problem> {
    let mut levels = AdaptiveLevels::new(run.spec.entrants());
    let roster = |game: Result<StoredGame, Problem>| {
        let StoredGame { index, fixture, record } = game?;
        let entrants = levels.entrants.clone();
        levels.count(fixture.seating, record.outcome);
        Ok((index, entrants))
    };
    let games = run
        .spec
        .lineup
        .has_people()
        .then(|| run.select(Filter { ignores_checksums: true, ..Filter::default() }));
    games.into_iter().flatten().map(roster).collect()
}

struct Verifier<'a, F> {
    spec: &'a RunSpec,
    seed: Option<u64>,
    executor: &'a Executor,
    found: Verification,
    on_game: F,
}

impl<F: FnMut(Option<&Record>)> Verifier<'_, F> {
    fn in_full<G: Playable>(
        &mut self,
        rules: &G,
        games: impl Iterator<Item = Result<StoredGame, Problem>>,
    ) -> Result<(), Problem> {
        let mut arbiter = Arbiter::new(rules.clone());
        let (executor, lineup) = (self.executor, &self.spec.lineup);
        let (shared, mut failure) = (RefCell::new((self, VecDeque::new())), None);
        let games = games.map_while(|game| game.map_err(|problem| failure = Some(problem)).ok());
        let fixtures = games.filter_map(|game| {
            let (verifier, waiting) = &mut *shared.borrow_mut();
            let fixture = verifier.is_to_be_played(&mut arbiter, &game).then_some(game.fixture)?;
            waiting.push_back(game);
            Some(fixture)
        });
        executor.run(lineup, fixtures, |_, again| {
            let (verifier, waiting) = &mut *shared.borrow_mut();
            if let Some(game) = waiting.pop_front() {
                verifier.note(&game, Some(again), difference(&game.record, again, |_| true));
            }
            Ok::<_, Problem>(())
        })?;
        failure.map_or(Ok(()), Err)
    }

    /// Plays the entrants who are `chosen`, if they are bots, and takes the rest from the record.
    fn against_records<G: Playable>(
        &mut self,
        rules: &G,
        run: &Run,
        games: impl Iterator<Item = Result<StoredGame, Problem>>,
        chosen: impl Fn(usize) -> bool,
    ) -> Result<(), Problem> {
        let (mut arbiter, lineup) = (Arbiter::new(rules.clone()), &self.spec.lineup);
        let (mut session, mut adapted) = (self.executor.session(lineup), adapted_rosters(run)?);
        for game in games {
            let game = game?;
            if self.is_to_be_played(&mut arbiter, &game) {
                if let Some(entrants) = adapted.remove(&game.index) {
                    session.replace_entrants(entrants);
                }
                let is_live = |seat| {
                    let entrant = game.fixture.seating.entrant(seat);
                    chosen(entrant) && lineup.entrants[entrant].is_reproducible()
                };
                let again = session.play_again(&game.fixture, &game.record, &is_live)?;
                self.note(&game, Some(again), difference(&game.record, again, is_live));
            }
        }
        Ok(())
    }

    /// Settles a game that need not or cannot be played again.
    fn is_to_be_played<G: Playable>(
        &mut self,
        arbiter: &mut Arbiter<G>,
        game: &StoredGame,
    ) -> bool {
        let (StoredGame { fixture, record, .. }, schedule) = (game, &self.spec.schedule);
        let mut seated = fixture.seating.entrants().map(|it| &self.spec.entrants()[it]);
        let repeats = self.spec.engine == ENGINE_VERSION
            && crate::store::is_reproducible(record)
            && seated.all(|entrant| entrant.is_person() || entrant.is_reproducible());
        let finding = if repeats {
            let dealt = |seed| {
                let table = Pairing::new(seed, fixture.seating, &schedule.entrants)
                    .sharing_openings(schedule.shares_openings(), seed);
                table.fixture(fixture.number, fixture.deal.opening).deal
            };
            if self.seed.is_none_or(|seed| dealt(seed) == fixture.deal) {
                return true;
            }
            Some("its random numbers are not those of the run's seed".into())
        } else {
            self.found.rules_only += 1;
            arbiter.verify(fixture.deal, record).err().map(|discrepancy| discrepancy.to_string())
        };
        self.note(game, None, finding);
        false
    }

    fn note(&mut self, game: &StoredGame, again: Option<&Record>, difference: Option<String>) {
        (self.on_game)(again.filter(|_| difference.is_none()));
        self.found.games += 1;
        self.found.differing += u64::from(difference.is_some());
        if let Some(message) = difference.filter(|_| self.found.differences.len() < DESCRIBED) {
            let names = game
                .fixture
                .seating
                .entrants()
                .map(|it| self.spec.lineup.entrants[it].name.clone());
            let (id, players) = (game.fixture.id(), names.collect());
            self.found.differences.push(Difference { id, players, message });
        }
    }
}

/// The first thing in which two records of one game differ. Steps and prints count only for the
/// seats that were really played again.
fn difference(stored: &Record, again: &Record, is_live: impl Fn(Seat) -> bool) -> Option<String> {
    let agreed = stored.moves().zip(again.moves()).take_while(|(one, other)| one == other).count();
    let [was, is] = [stored, again].map(|record| {
        let forfeits = record.forfeits.iter().filter(|forfeit| forfeit.after <= agreed);
        let forfeits = forfeits.map(|it| (it.after, it.seat, it.fault.reason()));
        (forfeits.collect::<Vec<_>>(), record.moves().nth(agreed))
    });
    if was != is {
        let shared = was.0.iter().zip(&is.0).take_while(|(one, other)| one == other).count();
        let next = [&was, &is].map(|(forfeits, _)| forfeits.get(shared));
        let at = next.iter().flatten().map(|forfeit| forfeit.0).min().unwrap_or(agreed);
        let [was, is] = [(stored, next[0]), (again, next[1])].map(|(record, forfeit)| {
            match (forfeit.filter(|forfeit| forfeit.0 == at), record.moves().nth(at)) {
                (Some((_, seat, reason)), _) => format!("a forfeit of seat {seat} ({reason})"),
                (None, Some(".")) => "a stop".into(),
                (None, Some(text)) => text.into(),
                (None, None) => "the end of the game".into(),
            }
        });
        return Some(format!("move {} is stored as {was}, but is now {is}", at + 1));
    }
    if (stored.outcome, stored.opening) != (again.outcome, again.opening) {
        return Some("its places or its opening are not those of its moves".into());
    }
    let again = &*again.with_prints_cut_to(stored.prints_cut_to.unwrap_or(usize::MAX));
    Seat::all(stored.outcome.places().len()).filter(|&seat| is_live(seat)).find_map(|seat| {
        let [was, is] = [stored, again].map(|record| record.steps[seat.index()]);
        let [printed, prints] = [stored, again].map(|record| {
            record.prints.iter().filter(|print| print.seat == seat).collect::<Vec<_>>()
        });
        (was != is).then(|| format!("seat {seat} took {was} steps, but now takes {is}")).or_else(
            || (printed != prints).then(|| format!("seat {seat} now prints something else")),
        )
    })
}
