//! A person's round of the word game, against the clock.

use std::io;
use std::time::{Duration, Instant};

use super::keyboard::{Keyboard, Typed};
use super::style::{BAD, BOLD, GOOD, paint};
use super::{Console, Viewer};
use crate::executor::{Frame, FrameEvent, Session};
use crate::games::WordMove;
use crate::rules::Seat;
use crate::rules::scene::Scene;
use crate::support::text;

const HELP: &str = "Type a word and press Enter. Its tiles must be neighbours, each used once.\n\
    DL doubles a letter, and DW the word. Type . to end your round, /hint or /quit.";
/// How many verdicts stay in view below the tiles.
const RECENT: usize = 6;

/// Plays the whole round, and gives the frames of its last move. `None` means that the person
/// has quit. A round that `is_secret` waits for its player, and leaves nothing on the screen.
pub(super) fn play(
    viewer: &mut Viewer<'_>,
    keyboard: &Keyboard,
    game: &mut dyn Session,
    seat: Seat,
    clock: Duration,
    is_secret: bool,
) -> io::Result<Option<Vec<Frame>>> {
    let (console, name) = (viewer.console, viewer.seated.name(seat));
    let fills_screen = console.is_terminal && keyboard.is_live();
    if is_secret && fills_screen {
        console.print(format_args!("{name}, press Enter when the others are not looking. "))?;
        if matches!(keyboard.read(console, Duration::MAX)?, Typed::End) {
            return Ok(None);
        }
    }
    let heading = format!("{name}'s round\n{}{HELP}\n\n", viewer.draw(&game.scene(Some(seat))));
    if !fills_screen {
        console.print(&heading)?;
    }
    let (end, mut verdicts, mut frames) =
        (Instant::now() + clock, Vec::<String>::new(), Vec::new());
    while game.turn() == Some(seat) {
        if fills_screen {
            console.control("\x1b[H\x1b[J")?;
            console.print(format_args!(
                "{heading}{}",
                verdicts[verdicts.len().saturating_sub(RECENT)..].concat()
            ))?;
        }
        let line = match read_by(console, keyboard, end, score(&game.scene(Some(seat)), seat))? {
            Typed::Line(line) if matches!(line.as_str(), "/quit" | "/q") => return Ok(None),
            Typed::Line(line) if matches!(line.as_str(), "/hint" | "/h") => {
                let advice = game.hint().map(|hint| format!("  {}\n", hint.advice));
                if !fills_screen {
                    console.print(advice.as_deref().unwrap_or_default())?;
                }
                verdicts.extend(advice);
                continue;
            }
            Typed::Line(line) => line,
            Typed::End | Typed::NothingYet => WordMove::STOP.to_string(),
        };
        for word in
            line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
        {
            let before = score(&game.scene(Some(seat)), seat);
            let verdict = match game.submit(word) {
                Ok(made) => {
                    // The game spells the word as its list does.
                    let spelled = made.iter().find_map(|frame| match &frame.event {
                        FrameEvent::Moved { text, .. } => Some(text.clone()),
                        _ => None,
                    });
                    frames = made;
                    paint(
                        GOOD,
                        format_args!(
                            "{} scores {}",
                            spelled.unwrap_or_default(),
                            score(&game.scene(Some(seat)), seat) - before
                        ),
                    )
                }
                Err(illegal) => paint(BAD, text::one_line(&illegal.to_string(), 200)),
            };
            if !fills_screen && WordMove::new(word) != WordMove::STOP {
                console.line(format_args!("  {verdict}"))?;
            }
            verdicts.push(format!("  {verdict}\n"));
            if game.turn() != Some(seat) {
                break;
            }
        }
    }
    if fills_screen {
        console.control("\x1b[H\x1b[J")?;
    }
    if Instant::now() >= end {
        console.line(paint(BOLD, "Time is up."))?;
    }
    Ok(Some(frames))
}

fn score(scene: &Scene, seat: Seat) -> u64 {
    scene.words.as_ref().map_or(0, |sheet| sheet.scores[seat.index()])
}

/// Prompts with the clock and the score, and keeps the clock running until a line comes or time
/// is up.
fn read_by(console: Console, keyboard: &Keyboard, end: Instant, score: u64) -> io::Result<Typed> {
    let left = || end.saturating_duration_since(Instant::now());
    let clock = || {
        let seconds = left().as_millis().div_ceil(1000);
        paint(
            if seconds <= 10 { BAD } else { BOLD },
            format_args!("{:02}:{:02}", seconds / 60, seconds % 60),
        )
    };
    console.print(format_args!("{}  score {score} > ", clock()))?;
    while !left().is_zero() {
        match keyboard.read(console, Duration::from_nanos(u64::from(left().subsec_nanos()) + 1))? {
            // The clock is written over, and the cursor goes back to the word being typed.
            Typed::NothingYet if console.is_terminal => {
                console.control("\x1b7\r")?;
                console.print(clock())?;
                console.control("\x1b8")?;
            }
            Typed::NothingYet => {}
            typed => return Ok(typed),
        }
    }
    keyboard.discard();
    console.line("").map(|()| Typed::NothingYet)
}
