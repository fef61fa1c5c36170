//! Word lists as people save them.

use std::collections::BTreeSet;

use super::list::WordListError;
use super::*;
use crate::rules::Rng;

fn read(text: &str) -> (String, usize) {
    let (list, skipped) = WordList::parse(text).unwrap();
    assert_eq!(WordList::parse(list.text()), Ok((list.clone(), Skipped::default())));
    (list.text().trim_end().replace('\n', " "), skipped.count)
}

#[test]
fn case_order_repeats_and_layout_do_not_matter() {
    let messy = "\u{feff}# my words\r\nTea, ate;\"EAT\"\r\n\r\n// more\rtea\teats # plural\n  at";
    assert_eq!(read(messy), ("at ate eat eats tea".into(), 0));
}

#[test]
fn a_hunspell_dictionary_gives_its_stems() {
    let dic =
        "5\n\tsome notice\nwork/AB\nplay/12,34\tpo:verb\nsing po:verb al:sang\ntree\tnoun\n3rd/p";
    assert_eq!(read(dic), ("play sing tree work".into(), 1));
}

#[test]
fn what_tiles_cannot_spell_is_skipped_and_counted() {
    let text = format!("it's a ok x-ray r2d2 \x1b[2J {} {}", "y".repeat(33), "z".repeat(32));
    let (list, skipped) = WordList::parse(&text).unwrap();
    assert_eq!(list.len(), 2);
    assert_eq!(
        skipped.to_string(),
        "skipped 6 entries that tiles cannot spell (it's, a, x-ray, r2d2, _[2J, ...)"
    );
}

#[test]
fn accents_and_other_alphabets_have_one_form() {
    assert_eq!(read("CAFE\u{301} café ΟΔΟΣ οδος İki МИР Straße").0, "café iki straße οδοσ мир");
    let (list, _) = WordList::parse("café οδος").unwrap();
    assert!(list.is_word("CAFE\u{301}") && list.is_word("Οδος") && list.is_prefix("ΟΔ"));
    assert!(!list.is_word("cafe"));
}

#[test]
fn the_quick_route_to_normal_form_agrees_with_the_full_one() {
    for c in '\0'..'\u{600}' {
        let (text, mut quick) = (format!("A{c}{c}é"), String::new());
        spelling::push_normal(&text, &mut quick);
        assert_eq!(quick, spelling::normal(&text).collect::<String>());
    }
}

#[test]
fn letters_with_no_stated_value_are_valued_by_rarity() {
    let mut text: String = (2..=30).map(|length| "о".repeat(length) + " ").collect();
    text += "ддддддд юq";
    let (list, _) = WordList::parse(&text).unwrap();
    assert_eq!(['о', 'д', 'ю', 'я', 'k'].map(|c| list.alphabet().value(c)), [1, 4, 10, 10, 5]);
}

#[test]
fn a_text_with_no_usable_word_is_refused() {
    assert_eq!(WordList::parse(" \n# nothing\n"), Err(WordListError::Empty));
    let skipped = Skipped { count: 2, samples: vec!["a".into(), "b-c".into()] };
    assert_eq!(WordList::parse("a b-c"), Err(WordListError::NoUsableWord(skipped)));
}

#[test]
fn a_few_stray_letters_are_dropped_but_many_are_refused() {
    let pairs = |count| ('一'..).take(count).map(|c| format!("{c}{c} ")).collect::<String>();
    let (full, _) = WordList::parse(&pairs(64)).unwrap();
    assert!(full.text().lines().all(|word| full.is_word(word)));
    assert_eq!(read(&(pairs(64) + "ab")), (pairs(64).trim_end().into(), 1));
    assert_eq!(WordList::parse(&pairs(100)), Err(WordListError::TooManyLetters(100)));
}

#[test]
fn words_and_prefixes_agree_with_a_plain_set() {
    let mut rng = Rng::new(3);
    let mut draw = |least: usize| -> String {
        (0..least + rng.below(6)).map(|_| *rng.pick(&['a', 'b', 'é']).unwrap()).collect()
    };
    for size in [1, 2, 5, 40, 300] {
        let words: BTreeSet<String> = (0..size).map(|_| draw(2)).collect();
        let (list, _) = WordList::parse(&Vec::from_iter(words.clone()).join(" ")).unwrap();
        for text in (0..500).map(|_| draw(0)).chain(words.clone()) {
            assert_eq!(list.is_word(&text.to_uppercase()), words.contains(&text), "{text}");
            assert_eq!(list.is_prefix(&text), words.iter().any(|word| word.starts_with(&text)));
        }
    }
}

#[test]
fn the_packed_lists_are_whole_and_in_normal_form() {
    let (list, common) = (WordList::built_in(), WordList::common());
    // What `gunzip | sha256sum` gives. A change here changes every dealt grid.
    let hash = format!("{:x}", <sha2::Sha256 as sha2::Digest>::digest(list.text()));
    assert_eq!(hash, "304948e9b85e589f8b1f98deb052936616a2cbcc2436e18b9f17290c709a69e9");
    assert!(common.len() > 10_000 && common.text().lines().all(|word| list.is_word(word)));
    for packed in [list, common] {
        assert_eq!(WordList::parse(packed.text()), Ok((packed, Skipped::default())));
    }
}

#[test]
fn the_built_in_list_has_no_names_abbreviations_or_excluded_words() {
    let list = WordList::built_in();
    assert!(["assess", "cocktail", "grape", "zebra"].iter().all(|word| list.is_word(word)));
    assert!(!["london", "mph", "cat's", "ks", "crap"].iter().any(|word| list.is_word(word)));
}
