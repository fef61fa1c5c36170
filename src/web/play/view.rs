//! What the page is told of an open game.

use serde::Serialize;
use serde_json::Value;

use super::change::Change;
use super::scorebook::Line;
use super::session::{BrowserGame, Uncounted};
use crate::games::words::Puzzle;
use crate::rules::{Cell, Piece, Seat};
use crate::web::replay::Replay;

/// All of an open game.
#[derive(Clone, Serialize)]
pub(in crate::web) struct View {
    #[serde(flatten)]
    pub(super) status: Status,
    /// A [`Contents`].
    #[serde(flatten)]
    contents: Value,
}

/// What a page that has the view from before an action needs after it.
#[derive(Serialize)]
pub(in crate::web) struct Update {
    #[serde(flatten)]
    status: Status,
    change: Option<Change>,
}

/// The short part of a view, which is always sent whole.
#[derive(Clone, Serialize)]
pub(super) struct Status {
    #[serde(flatten)]
    pub heading: Heading,
    pub version: u64,
    seed: String,
    pub turn: Option<Seat>,
    places: Option<Vec<u8>>,
    can_undo: bool,
    hint: Option<HintView>,
    pub round: Option<RoundView>,
    uncounted: Option<Uncounted>,
    records: Vec<Line>,
    warnings: Vec<String>,
}

/// What tells one open game from another.
#[derive(Clone, Serialize)]
pub(super) struct Heading {
    id: String,
    rules: String,
    seats: Vec<SeatView>,
}

#[derive(Clone, Serialize)]
struct SeatView {
    name: String,
    piece: Option<Piece>,
    is_person: bool,
}

#[derive(Clone, Serialize)]
struct HintView {
    cell: usize,
    advice: String,
}

/// The running round of words, or else the latest that a person played.
#[derive(Clone, Serialize)]
pub(super) struct RoundView {
    /// What is or was left of it.
    milliseconds: u128,
    pub is_running: bool,
    ran_out: bool,
}

/// The long part of a view. It changes only when the version does, so a page that has one version
/// can be sent what differs in the next.
#[derive(Serialize)]
struct Contents {
    replay: Replay,
    /// The cells that the seat to move may play.
    playable: Vec<usize>,
    /// By letter tile, the tiles with which a path may go on.
    neighbours: Vec<Vec<usize>>,
}

impl View {
    /// Takes the place of the view before an action, and tells what differs.
    pub(super) fn replace(&mut self, next: View) -> Update {
        let change = Change::between(&self.contents, &next.contents);
        *self = next;
        Update { status: self.status.clone(), change }
    }
}

impl BrowserGame {
    pub fn view(&mut self, id: &str) -> View {
        let (turn, scene) = (self.game.turn(), self.game.scene(None));
        let mut replay = self.visible_film(turn);
        if turn.is_some() && self.hides_letters() {
            replay.cover_tiles();
        }
        let playable = scene.tiles.iter().enumerate().filter(|(_, tile)| tile.playable);
        let contents = Contents {
            replay,
            playable: playable.map(|(at, _)| at).collect(),
            neighbours: self.dealt.as_ref().map(|it| neighbours(it.puzzle())).unwrap_or_default(),
        };
        View {
            status: self.status(id, turn, scene.width),
            contents: serde_json::to_value(contents).unwrap_or_default(),
        }
    }

    fn status(&self, id: &str, turn: Option<Seat>, width: usize) -> Status {
        let config = &self.plan.lineup.config;
        let seats =
            self.plan.lineup.entrants.iter().zip(&config.pieces).map(|(entrant, piece)| SeatView {
                name: entrant.title().into(),
                piece: self.dealt.is_none().then(|| piece.clone()),
                is_person: entrant.is_person(),
            });
        let warnings = self.warnings.iter().chain(&self.stakes.warning);
        Status {
            heading: Heading {
                id: id.into(),
                rules: config.rules.to_string(),
                seats: seats.collect(),
            },
            version: self.version,
            seed: self.plan.schedule.seed.to_string(),
            turn,
            places: turn.is_none().then(|| self.game.record().outcome().places().to_vec()),
            can_undo: self.can_undo(),
            hint: self
                .hint
                .clone()
                .map(|(cell, advice)| HintView { cell: cell.index(width), advice }),
            round: self.dealt.is_some().then(|| RoundView {
                milliseconds: self.clock.left().as_millis(),
                is_running: self.clock.seat().is_some(),
                ran_out: self.clock.has_run_out(),
            }),
            uncounted: self.uncounted.clone(),
            records: self.stakes.lines().cloned().collect(),
            warnings: warnings.cloned().collect(),
        }
    }

    /// Whether a person who has yet to start their round might see the letters.
    fn hides_letters(&self) -> bool {
        match self.people() {
            0 => false,
            1 => self.clock.is_unused(),
            _ => self.clock.seat().is_none(),
        }
    }

    /// Until a word game is over, a person is shown their own words and nobody else's.
    fn visible_film(&self, turn: Option<Seat>) -> Replay {
        let mut replay = self.replay.clone();
        if turn.is_none() {
            replay.reveal(
                self.game.scene(None).words.and_then(|sheet| sheet.all).unwrap_or_default(),
            );
        } else if self.dealt.is_some() {
            let is_shown = |seat| match self.people() {
                0 => true,
                1 => self.entrant(seat).is_person(),
                _ => self.clock.seat() == Some(seat),
            };
            replay.keep_only(is_shown);
            for seat in Seat::all(self.plan.lineup.entrants.len()).filter(|&seat| is_shown(seat)) {
                let found = self
                    .game
                    .scene(Some(seat))
                    .words
                    .and_then(|mut it| it.found[seat.index()].take());
                replay.reveal(found.unwrap_or_default());
            }
        }
        replay
    }
}

fn neighbours(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let cells = || Cell::all(puzzle.width(), puzzle.height());
    let after = |from| {
        let next = cells().filter(|&to| puzzle.trace(&[from, to]).is_ok());
        next.map(|to| to.index(puzzle.width())).collect()
    };
    cells().map(after).collect()
}
