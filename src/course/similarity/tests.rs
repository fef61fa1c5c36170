use std::collections::HashMap;

use proptest::prelude::*;

use super::FLAGGED;
use super::code::Code;
use crate::bots::lua::outline::tokens;
use crate::bots::lua::tokens::is_name;
use crate::rules::Rng;
use crate::testing::cases;

fn class() -> Vec<String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/copies/ultimate/class");
    // One of each pair of copies, and the honest.
    let read = |number| std::fs::read_to_string(format!("{folder}/s{number:02}.lua")).unwrap();
    [1, 3, 4, 6, 8, 9, 11, 12, 14, 16, 17, 18].map(read).into()
}

fn code_of(sources: &[String]) -> Code {
    Code::new(&Vec::from_iter(sources.iter().map(|it| vec![it.as_str()])), &[])
}

/// With other names for its locals, other large numbers, and useless statements, on one line.
fn disguised(source: &str, rng: &mut Rng) -> String {
    let words = tokens(source);
    let declared =
        words.windows(2).filter(|it| ["local", "for"].contains(&it[0]) && is_name(it[1]));
    let names: HashMap<_, _> = declared.map(|it| (it[1], format!("v{}", rng.bits()))).collect();
    let mut text = String::new();
    for (at, word) in words.iter().enumerate() {
        let is_field = at > 0 && [".", ":"].contains(&words[at - 1]);
        match (names.get(word).filter(|_| !is_field), word.parse::<usize>()) {
            (Some(name), _) => text += name,
            (_, Ok(number @ 10..)) => text += &(number + rng.below(9)).to_string(),
            _ => text += word,
        }
        text += match rng.below(6) {
            0 if ["do", "then"].contains(word) => " local spare = 3 * 7 spare = spare + 1 ",
            1 if ["do", "then"].contains(word) => " if verbose then print('here', 1) end ",
            _ if ["/", "<", ">"].contains(word) && words.get(at + 1) == Some(word) => "",
            _ => " ",
        };
    }
    text
}

proptest! {
    #![proptest_config(cases(24))]

    /// A ring of several does not make its code common.
    #[test]
    fn disguises_are_flagged_with_their_original_alone(seed: u64, original in 0..12usize, copies in 1..6) {
        let (mut sources, mut rng) = (class(), Rng::new(seed));
        for _ in 0..copies {
            sources.push(disguised(&sources[original], &mut rng));
        }
        for (other, overlap) in code_of(&sources).overlaps(original).into_iter().enumerate() {
            prop_assert_eq!(overlap >= FLAGGED, other == original || other >= 12, "{}: {}", other, overlap);
        }
    }
}

#[test]
fn code_with_words_left_out_or_swapped_is_read() {
    let mut rng = Rng::new(1);
    for source in class().iter().cycle().take(120) {
        let mut words = tokens(source);
        for _ in 0..=rng.below(60) {
            let [one, other] = [(); 2].map(|()| rng.below(words.len()));
            if rng.below(2) == 0 { words.swap(one, other) } else { _ = words.remove(one) }
        }
        words.truncate(1 + rng.below(words.len()));
        crate::fuzzing::lua_code::check(words.join(" ").as_bytes());
    }
}

#[test]
fn no_nesting_overflows_the_stack() {
    let parts = [
        "(",
        "{",
        "f{",
        "f(",
        "a[",
        "-",
        "not ",
        "do ",
        "if a then ",
        "function() ",
        "a..",
        "a^",
        "a.b",
        "f''",
    ];
    for part in parts {
        code_of(&[format!("x = {}", part.repeat(20_000))]);
    }
}

#[test]
fn a_starter_that_was_not_named_flags_nobody() {
    let (mut sources, mut rng) = (class(), Rng::new(1));
    let starter = sources.remove(4);
    sources.iter_mut().for_each(|own| own.insert_str(0, &starter));
    sources.extend((0..12).map(|_| disguised(&starter, &mut rng)));
    let code = code_of(&sources);
    for bot in 0..sources.len() {
        assert!(code.overlaps(bot)[..bot].iter().all(|&it| it < FLAGGED), "{bot}");
    }
    assert!(code.crowd.len() >= 12);
}
