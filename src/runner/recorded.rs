//! A game that is over, as a viewer sees it.

use super::{Frame, Happening};
use crate::arbiter::{Arbiter, Discrepancy, Event};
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
    let mut frames = Vec::new();
    let mut camera = |event: Event<'_, G::Move>, state: &G::State| {
        frames.push(Frame { happening: happening(event), scene: game.scene(state, None) });
    };
    Arbiter::new(game.clone()).replay(stored.fixture.deal, &stored.record, &mut camera)?;
    Ok(frames)
}

fn happening(event: Event<'_, impl ToString>) -> Happening {
    match event {
        Event::Forfeited(forfeit) => Happening::Forfeited(forfeit.clone()),
        Event::Moved { seat, chosen, .. } => {
            Happening::Moved { seat, text: chosen.to_string(), steps: 0, reason: None }
        }
        Event::Printed { seat, text } => Happening::Printed { seat, text: text.into() },
        Event::Started { opening } => {
            Happening::Started { opening: opening.iter().map(ToString::to_string).collect() }
        }
    }
}
