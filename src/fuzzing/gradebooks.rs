//! Gradebooks, whose other cells are held to what the `csv` crate reads in them.

use std::collections::HashSet;
use std::fs;

use super::accepted;
use crate::class::Marks;
use crate::class::gradebook::{Columns, Gradebook};

const IDS: [&str; 3] = ["17", "018", "ada"];
const MARKS: [Marks; 3] = [Marks(8750), Marks(0), Marks(10_000)];
const WRITTEN: [&[u8]; 4] = [b"87.5", b"87,5", b"0", b"100"];

pub(super) fn check(bytes: &[u8]) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let read = Gradebook::read(file.path(), &Columns { marks: "bot", id: None }, &IDS);
    let Some(book) = accepted(read) else { return false };
    assert!((0..IDS.len()).any(|student| book.has_row_for(student)));
    assert!(book.strangers.iter().all(|(_, cells)| !cells.contains(char::is_control)));
    let filled = book.filled(&MARKS);
    assert_ne!(filled, book.filled(&[Marks(100); 3]));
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
