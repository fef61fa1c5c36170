//! Any of ttt's players as a program that plays under another manager, in the time that it is given.

mod codingame;
mod gomocup;
mod player;

use std::io::{BufRead, Write};
use std::time::Duration;

use self::player::EnginePlayer;
pub(crate) use self::player::EngineStats;
use crate::bots::external::{Lines, Protocol};
use crate::config::options::{GAME, game_of};
use crate::config::{MatchSpec, Overrides, Plan};
use crate::games::Registered;
use crate::rules::spec::SIZE;
use crate::rules::{OptionSpec, SettingValue, Settings};
use crate::support::{Inputs, Problem};

/// The board on which a Gomocup player is checked, until its manager names one.
const USUAL_SIDE: usize = 15;

/// One player, and the rules that its user has fixed.
pub(crate) struct Engine {
    pub protocol: Protocol,
    /// What the flags gave, over the protocol's own rules.
    pub spec: MatchSpec,
    /// Of `spec`, with the player as its one entrant.
    pub plan: Plan,
    /// For a move, unless the manager says otherwise.
    pub time: Duration,
}

/// The rules that `overrides` give, and wherever they are silent those of the protocol.
pub(crate) fn rules(
    protocol: Protocol,
    overrides: Overrides,
    inputs: &mut Inputs,
) -> Result<MatchSpec, Problem> {
    // The manager chooses the working directory, so the rules of that folder do not count.
    let spec = Overrides { folder_rules: None, ..overrides.clone() }.spec(inputs)?;
    let [grid, ultimate] = ["grid", "ultimate"].map(|name| Registered::named(Some(name)).spec);
    let is_of_grid = |it: &OptionSpec| it.is_among(grid.options) && !it.is_among(ultimate.options);
    let names_a_game = overrides.rules_file.is_some()
        || spec.settings.iter().any(|it| it.option.name == GAME.name || is_of_grid(it.option));
    let mut defaults = Settings::default();
    if protocol == Protocol::CodinGame && !names_a_game {
        defaults = defaults.with(&GAME, SettingValue::Choice(ultimate.name));
    }
    let spec = spec.with_defaults(defaults);
    let defaults = game_of(&spec.settings).spec.options.iter().filter_map(|&option| {
        let value = match (protocol, option.name) {
            _ if overrides.rules_file.is_some() => return None,
            (Protocol::Gomocup, "in_a_row") => SettingValue::Number(Protocol::FIVE as u64),
            (Protocol::Gomocup, name) if name == SIZE.name => {
                SettingValue::Size(USUAL_SIDE, USUAL_SIDE)
            }
            (Protocol::CodinGame, "tiebreak") => SettingValue::Choice("most_boards"),
            _ => return None,
        };
        Some((option, value))
    });
    let defaults =
        defaults.fold(Settings::default(), |all, (option, value)| all.with(option, value));
    Ok(spec.with_defaults(defaults))
}

impl Engine {
    /// Answers the manager until it ends the session or closes `input`, or the player fails.
    pub fn serve(&self, input: impl BufRead, output: impl Write) -> Result<EngineStats, Problem> {
        let (manager, mut player) =
            (Manager { input, output, lines: Lines::default() }, EnginePlayer::new(&self.plan));
        match self.protocol {
            Protocol::Gomocup => gomocup::serve(self, manager, &mut player),
            Protocol::CodinGame => codingame::serve(self.time, manager, &mut player),
        }?;
        Ok(player.stats)
    }
}

/// The program at the other end.
struct Manager<R, W> {
    input: R,
    output: W,
    lines: Lines,
}

impl<R: BufRead, W: Write> Manager<R, W> {
    /// `None` once it has gone.
    fn read_line(&mut self) -> Option<String> {
        loop {
            if let Some(line) = self.lines.pop() {
                return Some(line);
            }
            let bytes = self.input.fill_buf().unwrap_or_default();
            let count = bytes.len();
            if count == 0 {
                self.lines.add(b"\n");
                return self.lines.pop();
            }
            self.lines.add(bytes);
            self.input.consume(count);
        }
    }

    fn say(&mut self, line: &str) -> std::io::Result<()> {
        writeln!(self.output, "{line}")?;
        self.output.flush()
    }
}
