//! Shows one game, frame by frame.

use std::io;
use std::thread;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::style::{BOLD, DIM, paint};
use super::{Console, SeatLabels, describe_fault};
use crate::arbiter::Record;
use crate::executor::{Frame, FrameEvent};
use crate::rules::scene::{Scene, Scoresheet};
use crate::support::text;

/// More equal lines of prints than this are counted. The rows of a printed board are not.
const LONGEST_RUN: usize = 64;

/// Shows a game's moves, prints and forfeits. On a terminal the moves are listed above one board
/// that is redrawn in place; elsewhere each move has a board of its own.
pub(crate) struct Viewer<'a> {
    pub console: Console,
    pub labels: SeatLabels<'a>,
    /// The pause after each move. `None` suits it to the board.
    pub delay: Option<Duration>,
    pub explains: bool,
    moves: usize,
    /// The height of the board that is erased before the next line of text, or 0.
    board_lines: usize,
}

impl<'a> Viewer<'a> {
    pub fn new(console: Console, labels: SeatLabels<'a>) -> Viewer<'a> {
        Viewer { console, labels, delay: None, explains: false, moves: 0, board_lines: 0 }
    }

    pub fn show(&mut self, Frame { event, scene }: &Frame) -> io::Result<()> {
        let has_people = self.labels.people() > 0;
        // No word is shown while a person has a round to play, or could be looking on.
        let is_secret = has_people && scene.words.is_some();
        match event {
            FrameEvent::Started { opening } => {
                self.moves = opening.len();
                if !opening.is_empty() {
                    self.say(&format!("The random opening is {}.\n", opening.join(" ")))?;
                }
                match scene.words {
                    Some(_) if is_secret => Ok(()),
                    Some(_) => self.keep_position(scene),
                    None => self.show_position(scene),
                }
            }
            FrameEvent::Printed { .. } | FrameEvent::Moved { .. } if is_secret => Ok(()),
            FrameEvent::Printed { seat, text } => {
                let author =
                    paint(DIM, format_args!("     {} |", self.labels.entrant(*seat).title()));
                let lines = without_long_runs(&text::harmless(text));
                self.say(&lines.iter().map(|line| format!("{author} {line}\n")).collect::<String>())
            }
            FrameEvent::Moved { seat, text, steps, reason } => {
                self.moves += 1;
                let steps = (*steps > 0).then(|| text::counted(*steps, "step"));
                let remark = reason.clone().or(steps).filter(|_| self.explains);
                let remark = remark
                    .map(|remark| paint(DIM, format_args!(": {}", text::one_line(&remark, 200))))
                    .unwrap_or_default();
                let name = self.labels.name(*seat);
                match scene.words {
                    Some(_) if !self.explains => Ok(()),
                    Some(_) if text == "." => self.say(&format!("     {name} stops{remark}\n")),
                    Some(_) => {
                        self.say(&format!("     {name} finds {}{remark}\n", paint(BOLD, text)))
                    }
                    None => {
                        self.say(&format!(
                            "{:>3}. {name} plays {}{remark}\n",
                            self.moves,
                            paint(BOLD, text)
                        ))?;
                        if scene.variant.misere && !scene.line.is_empty() {
                            self.say(&format!("     {name} has completed a line, and is out.\n"))?;
                        }
                        self.show_position(scene)
                    }
                }
            }
            FrameEvent::Forfeited(forfeit) => {
                let (name, fault) = (self.labels.name(forfeit.seat), &forfeit.fault);
                let details = describe_fault(fault, self.labels.entrant(forfeit.seat));
                self.say(&format!(
                    "{name} forfeits ({}) after {}:\n{details}",
                    fault.reason(),
                    text::counted(forfeit.after, "move")
                ))
            }
        }
    }

    /// Shows that these moves are undone, which has led to `scene`.
    pub(super) fn take_back(&mut self, moves: &[String], scene: &Scene) -> io::Result<()> {
        self.moves -= moves.len();
        self.say(&format!("Taken back: {}.\n", moves.join(" ")))?;
        self.show_position(scene)
    }

    /// Shows how the game ended.
    pub fn finish(&mut self, scene: &Scene, record: &Record) -> io::Result<()> {
        match &scene.words {
            Some(sheet) => self.list_words(scene, sheet)?,
            None if self.console.is_terminal => self.keep_position(scene)?,
            None => {}
        }
        let names = || record.outcome.leaders().map(|seat| self.labels.name(seat));
        let misere = scene.variant.misere;
        let result = match (record.outcome.winner(), &scene.line[..]) {
            // Its two ends would not tell which way round it goes.
            (Some(winner), line @ [_, _, ..]) if scene.variant.wrap && !misere => {
                let cells = Vec::from_iter(line.iter().map(ToString::to_string)).join(" ");
                format!("{} wins, with the line {cells}.", self.labels.name(winner))
            }
            (Some(winner), [first, .., last]) if scene.groups.is_empty() && !misere => {
                format!("{} wins, with the line from {first} to {last}.", self.labels.name(winner))
            }
            (Some(_), _) if self.labels.seating.seats() == 1 => return Ok(()),
            (Some(winner), _) if record.forfeits.len() + 1 == self.labels.seating.seats() => {
                format!("{} wins by forfeit.", self.labels.name(winner))
            }
            (Some(winner), []) if !scene.groups.is_empty() => {
                let count = if misere { "fewest" } else { "most" };
                format!("{} wins, with the {count} boards.", self.labels.name(winner))
            }
            (Some(winner), _) if misere => {
                format!("{} wins, as the last one left.", self.labels.name(winner))
            }
            (Some(winner), _) => format!("{} wins.", self.labels.name(winner)),
            (None, _) if names().next().is_none() => {
                "Nobody wins: every player has forfeited.".into()
            }
            (None, _) => format!("It is a draw between {}.", text::listed(names(), "and")),
        };
        self.say(&format!("{result}\n"))
    }

    fn list_words(&mut self, scene: &Scene, sheet: &Scoresheet) -> io::Result<()> {
        let (all, columns) =
            (sheet.all.as_deref().unwrap_or_default(), self.console.size().0.min(120));
        if self.labels.people() > 0 {
            self.keep_position(scene)?;
        }
        for (seat, found) in self.labels.seats().zip(&sheet.found) {
            let is_you = self.labels.people() == 1 && self.labels.entrant(seat).is_person();
            let (who, found) = (
                if is_you { "You".into() } else { self.labels.name(seat) },
                found.as_deref().unwrap_or_default(),
            );
            let (count, score) = (
                text::counted(all.len(), "word"),
                text::counted(sheet.scores[seat.index()], "point"),
            );
            self.say(&format!("{who} found {} out of {count}, for {score}.\n", found.len()))?;
            if found.len() < all.len() {
                self.say(&super::draw_words(found, columns))?;
            }
        }
        let total = text::counted(all.iter().map(|word| word.score).sum::<u64>(), "point");
        self.say(&format!("All the words, worth {total}:\n{}\n", super::draw_words(all, columns)))
    }

    pub(super) fn draw(&self, scene: &Scene) -> String {
        super::draw(scene, self.labels.pieces, self.console.is_terminal)
    }

    /// Makes sure that the position is in view, and that it stays.
    pub(super) fn keep_position(&mut self, scene: &Scene) -> io::Result<()> {
        if self.console.is_terminal || scene.words.is_some() {
            self.say(&format!("\n{}\n", self.draw(scene)))?;
        }
        Ok(())
    }

    /// Shows a position that the next will replace, and pauses.
    fn show_position(&mut self, scene: &Scene) -> io::Result<()> {
        let (board, (columns, rows)) = (format!("\n{}\n", self.draw(scene)), self.console.size());
        let plain = super::plain(&board);
        let fits =
            plain.lines().count() < rows && plain.lines().all(|line| line.width() <= columns);
        let is_watched = self.console.is_terminal && self.labels.people() == 0;
        if is_watched || !self.console.is_terminal {
            self.say(&board)?;
        }
        if is_watched && self.console.has_colour && fits {
            self.board_lines = plain.lines().count();
        }
        let default_delay =
            (Duration::from_secs(20) / scene.tiles.len() as u32).min(Duration::from_millis(500));
        thread::sleep(self.delay.unwrap_or(if is_watched {
            default_delay
        } else {
            Duration::ZERO
        }));
        Ok(())
    }

    pub(super) fn say(&mut self, lines: &str) -> io::Result<()> {
        if self.board_lines > 0 {
            self.console
                .control(&format!("\x1b[{}F\x1b[J", std::mem::take(&mut self.board_lines)))?;
        }
        self.console.print(lines)
    }
}

/// The lines of `printed`, with a count in place of each long run of equal ones.
fn without_long_runs(printed: &str) -> Vec<String> {
    let lines: Vec<_> = printed.lines().map(String::from).collect();
    let shown = |run: &[String]| match run {
        [first, rest @ ..] if run.len() > LONGEST_RUN => {
            vec![first.clone(), format!("[the same, {}]", text::counted(rest.len(), "more time"))]
        }
        _ => run.to_vec(),
    };
    lines.chunk_by(|one, next| one == next).flat_map(shown).collect()
}
