//! Gradebooks, whose other cells are held to what the `csv` crate reads in them.

use std::collections::HashSet;
use std::path::Path;

use super::accepted;
use crate::course::Marks;
use crate::course::gradebook::{Gradebook, Request, Submitter};
use crate::course::import::Platform;
use crate::support::Inputs;

const STUDENTS: [(&str, &str, Option<Platform>); 3] = [
    ("17", "Zoë Ng", Some(Platform::Canvas)),
    ("018", "Red", Some(Platform::Moodle)),
    ("ada", "Ada", None),
];
const MARKS: [Option<Marks>; 3] = [Some(Marks(8750)), Some(Marks(0)), Some(Marks(10_000))];
const WRITTEN: [&[u8]; 4] = [b"87.5", b"87,5", b"0", b"100"];

pub(super) fn check(bytes: &[u8]) -> bool {
    let by_name = check_filling(bytes, true);
    check_filling(bytes, false) || by_name
}

fn check_filling(bytes: &[u8], by_name: bool) -> bool {
    let students = STUDENTS.map(|(id, name, platform)| Submitter {
        id,
        name,
        is_imported: platform.is_some(),
        platform,
    });
    let (request, path) =
        (Request { column: "bot", id_column: None, by_name }, Path::new("book.csv"));
    let read = Gradebook::parse(&mut Inputs::default(), path, bytes.into(), &request, &students);
    let Some(book) = accepted(read) else { return false };
    assert!(!book.matched_students().is_empty());
    assert!(book.unmatched.iter().all(|label| !label.row.contains(char::is_control)));
    assert_eq!(book.filled(&[None; 3]), bytes);
    let filled = book.filled(&MARKS);
    assert_eq!(filled == book.filled(&[Some(Marks(100)); 3]), book.marked_rows(&MARKS) == 0);
    // The crate knows no UTF-16, and no quotes after a space.
    let is_plain = !bytes.contains(&0)
        && !matches!(bytes, [0xfe | 0xff, ..])
        && !bytes.windows(2).any(|pair| pair == b" \"");
    let is_sound = |separator| differs_in_one_column(bytes, &filled, separator);
    assert!(!is_plain || b",;\t|".iter().copied().any(is_sound), "{}", filled.escape_ascii());
    true
}

fn differs_in_one_column(before: &[u8], after: &[u8], separator: u8) -> bool {
    let [before, after] = [before, after].map(|bytes| {
        let mut builder = csv::ReaderBuilder::new();
        let reader = builder.delimiter(separator).has_headers(false).flexible(true);
        reader.from_reader(bytes).into_byte_records().map(Result::unwrap).collect::<Vec<_>>()
    });
    let mut changes = HashSet::new();
    for (old, new) in before.iter().zip(&after) {
        for column in 0..old.len().max(new.len()) {
            let [old, new] = [old, new].map(|row| row.get(column).unwrap_or_default());
            changes.extend((old != new).then_some((column, WRITTEN.contains(&new))));
        }
    }
    before.len() == after.len() && matches!(Vec::from_iter(changes)[..], [] | [(_, true)])
}
