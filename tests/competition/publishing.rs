//! What classmates are shown of each other.

use std::fs;

use crate::support::{Folder, assert_has};

const SEED: u64 = 7_391_046_218_833_017;
/// Two share a label, one has their id for a label, one fails in play and one while loading.
const IDS: [&str; 6] = ["s7700101", "s7700102", "s7700103", "s7700104", "s7700105", "s7700106"];
const LABELS: [&str; 6] = ["Owl", "Sam Lee", "Sam Lee", "s7700104", "Fox", "Wren"];

/// A class whose sources, prints and errors each hold a secret, after `cup.ron` with these fields.
fn class(fields: &str) -> Folder {
    let (folder, mut names) = (Folder::new(), String::from("name,label\n"));
    for (number, (id, label)) in (1..).zip(IDS.iter().zip(LABELS)) {
        let failure = format!("error('ERROR' .. '_{number}')");
        let (on_load, on_move) = match number {
            5 => ("", failure.as_str()),
            6 => (failure.as_str(), ""),
            _ => ("", ""),
        };
        let source = format!(
            "-- SOURCE_{number}\n{on_load}\nfunction move(game) print('PRINT' .. '_{number}') \
             {on_move} return game.moves[math.random(#game.moves)] end"
        );
        folder.write(&format!("homework/{id}.lua"), source);
        names += &format!("{id},{label}\n");
    }
    folder.write("homework/names.csv", names);
    folder.write("cup.ron", format!(r#"(roster: ["homework/*"], seed: {SEED}, {fields})"#));
    folder.ttt("run cup.ron").ok();
    folder
}

/// Asserts that a file has no secret, but for those of the student with this number, from 1.
#[track_caller]
fn assert_has_no_secret(folder: &Folder, file: &str, owner: Option<usize>) {
    let bytes = fs::read(folder.path(file)).unwrap();
    let has = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    let mut secrets = vec![SEED.to_string(), "homework".into()];
    for (number, id) in (1..).zip(IDS).filter(|(number, _)| Some(*number) != owner) {
        secrets.extend(["SOURCE", "PRINT", "ERROR"].map(|kind| format!("{kind}_{number}")));
        secrets.push(id.into());
    }
    for secret in secrets {
        assert!(!has(secret.as_bytes()), "{secret} is in {file}");
    }
    // SQLite drops the zero bytes at the start of a number.
    assert!(!has(&SEED.to_be_bytes()[1..]), "the seed is in {file}");
}

#[test]
fn an_export_has_nothing_of_classmates_but_public_names() {
    let folder = class("format: RoundRobin, opening: 1");
    for (number, id) in (1..).zip(IDS) {
        folder.ttt(&format!("replay results/cup.db --player {id} --export own.db")).ok();
        assert_has_no_secret(&folder, "own.db", Some(number));
        let listed = folder.ttt("replay own.db").ok();
        assert_has(&listed, &["Owl", "Sam Lee (1)", "Sam Lee (2)", "Student 1", "Fox", "Wren"]);
    }
    assert_eq!(folder.json("replay own.db --verify")["games"], 10);
}

#[test]
fn the_teacher_can_look_up_a_public_name_and_a_playoff_keeps_it() {
    let folder = class("format: RoundRobin");
    folder.write("final.ron", r#"(format: Playoff(from: "results/cup.db", top: 4))"#);
    let owner = |file: &str, name: &str| {
        let games =
            |name: &str| folder.json(&format!("replay results/{file}.db --player '{name}'"));
        let wanted = games(name);
        IDS[..4].iter().find(|id| games(id) == wanted).copied()
    };
    assert_eq!(owner("cup", "Student 1"), Some("s7700104"));
    // Numbers that were dealt again would differ for one seed in two.
    for seed in 1..=4 {
        folder.ttt(&format!("run final.ron --seed {seed} --results results/{seed}.db")).ok();
        assert_eq!(owner(&seed.to_string(), "Sam Lee (1)"), owner("cup", "Sam Lee (1)"));
    }
}
