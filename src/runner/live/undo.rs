//! Takes moves back, so that the game goes on exactly as if they had never been made.

use super::{Occupant, Session};
use crate::arbiter::Arbiter;
use crate::players::{Brain, Playable};
use crate::rules::Seat;

impl<G: Playable> Session<G> {
    /// The game as it stands, if what `seat` does next can be undone.
    pub(super) fn checkpoint(&self, seat: Seat) -> Option<Arbiter<G>> {
        let is_person = matches!(self.seats[seat.index()], Occupant::Human);
        (is_person && !self.terms.rules.has_rounds()).then(|| self.arbiter.clone())
    }

    /// Goes back to the latest checkpoint, and gives the moves that followed it.
    pub(super) fn take_back(&mut self) -> Vec<String> {
        let Some(earlier) = self.checkpoints.pop() else { return Vec::new() };
        let (made, later) =
            (earlier.history().len(), std::mem::replace(&mut self.arbiter, earlier));
        for occupant in &mut self.seats {
            if let Occupant::Script(script) = occupant {
                script.rewind(made);
            }
        }
        self.builtins_are_ahead = true;
        later.history()[made..].iter().map(ToString::to_string).collect()
    }

    /// Has each built-in that keeps its search between moves go through the game again. With any
    /// other search it would choose other moves, and the stored game could not be verified.
    pub(super) fn rewind_builtins(&mut self) {
        if !std::mem::take(&mut self.builtins_are_ahead) {
            return;
        }
        let remembers = |seat| {
            let brain = &self.roster[self.fixture.seating.entrant(seat)].brain;
            matches!(brain, Brain::Builtin(builtin) if builtin.keeps_its_search())
        };
        let mut again = Arbiter::new(self.arbiter.game().clone());
        again.begin(self.fixture.deal);
        for (seat, occupant) in Seat::all(Seat::MAX).zip(&mut self.seats) {
            if let Occupant::Builtin(player) = occupant {
                _ = again.consult(seat, &mut (), |turn| player.load(turn));
            }
        }
        let mut forfeits = self.arbiter.record().forfeits.iter().peekable();
        for (made, chosen) in self.arbiter.history().iter().enumerate().skip(again.history().len())
        {
            while let Some(forfeit) = forfeits.next_if(|forfeit| forfeit.after == made) {
                again.forfeit(forfeit.seat, forfeit.fault.clone(), &mut ());
            }
            let Some(seat) = again.turn() else { break };
            if let Occupant::Builtin(player) = &mut self.seats[seat.index()]
                && remembers(seat)
            {
                _ = again.consult(seat, &mut (), |turn| player.choose(turn));
            }
            _ = again.submit(seat, chosen.clone(), &mut ());
        }
    }
}
