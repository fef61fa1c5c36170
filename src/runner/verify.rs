//! Plays stored games again, and says where they first differ.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

use serde::Serialize;

use super::Pool;
use super::live::Rivalries;
use crate::arbiter::{Arbiter, Fault, Player, Reason, Record, Turn};
use crate::builtins::Builtin;
use crate::games::with_game;
use crate::players::{Brain, Entrant, Playable};
use crate::rules::Seat;
use crate::setup::Problem;
use crate::store::{ENGINE_VERSION, Filter, Game, Run, Scope, Setup};
use crate::tournament::Table;
use crate::worker::RemoteSeat;

/// How many differences are described. The rest are counted.
const DESCRIBED: usize = 20;

/// What came of checking stored games.
#[derive(Default, Serialize)]
pub(crate) struct Verification {
    pub games: u64,
    /// The games that cannot be expected to repeat, and were only held to the rules.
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
    games: impl Iterator<Item = Result<Game, Problem>>,
    jobs: usize,
    on_game: impl FnMut(Option<&Record>),
) -> Result<Verification, Problem> {
    let (setup, seed, adapted) = (&run.setup, run.seed(), adapted_players(run)?);
    let mut audit = Audit { setup, seed, adapted, found: Verification::default(), on_game };
    with_game!(&run.setup.terms.rules, game => {
        match run.scope {
            Scope::Export { entrant, .. } => audit.against_records(game, games, |it| it == entrant),
            _ if run.setup.roster.iter().any(Entrant::is_human) => {
                audit.against_records(game, games, |_| true)
            }
            _ => audit.in_full(game, games, jobs),
        }
    })?;
    Ok(audit.found)
}

/// Each `adaptive` at the level to which people's results had moved it, by the game's place and the
/// entrant. That depends on all earlier games, whichever ones are to be checked.
fn adapted_players(run: &Run) -> Result<HashMap<(u64, usize), Builtin>, Problem> {
    let mut adapted = HashMap::new();
    if !run.setup.roster.iter().any(Entrant::is_human) {
        return Ok(adapted);
    }
    let (mut rivalries, mut outcome) = (Rivalries::new(&run.setup.roster), None);
    for game in run.select(Filter { ignores_checksums: true, ..Filter::default() }) {
        let Game { place, fixture, record } = game?;
        rivalries.begin(outcome.replace(record.outcome), fixture.seating);
        let player = |entrant| Some(((place, entrant), rivalries.adapted(entrant)?));
        adapted.extend(fixture.seating.entrants().filter_map(player));
    }
    Ok(adapted)
}

struct Audit<'a, F> {
    setup: &'a Setup,
    seed: Option<u64>,
    adapted: HashMap<(u64, usize), Builtin>,
    found: Verification,
    on_game: F,
}

impl<F: FnMut(Option<&Record>)> Audit<'_, F> {
    fn in_full<G: Playable>(
        &mut self,
        rules: &G,
        games: impl Iterator<Item = Result<Game, Problem>>,
        jobs: usize,
    ) -> Result<(), Problem> {
        let mut arbiter = Arbiter::new(rules.clone());
        let mut pool = Pool::new(self.setup.terms.clone(), self.setup.roster.clone(), jobs);
        let (shared, mut failure) = (RefCell::new((self, VecDeque::new())), None);
        let games = games.map_while(|game| game.map_err(|problem| failure = Some(problem)).ok());
        let fixtures = games.filter_map(|game| {
            let (audit, waiting) = &mut *shared.borrow_mut();
            let fixture = audit.is_to_be_played(&mut arbiter, &game).then_some(game.fixture)?;
            waiting.push_back(game);
            Some(fixture)
        });
        pool.play(fixtures, |_, again| {
            let (audit, waiting) = &mut *shared.borrow_mut();
            if let Some(game) = waiting.pop_front() {
                audit.note(&game, Some(again), difference(&game.record, again, |_| true));
            }
            Ok::<_, Problem>(())
        })?;
        failure.map_or(Ok(()), Err)
    }

    /// Plays the entrants who are `cast`, if they are bots, and takes the rest from the record.
    fn against_records<G: Playable>(
        &mut self,
        rules: &G,
        games: impl Iterator<Item = Result<Game, Problem>>,
        cast: impl Fn(usize) -> bool,
    ) -> Result<(), Problem> {
        let player = |(index, entrant): (usize, &Entrant)| match &entrant.brain {
            Brain::Builtin(builtin) if cast(index) => {
                G::builtin(builtin).map(|it| Bot::Builtin(it))
            }
            Brain::Script(bot) if cast(index) => {
                Some(Bot::Script(Box::new(RemoteSeat::new(self.setup.terms.clone(), bot.clone()))))
            }
            _ => None,
        };
        let mut players: Vec<_> = self.setup.roster.iter().enumerate().map(player).collect();
        let mut arbiter = Arbiter::new(rules.clone());
        for game in games {
            let game = game?;
            if self.is_to_be_played(&mut arbiter, &game) {
                for entrant in game.fixture.seating.entrants().filter(|&entrant| cast(entrant)) {
                    if let Some(builtin) = self.adapted.get(&(game.place, entrant)) {
                        players[entrant] = G::builtin(builtin).map(|it| Bot::Builtin(it));
                    }
                }
                let mut table = Reenactment { game: &game, players: &mut players };
                arbiter.referee(game.fixture.deal, &mut table, &mut ());
                for entrant in game.fixture.seating.entrants() {
                    if let Some(Bot::Script(seat)) = &mut players[entrant] {
                        seat.check()?;
                    }
                }
                let is_live = |seat| players[game.fixture.seating.entrant(seat)].is_some();
                let again = arbiter.record();
                self.note(&game, Some(again), difference(&game.record, again, is_live));
            }
        }
        Ok(())
    }

    /// Settles a game that need not or cannot be played again.
    fn is_to_be_played<G: Playable>(&mut self, arbiter: &mut Arbiter<G>, game: &Game) -> bool {
        let (Game { fixture, record, .. }, event) = (game, &self.setup.event);
        let repeats = self.setup.engine == ENGINE_VERSION
            && record.forfeits.iter().all(|forfeit| forfeit.fault.reason().is_reproducible());
        let finding = if repeats {
            let dealt = |seed| {
                let table = Table::new(seed, fixture.seating, &event.entrants);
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

    fn note(&mut self, game: &Game, again: Option<&Record>, difference: Option<String>) {
        (self.on_game)(again.filter(|_| difference.is_none()));
        self.found.games += 1;
        self.found.differing += u64::from(difference.is_some());
        if let Some(message) = difference.filter(|_| self.found.differences.len() < DESCRIBED) {
            let names =
                game.fixture.seating.entrants().map(|it| self.setup.roster[it].name.clone());
            let (id, players) = (game.fixture.id(), names.collect());
            self.found.differences.push(Difference { id, players, message });
        }
    }
}

/// An entrant that is played again.
enum Bot<G> {
    Builtin(Box<dyn Player<G>>),
    Script(Box<RemoteSeat>),
}

impl<G: Playable> Bot<G> {
    fn player(&mut self) -> &mut dyn Player<G> {
        match self {
            Bot::Builtin(player) => &mut **player,
            Bot::Script(seat) => &mut **seat,
        }
    }
}

/// A table at which a seat with no player does what the record says.
struct Reenactment<'a, G> {
    game: &'a Game,
    /// By entrant.
    players: &'a mut [Option<Bot<G>>],
}

impl<G: Playable> Player<G> for Reenactment<'_, G> {
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        let forfeit = self.game.record.forfeit_of(turn.seat);
        match (&mut self.players[self.game.fixture.seating.entrant(turn.seat)], forfeit) {
            (Some(bot), _) => bot.player().load(turn),
            (None, Some(it)) if it.fault.reason() == Reason::Load => Err(it.fault.clone()),
            (None, _) => Ok(()),
        }
    }

    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        let (record, seating) = (&self.game.record, self.game.fixture.seating);
        match (&mut self.players[seating.entrant(turn.seat)], record.forfeit_of(turn.seat)) {
            (Some(bot), _) => bot.player().choose(turn),
            (None, Some(forfeit)) if forfeit.after == turn.made => Err(forfeit.fault.clone()),
            (None, _) => match record.moves().nth(turn.made) {
                Some(text) => Ok(turn.game.parse_move(text)?),
                None => Err(Fault::new(Reason::Error, "the record has no more moves")),
            },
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
