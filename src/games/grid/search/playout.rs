//! Random games under rules in which a seat can run out of good moves. Evenly random moves squander
//! the threats and the safe cells that decide such a game, and so say next to nothing about it.

use super::tally::WinningCells;
use crate::games::Grid;
use crate::rules::{Board, BoardGame, Cell, Mechanics, Rng};

/// The most spare moves that a misère playout passes over in a turn. A large board has hundreds.
const SPARES_PASSED: usize = 6;

/// Plays to the end under misère rules. `moves` is scratch space.
pub(super) fn play_out_misere(
    grid: &Grid,
    board: &mut Board,
    moves: &mut Vec<Cell>,
    rng: &mut Rng,
) {
    grid.moves_into(board, moves);
    while !board.is_over() {
        let picked = pick_misere_move(grid, board, moves, rng);
        grid.place(board, moves.swap_remove(picked));
        if grid.variant().gravity {
            grid.moves_into(board, moves);
        }
    }
}

/// The index of a random move that is safe, if any is. A cell that would put the next seat out is
/// a spare move, which that seat cannot take away, so it is kept for last.
fn pick_misere_move(grid: &Grid, board: &Board, moves: &mut [Cell], rng: &mut Rng) -> usize {
    let (seat, next) = (board.mover(), board.next_mover());
    let (mut picked, mut spares) = (0, 0);
    for index in (0..moves.len()).rev() {
        moves.swap(rng.below(index + 1), index);
        if !grid.makes_run(board, moves[index], seat) {
            picked = index;
            if spares == SPARES_PASSED || !grid.makes_run(board, moves[index], next) {
                break;
            }
            spares += 1;
        }
    }
    picked
}

/// Plays to the end under gravity. Each seat takes a win and blocks the next seat's. Otherwise it
/// keeps from under the cells that win: first the next seat's, and then its own.
pub(super) fn play_out_gravity(
    grid: &Grid,
    board: &mut Board,
    moves: &mut Vec<Cell>,
    winning: &mut WinningCells,
    rng: &mut Rng,
) {
    let width = grid.width();
    grid.moves_into(board, moves);
    while let Some(seat) = board.turn() {
        let next = board.next_mover();
        let wins = |cell: Cell, seat| {
            winning.may_win(cell.index(width), seat) && grid.makes_run(board, cell, seat)
        };
        let urgent = |seat| moves.iter().position(|&cell| wins(cell, seat));
        let picked = urgent(seat).or_else(|| urgent(next)).unwrap_or_else(|| {
            let mut least = (u8::MAX, 0);
            for index in (0..moves.len()).rev() {
                moves.swap(rng.below(index + 1), index);
                let opens = |seat| above(moves[index]).is_some_and(|cell| wins(cell, seat));
                least = least.min((2 * u8::from(opens(next)) + u8::from(opens(seat)), index));
                if least.0 == 0 {
                    break;
                }
            }
            least.1
        });
        let cell = moves.swap_remove(picked);
        grid.place(board, cell);
        winning.add(grid.runs(), cell.index(width), seat);
        moves.extend(above(cell).filter(|cell| grid.is_legal(board, cell.index(width))));
    }
}

#[inline]
fn above(cell: Cell) -> Option<Cell> {
    Some(Cell::at(cell.row().checked_sub(1)?, cell.col()))
}
