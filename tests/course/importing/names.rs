//! `names.csv`: labels, pseudonyms, and the teacher's edits to them.

use super::*;

fn moodle(students: &[(&str, u32)]) -> Files {
    let file = |(name, id): &(&str, u32)| format!("{name}_{id}_assignsubmission_file/my_bot.lua");
    students.iter().map(|it| (file(it), bot(it.1 as usize).into())).collect()
}

/// As a match has them, in order of the ids.
fn labels(folder: &Folder) -> Vec<String> {
    let mut standings = folder.json("play 'class/*' --size 4")["standings"].clone();
    standings.as_array_mut().unwrap().sort_by_key(|row| row["name"].to_string());
    column(&standings, "label")
}

#[test]
fn an_edited_label_stays_and_newcomers_still_get_theirs() {
    let folder = Folder::new();
    import(&folder, &moodle(&[("Ada Sample", 11), ("Cy Madeup", 13)]));
    folder.write("class/names.csv", "4b\nlabel;name;note\nAda S.;11;ill\nCy Madeup;13\n");
    import(&folder, &moodle(&[("Ada Sample", 11), ("Bo Example", 12), ("Cy Married", 13)]));
    assert_eq!(labels(&folder), ["Ada S.", "Bo Example", "Cy Married"]);
    let expected =
        "\u{feff}4b\r\nlabel;name;note\r\nAda S.;11;ill\r\nCy Married;13\r\nBo Example;12;\r\n";
    assert_eq!(folder.read("class/names.csv"), expected);

    folder.write("class/names.csv", "Ada S.;11\n");
    assert_has(&folder.ttt("import download.zip -o class").err, &["no columns called name"]);
    assert_eq!(folder.read("class/names.csv"), "Ada S.;11\n");
}

#[test]
fn a_file_that_is_saved_in_windows_1250_is_read_and_kept() {
    let (folder, names) = (Folder::new(), ["Jiří Dvořák", "Šárka Růžičková"]);
    import(&folder, &moodle(&[("A", 11), ("B", 12)]));
    let text = format!("name;label\r\n11;{}\r\n12;{}\r\n", names[0], names[1]);
    let saved = encoding_rs::WINDOWS_1250.encode(&text).0;
    folder.write("class/names.csv", &saved);
    let read = |name| fs::read(folder.path(name)).unwrap();

    folder.write("download.zip", zip(&moodle(&[("Zdeněk Řehoř", 13)])));
    assert_has(&folder.ttt("import download.zip -o class").err, &["names.csv", "windows-1250"]);
    assert_eq!(labels(&folder), [names[0], names[1], "Zdeněk Řehoř"]);
    let before = read("class/names.csv");
    assert!(before.starts_with(&saved));

    // That code page cannot hold this name.
    assert_has(&problems(&import(&folder, &moodle(&[("王芳", 14)]))), &[".names.csv.set-aside"]);
    assert_eq!(labels(&folder), [names[0], names[1], "Zdeněk Řehoř", "王芳"]);
    assert_eq!(read("class/.names.csv.set-aside"), before);
}

#[test]
fn a_student_with_only_an_id_gets_a_pseudonym_that_stays() {
    let folder = Folder::new();
    let pseudonyms = |ids: &[&str]| {
        let download = ids.iter().map(|id| (format!("{id}.lua"), WEAK.into())).collect();
        column(&import(&folder, &download)["students"], "pseudonym")
    };
    let first = pseudonyms(&["0077001", "s77002?"]);
    assert_ne!(first[0], first[1]);
    assert_has(&folder.read("class/names.csv"), &[&format!("0077001,0077001,{}\r\n", first[0])]);
    fs::remove_file(folder.path("class/names.csv")).unwrap();
    assert_eq!(pseudonyms(&["0", "0077001", "s77002?"])[1..], first);

    // A spreadsheet drops the zeros, and the teacher chooses another.
    let names =
        folder.read("class/names.csv").replace("0077001", "77001").replace(&first[1], "Tux");
    folder.write("class/names.csv", &names);
    assert_eq!(pseudonyms(&["0077001", "s77002?"]), [&first[0], "Tux"]);
    assert_eq!(folder.read("class/names.csv"), names);

    folder.write("cup.ron", r#"Match(seed: 1, roster: ["class/*"], format: RoundRobin)"#);
    let published = || {
        folder.ttt("run cup.ron").ok();
        folder.ttt("report results/cup.db -o page.md").ok();
        let page = folder.read("page.md");
        assert!(!page.contains("7700"), "{page}");
        page
    };
    assert_has(&published(), &[&first[0], "Tux"]);
    fs::remove_file(folder.path("class/names.csv")).unwrap();
    published();
}

#[test]
fn an_anonymous_id_is_no_label() {
    for name in ["Participant_17_assignsubmission_file/a.lua", "anon_aB3xZ_900_a.lua"] {
        let student = &import(&Folder::new(), &sources([(name, WEAK)]))["students"][0];
        assert!(student["name"] == student["id"] && student["pseudonym"].is_string(), "{student}");
    }
}

#[test]
fn an_email_address_is_no_label() {
    let folder = Folder::new();
    let mut download = gradescope(&[(1, &[101], GOOD), (2, &[102, 103], WEAK)], "");
    let metadata = &mut download.last_mut().unwrap().1;
    *metadata = replaced(
        &replaced(metadata, b"Student 101", b"s101@ex.edu"),
        b"Student 103",
        b"s103@ex.edu",
    );
    assert!(import(&folder, &download)["students"][0]["pseudonym"].is_string());
    assert_eq!(labels(&folder), ["101", "Student 102"]);
}

#[test]
fn a_known_id_with_another_person_s_name_is_refused() {
    let folder = Folder::new();
    import(&folder, &moodle(&[("Ada Sample", 11)]));
    folder.write("next.zip", zip(&moodle(&[("Bo Example", 11)])));
    folder.ttt("import next.zip -o class").refused(&["11 is Ada Sample", "a folder of its own"]);
    assert!(!folder.path("class/.ttt-import.unfinished").exists());
    fs::remove_dir_all(folder.path("class/11")).unwrap();
    assert_eq!(
        column(&folder.json("import next.zip -o class")["students"], "name"),
        ["Bo Example"]
    );
}
