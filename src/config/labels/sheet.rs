//! The cells of a `names.csv`, with whatever else a teacher keeps in it.

use std::collections::{BTreeSet, HashSet};
use std::io;

use crate::support::spreadsheet::{Ids, guarded, unguarded};
use crate::support::text;

/// The columns that mean something.
#[derive(Clone, Copy)]
pub(crate) enum Column {
    Name,
    Label,
    Pseudonym,
}

const HEADINGS: [&str; 3] = ["name", "label", "pseudonym"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sheet {
    delimiter: u8,
    /// As they are saved.
    rows: Vec<Vec<String>>,
    /// The row with the headings. Any above it are a title.
    heading: usize,
    /// Where each [`Column`] is. That of pseudonyms may be the first free one.
    columns: [usize; 3],
}

impl Default for Sheet {
    fn default() -> Sheet {
        let rows = vec![HEADINGS.map(String::from).into()];
        Sheet { delimiter: b',', rows, heading: 0, columns: [0, 1, 2] }
    }
}

fn position(row: &[String], column: Column) -> Option<usize> {
    row.iter().position(|cell| cell.trim().eq_ignore_ascii_case(HEADINGS[column as usize]))
}

fn is_heading(row: &[String]) -> bool {
    position(row, Column::Name).and(position(row, Column::Label)).is_some()
}

/// A label or a pseudonym as it is shown.
pub(crate) fn normalize(text: &str) -> String {
    text::one_line(&text.split_whitespace().collect::<Vec<_>>().join(" "), 100)
}

impl Sheet {
    /// `None` if it has no columns called `name` and `label`.
    pub fn parse(text: &str) -> Option<Sheet> {
        [b',', b';', b'\t', b'|'].into_iter().find_map(|delimiter| {
            let mut reader = csv::ReaderBuilder::new();
            reader.delimiter(delimiter).has_headers(false).flexible(true);
            let records = reader.from_reader(text.as_bytes()).into_records().flatten();
            let rows: Vec<Vec<_>> =
                records.map(|it| it.iter().map(String::from).collect()).collect();
            let heading = rows.iter().position(|row| is_heading(row))?;
            let free = rows[heading..].iter().map(Vec::len).max()?;
            let columns = [Column::Name, Column::Label, Column::Pseudonym]
                .map(|column| position(&rows[heading], column).unwrap_or(free));
            Some(Sheet { delimiter, rows, heading, columns })
        })
    }

    pub fn to_text(&self) -> io::Result<String> {
        let mut writer = csv::WriterBuilder::new();
        writer.delimiter(self.delimiter).flexible(true).terminator(csv::Terminator::CRLF);
        let mut writer = writer.from_writer(Vec::new());
        self.rows.iter().try_for_each(|row| writer.write_record(row))?;
        let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        String::from_utf8(bytes).map_err(io::Error::other)
    }

    /// `None` for an empty cell.
    pub fn get(&self, row: usize, column: Column) -> Option<String> {
        let cell = self.rows[row].get(self.columns[column as usize])?.trim();
        let text = Some(unguarded(cell)).filter(|text| !text.is_empty())?;
        Some(if matches!(column, Column::Name) { text } else { normalize(&text) })
    }

    /// The label in the row of `stem`. A spreadsheet that rewrites an id does so in both columns.
    pub fn label(&self, row: usize, stem: &str) -> Option<String> {
        let label = self.get(row, Column::Label)?;
        let is_name = self.get(row, Column::Name).is_some_and(|name| normalize(&name) == label);
        Some(if is_name { stem.into() } else { label })
    }

    pub fn set(&mut self, row: usize, column: Column, text: &str) {
        let at = self.columns[column as usize];
        if position(&self.rows[self.heading], column).is_none() {
            for row in &mut self.rows[self.heading..] {
                row.resize(at + 1, String::new());
            }
            self.rows[self.heading][at] = HEADINGS[column as usize].into();
        }
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(at + 1), String::new());
        cells[at] = guarded(text);
    }

    /// Returns the number of the new row.
    pub fn add_row(&mut self, name: &str) -> usize {
        let row = self.rows.len();
        self.rows.push(vec![String::new(); self.rows[self.heading].len()]);
        self.set(row, Column::Name, name);
        row
    }

    /// Removes those of `rows` that have nothing in other columns.
    pub fn remove(&mut self, rows: &BTreeSet<usize>) {
        for &row in rows.iter().rev() {
            let mut cells = self.rows[row].iter().enumerate();
            if cells.all(|(at, cell)| self.columns.contains(&at) || cell.trim().is_empty()) {
                self.rows.remove(row);
            }
        }
    }

    /// The number of each row below the headings, and the one of `stems` that it names.
    pub fn stems_of_rows(
        &self,
        stems: impl Iterator<Item = String>,
    ) -> Vec<(usize, Option<String>)> {
        let known: HashSet<_> = stems.collect();
        let stems: Vec<_> = known.iter().collect();
        let rows = (self.heading..self.rows.len()).filter(|&row| !is_heading(&self.rows[row]));
        let name = |row| {
            let name = self.get(row, Column::Name).unwrap_or_default();
            name.strip_suffix(".lua").filter(|_| !known.contains(&name)).unwrap_or(&name).to_owned()
        };
        let found = Ids::new(&stems).of_column(&rows.clone().map(name).collect::<Vec<_>>());
        rows.zip(found).map(|(row, at)| (row, at.map(|at| stems[at].clone()))).collect()
    }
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
            let sheet = Sheet::parse(text).unwrap();
            let rows = sheet.stems_of_rows(["17", "18"].map(String::from).into_iter());
            let label =
                |(row, stem): (_, Option<String>)| Some((stem?, sheet.get(row, Column::Label)?));
            let labels: Vec<_> = rows.into_iter().filter_map(label).collect();
            assert_eq!(labels, [("17".into(), "Ng, Zoë".into())]);
            assert_eq!(Sheet::parse(&sheet.to_text().unwrap()).unwrap(), sheet);
        }
        assert_eq!(Sheet::parse("17,Zoë"), None);
    }

    #[test]
    fn a_new_column_takes_no_cell_of_the_teacher_s() {
        let mut sheet = Sheet::parse("4b\nlabel;name\nZoë;17;ill\n").unwrap();
        let row = sheet.add_row("=18");
        sheet.set(row, Column::Pseudonym, "Owl");
        let expected = "4b\r\nlabel;name;;pseudonym\r\nZoë;17;ill;\r\n;'=18;;Owl\r\n";
        assert_eq!(sheet.to_text().unwrap(), expected);
    }
}
