//! Asks a person for a move on a board.

use std::io;
use std::time::Duration;

use super::Viewer;
use super::keyboard::{Keyboard, Typed};
use super::style::{BAD, paint};
use crate::executor::{Frame, Session};
use crate::rules::{Cell, Seat};

const CELL_HELP: &str = "Type a cell: its column's letter, then its row's number, such as b2.";
const COLUMN_HELP: &str = "Type the letter of the column to drop a piece into, such as b.";
const COMMAND_HELP: &str = "Or type hint for advice, undo to take back your last move, or quit.";

/// Asks until the move is legal. `None` means that the person has quit.
pub(super) fn ask(
    viewer: &mut Viewer<'_>,
    keyboard: &Keyboard,
    game: &mut dyn Session,
    seat: Seat,
) -> io::Result<Option<Vec<Frame>>> {
    let scene = game.scene(Some(seat));
    viewer.keep_position(&scene)?;
    let has_gravity = scene.variant.gravity;
    let help = format!("{}\n{COMMAND_HELP}", if has_gravity { COLUMN_HELP } else { CELL_HELP });
    // A column's letter is a move, even one that is also short for a command.
    let is_column =
        |text: &str| has_gravity && Cell::parse_column(text).is_some_and(|col| col < scene.width);
    loop {
        viewer.console.print(format_args!("{}, your move: ", viewer.labels.name(seat)))?;
        let Typed::Line(line) = keyboard.read(viewer.console, Duration::MAX)? else {
            return Ok(None);
        };
        let typed = line.to_lowercase();
        match if is_column(&typed) { "column" } else { typed.as_str() } {
            "q" | "quit" | "exit" => return Ok(None),
            "" | "?" | "help" => viewer.console.line(&help)?,
            "h" | "hint" => game.hint().map_or(Ok(()), |hint| viewer.console.line(hint.advice))?,
            "u" | "undo" => match &game.undo()[..] {
                [] => viewer.console.line("There is no move to take back.")?,
                // With several people, it may now be another's turn.
                moves => {
                    return viewer.take_back(moves, &game.scene(None)).map(|()| Some(Vec::new()));
                }
            },
            _ => match game.submit(&cell_name(&typed)) {
                Ok(frames) => return Ok(Some(frames)),
                Err(illegal) => viewer.console.line(format_args!(
                    "{} Try again, or type quit.",
                    paint(BAD, format_args!("{illegal}."))
                ))?,
            },
        }
    }
}

/// Also takes `b 2`, `2b`, and a row then a column as in `2,3`.
fn cell_name(typed: &str) -> String {
    let parts: Vec<&str> = typed.split([' ', ',', '\t']).filter(|part| !part.is_empty()).collect();
    if let [row, col] = parts[..]
        && let (Ok(row), Ok(col @ 1..)) = (row.parse::<u8>(), col.parse::<u8>())
    {
        return format!("{}{row}", Cell::column_name(usize::from(col) - 1));
    }
    let joined = parts.concat();
    let (digits, letters) =
        joined.split_at(joined.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    Some(format!("{letters}{digits}"))
        .filter(|name| name.parse::<Cell>().is_ok())
        .unwrap_or_else(|| typed.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cell_may_be_typed_in_several_ways() {
        assert_eq!(
            ["c2", "c 2", "2c", "2 3", "2,3", "oops 1"].map(super::cell_name),
            ["c2", "c2", "c2", "c2", "c2", "oops 1"]
        );
    }
}
