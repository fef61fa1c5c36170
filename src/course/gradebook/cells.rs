//! A table of separated values whose cells can be replaced with no other byte changed.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// A row's cells, as stretches of the file's units, quotes included.
pub(super) type Row = Vec<Range<usize>>;

pub(super) struct Cells {
    bytes: Vec<u8>,
    /// Its units are pairs of bytes in UTF-16, and single bytes in any other encoding.
    encoding: &'static Encoding,
}

/// The rows that one separator makes of a file.
pub(super) struct Split {
    pub separator: u8,
    pub rows: Vec<Row>,
    /// How many double quotes stand where no quoted cell accounts for them.
    pub stray_quotes: usize,
}

const QUOTE: u16 = b'"' as u16;
const CR: u16 = b'\r' as u16;
const LF: u16 = b'\n' as u16;

impl Cells {
    pub fn new(bytes: Vec<u8>, encoding: &'static Encoding) -> Cells {
        Cells { bytes, encoding }
    }

    fn width(&self) -> usize {
        if self.encoding == UTF_16LE || self.encoding == UTF_16BE { 2 } else { 1 }
    }

    /// In units.
    pub fn len(&self) -> usize {
        self.bytes.len() / self.width()
    }

    fn at(&self, index: usize) -> Option<u16> {
        let pair = || self.bytes.get(2 * index..)?.first_chunk().copied();
        match self.width() {
            1 => self.bytes.get(index).copied().map(u16::from),
            _ if self.encoding == UTF_16LE => pair().map(u16::from_le_bytes),
            _ => pair().map(u16::from_be_bytes),
        }
    }

    /// The separators that the file could have.
    pub fn separators(&self) -> &'static [u8] {
        // In Shift_JIS, GBK and Big5, the byte of `|` can be the second half of a character.
        let is_safe = self.encoding.is_single_byte() || self.encoding.output_encoding() == UTF_8;
        if is_safe { b"\t;,|" } else { b"\t;," }
    }

    /// Fails with the line of a quote that is never closed.
    pub fn split(&self, separator: u8) -> Result<Split, usize> {
        let mut at = match self.at(0) {
            Some(0xfeff) => 1,
            _ if self.bytes.starts_with("\u{feff}".as_bytes()) => 3,
            _ => 0,
        };
        let (mut rows, mut row, mut stray_quotes) = (Vec::new(), Row::new(), 0);
        loop {
            let start = at;
            while self.at(at) == Some(b' '.into()) {
                at += 1;
            }
            // A doubled quote reads as one quoted stretch straight after another.
            while self.at(at) == Some(QUOTE) {
                let closer = (at + 1..).find(|&at| self.at(at).is_none_or(|unit| unit == QUOTE));
                let closer = closer.filter(|&at| self.at(at).is_some());
                at = closer.ok_or_else(|| 1 + self.line_breaks(0..start))? + 1;
            }
            while self.at(at).is_some_and(|unit| ![separator.into(), CR, LF].contains(&unit)) {
                stray_quotes += usize::from(self.at(at) == Some(QUOTE));
                at += 1;
            }
            row.push(start..at);
            match self.at(at) {
                None => {
                    rows.push(row);
                    return Ok(Split { separator, rows, stray_quotes });
                }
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
        let bytes = &self.bytes[cell.start * self.width()..cell.end * self.width()];
        self.encoding.decode_without_bom_handling(bytes).0.into_owned()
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
                match self.width() {
                    1 => bytes.push(byte),
                    _ if self.encoding == UTF_16LE => bytes.extend([byte, 0]),
                    _ => bytes.extend([0, byte]),
                }
            }
            copied = cell.end * self.width();
        }
        bytes.extend(&self.bytes[copied..]);
        bytes
    }
}
