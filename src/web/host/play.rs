//! A student's game against their own draft.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use serde::Deserialize;

use super::call::{Call, Reply, reply};
use super::test_runs::{program_of, seat_numbered};
use super::versions::Draft;
use crate::bots::Controller;
use crate::config::{HUMAN, Plan};
use crate::executor::{Entrant, Executor};
use crate::host;
use crate::rules::Seat;
use crate::support::mutex::lock;
use crate::web::error::ApiError;
use crate::web::play::{ActionRequest, OpenGame};

/// Each keeps a process for every bot in it.
const MAX_GAMES: usize = 100;
/// After this long unused, a game is closed.
const IDLE: Duration = Duration::from_secs(10 * 60);

/// By student's number, who has one at a time.
#[derive(Default)]
pub(super) struct LiveGames(Mutex<HashMap<i64, Slot>>);

struct Slot {
    /// `None` while its bot loads.
    game: Option<Arc<OpenGame<Plan>>>,
    used: Instant,
}

impl LiveGames {
    pub fn close_idle(&self) {
        lock(&self.0).retain(|_, slot| slot.used.elapsed() < IDLE);
    }

    /// Makes room for a student's next game, and closes their last.
    fn reserve(&self, student: i64) -> Result<(), ApiError> {
        let games = &mut *lock(&self.0);
        let is_open = |(other, slot): &(&i64, &Slot)| {
            **other != student && slot.game.as_ref().is_none_or(|it| !it.is_over())
        };
        let (why, fix) = if games.get(&student).is_some_and(|slot| slot.game.is_none()) {
            ("your last game is still starting".into(), "wait for it")
        } else if games.iter().filter(is_open).count() >= MAX_GAMES {
            (
                format!("{MAX_GAMES} people are playing already"),
                "run a test game instead, or try again in a few minutes",
            )
        } else {
            games.insert(student, Slot { game: None, used: Instant::now() });
            return Ok(());
        };
        Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, why).help(fix))
    }
}

fn find(call: &Call) -> Result<Arc<OpenGame<Plan>>, ApiError> {
    let games = &mut *lock(&call.server.games.0);
    let own = games.get_mut(&call.student()?.number).and_then(|slot| {
        slot.used = Instant::now();
        slot.game.clone().filter(|game| game.id == call.id)
    });
    own.ok_or_else(|| {
        ApiError::new(StatusCode::NOT_FOUND, "this game is no longer open")
            .help("start a new one from the editor")
    })
}

fn start(call: &Call, plan: Plan) -> Reply {
    let (number, games) = (call.student()?.number, &call.server.games);
    games.reserve(number)?;
    host::yield_to_checks();
    let seeded = plan.clone().with_seed(host::random_bits() % 1_000_000_000);
    let game = OpenGame::start(plan, seeded, Vec::new(), &Executor::new(Some(1)), None);
    let game = Arc::new(game.inspect_err(|_| drop(lock(&games.0).remove(&number)))?);
    lock(&games.0).insert(number, Slot { game: Some(game.clone()), used: Instant::now() });
    reply(game.view())
}

pub(super) fn open(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Opening {
        draft: Draft,
        /// The bot's, from 1. The student has the next, and the bot any others too.
        seat: usize,
    }
    let (Opening { draft, seat }, plan) = (call.json()?, &call.host().config.plan);
    let (program, seats) = (program_of(draft)?, plan.rules().seats());
    let own = (seat_numbered(call, seat)?.index() + 1) % seats;
    let entrant = |seat: Seat| match seat.index() == own {
        true => Entrant::new(HUMAN, Controller::Person),
        false => Entrant::new("Your bot", program.clone()),
    };
    start(
        call,
        plan.clone().with_entrants(Seat::all(seats).map(entrant).collect()).with_opening_up_to(0),
    )
}

pub(super) fn restart(call: &Call) -> Reply {
    start(call, find(call)?.request.clone())
}

pub(super) fn view(call: &Call) -> Reply {
    reply(find(call)?.view())
}

pub(super) fn act(call: &Call) -> Reply {
    let (game, ActionRequest { version, action }) = (find(call)?, call.json()?);
    host::yield_to_checks();
    reply(game.act(version, action)?)
}

pub(super) fn close(call: &Call) -> Reply {
    find(call)?;
    reply(lock(&call.server.games.0).remove(&call.student()?.number).is_some())
}
