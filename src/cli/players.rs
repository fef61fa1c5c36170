//! `ttt players`.

use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::Outcome;
use crate::bots::builtin::CATALOG;
use crate::bots::external::Protocol;
use crate::config::{EXAMPLES, HUMAN, external, local_scripts};
use crate::support::{Inputs, text};
use crate::terminal::{Console, plain_table};

/// List the players that can be named
#[derive(Args)]
#[command(after_help = "Example:\n  ttt players")]
pub(super) struct Players;

#[derive(Serialize)]
struct Listing {
    players: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    /// `built-in`, `external`, `example`, or a script's path.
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
        for builtin in CATALOG {
            let options =
                builtin.settings.iter().map(|it| Setting { name: it.name, about: it.about });
            let entry = entry(builtin.name, "built-in", builtin.about);
            entries.push(Entry { options: options.collect(), ..entry });
        }
        for (protocol, owner) in Protocol::ALL.into_iter().zip(["Gomocup", "CodinGame"]) {
            let about = format!("any program that speaks {owner}'s protocol");
            let options =
                external::OPTIONS.into_iter().filter(|it| external::has_option(protocol, it.0));
            let options = options.map(|(name, about)| Setting { name, about }).collect();
            entries.push(Entry { options, ..entry(protocol.name(), "external", &about) });
        }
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
            Console::output().json(&Listing { players: entries })?;
        } else {
            let mut rows = Vec::new();
            for Entry { name, source, about, options } in &entries {
                rows.push([name, source, about].map(|cell| text::one_line(cell, 80)).into());
                for Setting { name, about } in options {
                    let value =
                        if ["command", "name", "info"].contains(name) { "TEXT" } else { "N" };
                    rows.push(vec![format!("  :{name}={value}"), String::new(), about.to_string()]);
                }
            }
            let table = plain_table(&["Player", "From", "How it plays"], rows, |_| true);
            Console::output().print(table)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// A script's first line, if that is a comment.
fn summary(source: &str) -> &str {
    let comment = source.lines().next().filter(|line| line.starts_with("--"));
    comment.unwrap_or_default().trim_start_matches(['-', '[', ' '])
}
