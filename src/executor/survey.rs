//! Asks one script for its move in many positions, each as the opening of a game of its own.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cores::Core;
use super::seats::Seats;
use super::worker::Worker;
use super::worker::protocol::Request;
use super::{Executor, GameConfig, WorkerError};
use crate::arbiter::{Arbiter, Deal, Player, Reason};
use crate::bots::{PlayableBoard, Program};
use crate::rules::{Cell, Seat, seed};

/// With how many seeds a script that draws random numbers must make a move for it to be steady.
const SEEDS: u64 = 6;
/// Setting up a position takes about as long as this many steps.
const STEPS_TO_ASK: u64 = 2000;

/// The positions to ask a script about. They are lines of the configuration's book.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SurveyJob {
    pub program: Program,
    /// The index of the first. The rest of the book follows.
    pub first: usize,
    pub seed: u64,
    /// No further position is started once this many steps have been spent.
    pub enough_steps: u64,
}

/// What a script does in one position. All scripts get the same random numbers there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Reply {
    /// It makes this move whatever it draws.
    Steady(Cell),
    /// It picks among several.
    Chance,
    /// It draws many numbers, as for playouts, and makes this move with the first seed.
    Sampled(Cell),
    /// It would forfeit.
    Failed(Reason),
}

/// The replies of one script, in the book's order.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Survey {
    pub replies: Vec<Reply>,
    pub steps: u64,
}

impl Executor {
    /// Like a session, it waits in no queue. Only a board game gives replies.
    pub fn survey(&self, config: &Arc<GameConfig>, job: &SurveyJob) -> Result<Survey, WorkerError> {
        let _core = Core::take(false);
        Worker::new(config).attempt(|process, forced| {
            process.ask(&Request::Survey { job: job.clone().into(), forced: forced.into() })
        })
    }
}

/// The worker's side.
pub(super) fn survey_here<G: PlayableBoard>(
    game: &G,
    mut seats: Seats<G>,
    job: &SurveyJob,
) -> Result<Survey, WorkerError> {
    let (book, mut survey) = (seats.config.book.clone(), Survey::default());
    let (mut arbiter, mut asked) = (Arbiter::new(game.clone()).with_book(&book), 0);
    for position in job.first as u64..book.len() as u64 {
        let mut reply = None;
        for round in 0..SEEDS {
            let deal = Deal::new(seed::numbered(job.seed, position * SEEDS + round));
            arbiter.begin(Deal { opening_seed: position, ..deal.with_opening(Deal::FROM_BOOK) });
            let Some(seat) = arbiter.turn() else { return Ok(survey) };
            let occupant = |it| Some(&job.program).filter(|_| it == seat).into();
            seats.begin(asked, Seat::all(Seat::MAX).map(occupant))?;
            asked += 1;
            let answer = (arbiter.call_player(seat, &mut (), |turn| seats.load(turn)))
                .and_then(|()| arbiter.call_player(seat, &mut (), |turn| seats.choose(turn)))
                .and_then(|cell| Ok(game.check(arbiter.state(), cell).map(|()| cell)?));
            survey.steps += STEPS_TO_ASK + arbiter.record().steps[seat.index()];
            let draws = seats.runtime(seat).draws();
            reply = Some(match answer {
                Err(fault) => Reply::Failed(fault.reason()),
                Ok(cell) if reply.is_some_and(|it| it != Reply::Steady(cell)) => Reply::Chance,
                // Breaking ties takes a draw or two for each move.
                Ok(cell) if draws > 2 + 2 * game.moves(arbiter.state()).len() as u64 => {
                    Reply::Sampled(cell)
                }
                Ok(cell) => Reply::Steady(cell),
            });
            if draws == 0 || !matches!(reply, Some(Reply::Steady(_))) {
                break;
            }
        }
        survey.replies.extend(reply);
        let is_fatal = matches!(reply, Some(Reply::Failed(Reason::Clock | Reason::Crash)));
        if is_fatal || survey.steps >= job.enough_steps {
            break;
        }
    }
    Ok(survey)
}
