//! Checks the record of a game against the rules.

use super::{Arbiter, Deal, Event, Observer, Reason, Record};
use crate::rules::{Game, Illegal, Seat};

/// How a record breaks the rules.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Discrepancy {
    #[error("its opening is not the one that was dealt")]
    Opening,
    #[error("move {0} is illegal: {1}")]
    Move(usize, Illegal),
    #[error("seat {0} cannot have forfeited where it is said to")]
    Forfeit(Seat),
    #[error("it has prints of seat {0}, which is not in the game")]
    Print(Seat),
    #[error("its moves are not written as the arbiter writes them")]
    Spelling,
    #[error("it stops before the game is over")]
    Unfinished,
    #[error("its places are not those that its moves lead to")]
    Outcome,
}

impl<G: Game> Arbiter<G> {
    /// Checks that `record` is a whole, legal game from `deal`, with the right outcome.
    pub(crate) fn verify(&mut self, deal: Deal, record: &Record) -> Result<(), Discrepancy> {
        self.replay(deal, record, &mut ())?;
        match self.turn() {
            Some(_) => Err(Discrepancy::Unfinished),
            None if self.record().outcome != record.outcome => Err(Discrepancy::Outcome),
            None if self.record().moves != record.moves => Err(Discrepancy::Spelling),
            None => Ok(()),
        }
    }

    /// Goes through the moves, prints and forfeits of `record`, which may stop in mid-game.
    pub(crate) fn replay(
        &mut self,
        deal: Deal,
        record: &Record,
        observer: &mut impl Observer<G>,
    ) -> Result<(), Discrepancy> {
        if let Some(print) = record.prints.iter().find(|it| it.seat.index() >= self.game().seats())
        {
            return Err(Discrepancy::Print(print.seat));
        }
        self.begin_again(deal, record);
        let dealt = self.record();
        let rest =
            record.moves.strip_prefix(&dealt.moves).filter(|_| dealt.opening == record.opening);
        let mut moves = rest.ok_or(Discrepancy::Opening)?.split_ascii_whitespace();
        let mut forfeits = record.forfeits.iter().peekable();
        let mut prints = record.prints.iter().peekable();
        observer.notice(Event::Started { opening: self.history() }, self.state());
        loop {
            let made = self.history().len();
            while let Some(print) = prints.next_if(|print| print.after <= made) {
                observer
                    .notice(Event::Printed { seat: print.seat, text: &print.text }, self.state());
            }
            while let Some(forfeit) = forfeits.next_if(|forfeit| forfeit.after == made) {
                let (seat, reason) = (forfeit.seat, forfeit.fault.reason());
                let may_be_loading = made == record.opening as usize
                    && (reason == Reason::Load || !reason.is_reproducible());
                let is_in =
                    seat.index() < self.game().seats() && self.record().forfeit_of(seat).is_none();
                if !is_in || !(may_be_loading || self.turn() == Some(seat)) {
                    return Err(Discrepancy::Forfeit(seat));
                }
                self.forfeit(seat, forfeit.fault.clone(), observer);
            }
            let Some(text) = moves.next() else {
                return forfeits
                    .next()
                    .map_or(Ok(()), |forfeit| Err(Discrepancy::Forfeit(forfeit.seat)));
            };
            let refused = |illegal| Discrepancy::Move(made + 1, illegal);
            let seat = self.turn().ok_or(Illegal::GameOver).map_err(refused)?;
            let chosen = self.game().parse_move(text).map_err(refused)?;
            self.submit(seat, chosen, observer).map_err(refused)?;
        }
    }
}
