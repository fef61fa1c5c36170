//! `ttt new`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use crate::analysis;
use crate::bots::builtin::CATALOG;
use crate::bots::lua::{self, DEFINITIONS};
use crate::cli::Outcome;
use crate::cli::flags::RuleFlags;
use crate::config::{HUMAN, bot_files};
use crate::support::output::{self, Access};
use crate::support::{Inputs, Origin, Problem, files, text};
use crate::terminal::Console;

/// Write a starter bot, and the file that lets an editor complete `game.`
#[derive(Args)]
#[command(after_help = "Example:\n  ttt new my_bot --game ultimate")]
pub(in crate::cli) struct New {
    /// A name, which makes players/NAME.lua, or the path of a .lua file
    name: String,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct NewJson {
    player: String,
    path: String,
    definitions: String,
}

impl New {
    pub fn run(self, json: bool) -> Outcome {
        let (path, player) = self.target()?;
        let mut inputs = Inputs::default();
        let plan = self.rules.spec(&mut inputs)?.plan_for_tool(&[], &mut inputs)?;
        let config = &plan.lineup.config;
        if !write_new(&path, config.rules.starter())? {
            return Err(self.already_exists(&path));
        }
        let definitions = path.with_file_name(DEFINITIONS.0);
        let text = lua::definitions(&config.rules.variant().withheld());
        let has_written = write_new(&definitions, &text)?;
        let (console, [path, definitions]) =
            (Console::output(), [path, definitions].map(|it| it.display().to_string()));
        if json {
            console.json(&NewJson { player, path, definitions })?;
        } else {
            let also = if has_written {
                format!(", and {definitions} for your editor")
            } else {
                String::new()
            };
            // Without flags, those commands take this folder's rules and its opening, as this one did.
            let flags = if self.rules.is_empty() { String::new() } else { analysis::flags(&plan) };
            let player = text::shell_word(&player);
            let rivals = " random".repeat(config.rules.seats() - 1);
            console.line(format_args!(
                "{}\nEdit the bot, and try it out:\n  ttt check {player}{flags}\n  ttt play {player}{rivals}{flags}",
                text::one_line(&format!("Wrote {path}{also}."), usize::MAX)
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The file to write, and what names it as a player.
    fn target(&self) -> Result<(PathBuf, String), Problem> {
        let (origin, given) = (Origin::of_flag("", &self.name), files::portable(&self.name));
        let is_bare = !self.name.contains(['/', '\\']) && !bot_files::is_lua(&given);
        let stem = if bot_files::is_lua(&given) {
            bot_files::stem(&given)
        } else {
            files::file_name(&given)
        };
        let is_plain = |c: char| c.is_alphanumeric() || "_- ".contains(c);
        if !stem.chars().all(is_plain)
            || !stem.starts_with(char::is_alphanumeric)
            || stem.ends_with(' ')
        {
            return Err(origin
                .problem("a bot's name is made of letters, digits, _ and -")
                .help("choose one such as my_bot"));
        }
        if CATALOG
            .iter()
            .map(|listing| listing.name)
            .chain([HUMAN])
            .any(|name| name.eq_ignore_ascii_case(&stem))
        {
            return Err(origin
                .problem(format!("`{stem}` is the name of a built-in player"))
                .help(format!("choose another, such as my_{stem}")));
        }
        let file = format!("{stem}.lua");
        if !is_bare {
            let path = if bot_files::is_lua(&given) { given } else { given.with_file_name(file) };
            return Ok((path.clone(), path.display().to_string()));
        }
        if stem == "main" {
            return Err(origin
                .problem("a main.lua makes its whole folder one bot")
                .help("choose another name, or a folder for it: my_bot/main.lua"));
        }
        // The new bot would hide any of these.
        let same_name =
            [Path::new("players").join(&stem), PathBuf::from(&stem), PathBuf::from(&file)];
        match same_name.iter().find(|path| bot_files::is_bot(path)) {
            Some(path) => Err(self.already_exists(path)),
            None => Ok((Path::new("players").join(file), stem)),
        }
    }

    fn already_exists(&self, path: &Path) -> Problem {
        let problem =
            Origin::of_flag("", &self.name).problem(format!("{} already exists", path.display()));
        problem.help("choose another name; nothing was changed")
    }
}

fn write_new(path: &Path, text: &str) -> Result<bool, Problem> {
    output::write_new(path, text.as_bytes(), Access::Usual)
}
