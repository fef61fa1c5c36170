//! A table of separated values whose cells can be replaced with no other byte changed.

use std::ops::Range;

use crate::text;

/// How a file stores a character such as a comma.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    /// UTF-8, or any older encoding that extends ASCII.
    Byte,
    LittleEndian,
    BigEndian,
}

/// A row's cells, as stretches of the file's units, quotes included.
pub(super) type Row = Vec<Range<usize>>;

pub(super) struct Cells {
    bytes: Vec<u8>,
    unit: Unit,
}

const QUOTE: u16 = b'"' as u16;
const CR: u16 = b'\r' as u16;
const LF: u16 = b'\n' as u16;

impl Cells {
    pub fn new(bytes: Vec<u8>) -> Cells {
        let zeros = |side: usize| bytes.iter().skip(side).step_by(2).filter(|&&it| it == 0).count();
        let unit = match bytes[..] {
            [0xff, 0xfe, ..] => Unit::LittleEndian,
            [0xfe, 0xff, ..] => Unit::BigEndian,
            _ if zeros(1) > bytes.len() / 8 => Unit::LittleEndian,
            _ if zeros(0) > bytes.len() / 8 => Unit::BigEndian,
            _ => Unit::Byte,
        };
        Cells { bytes, unit }
    }

    fn width(&self) -> usize {
        if self.unit == Unit::Byte { 1 } else { 2 }
    }

    /// In units.
    pub fn len(&self) -> usize {
        self.bytes.len() / self.width()
    }

    fn at(&self, index: usize) -> Option<u16> {
        let pair = || self.bytes.get(2 * index..)?.first_chunk().copied();
        match self.unit {
            Unit::Byte => self.bytes.get(index).copied().map(u16::from),
            Unit::LittleEndian => pair().map(u16::from_le_bytes),
            Unit::BigEndian => pair().map(u16::from_be_bytes),
        }
    }

    /// The separator that parts the most rows alike, and those rows. Fails with the line of an
    /// open quote.
    pub fn split(&self) -> Result<(u8, Vec<Row>), usize> {
        let worth = |rows: &[Row]| {
            let widths: Vec<_> = rows.iter().take(200).map(Vec::len).filter(|&it| it > 1).collect();
            // The headings have no commas in names or numbers, so they tell the separators apart.
            let alike = |&width: &usize| (widths.iter().filter(|&&it| it == width).count(), width);
            widths.iter().map(alike).max().unwrap_or_default()
        };
        let (mut best, mut failure) = (None::<(u8, Vec<Row>)>, None);
        for separator in *b"\t;,|" {
            match self.rows(separator) {
                Ok(rows) if best.as_ref().is_none_or(|(_, best)| worth(&rows) > worth(best)) => {
                    best = Some((separator, rows));
                }
                Ok(_) => {}
                Err(place) => failure = Some(1 + self.line_breaks(0..place)),
            }
        }
        match (best, failure) {
            (Some(best), _) if failure.is_none() || worth(&best.1).0 > 1 => Ok(best),
            (_, line) => Err(line.unwrap_or(1)),
        }
    }

    /// Fails with the place of a quote that is never closed.
    fn rows(&self, separator: u8) -> Result<Vec<Row>, usize> {
        let mut at = match self.at(0) {
            Some(0xfeff) => 1,
            _ if self.bytes.starts_with("\u{feff}".as_bytes()) => 3,
            _ => 0,
        };
        let (mut rows, mut row) = (Vec::new(), Row::new());
        loop {
            let start = at;
            while self.at(at) == Some(b' '.into()) {
                at += 1;
            }
            // A doubled quote reads as one quoted stretch straight after another.
            while self.at(at) == Some(QUOTE) {
                let closer = (at + 1..).find(|&at| self.at(at).is_none_or(|unit| unit == QUOTE));
                at = closer.filter(|&at| self.at(at).is_some()).ok_or(start)? + 1;
            }
            while self.at(at).is_some_and(|unit| ![separator.into(), CR, LF].contains(&unit)) {
                at += 1;
            }
            row.push(start..at);
            match self.at(at) {
                None => return Ok(rows.into_iter().chain([row]).collect()),
                Some(CR | LF) => rows.push(std::mem::take(&mut row)),
                Some(_) => {}
            }
            at += if (self.at(at), self.at(at + 1)) == (Some(CR), Some(LF)) { 2 } else { 1 };
        }
    }

    pub fn line_breaks(&self, stretch: Range<usize>) -> usize {
        let is_break = |&at: &usize| match self.at(at) {
            Some(CR) => self.at(at + 1) != Some(LF),
            unit => unit == Some(LF),
        };
        stretch.filter(is_break).count()
    }

    fn raw(&self, cell: &Range<usize>) -> String {
        match self.unit {
            Unit::Byte => text::decode(&self.bytes[cell.clone()], text::Expect::AnyLanguage).text,
            _ => String::from_utf16_lossy(
                &cell.clone().flat_map(|at| self.at(at)).collect::<Vec<_>>(),
            ),
        }
    }

    pub fn is_quoted(&self, cell: &Range<usize>) -> bool {
        !cell.is_empty() && self.at(cell.start) == Some(QUOTE)
    }

    /// What a spreadsheet shows in a row's cell, less the spaces around it.
    pub fn text(&self, row: &Row, column: usize) -> String {
        let raw = row.get(column).map(|cell| self.raw(cell)).unwrap_or_default();
        // `="007"` is how an export keeps leading zeros.
        let quoted = raw.trim().trim_start_matches('=').strip_prefix('"');
        let inside = quoted.and_then(|rest| rest.strip_suffix('"'));
        inside.map_or(raw.trim().into(), |inside| inside.replace("\"\"", "\"").trim().into())
    }

    /// The file with each stretch replaced by ASCII text. They must be in order.
    pub fn replaced(&self, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> Vec<u8> {
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for (cell, text) in edits {
            bytes.extend(&self.bytes[copied..cell.start * self.width()]);
            for byte in text.bytes() {
                match self.unit {
                    Unit::Byte => bytes.push(byte),
                    Unit::LittleEndian => bytes.extend([byte, 0]),
                    Unit::BigEndian => bytes.extend([0, byte]),
                }
            }
            copied = cell.end * self.width();
        }
        bytes.extend(&self.bytes[copied..]);
        bytes
    }
}
