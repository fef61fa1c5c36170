//! A game that is played one move at a time, for people to watch or join.

mod hint;
mod rivalry;
mod undo;

use std::sync::Arc;

use self::hint::{Coached, Hint};
pub(super) use self::rivalry::Rivalries;
use self::rivalry::Rivalry;
use crate::arbiter::{
    Arbiter, BySeat, Deal, Discrepancy, Event, Fault, Forfeit, Observer, Player, Reason, Record,
    Turn,
};
use crate::games::{Rules, with_game};
use crate::players::{Brain, Entrant, Playable, Terms};
use crate::rules::scene::Scene;
use crate::rules::{Game, Illegal, Outcome, Seat};
use crate::tournament::Fixture;
use crate::worker::{RemoteSeat, WorkerError};

/// An [`Event`] of any game.
#[derive(Clone, Debug)]
pub(crate) enum Happening {
    Started { opening: Vec<String> },
    Printed { seat: Seat, text: String },
    Moved { seat: Seat, text: String, steps: u64, reason: Option<String> },
    Forfeited(Forfeit),
}

impl<M: ToString> From<Event<'_, M>> for Happening {
    fn from(event: Event<'_, M>) -> Happening {
        match event {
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
        }
    }
}

/// Something that happened, and the position that it led to.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub happening: Happening,
    pub scene: Scene,
}

/// A live game of any kind. Bots move when told to, and people's moves are handed in.
pub(crate) trait Live: Send {
    /// Deals, and loads the players. After an error there is no game to go on with.
    fn start(&mut self, fixture: &Fixture) -> Result<Vec<Frame>, WorkerError>;

    /// The seat to move, or `None` once the game is over.
    fn turn(&mut self) -> Option<Seat>;

    /// Has the bot in the seat to move make its move, or forfeit. An error changes nothing.
    fn advance(&mut self) -> Result<Vec<Frame>, WorkerError>;

    /// Makes a move for the seat to move. A refused one changes nothing.
    fn submit(&mut self, text: &str) -> Result<Vec<Frame>, Illegal>;

    /// The same for a move known to be legal, but a script in that seat is asked first, since bots have memory. Its answer is
    /// dropped; if it fails, it forfeits and the move is not made.
    fn follow(&mut self, text: &str) -> Result<Vec<Frame>, WorkerError>;

    /// Takes the seat to move out of the game, as a forfeit. It can be undone like a move.
    fn resign(&mut self) -> Vec<Frame>;

    /// Advice for the seat to move. Asking changes nothing.
    fn hint(&self) -> Option<Hint>;

    /// Takes back the latest move of a person and all that followed, and gives those moves. Bots
    /// forget them too. There are none if no person has moved, and none in a game of rounds.
    fn undo(&mut self) -> Vec<String>;

    /// How people stand against each `adaptive` at the table, over the games that this `Live` has
    /// finished. Its level follows them from one [`start`](Live::start) to the next.
    fn rivalries(&mut self) -> Vec<Rivalry>;

    /// The position as `viewer` may see it; `None` is an onlooker.
    fn scene(&self, viewer: Option<Seat>) -> Scene;

    fn record(&self) -> &Record;
}

pub(crate) fn live(terms: &Arc<Terms>, roster: &Arc<[Entrant]>) -> Box<dyn Live> {
    with_game!(&terms.rules, game => Box::new(Session {
        arbiter: Arbiter::new(game.clone()).with_reasons(true),
        terms: terms.clone(),
        roster: roster.clone(),
        fixture: Fixture::default(),
        seats: Vec::new(),
        checkpoints: Vec::new(),
        builtins_are_ahead: false,
        rivalries: Rivalries::new(roster),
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
    fixture: Fixture,
    seats: Vec<Occupant<G>>,
    /// The game before each move of a person.
    checkpoints: Vec<Arbiter<G>>,
    /// Whether built-ins may remember moves that have been taken back.
    builtins_are_ahead: bool,
    rivalries: Rivalries,
}

enum Occupant<G> {
    Human,
    Builtin(Box<dyn Player<G> + Send>),
    Script(RemoteSeat),
}

impl<G> Occupant<G> {
    /// Fails if the machine kept the latest question from the player.
    fn check(&mut self) -> Result<(), WorkerError> {
        if let Occupant::Script(script) = self { script.check() } else { Ok(()) }
    }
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
        self.frames.push(Frame { happening: event.into(), scene: self.game.scene(state, None) });
    }
}

impl<G: Playable> Session<G> {
    fn camera(&self) -> Camera<G> {
        Camera { game: self.arbiter.game().clone(), frames: Vec::new() }
    }

    /// Ends the worker of each script that has no more moves to make, and gives the frames.
    fn conclude(&mut self, camera: Camera<G>) -> Vec<Frame> {
        let is_over = self.arbiter.turn().is_none();
        for (seat, occupant) in Seat::all(Seat::MAX).zip(&mut self.seats) {
            if let Occupant::Script(script) = occupant
                && (is_over || self.arbiter.record().forfeit_of(seat).is_some())
            {
                script.end_worker();
            }
        }
        camera.frames
    }

    fn outcome(&mut self) -> Option<Outcome> {
        self.arbiter.turn().is_none().then(|| self.arbiter.record().outcome)
    }
}

impl<G: Coached> Live for Session<G> {
    fn start(&mut self, fixture: &Fixture) -> Result<Vec<Frame>, WorkerError> {
        let outcome = self.outcome();
        self.rivalries.begin(outcome, fixture.seating);
        self.checkpoints.clear();
        (self.fixture, self.builtins_are_ahead) = (*fixture, false);
        let occupant = |entrant: usize| match &self.roster[entrant].brain {
            Brain::Human => Occupant::Human,
            Brain::Builtin(builtin) => {
                G::builtin(self.rivalries.adapted(entrant).as_ref().unwrap_or(builtin))
                    .map_or(Occupant::Human, Occupant::Builtin)
            }
            Brain::Script(bot) => {
                Occupant::Script(RemoteSeat::new(self.terms.clone(), bot.clone()))
            }
        };
        self.seats = fixture.seating.entrants().map(occupant).collect();
        let mut camera = self.camera();
        self.arbiter.begin(fixture.deal);
        self.arbiter.load(&mut BySeat(&mut self.seats), &mut camera);
        self.seats.iter_mut().try_for_each(Occupant::check)?;
        Ok(self.conclude(camera))
    }

    fn turn(&mut self) -> Option<Seat> {
        self.arbiter.turn()
    }

    fn advance(&mut self) -> Result<Vec<Frame>, WorkerError> {
        let mut camera = self.camera();
        if let Some(seat) = self.turn() {
            self.rewind_builtins();
            let player = &mut self.seats[seat.index()];
            let answer = self.arbiter.consult(seat, &mut camera, |turn| player.choose(turn));
            player.check()?;
            self.arbiter.settle(seat, answer, &mut camera);
        }
        Ok(self.conclude(camera))
    }

    fn submit(&mut self, text: &str) -> Result<Vec<Frame>, Illegal> {
        let (mut camera, seat) = (self.camera(), self.turn().ok_or(Illegal::GameOver)?);
        let before = self.checkpoint(seat);
        // Or the move would be shown with the steps of the bot that last loaded or failed.
        self.arbiter.consult(seat, &mut (), |_| ());
        self.arbiter.submit(seat, self.arbiter.game().parse_move(text)?, &mut camera)?;
        self.checkpoints.extend(before);
        Ok(self.conclude(camera))
    }

    fn follow(&mut self, text: &str) -> Result<Vec<Frame>, WorkerError> {
        let (mut camera, Some(seat)) = (self.camera(), self.turn()) else { return Ok(Vec::new()) };
        if let Occupant::Script(script) = &mut self.seats[seat.index()]
            && let Err(fault) = self.arbiter.consult(seat, &mut camera, |turn| script.choose(turn))
            && fault.reason() != Reason::Illegal
        {
            script.check()?;
            self.arbiter.forfeit(seat, fault, &mut camera);
            return Ok(self.conclude(camera));
        }
        camera.frames.extend(self.submit(text).unwrap_or_default());
        Ok(camera.frames)
    }

    fn resign(&mut self) -> Vec<Frame> {
        let mut camera = self.camera();
        if let Some(seat) = self.turn() {
            self.checkpoints.extend(self.checkpoint(seat));
            self.arbiter.forfeit(seat, Fault::new(Reason::Error, "resigned"), &mut camera);
        }
        self.conclude(camera)
    }

    fn hint(&self) -> Option<Hint> {
        self.arbiter.game().hint(self.arbiter.state())
    }

    fn undo(&mut self) -> Vec<String> {
        self.take_back()
    }

    fn rivalries(&mut self) -> Vec<Rivalry> {
        let outcome = self.outcome();
        self.rivalries.after(outcome)
    }

    fn scene(&self, viewer: Option<Seat>) -> Scene {
        self.arbiter.game().scene(self.arbiter.state(), viewer)
    }

    fn record(&self) -> &Record {
        self.arbiter.record()
    }
}
