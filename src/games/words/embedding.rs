//! Writes words into a grid, for lists whose words rarely appear by chance.

use super::WordList;
use super::solver::neighbours;
use crate::rules::{Letter, Rng};

/// How many words [`embed_many`] tries for each tile.
const TRIES_PER_TILE: usize = 8;

/// Writes one word along a zigzag through the rows, a path with no dead end.
pub(super) fn embed_one(list: &WordList, letters: &mut [Letter], width: usize, rng: &mut Rng) {
    let first = rng.below(list.len());
    let indices = (first..list.len()).chain(0..first);
    let mut words = indices.map(|index| list.letters_of(index as u32));
    let Some(word) = words.find(|word| word.len() <= letters.len()) else { return };
    let start = rng.below(letters.len() - word.len() + 1);
    for (along, letter) in (start..).zip(word) {
        let (row, across) = (along / width, along % width);
        let col = if row % 2 == 0 { across } else { width - 1 - across };
        letters[row * width + col] = letter;
    }
}

/// Fills the grid with words along random paths, which share tiles where they can.
pub(super) fn embed_many(list: &WordList, letters: &mut [Letter], width: usize, rng: &mut Rng) {
    let mut embedded = vec![None; letters.len()];
    for _ in 0..TRIES_PER_TILE * letters.len() {
        let word = list.letters_of(rng.below(list.len()) as u32);
        let path = find_path(&word, &embedded, width, rng).unwrap_or_default();
        for (tile, letter) in path.into_iter().zip(word) {
            (embedded[tile], letters[tile]) = (Some(letter), letter);
        }
    }
    if embedded.iter().all(Option::is_none) {
        embed_one(list, letters, width, rng);
    }
}

/// A path for `word` over tiles that are free or have its letters, if a random walk finds one.
fn find_path(
    word: &[Letter],
    embedded: &[Option<Letter>],
    width: usize,
    rng: &mut Rng,
) -> Option<Vec<usize>> {
    let mut path = Vec::with_capacity(word.len());
    for &letter in word {
        let mut open: Vec<usize> = match path.last() {
            Some(&last) => neighbours(last, width, embedded.len() / width).collect(),
            None => (0..embedded.len()).collect(),
        };
        open.retain(|tile| !path.contains(tile));
        let shared =
            Some(letter).filter(|_| open.iter().any(|&tile| embedded[tile] == Some(letter)));
        open.retain(|&tile| embedded[tile] == shared);
        path.push(*rng.pick(&open)?);
    }
    Some(path)
}
