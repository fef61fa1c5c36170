//! A game as the page draws it: its first position, and what each move changed.

use serde::Serialize;

use crate::arbiter::{Fault, Seating};
use crate::executor::{Entrant, Frame, FrameEvent};
use crate::rules::scene::{Face, Group, Scene, ScoredWord};
use crate::rules::{Cell, Seat};
use crate::search::GameValue;
use crate::support::text;

/// A game, short enough that a report holds thousands. Cells are numbered in reading order.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Replay {
    start: Start,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    opening: Vec<String>,
    pub moves: Vec<Move>,
    /// What was printed since the last move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    prints: Vec<Print>,
    /// The words of the grid that the viewer may know of: all of them once the game is over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    words: Vec<(String, u64, Vec<usize>)>,
}

/// The first position.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Start {
    width: usize,
    height: usize,
    /// The cells that hold a piece, and whose it is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    owners: Vec<(usize, Seat)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    blocked: Vec<usize>,
    /// The names of the changes to the rules that are on: `gravity`, `misere`, `exact`, `wrap`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    switches: Vec<&'static str>,
    /// The side of a small board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    side: Option<usize>,
    /// A character for each small board: its winner's number, `=` drawn, `+` active, or `.`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    groups: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    faces: Vec<Face>,
    /// Whether the moves are words. `faces` cannot tell, as it is empty while they are hidden.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_words: bool,
}

/// A move, a forfeit or a resignation.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Move {
    pub seat: Seat,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    reason: Option<String>,
    /// With neither this nor `text`, it is a resignation.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    failure: Option<Failure>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    prints: Vec<Print>,
    /// The cell that the seat's piece went on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    cell: Option<usize>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    groups: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    line: Vec<usize>,
    /// The seat's total in a word game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    score: Option<u64>,
    /// The result that the seat could force before this blunder: `win` or `draw`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    missed_result: Option<&'static str>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Print {
    seat: Seat,
    text: String,
}

/// A bot's failure, for its author.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Failure {
    reason: &'static str,
    message: Option<String>,
    advice: Option<String>,
    line: Option<u32>,
    source: Option<String>,
}

/// How much of what is a bot's own may be shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disclosure {
    /// Everything, with the line of source at which it failed.
    Source,
    /// Its prints and its error messages.
    Messages,
    /// Only the kind of each failure, and its line number.
    Nothing,
}

impl Failure {
    pub fn new(fault: &Fault, entrant: &Entrant, disclosure: Disclosure) -> Failure {
        let disclosed =
            |text: &str| (disclosure != Disclosure::Nothing).then(|| text::one_line(text, 600));
        let source = entrant.source().filter(|_| disclosure == Disclosure::Source);
        Failure {
            reason: fault.reason().name(),
            message: disclosed(fault.message()),
            advice: fault.advice().and_then(disclosed),
            line: fault.line(),
            source: source.and_then(|it| it.quote(fault)).map(|(_, source)| source),
        }
    }
}

impl Start {
    fn of(scene: &Scene) -> Start {
        let tiles = scene.tiles.iter();
        Start {
            width: scene.width,
            height: scene.height,
            has_words: scene.words.is_some(),
            owners: (0..)
                .zip(tiles.clone())
                .filter_map(|(at, tile)| Some((at, tile.owner?)))
                .collect(),
            blocked: (0..scene.tiles.len()).filter(|&at| scene.tiles[at].blocked).collect(),
            switches: scene.variant.switches().map(|option| option.name).collect(),
            side: scene.groups.first().map(|group| group.side),
            groups: group_marks(scene),
            faces: tiles.filter_map(|tile| tile.face).collect(),
        }
    }
}

fn group_marks(scene: &Scene) -> String {
    let mark = |group: &Group| match group.owner {
        Some(seat) => char::from(b'0' + u8::from(seat)),
        None if group.closed => '=',
        None if group.active => '+',
        None => '.',
    };
    scene.groups.iter().map(mark).collect()
}

impl Replay {
    /// The replay of a game that starts from this position.
    pub fn new(scene: &Scene) -> Replay {
        Replay {
            start: Start::of(scene),
            opening: Vec::new(),
            moves: Vec::new(),
            prints: Vec::new(),
            words: Vec::new(),
        }
    }

    pub fn add(
        &mut self,
        frame: Frame,
        roster: &[Entrant],
        seating: Seating,
        disclosure: Disclosure,
    ) {
        let Frame { event, scene } = frame;
        let played = match event {
            FrameEvent::Started { opening } => {
                return *self = Replay { opening, ..Replay::new(&scene) };
            }
            FrameEvent::Printed { .. } if disclosure == Disclosure::Nothing => return,
            FrameEvent::Printed { seat, text } => return self.prints.push(Print { seat, text }),
            FrameEvent::Moved { seat, text, steps, reason } => Move {
                text: Some(text),
                steps: (steps > 0).then_some(steps),
                reason: reason.map(|reason| text::one_line(&reason, 200)),
                cell: scene.last.map(|cell| cell.index(scene.width)),
                ..self.new_move(seat, &scene)
            },
            FrameEvent::Forfeited(forfeit) => {
                let entrant = &roster[seating.entrant(forfeit.seat)];
                let failure = Failure::new(&forfeit.fault, entrant, disclosure);
                Move {
                    failure: (!entrant.is_person()).then_some(failure),
                    ..self.new_move(forfeit.seat, &scene)
                }
            }
        };
        self.moves.push(played);
    }

    fn new_move(&mut self, seat: Seat, scene: &Scene) -> Move {
        Move {
            seat,
            text: None,
            steps: None,
            reason: None,
            failure: None,
            prints: std::mem::take(&mut self.prints),
            cell: None,
            missed_result: None,
            groups: group_marks(scene),
            line: numbers(&scene.line, scene.width),
            score: scene.words.as_ref().map(|sheet| sheet.scores[seat.index()]),
        }
    }

    /// A copy without the moves before this one.
    pub fn since(&self, first_move: usize) -> Replay {
        Replay {
            start: self.start.clone(),
            opening: self.opening.clone(),
            moves: self.moves[first_move..].to_vec(),
            prints: self.prints.clone(),
            words: Vec::new(),
        }
    }

    /// Removes the last `undone` moves, and continues with `tail`.
    pub fn extend(&mut self, undone: usize, tail: Replay) {
        self.moves.splice(self.moves.len() - undone.., tail.moves);
        self.words.extend(tail.words);
        self.prints = tail.prints;
    }

    /// Goes back to before the latest move of a person, who has taken it back.
    pub fn undo(&mut self, is_person: impl Fn(Seat) -> bool) {
        let kept = self.moves.iter().rposition(|played| is_person(played.seat));
        if let Some(undone) = kept.and_then(|kept| self.moves.drain(kept..).next()) {
            self.prints = undone.prints;
        }
    }

    /// Marks the move at `index` as the blunder that lost a win or a draw.
    pub fn mark_blunder(&mut self, index: usize, lost: GameValue) {
        self.moves[index].missed_result = Some(if lost == GameValue::Win { "win" } else { "draw" });
    }

    /// Keeps this many bytes of what each seat printed.
    pub fn shorten_prints(&mut self, most: usize) {
        let mut rooms = [Some(most); Seat::MAX];
        self.retain_prints(|Print { seat, text }| {
            let Some(room) = rooms[seat.index()] else { return false };
            rooms[seat.index()] = room.checked_sub(text.len());
            if text.len() > room {
                text.truncate(text.floor_char_boundary(room));
                text.push_str("\n[cut off: `ttt replay` shows the rest]");
            }
            true
        });
    }

    fn retain_prints(&mut self, mut keep: impl FnMut(&mut Print) -> bool) {
        let lists =
            self.moves.iter_mut().map(|played| &mut played.prints).chain([&mut self.prints]);
        lists.for_each(|prints| prints.retain_mut(&mut keep));
    }

    /// Drops what the other seats did and printed.
    pub fn keep_only(&mut self, is_shown: impl Fn(Seat) -> bool) {
        self.moves.retain(|played| is_shown(played.seat));
        self.retain_prints(|print| is_shown(print.seat));
    }

    /// Hides the letters from a person whose clock is not running yet.
    pub fn hide_letters(&mut self) {
        self.start.faces.clear();
    }

    /// Lets the viewer know of these words, with their scores and paths.
    pub fn reveal(&mut self, words: impl IntoIterator<Item = ScoredWord>) {
        let width = self.start.width;
        self.words
            .extend(words.into_iter().map(|it| (it.word, it.score, numbers(&it.path, width))));
    }
}

fn numbers(cells: &[Cell], width: usize) -> Vec<usize> {
    cells.iter().map(|cell| cell.index(width)).collect()
}
