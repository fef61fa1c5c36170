//! Word lists, and the grids that are dealt from them.

use crate::games::words::{Skipped, WordList, WordsSetup};
use crate::games::{WordMove, Words};
use crate::rules::{Game, Rng};
use crate::text;

pub(super) fn check(bytes: &[u8]) -> bool {
    let Ok((list, skipped)) = WordList::parse(&text::decode(bytes, text::Expect::AnyLanguage).text)
    else {
        return false;
    };
    assert!(!skipped.to_string().contains(char::is_control));
    // A list travels to workers and into results files as its text.
    assert_eq!(WordList::parse(list.text()), Ok((list.clone(), Skipped::default())));
    for word in list.text().lines() {
        assert!(list.is_word(word) && list.is_prefix(word), "{word:?}");
        assert_eq!(WordMove::new(word).word(), Some(word));
    }

    let setup = WordsSetup { size: Some((3, 2)), ..WordsSetup::new(1, list.clone()) };
    let game = Words::from_setup(setup).unwrap();
    let dealt = game.start(&mut Rng::new(1));
    let (puzzle, mut rounds) = (dealt.puzzle(), dealt.clone());
    for word in puzzle.words() {
        let traced = puzzle.trace(&word.path().collect::<Vec<_>>()).unwrap();
        assert_eq!(traced.word(), Some(word.text));
        game.play(&mut rounds, &traced).unwrap();
    }
    assert_eq!(game.scene(&rounds, None).words.unwrap().scores, [puzzle.total()]);
    true
}
