//! When work was handed in, and when it is due.

use std::fmt;

use jiff::civil::{self, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use crate::support::{Origin, Problem};

/// A second on the platform's clock. It is written `2026-03-01 17:00:00`, followed by the offset
/// from UTC if the platform gives one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Time {
    clock: DateTime,
    offset: Option<Offset>,
}

impl Time {
    /// One whose time zone is not known.
    pub(super) fn local(clock: DateTime) -> Time {
        Time { clock, offset: None }
    }

    pub fn of(zoned: &jiff::ZonedDateTime) -> Time {
        Time { clock: zoned.datetime(), offset: Some(zoned.offset()) }
    }

    pub fn clock(self) -> DateTime {
        self.clock
    }

    /// Reads RFC 3339, or YAML's `2026-03-01 17:00:00.000 -08:00`.
    pub fn parse(text: &str) -> Option<Time> {
        let (date, rest) = text.trim().split_once([' ', 'T'])?;
        let text = format!("{date}T{}", rest.replace(' ', "").replace("UTC", "Z"));
        let pieces = Pieces::parse(&text).ok()?;
        let time = pieces.time()?.with().subsec_nanosecond(0).build().ok()?;
        Some(Time { clock: pieces.date().to_datetime(time), offset: pieces.to_numeric_offset() })
    }

    /// Reads `--due` as the last second of a minute, such as `2026-03-01 17:00`, or of a day.
    pub fn deadline(origin: &Origin) -> Result<Time, Problem> {
        let text = origin.text().trim();
        let (date, time) = text.split_once([' ', 'T']).unwrap_or((text, "23:59"));
        let date = civil::Date::strptime("%Y-%m-%d", date.replace(['/', '.'], "-"));
        let Some(date) = date.ok().filter(|date| (2000..2100).contains(&date.year())) else {
            return Err(origin
                .problem("this is not a valid date")
                .help("write the year first, as in --due \"2026-03-01 17:00\""));
        };
        let time = time.trim_start().replace('.', ":");
        let read = |time| civil::Time::strptime("%H:%M:%S", time);
        let Ok(time) = read(format!("{time}:59")).or_else(|_| read(time)) else {
            return Err(origin.problem("this is not a valid time of day").help(format!(
                "write it from 00:00 to 23:59, in the download's own time zone and without naming \
                 that, as in --due \"{date} 17:00\""
            )));
        };
        Ok(Time::local(date.to_datetime(time)))
    }

    /// Unless both have an offset, they are taken to be on one clock.
    pub fn is_after(self, other: Time) -> bool {
        match (self.offset, other.offset) {
            (Some(_), Some(_)) => self.sort_key() > other.sort_key(),
            _ => self.clock > other.clock,
        }
    }

    /// How many days after `due` have begun by this time.
    pub fn days_after(self, due: Time) -> u64 {
        let seconds = match (self.offset, due.offset) {
            (Some(_), Some(_)) => self.sort_key() - due.sort_key(),
            _ => self.clock.duration_since(due.clock).as_secs(),
        };
        u64::try_from(seconds).unwrap_or(0).div_ceil(24 * 3600)
    }

    /// Orders the times of one download.
    pub(super) fn sort_key(self) -> i64 {
        let seconds = self.clock.duration_since(DateTime::ZERO).as_secs();
        seconds - self.offset.map_or(0, |offset| offset.seconds().into())
    }

    /// As part of a folder's name.
    pub(super) fn for_file_name(self) -> String {
        self.clock.strftime("%Y-%m-%d_%H-%M").to_string()
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = Pieces::from(self.clock);
        let pieces = self.offset.map_or(pieces.clone(), |offset| pieces.with_offset(offset));
        f.write_str(&pieces.to_string().replacen('T', " ", 1))
    }
}

impl From<Time> for String {
    fn from(time: Time) -> String {
        time.to_string()
    }
}

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Time, String> {
        Time::parse(&text).ok_or_else(|| format!("`{text}` is not a time"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(text: &str) -> Time {
        Time::parse(text).unwrap()
    }

    #[test]
    fn a_time_keeps_its_offset_when_it_is_stored() {
        for (text, stored) in [
            ("2026-03-01 17:00:59", "2026-03-01 17:00:59"),
            ("2026-03-01 17:00:59.999999000 Z", "2026-03-01 17:00:59+00:00"),
            ("2026-03-01T17:00:00.5 -08:00", "2026-03-01 17:00:00-08:00"),
        ] {
            assert_eq!(time(text).to_string(), stored);
            assert_eq!(time(stored), time(text));
        }
    }

    #[test]
    fn offsets_count_where_both_times_have_one() {
        // The clocks went back between these two.
        let (first, second) =
            (time("2026-11-01 01:50:00 -07:00"), time("2026-11-01 01:10:00 -08:00"));
        assert!(second.is_after(first) && !first.is_after(second));
        assert!(first.is_after(time("2026-11-01 01:30:00")));
    }

    #[test]
    fn a_day_counts_from_its_first_second() {
        let due = time("2026-03-01 17:00:59");
        let times = ["01 09:00:00", "01 17:00:59", "01 17:01:00", "02 17:00:59", "02 17:01:00"];
        assert_eq!(times.map(|it| time(&format!("2026-03-{it}")).days_after(due)), [0, 0, 1, 1, 2]);
    }

    fn read(text: &str) -> Option<String> {
        Time::deadline(&Origin::of_flag("--due", text)).ok().map(String::from)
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
