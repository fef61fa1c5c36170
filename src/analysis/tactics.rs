//! Counts the wins and blocks that a player had before it, and those that it missed.

use super::Spot;
use super::trial::Trial;
use crate::arbiter::{Arbiter, Event};
use crate::games::{Board, BoardGame, Rules};
use crate::rules::Cell;

/// A turn at which the player overlooked something.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Miss {
    pub spot: Spot,
    pub played: Cell,
    pub better: Cell,
}

/// The turns at which one kind of move was called for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chances {
    pub count: u64,
    pub missed: u64,
    /// The miss with the fewest moves before it.
    pub example: Option<Miss>,
}

/// How sharp a player was in its trial games. The word game has nothing to count.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tactics {
    /// Turns at which it could win at once.
    pub wins: Chances,
    /// Other turns, at which the next seat threatened to win and could be stopped.
    pub blocks: Chances,
}

impl Tactics {
    /// Counts the entrant's turns in one more game.
    pub fn add(&mut self, rules: &Rules, trial: &Trial) {
        match rules {
            Rules::Grid(game) => self.review(game, trial),
            Rules::Ultimate(game) => self.review(game, trial),
            Rules::Words(_) => {}
        }
    }

    fn review<G: BoardGame + Clone>(&mut self, game: &G, trial: &Trial) {
        let mut before = game.empty_board();
        let mut watch = |event: Event<'_, Cell>, after: &_| {
            if let Event::Moved { seat, chosen: &played, .. } = event
                && seat == trial.seat
            {
                let wins = winning_moves(game, &before);
                let (chances, right) = match wins.is_empty() {
                    true => (&mut self.blocks, blocking_moves(game, &before)),
                    false => (&mut self.wins, wins),
                };
                chances.note(trial, before.placed(), played, &right);
            }
            before.clone_from(after);
        };
        // The game has been verified already.
        _ = Arbiter::new(game.clone()).replay(trial.deal, &trial.record, &mut watch);
    }
}

impl Chances {
    fn note(&mut self, trial: &Trial, made: usize, played: Cell, right: &[Cell]) {
        let Some(&better) = right.first() else { return };
        self.count += 1;
        if !right.contains(&played) {
            self.missed += 1;
            if self.example.as_ref().is_none_or(|miss| made < miss.spot.moves.len()) {
                self.example = Some(Miss { spot: trial.spot(made), played, better });
            }
        }
    }
}

fn winning_moves(game: &impl BoardGame, board: &Board) -> Vec<Cell> {
    let mut moves = game.moves(board);
    moves.retain(|&cell| game.wins(board, cell, board.mover()));
    moves
}

/// The moves after which the next seat cannot win at once, if there are others after which it can.
pub(super) fn blocking_moves(game: &impl BoardGame, board: &Board) -> Vec<Cell> {
    let Some(next) = board.rivals(board.mover()).next() else { return Vec::new() };
    let cells = Cell::all(game.width(), game.height());
    let threats: Vec<_> = cells.filter(|&cell| game.wins(board, cell, next)).collect();
    if threats.is_empty() {
        return Vec::new();
    }
    let is_safe = |&cell: &Cell| {
        let mut after = board.to_owned();
        game.place(&mut after, cell);
        let stands =
            |&threat: &Cell| game.check(&after, threat).is_ok() && game.wins(&after, threat, next);
        !threats.iter().any(stands) && winning_moves(game, &after).is_empty()
    };
    let (safe, fatal): (Vec<_>, Vec<_>) = game.moves(board).into_iter().partition(is_safe);
    if fatal.is_empty() { Vec::new() } else { safe }
}
