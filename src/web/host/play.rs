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
use crate::host::{self, lock};
use crate::rules::Seat;
use crate::web::error::ApiError;
use crate::web::play::{ActionRequest, OpenGame};

/// Each keeps a process for every bot in it.
const MAX_GAMES: usize = 100;
/// After this long unused, a game is closed.
const IDLE: Duration = Duration::from_secs(10 * 60);

/// By student's number, who has one at a time, each with when it was last used.
#[derive(Default)]
pub(super) struct LiveGames(Mutex<HashMap<i64, (Arc<OpenGame<Plan>>, Instant)>>);

fn find(call: &Call) -> Result<Arc<OpenGame<Plan>>, ApiError> {
    let games = &mut *lock(&call.server.games.0);
    let own = games.get_mut(&call.student()?.number).filter(|(game, _)| game.id == call.id);
    let (game, used) = own.ok_or_else(|| {
        ApiError::new(StatusCode::NOT_FOUND, "this game is no longer open")
            .help("start a new one from the editor")
    })?;
    *used = Instant::now();
    Ok(game.clone())
}

fn start(call: &Call, plan: Plan) -> Reply {
    let number = call.student()?.number;
    let has_room = {
        let games = &mut *lock(&call.server.games.0);
        games.retain(|_, (game, used)| used.elapsed() < IDLE || game.id == call.id);
        games.values().filter(|(game, _)| !game.is_over()).count() < MAX_GAMES
            || games.contains_key(&number)
    };
    if !has_room {
        return Err(ApiError::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("{MAX_GAMES} people are playing already"),
        )
        .help("run a test game instead, or try again in a few minutes"));
    }
    host::yield_to_checks();
    let seeded = plan.clone().with_seed(host::random_bits() % 1_000_000_000);
    let game = Arc::new(OpenGame::start(plan, seeded, Vec::new(), &Executor::new(Some(1)), None)?);
    lock(&call.server.games.0).insert(number, (game.clone(), Instant::now()));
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
