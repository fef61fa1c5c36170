//! Word lists as people write and download them.

use std::collections::BTreeSet;

use super::*;

fn words_of(source: Source<'_>) -> String {
    let list = read(source).unwrap().list;
    assert_eq!(WordList::of(&list.to_file()), list);
    list.text().trim_end().replace('\n', " ")
}

fn plain(text: &str) -> String {
    words_of(Source { text, ..Source::default() })
}

fn dictionary(aff: &str, dic: &str) -> String {
    words_of(Source { text: dic, dic_name: Some("list"), affixes: Some(&Affixes::parse(aff)) })
}

/// Four lines in the form of `line`, with the words `boat`, `egg`, `ink` and `jam`.
fn glossary(line: &str) -> String {
    let lines = [
        ("boat", "small vessel"),
        ("egg", "laid by hens, often"),
        ("ink", "dye"),
        ("jam", "sweet spread"),
    ];
    let fill = |(word, meaning): (&str, &str)| {
        let capitals = word.to_uppercase();
        let line =
            line.replace("word", word).replace("Word", &[&capitals[..1], &word[1..]].concat());
        line.replace("WORD", &capitals).replace("meaning", meaning)
    };
    lines.map(fill).join("\n")
}

#[test]
fn case_order_repeats_and_comments_do_not_matter() {
    let messy = "\u{feff}# my words\r\nTea, ate;\"EAT\"\r\n\r\n// more\rtea eats # plural\n  at";
    assert_eq!(plain(messy), "at ate eat eats tea");
    assert_eq!(plain("te\u{ad}a\u{200e}\u{a0}at\u{200b}eat"), "at eat tea");
}

#[test]
fn several_words_to_a_line_are_all_words() {
    for mark in [" ", ",", ", ", ";", "; ", "\t", " - ", " | ", "，", "、", "، "] {
        let text = ["ant bee cat", "dog eel fox", "gnu hen owl", "pig ram yak"].join("\n");
        assert_eq!(plain(&text.replace(' ', mark)), text.replace('\n', " "), "{mark:?}");
        assert_eq!(plain(&text.to_uppercase().replace(' ', mark)), text.replace('\n', " "));
    }
    assert_eq!(plain("pets: cat, dog\nbirds: hen, owl"), "birds cat dog hen owl pets");
    assert_eq!(plain("cat (pet), cow (farm); hen"), "cat cow hen");
    assert_eq!(
        plain("ant, polar bear, cat\ndog, eel\nfox\nhen"),
        "ant bear cat dog eel fox hen polar"
    );
}

#[test]
fn an_ordinary_list_loses_no_word() {
    for text in [
        "cat, guinea pig, dog\nbread, ice cream, egg\nred, light blue, green",
        "cat, dog, guinea pig\nbread, egg, ice cream\nred, green, light blue",
        "Animals: cat dog hen\nFood: bread rice egg",
        "Animals: cat, dog, guinea pig\nFood: bread, ice cream, egg",
        "cat   dog\nhen   pig\ncow   fox",
        "cut, cut, cut\nput, put, put\ngo, went, gone",
        "cut\tcut\tcut\nput\tput\tput\ngo\twent\tgone",
        "word, game, tile\nterm, school, exam",
        "Word frequency list\ncat\ndog",
        "big small\nword meaning\nhot cold",
        "word, count",
        "1.cat\n2.dog\n3)hen",
        "['cat', 'dog']\n[\"hen\",\"pig\"]",
        "Maison\nchat\nchien\narbre\nsoleil\nlune\nHund\nNATO\neau\npain\nlait\nsel\nriz",
    ] {
        let lower = text.to_lowercase();
        let words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        assert_eq!(plain(text), Vec::from_iter(BTreeSet::from_iter(words)).join(" "), "{text:?}");
    }
}

#[test]
fn a_header_selects_the_column_of_words() {
    for text in [
        "word,meaning\nboat,vessel\ncar,automobile",
        "word,pos,count\nboat,noun,12\ncar,noun,4",
        "rank\tword\tcount\n1\tboat\t500\n2\tcar\t400",
        "Meaning;Word\nsmall vessel;boat\nmotor vehicle;car",
        "sep=;\nWeek three;\n\nWort;Übersetzung\nboat;Boot\n# note\ncar;Auto",
        "\"word\",\"definition\"\nboat,\"small vessel\nfor travel\"\ncar,vehicle",
        "word,definition\nboat,\"small vessel\ncar,vehicle",
        "# Week 3\n\n| Word | Meaning |\n|---|---|\n| boat | vessel |\n| car | auto |",
        "word meaning\nboat small vessel that floats\n  car  motor vehicle",
    ] {
        assert_eq!(plain(text), "boat car", "{text:?}");
    }
}

#[test]
fn a_guess_or_a_loss_is_never_silent() {
    let notes = |text| {
        let reading = read(Source { text, ..Source::default() }).unwrap();
        String::from_iter(reading.skipped.describe(3).chain(reading.advice))
    };
    for (text, says) in [
        ("Hund,dog\nKatze,cat", "lines such as \"Hund,dog\""),
        ("boat a small vessel\ncat a furry pet", "lines such as"),
        ("boat,noun,small vessel\nrun,verb,move fast", "lines such as"),
        ("Boat: small wooden vessel\nCat: furry house pet", "lines such as"),
        ("cat/dog/hen", "1 entry read as a meaning or note (dog/hen)"),
        ("cat\tdog\nhen\tbig pig", "2 entries read as a meaning or note (dog, big pig)"),
        ("cat (pet), colo(u)r", "(colo(u)r)1 entry read as a meaning or note (pet)"),
        ("KIZ KEDİ ALTIN AĞAÇ", "read as Turkish"),
        ("3\nLondon/M\ncat\ndog", "write them in lower case"),
    ] {
        assert!(notes(text).contains(says), "{text:?}: {}", notes(text));
    }
    assert_eq!(notes("cat, dog, hen\npig, cow, fox\nowl bat"), "");
}

#[test]
fn a_meaning_beside_a_word_is_left_out() {
    for line in [
        "word\tmeaning",
        "word\tnoun\tmeaning",
        "word\tnoun\tthing",
        "7\tword\tmeaning",
        "word - meaning",
        "word -- meaning",
        "word -meaning",
        "word\u{a0}-\u{a0}meaning",
        "word – meaning",
        "word—meaning",
        "word: meaning",
        "word:meaning",
        "word = meaning",
        "word -> meaning",
        "word|meaning",
        "| word | meaning |",
        "WORD meaning [n -S]",
        "WORD (Old French) meaning",
        "word (meaning)",
        "word(n) meaning",
        "word（pinyin）meaning",
        "word：meaning",
        "word    meaning",
        "word  noun  meaning",
        "word,noun,12",
        "Word: a kind of meaning",
        "word (n.) meaning",
        "word, n. meaning",
        "word /wɜːd/ meaning",
        "word,\"meaning\"",
        "word;noun;meaning",
        "1. word - meaning",
        "- word: meaning",
    ] {
        let reading = read(Source { text: &glossary(line), ..Source::default() }).unwrap();
        assert_eq!(reading.list.text(), "boat\negg\nink\njam\n", "{line:?}");
        assert_eq!((reading.format, reading.skipped.groups().count()), (Format::Meanings, 1));
    }
    assert_eq!(plain("cat - a pet\ndog - a pal\nhen - a bird\nyo-yo - a toy"), "cat dog hen");
    assert_eq!(plain("boat-small vessel\ncar-motor vehicle\nhen-female bird"), "boat car hen");
    assert_eq!(plain(&format!("Word,Meaning\n{}", glossary("word,meaning"))), "boat egg ink jam");
    assert_eq!(plain("ant\nbee\nboat - small vessel\ncat"), "ant bee boat cat");
    assert_eq!(plain("ЛОДКА малое судно\nДОМ жилое здание"), "дом лодка");
}

#[test]
fn counts_and_numbers_are_not_entries() {
    for line in
        ["word 120", "word\t120", "word,0.25", "12 word", "3) word", "1\tword\t99", "• word"]
    {
        for heading in
            ["", "4\n", "word\tcount\n"].iter().take(3 - line.starts_with("1\t") as usize)
        {
            let text = heading.to_string() + &glossary(line);
            let reading = read(Source { text: &text, ..Source::default() }).unwrap();
            assert_eq!(reading.list.text(), "boat\negg\nink\njam\n", "{text:?}");
            assert_eq!((reading.format, reading.skipped), (Format::Words, Skipped::default()));
        }
    }
}

#[test]
fn what_tiles_cannot_spell_is_skipped_with_the_reason() {
    let text = format!("it's a ok x-ray r2d2 \x1b[2j {} {}", "y".repeat(33), "z".repeat(32));
    let Reading { list, skipped, .. } = read(Source { text: &text, ..Source::default() }).unwrap();
    assert_eq!(list.len(), 2);
    assert_eq!(
        Vec::from_iter(skipped.describe(3)),
        [
            "4 entries with a character that is not a letter (it's, x-ray, r2d2, ...)",
            "1 entry of under 2 tiles (a)",
            &format!("1 entry of over 32 tiles ({}...)", "y".repeat(32)),
        ]
    );
    assert_eq!(skipped.groups().next().unwrap().1.last(), Some("\\x1b[2j"));
    assert_eq!(plain(&format!("ok \u{301}ab az{}", "\u{301}".repeat(20))), "ok");
}

#[test]
fn a_text_with_no_usable_word_is_refused() {
    let error = |text| read(Source { text, ..Source::default() }).unwrap_err();
    assert_eq!(error(" \n# nothing\n"), "it holds no words");
    assert!(error("a b-c").contains("(b-c)"));
}

#[test]
fn turkish_is_known_by_its_letters_or_by_its_code() {
    assert_eq!(plain("KIZ KEDİ"), "kedi kız");
    assert_eq!(plain("KIZ KEDI\u{307}"), "kedi kız");
    assert_eq!(plain("ALTIN AĞAÇ"), "altın ağaç");
    assert_eq!(plain("# language: az\nQIZ"), "qız");
    assert_eq!(dictionary("LANG tr_TR", "1\nKIZ"), "kız");
    assert_eq!(plain("İZMİR INK KIT PIG FIG BIG"), "big fig ink izmir kit pig");
    assert_eq!(plain("BIG SIT FISH İZMİR"), "big fish izmir sit");
    for (name, word) in [("az", "big"), ("tt-words", "big"), ("tr_TR", "bıg")] {
        assert_eq!(words_of(Source { text: "1\nBIG", dic_name: Some(name), affixes: None }), word);
    }
    assert_eq!(plain("# language: en\nKIT kız"), "kit kız");
}

#[test]
fn capitals_mark_names_only_where_they_are_the_exception_in_a_long_list() {
    let pairs = || ('a'..='z').flat_map(|a| ('a'..='z').map(move |b| format!("{a}{b}")));
    let long = |end| String::from_iter(pairs().map(|it| format!("{it}x {it}y Q{it}{end}\n")));
    let lower = long("").replace('Q', "zz");
    assert_eq!(WordList::of(&(lower.clone() + "London NATO")).len(), 3 * 26 * 26);
    let joined = lower + &long("s").to_uppercase().replace(' ', "S ")[..6000];
    assert!(WordList::of(&joined).is_word("abxs"));
    let german = WordList::of(&(long("ung") + "NATO"));
    assert_eq!((german.len(), german.is_word("nato")), (3 * 26 * 26, false));
}

#[test]
fn a_dictionary_has_names_unless_it_is_german() {
    let dic = "6\nBill/M\nHaus\nNATO\nbill\ngut\nalt";
    assert_eq!(dictionary("", dic), "alt bill gut");
    assert_eq!(dictionary("LANG cs_CZ", "3\nPraha\nBrno\ndům"), "dům");
    for aff in ["LANG de_CH", "LANG lb", "CHECKSHARPS"] {
        assert_eq!(dictionary(aff, dic), "alt bill gut haus");
    }
    assert_eq!(dictionary("", "3\nHaus\nZug\ngut"), "gut haus zug");
    let named = Source { text: dic, dic_name: Some("de_AT"), affixes: None };
    assert_eq!(words_of(named), "alt bill gut haus");
}

#[test]
fn a_dictionary_gives_its_stems() {
    let dic = "7\n\tsome notice\nwork/AB\nplay/12,34\tpo:verb\nsing po:verb al:sang\ntree\tnoun\n\
               3rd/p\nand\\/or\nad hoc/A\nmore # note";
    assert_eq!(plain(dic), "more play sing tree work");
    assert_eq!(plain("3\ntea, eat ate"), "ate eat tea");
}

#[test]
fn flags_are_read_in_every_style() {
    for (aff, forbidden, allowed) in [
        ("FORBIDDENWORD d", "Ad", "AD"),
        ("FLAG UTF-8\nFORBIDDENWORD ý", "Aý", "Aü"),
        ("FORBIDDENWORD Fw\nFLAG long", "AaFw", "AFwa"),
        ("FLAG num\nFORBIDDENWORD 15", "7,15", "1,5,150"),
        ("FORBIDDENWORD 1\nAF 2\nAF AB # 1\nAF B1 # 2", "2", "1"),
        ("FLAG num\nAF 2\nAF 2,14\nAF 1\nFORBIDDENWORD\t2", "1", "2"),
        ("WARN w\nFORBIDWARN", "w", "x"),
        ("NEEDAFFIX h\nWARN w", "h", "w"),
        ("PSEUDOROOT h\nNOSUGGEST !", "h", "!"),
        ("ONLYINCOMPOUND o\n#FORBIDDENWORD d", "o", "d"),
    ] {
        let dic = format!("2\nno/{forbidden}\nyes/{allowed} po:noun");
        assert_eq!(dictionary(aff, &dic), "yes", "{aff:?}");
    }
}

#[test]
fn a_stem_that_needs_an_affix_is_a_word_if_an_empty_one_fits() {
    let aff = "NEEDAFFIX n\nONLYINCOMPOUND o\nSFX S Y 2\nSFX S 0 0 [^sx]\nSFX S 0 s .\n\
               SFX V Y 1\nSFX V er er/L [^c].er\nPFX P Y 1\nPFX P 0 0 [ab]c\nSFX C Y 1\nSFX C 0 0/o .";
    let dic =
        "9\nmaison/Sn\nbas/Sn\nmanger/Vn\nscier/Vn\nfinir/Vn\nacte/Pn\ncase/Pn\nschul/Cn\nsemi/So";
    assert_eq!(dictionary(aff, dic), "acte maison manger");
}

#[test]
fn another_line_saves_a_word_part_but_not_a_forbidden_word() {
    let dic = "5\nzug/h\nzug\nteh/d\nteh\nst(o)p";
    assert_eq!(dictionary("NEEDAFFIX h\nFORBIDDENWORD d\nIGNORE ()", dic), "stop zug");
}
