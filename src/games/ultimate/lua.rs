//! The `game` table of Ultimate, and what its positions add.

use super::search::playout;
use super::{Boards, Ultimate};
use crate::bots::lua::board_api::{self, ScriptedBoard, cell_table, install_grid};
use crate::bots::lua::board_tables::{fill_moves, result_number};
use crate::bots::lua::host::{Host, SetUp, Stack, held, reserve, set_field};
use crate::bots::lua::position::{Position, read_coordinates, this};
use crate::rules::{Board, Cell, Rng, Seat, bits};
use crate::sandbox::vm::{Interrupted, Pool, Reply, Slot, Table};

/// Ultimate's `boards` and its rows, and the nine values of `active`.
const BOARDS: Slot = held::own_slot(0);
const BOARDS_ROWS: Pool = held::own_pool(0);
const ACTIVES: Pool = held::own_pool(1);
const BOARDS_NAME: Slot = held::own_slot(1);
const ACTIVE_NAME: Slot = held::own_slot(2);

impl ScriptedBoard for Ultimate {
    const KIND: &str = "ultimate";

    fn install<'a>(&self, set_up: &SetUp<'a, Ultimate>, game: &Table<'a>) {
        game.set("in_a_row", 3_usize);
        game.set("tiebreak", self.tiebreak().name());
        install_grid(set_up, BOARDS, BOARDS_ROWS, 3, 3);
        set_up.hold_pool(ACTIVES, Cell::all(3, 3).map(|cell| cell_table(set_up, cell)));
        reserve(set_up, game, &[(BOARDS_NAME, "boards"), (ACTIVE_NAME, "active")]);
        let methods = board_api::install(self, set_up, game);
        set_up.define(&methods, "board", position_board);
        set_up.define(&methods, "active", position_active);
    }

    fn play_out(&self, board: &mut Board, _: &mut Vec<Cell>, rng: &mut Rng) -> (Option<Seat>, u64) {
        let (mover, placed, boards) = (board.mover(), board.placed(), Boards::of_mut(board));
        let winner = playout(self, boards, mover, rng);
        let marks: usize =
            boards.marks.as_flattened().iter().copied().map(bits::count_of_nine).sum();
        (winner, 8 + 2 * (marks - placed) as u64)
    }

    fn fill(stack: &mut Stack<'_, Ultimate>) -> Result<(), Interrupted> {
        let states: [i8; 9] =
            std::array::from_fn(|at| small_board(stack.host(), Cell::at(at / 3, at % 3)));
        stack.fill_grid(BOARDS, BOARDS_ROWS, 3, &states)?;
        set_field(stack, BOARDS_NAME, BOARDS)?;
        Ultimate::update(stack, &[])
    }

    #[inline]
    fn update(stack: &mut Stack<'_, Ultimate>, news: &[Cell]) -> Result<(), Interrupted> {
        for cell in news {
            let small = Cell::at(cell.row() / 3, cell.col() / 3);
            let state = small_board(stack.host(), small);
            if state != 0 {
                stack.update_grid(BOARDS_ROWS, small, state);
            }
        }
        fill_moves(stack)?;
        let host = stack.host();
        let active = host.game.active(&host.state).map(|(row, col)| row * 3 + col);
        stack.link_entry(held::GAME, ACTIVE_NAME, ACTIVES, active)
    }
}

/// An entry of `game.boards`.
#[inline]
fn small_board(host: &Host<Ultimate>, small: Cell) -> i8 {
    result_number(host.game.small_board(&host.state, small.row(), small.col())).unwrap_or(0) as i8
}

fn position_board(stack: &mut Stack<'_, Ultimate>) -> Reply {
    this(stack, "board")?;
    let small = read_coordinates(stack, 3, 3)?;
    let Position { game, board, .. } = this(stack, "board")?;
    let state = small
        .map(|small| result_number(game.small_board(board, small.row(), small.col())).unwrap_or(0));
    stack.push_integer(state);
    Ok(1)
}

fn position_active(stack: &mut Stack<'_, Ultimate>) -> Reply {
    let Position { game, board, .. } = this(stack, "active")?;
    match game.active(board) {
        Some((row, col)) => stack.push_pool_entry(ACTIVES, row * 3 + col),
        None => stack.push_nil(),
    }
    Ok(1)
}
