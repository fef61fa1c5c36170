//! Runs the real `ttt` in a folder of its own.
#![allow(unused, reason = "each test binary uses a part")]

#[cfg(target_os = "linux")]
pub mod locks;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const TTT: &str = env!("CARGO_BIN_EXE_ttt");

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty working directory, which is removed afterwards.
pub struct Folder(TempDir);

/// What a command printed, and its exit status.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Folder {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a file or a folder of the repository here, under the name `to`.
    pub fn copy(&self, from: &str, to: &str) -> &Folder {
        if !repository(from).is_dir() {
            return self.write(to, fs::read(repository(from)).unwrap());
        }
        for entry in fs::read_dir(repository(from)).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            self.copy(&format!("{from}/{name}"), &format!("{to}/{name}"));
        }
        self
    }

    /// `ttt` with these arguments, which are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(TTT);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        command
    }

    pub fn ttt(&self, arguments: &str) -> Ran {
        self.ttt_typing(arguments, "")
    }

    /// Runs `ttt` from a shell that has first run `script`, such as a `ulimit`.
    pub fn ttt_after(&self, script: &str, arguments: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{script}; exec \"$0\" {arguments}"), TTT]);
        Ran::of(shell.current_dir(self.0.path()), "")
    }

    pub fn ttt_typing(&self, arguments: &str, typed: &str) -> Ran {
        Ran::of(&mut self.command(arguments), typed)
    }

    /// What a command that must succeed prints with `--json`.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ttt(&format!("{arguments} --json")).ok()).unwrap()
    }

    /// The text that a match writes with `--log`.
    #[track_caller]
    pub fn log_text(&self, arguments: &str) -> String {
        self.ttt(&format!("{arguments} --log log.jsonl")).ok();
        self.read("log.jsonl")
    }

    /// The games that a match writes with `--log`.
    #[track_caller]
    pub fn log(&self, arguments: &str) -> Vec<Value> {
        self.log_text(arguments).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Ran {
    pub fn of(command: &mut Command, typed: &str) -> Ran {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command that reads nothing may be gone already.
        _ = child.stdin.take().unwrap().write_all(typed.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code(), out, err }
    }

    /// The output of a command that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    /// Asserts exit status 2, with each of `parts` in the message.
    #[track_caller]
    pub fn refused(&self, parts: &[&str]) {
        assert_eq!(self.status, Some(2), "{}{}", self.out, self.err);
        assert_has(&self.err, parts);
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
