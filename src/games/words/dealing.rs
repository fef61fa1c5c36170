//! Deals random grids with enough words.

use std::collections::BTreeMap;

use super::solver::MAX_PATHS;
use super::{Puzzle, WordList, embedding};
use crate::rules::scene::{Bonus, Face};
use crate::rules::{Letter, Rng};

/// A grid with fewer words than this per tile is dealt again.
const WORDS_PER_TILE: usize = 4;
/// The most grids that are tried. If all have too few words, the best is used.
const MAX_TRIES: usize = 24;
/// After this many, a word is embedded in each grid, as a short list's rarely appear by chance.
const RANDOM_TRIES: usize = 12;
/// With more letters than this, as in Hindi or Korean, those grids are filled with words.
const SMALL_ALPHABET: usize = 64;

const TILES_PER_DOUBLE_LETTER: usize = 8;
const TILES_PER_DOUBLE_WORD: usize = 16;

/// Makes the grids of one setup.
#[derive(Debug)]
pub(super) struct Dealer {
    pub list: WordList,
    pub width: usize,
    pub height: usize,
    /// The values that the setup overrides.
    pub values: BTreeMap<Letter, u32>,
}

impl Dealer {
    pub fn deal(&self, rng: &mut Rng) -> Puzzle {
        let mut best = self.try_grid(rng, false);
        let mut paths_followed = best.paths_followed();
        for tried in 1..MAX_TRIES {
            if best.words().len() >= WORDS_PER_TILE * self.tiles() || paths_followed >= MAX_PATHS {
                break;
            }
            let puzzle = self.try_grid(rng, tried >= RANDOM_TRIES);
            paths_followed += puzzle.paths_followed();
            if puzzle.words().len() > best.words().len() {
                best = puzzle;
            }
        }
        best
    }

    /// Solves the grid with these letters and bonuses, both in reading order.
    pub fn puzzle_of(&self, letters: &[Letter], bonuses: &[Option<Bonus>]) -> Puzzle {
        let face = |(&letter, &bonus)| {
            let stated = self.values.get(&letter).copied();
            Face {
                letter,
                capital: self.list.spelling().capital(letter),
                value: stated.unwrap_or_else(|| self.list.alphabet().value(letter)),
                bonus,
            }
        };
        Puzzle::solve(&self.list, self.width, letters.iter().zip(bonuses).map(face).collect())
    }

    fn tiles(&self) -> usize {
        self.width * self.height
    }

    fn try_grid(&self, rng: &mut Rng, embeds_words: bool) -> Puzzle {
        let mut letters: Vec<_> =
            (0..self.tiles()).map(|_| self.list.alphabet().draw(rng)).collect();
        if embeds_words && self.list.alphabet().counts().len() > SMALL_ALPHABET {
            embedding::embed_many(&self.list, &mut letters, self.width, rng);
        } else if embeds_words {
            embedding::embed_one(&self.list, &mut letters, self.width, rng);
        }
        let mut bonuses =
            vec![Some(Bonus::DoubleLetter); self.tiles().div_ceil(TILES_PER_DOUBLE_LETTER)];
        bonuses.extend(vec![Some(Bonus::DoubleWord); self.tiles().div_ceil(TILES_PER_DOUBLE_WORD)]);
        bonuses.resize(self.tiles(), None);
        rng.shuffle(&mut bonuses);
        self.puzzle_of(&letters, &bonuses)
    }
}
