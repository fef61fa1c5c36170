//! The commands that the tools suggest.

use std::path::{Component, Path};

use crate::games::words::WordsSetup;
use crate::games::{BoardGame, Rules, Tiebreak, Words};
use crate::lua::Limits;
use crate::players::Terms;
use crate::rules::{Piece, Seat};
use crate::setup::{Plan, files};
use crate::text;

/// A player's turn in some game, with all that it takes to put the player there again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spot {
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
    has_rounds: bool,
}

impl AskCommand {
    /// For the working directory, in which `player` names the player.
    pub fn new(plan: &Plan, player: &str) -> AskCommand {
        AskCommand::with_flags(plan, player, flags(plan))
    }

    /// For another computer, in the folder that has a copy of the plan's file.
    pub fn elsewhere(plan: &Plan, player: &str) -> AskCommand {
        let list = plan.word_list.as_ref().map(|(written, _)| match files::portable(written) {
            path if path.has_root() => files::file_name(&path),
            _ => written.replace('\\', "/"),
        });
        AskCommand::with_flags(plan, player, flags_with_list(&plan.terms, list))
    }

    fn with_flags(plan: &Plan, player: &str, flags: String) -> AskCommand {
        let dot = if player.starts_with('-') { "./" } else { "" };
        let player = text::shell_word(&format!("{dot}{player}"));
        AskCommand { player, flags, has_rounds: plan.terms.rules.has_rounds() }
    }

    /// The command that asks for the player's move there, or in the word game for its whole round.
    pub fn at(&self, spot: &Spot) -> String {
        let mut command = format!("ttt ask {}", self.player);
        if self.has_rounds && spot.seat != Seat::FIRST {
            command += &format!(" --seat {}", spot.seat);
        }
        if !self.has_rounds && !spot.moves.is_empty() {
            command += &format!(" --moves \"{}\"", spot.moves.join(" "));
        }
        if spot.opening > 0 {
            command += &format!(" --opening {}", spot.opening);
        }
        format!("{command}{} --seed {}", self.flags, spot.seed)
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
    let list = plan.word_list.as_ref().map(|(path, origin)| plan.context.locate(path, origin));
    flags_with_list(&plan.terms, list.map(|path| path.display().to_string()))
}

/// A flag's name, and its value unless that is the default.
type Flag = (&'static str, Option<String>);

fn flags_with_list(terms: &Terms, word_list: Option<String>) -> String {
    let typed = |(name, value): (&str, String)| {
        // After a space it would be taken for another flag.
        let gap = if value.starts_with('-') { '=' } else { ' ' };
        format!(" --{name}{gap}{}", text::shell_word(&value))
    };
    flag_values(terms, word_list).into_iter().map(typed).collect()
}

/// The name and the value of each of those flags.
pub(crate) fn flag_values(terms: &Terms, word_list: Option<String>) -> Vec<(&'static str, String)> {
    let Terms { rules, pieces, limits: Limits { steps, memory_mb, cpu_seconds } } = terms;
    let mut flags: Vec<Flag> = match rules {
        Rules::Grid(grid) => vec![
            ("size", size(grid.width(), grid.height(), 3)),
            ("in-a-row", unless(grid.in_a_row(), grid.width().min(grid.height()))),
        ],
        Rules::Ultimate(game) => vec![
            ("game", Some("ultimate".into())),
            ("tiebreak", unless(game.tiebreak().name(), Tiebreak::Draw.name())),
        ],
        Rules::Words(game) => word_flags(game, word_list),
    };
    flags.extend([
        ("pieces", joined(pieces).filter(|_| *pieces != Piece::defaults(2))),
        ("steps", unless(*steps, Limits::default().steps)),
        ("memory-mb", unless(*memory_mb, Limits::default().memory_mb)),
        ("cpu-seconds", cpu_seconds.map(|seconds| seconds.to_string())),
    ]);
    flags.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

fn word_flags(game: &Words, word_list: Option<String>) -> Vec<Flag> {
    // Every field is named, so that a new option cannot be left out of the commands.
    let WordsSetup {
        seats: _,
        size: _,
        list: _,
        letters,
        double_letter,
        double_word,
        letter_values,
    } = game.setup();
    let values = letter_values.iter().map(|(letter, value)| format!("{letter}={value}"));
    vec![
        ("game", Some("words".into())),
        ("size", size(game.width(), game.height(), 4).filter(|_| letters.is_none())),
        ("word-list", word_list),
        ("letters", joined(letters.iter().flatten().map(|row| row.trim()))),
        ("double-letter", joined(double_letter)),
        ("double-word", joined(double_word)),
        ("letter-values", joined(values)),
    ]
}

fn size(width: usize, height: usize, usual: usize) -> Option<String> {
    ((width, height) != (usual, usual)).then(|| format!("{width}x{height}"))
}

fn unless<T: PartialEq + ToString>(value: T, usual: T) -> Option<String> {
    (value != usual).then(|| value.to_string())
}

fn joined(items: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    (!items.is_empty()).then(|| items.join(","))
}
