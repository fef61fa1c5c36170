//! The `game` table of a board game: its fields, its methods and a bot's answer.

use super::answer::{read_cell, read_column, read_plain_cell};
use super::host::{Scripted, SetUp, Stack, expect_game, held, reserve, set_size};
use super::{board_tables, position};
use crate::arbiter::Fault;
use crate::rules::{Board, BoardGame, Cell, Game, Illegal, Rng, Seat};
use crate::sandbox::vm::{Interrupted, Kind, Pool, Reply, Slot, Table};

/// The part of `game` that differs from one board game to another.
pub(crate) trait ScriptedBoard: BoardGame + Clone {
    /// The value of `game.kind`.
    const KIND: &str;

    /// Adds its own fields, and calls [`install`].
    fn install<'a>(&self, set_up: &SetUp<'a, Self>, game: &Table<'a>);

    /// Plays uniformly random moves from an open position to the end, and gives the winner and the
    /// price in steps. `board` and `cells` are scratch space afterwards.
    fn play_out(
        &self,
        board: &mut Board,
        cells: &mut Vec<Cell>,
        rng: &mut Rng,
    ) -> (Option<Seat>, u64);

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
    const KIND: &str = <G as ScriptedBoard>::KIND;

    fn install<'a>(&self, set_up: &SetUp<'a, G>, game: &Table<'a>) {
        ScriptedBoard::install(self, set_up, game);
    }

    fn withheld(&self) -> Vec<&'static str> {
        self.variant().withheld()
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
pub(crate) fn install<'a, G: ScriptedBoard>(
    rules: &G,
    set_up: &SetUp<'a, G>,
    game: &Table<'a>,
) -> Table<'a> {
    let (width, height) = (rules.width(), rules.height());
    set_size(game, width, height);
    set_up.define(game, "grid", |stack| copy_board::<G>(stack, true));
    set_up.define(game, "flat", |stack| copy_board::<G>(stack, false));
    let variant = rules.variant();
    game.set("gravity", variant.gravity);
    game.set("misere", variant.misere);
    game.set("exact", variant.exact);
    game.set("wrap", variant.wrap);
    if !variant.without_wins {
        set_up.define(game, "wins", |stack| test_move(stack, "wins", G::wins));
        set_up.define(game, "loses", |stack| test_move(stack, "loses", G::loses));
    }
    if !variant.without_position {
        set_up.define(game, "position", position::new::<G>);
    }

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
    position::install(rules, set_up)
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
    if count > 0
        && let Some(col) = read_column(stack, 1)?
    {
        let host = stack.host();
        return Ok(host.game.landing(&host.state, col)?);
    }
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
            let number = cell_number(&host.game, &host.state, Cell::at(row, col));
            let marker = match number {
                0 => 2,
                ..0 => 5,
                _ => 3 + i32::from(number != me.number() as i64),
            };
            match marker <= given {
                true => stack.push_copy(marker),
                false => stack.push_integer(number),
            }
            stack.set_entry(-2, if in_rows { col } else { row * width + col })?;
        }
        if in_rows {
            stack.set_entry(-2, row)?;
        }
    }
    Ok(1)
}

/// What `game.board` has for a cell.
#[inline]
pub(crate) fn cell_number(game: &impl BoardGame, board: &Board, cell: Cell) -> i64 {
    game.owner(board, cell)
        .map_or_else(|| -i64::from(game.is_blocked(cell)), |it| it.number() as i64)
}

/// `game:wins` and `game:loses`.
#[inline]
fn test_move<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
    method: &str,
    test: impl Fn(&G, &Board, Cell, Seat) -> bool,
) -> Reply {
    expect_game(stack, method)?;
    let (target, seat) = read_move_and_seat(stack, method)?;
    let host = stack.host();
    let (game, board) = (&host.game, &host.state);
    let holds = target
        .cell(game, board)
        .is_ok_and(|cell| test(game, board, cell, seat.unwrap_or(host.seat)));
    stack.push_boolean(holds);
    Ok(1)
}

/// A move as a method is given it.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Cell(Cell),
    Column(usize),
}

impl Target {
    /// Reads the `count` arguments after the receiver.
    #[inline(always)]
    pub fn read<G: BoardGame + Clone>(
        stack: &mut Stack<'_, G>,
        count: i32,
    ) -> Result<Target, Fault> {
        match read_column(stack, 2)? {
            Some(col) => Ok(Target::Column(col)),
            None => read_cell(stack, 2, count).map(Target::Cell),
        }
    }

    #[inline]
    pub fn cell(self, game: &impl BoardGame, board: &Board) -> Result<Cell, Illegal> {
        match self {
            Target::Cell(cell) => Ok(cell),
            Target::Column(col) => game.landing(board, col),
        }
    }
}

/// The arguments of any `wins` or `loses` method.
#[inline]
pub(crate) fn read_move_and_seat<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
    method: &str,
) -> Result<(Target, Option<Seat>), String> {
    let steps = 4 + stack.host().game.run_test_steps();
    stack.charge(steps)?;
    let target =
        Target::read(stack, 1).map_err(|fault| format!("{method}: {}", fault.message()))?;
    if matches!(stack.kind(3), Kind::Absent | Kind::Nil) {
        return Ok((target, None));
    }
    let (number, seats) = (stack.integer_argument(3)?, stack.host().game.seats());
    let seat =
        usize::try_from(number).ok().filter(|&number| number <= seats).and_then(Seat::from_number);
    let seat = seat
        .ok_or_else(|| format!("{method}: there is no seat {number}; seats run from 1 to {seats}. Give a row and a column as {{row, col}}"))?;
    Ok((target, Some(seat)))
}
