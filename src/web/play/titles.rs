//! What the page calls each seat.

use crate::config::HUMAN;
use crate::executor::Entrant;

/// Calls a person who was given no name "You", or by their seat if several people play.
pub(super) fn name_people(roster: &mut [Entrant]) {
    let is_alone = roster.iter().filter(|entrant| entrant.is_person()).count() == 1;
    for (seat, entrant) in (1..).zip(roster) {
        if entrant.is_person() && entrant.name.starts_with(HUMAN) {
            entrant.label = Some(if is_alone { "You".into() } else { format!("Player {seat}") });
        }
    }
}

/// Adds the seat's number to each title that several seats have.
pub(super) fn number_equal_titles(roster: &mut [Entrant]) {
    let titles: Vec<String> = roster.iter().map(|entrant| entrant.title().into()).collect();
    for ((seat, entrant), title) in (1..).zip(roster).zip(&titles) {
        if titles.iter().filter(|other| *other == title).count() > 1 {
            entrant.label = Some(format!("{title} {seat}"));
        }
    }
}
