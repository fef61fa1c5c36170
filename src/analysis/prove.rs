//! Finds out whether a player can be beaten, and where it went wrong if so.

use serde::Serialize;

use super::Spot;
use super::blame::{Loss, examine};
use super::sampling::repeating;
use super::trial::Trials;
use crate::arbiter::Fault;
use crate::bots::builtin::{Builtin, Heuristics};
use crate::bots::walk::{Budget, Coverage, LostLine};
use crate::executor::WorkerError;
use crate::games::with_board_game;
use crate::rules::{Cell, Game, GameSpec, Seat};
use crate::search::Searchable;
use crate::support::Problem;

/// Enough for any player at 3x3 many times over, and a second or two for a simple one elsewhere.
pub(crate) const DEFAULT_POSITIONS: u64 = 250_000;
/// What the player may spend on average, so that the proof of a slow one ends.
const STEPS_PER_POSITION: u64 = 4000;
/// It may always spend this many moves' budgets. At 3x3, all the answers of a minimax with no
/// pruning take less than three times what its first move does.
const MOVE_BUDGETS: u64 = 4;
/// The most seeds that a player who draws random numbers is tried with.
const SEEDS_FOR_ADVICE: u64 = 20;
const SEEDS_FOR_MARKS: u64 = 10;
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

/// What a proof is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// An author waits for it, so a slow player is tried with fewer seeds.
    Advice,
    /// Every player is tried with the same seeds, or slowness would hide its mistakes.
    Marks,
}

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
    /// The turn of that loss to look at, if a command can repeat it.
    pub spot: Option<Spot>,
    /// What was covered. Its own `loss` has been taken out.
    pub coverage: Coverage,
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

    /// How the player failed, if the loss is a forfeit.
    pub fn forfeit(&self) -> Option<&Fault> {
        self.loss.as_ref()?.line.forfeit.as_ref()
    }

    /// Whether there can be no shorter loss than the one found, or none at all if none was.
    pub fn is_complete(&self) -> bool {
        self.coverage.seeds > 0 && !self.coverage.has_chance
    }
}

/// Plays a program from every seat against every line, as far as `positions` go. If they run out
/// with no loss, it plays whole games against built-ins too. Only a board game has lines.
pub(crate) fn prove(
    trials: Trials,
    seed: u64,
    positions: u64,
    purpose: Purpose,
) -> Result<Proof, Problem> {
    let steps =
        positions.saturating_mul(STEPS_PER_POSITION).max(MOVE_BUDGETS * trials.config.limits.steps);
    let (seeds, steps_for_seeds) = match purpose {
        Purpose::Advice => (SEEDS_FOR_ADVICE, positions.saturating_mul(STEPS_PER_POSITION) / 8),
        Purpose::Marks => (SEEDS_FOR_MARKS, u64::MAX),
    };
    let budget = Budget { seed, seeds, positions, steps, steps_for_seeds };
    with_board_game!(&trials.config.rules, game => prove_on(game, trials, budget)).unwrap_or_else(
        || {
            let GameSpec { subject, name, .. } = trials.config.rules.spec();
            Err(Problem::new(format!("{subject} has no lines to prove: no seat answers another"))
                .help(format!("`ttt check --game {name}` tells how well a bot plays it")))
        },
    )
}

fn prove_on<G: Heuristics>(game: &G, trials: Trials, budget: Budget) -> Result<Proof, Problem> {
    let explore = |budget| trials.executor.explore(trials.config, trials.program, budget);
    // On a large board whole games find most losses, so they come before the bulk of the walk.
    let part = if game.width() * game.height() > LARGE_BOARD { 10 } else { 1 };
    let mut coverage = explore(Budget {
        positions: budget.positions / part,
        steps: budget.steps / part,
        ..budget
    })?;
    let mut hunted = Hunt::default();
    if coverage.loss.is_none() && (coverage.seeds == 0 || coverage.is_out_of_steps) {
        hunted = hunt(game, trials, budget)?;
        if hunted.loss.is_none() && part > 1 {
            coverage = explore(budget)?;
        }
        coverage.is_out_of_steps |= hunted.is_out_of_steps && coverage.seeds == 0;
    }
    let line = coverage.loss.take().or(hunted.loss);
    let loss = line.map(|line| examine(game, line)).transpose()?;
    let spot = loss.as_ref().and_then(|Loss { line, turn, .. }| {
        let moves = line.moves[..*turn].iter().map(Cell::to_string).collect();
        let spot = Spot { moves, seat: line.seat, seed: line.seed, opening: 0 };
        match (trials.program.builtin(), line.moves.get(*turn)) {
            // It lost before its first turn.
            _ if line.forfeit.is_none() && line.moves.len() <= line.seat.index() => None,
            (Some(builtin), Some(&played)) => repeating(game, builtin, &spot, played),
            _ => Some(spot),
        }
    });
    Ok(Proof { loss, spot, coverage, games: hunted.games })
}

/// What came of whole games against built-ins.
#[derive(Default)]
struct Hunt {
    /// The shortest of the first cycle of games that had one.
    loss: Option<LostLine>,
    games: u64,
    is_out_of_steps: bool,
}

fn hunt<G: Searchable>(game: &G, trials: Trials, budget: Budget) -> Result<Hunt, WorkerError> {
    let (mut games, mut steps) = (0, 0u64);
    let own_effort =
        trials.program.builtin().map_or(0, |it| it.effort(game.width() * game.height()));
    for cycle in 0..HUNTS {
        if steps > budget.steps {
            return Ok(Hunt { loss: None, games, is_out_of_steps: true });
        }
        let (hunter, mut losses) =
            (HUNTERS[cycle as usize % HUNTERS.len()].clone().into(), Vec::new());
        for seat in Seat::all(game.seats()) {
            let trial = trials.play(&hunter, seat, budget.seed.wrapping_add(cycle), 0)?;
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
        if let loss @ Some(_) = losses.into_iter().min_by_key(LostLine::length) {
            return Ok(Hunt { loss, games, is_out_of_steps: false });
        }
    }
    Ok(Hunt { games, ..Hunt::default() })
}
