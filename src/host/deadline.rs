//! Deadlines, in the course's time zone. A time is a whole second since 1970.

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use super::{Database, DbError, SettingKey, Student};
use crate::course::import::Time;
use crate::support::{Origin, Problem};

pub(crate) fn now() -> i64 {
    Timestamp::now().as_second()
}

/// When the class's work is due.
pub(crate) struct Deadlines {
    pub class: Option<i64>,
    zone: TimeZone,
}

impl Deadlines {
    /// Those that the server last worked with.
    pub fn load(db: &Database) -> Result<Deadlines, DbError> {
        let zone =
            db.setting::<String>(SettingKey::TimeZone)?.and_then(|it| TimeZone::get(&it).ok());
        Ok(Deadlines {
            class: db.setting(SettingKey::Due)?,
            zone: zone.unwrap_or_else(TimeZone::system),
        })
    }

    /// An extension never brings a deadline forward.
    pub fn of(&self, student: &Student) -> Option<i64> {
        self.class.map(|class| class.max(student.due.unwrap_or(class)))
    }

    pub fn is_late(&self, student: &Student, at: i64) -> bool {
        self.of(student).is_some_and(|due| at > due)
    }

    /// Reads a deadline such as `2027-03-01 17:00`.
    pub fn read(&self, typed: &str) -> Result<i64, Problem> {
        read(typed, &self.zone)
    }

    /// `2027-03-01 17:00 CET`.
    pub fn show(&self, at: i64) -> String {
        self.zoned(at).strftime("%Y-%m-%d %H:%M %Z").to_string()
    }

    pub(super) fn time(&self, at: i64) -> Time {
        Time::of(&self.zoned(at))
    }

    fn zoned(&self, at: i64) -> ZonedDateTime {
        Timestamp::from_second(at).unwrap_or_default().to_zoned_datetime(self.zone.clone())
    }
}

/// Where the clocks change and a time comes twice or never, it is the later reading.
pub(super) fn read(typed: &str, zone: &TimeZone) -> Result<i64, Problem> {
    let time = Time::deadline(&Origin::of_flag("", typed)).ok();
    let instant = time.and_then(|it| zone.to_ambiguous_timestamp(it.clock()).later().ok());
    instant.map(Timestamp::as_second).ok_or_else(|| {
        Problem::new("this is not a valid date and time")
            .help("write the year first, with a 24-hour clock and no time zone: 2027-03-01 17:00")
    })
}

pub(super) fn read_zone(origin: &Origin) -> Result<TimeZone, Problem> {
    let name = origin.string("time_zone", "\"Europe/Paris\"")?;
    TimeZone::get(name.trim()).map_err(|_| {
        let known = Vec::from_iter(jiff::tz::db().available().map(|it| it.to_string()));
        let of_city = known
            .iter()
            .find(|it| it.to_lowercase().ends_with(&format!("/{}", name.to_lowercase())));
        let meant = of_city
            .map(String::as_str)
            .or_else(|| crate::support::text::closest(&name, known.iter().map(String::as_str)));
        origin.problem("there is no such time zone").help(meant.map_or(
            "name a region and a city, as in \"Europe/Paris\" or \"America/New_York\"".into(),
            |meant| format!("did you mean \"{meant}\"?"),
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deadline_is_the_last_second_of_its_minute_in_its_zone() {
        let zone = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
        for (typed, utc) in [
            ("2027-03-01 17:00", "2027-03-01T16:00:59Z"),
            ("2027-07-01", "2027-07-01T21:59:59Z"),
            // This hour comes twice.
            ("2027-10-31 02:30", "2027-10-31T01:30:59Z"),
        ] {
            assert_eq!(read(typed, &zone).unwrap(), utc.parse::<Timestamp>().unwrap().as_second());
        }
    }
}
