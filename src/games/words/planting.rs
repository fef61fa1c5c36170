//! Lays words on a grid, for lists whose words seldom turn up by chance.

use super::WordList;
use super::solver::neighbours;
use crate::rules::{Letter, Rng};

/// How many words [`plant_many`] tries for each tile.
const TRIES_PER_TILE: usize = 8;

/// Lays a word that fits along the path that winds through the rows, which cannot dead-end.
pub(super) fn plant_one(list: &WordList, letters: &mut [Letter], width: usize, rng: &mut Rng) {
    let first = rng.below(list.len());
    let numbers = (first..list.len()).chain(0..first);
    let mut words = numbers.map(|number| list.letters_of(number as u32));
    let Some(word) = words.find(|word| word.len() <= letters.len()) else { return };
    let start = rng.below(letters.len() - word.len() + 1);
    for (along, letter) in (start..).zip(word) {
        let (row, across) = (along / width, along % width);
        let col = if row % 2 == 0 { across } else { width - 1 - across };
        letters[row * width + col] = letter;
    }
}

/// Fills the grid with words along random paths, which share tiles where they can.
pub(super) fn plant_many(list: &WordList, letters: &mut [Letter], width: usize, rng: &mut Rng) {
    let mut planted = vec![None; letters.len()];
    for _ in 0..TRIES_PER_TILE * letters.len() {
        let word = list.letters_of(rng.below(list.len()) as u32);
        let path = find_room(&word, &planted, width, rng).unwrap_or_default();
        for (tile, letter) in path.into_iter().zip(word) {
            (planted[tile], letters[tile]) = (Some(letter), letter);
        }
    }
    if planted.iter().all(Option::is_none) {
        plant_one(list, letters, width, rng);
    }
}

/// A path for `word` over tiles that are free or have its letters, if a random walk finds one.
fn find_room(
    word: &[Letter],
    planted: &[Option<Letter>],
    width: usize,
    rng: &mut Rng,
) -> Option<Vec<usize>> {
    let mut path = Vec::with_capacity(word.len());
    for &letter in word {
        let mut open: Vec<usize> = match path.last() {
            Some(&last) => neighbours(last, width, planted.len() / width).collect(),
            None => (0..planted.len()).collect(),
        };
        open.retain(|tile| !path.contains(tile));
        let shared =
            Some(letter).filter(|_| open.iter().any(|&tile| planted[tile] == Some(letter)));
        open.retain(|&tile| planted[tile] == shared);
        path.push(*rng.pick(&open)?);
    }
    Some(path)
}
