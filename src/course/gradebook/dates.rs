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
    let (date, time) =
        cell.split_once(|c: char| c.is_whitespace() || c == 'T').unwrap_or((cell, ""));
    let formats: &[&str] = match order {
        Order::DayFirst => &["%d/%m/%y", "%d/%m/%Y", "%d-%m-%Y", "%d-%b-%y", "%d-%b-%Y"],
        Order::MonthFirst => &["%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y", "%d-%b-%y", "%d-%b-%Y"],
    };
    let either = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%y", "%d.%m.%Y"];
    let dates = formats.iter().chain(&either).flat_map(|it| civil::Date::strptime(it, date));
    let date = dates.into_iter().find(|date| (2000..2100).contains(&date.year()))?;
    let time = time.replace(char::is_whitespace, "");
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
        for cell in ["2027-03-14 17:00", "3/14/2027 5:00 PM", "14/03/27 17:00", "14.03.2027 17:00"]
        {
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
