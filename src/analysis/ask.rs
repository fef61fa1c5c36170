//! Asks one player for its move in a given position.

use std::sync::Arc;

use crate::arbiter::Deal;
use crate::players::{Brain, Entrant, Terms};
use crate::rules::Seat;
use crate::rules::scene::Scene;
use crate::runner::{self, Frame, Live};
use crate::tournament::{Fixture, Seating};
use crate::worker::WorkerError;

/// What came of asking.
pub(crate) struct Answer {
    pub seat: Seat,
    /// The player's prints while it loaded, then what it did in the position: one move, a whole
    /// round of words, or a forfeit, which may also have come at an earlier turn.
    pub frames: Vec<Frame>,
    /// What that move, round or forfeit took.
    pub steps: u64,
    /// The position afterwards, as the player sees it.
    pub scene: Scene,
}

/// Seats `player` where it is to move after `moves`, which must have been checked. Bots have
/// memory, so it is first asked at each of its earlier turns. Its name plays no part.
pub(crate) fn ask(
    terms: &Arc<Terms>,
    player: &Entrant,
    deal: Deal,
    moves: &[String],
    seat: Seat,
) -> Result<Answer, WorkerError> {
    let onlooker = Entrant::new("", Brain::Human);
    let game = &mut *runner::live(terms, &[player.clone(), onlooker].into());
    let seating =
        Seating::new(Seat::all(terms.rules.seats()).map(|other| usize::from(other != seat)));
    let spent = |game: &dyn Live| game.record().steps[seat.index()];
    let has_failed = |game: &dyn Live| game.record().forfeit_of(seat).is_some();

    let (mut frames, mut spent_before) = (game.start(&Fixture { seating, number: 0, deal })?, 0);
    for text in &moves[game.record().opening as usize..] {
        if has_failed(game) {
            break;
        }
        spent_before = spent(game);
        let made = game.follow(text)?;
        frames.extend(made.into_iter().filter(|_| has_failed(game)));
    }
    if !has_failed(game) {
        spent_before = spent(game);
    }
    while !has_failed(game) && game.turn() == Some(seat) {
        frames.extend(game.advance()?);
    }
    Ok(Answer { seat, frames, steps: spent(game) - spent_before, scene: game.scene(Some(seat)) })
}
