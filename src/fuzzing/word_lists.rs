//! Word lists and their `.aff` files, and the grids that are dealt from them.

use std::collections::HashSet;

use super::accepted;
use crate::games::Words;
use crate::games::words::list_file::{self, Bytes};
use crate::games::words::reading::{self, Skipped, Source};
use crate::games::words::{WordList, WordsSetup};
use crate::rules::{Game, Rng};

/// An input with this line in it is an `.aff` file and then its dictionary.
const DIVIDER: &[u8] = b"\n---\n";

pub(super) fn check(input: &[u8]) -> bool {
    let (name, bytes) = match input.windows(DIVIDER.len()).position(|it| it == DIVIDER) {
        Some(at) => {
            ("list.dic", Bytes { list: &input[at + DIVIDER.len()..], affixes: Some(&input[..at]) })
        }
        None => ("list.txt", Bytes { list: input, affixes: None }),
    };
    let Some(file) = accepted(list_file::parse(name, bytes)) else { return false };
    assert!(!file.warnings().concat().contains(char::is_control));
    let list = file.reading.list;

    // A list travels to workers, into results files and into a course's kit.
    let stored = serde_json::to_string(&list).unwrap();
    assert_eq!(serde_json::from_str::<WordList>(&stored).unwrap(), list);
    let again = reading::read(Source { text: &list.to_file(), ..Source::default() }).unwrap();
    assert!(again.list == list && again.skipped == Skipped::default(), "{:?}", list.text());
    for word in list.text().lines() {
        assert!(list.is_word(word) && list.is_prefix(word), "{word:?}");
        assert_eq!(list.read_move(word).word(), Some(word));
    }
    play(list);
    true
}

fn play(list: WordList) {
    let game = Words::from_setup(WordsSetup { size: Some((3, 2)), ..WordsSetup::new(1, list) });
    let game = game.unwrap();
    let dealt = game.start(&mut Rng::new(1));
    let (puzzle, mut rounds) = (dealt.puzzle(), dealt.clone());
    let letters: HashSet<_> = puzzle.faces().iter().map(|face| face.letter).collect();
    let capitals: HashSet<_> = puzzle.faces().iter().map(|face| face.capital).collect();
    assert_eq!(letters.len(), capitals.len());
    for word in puzzle.words() {
        let traced = puzzle.trace(&word.path().collect::<Vec<_>>()).unwrap();
        assert_eq!(traced.word(), Some(word.text));
        game.play(&mut rounds, &traced).unwrap();
    }
    assert_eq!(game.scene(&rounds, None).words.unwrap().scores, [puzzle.total()]);
}

#[cfg(test)]
mod tests {
    use crate::rules::Rng;

    /// A fuzzer that changes bytes seldom puts marks and letters together.
    #[test]
    fn it_holds_of_random_runs_of_awkward_text() {
        let parts = "a|e|I|i|İ|ı|ß|ĳ|ﬁ|Σ|ς|ΐ|ᾳ|ǅ|ℝ|а|г|ם|ך|ك|क|ड़|ര|น|ำ|က|ာ|ᄒ|ᅡ|ᆫ|가|ൎ|\u{301}|\u{307}|\
                     \u{323}|\u{345}|\u{5b8}|\u{640}|\u{64e}|\u{653}|ا|\u{93c}|\u{93e}|\u{94d}|\u{d4d}|\
                     \u{e49}|\u{200c}|\u{200d}|\u{ad}|\n|\n|\n| |\t|,|- |:|(|)|/|#|1";
        let (parts, mut rng) = (Vec::from_iter(parts.split('|')), Rng::new(1));
        let mut text = || String::from_iter((0..24).map(|_| *rng.pick(&parts).unwrap()));
        let accepted = (0..2000).filter(|_| super::check(text().as_bytes())).count();
        assert!(accepted > 500, "{accepted}");
    }
}
