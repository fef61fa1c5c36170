//! Test games and profiles of a draft.

use axum::http::header;
use axum::response::{Html, IntoResponse};
use serde::{Deserialize, Serialize};

use super::call::{Call, Reply, reply};
use super::replays::WatchedGame;
use super::versions::Draft;
use crate::analysis::profile;
use crate::bots::Program;
use crate::bots::builtin::Builtin;
use crate::executor::Entrant;
use crate::host::{self, Finding, TestOutcome, TestRun, Visibility};
use crate::rules::Seat;
use crate::web::error::ApiError;
use crate::web::server::missing;

/// How many of a profile's functions and lines the editor shows.
const COSTLIEST: usize = 10;
const PROFILE_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox";

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TestRequest {
    draft: Draft,
    /// With none, the draft is profiled.
    game: Option<TestGame>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TestGame {
    /// A player of the ladder, or a version of one's own. With none, it is `random`.
    opponent: Option<i64>,
    /// From 1.
    seat: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum TestView {
    Waiting,
    Game { game: Box<WatchedGame>, problem: Option<Finding> },
    Profile { summary: String, functions: Vec<Cost>, lines: Vec<Cost>, problem: Option<Finding> },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Cost {
    /// Empty for a line.
    name: String,
    file: String,
    line: usize,
    steps: u64,
    share: f64,
}

pub(super) fn program_of(draft: Draft) -> Result<Program, ApiError> {
    Ok(Program::from_source(host::checked_source(draft.files)?, Default::default()))
}

pub(super) fn seat_numbered(call: &Call, number: usize) -> Result<Seat, ApiError> {
    let mut seats = Seat::all(call.host().config.plan.rules().seats());
    seats
        .find(|seat| seat.index() + 1 == number)
        .ok_or_else(|| ApiError::unprocessable("the game has no such seat"))
}

pub(super) fn start(call: &Call) -> Reply {
    let TestRequest { draft, game } = call.json()?;
    let program = program_of(draft)?;
    let run = match game {
        None => TestRun::Profile(program),
        Some(TestGame { opponent, seat }) => {
            let (opponent, shows_opponent) = find_opponent(call, opponent)?;
            let (own, seat) = (Entrant::new("Your draft", program), seat_numbered(call, seat)?);
            TestRun::Game { own, opponent, seat, shows_opponent }
        }
    };
    reply(call.host().start_test(call.student()?, run))
}

/// The opponent, and whether it is the student's own.
fn find_opponent(call: &Call, id: Option<i64>) -> Result<(Entrant, bool), ApiError> {
    let host = call.host();
    let Some(id) = id else { return Ok((Entrant::new("random", Builtin::Random), false)) };
    if let Some(boss) = host.config.boss(id) {
        return Ok((boss.clone(), false));
    }
    let gone = || {
        ApiError::unprocessable("that bot is not on the ladder now").help("choose another opponent")
    };
    let (version, source) = host.db.version(id)?.zip(host.db.source(id)?).ok_or_else(gone)?;
    let is_own = call.is_in(version.team);
    let is_listed = host.db.visibility()? == Visibility::Open
        && host.live_standings().rows.iter().any(|it| it.player == id);
    let name = match host.db.players(&[id])?.pop().flatten() {
        _ if is_own => format!("Your version {}", version.number),
        Some(player) if is_listed => player.nickname,
        _ => return Err(gone()),
    };
    Ok((Entrant::new(name, Program::from_source(source, Default::default())), is_own))
}

pub(super) fn show(call: &Call) -> Reply {
    let outcome = call.host().test_outcome(call.student()?, call.number()?).ok_or_else(|| {
        missing()
            .help("a newer test has replaced this one, or the server was restarted; run it again")
    })?;
    reply(match outcome.as_deref() {
        None => TestView::Waiting,
        Some(TestOutcome::Failed(why)) => {
            return Err(ApiError::unprocessable(why).help("try again, and tell your teacher"));
        }
        Some(TestOutcome::Game { entrants, fixture, record, shows_opponent }) => {
            let own = record.forfeits().iter().find(|it| fixture.seating.entrant(it.seat) == 0);
            let is_shown = |entrant| entrant == 0 || *shows_opponent;
            let game =
                WatchedGame::new(call.host(), entrants, *fixture, *record.clone(), is_shown)?;
            TestView::Game {
                game: game.into(),
                problem: own.map(|it| Finding::of_failure(&it.fault)),
            }
        }
        Some(TestOutcome::Profile(profile, _)) => {
            let cost = |name: &str, file: &str, line, steps, share| Cost {
                name: name.into(),
                file: file.into(),
                line,
                steps,
                share,
            };
            let (functions, lines) =
                (profile.functions.iter().take(COSTLIEST), profile.lines.iter().take(COSTLIEST));
            TestView::Profile {
                summary: profile.summary(),
                functions: functions
                    .map(|it| cost(&it.name, &it.file, it.line, it.steps, it.share))
                    .collect(),
                lines: lines.map(|it| cost("", &it.file, it.line, it.steps, it.share)).collect(),
                problem: profile.forfeit.as_ref().map(|it| Finding::of_failure(&it.fault)),
            }
        }
    })
}

/// The flame graph and the annotated source.
pub(super) fn profile_page(call: &Call) -> Reply {
    let outcome = call.host().test_outcome(call.student()?, call.number()?).flatten();
    let Some(TestOutcome::Profile(found, program)) = outcome.as_deref() else {
        return Err(missing());
    };
    let page = profile::page(found, program.source().ok_or_else(missing)?);
    Ok(([(header::CONTENT_SECURITY_POLICY, PROFILE_POLICY)], Html(page)).into_response())
}
