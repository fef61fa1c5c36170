//! What happens in a game, in a form that is the same for every kind of game.

use crate::arbiter::{Arbiter, Deal, Discrepancy, Event, Forfeit, Observer, Record};
use crate::games::{Rules, with_game};
use crate::rules::scene::Scene;
use crate::rules::{Game, Seat};

/// An [`Event`] of any game.
#[derive(Clone, Debug)]
pub(crate) enum FrameEvent {
    Started { opening: Vec<String> },
    Printed { seat: Seat, text: String },
    Moved { seat: Seat, text: String, steps: u64, reason: Option<String> },
    Forfeited(Forfeit),
}

impl<M: ToString> From<Event<'_, M>> for FrameEvent {
    fn from(event: Event<'_, M>) -> FrameEvent {
        match event {
            Event::Started { opening } => {
                FrameEvent::Started { opening: opening.iter().map(ToString::to_string).collect() }
            }
            Event::Printed { seat, text } => FrameEvent::Printed { seat, text: text.into() },
            Event::Moved { seat, chosen, steps, reason } => FrameEvent::Moved {
                seat,
                text: chosen.to_string(),
                steps,
                reason: reason.map(String::from),
            },
            Event::Forfeited(forfeit) => FrameEvent::Forfeited(forfeit.clone()),
        }
    }
}

/// Something that happened, and the position that it led to.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub event: FrameEvent,
    pub scene: Scene,
}

/// Makes frames of events.
pub(super) struct FrameRecorder<G> {
    pub game: G,
    pub frames: Vec<Frame>,
}

impl<G: Game> Observer<G> for FrameRecorder<G> {
    fn notice(&mut self, event: Event<'_, G::Move>, state: &G::State) {
        self.frames.push(Frame { event: event.into(), scene: self.game.scene(state, None) });
    }
}

/// The position in which a recorded game stands.
pub(crate) fn last_scene(rules: &Rules, deal: Deal, record: &Record) -> Result<Scene, Discrepancy> {
    with_game!(rules, game => {
        let mut arbiter = Arbiter::new(game.clone());
        arbiter.replay(deal, record, &mut ())?;
        Ok(game.scene(arbiter.state(), None))
    })
}
