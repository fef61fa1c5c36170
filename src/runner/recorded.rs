//! A game that is over, as a viewer sees it.

use super::Frame;
use super::live::Camera;
use crate::arbiter::{Arbiter, Discrepancy};
use crate::games::{Rules, with_game};
use crate::rules;
use crate::setup::Problem;
use crate::store::Game;

/// The frames that a stored game gave when it was played, less each move's steps and reason.
pub(crate) fn frames(rules: &Rules, stored: &Game) -> Result<Vec<Frame>, Problem> {
    with_game!(rules, game => film(game, stored)).map_err(|discrepancy| {
        Problem::new(format!("game {} breaks the rules: {discrepancy}", stored.fixture.id()))
            .help("ttt replay --verify checks the whole results file")
    })
}

fn film<G: rules::Game>(game: &G, stored: &Game) -> Result<Vec<Frame>, Discrepancy> {
    let mut camera = Camera { game: game.clone(), frames: Vec::new() };
    Arbiter::new(game.clone()).replay(stored.fixture.deal, &stored.record, &mut camera)?;
    Ok(camera.frames)
}
