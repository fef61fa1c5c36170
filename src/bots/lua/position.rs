//! The scratch positions that `game:position()` gives for search.
//!
//! A position is plain words inside the VM, so that it counts toward the bot's memory and goes
//! with its snapshots: a board, the number of moves played on it, and for each what came before.

use super::answer::on_grid;
use super::board_api::{ScriptedBoard, Target, cell_number, read_move_and_seat};
use super::board_tables::result_number;
use super::host::{Host, Progress, SetUp, Stack, expect_game, held};
use crate::rules::{Board, BoardGame, Cell, Seat};
use crate::sandbox::vm::{Interrupted, Kind, Reply, Table};

/// Stands in the trail for "no move came before".
const NO_CELL: [u8; 2] = [u8::MAX; 2];

pub(crate) struct Position<'a, G> {
    pub game: &'a G,
    pub board: &'a mut Board,
    played: &'a mut u64,
    trail: &'a mut [[u8; 2]],
    cells: &'a mut Vec<Cell>,
    spare_board: &'a mut Vec<u64>,
    progress: &'a mut Progress,
}

/// Gives the table of methods.
pub(crate) fn install<'a, G: ScriptedBoard>(rules: &G, set_up: &SetUp<'a, G>) -> Table<'a> {
    let methods = set_up.table(0, 0);
    set_up.define(&methods, "moves", moves::<G>);
    set_up.define(&methods, "play", play::<G>);
    set_up.define(&methods, "undo", undo::<G>);
    set_up.define(&methods, "turn", turn::<G>);
    set_up.define(&methods, "at", at::<G>);
    set_up.define(&methods, "copy", copy::<G>);
    set_up.define(&methods, "key", key::<G>);
    set_up.define(&methods, "winner", winner::<G>);
    set_up.define(&methods, "random_move", random_move::<G>);
    set_up.define(&methods, "playout", playout::<G>);
    if !rules.variant().without_wins {
        set_up.define(&methods, "wins", |stack| test_move(stack, "wins", G::wins));
        set_up.define(&methods, "loses", |stack| test_move(stack, "loses", G::loses));
    }
    let metatable = set_up.table(0, 1);
    metatable.set("__index", &methods);
    metatable.set("__name", "position");
    set_up.hold(held::POSITION, &metatable);
    methods
}

const PLAYOUT_ARGUMENT: &str = "position:playout takes no argument: it plays one game from the position as it is, so play any move first";

#[inline(always)]
pub(crate) fn this<'a, G: BoardGame + Clone>(
    stack: &'a mut Stack<'_, G>,
    method: &str,
) -> Result<Position<'a, G>, String> {
    let Some((host, words)) = stack.host_and_userdata(1, held::POSITION) else {
        return Err(needs_colon(method));
    };
    let Host { game, cells, spare_board, progress, .. } = host;
    let (board, rest) = words.split_at_mut(1 + game.body_words());
    let (played, trail) = rest.split_at_mut(1);
    Ok(Position {
        game,
        board: Board::from_words(board),
        played: &mut played[0],
        trail: bytemuck::cast_slice_mut(trail),
        cells,
        spare_board,
        progress,
    })
}

#[cold]
fn needs_colon(method: &str) -> String {
    format!("{method} is a method: write position:{method}(), with a colon")
}

pub(crate) fn new<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    expect_game(stack, "position")?;
    let Host { game, state, .. } = stack.host();
    let (board, empty) = (state.words().len(), game.width() * game.height() - state.placed());
    stack.charge(4)?;
    stack.push_userdata(held::POSITION, board + 1 + empty.div_ceil(4), 1, |host, _, words| {
        words[..board].copy_from_slice(host.state.words());
        words[board] = 0;
    })?;
    Ok(1)
}

fn copy<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    let position = this(stack, "copy")?;
    let length = position.board.words().len() + 1 + position.trail.len() / 4;
    stack.charge(4)?;
    stack
        .push_userdata(held::POSITION, length, 1, |_, model, words| words.copy_from_slice(model))?;
    Ok(1)
}

fn moves<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    let Position { game, board, cells, .. } = this(stack, "moves")?;
    let mut cells = std::mem::take(cells);
    game.moves_into(board, &mut cells);
    let (width, steps) = (game.width(), 2 + scan_steps(game));
    stack.push_cells(held::CELLS, width, &cells)?;
    stack.host().cells = cells;
    stack.charge(steps)?;
    Ok(1)
}

/// The price of going through the set of legal cells.
#[inline]
pub(crate) fn scan_steps(game: &impl BoardGame) -> u64 {
    (game.width() * game.height() / 128) as u64
}

fn random_move<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    let Position { game, board, progress, .. } = this(stack, "random_move")?;
    let cell = board.turn().and_then(|_| game.random_move(board, progress.rng()));
    let (width, steps) = (game.width(), 2 + scan_steps(game));
    match cell {
        Some(cell) => stack.push_pool_entry(held::CELLS, cell.index(width)),
        None => stack.push_nil(),
    }
    stack.charge(steps)?;
    Ok(1)
}

/// It pays afterwards, when its length is known. The board's size bounds that.
fn playout<G: ScriptedBoard>(stack: &mut Stack<'_, G>) -> Reply {
    let has_argument = stack.count() > 1;
    let Position { game, board, cells, spare_board, progress, .. } = this(stack, "playout")?;
    if has_argument {
        return Err(PLAYOUT_ARGUMENT.into());
    }
    let (winner, steps) = if board.is_over() {
        (board.winner(), 0)
    } else {
        board.words().clone_into(spare_board);
        let (winner, steps) = game.play_out(Board::from_words(spare_board), cells, progress.rng());
        (winner, steps + spare_board.len() as u64 / 4)
    };
    stack.charge(4 + steps)?;
    stack.push_integer(result_number(Some(winner)));
    Ok(1)
}

fn play<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    let steps = 2 + stack.host().game.run_test_steps();
    stack.charge(steps)?;
    let target = match Target::read(stack, stack.count() - 1) {
        Ok(target) => target,
        Err(fault) => {
            return this(stack, "play").and(Err(format!("position:play: {}", fault.message())));
        }
    };
    let Position { game, board, played, trail, .. } = this(stack, "play")?;
    let cell = target.cell(game, board).and_then(|cell| game.check(board, cell).map(|()| cell));
    let cell = cell.map_err(|illegal| format!("position:play: {illegal}"))?;
    trail[*played as usize] =
        board.last().map_or(NO_CELL, |last| [last.row() as u8, last.col() as u8]);
    *played += 1;
    game.place(board, cell);
    Ok(0)
}

fn undo<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    stack.charge(2)?;
    let Position { game, board, played, trail, .. } = this(stack, "undo")?;
    *played =
        played.checked_sub(1).ok_or("position:undo: no move has been played on this position")?;
    let before @ [row, col] = trail[*played as usize];
    game.unplace(board, (before != NO_CELL).then_some(Cell::new(row, col)));
    Ok(0)
}

fn turn<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    let seat = this(stack, "turn")?.board.mover();
    stack.push_integer(seat.number() as i64);
    Ok(1)
}

fn winner<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    let board = this(stack, "winner")?.board;
    let result = result_number(board.is_over().then(|| board.winner()));
    stack.push_integer(result);
    Ok(1)
}

/// `position:wins` and `position:loses`.
#[inline]
fn test_move<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
    method: &str,
    test: impl Fn(&G, &Board, Cell, Seat) -> bool,
) -> Reply {
    this(stack, method)?;
    let (target, seat) = read_move_and_seat(stack, method)?;
    let Position { game, board, .. } = this(stack, method)?;
    let seat = seat.unwrap_or(board.mover());
    let holds = target.cell(game, board).is_ok_and(|cell| test(game, board, cell, seat));
    stack.push_boolean(holds);
    Ok(1)
}

fn key<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    let Position { game, board, .. } = this(stack, "key")?;
    let (key, steps) = (game.key(board), 1 + game.seat_count() * game.height() / 2);
    stack.charge(steps as u64)?;
    stack.push_integer(key.cast_signed());
    Ok(1)
}

/// A row and a column, or a table that has them, counted from 0. `None` is off a board of this size.
pub(crate) fn read_coordinates<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
    width: usize,
    height: usize,
) -> Result<Option<Cell>, Interrupted> {
    let fields = (stack.kind(2) == Kind::Table)
        .then(|| stack.integer_fields(2, [held::ROW_NAME, held::COL_NAME]));
    let [row, col] = match fields.flatten() {
        Some(pair) => pair,
        None => [stack.integer_argument(2)?, stack.integer_argument(3)?],
    };
    Ok(on_grid(row, col, width, height))
}

fn at<G: BoardGame + Clone>(stack: &mut Stack<'_, G>) -> Reply {
    let game = this(stack, "at")?.game;
    let (width, height) = (game.width(), game.height());
    let cell = read_coordinates(stack, width, height)?;
    let Position { game, board, .. } = this(stack, "at")?;
    let owner = cell.map(|cell| cell_number(game, board, cell));
    stack.push_integer(owner);
    Ok(1)
}
