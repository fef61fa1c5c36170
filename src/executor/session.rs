//! A game that is played one move at a time, for people to watch or join.

use super::cores::Core;
use super::frame::FrameRecorder;
use super::seats::{Occupant, Seats};
use super::{Entrant, Executor, Frame, Lineup, WorkerError};
use crate::arbiter::{Arbiter, Fault, Fixture, Player, Reason, Record};
use crate::bots::{Hint, Playable};
use crate::games::with_game;
use crate::rules::scene::Scene;
use crate::rules::{Illegal, Seat};

/// One game after another, of any kind. Bots move when told to, and people's moves are handed in.
/// The arbiter is in this process, and each script has a worker of its own.
pub(crate) trait Session: Send {
    /// Has these entrants stand in for the lineup's from the next game on.
    fn replace_entrants(&mut self, entrants: Vec<Entrant>);

    /// Deals, and loads the players. After an error there is no game to go on with.
    fn start(&mut self, fixture: &Fixture) -> Result<Vec<Frame>, WorkerError>;

    /// The seat to move, or `None` once the game is over.
    fn turn(&mut self) -> Option<Seat>;

    /// Has the bot in the seat to move make its move, or forfeit. An error changes nothing.
    fn advance(&mut self) -> Result<Vec<Frame>, WorkerError>;

    /// Makes a move for the seat to move. A refused one changes nothing.
    fn submit(&mut self, text: &str) -> Result<Vec<Frame>, Illegal>;

    /// The same for a move known to be legal, but a script in that seat is asked first, since bots
    /// have memory. Its answer is dropped; if it fails, it forfeits and the move is not made.
    fn follow(&mut self, text: &str) -> Result<Vec<Frame>, WorkerError>;

    /// Takes the seat to move out of the game, as a forfeit. It can be undone like a move.
    fn resign(&mut self) -> Vec<Frame>;

    /// Advice for the seat to move. Asking changes nothing.
    fn hint(&self) -> Option<Hint>;

    /// Takes back the latest move of a person and all that followed, and gives those moves. Bots
    /// forget them too. There are none if no person has moved, in a game of rounds, or against a
    /// program that takes no positions.
    fn undo(&mut self) -> Vec<String>;

    /// Plays a whole game again. The seats that `are_live` play, and the others do what `record` says.
    fn play_again(
        &mut self,
        fixture: &Fixture,
        record: &Record,
        are_live: &dyn Fn(Seat) -> bool,
    ) -> Result<&Record, WorkerError>;

    /// The position as `viewer` may see it; `None` is an onlooker.
    fn scene(&self, viewer: Option<Seat>) -> Scene;

    fn record(&self) -> &Record;
}

impl Executor {
    /// A session plays on the thread that calls it, and waits in no queue.
    pub fn session(&self, lineup: &Lineup) -> Box<dyn Session> {
        with_game!(&lineup.config.rules, game => Box::new(LiveGame {
            arbiter: Arbiter::new(game.clone()).with_book(&lineup.config.book).with_reasons(true),
            seats: Seats::new(game, &lineup.config),
            lineup: lineup.clone(),
            fixture: Fixture::default(),
            checkpoints: Vec::new(),
            is_ahead: false,
        }))
    }
}

pub(super) struct LiveGame<G: Playable> {
    pub arbiter: Arbiter<G>,
    pub seats: Seats<G>,
    pub lineup: Lineup,
    pub fixture: Fixture,
    /// The game before each move of a person.
    pub checkpoints: Vec<Arbiter<G>>,
    /// Whether programs in this process may remember moves that have been taken back.
    pub is_ahead: bool,
}

impl<G: Playable> LiveGame<G> {
    pub fn entrant(&self, seat: Seat) -> &Entrant {
        &self.lineup.entrants[self.fixture.seating.entrant(seat)]
    }

    fn recorder(&self) -> FrameRecorder<G> {
        FrameRecorder { game: self.arbiter.game().clone(), frames: Vec::new() }
    }

    /// Games with timed programs take turns at the cores. No other waits.
    fn core(&self) -> Option<Core> {
        self.lineup.is_timed().then(|| Core::take(true))
    }

    /// Ends the process of each bot that has no more moves to make, and gives the frames.
    fn conclude(&mut self, recorder: FrameRecorder<G>) -> Vec<Frame> {
        let is_over = self.arbiter.turn().is_none();
        if is_over {
            self.seats.end_game(false);
        }
        for seat in Seat::all(self.fixture.seating.seats()) {
            if let Some(remote) = self.seats.remote(seat)
                && (is_over || self.arbiter.record().forfeit_of(seat).is_some())
            {
                remote.end_worker();
            }
        }
        recorder.frames
    }
}

impl<G: Playable> Session for LiveGame<G> {
    fn replace_entrants(&mut self, entrants: Vec<Entrant>) {
        self.lineup = self.lineup.with_entrants(entrants);
    }

    fn start(&mut self, fixture: &Fixture) -> Result<Vec<Frame>, WorkerError> {
        let _core = self.core();
        self.checkpoints.clear();
        (self.fixture, self.is_ahead) = (*fixture, false);
        let (entrants, mut recorder) = (&self.lineup.entrants, self.recorder());
        self.seats.begin(0, fixture.seating.entrants().map(|it| entrants[it].program().into()))?;
        self.arbiter.begin(fixture.deal);
        self.arbiter.load(&mut self.seats, &mut recorder);
        self.seats.check()?;
        Ok(self.conclude(recorder))
    }

    fn turn(&mut self) -> Option<Seat> {
        self.arbiter.turn()
    }

    fn advance(&mut self) -> Result<Vec<Frame>, WorkerError> {
        let mut recorder = self.recorder();
        if let Some(seat) = self.turn() {
            let _core = self.core();
            self.catch_up();
            let answer =
                self.arbiter.call_player(seat, &mut recorder, |turn| self.seats.choose(turn));
            self.seats.check()?;
            self.arbiter.apply_answer(seat, answer, &mut recorder);
        }
        Ok(self.conclude(recorder))
    }

    fn submit(&mut self, text: &str) -> Result<Vec<Frame>, Illegal> {
        let (mut recorder, seat) = (self.recorder(), self.turn().ok_or(Illegal::GameOver)?);
        let before = self.checkpoint(seat);
        // Or the move would be shown with the steps of the bot that last loaded or failed.
        self.arbiter.call_player(seat, &mut (), |_| ());
        let chosen = self.arbiter.game().read_move(self.arbiter.state(), text)?;
        self.arbiter.submit(seat, chosen, &mut recorder)?;
        self.checkpoints.extend(before);
        Ok(self.conclude(recorder))
    }

    fn follow(&mut self, text: &str) -> Result<Vec<Frame>, WorkerError> {
        let (mut recorder, Some(seat)) = (self.recorder(), self.turn()) else {
            return Ok(Vec::new());
        };
        if let Some(script) = self.seats.remote(seat)
            && let Err(fault) =
                self.arbiter.call_player(seat, &mut recorder, |turn| script.choose(turn))
            && fault.reason() != Reason::Illegal
        {
            self.seats.check()?;
            self.arbiter.forfeit(seat, fault, &mut recorder);
            return Ok(self.conclude(recorder));
        }
        recorder.frames.extend(self.submit(text).unwrap_or_default());
        Ok(recorder.frames)
    }

    fn resign(&mut self) -> Vec<Frame> {
        let mut recorder = self.recorder();
        if let Some(seat) = self.turn() {
            self.checkpoints.extend(self.checkpoint(seat));
            self.arbiter.forfeit(seat, Fault::new(Reason::Error, "resigned"), &mut recorder);
        }
        self.conclude(recorder)
    }

    fn hint(&self) -> Option<Hint> {
        self.arbiter.game().hint(self.arbiter.state())
    }

    fn undo(&mut self) -> Vec<String> {
        self.take_back()
    }

    fn play_again(
        &mut self,
        fixture: &Fixture,
        record: &Record,
        are_live: &dyn Fn(Seat) -> bool,
    ) -> Result<&Record, WorkerError> {
        let occupant = |seat| {
            let program = self.lineup.entrants[fixture.seating.entrant(seat)].program();
            program.filter(|_| are_live(seat)).map_or(Occupant::Recorded(record), Occupant::Program)
        };
        self.seats.begin(0, Seat::all(fixture.seating.seats()).map(occupant))?;
        self.arbiter.referee(fixture.deal, &mut self.seats, &mut ());
        self.seats.check()?;
        Ok(self.arbiter.record())
    }

    fn scene(&self, viewer: Option<Seat>) -> Scene {
        self.arbiter.game().scene(self.arbiter.state(), viewer)
    }

    fn record(&self) -> &Record {
        self.arbiter.record()
    }
}
