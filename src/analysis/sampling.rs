//! A built-in's moves as `ttt ask` gets them.
//!
//! `ask` does not put a built-in through its earlier turns, so it draws other numbers there than
//! it did in a game. A command that repeats one of its moves needs a seed of its own.

use super::BotTurn;
use crate::bots::builtin::sampling::sample;
use crate::bots::builtin::{Builtin, Heuristics};
use crate::rules::Cell;

/// The effort that finding a seed may take, in steps, and the most seeds that are tried.
const SEARCH_STEPS: u64 = 1_000_000_000;
const MAX_SEEDS: u64 = 100_000;

/// The same turn with a seed that has it choose `played`, if one is found.
pub(super) fn reseed<G: Heuristics>(
    game: &G,
    builtin: &Builtin,
    turn: &BotTurn,
    played: Cell,
) -> Option<BotTurn> {
    let line: Vec<Cell> = turn.moves.iter().flat_map(|text| text.parse()).collect();
    let effort = builtin.effort(game.width() * game.height()).max(1);
    let tries = (SEARCH_STEPS / effort).clamp(1, MAX_SEEDS);
    let mut seeds = (0..tries).map(|offset| turn.seed.wrapping_add(offset));
    let seed = seeds.find(|&seed| sample(game, builtin, &line, seed) == Some(played))?;
    Some(BotTurn { seed, opening: 0, ..turn.clone() })
}
