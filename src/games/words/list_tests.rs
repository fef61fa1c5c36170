//! Word lists: their spelling, their tiles and their stored form.

use std::collections::BTreeSet;

use super::spelling::Spelling;
use super::*;
use crate::rules::Rng;

#[test]
fn accents_and_other_alphabets_have_one_form() {
    let list = WordList::of("CAFE\u{301} CAFÉ ΟΔΟΣ οδος οδοσ МИР Straße ĲS ﬁn അവര്\u{200d}");
    assert_eq!(list.text(), "café\nfin\nijs\nstraße\nοδος\nмир\nഅവർ\n");
    assert!(list.is_word("CAFE\u{301}") && list.is_word("Οδος") && list.is_prefix("ΟΔ"));
    assert!(!list.is_word("cafe"));
}

#[test]
fn the_quick_route_to_normal_form_agrees_with_the_full_one() {
    for spelling in [Spelling::Standard, Spelling::Turkish, Spelling::Engine1] {
        for text in ('\0'..'\u{600}').flat_map(|c| [format!("I{c}{c}é"), format!("A{c}")]) {
            assert_eq!(spelling.normalize(&text), spelling.normalize_slow(&text));
        }
    }
}

#[test]
fn characters_that_stand_alone_are_whole_clusters_and_no_marks() {
    use unicode_segmentation::UnicodeSegmentation;
    for c in (' '..=char::MAX).filter(|&c| spelling::is_whole_tile(c)) {
        assert_eq!(format!("가{c}{c}가").graphemes(true).count(), 4, "{c:?}");
        assert!(!unicode_normalization::char::is_combining_mark(c));
        assert!(c.is_alphabetic() || !spelling::is_simple_letter(c));
    }
}

#[test]
fn a_tile_is_what_a_reader_takes_for_one_letter() {
    for (word, tiles) in [
        ("बच्चा", "ब च्चा"),
        ("पेड़", "पे ड\u{93c}"),
        ("தமிழ்", "த மி ழ்"),
        ("บ้าน", "บ้ า น"),
        ("น้ำ", "น้ ำ"),
        ("ကားကြီး", "ကား ကြီး"),
        ("su\u{31b}\u{303}a", "s ữ a"),
        ("ọ\u{300}rẹ\u{301}", "ọ\u{300} r ẹ\u{301}"),
        ("\u{1112}\u{1161}\u{11ab}글", "한 글"),
        ("φως", "φ ω σ"),
        ("שָׁלוֹם", "ש ל ו מ"),
        ("كَتـَبَ", "ك ت ب"),
        ("вода\u{301}", "в о д а"),
    ] {
        let letters = WordList::of(word).letters_of(0);
        assert_eq!(letters.iter().map(|it| it.as_str()).collect::<Vec<_>>().join(" "), tiles);
    }
}

#[test]
fn letters_with_no_stated_value_are_valued_by_rarity() {
    let mut text: String = (2..=30).map(|length| "о".repeat(length) + " ").collect();
    text += "ддддддд юq";
    let list = WordList::of(&text);
    let values = ['о', 'д', 'ю', 'я', 'k'].map(|c| list.alphabet().value(c.into()));
    assert_eq!(values, [1, 4, 10, 10, 5]);
}

#[test]
fn an_alphabet_may_have_any_size() {
    for size in [64, 65, 4096, 4097] {
        let words: Vec<_> = ('一'..).take(size).map(|c| format!("{c}{c}")).collect();
        let list = WordList::of(&words.join(" "));
        assert_eq!((list.len(), list.letter_stats().len()), (size, size));
        assert!((0..).zip(&words).all(|(index, word)| list.index_of(word) == Some(index)));
        assert!(list.is_prefix("丁") && !list.is_word("丁") && !list.is_prefix("丁一"));
    }
}

#[test]
fn words_and_prefixes_agree_with_a_plain_set() {
    let mut rng = Rng::new(3);
    let mut draw = |least: usize| -> String {
        (0..least + rng.below(6)).map(|_| *rng.pick(&["a", "b", "é", "क", "का"]).unwrap()).collect()
    };
    for size in [1, 2, 5, 40, 300] {
        let mut words: BTreeSet<String> = (0..size).map(|_| draw(2)).collect();
        words.extend(('一'..).take(size).map(|c| format!("a{c}")));
        let list = WordList::of(&Vec::from_iter(words.clone()).join(" "));
        for text in (0..500).map(|_| draw(0)).chain(words.clone()) {
            assert_eq!(list.is_word(&text.to_uppercase()), words.contains(&text), "{text}");
            assert_eq!(list.is_prefix(&text), words.iter().any(|word| word.starts_with(&text)));
        }
    }
}

#[test]
fn a_stored_list_keeps_its_rules_of_spelling() {
    for (json, word, tiles) in [
        (r#"{"words":"φωσ\nपानी\n"}"#, "ΦΩΣ", 7),
        (r#"{"standard":"φως\nपानी\n"}"#, "ΦΩΣ", 5),
        (r#"{"standard":"kit\nkız\n"}"#, "KIT", 5),
        (r#"{"turkish":"kız\n"}"#, "KIZ", 3),
    ] {
        let list: WordList = serde_json::from_str(json).unwrap();
        assert_eq!(list.read_move(word).word(), list.text().lines().next());
        assert_eq!(list.letter_stats().len(), tiles);
        assert_eq!(serde_json::to_string(&list).unwrap(), json);
    }
    for damaged in [r#"{"standard":""}"#, r#"{"standard":"a b\n"}"#, r#"{"words":"ab\tc"}"#] {
        assert!(serde_json::from_str::<WordList>(damaged).is_err());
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
        assert_eq!(WordList::of(packed.text()), packed);
    }
}

#[test]
fn the_built_in_list_has_no_names_abbreviations_or_excluded_words() {
    let list = WordList::built_in();
    assert!(["assess", "cocktail", "grape", "zebra"].iter().all(|word| list.is_word(word)));
    assert!(!["london", "mph", "cat's", "ks", "crap"].iter().any(|word| list.is_word(word)));
}
