//! A course from end to end: `init`, `import`, `grade` and handing back.

#[path = "course/classes.rs"]
mod classes;
#[path = "course/downloads.rs"]
mod downloads;
#[path = "course/evidence.rs"]
mod evidence;
#[path = "course/feedback.rs"]
mod feedback;
#[path = "course/gradebooks.rs"]
mod gradebooks;
#[path = "course/grading.rs"]
mod grading;
#[path = "course/importing.rs"]
mod importing;
#[path = "course/kit.rs"]
mod kit;
#[path = "course/late.rs"]
mod late;
#[path = "course/positions.rs"]
mod positions;
#[path = "course/staff.rs"]
mod staff;
#[path = "course/standing.rs"]
mod standing;
mod support;

use std::collections::BTreeMap;
use std::fs;

use downloads::{DUE, Fate, Student, class, download, zip};
use support::{Folder, assert_has, repository};

type Row = BTreeMap<String, String>;

fn rows(csv: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    reader.deserialize().collect::<Result<_, _>>().unwrap()
}

/// The platform's gradebook, with `marks` for each student and a row for one who handed in nothing.
fn gradebook(platform: &str, class: &[Student], marks: impl Fn(usize) -> String) -> Vec<u8> {
    let (heading, row) = match platform {
        "canvas" => (
            "Student,ID,Section,Game bot (77)\r\n    Points Possible,,,100.00\r\n",
            "\"NAME\",ID,A,MARKS\r\n",
        ),
        "moodle" => (
            "\u{feff}Kennzeichen;Name;Game bot;Bestwertung\n",
            "Teilnehmer/inID;NAME;MARKS;100,00\n",
        ),
        "blackboard" => (
            "\"Name\"\t\"Username\"\t\"Game bot [Total Pts: 100 Score] |77\"\n",
            "\"NAME\"\t\"ID\"\t\"MARKS\"\n",
        ),
        _ => ("Name,SID,Game bot\n", "NAME,ID,MARKS\n"),
    };
    let point = if platform == "moodle" { "," } else { "." };
    let row = |name: &str, id: &str, marks: String| {
        row.replace("ID", id).replace("NAME", name).replace("MARKS", &marks.replace('.', point))
    };
    let rows = class.iter().enumerate().map(|(at, it)| row(&it.name, &it.id, marks(at)));
    let text = heading.to_owned() + &row("Absent", "1", String::new()) + &rows.collect::<String>();
    if platform == "blackboard" { downloads::utf16(&text) } else { text.into() }
}

/// Runs the commands at the top of the manual's page on one platform's download. Gives the marks.
fn run_course(platform: &str, kit: &Folder) -> Vec<String> {
    let page = fs::read_to_string(repository("docs/course.md")).unwrap();
    let block = page.split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let mut commands = block.lines().map(|line| line.strip_prefix("ttt ").unwrap());
    let folder = Folder::new();
    assert_eq!(commands.next(), Some("init ."));
    for file in ["my_bot.lua", "ttt.d.lua", "ttt.ron", "rubric.ron", "competition.ron"] {
        folder.write(file, kit.read(file));
    }
    // Narrow ranges and steady marks take thousands of games.
    for (file, thorough, quick) in
        [("competition.ron", "margin: 15", "margin: 150"), ("rubric.ron", "2000", "20")]
    {
        folder.write(file, folder.read(file).replace(thorough, quick));
    }
    folder.write("staff/marking.ron", "Marking(seed: 7391046218833017265)");
    folder.ttt(commands.next().unwrap()).ok();
    let class = class(&folder.read("my_bot.lua"), &folder.read("ttt.d.lua"));
    folder.write("submissions.zip", zip(&download(platform, &class)));
    folder.write("export.csv", gradebook(platform, &class, |_| String::new()));
    let has_times = ["blackboard", "gradescope"].contains(&platform);
    let due = if has_times { format!("--due '{DUE}'") } else { String::new() };
    let imported = folder.ttt(&format!("{} {due}", commands.next().unwrap())).ok();
    let printed: String = commands.map(|command| folder.ttt(command).ok()).collect();
    assert_has(&imported, &["30 students", "25 with a bot, 5 without", "report.pdf"]);
    assert!(!imported.contains("DS_Store") && !imported.contains("kit/"), "{imported}");
    assert_has(&printed, &["Absent", "marks for 30 students"]);

    let (standings, marks) = (rows(&folder.read("standings.csv")), rows(&folder.read("marks.csv")));
    assert_eq!((standings.len(), marks.len()), (25, 30));
    for (student, row) in class.iter().zip(&marks) {
        let feedback = folder.read(&format!("feedback/{}.txt", student.id));
        let standing = standings.iter().find(|row| row["name"] == student.id);
        assert_eq!(row["id"], student.id);
        assert_eq!(row["late"] == "yes", student.is_late && (has_times || platform == "canvas"));
        if !["canvas", "folders"].contains(&platform) {
            assert_eq!(row["name"], student.name.replace('=', "'="));
            let id =
                if student.name == "Sam Lee" { format!(" ({})", student.id) } else { "".into() };
            assert!(standing.is_none_or(|standing| standing["label"] == row["name"].clone() + &id));
        }
        match student.fate {
            Fate::Plays => {
                assert_eq!((&*row["Loads"], &*row["Never forfeits"]), ("5", "5"), "{feedback}");
                assert_eq!(standing.unwrap()["forfeits"], "0");
                assert_has(&feedback, &["A game that it lost"]);
            }
            Fate::FailsToLoad(why) => {
                assert!(row["marks"] == "0" && standing.is_some());
                assert_has(&feedback, &[why]);
            }
            Fate::Unusable(why) => {
                assert!(row["marks"] == "0" && standing.is_none());
                [&imported, &feedback, &row["problem"]]
                    .iter()
                    .for_each(|it| assert_has(it, &[why]));
            }
        }
    }
    let flagged: Vec<_> = (0..30).filter(|&at| !marks[at]["flags"].is_empty()).collect();
    assert_eq!(flagged, [0, 11, 12]);
    assert_has(&marks[11]["flags"], &["the starter"]);
    assert_has(&marks[12]["flags"], &["4000"]);
    assert_eq!(marks[0]["marks"], marks[12]["marks"]);
    assert!(!folder.read("feedback/4012.txt").contains("4000"));
    let filled = fs::read(folder.path("export-filled.csv")).unwrap();
    assert_eq!(filled, gradebook(platform, &class, |at| marks[at]["marks"].clone()));
    marks.iter().map(|row| row["marks"].clone()).collect()
}

#[test]
fn every_platform_s_class_goes_from_the_kit_to_the_same_marks() {
    let kit = Folder::new();
    kit.ttt("init .").ok();
    let marks = downloads::PLATFORMS.map(|platform| run_course(platform, &kit));
    assert!(marks.iter().all(|these| *these == marks[0]));
}
