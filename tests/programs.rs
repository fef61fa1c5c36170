//! External programs as players, and `ttt engine`.
#![cfg(unix)]

mod support;

#[path = "programs/broken.rs"]
mod broken;
#[path = "programs/engine.rs"]
mod engine;
#[path = "programs/grading.rs"]
mod grading;
#[path = "programs/playing.rs"]
mod playing;
#[path = "programs/trust.rs"]
mod trust;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::{Pid, test_kill_process};
use support::{Folder, repository};

const GOMOKU: &str = "--size 9 --in-a-row 5";

/// A folder with `./engine`, which is built from `programs/engine.c`.
fn folder() -> Folder {
    static ENGINE: LazyLock<std::path::PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        // Under a name of its own at first, as each test may be a process.
        let (own, shared) =
            (folder.join(format!("engine-{}", std::process::id())), folder.join("engine"));
        let mut compiler = Command::new("cc");
        compiler.arg(repository("tests/programs/engine.c")).args(["-pthread", "-o"]).arg(&own);
        assert!(compiler.status().unwrap().success());
        fs::rename(own, &shared).unwrap();
        shared
    });
    let folder = Folder::new();
    std::os::unix::fs::symlink(&*ENGINE, folder.path("engine")).unwrap();
    fs::create_dir(folder.path("pids")).unwrap();
    folder
}

/// That engine as a player, in quotes. It has time to spare on a busy machine.
fn player(protocol: &str, habit: &str) -> String {
    format!("\"{protocol}:command=./engine {protocol} {habit},ms=20000,name={protocol}\"")
}

/// Every process of the engine that has been started in the folder.
fn started(folder: &Folder) -> Vec<Pid> {
    let pid = |entry: fs::DirEntry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?);
    fs::read_dir(folder.path("pids")).unwrap().flatten().filter_map(pid).collect()
}

fn alive(folder: &Folder) -> usize {
    started(folder).into_iter().filter(|&pid| test_kill_process(pid).is_ok()).count()
}

#[track_caller]
fn wait_until(mut is_true: impl FnMut() -> bool) {
    let rounds = (0..3000).map(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(rounds.into_iter().any(|()| is_true()));
}
