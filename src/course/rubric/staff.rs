//! The staff file, which has the seed and the hidden tests of the final marks.

use std::path::{Path, PathBuf};

use crate::rules::seed;
use crate::support::ron;
use crate::support::{Inputs, Origin, Problem, files};

/// Which marks a rubric gives.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Marking {
    /// It names no staff file, so it has one set of marks.
    Public,
    /// Those that a student gets at home.
    Practice,
    /// From the staff file at this path.
    Final(PathBuf),
}

/// Gives the seeds of the games that a bot is graded on.
#[derive(Clone, Copy)]
pub(crate) struct Seeds {
    pub first: u64,
    is_secret: bool,
}

impl Seeds {
    pub fn public(first: u64) -> Seeds {
        Seeds { first, is_secret: false }
    }

    /// The seed with this `number` among those of one `purpose`. Feedback shows it in a command, so
    /// it must give away neither the staff's seed nor that of another game.
    pub fn get(self, purpose: &str, number: u64) -> u64 {
        match self.is_secret {
            true => seed::named(self.first, purpose, [number.to_string().as_str()]) >> 11,
            false => self.first.wrapping_add(number),
        }
    }
}

pub(in crate::course) struct StaffFile {
    pub seeds: Seeds,
    /// The list of hidden tests.
    pub tests: Option<Origin>,
}

impl StaffFile {
    /// Where the `staff` field of the rubric in `folder` leads. No other folder is tried, or a
    /// student's kit that is unpacked inside the course's would find it.
    pub fn locate(field: &Origin, folder: &Path) -> Result<PathBuf, Problem> {
        Ok(folder.join(files::portable(&field.path("staff", "\"staff/marking.ron\"")?)))
    }

    /// `None` if there is no such file.
    pub fn read(path: &Path, inputs: &mut Inputs) -> Result<Option<StaffFile>, Problem> {
        let text = match inputs.read_text(path, 1) {
            Ok(text) => text,
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
            Err(error) => {
                let (path, why) = (path.display(), files::reason(&error));
                return Err(Problem::new(format!("cannot read the staff file {path}: {why}"))
                    .help("fix that, or give --practice for practice marks"));
            }
        };
        let file = Origin::of_file(path.display().to_string(), text);
        let fields = ron::document(&file, "Marking")?.only(&["seed", "tests"])?;
        let first = fields.get("seed").ok_or_else(|| {
            (file.part(&file.text()[..0]).problem("the staff file has no seed"))
                .help("add `seed:` and a random number of 19 digits")
        })?;
        let first = first.whole_number("seed", 0..=u64::MAX)?;
        if u32::try_from(first).is_ok() {
            inputs.warn(format!(
                "the seed in {} is short enough to be found from a student's feedback: use a \
                 random number of 19 digits",
                path.display()
            ));
        }
        let seeds = Seeds { first, is_secret: true };
        Ok(Some(StaffFile { seeds, tests: fields.get("tests").cloned() }))
    }
}
