//! Checks the settings of a game's rules and limits against each other.

use super::options::{self, CPU_SECONDS, GAME, MEMORY_MB, PIECES, STEPS};
use crate::bots::Limits;
use crate::executor::GameConfig;
use crate::games::GAMES;
use crate::rules::{Piece, SettingValue, Settings};
use crate::support::{Inputs, Origin, Problem, text};

/// The configuration for this many seats, unless `pieces` gives another number. `seated` is what
/// the number follows from.
pub(super) fn resolve(
    settings: &Settings,
    seats: usize,
    seated: Option<&Origin>,
    inputs: &mut Inputs,
) -> Result<GameConfig, Problem> {
    let (game, pieces) = (options::game_of(settings), settings.pieces(&PIECES));
    refuse_other_games_options(settings)?;
    let (seats, allowed) = (pieces.as_ref().map_or(seats, Vec::len), &game.spec.seats);
    if !allowed.contains(&seats) {
        let (what, origin) =
            settings.origin(&PIECES).map_or(("player", seated), |it| ("piece", Some(it)));
        let (least, most) = (allowed.start(), allowed.end());
        let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let (verb, given) = (if seats == 1 { "is" } else { "are" }, text::counted(seats, what));
        let title =
            format!("{} seats {range} players, and there {verb} {given}", game.spec.subject);
        let fix = if seats < *least {
            format!("add another {what}")
        } else {
            format!("remove the extra {what}s")
        };
        return Err(origin.into_iter().fold(Problem::new(title), Problem::at).help(fix));
    }
    let usual = Limits::default();
    Ok(GameConfig {
        rules: (game.build)(settings, seats, inputs)?,
        pieces: pieces.unwrap_or_else(|| Piece::defaults(seats)),
        book: Default::default(),
        limits: Limits {
            steps: settings.number(&STEPS).unwrap_or(usual.steps),
            memory_mb: settings.number(&MEMORY_MB).unwrap_or(usual.memory_mb),
            cpu_seconds: settings.decimal(&CPU_SECONDS),
        },
    })
}

fn refuse_other_games_options(settings: &Settings) -> Result<(), Problem> {
    let game = options::game_of(settings).spec;
    for setting in settings.iter().filter(|it| !it.option.is_among(game.options)) {
        let option = setting.option;
        if let Some(owner) = GAMES.iter().find(|other| option.is_among(other.spec.options)) {
            let choose = match setting.origin.as_ref().and_then(Origin::file) {
                Some(_) => format!("game: \"{}\"", owner.spec.name),
                None => format!("--game {}", owner.spec.name),
            };
            let title = format!("{} is not an option of the game `{}`", option.name, game.name);
            return Err(settings
                .problem(option, title)
                .help(format!("remove it, or choose {choose}")));
        }
    }
    Ok(())
}

impl GameConfig {
    /// The settings that give this configuration again, but for those that name files.
    pub fn settings(&self) -> Settings {
        let (GameConfig { rules, pieces, limits, .. }, usual) = (self, Limits::default());
        let name = rules.spec().name;
        let game = Settings::default().with_unless(
            name == GAMES[0].spec.name,
            &GAME,
            SettingValue::Choice(name),
        );
        let settings = (rules.settings().over(game))
            .with_unless(
                *pieces == Piece::defaults(2),
                &PIECES,
                SettingValue::Pieces(pieces.clone()),
            )
            .with_unless(limits.steps == usual.steps, &STEPS, SettingValue::Number(limits.steps))
            .with_unless(
                limits.memory_mb == usual.memory_mb,
                &MEMORY_MB,
                SettingValue::Number(limits.memory_mb),
            );
        limits
            .cpu_seconds
            .into_iter()
            .fold(settings, |all, it| all.with(&CPU_SECONDS, SettingValue::Decimal(it)))
    }
}
