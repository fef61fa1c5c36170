//! A person's round of the word game, against the clock.

use std::io;
use std::time::Duration;

use super::keyboard::{Keyboard, Typed};
use super::style::{BAD, BOLD, GOOD, paint};
use super::{Console, Viewer};
use crate::executor::{Frame, FrameEvent, Session};
use crate::games::WordMove;
use crate::play::Clock;
use crate::rules::Seat;
use crate::support::text;

const HELP: &str = "Type a word and press Enter. Its tiles must be neighbours, each used once.\n\
    DL doubles a letter, and DW the word. Type . to end your round, /hint or /quit.";
/// How many replies stay in view below the tiles.
const RECENT: usize = 6;
const CLEAR_SCREEN: &str = "\x1b[H\x1b[J";

/// Plays the whole round, and returns the frames of its last move. `None` means that the person
/// has quit. With several people, the round waits for its player.
pub(super) fn play(
    viewer: &mut Viewer<'_>,
    keyboard: &Keyboard,
    game: &mut dyn Session,
    seat: Seat,
    mut clock: Clock,
) -> io::Result<Option<Vec<Frame>>> {
    let (console, name) = (viewer.console, viewer.labels.name(seat));
    let fills_screen = console.is_terminal && keyboard.is_live();
    if viewer.labels.people() > 1 && fills_screen {
        console.print(format_args!("{name}, press Enter when the others are not looking. "))?;
        if matches!(keyboard.read(console, Duration::MAX)?, Typed::End) {
            return Ok(None);
        }
    }
    let heading = format!("{name}'s round\n{}{HELP}\n\n", viewer.draw(&game.scene(Some(seat))));
    let (mut replies, mut frames, mut printed) = (Vec::<String>::new(), Vec::new(), 0);
    if !fills_screen {
        console.print(&heading)?;
    }
    clock.start(seat);
    while game.turn() == Some(seat) {
        if fills_screen {
            console.control(CLEAR_SCREEN)?;
            let recent = &replies[replies.len().saturating_sub(RECENT)..];
            console.print(format_args!("{heading}{}", recent.concat()))?;
        }
        let line = match read_line(console, keyboard, &clock, score(game, seat))? {
            Typed::Line(line) => line,
            Typed::End | Typed::NothingYet => WordMove::STOP.to_string(),
        };
        let words = match line.as_str() {
            "/quit" | "/q" => return Ok(None),
            "/hint" | "/h" => {
                replies.extend(game.hint().map(|hint| format!("  {}\n", hint.advice)));
                ""
            }
            words => words,
        };
        for word in words.split(|c: char| c.is_whitespace() || c == ',') {
            if !word.is_empty() && game.turn() == Some(seat) {
                let reply = submit(game, seat, word, &mut frames);
                replies.extend(reply.map(|reply| format!("  {reply}\n")));
            }
        }
        if !fills_screen {
            console.print(replies[printed..].concat())?;
            printed = replies.len();
        }
    }
    if fills_screen {
        console.control(CLEAR_SCREEN)?;
    }
    if clock.has_run_out() {
        console.line(paint(BOLD, "Time is up."))?;
    }
    Ok(Some(frames))
}

/// Plays a word, and returns what to say of it. An accepted word replaces `frames` with its own.
fn submit(
    game: &mut dyn Session,
    seat: Seat,
    word: &str,
    frames: &mut Vec<Frame>,
) -> Option<String> {
    let before = score(game, seat);
    match game.submit(word) {
        Ok(made) => *frames = made,
        Err(illegal) => return Some(paint(BAD, text::one_line(&illegal.to_string(), 200))),
    }
    // The frame spells the word as its list does.
    frames.iter().find_map(|frame| match &frame.event {
        FrameEvent::Moved { text, .. } if WordMove::new(word) != WordMove::STOP => {
            Some(paint(GOOD, format_args!("{text} scores {}", score(game, seat) - before)))
        }
        _ => None,
    })
}

fn score(game: &dyn Session, seat: Seat) -> u64 {
    game.scene(Some(seat)).words.map_or(0, |sheet| sheet.scores[seat.index()])
}

/// Prompts with the time and the score, and updates the time until a line comes or time is up.
fn read_line(
    console: Console,
    keyboard: &Keyboard,
    clock: &Clock,
    score: u64,
) -> io::Result<Typed> {
    let time = || {
        let seconds = clock.left().as_millis().div_ceil(1000);
        let style = if seconds <= 10 { BAD } else { BOLD };
        paint(style, format_args!("{:02}:{:02}", seconds / 60, seconds % 60))
    };
    console.print(format_args!("{}  score {score} > ", time()))?;
    while !clock.has_run_out() {
        let next_second = Duration::from_nanos(u64::from(clock.left().subsec_nanos()) + 1);
        match keyboard.read(console, next_second)? {
            // The time is overwritten, and the cursor goes back to the word being typed.
            Typed::NothingYet if console.is_terminal => {
                console.control("\x1b7\r")?;
                console.print(time())?;
                console.control("\x1b8")?;
            }
            Typed::NothingYet => {}
            typed => return Ok(typed),
        }
    }
    keyboard.discard();
    console.line("").map(|()| Typed::NothingYet)
}
