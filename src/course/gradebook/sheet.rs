//! Opens a table that a teacher has made or exported.

use std::path::Path;

use super::{Cells, MAX_LINES, MAX_MEGABYTES, Table};
use crate::course::file_type::file_type;
use crate::support::text::{self, Expect};
use crate::support::{Inputs, Problem, files};

pub(super) struct Sheet {
    /// What the file is called in a message.
    pub kind: &'static str,
}

impl Sheet {
    pub fn read(&self, inputs: &mut Inputs, path: &Path) -> Result<Vec<u8>, Problem> {
        inputs
            .read(path, MAX_MEGABYTES)
            .map_err(|error| self.unreadable(path, &files::reason(&error)))
    }

    /// Its row of headings is the one that has `heading`, if any has.
    pub fn parse(
        &self,
        inputs: &mut Inputs,
        path: &Path,
        bytes: Vec<u8>,
        heading: &str,
    ) -> Result<Table, Problem> {
        if let Some(kind) = file_type(&bytes) {
            return Err(self.unreadable(path, &format!("it is {kind}")));
        }
        let decoded = inputs.decode(path, &bytes, Expect::AnyLanguage);
        if text::is_binary(&decoded.text) {
            return Err(
                self.unreadable(path, "it is not text, or is UTF-16 with no byte order mark")
            );
        }
        let cells = Cells::new(bytes, decoded.encoding);
        if cells.line_breaks(0..cells.len()) > MAX_LINES {
            return Err(
                self.unreadable(path, &format!("it has over {}", text::counted(MAX_LINES, "line")))
            );
        }
        Table::new(cells, heading).map_err(|line| {
            Problem::new(format!("{}, line {line}: a double quote is never closed", path.display()))
                .help("close it, or save the file again from a spreadsheet")
        })
    }

    fn unreadable(&self, path: &Path, why: &str) -> Problem {
        let near = (!path.exists()).then(|| files::near_miss(path)).flatten();
        Problem::new(format!("cannot read {} {}: {why}", self.kind, path.display()))
            .help(near.unwrap_or("save the spreadsheet as CSV, and give that file".into()))
    }
}
