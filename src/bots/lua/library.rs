//! The parts of a bot's library that are not Lua's own: printing, chance and time.

use super::host::{SetUp, Stack, held};
use super::{modules, time};
use crate::rules::{Game, seed};
use crate::sandbox::vm::{Interrupted, Reply, Value};

/// The most that is kept of what a bot prints in one move, in bytes.
pub(crate) const MAX_PRINTED: usize = 16 * 1024;

/// Turns Lua's pure libraries into a bot's.
pub(crate) fn install<G: Game>(set_up: &SetUp<'_, G>) {
    let globals = set_up.globals();
    let [math, string, table] = ["math", "string", "table"].map(|name| globals.table(name));
    for name in ["dofile", "loadfile"] {
        globals.set(name, Value::Nil);
    }
    string.set("dump", Value::Nil);

    // Habits from Lua 5.1. `math.pow` is Lua's own.
    globals.set("unpack", Value::Field(&table, "unpack"));
    globals.set("loadstring", Value::Field(&globals, "load"));
    table.set("getn", Value::Field(&globals, "rawlen"));

    set_up.define(&globals, "print", print::<G>);
    set_up.define(&math, "random", random::<G>);
    set_up.define(&math, "randomseed", randomseed::<G>);

    let [io, output, os] = [(); 3].map(|()| set_up.table(0, 0));
    set_up.define(&io, "write", |stack| write::<G>(stack, 1));
    set_up.define(&io, "flush", flush::<G>);
    set_up.define(&output, "write", |stack| write::<G>(stack, 2));
    for name in ["flush", "setvbuf"] {
        output.set(name, Value::Field(&io, "flush"));
    }
    io.set("stdout", &output);
    io.set("stderr", &output);
    set_up.hold(held::OUTPUT, &output);
    time::install::<G>(set_up, &os);
    globals.set("io", &io);
    globals.set("os", &os);
    modules::install::<G>(set_up);
}

/// Its price does not depend on whether there is room, so the cut-off changes no game.
fn emit<G: Game>(stack: &mut Stack<'_, G>, index: i32, ending: &[u8]) -> Result<(), Interrupted> {
    let (host, text) = stack.host_and_bytes(index);
    let steps = 4 + text.len() as u64 / 32;
    for part in [text, ending] {
        // One byte over the limit shows that there was more.
        let room = (MAX_PRINTED + 1).saturating_sub(host.printed.len());
        host.printed.extend_from_slice(&part[..part.len().min(room)]);
    }
    stack.charge(steps)
}

fn print<G: Game>(stack: &mut Stack<'_, G>) -> Reply {
    let count = stack.count();
    for index in 1..=count {
        stack.push_as_text(index)?;
        emit(stack, -1, if index < count { b"\t" } else { b"\n" })?;
        stack.pop(1);
    }
    if count == 0 {
        emit(stack, 1, b"\n")?;
    }
    Ok(0)
}

fn write<G: Game>(stack: &mut Stack<'_, G>, first: i32) -> Reply {
    for index in first..=stack.count() {
        stack.text_argument(index)?;
        emit(stack, index, b"")?;
    }
    flush(stack)
}

fn flush<G: Game>(stack: &mut Stack<'_, G>) -> Reply {
    stack.push_held(held::OUTPUT);
    Ok(1)
}

fn random<G: Game>(stack: &mut Stack<'_, G>) -> Reply {
    let (low, high) = match stack.count() {
        0 => {
            let fraction = stack.host().progress.rng().fraction();
            stack.push_number(fraction);
            return Ok(1);
        }
        1 => match stack.integer_argument(1)? {
            0 => (i64::MIN, i64::MAX),
            high => (1, high),
        },
        2 => (stack.integer_argument(1)?, stack.integer_argument(2)?),
        _ => return Err("wrong number of arguments to 'random'".into()),
    };
    if low > high {
        return Err(format!("bad argument #{} to 'random' (interval is empty)", stack.count()));
    }
    let drawn = stack.host().progress.rng().up_to(high.abs_diff(low));
    stack.push_integer(low.wrapping_add_unsigned(drawn));
    Ok(1)
}

/// The same numbers give the same draws within a game, and other draws in another game.
fn randomseed<G: Game>(stack: &mut Stack<'_, G>) -> Reply {
    if !stack.is_nil(1) {
        let first = stack.number_argument(1)?;
        let second = if stack.is_nil(2) { 0.0 } else { stack.number_argument(2)? };
        let bits = |number: f64| if number.is_nan() { 0 } else { number.to_bits() };
        let progress = &mut stack.host().progress;
        (progress.salt, progress.rng) = (seed::numbered(bits(first), bits(second)), None);
        stack.charge(2)?;
    }
    Ok(0)
}
