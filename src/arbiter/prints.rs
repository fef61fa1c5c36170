//! Cuts what a seat printed down to a size, keeping what helps most in finding a bug.

use super::Print;
use crate::rules::Seat;

/// Stands where text was left out.
const CUT: &str = "[cut off here]\n";
/// What a print takes beside its text, in bytes.
const OVERHEAD: usize = 32;
/// A print is left out rather than cut to less than this, with its overhead.
const SHORTEST: usize = 128;

/// The bytes that a seat's prints take.
pub(super) fn size(prints: &[Print], seat: Seat) -> usize {
    prints.iter().filter(|print| print.seat == seat).map(|print| OVERHEAD + print.text.len()).sum()
}

/// Cuts a seat's prints to `room` bytes, which is at least 1 KB. Each keeps its start and its end.
/// The last, which leads up to any forfeit, keeps most.
pub(super) fn shorten(prints: &mut Vec<Print>, seat: Seat, room: usize) {
    if size(prints, seat) <= room {
        return;
    }
    drop_middle(prints, seat, room / 2 / SHORTEST);
    let mut own: Vec<_> = prints.iter_mut().filter(|print| print.seat == seat).collect();
    let mut left = room - own.len() * OVERHEAD;
    let Some(last) = own.pop() else { return };
    let reserved = last.text.len().min(room / 3);
    left -= reserved;
    // Shortest first, so that what one does not need goes to the others.
    own.sort_by_key(|print| print.text.len());
    for (waiting, print) in (1..=own.len()).rev().zip(own) {
        cut_middle(&mut print.text, left / waiting);
        left -= print.text.len();
    }
    cut_middle(&mut last.text, reserved + left);
}

/// Leaves the seat `most` prints: a quarter from the start of the game, and the rest from its end.
fn drop_middle(prints: &mut Vec<Print>, seat: Seat, most: usize) {
    let count = prints.iter().filter(|print| print.seat == seat).count();
    let dropped = most / 4..most / 4 + count.saturating_sub(most);
    let mut next = 0;
    prints.retain_mut(|print| {
        if print.seat != seat {
            return true;
        }
        let number = next;
        next += 1;
        if number == dropped.end && !dropped.is_empty() && !print.text.starts_with(CUT) {
            print.text.insert_str(0, CUT);
        }
        !dropped.contains(&number)
    });
}

/// Takes the middle out of a text that is longer than `most` bytes, between lines if it can.
pub(crate) fn cut_middle(text: &mut String, most: usize) {
    if text.len() <= most {
        return;
    }
    let half = most.saturating_sub(CUT.len() + 1) / 2;
    let head = &text[..text.floor_char_boundary(half)];
    let head = head.rsplit_once('\n').map_or(head, |(lines, _)| lines);
    let tail = &text[text.ceil_char_boundary(text.len() - half)..];
    let tail =
        tail.split_once('\n').map(|(_, lines)| lines).filter(|it| !it.is_empty()).unwrap_or(tail);
    *text = format!("{head}\n{CUT}{tail}");
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn prints(lines_by_move: &[usize]) -> Vec<Print> {
        let print = |(after, &lines): (usize, &usize)| Print {
            seat: Seat::at(after % 2),
            after,
            text: (0..lines).map(|line| format!("é {after}.{line}\n")).collect(),
        };
        lines_by_move.iter().enumerate().map(print).collect()
    }

    #[test]
    fn every_move_of_a_game_keeps_its_first_and_last_lines() {
        let mut game = prints(&[400; 41]);
        shorten(&mut game, Seat::FIRST, 6000);
        assert_eq!(game.len(), 41);
        for Print { after, text, .. } in game.iter().step_by(2) {
            assert!(text.starts_with(&format!("é {after}.0\né {after}.1\n")), "{text}");
            assert!(text.ends_with(&format!("é {after}.399\n")) && text.contains(CUT), "{text}");
        }
        assert!(game[40].text.len() > 1900);
    }

    proptest! {
        #![proptest_config(crate::testing::cases(200))]

        #[test]
        fn prints_fit_their_room_and_other_seats_keep_theirs(
            lines in prop::collection::vec(prop_oneof![1..4usize, 1..300usize], 1..120),
            room in 1024..20_000usize,
        ) {
            let (whole, mut short) = (prints(&lines), prints(&lines));
            shorten(&mut short, Seat::FIRST, room);
            let of = |prints: &[Print], seat| Vec::from_iter(prints.iter().filter(|it| it.seat == seat).cloned());
            prop_assert!(size(&short, Seat::FIRST) <= room);
            prop_assert_eq!(of(&short, Seat::at(1)), of(&whole, Seat::at(1)));
            let [whole, short] = [&whole, &short].map(|prints| of(prints, Seat::FIRST));
            prop_assert_eq!(short[0].text.lines().next(), whole[0].text.lines().next());
            let last_line = |prints: &[Print]| prints[prints.len() - 1].text.lines().last().map(String::from);
            prop_assert_eq!(last_line(&short), last_line(&whole));
            prop_assert_eq!(short == whole, !short.iter().any(|print| print.text.contains(CUT)));
        }
    }
}
