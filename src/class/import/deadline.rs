//! When work is due.

use serde::{Deserialize, Serialize};

use super::claims;
use crate::setup::spreadsheet::is_digits;
use crate::setup::{Origin, Problem};

/// The last second in which work is on time, as `2026-03-01 17:00:59`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Deadline(String);

impl Deadline {
    /// Reads `2026-03-01 17:00`. With no time, it is the end of that day.
    pub fn read(origin: &Origin) -> Result<Deadline, Problem> {
        let text = origin.text().trim();
        let (date, time) = text.split_once([' ', 'T']).unwrap_or((text, "23:59"));
        let Some(date) = read_date(date) else {
            return Err(origin
                .problem("this is no date")
                .help("write the year first, as in --due \"2026-03-01 17:00\""));
        };
        let Some(time) = read_time(time.trim_start()) else {
            return Err(origin.problem("this is no time of day").help(format!(
                "write it from 00:00 to 23:59, in the download's own time zone and without naming \
                 that, as in --due \"{date} 17:00\""
            )));
        };
        Ok(Deadline(format!("{date} {time}")))
    }

    /// Whether work that was handed in at `time`, in the form of `Claim::time`, is late.
    pub(super) fn is_missed_at(&self, time: &str) -> bool {
        *time > *claims::digits(&self.0)
    }
}

fn numbers(text: &str, separators: &[char]) -> Option<Vec<u32>> {
    text.split(separators).map(|part| part.parse().ok().filter(|_| is_digits(part))).collect()
}

fn read_date(text: &str) -> Option<String> {
    let [year @ 2000..=2099, month @ 1..=12, day] = numbers(text, &['-', '/', '.'])?[..] else {
        return None;
    };
    let days = match month {
        2 => 28 + u32::from(year.is_multiple_of(4)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    (1..=days).contains(&day).then(|| format!("{year}-{month:02}-{day:02}"))
}

fn read_time(text: &str) -> Option<String> {
    let (hour, minute, second) = match numbers(text, &[':', '.'])?[..] {
        [hour, minute] => (hour, minute, 59),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    (hour < 24 && minute < 60 && second < 60).then(|| format!("{hour:02}:{minute:02}:{second:02}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<String> {
        Deadline::read(&Origin::of_flag("--due", text)).ok().map(|deadline| deadline.0)
    }

    #[test]
    fn a_deadline_is_the_end_of_its_day_or_minute() {
        assert_eq!(read("2028-2-29").unwrap(), "2028-02-29 23:59:59");
        assert_eq!(read("2026-03-01 17:00:00").unwrap(), "2026-03-01 17:00:00");
        for text in ["2026-03-01T17:00", "2026/3/1  17:00", " 2026.03.01 17.00 "] {
            assert_eq!(read(text).unwrap(), "2026-03-01 17:00:59");
        }
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for text in ["01-03-2026", "2026-03", "2026-02-29", "2026-04-31"] {
            assert_eq!(read(text), None, "{text}");
        }
        for time in ["25:00", "5", "5:00 PM", "17:00-05", "17:00:00Z", "17:+5"] {
            assert_eq!(read(&format!("2026-03-01 {time}")), None, "{time}");
        }
    }
}
