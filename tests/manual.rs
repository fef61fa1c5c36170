//! Runs the examples of the README and of each page under `docs/`.
//!
//! A page runs from top to bottom, in a folder of its own with `players/` and `matches/`:
//!
//! - A block whose language is followed by `file=NAME` is written to that file.
//! - In a `console` block, each `$ ttt ...` line is run, and must print the lines below it:
//!   standard output, then standard error. `...` stands for any lines, and `[..]` for any part of
//!   one. With no lines below it, it must only succeed.

mod support;

use std::fs;

use support::{Folder, repository};

/// Gives the number of commands that were run.
fn run_page(name: &str, page: &str) -> usize {
    let (folder, mut commands) = (Folder::new(), 0);
    folder.copy("players", "players").copy("matches", "matches");
    for block in page.split("\n```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap_or((block, ""));
        if let Some((_, file)) = info.split_once(" file=") {
            folder.write(file, format!("{body}\n"));
        }
        for example in format!("\n{body}").split("\n$ ").skip(1).filter(|_| info == "console") {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let arguments =
                command.strip_prefix("ttt ").unwrap_or_else(|| panic!("{name} runs {command}"));
            let ran = folder.ttt(arguments);
            println!("{name}: {command}");
            if expected.trim().is_empty() {
                ran.ok();
            } else {
                assert!(ran.status == Some(2) || !expected.contains("error:"), "{ran:?}");
                assert!(ran.status != Some(2) || expected.contains("error:"), "{ran:?}");
                snapbox::assert_data_eq!(
                    format!("{}\n", (ran.out + &ran.err).trim_end()),
                    format!("{}\n", expected.trim_end())
                );
            }
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_manual_s_examples_run_as_shown() {
    let pages = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages
        .chain([repository("README.md")])
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let run = |path: std::path::PathBuf| {
        run_page(
            &path.display().to_string(),
            &fs::read_to_string(&path).unwrap().replace("\r\n", "\n"),
        )
    };
    assert!(pages.map(run).sum::<usize>() > 0);
}
