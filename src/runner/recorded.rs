//! A game that is over, as a viewer sees it.

use super::{Frame, Happening};
use crate::arbiter::{Arbiter, Event};
use crate::games::{Rules, with_game};
use crate::rules::Game as _;
use crate::setup::Problem;
use crate::store::Game;

/// The frames that a stored game gave when it was played, less each move's steps and reason.
pub(crate) fn frames(rules: &Rules, stored: &Game) -> Result<Vec<Frame>, Problem> {
    let mut frames = Vec::new();
    let replayed = with_game!(rules, game => {
        let mut film = |event: Event<'_, _>, state: &_| {
            frames.push(Frame { happening: happening(event), scene: game.scene(state, None) });
        };
        Arbiter::new(game.clone()).replay(stored.fixture.deal, &stored.record, &mut film)
    });
    replayed.map(|()| frames).map_err(|discrepancy| {
        Problem::new(format!("game {} breaks the rules: {discrepancy}", stored.fixture.id()))
            .help("ttt replay --verify checks the whole results file")
    })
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
