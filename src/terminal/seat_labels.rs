//! The players of one game, as the terminal names them.

use super::style::{paint, seat_style};
use crate::arbiter::Seating;
use crate::config::Plan;
use crate::executor::Entrant;
use crate::rules::{Piece, Seat};

/// Who sits where, with which piece.
#[derive(Clone, Copy)]
pub(crate) struct SeatLabels<'a> {
    pub roster: &'a [Entrant],
    pub seating: Seating,
    /// Empty in a game that has no use for them.
    pub pieces: &'a [Piece],
}

impl<'a> SeatLabels<'a> {
    pub fn of(plan: &'a Plan, seating: Seating) -> SeatLabels<'a> {
        let pieces = plan.lineup.config.shown_pieces();
        SeatLabels { roster: &plan.lineup.entrants, seating, pieces }
    }

    pub fn entrant(&self, seat: Seat) -> &'a Entrant {
        &self.roster[self.seating.entrant(seat)]
    }

    /// "centre (O)", in the seat's colour.
    pub fn name(&self, seat: Seat) -> String {
        let piece =
            self.pieces.get(seat.index()).map(|piece| format!(" ({piece})")).unwrap_or_default();
        paint(seat_style(seat), format_args!("{}{piece}", self.entrant(seat).title()))
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.seating.seats())
    }

    pub(super) fn people(&self) -> usize {
        self.seats().filter(|&seat| self.entrant(seat).is_person()).count()
    }
}
