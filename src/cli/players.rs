//! `ttt players`.

use std::process::ExitCode;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::Outcome;
use crate::bots::builtin::CATALOG;
use crate::config::{EXAMPLES, HUMAN, local_scripts};
use crate::support::{Inputs, text};
use crate::terminal::{Console, plain_table};

/// List the players that can be named
#[derive(Args)]
#[command(after_help = "Example:\n  ttt players")]
pub(super) struct Players;

#[derive(Serialize)]
struct Entry {
    name: String,
    /// `built-in`, `example`, or a script's path.
    source: String,
    about: String,
    options: Vec<Setting>,
}

#[derive(Serialize)]
struct Setting {
    name: &'static str,
    about: &'static str,
}

impl Players {
    pub fn run(self, json: bool) -> Outcome {
        let entry = |name: &str, source: &str, about: &str| Entry {
            name: name.into(),
            source: source.into(),
            about: about.into(),
            options: Vec::new(),
        };
        let mut entries = vec![entry(HUMAN, "built-in", "you, at the keyboard")];
        entries.extend(CATALOG.iter().map(|listing| {
            Entry {
                options: listing
                    .settings
                    .iter()
                    .map(|setting| Setting { name: setting.name, about: setting.about })
                    .collect(),
                ..entry(listing.name, "built-in", listing.about)
            }
        }));
        let mut scripts: Vec<_> =
            EXAMPLES.iter().map(|(name, source)| entry(name, "example", summary(source))).collect();
        for (name, path) in local_scripts() {
            let file = if path.is_dir() { path.join("main.lua") } else { path.clone() };
            let source = Inputs::default().read_text(&file, 1).unwrap_or_default();
            let local = entry(&name, &path.display().to_string(), summary(&source));
            match scripts.iter_mut().find(|example| example.name == name) {
                Some(example) => *example = local,
                None => scripts.push(local),
            }
        }
        entries.extend(scripts);

        if json {
            Console::output().json(&json!({ "players": entries }))?;
        } else {
            let rows = entries.iter().flat_map(|entry| {
                let options = entry.options.iter().map(|option| {
                    vec![format!("  :{}=N", option.name), String::new(), option.about.into()]
                });
                [[&entry.name, &entry.source, &entry.about]
                    .map(|cell| text::one_line(cell, 80))
                    .into()]
                .into_iter()
                .chain(options)
            });
            Console::output().print(plain_table(
                &["Player", "From", "How it plays"],
                rows,
                |_| true,
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// A script's first line, if that is a comment.
fn summary(source: &str) -> &str {
    source
        .lines()
        .next()
        .filter(|line| line.starts_with("--"))
        .unwrap_or_default()
        .trim_start_matches(['-', '[', ' '])
}
