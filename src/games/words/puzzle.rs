//! A grid of letters, with all its words.

use super::solver::{self, Solution};
use super::{MIN_LETTERS, WordList, WordMove};
use crate::rules::scene::{Face, ScoredWord};
use crate::rules::{Cell, Illegal};

/// A solved grid. It never changes, and all seats share it.
pub(crate) struct Puzzle {
    list: WordList,
    width: usize,
    faces: Vec<Face>,
    solution: Solution,
}

/// One of a [`Puzzle`]'s words.
#[derive(Clone, Copy)]
pub(crate) struct GridWord<'a> {
    /// Its index among [`Puzzle::words`].
    pub index: usize,
    pub text: &'a str,
    /// What its best path scores.
    pub score: u64,
    tiles: &'a [u8],
    width: usize,
}

impl GridWord<'_> {
    /// Its best path, which has a cell for each letter.
    pub fn path(&self) -> impl ExactSizeIterator<Item = Cell> {
        let cell =
            |&tile: &u8| Cell::at(usize::from(tile) / self.width, usize::from(tile) % self.width);
        self.tiles.iter().map(cell)
    }
}

impl From<GridWord<'_>> for ScoredWord {
    fn from(word: GridWord<'_>) -> ScoredWord {
        ScoredWord { word: word.text.into(), score: word.score, path: word.path().collect() }
    }
}

impl Puzzle {
    pub(super) fn solve(list: &WordList, width: usize, faces: Vec<Face>) -> Puzzle {
        Puzzle { solution: solver::solve(list, width, &faces), list: list.clone(), width, faces }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.faces.len() / self.width
    }

    /// Each tile's letter, value and bonus, in reading order.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// The tile on `cell`, if that is on the grid.
    pub fn face(&self, cell: Cell) -> Option<Face> {
        self.faces.get(cell.index(self.width)).copied().filter(|_| cell.col() < self.width)
    }

    /// Every word on the grid, in alphabetical order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = GridWord<'_>> {
        (0..self.solution.found.len()).map(|index| self.word(index))
    }

    /// The word with this [`GridWord::index`].
    pub(super) fn word(&self, index: usize) -> GridWord<'_> {
        let find = &self.solution.found[index];
        let text = self.list.word(find.word);
        GridWord { index, text, score: find.score, tiles: find.path(), width: self.width }
    }

    /// What all the words score together.
    pub fn total(&self) -> u64 {
        self.solution.found.iter().fold(0, |sum, find| sum.saturating_add(find.score))
    }

    /// The most letters that a word may have: 32, unless the list has too many paths on this grid.
    pub fn max_letters(&self) -> usize {
        self.solution.max_letters
    }

    pub(super) fn paths_followed(&self) -> u64 {
        self.solution.paths_followed
    }

    /// The word that a person spelled by dragging along `path`, if that is a path. The word
    /// itself is checked when it is played.
    pub fn trace(&self, path: &[Cell]) -> Result<WordMove, Illegal> {
        let mut word = String::new();
        for (length, &cell) in path.iter().enumerate() {
            let last = Cell::at(self.height() - 1, self.width - 1);
            let face = self.face(cell).ok_or(Illegal::OffBoard { cell, last })?;
            let mut around = solver::neighbours(cell.index(self.width), self.width, self.height());
            let touches = |other: &Cell| around.any(|tile| tile == other.index(self.width));
            if path[..length].contains(&cell) || !path[..length].last().is_none_or(touches) {
                return Err(Illegal::BrokenPath(cell));
            }
            word += face.letter.as_str();
        }
        Ok(self.list.read_move(&word))
    }

    /// The grid's word with this normal form, or why there is none.
    pub(super) fn look_up(&self, word: &str) -> Result<GridWord<'_>, Illegal> {
        let spelling = self.list.spelling();
        let letters =
            if word.is_ascii() { word.len() } else { spelling.tiles(&spelling.key(word)).count() };
        if letters < MIN_LETTERS {
            return Err(Illegal::TooShort(word.into()));
        }
        if letters > self.max_letters() {
            return Err(Illegal::TooLong { word: word.into(), most: self.max_letters() as u8 });
        }
        let listed = self.list.index_of(word).ok_or_else(|| Illegal::NotInList(word.into()))?;
        let index = self.solution.found.binary_search_by_key(&listed, |find| find.word);
        index.map(|index| self.word(index)).map_err(|_| Illegal::NoPath(word.into()))
    }
}
