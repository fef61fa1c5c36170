//! Runs the examples of the README and of each page under `docs/`, and checks their links.
//!
//! A page runs from top to bottom, in an empty folder, as for a reader with no clone:
//!
//! - A block whose language is followed by `file=NAME` is written to that file. With `from=N`
//!   after that, it replaces the file from line N on.
//! - In a `console` block, each `$ ttt ...` line is run, and must print the lines below it:
//!   standard output, then standard error. `...` stands for any lines, and `[..]` for any part of
//!   one. With no lines below it, it must only succeed.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use support::{Folder, repository};

/// Gives the number of commands that were run.
fn run_page(name: &str, page: &str) -> usize {
    let (folder, mut commands) = (Folder::new(), 0);
    for block in page.split("\n```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap_or((block, ""));
        if let Some((_, file)) = info.split_once(" file=") {
            let (file, first) = file.split_once(" from=").unwrap_or((file, "1"));
            let old = fs::read_to_string(folder.path(file)).unwrap_or_default();
            let kept = old.split_inclusive('\n').take(first.parse::<usize>().unwrap() - 1);
            folder.write(file, format!("{}{body}\n", String::from_iter(kept)));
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

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.chain(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(repository))
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_manual_s_examples_run_as_shown() {
    let run = |path: PathBuf| run_page(&path.display().to_string(), &read(&path));
    assert!(pages().map(run).sum::<usize>() > 0);
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let title = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    title.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        let prose: String = read(&page).split("\n```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_section = |line: &str| line.starts_with('#') && anchor(line) == section;
            if !target.exists() || !section.is_empty() && !read(&target).lines().any(is_section) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
