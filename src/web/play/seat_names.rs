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

/// Numbers the seats that have the same title, from 1.
pub(super) fn number_duplicates(roster: &mut [Entrant]) {
    let titles: Vec<String> = roster.iter().map(|entrant| entrant.title().into()).collect();
    for (index, (entrant, title)) in roster.iter_mut().zip(&titles).enumerate() {
        let count = |titles: &[String]| titles.iter().filter(|other| *other == title).count();
        if count(&titles) > 1 {
            entrant.label = Some(format!("{title} {}", count(&titles[..=index])));
        }
    }
}
