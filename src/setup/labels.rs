//! Reads the `names.csv` that gives bots the labels by which they are shown.

use std::collections::HashMap;
use std::path::Path;

use super::spreadsheet::{Ids, unguarded};
use super::{Context, bot_files, files};
use crate::text;

pub(crate) const FILE: &str = "names.csv";
const MAX_MEGABYTES: u64 = 4;
/// How many rows a warning names.
const MAX_NAMED: usize = 5;

/// A row that gives a label.
#[derive(Debug, PartialEq)]
struct Row {
    name: String,
    label: String,
}

/// The labels in a folder's `names.csv`, by the stems of its files and folders. A label changes
/// no game, so what cannot be used is only warned of.
pub(crate) fn read(context: &mut Context, folder: &Path) -> HashMap<String, String> {
    let path = folder.join(FILE);
    if !path.is_file() {
        return HashMap::new();
    }
    let bytes = context.read(&path, MAX_MEGABYTES).map_err(|error| files::reason(&error));
    let rows = bytes.and_then(|bytes| {
        let text = context.decode(&path, &bytes, text::Expect::AnyLanguage).text;
        parse(&text).ok_or_else(|| "it has no columns called name and label".into())
    });
    let (labels, complaints) = match rows {
        Ok(rows) => assign(&rows, folder),
        Err(why) => (HashMap::new(), vec![format!("is not used: {why}")]),
    };
    for complaint in complaints {
        context.warn(format!("{} {complaint}", path.display()));
    }
    labels
}

fn parse(text: &str) -> Option<Vec<Row>> {
    [b',', b';', b'\t', b'|'].into_iter().find_map(|delimiter| {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut records = reader.from_reader(text.as_bytes()).into_records().flatten();
        let columns = |record: &csv::StringRecord| {
            let column = |heading| record.iter().position(|it| it.eq_ignore_ascii_case(heading));
            column("name").zip(column("label"))
        };
        let (name, label) = records.find_map(|record| columns(&record))?;
        let row = |record: csv::StringRecord| {
            let label = unguarded(record.get(label).filter(|label| !label.is_empty())?);
            let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
            Some(Row { name: unguarded(record.get(name)?), label: text::one_line(&label, 100) })
        };
        Some(records.filter(|record| columns(record).is_none()).filter_map(row).collect())
    })
}

/// Gives the rows to what is in `folder`, and says which of them were of no use.
fn assign(rows: &[Row], folder: &Path) -> (HashMap<String, String>, Vec<String>) {
    let mut stems: Vec<_> = files::entries(folder).iter().map(|it| bot_files::stem(it)).collect();
    stems.sort();
    stems.dedup();
    let names: Vec<_> =
        rows.iter().map(|row| row.name.strip_suffix(".lua").unwrap_or(&row.name)).collect();
    let (mut labels, mut strays, mut repeats) = (HashMap::new(), Vec::new(), Vec::new());
    for (row, stem) in rows.iter().zip(Ids::new(&stems).of_column(&names)) {
        match stem.map(|at| labels.entry(stems[at].clone()).or_insert_with(|| row.label.clone())) {
            None => strays.push(row),
            Some(first) if *first != row.label => repeats.push(row),
            Some(_) => {}
        }
    }
    let complaints = [
        some_of(&strays).map(|rows| format!("names no bot of its folder in {rows}")),
        some_of(&repeats).map(|rows| format!("gives a second label, which is not used, in {rows}")),
    ];
    (labels, complaints.into_iter().flatten().collect())
}

fn some_of(rows: &[&Row]) -> Option<String> {
    let shown = |row: &&Row| format!("`{},{}`", text::one_line(&row.name, 60), row.label);
    let more = rows.len().checked_sub(MAX_NAMED + 1).map(|it| text::counted(it + 1, "more row"));
    let named = rows.iter().take(MAX_NAMED).map(shown).chain(more);
    (!rows.is_empty()).then(|| text::listed(named, "and"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheet_s_way_of_saving_reads_the_same() {
        for text in [
            "name,label\n17,\"Ng, Zoë\"\n18,\n",
            "Class 4b\n\nLabel ; Name\nNg, Zoë;17\nLabel;Name\n",
            "name\tlabel\tlate\n17\t\"Ng,\n\u{a0}Zoë\"\tno",
        ] {
            assert_eq!(parse(text).unwrap(), [Row { name: "17".into(), label: "Ng, Zoë".into() }]);
        }
        assert_eq!(parse("17,Zoë"), None);
    }
}
