//! Dates and times in the forms that spreadsheets save them in.

use jiff::civil;

use crate::course::import::Time;
use crate::support::Origin;

/// Which comes first in a date such as `3/4/2027`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    DayFirst,
    MonthFirst,
}

#[derive(Debug, PartialEq)]
pub(super) enum Unreadable {
    Invalid,
    /// It is a date in either order.
    Ambiguous,
}

impl Order {
    /// The one order in which all of these can be read, if there is only one.
    pub fn of(cells: &[String]) -> Option<Order> {
        let fits = |order| cells.iter().all(|it| it.is_empty() || in_order(it, order).is_some());
        match [Order::DayFirst, Order::MonthFirst].map(fits) {
            [true, false] => Some(Order::DayFirst),
            [false, true] => Some(Order::MonthFirst),
            _ => None,
        }
    }
}

/// Reads the last second of the minute or the day that a cell names.
pub(super) fn read(cell: &str, order: Option<Order>) -> Result<Time, Unreadable> {
    let [day_first, month_first] = [Order::DayFirst, Order::MonthFirst]
        .map(|it| in_order(cell, it).filter(|_| order.is_none_or(|order| order == it)));
    match day_first.zip(month_first) {
        Some((one, other)) if one != other => Err(Unreadable::Ambiguous),
        _ => day_first.or(month_first).ok_or(Unreadable::Invalid),
    }
}

fn in_order(cell: &str, order: Order) -> Option<Time> {
    let words = Vec::from_iter(cell.split_whitespace().map(|it| it.trim_end_matches(',')));
    let names_month =
        words.len() >= 3 && words[..2].iter().any(|it| it.chars().all(char::is_alphabetic));
    let (date, rest) = words.split_at_checked(if names_month { 3 } else { 1 })?;
    let (date, time) = (date.join("-"), rest.concat().replace("at", ""));
    let (date, time) = match date.split_once('T').filter(|(_, time)| time.contains(':')) {
        Some((date, start)) => (date, format!("{start}{time}")),
        None => (date.as_str(), time),
    };
    let formats = match order {
        Order::DayFirst => ["%d/%m/%y", "%d/%m/%Y", "%d-%m-%Y"],
        Order::MonthFirst => ["%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y"],
    };
    let numbered = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%y", "%d.%m.%Y"];
    let named = ["%d-%b-%y", "%d-%b-%Y", "%d-%B-%Y", "%b-%d-%Y", "%B-%d-%Y"];
    let dates = formats
        .iter()
        .chain(&numbered)
        .chain(&named)
        .flat_map(|it| civil::Date::strptime(it, date));
    let date = dates.into_iter().find(|date| (2000..2100).contains(&date.year()))?;
    let of_12_hours = [("%I:%M:%S%p", "%H:%M:%S"), ("%I:%M%p", "%H:%M"), ("%I%p", "%H:%M")];
    let time = of_12_hours
        .into_iter()
        .find_map(|(from, to)| {
            Some(civil::Time::strptime(from, &time).ok()?.strftime(to).to_string())
        })
        .unwrap_or(time);
    let text = format!("{date} {time}");
    Time::deadline(&Origin::of_flag("", &text)).ok().or_else(|| Time::parse(&text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_in_each_form_and_never_guessed() {
        let shown = |cell| read(cell, None).map(String::from);
        for cell in [
            "2027-03-14 17:00",
            "3/14/2027 5:00 PM",
            "14/03/27 17:00",
            "14.03.2027 17:00",
            "14 Mar 2027 17:00",
            "March 14, 2027 at 5pm",
            "2027-03-14T17:00",
        ] {
            assert_eq!(shown(cell).unwrap(), "2027-03-14 17:00:59", "{cell}");
        }
        assert_eq!(shown("14-Mar-27").unwrap(), "2027-03-14 23:59:59");
        assert_eq!(shown("2027-03-14T17:00:00-05:00").unwrap(), "2027-03-14 17:00:00-05:00");
        assert_eq!(shown("3/4/2027"), Err(Unreadable::Ambiguous));
        assert_eq!(shown("2027-02-30"), Err(Unreadable::Invalid));
        let order = Order::of(&["3/4/2027", "", "13/4/2027"].map(String::from));
        assert_eq!(read("3/4/2027", order).unwrap().to_string(), "2027-04-03 23:59:59");
    }
}
