//! A game that is played one move at a time, for people to watch or join.

use std::sync::Arc;

use crate::arbiter::{
    Arbiter, BySeat, Deal, Discrepancy, Event, Fault, Forfeit, Observer, Player, Reason, Record,
    Turn,
};
use crate::games::{Rules, with_game};
use crate::players::{Brain, Entrant, Playable, Terms};
use crate::rules::scene::Scene;
use crate::rules::{Game, Illegal, Seat};
use crate::tournament::Fixture;
use crate::worker::RemoteSeat;

/// An [`Event`] of any game.
#[derive(Clone, Debug)]
pub(crate) enum Happening {
    Started { opening: Vec<String> },
    Printed { seat: Seat, text: String },
    Moved { seat: Seat, text: String, steps: u64, reason: Option<String> },
    Forfeited(Forfeit),
}

/// Something that happened, and the position that it led to.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub happening: Happening,
    pub scene: Scene,
}

/// A live game of any kind. Bots move when told to, and people's moves are handed in.
pub(crate) trait Live: Send {
    /// Deals, and loads the players.
    fn start(&mut self, fixture: &Fixture) -> Vec<Frame>;

    /// The seat to move, or `None` once the game is over.
    fn turn(&mut self) -> Option<Seat>;

    /// Has the bot in the seat to move make its move, or forfeit.
    fn advance(&mut self) -> Vec<Frame>;

    /// Makes a move for the seat to move. A refused one changes nothing.
    fn submit(&mut self, text: &str) -> Result<Vec<Frame>, Illegal>;

    /// The same, but a script in that seat is asked first, since bots have memory. Its answer is
    /// dropped; if it fails, it forfeits and the move is not made.
    fn follow(&mut self, text: &str) -> Result<Vec<Frame>, Illegal>;

    /// The position as `viewer` may see it; `None` is an onlooker.
    fn scene(&self, viewer: Option<Seat>) -> Scene;

    fn record(&self) -> &Record;
}

pub(crate) fn live(terms: &Arc<Terms>, roster: &Arc<[Entrant]>) -> Box<dyn Live> {
    with_game!(&terms.rules, game => Box::new(Session {
        arbiter: Arbiter::new(game.clone()).with_reasons(true),
        terms: terms.clone(),
        roster: roster.clone(),
        seats: Vec::new(),
    }))
}

/// The position in which a recorded game stands.
pub(crate) fn last_scene(rules: &Rules, deal: Deal, record: &Record) -> Result<Scene, Discrepancy> {
    with_game!(rules, game => {
        let mut arbiter = Arbiter::new(game.clone());
        arbiter.replay(deal, record, &mut ())?;
        Ok(game.scene(arbiter.state(), None))
    })
}

struct Session<G: Game> {
    arbiter: Arbiter<G>,
    terms: Arc<Terms>,
    roster: Arc<[Entrant]>,
    seats: Vec<Occupant<G>>,
}

enum Occupant<G> {
    Human,
    Builtin(Box<dyn Player<G> + Send>),
    Script(RemoteSeat),
}

impl<G: Game> Player<G> for Occupant<G> {
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        match self {
            Occupant::Human => Ok(()),
            Occupant::Builtin(player) => player.load(turn),
            Occupant::Script(player) => player.load(turn),
        }
    }

    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        match self {
            Occupant::Human => Err(Fault::new(Reason::Error, "a person's move must be typed")),
            Occupant::Builtin(player) => player.choose(turn),
            Occupant::Script(player) => player.choose(turn),
        }
    }
}

/// Makes frames of events.
struct Camera<G> {
    game: G,
    frames: Vec<Frame>,
}

impl<G: Game> Observer<G> for Camera<G> {
    fn notice(&mut self, event: Event<'_, G::Move>, state: &G::State) {
        let happening = match event {
            Event::Started { opening } => {
                Happening::Started { opening: opening.iter().map(ToString::to_string).collect() }
            }
            Event::Printed { seat, text } => Happening::Printed { seat, text: text.into() },
            Event::Moved { seat, chosen, steps, reason } => Happening::Moved {
                seat,
                text: chosen.to_string(),
                steps,
                reason: reason.map(String::from),
            },
            Event::Forfeited(forfeit) => Happening::Forfeited(forfeit.clone()),
        };
        self.frames.push(Frame { happening, scene: self.game.scene(state, None) });
    }
}

impl<G: Playable> Session<G> {
    fn camera(&self) -> Camera<G> {
        Camera { game: self.arbiter.game().clone(), frames: Vec::new() }
    }
}

impl<G: Playable> Live for Session<G> {
    fn start(&mut self, fixture: &Fixture) -> Vec<Frame> {
        let occupant = |entrant: usize| match &self.roster[entrant].brain {
            Brain::Human => Occupant::Human,
            Brain::Builtin(builtin) => {
                G::builtin(builtin).map_or(Occupant::Human, Occupant::Builtin)
            }
            Brain::Script(bot) => {
                Occupant::Script(RemoteSeat::new(self.terms.clone(), bot.clone()))
            }
        };
        self.seats = fixture.seating.entrants().map(occupant).collect();
        let mut camera = self.camera();
        self.arbiter.begin(fixture.deal);
        self.arbiter.load(&mut BySeat(&mut self.seats), &mut camera);
        camera.frames
    }

    fn turn(&mut self) -> Option<Seat> {
        self.arbiter.turn()
    }

    fn advance(&mut self) -> Vec<Frame> {
        let mut camera = self.camera();
        if let Some(seat) = self.turn() {
            self.arbiter.ask(seat, &mut self.seats[seat.index()], &mut camera);
        }
        camera.frames
    }

    fn submit(&mut self, text: &str) -> Result<Vec<Frame>, Illegal> {
        let (mut camera, seat) = (self.camera(), self.turn().ok_or(Illegal::GameOver)?);
        self.arbiter.submit(seat, self.arbiter.game().parse_move(text)?, &mut camera)?;
        Ok(camera.frames)
    }

    fn follow(&mut self, text: &str) -> Result<Vec<Frame>, Illegal> {
        let (mut camera, seat) = (self.camera(), self.turn().ok_or(Illegal::GameOver)?);
        if let Occupant::Script(script) = &mut self.seats[seat.index()]
            && let Err(fault) = self.arbiter.consult(seat, &mut camera, |turn| script.choose(turn))
            && fault.reason() != Reason::Illegal
        {
            self.arbiter.forfeit(seat, fault, &mut camera);
            return Ok(camera.frames);
        }
        camera.frames.extend(self.submit(text)?);
        Ok(camera.frames)
    }

    fn scene(&self, viewer: Option<Seat>) -> Scene {
        self.arbiter.game().scene(self.arbiter.state(), viewer)
    }

    fn record(&self) -> &Record {
        self.arbiter.record()
    }
}
