use super::*;
use crate::course::mutants::mutants;

/// `#` and `~` stand for the marks of students 17 and 18.
const CANVAS: &str = "Student,ID,SIS User ID,Section,Bot (901),Bot extra (902)\r\n\
    ,,,,Manual Posting,\r\n    Points Possible,,,,100.00,17.00\r\n\
    \"Ng, Zoë\",17,s18,\"A \"\"1\"\"\",#,18.00\r\n\"Lee, Sam\",18,s9,A,~,17.00\r\n\
    \"Student, Test\",99,,A,,\r\n";
const MOODLE: &str = "Kennzeichen;Vollständiger Name;Bot;Bestwertung;Kommentar\n\
    Teilnehmer/in17;Zoë Ng;#;100,00;\"zwei\nZeilen; so\"\nTeilnehmer/in18;Sam Lee;~;100,00;\n\
    Teilnehmer/in99;Test;;100,00;";
const BLACKBOARD: &str = "\"Last Name\"\t\"Username\"\t\"Bot [Total Pts: 100 Score] |5\"\n\
    \"Ng, Zoë\"\t\"17\"\t\"#\"\n\"Lee\"\t\"18\"\t\"~\"\n\"Test\"\t\"99\"\t\"\"\n";
const MARKS: [Option<Marks>; 3] = [Some(Marks(8750)), Some(Marks(0)), Some(Marks(100))];
const BOT: Request<'_> = Request { column: "bot", id_column: None, by_name: false };

fn read_for(
    bytes: Vec<u8>,
    request: Request<'_>,
    students: &[Submitter<'_>],
) -> Result<Gradebook, Problem> {
    Gradebook::parse(&mut Inputs::default(), Path::new("book.csv"), bytes, &request, students)
}

fn by_hand<const N: usize>(ids: [&str; N]) -> [Submitter<'_>; N] {
    ids.map(|id| Submitter { id, name: id, ..Submitter::default() })
}

fn imported<'a>(platform: Platform, students: &[(&'a str, &'a str)]) -> Vec<Submitter<'a>> {
    let student = |&(id, name)| Submitter { id, name, is_imported: true, platform: Some(platform) };
    students.iter().map(student).collect()
}

fn read(bytes: Vec<u8>, id_column: Option<&str>) -> Result<Gradebook, Problem> {
    read_for(bytes, Request { id_column, ..BOT }, &by_hand(["17", "18", "19"]))
}

fn fill(book: &Gradebook) -> Vec<u8> {
    book.filled(&MARKS)
}

fn message(read: Result<Gradebook, Problem>) -> String {
    crate::report::render::style::plain(&read.err().unwrap().render())
}

fn refusal(text: &str) -> String {
    message(read(text.into(), None))
}

/// Asserts that the first two students' marks go where `sample` has `{0}` and `{1}`.
#[track_caller]
fn assert_fills(sample: &str, request: Request<'_>, students: &[Submitter<'_>]) -> Gradebook {
    let with = |one, two| sample.replace("{0}", one).replace("{1}", two);
    let book = read_for(with("", "").into(), request, students).unwrap();
    let marks = [Some(Marks(700)), Some(Marks(900)), None, None];
    assert_eq!(String::from_utf8(book.filled(&marks)).unwrap(), with("7", "9"));
    book
}

#[test]
fn only_the_marks_change_however_the_file_was_saved() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (sample, marks, line) in [(CANVAS, "87.5", 6), (MOODLE, "87,5", 5), (BLACKBOARD, "87.5", 4)]
    {
        for (title, encode) in
            ["", "Bot\nAutumn, 2026\n\n"].iter().flat_map(|it| encodings.map(|to| (it, to)))
        {
            let with =
                |one, two| encode(&format!("{title}{sample}").replace('#', one).replace('~', two));
            let book = read(with("", "12"), None).unwrap();
            assert_eq!(fill(&book), with(marks, "0"), "{sample}");
            let lines: Vec<_> = book.unmatched.iter().map(|label| label.line).collect();
            assert_eq!(lines, [line + title.lines().count()]);
            assert_eq!(book.matched_students(), [0, 1].into());
            assert_eq!(book.replaced(&MARKS), [(1, "12".into(), Marks(0))]);
            assert_eq!(book.maximum, Ok(Some(Marks(10_000))));
        }
    }
}

#[test]
fn a_decimal_comma_among_commas_is_quoted_and_a_short_row_is_padded() {
    let book = read("ID,Quiz,Bot\n017,\"1,50\",\n18\n".into(), None).unwrap();
    assert_eq!(fill(&book), b"ID,Quiz,Bot\n017,\"1,50\",\"87,5\"\n18,,0\n");
}

#[test]
fn an_excused_student_stays_so_and_the_same_mark_replaces_nothing() {
    let text = "ID,Bot,Maximum grade\n17.0,87.50,20.00\n1.8E+01,EX,20.00\n";
    let book = read(text.into(), None).unwrap();
    assert_eq!(fill(&book), text.replace("87.50", "87.5").as_bytes());
    assert_eq!((book.excused(), book.replaced(&MARKS)), (vec![1], vec![]));
    assert_eq!(book.maximum, Ok(Some(Marks(2000))));
}

#[test]
fn ids_are_never_guessed() {
    let swapped = "ID,SIS ID,Bot\n17,18,\n18,17,\n";
    assert!(refusal(swapped).contains("`ID` or `SIS ID`"));
    let book = read(swapped.into(), Some("sis id")).unwrap();
    assert_eq!(fill(&book), b"ID,SIS ID,Bot\n17,18,0\n18,17,87.5\n");
    for by_chance in ["Name,ID,Quiz,Bot\nAda,5,17,\n", "Username,Bot\nada17,\nbo18,\n"] {
        assert!(refusal(by_chance).contains("no row of book.csv has the id"));
    }
}

#[test]
fn a_refusal_names_the_place_or_the_choices() {
    assert!(refusal("ID,Bot\n17,\n\"18,\n").contains("line 3"));
    assert!(refusal("ID,Bat\n17,\n").contains("did you mean `Bat`"));
    assert!(refusal("ID,Bot (1),Bot (2)\n17,,\n").contains("`Bot (1)` and `Bot (2)`"));
}

#[test]
fn a_code_page_is_read_as_a_whole_and_named() {
    for (encoding, heading, names) in [
        (encoding_rs::WINDOWS_1250, "Úloha č. 1", "Jiří Dvořák, Šárka Růžičková, Zdeněk Řehoř"),
        (encoding_rs::WINDOWS_1251, "Оценка", "Иванова Мария, Кузнецов Пётр"),
        // The second byte of ポ is that of `|`.
        (encoding_rs::SHIFT_JIS, "レポート", "やまだ たろう, さとう はなこ, ポポポ"),
    ] {
        let with = |mark| {
            Vec::from(encoding.encode(&format!("ID,Name,{heading}\n17,\"{names}\",{mark}\n")).0)
        };
        let (mut inputs, request) = (Inputs::default(), Request { column: heading, ..BOT });
        let book =
            Gradebook::parse(&mut inputs, Path::new("b.csv"), with(""), &request, &by_hand(["17"]));
        assert_eq!(fill(&book.unwrap()), with("87.5"));
        assert!(
            inputs.warnings[0].contains(encoding.name()) && inputs.warnings[0].contains("UTF-8")
        );
    }
    let unmarked = CANVAS.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(message(read(unmarked, None)).contains("save it again as UTF-8"));
}

#[test]
fn no_text_in_a_quoted_cell_changes_the_separator() {
    for separator in [",", ";", "\t", "|"] {
        for other in [",", ";", "\t", "|"] {
            // Even a table with the wanted heading, pasted by a student.
            let pasted = format!("ID{other}Bot{other}x\n").repeat(20);
            let rows = [
                ["ID", "Bot", "Text"],
                ["17", "{0}", &format!("\"\n{pasted}\"")],
                ["18", "{1}", ""],
            ];
            assert_fills(
                &rows.map(|row| row.join(separator)).join("\n"),
                BOT,
                &by_hand(["17", "18"]),
            );
        }
    }
}

#[test]
fn each_platform_s_maximum_is_found() {
    for (sample, maximum) in [
        ("Student,ID,Bot (5)\n    Points Possible,,\"1,000.00\"\nA,17,{0}\n", Some(1000)),
        ("Student,ID,Bot (5)\n    Points Possible,,0.00\nA,17,{0}\n", None),
        (
            "ID,Bot,Bestwertung\nTeilnehmer/in17,{0},\"30,00\"\nTeilnehmer/in5,,\"30,00\"\n",
            Some(30),
        ),
        ("识别码,Bot,最高成绩\n参与者17,{0},30.00\n", Some(30)),
        ("Student,ID,Bot (5)\n,,Manuell\n    Mögliche Punkte,,30.00\nA,17,{0}\n", Some(30)),
        ("ID,Bot (5)\n,30\n17,{0}\n", Some(30)),
        ("Student,ID,SIS ID,Bot (5)\nB,4,,9\nA,5,17,{0}\n", None),
        ("Username;Bot [Gesamtpunktzahl: 1 000 Punktzahl] |5\n17;{0}\n", Some(1000)),
        ("ID,Bot,Quiz\n17,{0},30\n", None),
        ("ID,Student,Bot\n,Points\u{a0}Possible,30\n17,A,{0}\n", Some(30)),
        ("ID,Bot,Maximum Grade\n17,{0},30\nTotal,,900\n", Some(30)),
        ("Username,Bot [Total Pts: up to 30 Score] |5\n17,{0}\n", Some(30)),
        ("Benutzername;Bot [Gesamtpunktzahl: 30,00 Punktzahl] |5\n17;{0}\n", Some(30)),
        (
            "Username,OrgDefinedId,Bot Points Grade <Numeric MaxPoints:30 Weight:10 Category:Labs \
             CategoryMaxPoints:90>,Bot Scheme Symbol,End-of-Line Indicator\r\n#ada,#017,{0},,#\r\n",
            Some(30),
        ),
        ("SID,Bot,Bot - Max Points,Quiz,Quiz - Max Points\n17,{0},30.0,1,5\n", Some(30)),
    ] {
        let book = assert_fills(sample, BOT, &by_hand(["17"]));
        assert_eq!(book.maximum, Ok(maximum.map(|it| Marks(it * 100))), "{sample}");
    }
}

#[test]
fn a_maximum_that_cannot_be_read_is_not_taken_for_none() {
    for (sample, why) in [
        ("Student,ID,Bot (5)\n    Points Possible,,n/a\nA,17,\n", "`n/a`"),
        ("Student,ID,Bot (5)\nPunkte,,etwa 30\nA,17,\n", "`etwa 30`"),
        ("Student,ID,Bot\nAverage,,12\nA,17,\n", "`12` above the students"),
        ("Username,Bot [Total Pts: thirty Score] |5\n17,\n", "`thirty Score`"),
        ("Username,Bot Points Grade <Numeric MaxPoints:x>\n17,\n", "`x`"),
        ("ID,Bot,Maximum Grade\n17,,30\n18,,#REF!\n", "`#REF!`"),
        ("Identifier,Bot,Scale\nParticipant 17,,\"Fail\nPass\"\n", "`Fail"),
        ("ID,Bot,Bestwertung\nTeilnehmer/in17,,20\nTeilnehmer/in18,,30\n", "20 in one row"),
    ] {
        let found = read(sample.into(), None).unwrap().maximum;
        assert!(found.as_ref().is_err_and(|it| it.contains(why)), "{sample}: {found:?}");
    }
}

#[test]
fn a_doubtful_id_needs_the_name_in_its_own_row() {
    let names = [("11", "Zoe ONeil"), ("13", "Bo de Vries"), ("12", "Sam Lee")];
    for headings in ["Identifier,Full name", "ID,Полное имя"] {
        let rows = "Participant 11,Zoë Ann O'Neil,{0}\nParticipant 12,Ann Lee,\nParticipant 13,Bo Vries,{1}\n";
        let students = imported(Platform::Moodle, &names);
        let book = assert_fills(&format!("{headings},Bot\n{rows}"), BOT, &students);
        assert_eq!(book.matched_students(), [0, 1].into());
        assert_eq!((book.other_names[0].line, book.unmatched.len()), (3, 0));
        let most = format!("{headings},Bot\n{}", rows.replace("Bo Vries", "Cy"));
        assert!(message(read_for(most.into(), BOT, &students)).contains("other people's"));
    }
}

#[test]
fn renamed_moodle_groups_get_no_other_s_mark() {
    let sheet = "Identifier,Full name,Group,Bot\nParticipant 1,Ada,Green,\nParticipant 2,Bo,Red,{0}\n\
                 Participant 3,Cy,Team 1,\nParticipant 4,Di,Team_1,\n";
    let groups = |names| imported(Platform::Moodle, names);
    assert_fills(sheet, BOT, &groups(&[("1", "Red"), ("2", "Blue"), ("3", "Pink")]));
    for (names, why) in [(&[("1", "Blue")], "were renamed"), (&[("7", "Team 1")], "two groups")] {
        assert!(message(read_for(sheet.into(), BOT, &groups(names))).contains(why));
    }
}

#[test]
fn github_classroom_s_rows_are_found_by_user_or_by_team() {
    let sheet = |rows: &[(&str, &str, &str)]| {
        let heading = "assignment_name,github_username,roster_identifier,student_repository_name,\
                       points_awarded,points_available\n";
        let row = |(user, owner, mark): &(_, _, _)| {
            format!("Game bot,{user},,game-bot-{owner},{mark},30\n")
        };
        heading.to_owned() + &rows.iter().map(row).collect::<String>()
    };
    let request = Request { column: "points_awarded", ..BOT };
    let users = sheet(&[("ann", "ann", "{0}"), ("mary-ann", "mary-ann", ""), ("Bo", "Bo", "{1}")]);
    assert_eq!(
        assert_fills(&users, request, &by_hand(["ann", "bo"])).maximum,
        Ok(Some(Marks(3000)))
    );
    let teams = sheet(&[("ann", "red", "{0}"), ("bo", "dark-red", "{1}"), ("cy", "red", "{0}")]);
    assert_fills(&teams, request, &by_hand(["red", "dark-red"]));
}

#[test]
fn a_moodle_group_s_mark_goes_to_its_members_whatever_its_id() {
    let sheet = "ID,Vollständiger Name,Status,Gruppe,Bot,Bestwertung\n\
        Teilnehmer/in11,Ada,,R&D_1,{0},30\nTeilnehmer/in12,Bo,,R&D_1,{0},30\n\
        Teilnehmer/in13,Cy,,Blue,{1},30\nTeilnehmer/in14,Di,,Green,,30\n";
    for [one, two] in [["13", "11"], ["11", "13"], ["14", "900"], ["901", "900"]] {
        let groups = imported(Platform::Moodle, &[(one, "RD 1"), (two, "Blue")]);
        for id_column in [None, Some("ID"), Some("Gruppe")] {
            let book = assert_fills(sheet, Request { id_column, ..BOT }, &groups);
            assert_eq!((book.unmatched.len(), book.maximum), (1, Ok(Some(Marks(3000)))));
        }
    }
    let twins = imported(Platform::Moodle, &[("1", "Blue"), ("2", "Blue")]);
    assert!(message(read_for(sheet.into(), BOT, &twins)).contains("two groups are called `Blue`"));
    let no_groups = "Identifier,Full name,Bot\nParticipant 11,Ada Sample,\n";
    let refusal =
        message(read_for(no_groups.into(), BOT, &imported(Platform::Moodle, &[("11", "Blue")])));
    assert!(refusal.contains("11 is Blue in the download, and Ada Sample there"), "{refusal}");
}

#[test]
fn moodle_s_namesakes_are_no_group() {
    let students = imported(Platform::Moodle, &[("11", "Sam Lee"), ("13", "Ada Ng")]);
    for headings in ["Identifier,Full name,Status", "ID,Полное имя,Статус"] {
        let rows =
            "Participant 11,Sam Lee,,{0}\nParticipant 12,Sam Lee,,\nParticipant 13,Ada Ng,,{1}\n";
        assert_fills(&format!("{headings},Bot\n{rows}"), BOT, &students);
    }
    let typed = "Identifier,Full name,Bot,Online text\nParticipant 11,Sam Lee,{0},Ada Ng\n\
                 Participant 13,Ada Ng,{1},Sam Lee\n";
    assert_fills(typed, BOT, &students);
    let blind = imported(Platform::Moodle, &[("11", "Participant 11")]);
    assert_fills("Identifier,Full name,Bot\nParticipant 11,Sam Lee,{0}\n", BOT, &blind);
}

#[test]
fn a_canvas_group_is_told_from_a_student_by_its_name() {
    let sheet = "Student,ID,Bot\n\"O'Neil, Zoë Bo\",17,{0}\n\"Lee, Sam\",18,\n";
    for (name, is_group) in [
        ("oneilzoëbo", false),
        ("oneilzobo", false),
        ("anon_17", false),
        ("robots", true),
        ("team_1", true),
    ] {
        let book = assert_fills(sheet, BOT, &imported(Platform::Canvas, &[("17", name)]));
        assert_eq!(book.canvas_group.as_deref(), is_group.then_some(name), "{name}");
    }
}

#[test]
fn by_name_gives_namesakes_nothing() {
    let sheet = "OrgDefinedId,Last Name,First Name,Bot\n#2,Ng,Zoë,{0}\n#1,de Vries,Bo,{1}\n\
                 #8,Lee,Sam,\n#9,Lee,Sam,\n";
    let students =
        imported(Platform::Folders, &[("1", "Zoe Ng"), ("2", "Bo de Vries"), ("3", "Sam Lee")]);
    let book = assert_fills(sheet, Request { by_name: true, ..BOT }, &students);
    assert_eq!(book.matched_students(), [0, 1].into());
}

#[test]
fn no_gradebook_panics() {
    let wide = format!("\u{feff}{CANVAS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let samples: [Vec<u8>; 4] = [CANVAS.into(), MOODLE.into(), BLACKBOARD.into(), wide];
    let books = mutants(&samples, 5000).flat_map(|bytes| read(bytes, None));
    assert!(books.filter(|book| !fill(book).is_empty()).count() > 1000);
}
