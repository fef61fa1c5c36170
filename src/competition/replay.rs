//! A game that is over, as a viewer sees it.

use crate::arbiter::{Arbiter, Discrepancy, Event};
use crate::executor::Frame;
use crate::games::{Rules, with_game};
use crate::rules;
use crate::rules::scene::Scene;
use crate::store::StoredGame;
use crate::support::Problem;

/// Which frames of a stored game have their tiles.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tiles {
    InEveryFrame,
    /// A later frame then costs the same on a board of any size.
    AtTheStart,
}

/// Gives `each` the frames that a stored game gave when it was played, less each move's steps and
/// reason. It returns the last position.
pub(crate) fn frames(
    rules: &Rules,
    stored: &StoredGame,
    tiles: Tiles,
    each: &mut dyn FnMut(Frame),
) -> Result<Scene, Problem> {
    with_game!(rules, game => replay(game, stored, tiles, each)).map_err(|discrepancy| {
        Problem::new(format!("game {} breaks the rules: {discrepancy}", stored.fixture.id()))
            .help("ttt replay --verify checks the whole results file")
    })
}

fn replay<G: rules::Game>(
    game: &G,
    stored: &StoredGame,
    tiles: Tiles,
    each: &mut dyn FnMut(Frame),
) -> Result<Scene, Discrepancy> {
    let mut observer = |event: Event<'_, G::Move>, state: &G::State| {
        let has_tiles = tiles == Tiles::InEveryFrame || matches!(event, Event::Started { .. });
        let scene = if has_tiles { game.scene(state, None) } else { game.brief_scene(state) };
        each(Frame { event: event.into(), scene });
    };
    let mut arbiter = Arbiter::new(game.clone());
    arbiter.replay(stored.fixture.deal, &stored.record, &mut observer)?;
    Ok(game.scene(arbiter.state(), None))
}
