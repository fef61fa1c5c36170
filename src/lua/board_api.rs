//! The `game` table of `grid` and `ultimate`: its fields, its methods and a bot's answer.

use mlua::Table;

use super::answer::{read_cell, read_plain_cell};
use super::board_tables;
use super::host::{Builder, Scripted, Stack, expect_game, held};
use super::position;
use super::vm::{Kind, Reply, Slot};
use crate::arbiter::Fault;
use crate::games::{BoardGame, Grid, Ultimate};
use crate::rules::{Cell, Game, Seat};

#[expect(private_interfaces, reason = "as on the trait")]
impl Scripted for Grid {
    fn install(&self, builder: &Builder<'_>, game: &Table) -> mlua::Result<()> {
        game.set("kind", "grid")?;
        game.set("in_a_row", self.in_a_row())?;
        install(self, builder, game).map(drop)
    }

    fn prepare(stack: &mut Stack<'_, Grid>) {
        board_tables::prepare(stack);
    }

    #[inline]
    fn refresh(stack: &mut Stack<'_, Grid>, history: &[Cell]) {
        board_tables::refresh(stack, history);
    }

    #[inline]
    fn read_answer(stack: &mut Stack<'_, Grid>) -> Result<Option<Cell>, Fault> {
        read_answer(stack).map(Some)
    }
}

#[expect(private_interfaces, reason = "as on the trait")]
impl Scripted for Ultimate {
    fn install(&self, builder: &Builder<'_>, game: &Table) -> mlua::Result<()> {
        game.set("kind", "ultimate")?;
        game.set("in_a_row", 3)?;
        game.set("tiebreak", self.tiebreak().name())?;
        install_grid(builder, [held::BOARDS, held::BOARDS_ROWS], 3, 3)?;
        builder.hold(
            held::ACTIVES,
            builder.list(Cell::all(3, 3).map(|cell| cell_table(builder, cell)))?,
        )?;
        reserve(builder, game, &[(held::BOARDS_NAME, "boards"), (held::ACTIVE_NAME, "active")])?;
        position::install_ultimate(builder, &install(self, builder, game)?)
    }

    fn prepare(stack: &mut Stack<'_, Ultimate>) {
        board_tables::prepare(stack);
    }

    #[inline]
    fn refresh(stack: &mut Stack<'_, Ultimate>, history: &[Cell]) {
        board_tables::refresh(stack, history);
    }

    #[inline]
    fn read_answer(stack: &mut Stack<'_, Ultimate>) -> Result<Option<Cell>, Fault> {
        read_answer(stack).map(Some)
    }
}

/// Gives the table of positions' methods.
fn install<G: BoardGame + Clone>(
    rules: &G,
    builder: &Builder<'_>,
    game: &Table,
) -> mlua::Result<Table> {
    let (lua, width, height) = (builder.lua, rules.width(), rules.height());
    set_size(game, width, height)?;
    builder.define(game, "grid", |stack| copy_board::<G>(stack, true))?;
    builder.define(game, "flat", |stack| copy_board::<G>(stack, false))?;
    builder.define(game, "wins", wins::<G>)?;
    builder.define(game, "position", position::new::<G>)?;

    let printable = lua.create_table()?;
    builder.define(&printable, "__tostring", cell_name::<G>)?;
    let cell = |cell| {
        let table = cell_table(builder, cell)?;
        table.set_metatable(Some(printable.clone()))?;
        Ok(table)
    };
    builder.hold(held::CELLS, builder.list(Cell::all(width, height).map(cell))?)?;
    builder.hold(held::ROW_NAME, "row")?;
    builder.hold(held::COL_NAME, "col")?;
    install_grid(builder, [held::BOARD, held::BOARD_ROWS], width, height)?;
    for list in [held::MOVES, held::HISTORY] {
        builder.hold(list, lua.create_table_with_capacity(width * height, 0)?)?;
    }
    let names = [
        (held::BOARD_NAME, "board"),
        (held::MOVES_NAME, "moves"),
        (held::HISTORY_NAME, "history"),
        (held::LAST_NAME, "last"),
    ];
    reserve(builder, game, &names)?;
    position::install::<G>(builder)
}

pub(super) fn set_size(game: &Table, width: usize, height: usize) -> mlua::Result<()> {
    game.set("width", width)?;
    game.set("height", height)?;
    game.set("size", (width == height).then_some(width))
}

/// Holds the names of fields that change, and makes room for them in `game`.
pub(super) fn reserve(
    builder: &Builder<'_>,
    game: &Table,
    names: &[(Slot, &str)],
) -> mlua::Result<()> {
    names.iter().try_for_each(|&(slot, name)| {
        game.set(name, false)?;
        builder.hold(slot, name)
    })
}

fn install_grid(
    builder: &Builder<'_>,
    [grid, rows]: [Slot; 2],
    width: usize,
    height: usize,
) -> mlua::Result<()> {
    builder.hold(grid, builder.lua.create_table_with_capacity(height, 0)?)?;
    builder.hold(
        rows,
        builder.list((0..height).map(|_| builder.lua.create_table_with_capacity(width, 0)))?,
    )
}

fn cell_table(builder: &Builder<'_>, cell: Cell) -> mlua::Result<Table> {
    builder.lua.create_table_from([("row", cell.row() + 1), ("col", cell.col() + 1)])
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
    stack.charge(8);
    let cell = read_cell(stack, 1, 1).ok();
    let host = stack.host();
    host.bytes = cell.map_or_else(|| "(not a cell)".into(), String::from).into_bytes();
    stack.push_bytes_of(|host| &host.bytes);
    Ok(1)
}

/// `game:grid()` and `game:flat()`. A marker that is left out stays the number that `board` has.
fn copy_board<G: BoardGame + Clone>(stack: &mut Stack<'_, G>, in_rows: bool) -> Reply {
    expect_game(stack, if in_rows { "grid" } else { "flat" })?;
    let given = stack.count();
    let host = stack.host();
    let (width, height, me) = (host.game.width(), host.game.height(), host.seat);
    stack.charge((width * height) as u64);
    stack.push_table(if in_rows { height } else { width * height });
    for row in 0..height {
        if in_rows {
            stack.push_table(width);
        }
        for col in 0..width {
            let host = stack.host();
            let owner = host.game.owner(&host.state, Cell::at(row, col));
            match owner.map_or(2, |seat| if seat == me { 3 } else { 4 }) {
                marker if marker <= given => stack.push_copy(marker),
                _ => stack.push_integer(owner.map_or(0, |seat| seat.number() as i64)),
            }
            stack.set_entry(-2, if in_rows { col } else { row * width + col });
        }
        if in_rows {
            stack.set_entry(-2, row);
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
pub(super) fn read_move_and_seat<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
) -> Result<(Cell, Option<Seat>), String> {
    stack.charge(4);
    let cell = read_cell(stack, 2, 1).map_err(|fault| format!("wins: {}", fault.message()))?;
    if matches!(stack.kind(3), Kind::Absent | Kind::Nil) {
        return Ok((cell, None));
    }
    let (number, seats) = (stack.integer_argument(3), stack.host().game.seats());
    let seat =
        usize::try_from(number).ok().filter(|&number| number <= seats).and_then(Seat::from_number);
    let seat = seat
        .ok_or_else(|| format!("wins: there is no seat {number}; seats run from 1 to {seats}. Give a row and a column as {{row, col}}"))?;
    Ok((cell, Some(seat)))
}
