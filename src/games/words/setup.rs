//! The options of a word game as users give them, and their validation.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::dealing::Dealer;
use super::spelling::{self, Spelling};
use super::{Puzzle, WordList};
use crate::rules::scene::Bonus;
use crate::rules::{Cell, Letter, Seat};

const SIDES: RangeInclusive<usize> = 2..=8;
pub(super) const DEFAULT_SIZE: (usize, usize) = (4, 4);
const MAX_VALUE: u32 = 1000;

/// Everything needed to build the same [`Words`](super::Words) again. Nothing in it is checked yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WordsSetup {
    pub seats: usize,
    /// Width and height. Absent: those of `letters`, or else 4 by 4.
    pub size: Option<(usize, usize)>,
    /// The rows of a fixed grid, top first.
    pub letters: Option<Vec<String>>,
    pub double_letter: Vec<Cell>,
    pub double_word: Vec<Cell>,
    pub letter_values: BTreeMap<String, u32>,
    pub list: WordList,
}

/// Why [`Words`](super::Words) cannot be made. Rows count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WordsError {
    /// A side is under 2 or over 8.
    #[error("a letter grid cannot be {0}x{1}: each side must be from 2 to 8")]
    Size(usize, usize),
    /// There is no seat, or more than 8.
    #[error("a word game seats 1 to 8 players")]
    Seats,
    /// A fixed grid has this width and height, and another size is asked for.
    #[error("the letters make a {0}x{1} grid, which is not the size given: leave size out")]
    SizeDiffers(usize, usize),
    /// A row of a fixed grid is not as long as the first.
    #[error("row {row} has {length} letters, but row 1 has {width}: make all rows equally long")]
    RowLength {
        /// The row.
        row: usize,
        /// How many letters it has.
        length: usize,
        /// How many the first row has.
        width: usize,
    },
    /// A row of a fixed grid holds something other than a letter.
    #[error("row {row} holds {found:?}, which is not a letter: write letters only, as in \"lsat\"")]
    NotALetter {
        /// The row.
        row: usize,
        /// What it holds.
        found: char,
    },
    /// Bonus tiles are given for a grid that is dealt.
    #[error("double_letter and double_word need a fixed grid: give letters too, or leave them out")]
    BonusWithoutLetters,
    /// A bonus is on a cell that the grid does not have.
    #[error("the bonus on {cell} is off the grid: choose a cell from a1 to {last}")]
    BonusOffGrid {
        /// The cell of the bonus.
        cell: Cell,
        /// The grid's bottom right cell.
        last: Cell,
    },
    /// One cell is given both bonuses.
    #[error("{0} is in both double_letter and double_word: a tile has one bonus, so remove one")]
    TwoBonuses(Cell),
    /// A value is given for something other than one letter.
    #[error("letter_values names {0:?}: give each value to one letter, as in \"q\"")]
    ValueKey(String),
    /// A letter's value is over 1000.
    #[error("the value of {0:?} is too high: choose one from 0 to 1000")]
    ValueTooHigh(char),
    /// A letter has one value as a capital and another as a small letter.
    #[error("{0:?} is given two values: letter case does not count, so remove one")]
    TwoValues(char),
}

impl WordsSetup {
    /// Dealt grids of the default size, with the usual values.
    pub fn new(seats: usize, list: WordList) -> WordsSetup {
        WordsSetup {
            seats,
            size: None,
            letters: None,
            double_letter: Vec::new(),
            double_word: Vec::new(),
            letter_values: BTreeMap::new(),
            list,
        }
    }

    /// Checks everything, and solves the fixed grid if there is one.
    pub(super) fn check(&self) -> Result<(Dealer, Option<Puzzle>), WordsError> {
        if !(1..=Seat::MAX).contains(&self.seats) {
            return Err(WordsError::Seats);
        }
        let Some(rows) = &self.letters else {
            if !(self.double_letter.is_empty() && self.double_word.is_empty()) {
                return Err(WordsError::BonusWithoutLetters);
            }
            return Ok((self.dealer(self.size.unwrap_or(DEFAULT_SIZE))?, None));
        };
        let (letters, width) = read_rows(rows, self.list.spelling())?;
        let dealer = self.dealer((width, rows.len()))?;
        if self.size.is_some_and(|size| size != (width, rows.len())) {
            return Err(WordsError::SizeDiffers(width, rows.len()));
        }
        let puzzle = dealer.puzzle_of(&letters, &self.bonuses(width, rows.len())?);
        Ok((dealer, Some(puzzle)))
    }

    fn dealer(&self, (width, height): (usize, usize)) -> Result<Dealer, WordsError> {
        if !(SIDES.contains(&width) && SIDES.contains(&height)) {
            return Err(WordsError::Size(width, height));
        }
        Ok(Dealer { list: self.list.clone(), width, height, values: self.values()? })
    }

    fn values(&self) -> Result<BTreeMap<Letter, u32>, WordsError> {
        let mut values = BTreeMap::new();
        for (key, &value) in &self.letter_values {
            let Ok(&[letter]) = read_letters(key, self.list.spelling()).as_deref() else {
                return Err(WordsError::ValueKey(spelling::excerpt(key)));
            };
            let base = letter.as_str().chars().next().unwrap_or_default();
            if value > MAX_VALUE {
                return Err(WordsError::ValueTooHigh(base));
            }
            if values.insert(letter, value).is_some_and(|earlier| earlier != value) {
                return Err(WordsError::TwoValues(base));
            }
        }
        Ok(values)
    }

    fn bonuses(&self, width: usize, height: usize) -> Result<Vec<Option<Bonus>>, WordsError> {
        let mut bonuses = vec![None; width * height];
        for (cells, bonus) in
            [(&self.double_letter, Bonus::DoubleLetter), (&self.double_word, Bonus::DoubleWord)]
        {
            for &cell in cells {
                if cell.row() >= height || cell.col() >= width {
                    let last = Cell::at(height - 1, width - 1);
                    return Err(WordsError::BonusOffGrid { cell, last });
                }
                if bonuses[cell.index(width)].replace(bonus).is_some_and(|other| other != bonus) {
                    return Err(WordsError::TwoBonuses(cell));
                }
            }
        }
        Ok(bonuses)
    }
}

/// The letters in reading order, and how many each row has.
fn read_rows(rows: &[String], spelling: Spelling) -> Result<(Vec<Letter>, usize), WordsError> {
    let (mut letters, mut width) = (Vec::new(), None);
    for (row, text) in (1..).zip(rows) {
        let own = read_letters(text.trim(), spelling)
            .map_err(|found| WordsError::NotALetter { row, found })?;
        let width = *width.get_or_insert(own.len());
        if own.len() != width {
            return Err(WordsError::RowLength { row, length: own.len(), width });
        }
        letters.extend(own);
    }
    Ok((letters, width.unwrap_or(0)))
}

/// The tiles that spell `text`, or else a character that no tile can show.
fn read_letters(text: &str, spelling: Spelling) -> Result<Vec<Letter>, char> {
    let word = spelling.normalize(text);
    spelling.tiles(&spelling.key(&word)).map(|tile| spelling.letter(tile)).collect()
}
