use super::*;
use crate::class::mutants::mutants;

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
const MARKS: [Marks; 3] = [Marks(8750), Marks(0), Marks(100)];

fn read(bytes: Vec<u8>, id: Option<&str>) -> Result<Gradebook, Problem> {
    Gradebook::parse(bytes, "book.csv", &Columns { marks: "bot", id }, &["17", "18", "19"])
}

fn fill(book: &Gradebook) -> Vec<u8> {
    book.filled(&MARKS)
}

fn refusal(text: &str) -> String {
    crate::terminal::plain(&read(text.into(), None).err().unwrap().render())
}

#[test]
fn only_the_marks_change_however_the_file_was_saved() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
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
            let lines: Vec<_> = book.strangers.iter().map(|(line, _)| *line).collect();
            assert_eq!(lines, [line + title.lines().count()]);
            assert!(book.has_row_for(1) && !book.has_row_for(2));
            assert_eq!(book.replaced(&MARKS), [(1, "12".into())]);
            assert_eq!(book.maximum, (sample != MOODLE).then_some(Marks(10_000)));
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
    assert_eq!(book.maximum, Some(Marks(2000)));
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
fn no_gradebook_panics() {
    let wide = CANVAS.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let samples: [Vec<u8>; 4] = [CANVAS.into(), MOODLE.into(), BLACKBOARD.into(), wide];
    let books = mutants(&samples, 5000).flat_map(|bytes| read(bytes, None));
    assert!(books.filter(|book| !fill(book).is_empty()).count() > 1000);
}
