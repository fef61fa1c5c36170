//! Takes moves back, so that the game goes on exactly as if they had never been made.

use super::session::LiveGame;
use crate::arbiter::{Arbiter, Player};
use crate::bots::{Playable, Program};
use crate::rules::Seat;

impl<G: Playable> LiveGame<G> {
    /// The game as it stands, if what `seat` does next can be undone.
    pub(super) fn checkpoint(&self, seat: Seat) -> Option<Arbiter<G>> {
        let can_undo = !G::SPEC.hides_moves && self.lineup.takes_positions();
        (self.entrant(seat).is_person() && can_undo).then(|| self.arbiter.clone())
    }

    /// Goes back to the latest checkpoint, and gives the moves that followed it.
    pub(super) fn take_back(&mut self) -> Vec<String> {
        let Some(earlier) = self.checkpoints.pop() else { return Vec::new() };
        let made = earlier.history().len();
        let later = std::mem::replace(&mut self.arbiter, earlier);
        for seat in Seat::all(self.fixture.seating.seats()) {
            self.seats.remote(seat).into_iter().for_each(|remote| remote.rewind(made));
        }
        self.is_ahead = true;
        later.history()[made..].iter().map(ToString::to_string).collect()
    }

    /// Has each program in this process that remembers its earlier moves go through the game
    /// again. With other memories it would choose other moves, and the game could not be verified.
    pub(super) fn catch_up(&mut self) {
        if !std::mem::take(&mut self.is_ahead) {
            return;
        }
        let mut again = Arbiter::new(self.arbiter.game().clone());
        again.begin(self.fixture.deal);
        let mut remembering: Vec<_> = Seat::all(self.fixture.seating.seats()).collect();
        remembering.retain(|&seat| {
            self.seats.remote(seat).is_none()
                && self.entrant(seat).program().is_some_and(Program::has_memory)
        });
        for &seat in &remembering {
            _ = again.call_player(seat, &mut (), |turn| self.seats.load(turn));
        }
        let mut forfeits = self.arbiter.record().forfeits.iter().peekable();
        for (made, chosen) in self.arbiter.history().iter().enumerate().skip(again.history().len())
        {
            while let Some(forfeit) = forfeits.next_if(|forfeit| forfeit.after == made) {
                again.forfeit(forfeit.seat, forfeit.fault.clone(), &mut ());
            }
            let Some(seat) = again.turn() else { break };
            if remembering.contains(&seat) {
                _ = again.call_player(seat, &mut (), |turn| self.seats.choose(turn));
            }
            _ = again.submit(seat, chosen.clone(), &mut ());
        }
    }
}
