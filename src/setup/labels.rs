//! Reads the `names.csv` that gives bots the labels by which they are shown.

use std::collections::HashMap;
use std::path::Path;

use super::{Context, files};
use crate::text;

pub(crate) const FILE: &str = "names.csv";
const MAX_MEGABYTES: u64 = 4;

/// The label of each name in a folder's `names.csv`. A label changes no game, so a file that
/// cannot be used is only warned of.
pub(crate) fn read(context: &mut Context, folder: &Path) -> HashMap<String, String> {
    let path = folder.join(FILE);
    if !path.is_file() {
        return HashMap::new();
    }
    let labels = context.read_text(&path, MAX_MEGABYTES).map_err(|error| files::reason(&error));
    let labels = labels.and_then(|text| {
        parse(&text).ok_or_else(|| "it has no columns called name and label".into())
    });
    labels.unwrap_or_else(|why| {
        context.warnings.push(format!("{} is not used: {why}", path.display()));
        HashMap::new()
    })
}

fn parse(text: &str) -> Option<HashMap<String, String>> {
    [b',', b';', b'\t', b'|'].into_iter().find_map(|delimiter| {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut rows = reader.from_reader(text.as_bytes()).into_records().flatten();
        let (name, label) = rows.find_map(|row| {
            let column =
                |heading: &str| row.iter().position(|cell| cell.eq_ignore_ascii_case(heading));
            column("name").zip(column("label"))
        })?;
        let entry = |row: csv::StringRecord| {
            let label = row.get(label).filter(|label| !label.is_empty())?;
            Some((unguarded(row.get(name)?), text::one_line(&unguarded(label), 100)))
        };
        Some(rows.filter_map(entry).collect())
    })
}

/// A cell without the apostrophes that keep a spreadsheet from running it as a formula.
fn unguarded(cell: &str) -> String {
    let is_formula = |rest: &&str| {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let parts = cell.split_inclusive(';');
    parts.map(|part| part.strip_prefix('\'').filter(is_formula).unwrap_or(part)).collect()
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn a_spreadsheet_s_way_of_saving_reads_the_same() {
        for text in [
            "name,label\n17,\"Ng, Zoë\"\n18,\n",
            "Class 4b\n\nLabel ; Name\nNg, Zoë;17\n",
            "name\tlabel\tlate\n17\tNg, Zoë\tno",
        ] {
            assert_eq!(parse(text).unwrap(), [("17".into(), "Ng, Zoë".into())].into());
        }
        assert_eq!(parse("17,Zoë"), None);
    }

    #[test]
    fn only_the_apostrophes_of_a_guard_go() {
        let labels = parse("name,label\n'-x,'t Hart;'=1").unwrap();
        assert_eq!(labels, [("-x".into(), "'t Hart;=1".into())].into());
    }
}
