//! The commands that the tools suggest.

use std::path::{Component, Path, PathBuf};

use crate::config::Plan;
use crate::rules::{OptionKind, OptionSpec, Seat, SettingValue};
use crate::support::{files, text};

/// A player's turn in some game, with all that `ttt ask` needs to repeat it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BotTurn {
    /// Those before the turn.
    pub moves: Vec<String>,
    pub seat: Seat,
    pub seed: u64,
    pub opening: u32,
}

/// Writes the `ttt ask` commands for one player under one plan's rules.
pub(crate) struct AskCommand {
    player: String,
    flags: String,
    hides_moves: bool,
}

impl AskCommand {
    /// For the working directory, in which `player` names the player.
    pub fn new(plan: &Plan, player: &str) -> AskCommand {
        AskCommand::with_flags(plan, player, flags(plan))
    }

    /// For another computer, in the folder that has a copy of the plan's file.
    pub fn elsewhere(plan: &Plan, player: &str) -> AskCommand {
        let moved = |written: &str, _: &Path| match files::portable(written) {
            path if path.has_root() => files::file_name(&path).into(),
            _ => written.replace('\\', "/").into(),
        };
        AskCommand::with_flags(plan, player, flags_with(plan, moved))
    }

    fn with_flags(plan: &Plan, player: &str, flags: String) -> AskCommand {
        let dot = if player.starts_with('-') { "./" } else { "" };
        let player = text::shell_word(&format!("{dot}{player}"));
        AskCommand { player, flags, hides_moves: plan.rules().spec().hides_moves }
    }

    /// The command that asks for the player's move there, or in the word game for its whole round.
    pub fn at(&self, turn: &BotTurn) -> String {
        let mut command = format!("ttt ask {}", self.player);
        if self.hides_moves && turn.seat != Seat::FIRST {
            command += &format!(" --seat {}", turn.seat);
        }
        if !self.hides_moves && !turn.moves.is_empty() {
            command += &format!(" --moves \"{}\"", turn.moves.join(" "));
        }
        if turn.opening > 0 {
            command += &format!(" --opening {}", turn.opening);
        }
        format!("{command}{} --seed {}", self.flags, turn.seed)
    }
}

/// A bot's path as a command must have it. A bare name would be looked up as a player's first.
pub(crate) fn typed_path(path: &Path) -> String {
    let is_bare = path.extension().is_none()
        && matches!(path.components().collect::<Vec<_>>()[..], [Component::Normal(_)]);
    format!("{}{}", if is_bare { "./" } else { "" }, path.display())
}

/// The flags for the rules and limits that are not the default ones, each after a space.
pub(crate) fn flags(plan: &Plan) -> String {
    flags_with(plan, |_, path| path.into())
}

/// `locate` gets a file's name as it was written and its path from here, and gives the path to type.
fn flags_with(plan: &Plan, locate: impl Fn(&str, &Path) -> PathBuf) -> String {
    let files = plan.settings.iter().filter_map(|setting| match &setting.value {
        SettingValue::File(written, path)
            if setting.option.is_among(plan.rules().spec().options) =>
        {
            Some((setting.option, locate(written, path).display().to_string()))
        }
        _ => None,
    });
    let settings = plan.lineup.config.settings();
    let values =
        settings.iter().filter(|it| !it.is_default).map(|it| (it.option, it.value.to_typed()));
    let typed = |(option, value): (&OptionSpec, String)| {
        if matches!(option.kind, OptionKind::Switch) {
            return format!(" --{}", option.flag());
        }
        // After a space it would be taken for another flag.
        let gap = if value.starts_with('-') { '=' } else { ' ' };
        format!(" --{}{gap}{}", option.flag(), text::shell_word(&value))
    };
    // The command must mean the same in a folder that has rules of its own.
    values.chain(files).map(typed).chain([" --no-rules".into()]).collect()
}
