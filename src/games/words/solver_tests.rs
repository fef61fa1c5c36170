//! The solver against reference grids, a naive solver and hostile lists.

use std::collections::BTreeMap;

use serde_json::{Value, from_value};

use super::*;
use crate::rules::scene::Bonus;
use crate::rules::{Cell, Game, Illegal, Rng};
use crate::testing::{vector, vector_text};

fn start(setup: WordsSetup, seed: u64) -> Rounds {
    Words::from_setup(setup).unwrap().start(&mut Rng::new(seed))
}

fn scores(puzzle: &Puzzle) -> BTreeMap<String, u64> {
    puzzle.words().map(|word| (word.text.into(), word.score)).collect()
}

fn score_along(puzzle: &Puzzle, path: &[Cell]) -> u64 {
    let (mut sum, mut factor) = (0, 1);
    for face in path.iter().map(|&cell| puzzle.face(cell).unwrap()) {
        sum += u64::from(face.value) * if face.bonus == Some(Bonus::DoubleLetter) { 2 } else { 1 };
        factor *= if face.bonus == Some(Bonus::DoubleWord) { 2 } else { 1 };
    }
    sum * factor
}

/// The best score of any way to spell `rest` after `path`, trying every cell for every letter.
fn naive_best(puzzle: &Puzzle, path: &mut Vec<Cell>, rest: &str) -> Option<u64> {
    if rest.is_empty() {
        return Some(score_along(puzzle, path));
    }
    let mut best = None;
    for cell in Cell::all(puzzle.width(), puzzle.height()) {
        let touches = path.last().is_none_or(|last| {
            last.row().abs_diff(cell.row()).max(last.col().abs_diff(cell.col())) == 1
        });
        if touches
            && !path.contains(&cell)
            && let Some(rest) = rest.strip_prefix(puzzle.face(cell).unwrap().letter.as_str())
        {
            path.push(cell);
            best = best.max(naive_best(puzzle, path, rest));
            path.pop();
        }
    }
    best
}

#[test]
fn the_reference_grids_agree_word_for_word() {
    let list = WordList::of(&vector_text("words.txt"));
    let reference = vector("words.json");
    let values: BTreeMap<char, u32> = from_value(reference["letter_values"].clone()).unwrap();
    assert_eq!(values, ('a'..='z').map(|c| (c, list.alphabet().value(c.into()))).collect());
    let grids: &Vec<Value> = reference["grids"].as_array().unwrap();
    assert_eq!(grids.len(), 10);
    for grid in grids {
        let setup = WordsSetup {
            letters: from_value(grid["rows"].clone()).unwrap(),
            double_letter: from_value(grid["double_letter"].clone()).unwrap(),
            double_word: from_value(grid["double_word"].clone()).unwrap(),
            ..WordsSetup::new(1, list.clone())
        };
        let rounds = start(setup, 0);
        assert_eq!(scores(rounds.puzzle()), from_value(grid["words"].clone()).unwrap());
        assert_eq!(rounds.puzzle().words().len(), grid["count"]);
        assert_eq!(rounds.puzzle().total(), grid["total"]);
    }
}

#[test]
fn the_solver_agrees_with_a_naive_one() {
    let mut compared = 0;
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        // Few letters give each word many paths.
        let letters = [["a", "k", "é", "ж", "q", "d"], ["क", "का", "क्", "क्का", "ॠ", "a"]];
        let letters = &letters[seed as usize % 2][..3 + rng.below(4)];
        let word = |_| (0..2 + rng.below(5)).map(|_| *rng.pick(letters).unwrap()).collect();
        let mut words: Vec<String> = (0..40).map(word).collect();
        // With this many other letters, each character takes one code, two or three.
        let others = if seed % 25 == 0 { 4200 } else { [0, 0, 70][seed as usize % 3] };
        words.extend(('一'..).take(others).step_by(2).map(|c| String::from_iter((c..).take(2))));
        let list = WordList::of(&words.join("\n"));
        let size = Some((2 + rng.below(7), 2 + rng.below(7)));
        words.retain(|word| list.is_word(word));
        let dealt = start(
            WordsSetup { size, ..WordsSetup::new(1, WordList::of(&words[..20].join(" "))) },
            seed,
        );
        let puzzle = &Puzzle::solve(&list, dealt.puzzle().width(), dealt.puzzle().faces().to_vec());
        let naive = words.into_iter().filter_map(|word| {
            let score = naive_best(puzzle, &mut Vec::new(), &word)?;
            Some((word, score))
        });
        assert_eq!(scores(puzzle), naive.collect(), "seed {seed}");
        for word in puzzle.words() {
            let path: Vec<Cell> = word.path().collect();
            assert_eq!(puzzle.trace(&path), Ok(WordMove::new(word.text)));
            assert_eq!(score_along(puzzle, &path), word.score);
            compared += 1;
        }
    }
    assert!(compared > 3000, "{compared}");
}

#[test]
fn a_list_with_endless_paths_is_solved_exactly_up_to_a_length() {
    let text: String = (2..=64).map(|length| "a".repeat(length) + "\n").collect();
    let setup = WordsSetup::new(1, WordList::of(&text));
    let rounds = start(WordsSetup { size: Some((8, 8)), ..setup }, 1);
    let most = rounds.puzzle().max_letters();
    assert!((4..10).contains(&most), "{most}");
    assert!(rounds.puzzle().words().map(|word| word.text.len()).eq(2..=most));
    let best = naive_best(rounds.puzzle(), &mut Vec::new(), "aaaa");
    assert_eq!(Some(scores(rounds.puzzle())["aaaa"]), best);
    let word = "a".repeat(most + 1);
    let refusal = rounds.check_move(&WordMove::new(&word)).err();
    assert_eq!(refusal, Some(Illegal::TooLong { word: word.into(), most: most as u8 }));
}

#[test]
fn the_longest_word_on_the_richest_tiles_scores_in_full() {
    let word: String = ('а'..='я').collect();
    let letters = Vec::from_iter(word.chars());
    let winding = |(row, letters): (usize, &[char])| match row % 2 {
        0 => letters.iter().collect(),
        _ => letters.iter().rev().collect(),
    };
    let setup = WordsSetup {
        letters: Some(letters.chunks(8).enumerate().map(winding).collect()),
        double_word: Cell::all(8, 4).collect(),
        letter_values: word.chars().map(|letter| (letter.into(), 1000)).collect(),
        ..WordsSetup::new(1, WordList::of(&word))
    };
    assert_eq!(start(setup, 0).puzzle().total(), 32_000 << 32);
}
