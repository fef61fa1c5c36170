//! How searches rate a position, and what they report.

use super::Ending;
use crate::rules::{Board, Seat};

/// A draw is 0, a win [`WIN`] less the pieces on the final board, and a loss the negative of
/// that. So a quicker win scores more, and a score means the same wherever the search began.
pub(super) type Score = i16;

pub(super) const WIN: Score = 30_000;
/// No guess is further from 0 than this, and every win is.
pub(super) const MAX_GUESS: Score = 20_000;

/// The score of a win with this many pieces on the board.
#[inline]
pub(super) fn win_at(placed: usize) -> Score {
    WIN - placed as Score
}

/// What an ending is worth to `seat`.
#[inline]
pub(super) fn score_for(seat: Seat, ending: Ending) -> Score {
    let win = win_at(ending.placed.into());
    match ending.leaders.has(seat) {
        true => win * Score::from(ending.leaders.count() == 1),
        false => -win,
    }
}

/// How many moves after `board` the game ends, if `score` is a win or a loss.
pub(super) fn moves_to_end(score: Score, board: &Board) -> Option<usize> {
    (score.abs() > MAX_GUESS).then(|| ((WIN - score.abs()) as usize).saturating_sub(board.placed()))
}

/// How a game ends for one seat, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum GameValue {
    Loss = -1,
    Draw = 0,
    Win = 1,
}

/// What a search found out about the moves that it recommends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evaluation {
    /// They win within this many moves of all seats.
    Wins(usize),
    /// Nothing saves the game, which can last this many moves of all seats.
    Loses(usize),
    /// Best play draws.
    Draws,
    /// Every other move is plainly no better.
    Forced,
    /// They look best this many moves ahead.
    Looks(u8),
    /// The share of the points that they took, in a search of this many playouts.
    Sampled { percent: u8, playouts: u32 },
}

impl Evaluation {
    /// The finding for a score that is not a guess.
    pub(super) fn proven(score: Score, board: &Board) -> Evaluation {
        match moves_to_end(score, board) {
            Some(moves) if score > 0 => Evaluation::Wins(moves),
            Some(moves) => Evaluation::Loses(moves),
            None => Evaluation::Draws,
        }
    }
}
