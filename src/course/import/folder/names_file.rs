//! Keeps `names.csv` up to date. It adds rows and fills in cells, and keeps what the teacher wrote.

use std::collections::{HashMap, HashSet};

use encoding_rs::{Encoding, UTF_8};

use super::{ClassWriter, Group, Ledger, StudentRecord, pseudonyms};
use crate::config::labels::{self, Column, FILE, Sheet};
use crate::support::text::{self, Expect};
use crate::support::{Inputs, Problem};

/// Gives each of `groups` a row, and removes the unedited rows of those that only `old` has.
pub(super) fn update(
    writer: &ClassWriter,
    inputs: &mut Inputs,
    groups: &mut [Group],
    old: &Ledger,
) -> Result<(), Problem> {
    let path = writer.path(FILE);
    let is_new = !path.metadata().is_ok_and(|file| file.len() > 0);
    let (mut sheet, saved) = match (!is_new).then(|| labels::open(inputs, &path)) {
        None => (Sheet::default(), None),
        Some(Ok((sheet, bytes, encoding))) => (sheet, Some((bytes, encoding))),
        Some(Err(why)) => {
            let fix = "fix it or delete it, and import again";
            inputs.warn(format!("{} is left as it is: {why}; {fix}", path.display()));
            return Ok(());
        }
    };
    let before = sheet.clone();
    let current: HashSet<_> = groups.iter().map(|group| group.first().folder.clone()).collect();
    let gone = old.groups.iter().map(Group::first).filter(|it| !current.contains(&it.folder));
    let folders = current.iter().cloned().chain(gone.clone().map(|it| it.folder.clone()));
    let mut rows = HashMap::new();
    for (row, stem) in sheet.stems_of_rows(labels::stems_in(writer.root()).chain(folders)) {
        if let Some(stem) = stem {
            rows.entry(stem).or_insert(row);
        }
    }

    let written = rows.values().filter_map(|&row| sheet.get(row, Column::Pseudonym));
    let recorded = old.students().filter_map(|student| student.pseudonym.clone());
    let mut taken: HashSet<_> = written.chain(recorded).map(|it| it.to_lowercase()).collect();
    for group in groups {
        let row = rows.get(&group.first().folder).copied();
        update_row(&mut sheet, row, group, &mut taken)?;
    }
    let unedited = |student: &StudentRecord| {
        let row = *rows.get(&student.folder)?;
        (sheet.label(row, &student.folder)? == labels::normalize(&student.label)).then_some(row)
    };
    let unedited = gone.filter_map(unedited).collect();
    sheet.remove(&unedited);
    if sheet == before { Ok(()) } else { write(writer, &sheet, saved) }
}

fn update_row(
    sheet: &mut Sheet,
    row: Option<usize>,
    group: &mut Group,
    taken: &mut HashSet<String>,
) -> Result<(), Problem> {
    // A label that equals the entrant's name is never published.
    let wanted = &group.public_name().unwrap_or_else(|| group.first().folder.clone());
    let student = &mut group.members[0];
    let is_ours =
        |row| sheet.label(row, &student.folder) == Some(labels::normalize(&student.label));
    let needs_label = row.is_none_or(|row| is_ours(row) && *wanted != student.label);
    let row = row.unwrap_or_else(|| sheet.add_row(&student.folder));
    if needs_label {
        sheet.set(row, Column::Label, wanted);
    }
    student.label = wanted.clone();

    let has_only_id = sheet.label(row, &student.folder).is_none_or(|it| it == student.folder);
    if let Some(written) = sheet.get(row, Column::Pseudonym) {
        student.pseudonym = Some(written);
    } else if has_only_id {
        let pseudonym = student.pseudonym.take().map_or_else(|| pseudonyms::draw(taken), Ok)?;
        sheet.set(row, Column::Pseudonym, student.pseudonym.insert(pseudonym));
    }
    Ok(())
}

/// A file in a code page stays in it if that reads back right. Else it becomes UTF-8, and since
/// the code page was only a guess, the `saved` bytes are kept.
fn write(
    writer: &ClassWriter,
    sheet: &Sheet,
    saved: Option<(Vec<u8>, &'static Encoding)>,
) -> Result<(), Problem> {
    let text = sheet.to_text()?;
    if let Some((old, encoding)) = saved.filter(|(_, it)| it.output_encoding() != UTF_8) {
        let (bytes, _, is_lossy) = encoding.encode(&text);
        if !is_lossy && text::decode(&bytes, Expect::AnyLanguage).encoding == encoding {
            return writer.write(FILE, &bytes);
        }
        writer.set_copy_aside(FILE, &old)?;
    }
    // Without a byte order mark, Excel would take it for a code page.
    writer.write(FILE, format!("\u{feff}{text}").as_bytes())
}
