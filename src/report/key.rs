//! The file that says who is who in an anonymous report.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::store::PastEntrant;
use crate::support::output::{self, Access};
use crate::support::{Problem, text};

/// A line for everyone who has had a number, in this run or an earlier one.
pub(crate) struct AliasKey(Vec<Line>);

struct Line {
    /// `Bot 4: s17`.
    entry: String,
    /// ` (Ada)`, or nothing.
    label: String,
}

impl AliasKey {
    pub(super) fn new<'a>(aliases: impl Iterator<Item = (String, &'a PastEntrant)>) -> AliasKey {
        let line = |(alias, PastEntrant { name, label, .. }): (String, &PastEntrant)| Line {
            entry: format!("{alias}: {}", text::one_line(name, usize::MAX)),
            label: label.iter().map(|it| format!(" ({})", text::one_line(it, 500))).collect(),
        };
        AliasKey(aliases.map(line).collect())
    }

    /// Writes it for its owner alone. A file there that says anything else may be the only key to
    /// a published page, so it is first copied to the path that is returned.
    pub fn write(&self, path: &Path) -> Result<Option<PathBuf>, Problem> {
        let copy = match fs::read(path) {
            Ok(old) if !self.covers(&old) => Some(set_aside(path, &old)?),
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(Problem::unwritable(path, &error));
            }
            _ => None,
        };
        let text: String = self.0.iter().flat_map(|it| [&*it.entry, &it.label, "\n"]).collect();
        output::write(path, text.as_bytes(), Access::Private)?;
        Ok(copy)
    }

    /// Whether each line of `old` is this key's line, but for its label.
    fn covers(&self, old: &[u8]) -> bool {
        let is_label =
            |rest: &str| rest.is_empty() || rest.starts_with(" (") && rest.ends_with(')');
        let mut own = self.0.iter();
        String::from_utf8_lossy(old).lines().all(|line| {
            own.next().and_then(|own| line.strip_prefix(&own.entry)).is_some_and(is_label)
        })
    }
}

/// Copies `a.key.txt` to the first of `a.key.1.txt`, `a.key.2.txt`... that is free or the same.
fn set_aside(path: &Path, old: &[u8]) -> Result<PathBuf, Problem> {
    let mut number = 1;
    loop {
        let copy = path.with_extension(format!("{number}.txt"));
        if output::write_new(&copy, old, Access::Private)?
            || fs::read(&copy).is_ok_and(|it| it == old)
        {
            return Ok(copy);
        }
        number += 1;
    }
}
