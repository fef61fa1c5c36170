//! Reads a cell in any of the forms in which a bot may give one.

use super::host::{Stack, held};
use crate::arbiter::{Fault, Reason};
use crate::rules::{BoardGame, Cell, Illegal};
use crate::sandbox::vm::{Interrupted, Kind};

const FORMS: &str = "Return one of game.moves, or a row and a column, or a name such as \"b2\".";
const SCORE_FIRST: &str = "Two values are read as a row and a column. If the first is a score, return only the second from move: local _, cell = search()";

fn refusal(message: impl Into<String>, advice: &str) -> Fault {
    Fault::new(Reason::Illegal, message).advise(advice)
}

/// Under gravity, the column that the value at `index` names by its letters alone.
#[inline(always)]
pub(crate) fn read_column<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
    index: i32,
) -> Result<Option<usize>, Interrupted> {
    if !stack.host().game.variant().gravity || stack.kind(index) != Kind::Text {
        return Ok(None);
    }
    parse_column(stack, index)
}

#[inline(never)]
fn parse_column<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
    index: i32,
) -> Result<Option<usize>, Interrupted> {
    let height = stack.host().game.height();
    stack.charge(16 + height as u64)?;
    let name = stack.bytes(index).filter(|name| name.len() <= 8);
    Ok(name.and_then(|name| Cell::parse_column(str::from_utf8(name).ok()?)))
}

/// Reads the cell that the `count` values from `first` on name. It is on the board.
#[inline(always)]
pub(crate) fn read_cell<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
    first: i32,
    count: i32,
) -> Result<Cell, Fault> {
    match read_plain_cell(stack, first, count) {
        Some(cell) => Ok(cell),
        None => read_other_forms(stack, first, count),
    }
}

/// The same for the commonest form, such as one of `game.moves`. It runs no Lua.
#[inline(always)]
pub(crate) fn read_plain_cell<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
    first: i32,
    count: i32,
) -> Option<Cell> {
    let [row, col] =
        (count > 0).then(|| stack.integer_fields(first, [held::ROW_NAME, held::COL_NAME]))??;
    on_grid(row, col, stack.host().game.width(), stack.host().game.height())
}

/// The cell at a row and a column that count from 1, if a board of this size has it.
#[inline]
pub(crate) fn on_grid(row: i64, col: i64, width: usize, height: usize) -> Option<Cell> {
    let is_on = (1..=height as i64).contains(&row) && (1..=width as i64).contains(&col);
    is_on.then(|| Cell::at(row as usize - 1, col as usize - 1))
}

#[inline(never)]
fn read_other_forms<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
    first: i32,
    count: i32,
) -> Result<Cell, Fault> {
    stack.charge(4)?;
    let (width, height) = (stack.host().game.width(), stack.host().game.height());
    let kind = |offset| if offset < count { stack.kind(first + offset) } else { Kind::Absent };
    let number = |offset| stack.number(first + offset).unwrap_or_default();
    let (row, col) = match [kind(0), kind(1), kind(2)] {
        [Kind::Table, ..] => read_table(stack, first)?,
        [Kind::Text, ..] => read_name(stack.bytes(first).unwrap_or_default())?,
        [Kind::Number, Kind::Number, Kind::Number] => return Err(too_many_numbers()),
        [Kind::Number, Kind::Number, _] => (number(0), number(1)),
        [Kind::Number, Kind::Absent, _] => {
            let index = on_board(number(0), "cell", width * height)?;
            return Ok(Cell::at(index / width, index % width));
        }
        [Kind::Number, other, _] => {
            let advice = match other {
                Kind::Table | Kind::Text => SCORE_FIRST,
                _ => FORMS,
            };
            return Err(refusal(format!("the move's column is {}", describe(other)), advice));
        }
        [Kind::Absent | Kind::Nil, ..] => {
            let advice = "Make sure that every path through the function ends in a return, such as: return game.moves[1]";
            return Err(refusal(format!("the move is {}", describe(kind(0))), advice));
        }
        [other, ..] => return Err(refusal(format!("the move is {}", describe(other)), FORMS)),
    };
    Ok(Cell::at(on_board(row, "row", height)?, on_board(col, "column", width)?))
}

fn read_table<G: BoardGame + Clone>(
    stack: &mut Stack<'_, G>,
    table: i32,
) -> Result<(f64, f64), Fault> {
    stack.push_field(table, c"row")?;
    stack.push_field(table, c"col")?;
    if stack.is_nil(-2) && stack.is_nil(-1) {
        stack.pop(2);
        stack.push_entry(table, 3)?;
        let has_third = stack.kind(-1) == Kind::Number;
        stack.pop(1);
        if has_third {
            return Err(too_many_numbers());
        }
        stack.push_entry(table, 1)?;
        stack.push_entry(table, 2)?;
    }
    let (pair, kinds) = (stack.number(-2).zip(stack.number(-1)), [stack.kind(-2), stack.kind(-1)]);
    stack.pop(2);
    pair.ok_or_else(|| match kinds {
        [Kind::Table, _] => refusal("the move is a list of tables, not one cell", FORMS),
        [row, col] => {
            let message = format!(
                "the move is a table whose row is {} and whose col is {}",
                describe(row),
                describe(col)
            );
            refusal(message, "A cell is a table such as {row = 1, col = 2}.")
        }
    })
}

fn read_name(name: &[u8]) -> Result<(f64, f64), Fault> {
    match String::from_utf8_lossy(&name[..name.len().min(64)]).parse::<Cell>() {
        Ok(cell) => Ok((cell.row() as f64 + 1.0, cell.col() as f64 + 1.0)),
        Err(illegal @ Illegal::RowZero) => {
            Err(refusal(illegal.to_string(), "The top left cell is a1."))
        }
        Err(illegal) if !name.is_empty() && name.iter().take(64).all(u8::is_ascii_digit) => {
            Err(refusal(
                illegal.to_string(),
                "If it is a row and a column, write: return row, col. If it is a cell's number, use tonumber().",
            ))
        }
        Err(illegal) => Err(refusal(illegal.to_string(), FORMS)),
    }
}

/// Turns a count from 1 into one from 0.
fn on_board(number: f64, what: &str, last: usize) -> Result<usize, Fault> {
    if number.fract() != 0.0 {
        let number = number.to_string().to_lowercase();
        let advice = "Dividing with / gives a fraction; // rounds down.";
        Err(refusal(format!("the move's {what} is {number}, which is not a whole number"), advice))
    } else if number < 1.0 {
        let advice = "The top left cell is row 1, column 1.";
        Err(refusal(format!("there is no {what} {}: {what}s count from 1", number as i64), advice))
    } else if number > last as f64 {
        let advice = "The board's size is in game.width and game.height, and the legal moves are in game.moves.";
        Err(refusal(
            format!(
                "{what} {} is off the board, whose {what}s run from 1 to {last}",
                number as i64
            ),
            advice,
        ))
    } else {
        Ok(number as usize - 1)
    }
}

fn too_many_numbers() -> Fault {
    refusal(
        "the move is three or more numbers",
        "Give two: the row and the column on the whole board.",
    )
}

pub(crate) fn describe(kind: Kind) -> &'static str {
    match kind {
        Kind::Absent => "missing",
        Kind::Nil => "nil",
        Kind::Boolean => "a boolean",
        Kind::Number => "a number",
        Kind::Text => "a string",
        Kind::Table => "a table",
        Kind::Function => "a function",
        Kind::Other => "a position or a coroutine",
    }
}
