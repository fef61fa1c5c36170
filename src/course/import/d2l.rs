//! Reads the names that D2L Brightspace gives to files and folders.

use std::collections::{HashMap, HashSet};

use jiff::civil::{self, DateTime};

use super::Time;
use super::naming::NameInfo;
use crate::support::spreadsheet::is_digits;

const SEPARATOR: &str = " - ";
/// A word of a name with this many digits is a student number.
const STUDENT_NUMBER_DIGITS: usize = 5;

/// What each of a download's names says.
pub(super) fn parse_names<'a>(names: impl Iterator<Item = &'a str>) -> HashMap<&'a str, NameInfo> {
    let mut all: HashMap<_, _> = names.filter_map(|name| Some((name, info(name)?))).collect();
    // Some months of another language pass for English ones.
    if all.values().any(|info| info.time.is_none()) {
        all.values_mut().for_each(|info| info.time = None);
    }
    // The gradebook has the student number, where a site shows one, and not D2L's own.
    let mut users = HashMap::<String, HashSet<String>>::new();
    for info in all.values() {
        if let Some((number, _)) = split_student_number(&info.name) {
            users.entry(number).or_default().insert(info.id.clone());
        }
    }
    for info in all.values_mut() {
        let own = split_student_number(&info.name).filter(|(number, _)| users[number].len() == 1);
        if let Some(own) = own {
            (info.id, info.name) = own;
        }
    }
    all
}

/// `user-assignment - First Last - Mar 1, 2026 1159 PM[ - bot.lua]`.
fn info(name: &str) -> Option<NameInfo> {
    let parts: Vec<&str> = name.split(SEPARATOR).collect();
    let (id, _) = parts[0].split_once('-').filter(|(a, b)| is_digits(a) && is_digits(b))?;
    let find = |fits: fn(&str) -> bool| (2..parts.len()).find(|&at| fits(parts[at]));
    let at = find(|part| read_time(part).is_some()).or_else(|| find(is_like_a_time))?;
    Some(NameInfo {
        id: id.into(),
        name: parts[1..at].join(SEPARATOR),
        time: read_time(parts[at]).map(Time::local),
        stamp: parts[at].into(),
        file: parts[at + 1..].join(SEPARATOR),
        ..NameInfo::default()
    })
}

/// The number, and the name without it.
fn split_student_number(name: &str) -> Option<(String, String)> {
    let mut words: Vec<_> = name.split([' ', '_']).filter(|it| !["", "-"].contains(it)).collect();
    let digits = |word: &str| word.bytes().filter(u8::is_ascii_digit).count();
    let at = words.iter().position(|word| digits(word) >= STUDENT_NUMBER_DIGITS)?;
    Some((words.remove(at).trim_matches(['(', ')']).into(), words.join(" ")))
}

/// A year and two more numbers, in whatever language.
fn is_like_a_time(text: &str) -> bool {
    let numbers: Vec<_> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|it| is_digits(it)).collect();
    numbers.len() >= 3 && numbers.iter().any(|it| it.len() == 4 && it.starts_with("20"))
}

/// An English date in either order, and a time on either clock whose colon is gone.
fn read_time(text: &str) -> Option<DateTime> {
    let text = text.replace(['.', '_', ':'], "").replace(',', " ").to_ascii_uppercase();
    let words: Vec<_> = text.split_whitespace().collect();
    let [first, second, year, clock, ref half @ ..] = words[..] else { return None };
    let (day, month) = if is_digits(first) { (first, second) } else { (second, first) };
    let date = civil::Date::strptime("%d %b %Y", format!("{day} {} {year}", month.get(..3)?));
    let time = match half {
        _ if clock.len() < 3 => return None,
        [] => civil::Time::strptime("%H%M", format!("{clock:0>4}")),
        [half] => civil::Time::strptime("%I%M %p", format!("{clock:0>4} {half}")),
        _ => return None,
    };
    Some(date.ok()?.to_datetime(time.ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(names: &[&str]) -> Vec<String> {
        let infos = parse_names(names.iter().copied());
        let line = |name| {
            let NameInfo { id, name, time, file, .. } = &infos[name];
            format!("{id}|{name}|{}|{file}", time.map(String::from).unwrap_or_default())
        };
        names.iter().map(line).collect()
    }

    #[test]
    fn times_are_read_on_both_clocks() {
        for (stamp, expected) in [
            ("Feb 27, 2026 905 AM", "2026-02-27 09:05:00"),
            ("Mar 1, 2026 1205 AM", "2026-03-01 00:05:00"),
            ("Mar 1, 2026 1205\u{202f}PM", "2026-03-01 12:05:00"),
            ("Sept. 1, 2026 11_59 p.m.", "2026-09-01 23:59:00"),
            ("1 March 2026 2359", "2026-03-01 23:59:00"),
            ("1 maart 2026 2359", ""),
        ] {
            let name = format!("17-55 - Red - Blue - {stamp} - my - bot.lua");
            assert_eq!(described(&[&name]), [format!("17|Red - Blue|{expected}|my - bot.lua")]);
        }
        assert!(parse_names(["17-55 - Ada - bot.lua"].into_iter()).is_empty());
    }

    #[test]
    fn a_student_number_is_the_id_unless_several_have_it() {
        let names = [
            "1-5 - A0012345_Zoë Ng",
            "2-5 - 7700102 - Bo Li",
            "3-5 - Red 20261",
            "4-5 - Blue 20261",
        ];
        let names = names.map(|name| format!("{name} - Mar 1, 2026 400 PM"));
        let expected = ["A0012345|Zoë Ng", "7700102|Bo Li", "3|Red 20261", "4|Blue 20261"];
        assert_eq!(
            described(&names.each_ref().map(String::as_str)),
            expected.map(|it| format!("{it}|2026-03-01 16:00:00|"))
        );
    }
}
