//! Gets a player's move in any position, and on time.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::arbiter::{Deal, Fixture, Reason, Seating};
use crate::bots::builtin::Builtin;
use crate::bots::{Controller, Limits};
use crate::config::Plan;
use crate::config::options::STEPS;
use crate::executor::{Entrant, Executor, Frame, FrameEvent, GameConfig, Lineup, Session};
use crate::games::with_board_game;
use crate::rules::{BoardGame, Cell, Game, Illegal, Seat};
use crate::search::with_deadline;
use crate::support::Problem;

/// What a script gets through in a millisecond, unless its steps are unusually slow.
const STEPS_PER_MS: u128 = 100_000;
/// The least of a move's time that is kept back for the answer to arrive, if there is twice that.
const LEAST_RESERVE: Duration = Duration::from_millis(20);
/// Answers for a script that has run out of time or steps.
const SUBSTITUTE: Builtin = Builtin::Blocker;

/// The totals of one run of `ttt engine`.
#[derive(Default, Serialize)]
pub(crate) struct EngineStats {
    pub moves: u64,
    /// Those of them that it did not find in time.
    pub substituted: u64,
    /// Why it could not go on.
    pub failure: Option<String>,
}

pub(super) struct EnginePlayer {
    /// The rules in force, and the player.
    plan: Plan,
    /// The player's game, if it is waiting for its opponent's move.
    waiting: Option<Waiting>,
    sessions: u64,
    pub stats: EngineStats,
}

struct Waiting {
    session: Box<dyn Session>,
    moves: Vec<Cell>,
    /// The time that its limits are for.
    time: Duration,
}

/// The player's move and its prints.
pub(super) struct Answer {
    /// Else why the player has failed.
    pub chosen: Result<Cell, String>,
    pub printed: String,
}

impl EnginePlayer {
    pub fn new(plan: &Plan) -> EnginePlayer {
        EnginePlayer {
            plan: plan.clone(),
            waiting: None,
            sessions: 0,
            stats: EngineStats::default(),
        }
    }

    /// Forgets the game under way. The next is played by these rules.
    pub fn start(&mut self, config: &Arc<GameConfig>) {
        (self.plan.lineup.config, self.waiting) = (config.clone(), None);
    }

    /// The legal moves after `moves`, of which there is at least one.
    pub fn legal_after(&self, moves: &[Cell]) -> Result<Vec<Cell>, Illegal> {
        let legal = with_board_game!(self.plan.rules(), game => {
            let mut board = game.empty_board();
            moves.iter().try_for_each(|cell| game.play(&mut board, cell))?;
            game.moves(&board)
        });
        legal.filter(|legal| !legal.is_empty()).ok_or(Illegal::GameOver)
    }

    /// The move after `moves`, which have been checked, within `time` from now.
    pub fn choose(&mut self, moves: &[Cell], time: Duration) -> Result<Answer, Problem> {
        let (start, reserve) = (Instant::now(), (time / 10).max(LEAST_RESERVE).min(time / 2));
        let known = moves.split_last().map(|(_, earlier)| earlier);
        let goes_on =
            |it: &Waiting| Some(&it.moves[..]) == known && (time / 2..=time * 2).contains(&it.time);
        let (mut waiting, last) = match self.waiting.take().filter(goes_on) {
            Some(waiting) => (waiting, moves.last().copied()),
            None => {
                let session = self.session(&self.plan.lineup.entrants[0], moves, time - reserve);
                self.sessions += 1;
                (Waiting { session, moves: Vec::new(), time }, None)
            }
        };
        let (fixture, (sender, answer)) = (self.fixture(moves), mpsc::channel());
        // A late script is left behind on this thread, until its watchdog ends it.
        thread::Builder::new().spawn(move || {
            let session = &mut *waiting.session;
            let frames =
                with_deadline(start + time - reserve, || take_turn(session, &fixture, last));
            _ = sender.send((waiting, frames));
        })?;
        // A built-in stops at the deadline. Only other load makes it late, and that would delay a
        // substitute as much.
        let patience = match self.plan.lineup.entrants[0].is_metered() {
            true => (time - reserve / 2).saturating_sub(start.elapsed()),
            false => Duration::MAX,
        };
        let answer = answer.recv_timeout(patience);
        let (waiting, frames) = answer.ok().unzip();
        let (mut chosen, mut printed) = (None, String::new());
        for Frame { event, .. } in frames.transpose()?.unwrap_or_default() {
            match event {
                FrameEvent::Printed { text, .. } => printed += &text,
                FrameEvent::Moved { text, .. } => chosen = text.parse().ok(),
                FrameEvent::Forfeited(it)
                    if !matches!(it.fault.reason(), Reason::Steps | Reason::Clock) =>
                {
                    let failure = self.stats.failure.insert(it.fault.to_string());
                    return Ok(Answer { chosen: Err(failure.clone()), printed });
                }
                _ => {}
            }
        }
        self.stats.moves += 1;
        if let Some((cell, waiting)) = chosen.zip(waiting) {
            self.waiting = Some(Waiting { moves: [moves, &[cell]].concat(), ..waiting });
            return Ok(Answer { chosen: Ok(cell), printed });
        }
        self.stats.substituted += 1;
        printed += "The bot ran out of time or steps, so blocker chose this move.\n";
        let mut session = self.session(&Entrant::new("", SUBSTITUTE), moves, time);
        take_turn(&mut *session, &fixture, None)?;
        let chosen = session.record().moves().last().unwrap_or_default().parse();
        Ok(Answer { chosen: Ok(chosen.map_err(Problem::new)?), printed })
    }

    /// A game in which `moves` are the opening, and a script's limits fit in `time`.
    fn session(&self, player: &Entrant, moves: &[Cell], time: Duration) -> Box<dyn Session> {
        let given = &*self.plan.lineup.config;
        let fitting =
            (time.as_millis().max(1) * STEPS_PER_MS).min(given.limits.steps.into()) as u64;
        let limits = Limits {
            steps: self.plan.settings.number(&STEPS).unwrap_or(fitting),
            cpu_seconds: Some(time.as_secs_f64().max(*Limits::CPU_SECONDS.start())),
            ..given.limits
        };
        let book = [moves.iter().map(|cell| format!("{cell} ")).collect()].into();
        let config = Arc::new(GameConfig { limits, book, ..given.clone() });
        // The manager's moves are handed in, as a person's are.
        let entrants = [player.clone(), Entrant::new("", Controller::Person)].into();
        Executor::new(Some(1)).session(&Lineup { config, entrants })
    }

    fn fixture(&self, moves: &[Cell]) -> Fixture {
        let seating = Seat::all(2).map(|seat| usize::from(seat.index() != moves.len() % 2));
        let deal = Deal::new(self.plan.schedule.seed.wrapping_add(self.sessions));
        Fixture {
            seating: Seating::new(seating),
            number: 0,
            deal: deal.with_opening(Deal::FROM_BOOK),
        }
    }
}

/// Hands in the opponent's `last` move, or else starts the game, and has the player answer.
fn take_turn(
    session: &mut dyn Session,
    fixture: &Fixture,
    last: Option<Cell>,
) -> Result<Vec<Frame>, Problem> {
    let mut frames = match last {
        Some(cell) => {
            session.submit(&cell.to_string()).map(|_| Vec::new()).map_err(Problem::new)?
        }
        None => session.start(fixture)?,
    };
    frames.extend(session.advance()?);
    Ok(frames)
}
