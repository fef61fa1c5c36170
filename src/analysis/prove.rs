//! Finds out whether a player can be beaten, and where it went wrong if so.

use std::sync::Arc;

use serde::Serialize;

use super::blame::{Loss, examine};
use super::trial::Sparring;
use crate::arbiter::{Arbiter, Deal, Fault};
use crate::builtins::{Builtin, Unlistable};
use crate::games::{Board, Rules};
use crate::players::{Brain, Entrant, Terms};
use crate::rules::{Cell, Game, Seat};
use crate::search::Searchable;
use crate::setup::Problem;
use crate::worker::walk::{Cost, LostLine, Scope, Subject, Survey, walk};
use crate::worker::{WorkerError, walk_script};

/// Enough for any player at 3x3 many times over, and a second or two for a simple one elsewhere.
pub(crate) const DEFAULT_POSITIONS: u64 = 250_000;
/// What the player may spend on average, so that a slow one is asked less often.
const STEPS_PER_POSITION: u64 = 4000;
/// Who looks for a loss beyond the lines that were all followed, and in how many games a seat.
const HUNTERS: [Builtin; 4] = [
    Builtin::Strategist,
    Builtin::Minimax { depth: None, nodes: Some(20_000) },
    Builtin::Mcts { playouts: Some(1000) },
    Builtin::Blocker,
];
const HUNTS: u64 = 20;
/// A board with more cells has far too many lines for any budget.
const LARGE_BOARD: usize = 25;

/// What can be said of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ProofVerdict {
    /// Every line was followed, and chance plays no part.
    NeverLoses,
    /// No loss was found, which is no proof.
    Unbeaten,
    Loses,
}

/// What [`prove`] found. It depends on the player, the terms and the seed, never on a name.
pub(crate) struct Proof {
    /// The shortest that was found.
    pub loss: Option<Loss>,
    /// What was covered. Its own `loss` has been taken out.
    pub survey: Survey,
    /// The whole games that were played against built-ins, because the tree was too large.
    pub games: u64,
}

impl Proof {
    pub fn verdict(&self) -> ProofVerdict {
        match self.loss {
            Some(_) => ProofVerdict::Loses,
            None if self.is_complete() => ProofVerdict::NeverLoses,
            None => ProofVerdict::Unbeaten,
        }
    }

    /// Whether there can be no shorter loss than the one found, or none at all if none was.
    pub fn is_complete(&self) -> bool {
        self.survey.seeds > 0 && !self.survey.has_chance
    }
}

/// Plays `entrant` from every seat against every line, as far as `positions` go. If they run out
/// with no loss, it plays whole games against built-ins too. It refuses words, and a human.
pub(crate) fn prove(
    terms: &Arc<Terms>,
    entrant: &Entrant,
    seed: u64,
    positions: u64,
) -> Result<Proof, Problem> {
    let scope = Scope { seed, positions, steps: positions.saturating_mul(STEPS_PER_POSITION) };
    match &terms.rules {
        Rules::Grid(game) => prove_on(game, terms, entrant, scope),
        Rules::Ultimate(game) => prove_on(game, terms, entrant, scope),
        Rules::Words(_) => {
            Err(Problem::new("the word game has no lines to prove: no seat answers another")
                .help("`ttt check --game words` tells how many of the words a bot finds"))
        }
    }
}

fn prove_on<G: Searchable>(
    game: &G,
    terms: &Arc<Terms>,
    entrant: &Entrant,
    scope: Scope,
) -> Result<Proof, Problem> {
    let survey_within = |scope: Scope| match &entrant.brain {
        Brain::Script(bot) => Ok(walk_script(terms, bot, scope)?),
        Brain::Builtin(builtin) => {
            Ok(walk(game, &mut Listed { game, builtin, seed: scope.seed }, scope))
        }
        Brain::Human => Err(Problem::new("a human cannot be proved").help("name a bot")),
    };
    // On a large board whole games find most losses, so they come before the bulk of the walk.
    let part = if game.width() * game.height() > LARGE_BOARD { 10 } else { 1 };
    let mut survey = survey_within(Scope {
        positions: scope.positions / part,
        steps: scope.steps / part,
        ..scope
    })?;
    let (mut hunted, mut games) = (None, 0);
    if survey.loss.is_none() && survey.seeds == 0 {
        (hunted, games) = hunt(game, terms, entrant, scope)?;
        if hunted.is_none() && part > 1 {
            survey = survey_within(scope)?;
        }
    }
    let line = survey.loss.take().or(hunted);
    let mut loss = line.map(|line| examine(game, line)).transpose()?;
    if let (Some(Loss { line, turn, .. }), Brain::Builtin(builtin)) = (&mut loss, &entrant.brain) {
        // It was followed through all its choices, so find a seed with which it makes this one.
        let effort = builtin.effort(game.width() * game.height()).max(1);
        let mut seeds =
            (0..(scope.steps / effort).clamp(1, 100_000)).map(|it| line.seed.wrapping_add(it));
        let repeats = |&seed: &u64| {
            sample(game, builtin, &line.moves[..*turn], seed) == line.moves.get(*turn).copied()
        };
        line.seed = seeds.find(repeats).unwrap_or(line.seed);
    }
    Ok(Proof { loss, survey, games })
}

/// A built-in, with all the moves that it might choose.
struct Listed<'a, G> {
    game: &'a G,
    builtin: &'a Builtin,
    seed: u64,
}

impl<G: Searchable> Subject for Listed<'_, G> {
    const HAS_MEMORY: bool = false;

    fn sit(&mut self, _: Seat, seed: u64, _: &mut Cost) -> Result<(), Fault> {
        self.seed = seed;
        Ok(())
    }

    fn answers(
        &mut self,
        board: &Board,
        line: &[Cell],
        cost: &mut Cost,
    ) -> Result<Vec<Cell>, Fault> {
        cost.steps += self.builtin.effort(self.game.width() * self.game.height() - line.len());
        Ok(self.builtin.choices(self.game, board).unwrap_or_else(|Unlistable| {
            cost.has_chance = true;
            sample(self.game, self.builtin, line, self.seed).into_iter().collect()
        }))
    }
}

/// The move that `ttt ask` gets from a built-in.
fn sample<G: Searchable>(game: &G, builtin: &Builtin, line: &[Cell], seed: u64) -> Option<Cell> {
    let mut arbiter = Arbiter::new(game.clone());
    arbiter.begin(Deal::new(seed));
    for &cell in line {
        let seat = arbiter.turn()?;
        arbiter.submit(seat, cell, &mut ()).ok()?;
    }
    let seat = arbiter.turn()?;
    arbiter.consult(seat, &mut (), |turn| builtin.player().choose(turn)).ok()
}

/// The shortest loss of the first round of games that has one, and how many games were played.
fn hunt<G: Searchable>(
    game: &G,
    terms: &Arc<Terms>,
    entrant: &Entrant,
    scope: Scope,
) -> Result<(Option<LostLine>, u64), WorkerError> {
    let (mut sparring, mut games, mut steps) =
        (Sparring::against(terms, entrant, &HUNTERS), 0, 0u64);
    let cells = game.width() * game.height();
    let own_effort =
        if let Brain::Builtin(builtin) = &entrant.brain { builtin.effort(cells) } else { 0 };
    for round in 0..HUNTS {
        let (hunter, mut losses) = (round as usize % HUNTERS.len(), Vec::new());
        for seat in Seat::all(game.seats()) {
            let trial = sparring.play(hunter, seat, scope.seed.wrapping_add(round), 0)?;
            let mut moves: Vec<Cell> = trial.record.moves().flat_map(str::parse).collect();
            let turns = moves.len().div_ceil(game.seats()) as u64;
            steps = steps.saturating_add(trial.record.steps[seat.index()] + turns * own_effort);
            games += 1;
            if trial.record.outcome.places()[seat.index()] > 1 {
                moves.truncate(trial.forfeit().map_or(usize::MAX, |forfeit| forfeit.after));
                let forfeit = trial.forfeit().map(|forfeit| forfeit.fault.clone());
                losses.push(LostLine { seat, seed: trial.seed, moves, forfeit });
            }
        }
        if !losses.is_empty() || steps > scope.steps {
            return Ok((losses.into_iter().min_by_key(LostLine::length), games));
        }
    }
    Ok((None, games))
}
