//! A version's games, as its authors may see them.

use serde::Serialize;

use super::call::{Call, Reply, reply};
use crate::arbiter::{Fault, Fixture, Record, Seating};
use crate::bots::{Program, SourceFiles};
use crate::competition::{self, Tiles};
use crate::executor::{Entrant, Frame};
use crate::host::{Host, PlayedGame};
use crate::rules::{Piece, Seat};
use crate::store::StoredGame;
use crate::web::error::ApiError;
use crate::web::replay::{Disclosure, Replay};
use crate::web::server::missing;

const LISTED_GAMES: u32 = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameList {
    /// Forfeits and losses first.
    games: Vec<ListedGame>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedGame {
    id: i64,
    seat: usize,
    opponents: Vec<String>,
    /// `Won`, `Drew`, `Lost` or `Forfeited`.
    result: &'static str,
}

/// A finished game, for the page's `Playback`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WatchedGame {
    replay: Replay,
    seats: Vec<WatchedSeat>,
    places: Vec<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WatchedSeat {
    name: String,
    piece: Option<Piece>,
    /// The share of its steps that its costliest move took, if it is the viewer's own.
    budget_share: Option<f64>,
}

/// The id of the last game that the visitor may know of.
fn last_game(call: &Call) -> Result<i64, ApiError> {
    Ok(if call.is_teacher() { i64::MAX } else { call.host().public_standings()?.1 })
}

/// By seat: its name on the ladder, and its team.
fn seated(host: &Host, game: &PlayedGame) -> Result<Vec<(String, Option<i64>)>, ApiError> {
    let ids = Vec::from_iter(game.seats.iter().map(|seat| seat.player));
    let named = ids.iter().zip(host.db.players(&ids)?).map(|(&id, player)| match player {
        Some(player) => (player.nickname, Some(player.team)),
        None => (host.config.boss(id).map_or("An earlier boss", Entrant::title).into(), None),
    });
    Ok(named.collect())
}

pub(super) fn list(call: &Call) -> Reply {
    let (version, mut games) = (call.version()?, Vec::new());
    for game in call.host().db.games_of(version.id, last_game(call)?, LISTED_GAMES)? {
        let seat = game.seats.iter().position(|it| it.player == version.id).unwrap_or_default();
        let leaders = game.seats.iter().filter(|it| it.place == 1).count();
        let result = match game.seats[seat] {
            own if own.has_forfeited => "Forfeited",
            own if own.place > 1 => "Lost",
            _ if leaders > 1 => "Drew",
            _ => "Won",
        };
        let mut opponents = Vec::from_iter(seated(call.host(), &game)?.into_iter().map(|it| it.0));
        opponents.remove(seat);
        games.push(ListedGame { id: game.id, seat: seat + 1, opponents, result });
    }
    let order = ["Forfeited", "Lost", "Drew", "Won"];
    games.sort_by_key(|game| (order.iter().position(|it| *it == game.result), -game.id));
    reply(GameList { games })
}

pub(super) fn show(call: &Call) -> Reply {
    let (host, id) = (call.host(), call.number()?);
    let (game, deal, record) = host.db.game(id)?.ok_or_else(missing)?;
    let seated = seated(host, &game)?;
    let is_shown =
        |seat: usize| call.is_teacher() || seated[seat].1.is_some_and(|team| call.is_in(team));
    if id > last_game(call)? || !(0..seated.len()).any(is_shown) {
        return Err(missing());
    }
    let mut entrants = Vec::new();
    for (seat, (name, _)) in game.seats.iter().zip(&seated) {
        let source = host.db.source(seat.player)?.unwrap_or_else(|| SourceFiles::single("", ""));
        entrants.push(Entrant::new(name, Program::from_source(source, Default::default())));
    }
    let fixture = Fixture { seating: Seating::new(0..entrants.len()), number: 0, deal };
    reply(WatchedGame::new(host, &entrants, fixture, record, is_shown)?)
}

impl WatchedGame {
    /// Of an entrant that `is_shown` refuses, only its moves and the kind of its forfeit are left.
    pub fn new(
        host: &Host,
        entrants: &[Entrant],
        fixture: Fixture,
        mut record: Record,
        is_shown: impl Fn(usize) -> bool,
    ) -> Result<WatchedGame, ApiError> {
        let (config, seating) = (&host.config.plan.lineup.config, fixture.seating);
        let is_shown = |seat| is_shown(seating.entrant(seat));
        record.prints.retain(|print| is_shown(print.seat));
        for forfeit in record.forfeits.iter_mut().filter(|forfeit| !is_shown(forfeit.seat)) {
            forfeit.fault = Fault::new(forfeit.fault.reason(), "only its author sees why");
        }
        let steps = if config.rules.spec().hides_moves { record.steps } else { record.peak_steps };
        let seat = |seat: Seat| {
            let (entrant, share) = (
                &entrants[seating.entrant(seat)],
                steps[seat.index()] as f64 / config.limits.steps as f64,
            );
            WatchedSeat {
                name: entrant.title().into(),
                piece: config.shown_pieces().get(seat.index()).cloned(),
                budget_share: (is_shown(seat) && share > 0.0).then_some(share.min(1.0)),
            }
        };
        let (seats, places) =
            (Seat::all(seating.seats()).map(seat).collect(), record.outcome().places().into());
        let mut replay = None;
        let mut add = |frame: Frame| {
            let replay = replay.get_or_insert_with(|| Replay::new(&frame.scene));
            replay.add(frame, entrants, seating, Disclosure::Source);
        };
        let stored = StoredGame { index: 0, fixture, record };
        // The problem would name the game by its seed.
        let last = competition::frames(&config.rules, &stored, Tiles::AtTheStart, &mut add)
            .map_err(|_| missing())?;
        let mut replay = replay.unwrap_or_else(|| Replay::new(&last));
        replay.reveal(last.words.and_then(|sheet| sheet.all).unwrap_or_default());
        Ok(WatchedGame { replay, seats, places })
    }
}
