//! Finds out whether a player can be beaten, and where it went wrong if so.

use serde::Serialize;

use super::BotTurn;
use super::blunder::{Loss, examine};
use super::sampling::reseed;
use super::trial::TrialRunner;
use crate::arbiter::Fault;
use crate::bots::Limits;
use crate::bots::builtin::{Builtin, Heuristics};
use crate::bots::walk::{Budget, Coverage, LostLine};
use crate::executor::{GameConfig, WorkerError};
use crate::games::with_board_game;
use crate::rules::{Cell, Game, GameSpec, Seat};
use crate::search::Searchable;
use crate::support::Problem;

/// Enough for any player at 3x3 many times over, and a second or two for a simple one elsewhere.
pub(crate) const DEFAULT_POSITIONS: u64 = 250_000;
/// A proof may spend this many steps for each of its positions, or else the larger number below.
const STEPS_PER_POSITION: u64 = 4000;
/// For advice, this many moves' limits. At 3x3, all the answers of a minimax with no pruning take
/// less than three times what its first move does.
const MOVES_FOR_ADVICE: u64 = 4;
/// For marks, this many, up to half of Gradescope's 300 CPU-seconds at 100 million steps a second.
const MOVES_FOR_MARKS: u64 = 50;
const MAX_STEPS_FOR_MARKS: u64 = 15_000_000_000;
/// The most seeds that a player who draws random numbers is tried with.
const SEEDS_FOR_ADVICE: u64 = 20;
const SEEDS_FOR_MARKS: u64 = 10;
/// The built-ins that play whole games where not every line can be followed, and how many a seat.
const OPPONENTS: [Builtin; 4] = [
    Builtin::Strategist,
    Builtin::Minimax { depth: None, nodes: Some(20_000) },
    Builtin::Mcts { playouts: Some(1000) },
    Builtin::Blocker,
];
const CYCLES: u64 = 20;
/// A board with more cells has far too many lines for any budget.
const LARGE_BOARD: usize = 25;
/// There whole games find most losses, so only this fraction of the walk comes before them.
const FIRST_PASS_DIVISOR: u64 = 10;

/// What a proof is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// An author waits for it, so a slow player is tried with fewer seeds.
    Advice,
    /// Every player is tried with the same seeds, or slowness would hide its mistakes.
    Marks {
        /// What a rubric has left for it.
        max_steps: u64,
    },
}

impl Purpose {
    /// The steps that a player may spend on a proof of `positions`, with all seeds together.
    pub fn steps(self, limits: &Limits, positions: u64) -> u64 {
        let least = positions.saturating_mul(STEPS_PER_POSITION);
        match self {
            Purpose::Advice => least.max(MOVES_FOR_ADVICE * limits.steps),
            Purpose::Marks { max_steps } => {
                least.max((MOVES_FOR_MARKS * limits.steps).min(MAX_STEPS_FOR_MARKS)).min(max_steps)
            }
        }
    }
}

/// The average steps a move with which any player finishes a proof for marks within `steps`, rounded
/// down to two digits. `is_random` tells whether it draws random numbers.
pub(crate) fn steps_per_proof_move(
    config: &GameConfig,
    positions: u64,
    steps: u64,
    is_random: bool,
) -> u64 {
    let (cells, seats) = (config.rules.most_turns(), config.rules.seats());
    // The turns of each seat, if no game ended before the board was full.
    let mut turns = 0u64;
    for seat in 0..seats {
        let mut lines = 1u64;
        for made in 0..cells {
            match made % seats == seat {
                true => turns = turns.saturating_add(lines),
                false => lines = lines.saturating_mul((cells - made) as u64),
            }
        }
    }
    let seeds = if is_random { SEEDS_FOR_MARKS } else { 1 };
    let moves = turns.saturating_mul(seeds).min(positions + positions / FIRST_PASS_DIVISOR);
    let steps = steps / (moves + CYCLES * cells as u64);
    steps - steps % 10u64.pow(steps.max(10).ilog10() - 1)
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

/// What [`prove`] found. It depends on the player, the rules and the seed, never on a name.
pub(crate) struct Proof {
    /// The shortest that was found.
    pub loss: Option<Loss>,
    /// The turn of that loss to look at, if a command can repeat it.
    pub turn: Option<BotTurn>,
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
    runner: TrialRunner,
    seed: u64,
    positions: u64,
    purpose: Purpose,
) -> Result<Proof, Problem> {
    if !runner.program.capabilities().is_reproducible {
        return Err(Problem::new(
            "nothing can be proved of an external program: its moves do not repeat",
        )
        .help("`ttt check` and `ttt compare` tell how well it plays"));
    }
    let steps = purpose.steps(&runner.config.limits, positions);
    let (seeds, steps_for_seeds) = match purpose {
        Purpose::Advice => (SEEDS_FOR_ADVICE, positions.saturating_mul(STEPS_PER_POSITION) / 8),
        Purpose::Marks { .. } => (SEEDS_FOR_MARKS, u64::MAX),
    };
    let budget = Budget { seed, seeds, positions, steps, steps_for_seeds };
    with_board_game!(&runner.config.rules, game => prove_on(game, runner, budget, purpose))
        .unwrap_or_else(|| {
            let GameSpec { subject, name, .. } = runner.config.rules.spec();
            Err(Problem::new(format!("{subject} has no lines to prove: only board games do"))
                .help(format!("`ttt check --game {name}` tells how well a bot plays it")))
        })
}

fn prove_on<G: Heuristics>(
    game: &G,
    runner: TrialRunner,
    budget: Budget,
    purpose: Purpose,
) -> Result<Proof, Problem> {
    let explore = |budget| runner.executor.explore(runner.config, runner.program, budget);
    // Grading has a time limit, so there all stages share one budget.
    let left = |spent: u64| match purpose {
        Purpose::Advice => budget,
        Purpose::Marks { .. } => Budget { steps: budget.steps.saturating_sub(spent), ..budget },
    };
    let part = if game.width() * game.height() > LARGE_BOARD { FIRST_PASS_DIVISOR } else { 1 };
    let mut coverage = explore(Budget {
        positions: budget.positions / part,
        steps: budget.steps / part,
        ..budget
    })?;
    let mut whole = WholeGames::default();
    if coverage.loss.is_none() && (coverage.seeds == 0 || coverage.is_out_of_steps) {
        whole = play_whole_games(game, runner, left(coverage.steps))?;
        let rest = left(coverage.steps.saturating_add(whole.steps));
        if whole.loss.is_none() && part > 1 && rest.steps > 0 {
            coverage = explore(rest)?;
        }
        coverage.is_out_of_steps |= rest.steps == 0 || whole.is_out_of_steps && coverage.seeds == 0;
    }
    let line = coverage.loss.take().or(whole.loss);
    let loss = line.map(|line| examine(game, line)).transpose()?;
    let turn = loss.as_ref().and_then(|Loss { line, turn: after, .. }| {
        let moves = line.moves[..*after].iter().map(Cell::to_string).collect();
        let turn = BotTurn { moves, seat: line.seat, seed: line.seed, opening: 0 };
        match (runner.program.builtin(), line.moves.get(*after)) {
            // It lost before its first turn.
            _ if line.forfeit.is_none() && line.moves.len() <= line.seat.index() => None,
            (Some(builtin), Some(&played)) => reseed(game, builtin, &turn, played),
            _ => Some(turn),
        }
    });
    Ok(Proof { loss, turn, coverage, games: whole.games })
}

/// The result of whole games against built-ins.
#[derive(Default)]
struct WholeGames {
    /// The shortest of the first cycle of games that had one.
    loss: Option<LostLine>,
    games: u64,
    steps: u64,
    is_out_of_steps: bool,
}

fn play_whole_games<G: Searchable>(
    game: &G,
    runner: TrialRunner,
    budget: Budget,
) -> Result<WholeGames, WorkerError> {
    let (mut games, mut steps) = (0, 0u64);
    let own_effort =
        runner.program.builtin().map_or(0, |it| it.effort(game.width() * game.height()));
    for cycle in 0..CYCLES {
        if steps >= budget.steps {
            return Ok(WholeGames { loss: None, games, steps, is_out_of_steps: true });
        }
        let (opponent, mut losses) =
            (OPPONENTS[cycle as usize % OPPONENTS.len()].clone().into(), Vec::new());
        for seat in Seat::all(game.seats()) {
            let trial = runner.play(&opponent, seat, budget.seed.wrapping_add(cycle), 0)?;
            let mut moves: Vec<Cell> = trial.record.moves().flat_map(str::parse).collect();
            let turns = moves.len().div_ceil(game.seats()) as u64;
            steps = steps.saturating_add(trial.record.steps[seat.index()] + turns * own_effort);
            games += 1;
            if trial.is_lost() {
                moves.truncate(trial.forfeit().map_or(usize::MAX, |forfeit| forfeit.after));
                let forfeit = trial.forfeit().map(|forfeit| forfeit.fault.clone());
                losses.push(LostLine { seat, seed: trial.seed, moves, forfeit });
            }
        }
        if let loss @ Some(_) = losses.into_iter().min_by_key(LostLine::length) {
            return Ok(WholeGames { loss, games, steps, is_out_of_steps: false });
        }
    }
    Ok(WholeGames { games, steps, ..WholeGames::default() })
}
