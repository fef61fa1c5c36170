//! One game of a report, and its address.

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::blunder::{Examiner, Finding, Loss};
use super::{Report, disclosure};
use crate::competition::{self, Tiles};
use crate::executor::{Frame, FrameEvent, Lineup};
use crate::report::{ADDRESS_LENGTH, Audience};
use crate::store::Game;
use crate::support::Problem;
use crate::web::film::{Disclosure, Film};

/// A game with what the solver found in it.
#[derive(Serialize)]
pub(in crate::web) struct Replay {
    pub(super) film: Film,
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<Loss>,
}

impl Report {
    /// A hash of what every reader sees of a game, so a later report has that game there or none.
    /// A game's id will not do: it is a seed, from which its players' ids could be guessed.
    pub(super) fn address(&self, Game { fixture, record, .. }: &Game) -> String {
        let mut hash = Sha256::new_with_prefix(fixture.number.to_le_bytes());
        fixture.seating.entrants().for_each(|it| hash.update(&self.naming.addresses[it]));
        hash.update(record.outcome().places());
        hash.update(&record.moves);
        format!("{:x}", hash.finalize())[..ADDRESS_LENGTH].into()
    }

    pub(super) fn replay(
        &self,
        game: &Game,
        audience: Audience,
        examiner: &mut Examiner,
        nodes: u64,
    ) -> Result<Replay, Problem> {
        let (Lineup { config, entrants: roster }, seating) =
            (&self.spec.lineup, game.fixture.seating);
        let mut film = None;
        let mut add = |frame: Frame| {
            let disclosure = match &frame.event {
                FrameEvent::Printed { seat, .. } => disclosure(audience, seating.entrant(*seat)),
                FrameEvent::Forfeited(it) => disclosure(audience, seating.entrant(it.seat)),
                FrameEvent::Started { .. } | FrameEvent::Moved { .. } => Disclosure::Nothing,
            };
            let film = film.get_or_insert_with(|| Film::new(&frame.scene));
            film.add(frame, roster, seating, disclosure);
        };
        let last = competition::frames(&config.rules, game, Tiles::AtTheStart, &mut add)?;
        let mut film = film.unwrap_or_else(|| Film::new(&last));
        film.reveal(last.words.and_then(|sheet| sheet.all).unwrap_or_default());
        let loss = match examiner(&game.record, nodes) {
            Some(Finding::Blunder { index, thrown }) => {
                film.mark_blunder(index - game.record.opening as usize, thrown);
                None
            }
            Some(Finding::Loss(loss)) => Some(loss),
            None => None,
        };
        Ok(Replay { film, loss })
    }
}
