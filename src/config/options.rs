//! The options that a match of any game has.

use crate::bots::Limits;
use crate::games::{GAME_NAMES, GAMES as REGISTRY, Registered};
use crate::rules::{OptionKind, OptionSpec, Settings};

const fn option(name: &'static str, kind: OptionKind, help: &'static str) -> OptionSpec {
    OptionSpec { name, kind, help, field: None, is_common: true }
}

pub(crate) const GAME: OptionSpec =
    option("game", OptionKind::Choice(GAME_NAMES), "The game [default: grid]");
pub(crate) const PIECES: OptionSpec =
    option("pieces", OptionKind::Pieces, r#"One piece for each seat: "X,O,@""#);
pub(crate) const SEED: OptionSpec = option(
    "seed",
    OptionKind::Number(0..=u64::MAX),
    "The same seed gives the same games [default: random, and printed]",
);
pub(crate) const GAMES: OptionSpec = option(
    "games",
    OptionKind::Number(1..=1_000_000_000_000),
    "How many games to play, going through the seat orders",
);
pub(crate) const OPENING: OptionSpec = option(
    "opening",
    OptionKind::Number(0..=4095),
    "Random moves made before the players take over [default: 0]",
);
pub(crate) const OPENINGS: OptionSpec =
    option("openings", OptionKind::File, "Openings to use in turn, a line of moves each");
pub(crate) const RESEED: OptionSpec = option(
    "reseed",
    OptionKind::Switch,
    "Draw a new seed if a bot was changed or added since the last finished run in the results file",
);
pub(crate) const STEPS: OptionSpec = option(
    "steps",
    OptionKind::Number(Limits::STEPS),
    "A script's budget for each move [default: 500_000_000]",
);
pub(crate) const MEMORY_MB: OptionSpec = option(
    "memory_mb",
    OptionKind::Number(Limits::MEMORY_MB),
    "A script's memory, in MB [default: 64]",
);
pub(crate) const CPU_SECONDS: OptionSpec = OptionSpec {
    is_common: false,
    ..option(
        "cpu_seconds",
        OptionKind::Decimal(Limits::CPU_SECONDS),
        "The watchdog's time for each move [default: far more than the steps can take]",
    )
};

/// Those that a file has inside `limits`.
pub(crate) const LIMITS: [&OptionSpec; 3] = [&STEPS, &MEMORY_MB, &CPU_SECONDS];

impl OptionSpec {
    pub fn is_among(&self, options: &[&OptionSpec]) -> bool {
        options.iter().any(|option| option.name == self.name)
    }
}

/// The options of all the games. Of several with one name, the first stands for them all.
pub(crate) fn of_games() -> Vec<&'static OptionSpec> {
    let mut all = Vec::new();
    for &option in REGISTRY.iter().flat_map(|game| game.spec.options) {
        all.extend((!option.is_among(&all)).then_some(option));
    }
    all
}

/// The game that `settings` choose.
pub(crate) fn game_of(settings: &Settings) -> &'static Registered {
    Registered::named(settings.choice(&GAME))
}
