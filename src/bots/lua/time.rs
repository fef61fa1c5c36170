//! A bot's `os`: a clock that counts steps, and dates in UTC.

use std::ffi::CStr;

use super::host::{SetUp, Stack};
use crate::rules::Game;
use crate::sandbox::vm::{Kind, Reply, Table};
use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, Span};

const STEPS_PER_SECOND: u64 = 100_000_000;
/// What `os.time()` starts from: the first second of 2025.
const START: u64 = 1_735_689_600;
const UNIX_EPOCH: DateTime = jiff::civil::datetime(1970, 1, 1, 0, 0, 0, 0);
/// The price of reading and rewriting a date table.
const DATE_STEPS: u64 = 200;
/// The place of the date table on the stack.
const DATE: i32 = 1;

pub(super) fn install<'a, G: Game>(set_up: &SetUp<'a, G>, os: &Table<'a>) {
    set_up.define(os, "clock", clock::<G>);
    set_up.define(os, "time", time::<G>);
    set_up.define(os, "difftime", difftime::<G>);
}

fn steps_in_game<G: Game>(stack: &mut Stack<'_, G>) -> u64 {
    let left = stack.steps_left();
    let host = stack.host();
    host.progress.spent + host.budget - left
}

fn clock<G: Game>(stack: &mut Stack<'_, G>) -> Reply {
    let seconds = steps_in_game(stack) as f64 / STEPS_PER_SECOND as f64;
    stack.push_number(seconds);
    Ok(1)
}

fn time<G: Game>(stack: &mut Stack<'_, G>) -> Reply {
    let seconds = match stack.kind(DATE) {
        Kind::Absent | Kind::Nil => (START + steps_in_game(stack) / STEPS_PER_SECOND) as i64,
        Kind::Table => seconds_of_date(stack)?,
        _ => return Err("bad argument #1 to 'time' (table expected)".into()),
    };
    stack.push_integer(seconds);
    Ok(1)
}

/// As in Lua, fields may lie outside their ranges, and the table gets the date that they mean.
fn seconds_of_date<G: Game>(stack: &mut Stack<'_, G>) -> Result<i64, String> {
    stack.charge(DATE_STEPS)?;
    let year = field(stack, c"year", None)?;
    let months = field(stack, c"month", None)? - 1;
    let days = field(stack, c"day", None)? - 1;
    let hours = 24 * days + field(stack, c"hour", Some(12))?;
    let minutes = 60 * hours + field(stack, c"min", Some(0))?;
    let seconds = 60 * minutes + field(stack, c"sec", Some(0))?;
    let date = date_after(year, months, seconds)
        .ok_or("time result cannot be represented in this installation")?;
    for (name, value) in [
        ("year", date.year()),
        ("month", date.month().into()),
        ("day", date.day().into()),
        ("hour", date.hour().into()),
        ("min", date.minute().into()),
        ("sec", date.second().into()),
        ("yday", date.day_of_year()),
        ("wday", date.weekday().to_sunday_one_offset().into()),
    ] {
        stack.push_bytes(name.as_bytes())?;
        stack.push_integer(i64::from(value));
        stack.set_pair(DATE)?;
    }
    stack.push_bytes(b"isdst")?;
    stack.push_boolean(false);
    stack.set_pair(DATE)?;
    Ok(date.duration_since(UNIX_EPOCH).as_secs())
}

/// The time that comes `months` and then `seconds` after the start of `year`.
fn date_after(year: i64, months: i64, seconds: i64) -> Option<DateTime> {
    let start = Date::new(year.try_into().ok()?, 1, 1).ok()?;
    let month = start.checked_add(Span::new().try_months(months).ok()?).ok()?;
    DateTime::from(month).checked_add(SignedDuration::from_secs(seconds)).ok()
}

fn field<G: Game>(
    stack: &mut Stack<'_, G>,
    name: &CStr,
    default: Option<i64>,
) -> Result<i64, String> {
    stack.push_field(DATE, name)?;
    let value = match (stack.integer(-1)?, stack.is_nil(-1)) {
        (Some(value), _) if i32::try_from(value).is_ok() => Ok(value),
        (Some(_), _) => Err("is out-of-bound"),
        (None, true) => default.ok_or("missing in date table"),
        (None, false) => Err("is not an integer"),
    };
    stack.pop(1);
    value.map_err(|why| format!("field '{}' {why}", name.to_string_lossy()))
}

fn difftime<G: Game>(stack: &mut Stack<'_, G>) -> Reply {
    let seconds = stack.number_argument(1)? - stack.number_argument(2)?;
    stack.push_number(seconds);
    Ok(1)
}
