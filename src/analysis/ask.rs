//! Asks one player for its move in a given position.

use std::sync::Arc;

use crate::arbiter::{Deal, Fixture, Seating};
use crate::bots::Controller;
use crate::executor::{Entrant, Executor, Frame, GameConfig, Lineup, Session, WorkerError};
use crate::rules::Seat;
use crate::rules::scene::Scene;

/// A player's answer.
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
    executor: &Executor,
    config: &Arc<GameConfig>,
    player: &Entrant,
    deal: Deal,
    moves: &[String],
    seat: Seat,
) -> Result<Answer, WorkerError> {
    // The other seats' moves are handed in, as a person's are.
    let others = Entrant::new("", Controller::Person);
    let game = &mut *executor
        .session(&Lineup { config: config.clone(), entrants: [player.clone(), others].into() });
    let seating =
        Seating::new(Seat::all(config.rules.seats()).map(|other| usize::from(other != seat)));
    let spent = |game: &dyn Session| game.record().steps[seat.index()];
    let has_failed = |game: &dyn Session| game.record().forfeit_of(seat).is_some();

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
