//! One game of a report, and its address.

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{Report, disclosure};
use crate::analysis::blunder::{BlunderFinder, Finding};
use crate::competition::{self, Tiles};
use crate::executor::{Frame, FrameEvent, Lineup};
use crate::report::{ADDRESS_LENGTH, Audience};
use crate::store::StoredGame;
use crate::support::Problem;
use crate::web::replay::{Disclosure, Replay};

/// A game with what the solver found in it.
#[derive(Serialize)]
pub(in crate::web) struct ReportedGame {
    pub(super) replay: Replay,
    /// Why a lost game has no marked move.
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<Finding>,
}

impl Report {
    /// A hash of what every reader sees of a game, so a later report has that game there or none.
    /// A game's id will not do: it is a seed, from which its players' ids could be guessed.
    pub(super) fn address(&self, StoredGame { fixture, record, .. }: &StoredGame) -> String {
        let mut hash = Sha256::new_with_prefix(fixture.number.to_le_bytes());
        fixture.seating.entrants().for_each(|it| hash.update(&self.naming.addresses[it]));
        hash.update(record.outcome().places());
        hash.update(&record.moves);
        format!("{:x}", hash.finalize())[..ADDRESS_LENGTH].into()
    }

    pub(super) fn replay(
        &self,
        game: &StoredGame,
        audience: Audience,
        finder: &mut BlunderFinder,
        nodes: u64,
    ) -> Result<ReportedGame, Problem> {
        let (Lineup { config, entrants: roster }, seating) =
            (&self.spec.lineup, game.fixture.seating);
        let mut replay = None;
        let mut add = |mut frame: Frame| {
            let disclosure = match &mut frame.event {
                FrameEvent::Printed { seat, .. } => disclosure(audience, seating.entrant(*seat)),
                FrameEvent::Forfeited(forfeit) => {
                    let entrant = seating.entrant(forfeit.seat);
                    forfeit.fault = self.fault_for(audience, entrant, &forfeit.fault);
                    disclosure(audience, entrant)
                }
                FrameEvent::Started { .. } | FrameEvent::Moved { .. } => Disclosure::Nothing,
            };
            let replay = replay.get_or_insert_with(|| Replay::new(&frame.scene));
            replay.add(frame, roster, seating, disclosure);
        };
        let last = competition::frames(&config.rules, game, Tiles::AtTheStart, &mut add)?;
        let mut replay = replay.unwrap_or_else(|| Replay::new(&last));
        replay.reveal(last.words.and_then(|sheet| sheet.all).unwrap_or_default());
        // By now the moves are known to be legal.
        let loss = match finder(&game.record, nodes) {
            Some(Finding::Blunder { index, had }) => {
                replay.mark_blunder(index - game.record.opening as usize, had);
                None
            }
            other => other,
        };
        Ok(ReportedGame { replay, loss })
    }
}
