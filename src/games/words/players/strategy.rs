//! Which of a grid's words each built-in finds.

use std::cmp::Reverse;

use crate::games::words::{GridWord, WordList};
use crate::games::{Rounds, WordMove};
use crate::rules::{Rng, Seat};

/// How many words `random` finds.
const MIN_RANDOM_WORDS: usize = 3;
const MAX_RANDOM_WORDS: usize = 8;

/// The share of a grid's words that `adaptive` finds, by level. The steps are small at first,
/// where most people score.
const PERCENT_BY_LEVEL: [usize; 10] = [3, 6, 10, 15, 22, 30, 42, 58, 78, 100];

/// A word that is not common is as hard to find as one this many letters longer.
const RARITY_IN_LETTERS: usize = 3;
/// Random noise makes a word harder by less than this many letters.
const NOISE_IN_LETTERS: usize = 2;

/// How a built-in plays the word game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WordStrategy {
    /// Finds a few words.
    Random,
    /// Finds all, the best first.
    Strategist,
    /// Finds a share that follows its level, from 1 to 10, short and common words first.
    Adaptive { level: u8 },
}

impl WordStrategy {
    /// The words that `seat` is to play, in order.
    pub(super) fn pick(self, rounds: &Rounds, seat: Seat, rng: &mut Rng) -> Vec<WordMove> {
        let mut words: Vec<GridWord<'_>> = rounds.missing(seat).collect();
        match self {
            WordStrategy::Random => {
                rng.shuffle(&mut words);
                words.truncate(
                    MIN_RANDOM_WORDS + rng.below(MAX_RANDOM_WORDS - MIN_RANDOM_WORDS + 1),
                );
            }
            WordStrategy::Strategist => words.sort_by_key(|word| Reverse(word.score)),
            WordStrategy::Adaptive { level } => {
                words = easiest_first(words, rng);
                let percent = PERCENT_BY_LEVEL[usize::from(level.clamp(1, 10)) - 1];
                words.truncate((words.len() * percent).div_ceil(100));
            }
        }
        words.iter().map(|word| WordMove::listed(word.text)).collect()
    }

    pub(super) fn reason(self) -> &'static str {
        match self {
            WordStrategy::Random => "picks a word at random",
            WordStrategy::Strategist => "takes the best word left",
            WordStrategy::Adaptive { .. } => "spots one of the easier words left",
        }
    }
}

fn easiest_first<'a>(words: Vec<GridWord<'a>>, rng: &mut Rng) -> Vec<GridWord<'a>> {
    let common = WordList::common();
    // In hundredths of a letter, so that the noise also orders the words of one length.
    let rate = |word: GridWord<'a>| {
        let rarity = if common.is_word(word.text) { 0 } else { RARITY_IN_LETTERS };
        (100 * (word.path().len() + rarity) + rng.below(100 * NOISE_IN_LETTERS), word)
    };
    let mut rated: Vec<_> = words.into_iter().map(rate).collect();
    rated.sort_by_key(|&(difficulty, _)| difficulty);
    rated.into_iter().map(|(_, word)| word).collect()
}
