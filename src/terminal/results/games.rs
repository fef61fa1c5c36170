//! Stored games: one to a line, or one move by move.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use crate::competition::{self, Tiles};
use crate::store::{RunSpec, StoredGame};
use crate::support::{Problem, text};
use crate::terminal::style::padded;
use crate::terminal::{BOLD, Console, SeatLabels, Viewer, paint};

/// Lays out a list of games line by line, as it may have millions.
pub(crate) struct GameList<'a> {
    spec: &'a RunSpec,
    /// Of a player's column.
    width: usize,
}

impl GameList<'_> {
    pub fn new(spec: &RunSpec) -> GameList<'_> {
        let widest = spec.entrants().iter().map(|entrant| entrant.title().width()).max();
        GameList { spec, width: widest.unwrap_or(0).clamp("Seat 1".len(), 24) }
    }

    pub fn heading(&self) -> String {
        let seats = (1..=self.spec.schedule.seats).map(|seat| format!("Seat {seat}"));
        paint(BOLD, self.columns("Game", seats, "Result"))
    }

    pub fn line(&self, StoredGame { fixture, record, .. }: &StoredGame) -> String {
        let title = |seat| self.spec.title(fixture.seating.entrant(seat));
        let mut result = match (record.outcome.winner(), record.outcome.leaders().next()) {
            (Some(winner), _) => format!("{} wins", title(winner)),
            (None, Some(_)) => "draw".into(),
            (None, None) => "nobody wins".into(),
        };
        for forfeit in &record.forfeits {
            let line =
                forfeit.fault.line().map(|line| format!(", line {line}")).unwrap_or_default();
            result +=
                &format!("; {} forfeits ({}{line})", title(forfeit.seat), forfeit.fault.reason());
        }
        let players = fixture.seating.entrants().map(|it| self.spec.title(it).into());
        text::one_line(&self.columns(&fixture.id(), players, &result), usize::MAX)
    }

    fn columns(&self, id: &str, players: impl Iterator<Item = String>, result: &str) -> String {
        let players: String = players.map(|player| padded(&player, self.width) + "  ").collect();
        format!("{id:16}  {players}{result}")
    }
}

/// Shows a game as it was played, with its prints.
pub(crate) fn show_game(
    console: Console,
    spec: &RunSpec,
    game: &StoredGame,
    delay: Option<Duration>,
) -> Result<(), Problem> {
    let pieces = spec.lineup.config.shown_pieces();
    let labels =
        SeatLabels { roster: &spec.lineup.entrants, seating: game.fixture.seating, pieces };
    let mut viewer = Viewer::new(console, labels);
    viewer.delay = delay;
    let names: Vec<_> = labels.seats().map(|seat| labels.name(seat)).collect();
    viewer.say(&format!("\nGame {}: {}\n", game.fixture.id(), names.join(" vs ")))?;
    let mut shown = Ok(());
    let last = competition::frames(spec.rules(), game, Tiles::InEveryFrame, &mut |frame| {
        if shown.is_ok() {
            shown = viewer.show(&frame);
        }
    })?;
    shown?;
    Ok(viewer.finish(&last, &game.record)?)
}
