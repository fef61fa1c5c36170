//! The one way in which time cuts a search short, for `ttt engine`. No other search has a deadline.

use std::cell::Cell;
use std::time::Instant;

thread_local! {
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Has the searches within `work` give their best move so far at `deadline`.
pub(crate) fn with_deadline<T>(deadline: Instant, work: impl FnOnce() -> T) -> T {
    let outer = DEADLINE.replace(Some(deadline));
    let result = work();
    DEADLINE.set(outer);
    result
}

#[cold]
pub(super) fn has_passed() -> bool {
    DEADLINE.get().is_some_and(|deadline| Instant::now() >= deadline)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{BoardGame, Grid};
    use crate::rules::Rng;
    use crate::search::{MAX_DEPTH, MAX_PLAYOUTS, Mcts, best_moves};

    #[test]
    fn searches_with_no_time_and_endless_budgets_give_a_legal_move() {
        let game = Grid::new(15, 15, 5, 2).unwrap();
        let (board, mut moves) = (game.empty_board(), Vec::new());
        with_deadline(Instant::now(), || {
            best_moves(&game, &board, MAX_DEPTH, u64::MAX, &mut moves);
            assert!(!moves.is_empty());
            moves
                .push(Mcts::default().choose(&game, &board, &[], MAX_PLAYOUTS, &mut Rng::new(1)).0);
        });
        assert!(moves.iter().all(|&cell| game.check(&board, cell).is_ok()) && !has_passed());
    }
}
