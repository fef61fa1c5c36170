//! The strategies that are written in Rust.

mod adaptive;
mod blocker;
mod catalog;
mod hint;
mod mcts;
mod minimax;
mod move_reason;
mod random;
pub(crate) mod sampling;
mod shortlist;

pub(crate) use adaptive::{TOP_LEVEL, next_level};
pub(crate) use blocker::win_or_block;
pub(crate) use catalog::{Builtin, CATALOG, Listing, Setting};
pub(crate) use hint::hint;
pub(crate) use move_reason::MoveReason;
pub(crate) use shortlist::{Strategy, keep_best, narrow};

use self::adaptive::Adaptive;
use self::blocker::Blocker;
use self::mcts::{DEFAULT_PLAYOUTS, MonteCarlo};
use self::minimax::{DEFAULT_NODES, Minimax};
use self::random::Random;
use self::shortlist::Picker;
use crate::arbiter::{Fault, Player, Turn};
use crate::rules::{Board, BoardGame, Cell, Rng, Seat};
use crate::search::Searchable;

/// What the built-ins know of one board game beyond its rules and its search.
pub(crate) trait Heuristics: Searchable {
    /// Follows rules of thumb, with no deep search.
    type Strategist: Strategy<Self> + Default + Send;

    /// Keeps the moves that `blocker` prefers when there is no win and none to block.
    fn urgent_moves(&self, _board: &Board, _moves: &mut Vec<Cell>) -> Option<MoveReason> {
        None
    }

    /// Plays at random from the empty `board` to the first line, for `ttt simulate`, and gives the
    /// seat that completed it. A game that goes on to fill the board keeps all its cells in
    /// `order`, from one call to the next.
    fn fill_at_random(
        &self,
        board: &mut Board,
        _order: &mut Vec<Cell>,
        rng: &mut Rng,
    ) -> Option<Seat> {
        play_to_first_line(self, board, rng)
    }
}

/// Plays at random until a seat completes a line, and gives that seat.
pub(crate) fn play_to_first_line(
    game: &impl BoardGame,
    board: &mut Board,
    rng: &mut Rng,
) -> Option<Seat> {
    loop {
        let (cell, seat) = (game.random_move(board, rng)?, board.mover());
        game.place(board, cell);
        if board.is_over() || board.is_out(seat) {
            return (!game.winning_line(board).is_empty()).then_some(seat);
        }
    }
}

/// A built-in player of a board game. It serves any number of games, one after another.
pub(crate) enum BoardPlayer<G: Heuristics> {
    Random(Random),
    Blocker(Picker<Blocker>),
    Strategist(Box<Picker<G::Strategist>>),
    Minimax(Picker<Minimax>),
    Mcts(Box<MonteCarlo>),
    Adaptive(Box<Adaptive>),
}

macro_rules! each_player {
    ($self:ident, $player:ident => $call:expr) => {
        match $self {
            BoardPlayer::Random($player) => $call,
            BoardPlayer::Blocker($player) => $call,
            BoardPlayer::Strategist($player) => $call,
            BoardPlayer::Minimax($player) => $call,
            BoardPlayer::Mcts($player) => $call,
            BoardPlayer::Adaptive($player) => $call,
        }
    };
}

impl<G: Heuristics> Player<G> for BoardPlayer<G> {
    #[inline(always)]
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        each_player!(self, player => player.load(&mut turn.reborrow()))
    }

    #[inline(always)]
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<Cell, Fault> {
        each_player!(self, player => player.choose(&mut turn.reborrow()))
    }
}

/// The moves of this built-in depend on its random playouts, so they cannot be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unlistable;

impl Builtin {
    pub(crate) fn player<G: Heuristics>(&self) -> BoardPlayer<G> {
        match *self {
            Builtin::Random => BoardPlayer::Random(Random),
            Builtin::Blocker => BoardPlayer::Blocker(Picker::new(Blocker)),
            Builtin::Strategist => BoardPlayer::Strategist(Picker::new(Default::default()).into()),
            Builtin::Minimax { depth, nodes } => {
                BoardPlayer::Minimax(Picker::new(Minimax::new(depth, nodes)))
            }
            Builtin::Mcts { playouts } => BoardPlayer::Mcts(MonteCarlo::new(playouts).into()),
            Builtin::Adaptive { level } => BoardPlayer::Adaptive(Adaptive::new(level).into()),
        }
    }

    /// Whether its move depends on what it searched for its earlier moves of the game.
    pub(crate) fn keeps_its_search(&self) -> bool {
        matches!(self, Builtin::Mcts { .. } | Builtin::Adaptive { .. })
    }

    /// Roughly as many of a script's steps as take the time of one move among `empty` cells.
    pub(crate) fn effort(&self, empty: usize) -> u64 {
        let searched = |most: u64| most.min(1 << empty.min(40));
        match *self {
            Builtin::Random | Builtin::Blocker | Builtin::Strategist => 50 * empty as u64,
            Builtin::Minimax { nodes, .. } => 100 * searched(nodes.unwrap_or(DEFAULT_NODES)),
            Builtin::Mcts { playouts } => {
                500 * searched(playouts.unwrap_or(DEFAULT_PLAYOUTS).into())
            }
            Builtin::Adaptive { level } => 500 * searched(adaptive::playouts(level).into()),
        }
    }

    /// Every move that [`Builtin::player`] might choose on this board, whatever its seed and
    /// however the game got there, in reading order. There are none once the game is over.
    pub(crate) fn choices<G: Heuristics>(
        &self,
        game: &G,
        board: &Board,
    ) -> Result<Vec<Cell>, Unlistable> {
        let strategy: &mut dyn Strategy<G> = match *self {
            Builtin::Random => return Ok(game.moves(board)),
            Builtin::Blocker => &mut Blocker,
            Builtin::Strategist => &mut G::Strategist::default(),
            Builtin::Minimax { depth, nodes } => &mut Minimax::new(depth, nodes),
            Builtin::Mcts { .. } | Builtin::Adaptive { .. } => return Err(Unlistable),
        };
        let mut moves = Vec::new();
        if !board.is_over() {
            strategy.shortlist(game, board, &mut moves);
        }
        Ok(moves)
    }
}

#[cfg(test)]
mod tests;
