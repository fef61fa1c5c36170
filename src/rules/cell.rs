//! A square of a board, and its name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Illegal;

/// A square of a board, written as a column letter and a row number: `a1` is top left, and
/// `aa` follows `z`. Cells sort in reading order.
///
/// ```
/// use ttt::rules::Cell;
///
/// let cell: Cell = "C2".parse()?;
/// assert_eq!((cell.row(), cell.col()), (1, 2));
/// assert_eq!(Cell::new(0, 26).to_string(), "aa1");
/// # Ok::<(), ttt::rules::Illegal>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String", into = "String")]
// One number, with the row in its high byte: reading a pair that was written apart stalls a
// processor. `ttt_Cell` in the VM's C is the same.
#[repr(transparent)]
pub struct Cell(u16);

impl Cell {
    /// The cell at this row and column, both counted from 0.
    #[inline]
    pub const fn new(row: u8, col: u8) -> Cell {
        Cell(u16::from_be_bytes([row, col]))
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn row(self) -> usize {
        (self.0 >> 8) as usize
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn col(self) -> usize {
        (self.0 & 255) as usize
    }

    /// The cell that is as far from `corner` as this one is from a1.
    #[inline]
    pub(crate) const fn moved_by(self, corner: Cell) -> Cell {
        Cell(self.0.wrapping_add(corner.0))
    }

    /// Every cell of a board, in reading order.
    pub fn all(width: usize, height: usize) -> impl Iterator<Item = Cell> + Clone {
        (0..height).flat_map(move |row| (0..width).map(move |col| Cell::at(row, col)))
    }

    #[inline]
    pub(crate) const fn at(row: usize, col: usize) -> Cell {
        Cell::new(row as u8, col as u8)
    }

    /// The position in reading order, from 0.
    #[inline]
    pub(crate) const fn index(self, width: usize) -> usize {
        self.row() * width + self.col()
    }

    /// The letters of a column, counted from 0.
    pub(crate) fn column_name(col: usize) -> String {
        let mut name = String::new();
        push_column(col as u8, &mut name);
        name
    }

    /// The column that `text` names by its letters alone, counted from 0.
    pub(crate) fn parse_column(text: &str) -> Option<usize> {
        let name = text.trim_ascii();
        let is_letters = name.len() <= 2 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
        is_letters.then(|| format!("{name}1").parse().ok().map(Cell::col))?
    }

    /// Appends the cell's name and a space, several times faster than `write!`.
    #[inline(always)]
    pub(crate) fn push_spaced(self, out: &mut String) {
        if self.col() < 26 && self.row() < 9 {
            out.push_str(&SHORT_NAMES[3 * self.index(26)..][..3]);
        } else {
            self.push_name(out);
            out.push(' ');
        }
    }

    fn push_name(self, out: &mut String) {
        push_column(self.col() as u8, out);
        let number = self.row() + 1;
        let digit = |value: usize| char::from(b'0' + (value % 10) as u8);
        if number >= 100 {
            out.push(digit(number / 100));
        }
        if number >= 10 {
            out.push(digit(number / 10));
        }
        out.push(digit(number));
    }
}

/// "a1 b1 " and so on to "z9 ".
const SHORT_NAMES: &str = {
    const BYTES: [[u8; 3]; 26 * 9] = {
        let (mut names, mut index) = ([[0; 3]; _], 0);
        while index < 26 * 9 {
            names[index] = [b'a' + (index % 26) as u8, b'1' + (index / 26) as u8, b' '];
            index += 1;
        }
        names
    };
    let Ok(names) = str::from_utf8(BYTES.as_flattened()) else { unreachable!() };
    names
};

#[inline]
fn push_column(col: u8, out: &mut String) {
    if col >= 26 {
        out.push(char::from(b'a' + col / 26 - 1));
    }
    out.push(char::from(b'a' + col % 26));
}

impl FromStr for Cell {
    type Err = Illegal;

    #[inline]
    fn from_str(text: &str) -> Result<Cell, Illegal> {
        match *text.as_bytes() {
            [col @ b'a'..=b'z', row @ b'1'..=b'9'] => Ok(Cell::new(row - b'1', col - b'a')),
            [col @ b'a'..=b'z', tens @ b'1'..=b'9', units @ b'0'..=b'9'] => {
                Ok(Cell::new((tens - b'0') * 10 + (units - b'0') - 1, col - b'a'))
            }
            _ => Cell::parse_any(text),
        }
    }
}

impl Cell {
    fn parse_any(text: &str) -> Result<Cell, Illegal> {
        let not_a_cell = || Illegal::NotACell(text.chars().take(24).collect());
        let name = text.as_bytes().trim_ascii();
        let letters = name.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let (column, digits) = name.split_at(letters);
        let well_formed = matches!(column.len(), 1..=2)
            && matches!(digits.len(), 1..=3)
            && digits.iter().all(u8::is_ascii_digit);
        if !well_formed {
            return Err(not_a_cell());
        }
        let col = column.iter().fold(0, |sum, letter| sum * 26 + usize::from(letter & 0x1f));
        let row = digits.iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0'));
        match (row, col) {
            (0, _) => Err(Illegal::RowZero),
            (..=256, ..=256) => Ok(Cell::at(row - 1, col - 1)),
            _ => Err(not_a_cell()),
        }
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> String {
        let mut name = String::new();
        cell.push_name(&mut name);
        name
    }
}

impl TryFrom<String> for Cell {
    type Error = Illegal;

    fn try_from(name: String) -> Result<Cell, Illegal> {
        name.parse()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from(*self))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_reads_back_in_either_case() {
        for cell in Cell::all(256, 256) {
            assert_eq!(cell.to_string().parse(), Ok(cell));
            assert_eq!(cell.to_string().to_uppercase().parse(), Ok(cell));
        }
    }

    #[test]
    fn columns_go_on_after_z() {
        assert_eq!(
            [0, 25, 26, 51, 52, 63].map(Cell::column_name),
            ["a", "z", "aa", "az", "ba", "bl"]
        );
    }

    #[test]
    fn other_text_is_no_cell() {
        for text in ["", "b", "2", "2b", "b 2", "b-2", "b2c", "abc1", "é1", "a1000", "zz1", "a257"]
        {
            assert_eq!(text.parse::<Cell>(), Err(Illegal::NotACell(text.into())));
        }
        assert_eq!("a0".parse::<Cell>(), Err(Illegal::RowZero));
    }
}
