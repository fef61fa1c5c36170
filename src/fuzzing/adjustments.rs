//! Spreadsheets of extensions and changed marks.

use std::path::Path;

use super::accepted;
use crate::course::Marks;
use crate::course::gradebook::KnownStudents;
use crate::support::Inputs;

pub(super) fn check(bytes: &[u8]) -> bool {
    let roll = KnownStudents { ids: &["17", "018", "ada"], full_marks: Marks(10_000) };
    let read = roll.parse(&mut Inputs::default(), Path::new("sheet.csv"), bytes.into());
    let Some(adjustments) = accepted(read) else { return false };
    for (id, adjustment) in adjustments {
        assert!(roll.ids.contains(&id.as_str()));
        assert!(adjustment.add.abs() <= 10_000 && adjustment.marks <= Some(roll.full_marks));
        assert!(!adjustment.note.unwrap_or_default().contains(char::is_control));
        let times = adjustment.submitted.zip(adjustment.due);
        assert!(times.is_none_or(|(time, due)| time.is_after(due) == (time.days_after(due) > 0)));
    }
    true
}
