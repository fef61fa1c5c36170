//! The rules of the word game, its setup and its deals.

use super::*;
use crate::rules::scene::{Bonus, ScoredWord};
use crate::rules::{Cell, Game, Illegal, Rng, Seat, Status};

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn rows(rows: &str) -> Option<Vec<String>> {
    Some(rows.split(',').map(String::from).collect())
}

/// Holds "at" (6, by its best path), "cat" (14), "tact" (16) and "tea" (8).
fn small(seats: usize) -> WordsSetup {
    WordsSetup {
        letters: rows("CAT,xte"),
        double_letter: cells("b1"),
        double_word: cells("b2"),
        ..WordsSetup::new(seats, WordList::of("at cat tea dog tact"))
    }
}

fn after(seats: usize, moves: &str) -> (Words, Rounds) {
    let game = Words::from_setup(small(seats)).unwrap();
    let mut rounds = game.start(&mut Rng::new(0));
    for text in moves.split_whitespace() {
        game.play(&mut rounds, &game.parse_move(text).unwrap()).unwrap();
    }
    (game, rounds)
}

fn places(rounds: &Rounds) -> Vec<u8> {
    let Status::Over(outcome) = rounds.status() else { panic!("{rounds:?} is not over") };
    outcome.places().to_vec()
}

fn letters(rounds: &Rounds) -> String {
    rounds.puzzle().faces().iter().map(|face| face.letter.as_str()).collect()
}

#[test]
fn a_refused_word_says_why_and_changes_nothing() {
    let (game, mut rounds) = after(1, "Cat");
    let before = game.scene(&rounds, Some(Seat::FIRST));
    let mut refusal = |text: &str| game.play(&mut rounds, &WordMove::new(text)).unwrap_err();
    assert_eq!(refusal(""), Illegal::TooShort("".into()));
    assert_eq!(refusal("é"), Illegal::TooShort("é".into()));
    assert_eq!(refusal("ca"), Illegal::NotInList("ca".into()));
    assert_eq!(refusal("at tea"), Illegal::NotInList("at_tea".into()));
    assert_eq!(refusal("dog"), Illegal::NoPath("dog".into()));
    assert_eq!(refusal("CAT"), Illegal::AlreadyFound("cat".into()));
    let word = ("x_".repeat(16) + "…").into();
    assert_eq!(refusal(&"x ".repeat(500_000)), Illegal::TooLong { word, most: 32 });
    assert_eq!(game.scene(&rounds, Some(Seat::FIRST)), before);
}

#[test]
fn rounds_end_by_stopping_or_with_the_last_word() {
    let (_, rounds) = after(3, "cat . at cat tact tea");
    assert_eq!(rounds.status(), Status::Turn(Seat::at(2)));
    let (game, mut rounds) = after(3, "cat . at cat tact tea tea at .");
    assert_eq!(Seat::all(3).map(|seat| rounds.score(seat)).collect::<Vec<_>>(), [14, 44, 14]);
    assert_eq!(places(&rounds), [2, 1, 2]);
    assert_eq!(game.play(&mut rounds, &WordMove::STOP), Err(Illegal::GameOver));
}

#[test]
fn a_clone_is_played_on_its_own() {
    let (game, rounds) = after(2, "at");
    let mut copy = rounds.clone();
    game.play(&mut copy, &WordMove::new("cat")).unwrap();
    assert_eq!([&rounds, &copy].map(|rounds| rounds.found(Seat::FIRST).len()), [1, 2]);
}

#[test]
fn a_forfeit_ranks_last_and_the_last_seat_left_still_plays() {
    let (game, mut rounds) = after(2, "cat");
    game.retire(&mut rounds, Seat::FIRST);
    assert_eq!(rounds.status(), Status::Turn(Seat::at(1)));
    game.play(&mut rounds, &WordMove::STOP).unwrap();
    assert_eq!(places(&rounds), [2, 1]);

    let (game, mut alone) = after(1, "cat");
    game.retire(&mut alone, Seat::FIRST);
    assert_eq!(places(&alone), [2]);
}

#[test]
fn a_grid_with_no_word_is_over_at_once() {
    let game = Words::from_setup(WordsSetup { letters: rows("zz,zz"), ..small(2) }).unwrap();
    assert_eq!(places(&game.start(&mut Rng::new(0))), [1, 1]);
}

#[test]
fn nobody_sees_the_words_of_another_before_the_end() {
    let (game, mut rounds) = after(2, "tea . at");
    let sheet = |rounds: &Rounds, viewer| game.scene(rounds, viewer).words.unwrap();
    let at = ScoredWord { word: "at".into(), score: 6, path: cells("b1 b2") };
    let own = sheet(&rounds, Some(Seat::at(1)));
    assert_eq!((own.scores, own.found, own.all), (vec![8, 6], vec![None, Some(vec![at])], None));
    assert_eq!(sheet(&rounds, None).found, [None, None]);
    assert!(!format!("{rounds:?}").contains("tea"));

    game.play(&mut rounds, &WordMove::STOP).unwrap();
    let end = sheet(&rounds, None);
    assert_eq!(end.found[0].as_ref().unwrap()[0].word, "tea");
    assert_eq!(end.all.unwrap().len(), 4);
}

#[test]
fn a_dragged_path_must_hold_and_scores_as_the_best_one() {
    let (_, rounds) = after(1, "");
    let trace = |path| rounds.puzzle().trace(&cells(path));
    let off_the_bonus = trace("b1 c1").unwrap();
    assert_eq!(rounds.check_move(&off_the_bonus).unwrap().unwrap().score, 6);
    assert_eq!(trace("a1 c1"), Err(Illegal::BrokenPath(Cell::at(0, 2))));
    assert_eq!(trace("c1 b1 c1"), Err(Illegal::BrokenPath(Cell::at(0, 2))));
    assert!(matches!(trace("c1 d1"), Err(Illegal::OffBoard { .. })));
}

#[test]
fn a_wrong_setup_names_what_is_wrong() {
    let error = |change: fn(&mut WordsSetup)| {
        let mut setup = small(1);
        change(&mut setup);
        Words::from_setup(setup).unwrap_err()
    };
    use WordsError::*;
    assert_eq!(Words::new(9, 4, 1).unwrap_err(), Size(9, 4));
    assert_eq!(error(|setup| setup.seats = 0), Seats);
    assert_eq!(error(|setup| setup.letters = rows("cat")), Size(3, 1));
    assert_eq!(error(|setup| setup.letters = Some(Vec::new())), Size(0, 0));
    assert_eq!(error(|setup| setup.size = Some((2, 3))), SizeDiffers(3, 2));
    let short = RowLength { row: 2, length: 2, width: 3 };
    assert_eq!(error(|setup| setup.letters = rows("cat,do")), short);
    assert_eq!(error(|setup| setup.letters = rows("cat,d0g")), NotALetter { row: 2, found: '0' });
    assert_eq!(error(|setup| setup.letters = None), BonusWithoutLetters);
    let off = BonusOffGrid { cell: Cell::at(0, 3), last: Cell::at(1, 2) };
    assert_eq!(error(|setup| setup.double_word = cells("d1")), off);
    assert_eq!(error(|setup| setup.double_word = cells("b1")), TwoBonuses(Cell::at(0, 1)));
    assert_eq!(error(|s| s.letter_values = [("qu".into(), 1)].into()), ValueKey("qu".into()));
    assert_eq!(error(|s| s.letter_values = [("q".into(), 1001)].into()), ValueTooHigh('q'));
    let both = |s: &mut WordsSetup| s.letter_values = [("q".into(), 1), ("Q".into(), 2)].into();
    assert_eq!(error(both), TwoValues('q'));
}

#[test]
fn a_stored_setup_deals_the_same_games() {
    let own = WordsSetup {
        size: Some((5, 3)),
        letter_values: [("Ж".into(), 7)].into(),
        ..WordsSetup::new(2, WordList::of("ЁЖ жук кожа"))
    };
    let built_in = WordsSetup::new(1, WordList::built_in());
    for (setup, stored_list) in [
        (own, r#"{"standard":"жук\n"#),
        (small(3), r#"{"standard":"at\n"#),
        (built_in, r#"{"standard":"aardvark\n"#),
    ] {
        let json = serde_json::to_string(&setup).unwrap();
        assert!(json.contains(stored_list), "{json}");
        let [first, again] = [setup, serde_json::from_str(&json).unwrap()].map(|setup| {
            let game = Words::from_setup(setup).unwrap();
            game.scene(&game.start(&mut Rng::new(5)), None)
        });
        assert_eq!(first, again);
        let mut faces = first.tiles.iter().filter_map(|tile| tile.face);
        assert!(faces.all(|face| face.letter.as_str() != "ж" || face.value == 7));
    }
}

#[test]
fn a_seed_deals_the_same_grid_for_any_number_of_seats() {
    for seats in [1, 8] {
        let rounds = Words::new(4, 4, seats).unwrap().start(&mut Rng::new(7));
        assert_eq!((&*letters(&rounds), rounds.puzzle().total()), ("bmshoensrwoaidng", 1179));
    }
}

#[test]
fn dealt_grids_are_rich_and_follow_the_list() {
    let (game, mut rng, mut dealt) = (Words::new(4, 4, 1).unwrap(), Rng::new(1), String::new());
    for _ in 0..300 {
        let rounds = game.start(&mut rng);
        assert!(rounds.puzzle().words().len() >= 64);
        let faces = rounds.puzzle().faces();
        let count = |bonus| faces.iter().filter(|face| face.bonus == Some(bonus)).count();
        assert_eq!([Bonus::DoubleLetter, Bonus::DoubleWord].map(count), [2, 1]);
        dealt += &letters(&rounds);
    }
    let listed = game.list().text().replace('\n', "");
    let share = |text: &str, letter| text.matches(letter).count() as f64 / text.len() as f64;
    for letter in 'a'..='z' {
        assert!((share(&dealt, letter) - share(&listed, letter)).abs() < 0.02, "{letter}");
    }
}

#[test]
fn even_a_list_of_one_long_word_deals_grids_that_hold_it() {
    let setup = WordsSetup::new(1, WordList::of("photosynthesis"));
    for (size, words) in [((4, 4), 1), ((2, 7), 1), ((8, 3), 1), ((2, 2), 0)] {
        let game = Words::from_setup(WordsSetup { size: Some(size), ..setup.clone() }).unwrap();
        for seed in 0..10 {
            assert_eq!(game.start(&mut Rng::new(seed)).puzzle().words().len(), words);
        }
    }
}

fn on_grid(list: &str, letters: &str) -> (Words, Rounds) {
    let setup = WordsSetup { letters: rows(letters), ..WordsSetup::new(1, WordList::of(list)) };
    let game = Words::from_setup(setup).unwrap();
    let rounds = game.start(&mut Rng::new(0));
    (game, rounds)
}

#[test]
fn a_word_is_shown_as_its_list_spells_it_however_it_is_given() {
    for (list, letters, typed, shown) in [
        ("ΦΩΣ", "φω,ςα", "φωσ", "φως"),
        ("νερό", "νε,ρό", "ΝΕΡΟ", "νερό"),
        ("שלום", "של,ום", "שלומ", "שלום"),
        ("KIZ İYİ", "KI,Zİ", "KIZ", "kız"),
        ("می\u{200c}رود", "میا,رود", "میرود", "می\u{200c}رود"),
        ("बच्चा", "बच्चा,कक", "बच्चा", "बच्चा"),
        ("sữa", "sữ,aa", "SU\u{31b}\u{303}A", "sữa"),
    ] {
        let (game, mut rounds) = on_grid(list, letters);
        let word = ScoredWord::from(rounds.puzzle().words().next().unwrap());
        let chosen = game.parse_move(typed).unwrap();
        assert_eq!((&*word.word, chosen.word()), (shown, Some(shown)));
        assert_eq!(rounds.puzzle().trace(&word.path), Ok(chosen.clone()));
        game.play(&mut rounds, &chosen).unwrap();
    }
}

#[test]
fn a_word_s_length_is_counted_in_tiles() {
    let (game, mut rounds) = on_grid("बच्चा", "बच्चा,कक");
    let mut refusal = |text: &str| game.play(&mut rounds, &game.parse_move(text)?);
    let short = refusal("च्चा").unwrap_err().to_string();
    assert_eq!(short, "\"च्चा\" is too short: a word has 2 letters or more");
    assert_eq!(refusal(&"च्चा".repeat(32)), Err(Illegal::NotInList("च्चा".repeat(32).into())));
    assert!(matches!(refusal(&"च्चा".repeat(33)), Err(Illegal::TooLong { .. })));
}

#[test]
fn no_two_letters_are_drawn_alike() {
    let capitals = |list, letters| {
        let faces = on_grid(list, letters).1.puzzle().faces().to_vec();
        faces.iter().map(|face| face.capital.as_str()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(capitals("kız", "iı,İI"), "İ I İ I");
    assert_eq!(capitals("kit", "iı,ßé"), "I ı ß É");
    assert_eq!(capitals("kit", "ςµ,აẹ́"), "Σ µ ა Ẹ́");
}

#[test]
fn a_letter_with_marks_can_be_given_a_value() {
    let setup = WordsSetup {
        letters: rows("बच्चा,कक"),
        letter_values: [("च्चा".into(), 70), ("ब".into(), 3)].into(),
        ..WordsSetup::new(1, WordList::of("बच्चा"))
    };
    assert_eq!(Words::from_setup(setup).unwrap().start(&mut Rng::new(0)).puzzle().total(), 73);
}

#[test]
fn a_large_alphabet_deals_grids_with_several_words() {
    let (syllables, mut rng) = (Vec::from_iter(('가'..).take(2000)), Rng::new(1));
    let word = |_| String::from_iter((0..2 + rng.below(2)).map(|_| rng.pick(&syllables).unwrap()));
    let list = WordList::of(&(0..3000).map(word).collect::<Vec<_>>().join("\n"));
    let game = Words::from_setup(WordsSetup::new(1, list)).unwrap();
    for seed in 0..20 {
        assert!(game.start(&mut Rng::new(seed)).puzzle().words().len() >= 6, "seed {seed}");
    }
}
