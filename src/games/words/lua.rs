//! The `game` table of `words`, and the words that a bot submits.

use std::fmt::Display;
use std::io::Write;

use super::WordList;
use crate::arbiter::{Fault, Reason};
use crate::bots::lua::answer::describe;
use crate::bots::lua::host::{
    Host, Scripted, SetUp, Stack, expect_game, fill_out, held, reserve, set_field, set_size,
};
use crate::bots::lua::library::MAX_PRINTED;
use crate::games::{WordMove, Words};
use crate::rules::scene::Face;
use crate::rules::{Game, Status};
use crate::sandbox::vm::{Interrupted, Kind, Reply, Slot, Table};
use crate::support::text;

/// The steps that each call of `move` costs, and each word that it returns.
const CALL_STEPS: u64 = 2000;
const WORD_STEPS: u64 = 200;
/// How many words of a list are accepted even if the bot has no steps left for them.
const MIN_ACCEPTED_WORDS: u64 = 5000;

const VALUES_NAME: Slot = held::own_slot(0);
const BONUS_NAME: Slot = held::own_slot(1);
const FOUND_NAME: Slot = held::own_slot(2);

impl Scripted for Words {
    const KIND: &str = "words";

    fn install<'a>(&self, set_up: &SetUp<'a, Self>, game: &Table<'a>) {
        set_size(game, self.width(), self.height());
        set_up.define(game, "is_word", |stack| look_up(stack, "is_word", WordList::is_word));
        set_up.define(game, "is_prefix", |stack| look_up(stack, "is_prefix", WordList::is_prefix));
        let names = [
            (held::BOARD_NAME, "board"),
            (VALUES_NAME, "values"),
            (BONUS_NAME, "bonus"),
            (FOUND_NAME, "found"),
        ];
        reserve(set_up, game, &names);
    }

    fn refresh(stack: &mut Stack<'_, Words>, found: &[WordMove]) -> Result<(), Interrupted> {
        stack.charge(CALL_STEPS + found.len() as u64)?;
        set_tiles(stack, held::BOARD_NAME, |stack, face| stack.push_bytes(face.letter.as_bytes()))?;
        set_tiles(stack, VALUES_NAME, |stack, face| {
            stack.push_integer(i64::from(face.value));
            Ok(())
        })?;
        set_tiles(stack, BONUS_NAME, |stack, face| match face.bonus {
            Some(bonus) => stack.push_bytes(bonus.mark().as_bytes()),
            None => {
                stack.push_nil();
                Ok(())
            }
        })?;
        stack.push_table(found.len())?;
        for (index, word) in found.iter().filter_map(WordMove::word).enumerate() {
            stack.push_bytes(word.as_bytes())?;
            stack.set_entry(-2, index)?;
        }
        stack.set_held_field(held::GAME, FOUND_NAME)?;
        fill_out(stack)?;
        set_field(stack, held::OUT_NAME, held::OUT)
    }

    fn read_answer(stack: &mut Stack<'_, Words>) -> Result<Option<WordMove>, Fault> {
        stack.note_returning_line();
        let mut count = 0;
        match stack.kind(1) {
            _ if !stack.is_true(1) => return Ok(Some(WordMove::STOP)),
            Kind::Table => {
                let affordable = MIN_ACCEPTED_WORDS + stack.steps_left() / WORD_STEPS;
                while count <= affordable {
                    stack.push_entry(1, count as i64 + 1)?;
                    if stack.is_nil(-1) {
                        break;
                    }
                    submit(stack, -1, "the list holds")?;
                    stack.pop(1);
                    count += 1;
                }
                if count == 0 && !stack.is_empty_table(1)? {
                    reject(
                        &mut stack.host().printed,
                        "the table is not a list, such as { \"tea\", \"eat\" }",
                    );
                }
            }
            _ => {
                submit(stack, 1, "the move is")?;
                count = 1;
                if stack.kind(2) == Kind::Text {
                    reject(
                        &mut stack.host().printed,
                        "all but the first word: return several as a list",
                    );
                }
            }
        }
        stack.charge(count * WORD_STEPS)?;
        Ok(None)
    }
}

fn set_tiles(
    stack: &mut Stack<'_, Words>,
    name: Slot,
    push: impl Fn(&mut Stack<'_, Words>, Face) -> Result<(), Interrupted>,
) -> Result<(), Interrupted> {
    let (width, height) = (stack.host().game.width(), stack.host().game.height());
    stack.push_table(height)?;
    for row in 0..height {
        stack.push_table(width)?;
        for col in 0..width {
            let face = stack.host().state.puzzle().faces()[row * width + col];
            push(stack, face)?;
            stack.set_entry(-2, col)?;
        }
        stack.set_entry(-2, row)?;
    }
    stack.set_held_field(held::GAME, name)
}

/// Queues a word that will score. One that would not is dropped here, with the reason in the
/// bot's log, so that a bot that repeats itself does not keep the arbiter busy.
fn submit(stack: &mut Stack<'_, Words>, index: i32, subject: &str) -> Result<(), Fault> {
    if stack.kind(index) != Kind::Text {
        let fault = Fault::new(
            Reason::Illegal,
            format!("{subject} {}, not a word", describe(stack.kind(index))),
        );
        return Err(fault.advise("Return a string, a list of strings, or nil to stop."));
    }
    let (Host { game, state, seat, queue, printed, .. }, word) = stack.host_and_bytes(index);
    let chosen = game.list().read_move(&String::from_utf8_lossy(&word[..word.len().min(1024)]));
    if game.status(state) == Status::Turn(*seat) && chosen != WordMove::STOP {
        match game.play(state, &chosen) {
            Ok(()) => queue.push_back(chosen),
            Err(illegal) => reject(printed, illegal),
        }
    }
    Ok(())
}

fn reject(printed: &mut Vec<u8>, why: impl Display) {
    if printed.len() <= MAX_PRINTED {
        _ = writeln!(printed, "[rejected: {}]", text::one_line(&why.to_string(), 200));
    }
}

fn look_up(stack: &mut Stack<'_, Words>, method: &str, test: fn(&WordList, &str) -> bool) -> Reply {
    expect_game(stack, method)?;
    stack.text_argument(2)?;
    let (host, letters) = stack.host_and_bytes(2);
    let letters = letters.get(..=WordList::MAX_WORD_BYTES).unwrap_or(letters);
    let steps = 2 + letters.len() as u64 * if letters.is_ascii() { 1 } else { 4 };
    let holds = str::from_utf8(letters).is_ok_and(|letters| test(host.game.list(), letters));
    stack.charge(steps)?;
    stack.push_boolean(holds);
    Ok(1)
}
