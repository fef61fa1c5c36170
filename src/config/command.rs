//! Finds the files of an external program's command, and refuses one that could never start.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, io};

use sha2::{Digest, Sha256};

use crate::support::{Inputs, Origin, Problem, files, text};

/// An argument with one of these extensions is taken for the program's script.
const SCRIPT_EXTENSIONS: [&str; 12] =
    ["py", "js", "mjs", "cjs", "ts", "rb", "pl", "php", "lua", "sh", "jar", "java"];
/// As much of a `#!` line as Linux reads.
const MAX_SHEBANG_BYTES: u64 = 256;

/// Where a command runs, and what it is made of.
pub(super) struct FoundCommand {
    pub executable: PathBuf,
    /// Its working directory.
    pub folder: PathBuf,
    /// Its script, and its executable unless that is on the `PATH`, which differs among machines.
    pub own_files: Vec<PathBuf>,
}

impl FoundCommand {
    /// `command` has at least one word, and was written at `origin`.
    pub fn find(
        inputs: &Inputs,
        command: &[String],
        origin: &Origin,
    ) -> Result<FoundCommand, Problem> {
        let places = inputs.places(origin.file().is_some());
        let places = places.iter().flat_map(|it| std::path::absolute(Path::new(".").join(it)));
        let (places, name, arguments) = (Vec::from_iter(places), &command[0], &command[1..]);
        let operands = || arguments.iter().filter(|word| !word.starts_with('-'));
        let first = operands().next();
        let script = |folder: &Path| {
            let likely = operands().filter(|word| is_script(word));
            let words = likely.chain(first.filter(|_| !is_path(name)));
            words.map(|word| folder.join(word)).find(|it| it.is_file())
        };
        // It runs in the first of the usual places that has its files.
        let has_files = |folder: &Path| {
            script(folder).is_some() || first.is_some_and(|it| folder.join(it).is_file())
        };
        let mut fitting = places.iter().filter_map(|it| Some((executable_in(it, name)?, it)));
        let found = fitting.clone().find(|(_, folder)| has_files(folder)).or(fitting.next());
        let (executable, folder) = found.ok_or_else(|| no_executable(name, &places, origin))?;

        // With spaces it may be a line for `sh -c`, and `env` or `nice` looks on the `PATH`.
        let is_missing = |word: &&String| {
            is_script(word)
                && !word.contains(' ')
                && !folder.join(word).exists()
                && executable_in(folder, word).is_none()
        };
        if let Some(word) = first.filter(is_missing).filter(|_| !arguments.contains(&"-m".into())) {
            let fix = files::near_miss(&folder.join(word)).unwrap_or("give its path".into());
            let title = format!("there is no script {}", text::one_line(word, 200));
            return Err(origin.problem(title).help(fix));
        }
        if cfg!(unix) {
            check_interpreter(&executable, folder, name, origin)?;
        }
        let own_executable = is_path(name).then(|| executable.clone());
        let own_files = own_executable.into_iter().chain(script(folder)).collect();
        Ok(FoundCommand { executable, folder: folder.clone(), own_files })
    }

    /// A hash of its own files, if it has any and they can be read.
    pub fn digest(&self) -> Option<String> {
        let mut hash = Sha256::new();
        for path in &self.own_files {
            io::copy(&mut File::open(path).ok()?, &mut hash).ok()?;
        }
        (!self.own_files.is_empty()).then(|| format!("{:x}", hash.finalize()))
    }
}

fn is_path(name: &str) -> bool {
    name.contains(['/', '\\'])
}

fn is_script(word: &str) -> bool {
    Path::new(word).extension().is_some_and(|own| SCRIPT_EXTENSIONS.iter().any(|it| own == *it))
}

fn executable_in(folder: &Path, name: &str) -> Option<PathBuf> {
    which::which_in(files::portable(name), env::var_os("PATH"), folder).ok()
}

fn no_executable(name: &str, places: &[PathBuf], origin: &Origin) -> Problem {
    let shown = text::one_line(name, 200);
    let (title, fix) = match places.iter().any(|it| it.join(files::portable(name)).is_file()) {
        true if is_path(name) => (
            format!("{shown} is not executable"),
            format!("put its interpreter first, or run: chmod +x {}", text::shell_word(name)),
        ),
        true => (format!("there is no program {shown} on the PATH"), format!("write ./{shown}")),
        false if name.starts_with(['~', '$']) => (
            format!("there is no program {shown}"),
            "nothing is expanded: give its full path".into(),
        ),
        false => (format!("there is no program {shown}"), "install it, or give its path".into()),
    };
    origin.problem(title).help(fix)
}

/// Refuses a script whose `#!` line names an interpreter that is not there.
fn check_interpreter(
    executable: &Path,
    folder: &Path,
    name: &str,
    origin: &Origin,
) -> Result<(), Problem> {
    let mut start = Vec::new();
    _ = File::open(executable).and_then(|it| it.take(MAX_SHEBANG_BYTES).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let Some(interpreter) = interpreter_of(&start).filter(|it| executable_in(folder, it).is_none())
    else {
        return Ok(());
    };
    let (name, shown) = (text::one_line(name, 200), text::one_line(interpreter, 200));
    let (title, fix) = match interpreter.ends_with('\r') {
        true => (format!("the first line of {name} ends in CR LF"), "save it with LF line endings"),
        false => {
            (format!("{name} needs {shown}, which is not installed"), "correct its first line")
        }
    };
    Err(origin.problem(title).help(format!("{fix}, or put its interpreter first in the command")))
}

/// The program that a script's `#!` line runs, itself or through a plain `env`.
fn interpreter_of(script: &str) -> Option<&str> {
    let (line, _) = script.strip_prefix("#!")?.split_once('\n')?;
    let mut words = line.split([' ', '\t']).filter(|word| !word.is_empty());
    match (words.next()?, words.next()) {
        ("/usr/bin/env", Some(word)) if !word.starts_with('-') && !word.contains('=') => Some(word),
        (first, _) => Some(first),
    }
}
