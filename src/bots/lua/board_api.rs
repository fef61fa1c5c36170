//! The `game` table of a board game: its fields, its methods and a bot's answer.

use super::answer::{read_cell, read_plain_cell};
use super::host::{Scripted, SetUp, Stack, expect_game, held, reserve, set_size};
use super::{board_tables, position};
use crate::arbiter::Fault;
use crate::rules::{BoardGame, Cell, Game, Seat};
use crate::sandbox::vm::{Interrupted, Kind, Pool, Reply, Slot, Table};

/// The part of `game` that differs from one board game to another.
pub(crate) trait ScriptedBoard: BoardGame + Clone {
    /// Adds its own fields, and calls [`install`].
    fn install<'a>(&self, set_up: &SetUp<'a, Self>, game: &Table<'a>);

    /// Fills its own tables, and `moves`.
    fn fill(stack: &mut Stack<'_, Self>) -> Result<(), Interrupted> {
        board_tables::fill_moves(stack)
    }

    /// The same, where all was right before the moves in `news`.
    fn update(stack: &mut Stack<'_, Self>, _news: &[Cell]) -> Result<(), Interrupted> {
        Self::fill(stack)
    }
}

impl<G: ScriptedBoard> Scripted for G {
    fn install<'a>(&self, set_up: &SetUp<'a, G>, game: &Table<'a>) {
        ScriptedBoard::install(self, set_up, game);
    }

    fn prepare(stack: &mut Stack<'_, G>) -> Result<(), Interrupted> {
        board_tables::prepare(stack)
    }

    #[inline]
    fn refresh(stack: &mut Stack<'_, G>, history: &[Cell]) -> Result<(), Interrupted> {
        board_tables::refresh(stack, history)
    }

    #[inline]
    fn read_answer(stack: &mut Stack<'_, G>) -> Result<Option<Cell>, Fault> {
        read_answer(stack).map(Some)
    }
}

/// Adds what every board game has, and gives the table of positions' methods.
pub(crate) fn install<'a, G: BoardGame + Clone>(
    rules: &G,
    set_up: &SetUp<'a, G>,
    game: &Table<'a>,
) -> Table<'a> {
    let (width, height) = (rules.width(), rules.height());
    set_size(game, width, height);
    set_up.define(game, "grid", |stack| copy_board::<G>(stack, true));
    set_up.define(game, "flat", |stack| copy_board::<G>(stack, false));
    set_up.define(game, "wins", wins::<G>);
    set_up.define(game, "position", position::new::<G>);

    let printable = set_up.table(0, 0);
    set_up.define(&printable, "__tostring", cell_name::<G>);
    let cell = |cell| {
        let table = cell_table(set_up, cell);
        table.set_metatable(&printable);
        table
    };
    set_up.hold_pool(held::CELLS, Cell::all(width, height).map(cell));
    set_up.hold(held::ROW_NAME, "row");
    set_up.hold(held::COL_NAME, "col");
    install_grid(set_up, held::BOARD, held::BOARD_ROWS, width, height);
    for list in [held::MOVES, held::HISTORY] {
        set_up.hold(list, &set_up.table(width * height, 0));
    }
    let names = [
        (held::BOARD_NAME, "board"),
        (held::MOVES_NAME, "moves"),
        (held::HISTORY_NAME, "history"),
        (held::LAST_NAME, "last"),
    ];
    reserve(set_up, game, &names);
    position::install::<G>(set_up)
}

pub(crate) fn install_grid<G: Game>(
    set_up: &SetUp<'_, G>,
    grid: Slot,
    rows: Pool,
    width: usize,
    height: usize,
) {
    set_up.hold(grid, &set_up.table(height, 0));
    set_up.hold_pool(rows, (0..height).map(|_| set_up.table(width, 0)));
}

pub(crate) fn cell_table<'a, G: Game>(set_up: &SetUp<'a, G>, cell: Cell) -> Table<'a> {
    let table = set_up.table(0, 2);
    table.set("row", cell.row() + 1);
    table.set("col", cell.col() + 1);
    table
}

/// The arbiter checks the move too, but cannot tell the line that returned it.
#[inline]
fn read_answer<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Result<Cell, Fault> {
    let count = stack.count();
    if let Some(cell) = read_plain_cell(stack, 1, count)
        && let host = stack.host()
        && host.game.check(&host.state, cell).is_ok()
    {
        return Ok(cell);
    }
    stack.note_returning_line();
    let cell = read_cell(stack, 1, count)?;
    let host = stack.host();
    host.game.check(&host.state, cell)?;
    Ok(cell)
}

fn cell_name<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    stack.charge(8)?;
    let cell = read_cell(stack, 1, 1).ok();
    stack.push_bytes(cell.map_or_else(|| "(not a cell)".into(), String::from).as_bytes())?;
    Ok(1)
}

/// `game:grid()` and `game:flat()`. A marker that is left out stays the number that `board` has.
fn copy_board<G: BoardGame + Clone>(stack: &mut Stack<'_, G>, in_rows: bool) -> Reply {
    expect_game(stack, if in_rows { "grid" } else { "flat" })?;
    let given = stack.count();
    let host = stack.host();
    let (width, height, me) = (host.game.width(), host.game.height(), host.seat);
    stack.charge((width * height) as u64)?;
    stack.push_table(if in_rows { height } else { width * height })?;
    for row in 0..height {
        if in_rows {
            stack.push_table(width)?;
        }
        for col in 0..width {
            let host = stack.host();
            let owner = host.game.owner(&host.state, Cell::at(row, col));
            match owner.map_or(2, |seat| if seat == me { 3 } else { 4 }) {
                marker if marker <= given => stack.push_copy(marker),
                _ => stack.push_integer(owner.map_or(0, |seat| seat.number() as i64)),
            }
            stack.set_entry(-2, if in_rows { col } else { row * width + col })?;
        }
        if in_rows {
            stack.set_entry(-2, row)?;
        }
    }
    Ok(1)
}

fn wins<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    expect_game(stack, "wins")?;
    let (cell, seat) = read_move_and_seat(stack)?;
    let host = stack.host();
    let wins = host.game.wins(&host.state, cell, seat.unwrap_or(host.seat));
    stack.push_boolean(wins);
    Ok(1)
}

/// The arguments of either `wins` method.
pub(crate) fn read_move_and_seat<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
) -> Result<(Cell, Option<Seat>), String> {
    stack.charge(4)?;
    let cell = read_cell(stack, 2, 1).map_err(|fault| format!("wins: {}", fault.message()))?;
    if matches!(stack.kind(3), Kind::Absent | Kind::Nil) {
        return Ok((cell, None));
    }
    let (number, seats) = (stack.integer_argument(3)?, stack.host().game.seats());
    let seat =
        usize::try_from(number).ok().filter(|&number| number <= seats).and_then(Seat::from_number);
    let seat = seat
        .ok_or_else(|| format!("wins: there is no seat {number}; seats run from 1 to {seats}. Give a row and a column as {{row, col}}"))?;
    Ok((cell, Some(seat)))
}
