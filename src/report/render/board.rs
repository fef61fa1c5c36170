//! Draws a scene as lines of text.

use std::collections::BTreeMap;

use anstyle::Style;

use super::letters;
use super::style::{BOLD, DIM, NOTABLE, padded, paint, seat_fill, seat_style};
use crate::rules::scene::{Group, Scene};
use crate::rules::{Cell, Piece};
use crate::support::text;

/// The characters that are not pieces. Piped output keeps to ASCII.
struct Symbols {
    empty: &'static str,
    blocked: &'static str,
    /// A legal cell, where not every empty one is.
    playable: &'static str,
    down: &'static str,
    across: &'static str,
    crossing: &'static str,
}

const ASCII: Symbols =
    Symbols { empty: ".", blocked: "/", playable: "_", down: "|", across: "-", crossing: "+" };
const UNICODE: Symbols =
    Symbols {
        empty: "·", blocked: "▒", playable: "_", down: "│", across: "─", crossing: "┼"
    };

/// The board with its coordinates. The last move is in [brackets], and the winning line between
/// *stars*.
pub(crate) fn draw(scene: &Scene, pieces: &[Piece], is_terminal: bool) -> String {
    if scene.words.is_some() {
        return letters::draw_tiles(scene, is_terminal);
    }
    draw_labelled(scene, pieces, is_terminal, &BTreeMap::new())
}

/// The same board, with a few ASCII characters in place of some empty cells.
pub(crate) fn draw_labelled(
    scene: &Scene,
    pieces: &[Piece],
    is_terminal: bool,
    labels: &BTreeMap<Cell, (Style, String)>,
) -> String {
    let symbols = if is_terminal { &UNICODE } else { &ASCII };
    let inner = pieces
        .iter()
        .map(Piece::width)
        .chain([Cell::column_name(scene.width - 1).len()])
        .chain(labels.values().map(|(_, label)| label.len()))
        .max()
        .unwrap_or(1);
    let margin = scene.height.to_string().len() + 1;
    let side = scene.groups.first().map_or(usize::MAX, |group| group.side);
    let line = |start: String, divider: &str, cell: &dyn Fn(usize) -> String| {
        let divided = |col: usize| {
            if col > 0 && col.is_multiple_of(side) {
                format!("{divider}{}", cell(col))
            } else {
                cell(col)
            }
        };
        start + &(0..scene.width).map(divided).collect::<String>()
    };

    let heading = |col| format!(" {} ", padded(&Cell::column_name(col), inner));
    let mut lines = vec![paint(DIM, line(" ".repeat(margin + 1), " ", &heading).trim_end())];
    for row in 0..scene.height {
        if row > 0 && row.is_multiple_of(side) {
            lines.push(paint(
                DIM,
                line(" ".repeat(margin + 1), symbols.crossing, &|_| {
                    symbols.across.repeat(inner + 2)
                }),
            ));
        }
        let number = paint(DIM, format_args!("{:>margin$} ", row + 1));
        let cells =
            line(number, &paint(DIM, symbols.down), &|col| match labels.get(&Cell::at(row, col)) {
                Some((style, label)) => paint(*style, format_args!(" {} ", padded(label, inner))),
                None => draw_cell(scene, Cell::at(row, col), pieces, inner, symbols),
            });
        // Beside the middle rows, the small boards as one board.
        let overview = scene.groups.chunks(3).nth(row.wrapping_sub(3)).into_iter().flatten();
        let overview: String =
            overview.map(|group| draw_group(group, pieces, inner, symbols)).collect();
        lines.push(if overview.is_empty() { cells } else { format!("{cells}    {overview}") });
    }
    lines.join("\n") + "\n"
}

fn draw_cell(
    scene: &Scene,
    cell: Cell,
    pieces: &[Piece],
    inner: usize,
    symbols: &Symbols,
) -> String {
    let (tile, group) = (scene.tile(cell), scene.group_of(cell));
    if tile.blocked {
        // It fills the cell, so no piece can look like it.
        return paint(DIM, symbols.blocked.repeat(inner + 2));
    }
    let is_winning = group.is_none() && scene.line.contains(&cell);
    let is_playable = tile.playable && (group.is_some() || scene.variant.gravity);
    let (left, right) = match scene.last == Some(cell) {
        true if !is_winning => ("[", "]"),
        _ if is_winning => ("*", "*"),
        _ => (" ", " "),
    };
    let mark = match tile.owner {
        Some(seat) => pieces[seat.index()].as_str(),
        None if is_playable => symbols.playable,
        None => symbols.empty,
    };
    let style = match (group.and_then(|group| group.owner), tile.owner) {
        (Some(owner), _) => seat_fill(owner),
        (None, Some(seat)) if is_winning && scene.last == Some(cell) => seat_fill(seat).underline(),
        (None, Some(seat)) if is_winning => seat_fill(seat),
        (None, Some(_)) if group.is_some_and(|group| group.closed) => DIM,
        (None, Some(seat)) => seat_style(seat),
        (None, None) if is_playable => NOTABLE,
        (None, None) => DIM,
    };
    paint(style, format_args!("{left}{}{right}", padded(mark, inner)))
}

fn draw_group(group: &Group, pieces: &[Piece], inner: usize, symbols: &Symbols) -> String {
    let (style, mark): (Style, _) = match group.owner {
        Some(seat) if group.winning => {
            return paint(
                seat_fill(seat),
                format_args!("*{}*", padded(pieces[seat.index()].as_str(), inner)),
            );
        }
        Some(seat) => (seat_style(seat), pieces[seat.index()].as_str()),
        None if group.closed => (BOLD, "="),
        None if group.active => (NOTABLE, symbols.playable),
        None => (DIM, symbols.empty),
    };
    paint(style, format_args!(" {} ", padded(mark, inner)))
}

/// "a1, b2 or c3". A long list is cut short.
pub(crate) fn list_moves(cells: &[Cell]) -> String {
    const SHOWN: usize = 12;
    let more = (cells.len() > SHOWN).then(|| format!("{} more", cells.len() - SHOWN));
    text::listed(cells.iter().take(SHOWN).map(Cell::to_string).chain(more), "or")
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::*;
    use crate::games::{Grid, Ultimate};
    use crate::rules::{BoardGame, Game};
    use crate::testing::board_after;

    fn drawn(game: &(impl BoardGame + Clone), moves: &str, pieces: &[Piece]) -> String {
        let board = board_after(game, &moves.split(' ').collect::<Vec<_>>().into());
        super::super::style::plain(&draw(&game.scene(&board, None), pieces, false))
    }

    #[test]
    fn the_last_move_and_the_winning_line_are_marked() {
        let (grid, pieces) = (Grid::new(3, 3, 3, 2).unwrap(), Piece::defaults(2));
        assert_eq!(
            drawn(&grid, "a1 b2", &pieces),
            "    a  b  c\n 1  X  .  .\n 2  . [O] .\n 3  .  .  .\n"
        );
        assert_eq!(
            drawn(&grid, "a3 a1 b2 a2 c1", &pieces),
            "    a  b  c\n 1  O  . *X*\n 2  O *X* .\n 3 *X* .  .\n"
        );
    }

    #[test]
    fn wide_pieces_keep_the_columns_straight() {
        let pieces = ["🦊", "o"].map(|piece| piece.parse().unwrap());
        let text = drawn(&Grid::new(3, 3, 3, 2).unwrap(), "a1 b1 b2 a3", &pieces);
        assert!(text.lines().all(|line| line.width() == 13), "{text}");
    }

    #[test]
    fn ultimate_shows_won_boards_and_the_one_to_play_in() {
        let text = drawn(&Ultimate::default(), "a2 a4 b2 d4 c2", &Piece::defaults(2));
        let lines: Vec<_> = text.lines().collect();
        assert_eq!(lines[4], "   ---------+---------+---------");
        assert_eq!(lines[5], " 4  O  .  . | O  .  . | _  _  _      X  .  .");
        assert_eq!(lines[6], " 5  .  .  . | .  .  . | _  _  _      .  .  _");
    }
}
