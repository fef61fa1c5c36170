//! When work is due.

use jiff::civil;
use serde::{Deserialize, Serialize};

use super::Time;
use crate::support::{Origin, Problem};

/// The last second in which work is on time.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Deadline(Time);

impl Deadline {
    /// Reads `2026-03-01 17:00`. With no time, it is the end of that day.
    pub fn read(origin: &Origin) -> Result<Deadline, Problem> {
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
        Ok(Deadline(Time::local(date.to_datetime(time))))
    }

    pub fn is_missed_at(self, time: Time) -> bool {
        time.is_after(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<String> {
        Deadline::read(&Origin::of_flag("--due", text)).ok().map(|deadline| deadline.0.into())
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
