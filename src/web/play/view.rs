//! What the page is sent of an open game.

use std::collections::HashSet;

use serde::Serialize;

use super::game::{Action, BrowserGame};
use crate::games::words::Puzzle;
use crate::play::RecordEntry;
use crate::rules::{Cell, Piece, Seat};
use crate::web::error::ApiError;
use crate::web::replay::{Disclosure, Failure, Replay};

/// All of an open game.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::web) struct View {
    #[serde(flatten)]
    pub(super) status: Status,
    replay: Replay,
    /// For each letter tile, the tiles that may follow it in a path.
    neighbours: Vec<Vec<usize>>,
}

/// What turns the view before an action into the view after it.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::web) struct Update {
    #[serde(flatten)]
    status: Status,
    change: Change,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Change {
    Replace(Replay),
    /// The last `undone` moves go, and the moves and words of `tail` are added.
    Extend {
        undone: usize,
        tail: Replay,
    },
}

/// The part of a view that does not grow with the game.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Status {
    #[serde(flatten)]
    pub heading: Heading,
    pub version: u64,
    seed: String,
    pub turn: Option<Seat>,
    places: Option<Vec<u8>>,
    /// When a person is to move, a character for each cell: `1` if it may be played.
    playable: String,
    can_undo: bool,
    hint: Option<HintView>,
    pub round: Option<RoundView>,
    uncounted: Option<Uncounted>,
    records: Vec<RecordEntry>,
    warnings: Vec<String>,
}

/// What identifies an open game in a list.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Heading {
    id: String,
    rules: String,
    seats: Vec<SeatView>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SeatView {
    name: String,
    piece: Option<Piece>,
    is_person: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HintView {
    cell: usize,
    advice: String,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RoundView {
    /// The time left in the round that runs or is about to, or else in a person's latest.
    milliseconds: u128,
    pub is_running: bool,
    /// Whether the latest round ended for lack of time.
    ran_out: bool,
}

/// Why a game does not count in the record: this bot failed before its first move.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Uncounted {
    seat: Seat,
    failure: Failure,
}

impl View {
    /// Does what `assets/play/connection.js` does with an update.
    pub(super) fn apply(&mut self, Update { status, change }: Update) {
        self.status = status;
        match change {
            Change::Replace(replay) => self.replay = replay,
            Change::Extend { undone, tail } => self.replay.extend(undone, tail),
        }
    }
}

impl BrowserGame {
    pub fn view(&self) -> View {
        let neighbours = self.word_game.as_ref().map(|game| neighbours(game.puzzle()));
        View {
            status: self.status(),
            replay: self.visible_replay(0),
            neighbours: neighbours.unwrap_or_default(),
        }
    }

    /// Carries out the action, and returns what it changed.
    pub fn update(&mut self, action: Action) -> Result<Update, ApiError> {
        // In a word game, these decide whose words are visible.
        let phase = |game: &Self| (game.clock.seat(), game.turn.is_none());
        let (moves_before, phase_before) = (self.replay.moves.len(), phase(self));
        self.act(action)?;
        let change = if self.word_game.is_some() && phase(self) != phase_before {
            Change::Replace(self.visible_replay(0))
        } else {
            let kept = moves_before.min(self.replay.moves.len());
            let mut tail = self.visible_replay(kept);
            // The page has them already.
            tail.hide_letters();
            Change::Extend { undone: moves_before - kept, tail }
        };
        Ok(Update { status: self.status(), change })
    }

    pub fn round(&self) -> Option<RoundView> {
        let is_running = self.clock.seat().is_some();
        let is_waiting = !is_running && self.is_persons_turn();
        self.word_game.is_some().then(|| RoundView {
            milliseconds: if is_waiting { self.clock.length } else { self.clock.left() }
                .as_millis(),
            is_running,
            ran_out: !is_running && self.clock.has_run_out(),
        })
    }

    fn status(&self) -> Status {
        let (config, entrants) = (&self.plan.lineup.config, &self.plan.lineup.entrants);
        let seats = entrants.iter().enumerate().map(|(index, entrant)| SeatView {
            name: entrant.title().into(),
            piece: config.shown_pieces().get(index).cloned(),
            is_person: entrant.is_person(),
        });
        let scene = self.is_persons_turn().then(|| self.session.scene(None));
        let tiles = scene.iter().flat_map(|scene| &scene.tiles);
        let hint = self.hint.as_ref().zip(scene.as_ref());
        let rules = config.rules.to_string();
        Status {
            heading: Heading { id: self.id.clone(), rules, seats: seats.collect() },
            version: self.version,
            seed: self.plan.schedule.seed.to_string(),
            turn: self.turn,
            places: self.turn.is_none().then(|| self.session.record().outcome().places().to_vec()),
            playable: tiles.map(|tile| if tile.playable { '1' } else { '0' }).collect(),
            can_undo: self.can_undo(),
            hint: hint.map(|(hint, scene)| HintView {
                cell: hint.cell.index(scene.width),
                advice: hint.advice.clone(),
            }),
            round: self.round(),
            uncounted: self.early_forfeit().map(|it| Uncounted {
                seat: it.seat,
                failure: Failure::new(&it.fault, self.entrant(it.seat), Disclosure::Source),
            }),
            records: self.recorded.entries().cloned().collect(),
            warnings: self.warnings.iter().chain(&self.recorded.warning).cloned().collect(),
        }
    }

    /// The replay from this move on. Until a word game is over, a person is shown only their own
    /// words, and no letters before their clock runs.
    fn visible_replay(&self, first_move: usize) -> Replay {
        let mut replay = self.replay.since(first_move);
        let scoresheet = |viewer| self.session.scene(viewer).words;
        if self.word_game.is_none() {
            return replay;
        }
        if self.turn.is_none() {
            replay.reveal(scoresheet(None).and_then(|sheet| sheet.all).unwrap_or_default());
            return replay;
        }
        let is_shown = |seat| match self.people() {
            0 => true,
            1 => self.entrant(seat).is_person() && !self.clock.is_unused(),
            _ => self.clock.seat() == Some(seat),
        };
        let shown: Vec<_> =
            Seat::all(self.plan.lineup.entrants.len()).filter(|&seat| is_shown(seat)).collect();
        if shown.is_empty() {
            replay.hide_letters();
        }
        replay.keep_only(is_shown);
        let played: HashSet<_> = replay.moves.iter().filter_map(|it| it.text.clone()).collect();
        let found = shown.iter().filter_map(|&it| scoresheet(Some(it))?.found[it.index()].take());
        replay.reveal(found.flatten().filter(|found| played.contains(&found.word)));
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
