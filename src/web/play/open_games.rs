//! The games that are open. Each can be viewed while its bot thinks.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use serde::Deserialize;

use super::game::Action;
use super::game::BrowserGame;
use super::view::Heading;
use super::{GameRequest, Update, View, lock};
use crate::config::Plan;
use crate::executor::Executor;
use crate::play::PlayerRecord;
use crate::web::error::ApiError;

const MAX_GAMES: usize = 32;
/// After this long unused, a game under way may be closed to make room.
const IDLE: Duration = Duration::from_secs(30 * 60);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::web) struct ActionRequest {
    /// The version of the view that the person acted on.
    pub version: u64,
    pub action: Action,
}

pub(in crate::web) struct OpenGame<R = GameRequest> {
    pub id: String,
    /// What starts it again.
    pub request: R,
    /// Locked for as long as a bot thinks.
    game: Mutex<BrowserGame>,
    /// The latest view.
    view: Mutex<View>,
}

impl<R> OpenGame<R> {
    /// With no `record`, the result is kept nowhere.
    pub fn start(
        request: R,
        plan: Plan,
        warnings: Vec<String>,
        executor: &Executor,
        record: Option<PlayerRecord>,
    ) -> Result<OpenGame<R>, ApiError> {
        let game = BrowserGame::start(plan, warnings, executor, record)?;
        Ok(OpenGame { id: game.id.clone(), request, view: game.view().into(), game: game.into() })
    }

    pub fn is_over(&self) -> bool {
        lock(&self.view).status.turn.is_none()
    }

    /// Does not wait for a bot that is thinking.
    pub fn view(&self) -> View {
        self.try_check_clock();
        lock(&self.view).clone()
    }

    pub fn act(&self, version: u64, action: Action) -> Result<Update, ApiError> {
        let mut game = lock(&self.game);
        self.check_clock(&mut game);
        if version != game.version {
            let message = "the game has moved on since this page was drawn";
            return Err(ApiError::new(StatusCode::CONFLICT, message));
        }
        let update = game.update(action)?;
        lock(&self.view).apply(update.clone());
        Ok(update)
    }

    /// No clock runs while a bot thinks, so a locked game can be skipped.
    fn try_check_clock(&self) {
        if let Ok(mut game) = self.game.try_lock() {
            self.check_clock(&mut game);
        }
    }

    /// Updates the time in the view, and ends a round whose time is up.
    fn check_clock(&self, game: &mut BrowserGame) {
        if game.end_round_if_late() {
            *lock(&self.view) = game.view();
        }
        lock(&self.view).status.round = game.round();
    }

    /// Whether it has begun, by a move or by its clock, and is not over.
    fn is_under_way(&self) -> bool {
        self.try_check_clock();
        let status = &lock(&self.view).status;
        let is_running = status.round.as_ref().is_some_and(|round| round.is_running);
        status.turn.is_some() && (status.version > 0 || is_running)
    }
}

/// The open games and when each was last used, the latest last.
#[derive(Default)]
pub(super) struct OpenGames(Vec<(Arc<OpenGame>, Instant)>);

impl OpenGames {
    pub fn find(&mut self, id: &str) -> Result<Arc<OpenGame>, ApiError> {
        let game = self.remove(id).ok_or_else(|| {
            ApiError::new(StatusCode::NOT_FOUND, "this game is no longer open")
                .help("start a new one")
        })?;
        self.0.push((game.clone(), Instant::now()));
        Ok(game)
    }

    pub fn remove(&mut self, id: &str) -> Option<Arc<OpenGame>> {
        let index = self.0.iter().position(|(game, _)| game.id == id)?;
        Some(self.0.remove(index).0)
    }

    /// At the limit, it replaces the oldest game that is idle or not under way.
    pub fn add(&mut self, game: OpenGame) -> Result<(), ApiError> {
        if self.0.len() >= MAX_GAMES {
            let spare = self
                .0
                .iter()
                .position(|(game, used)| !game.is_under_way() || used.elapsed() > IDLE);
            self.0.remove(spare.ok_or_else(|| {
                let message = format!("{MAX_GAMES} games are in progress");
                ApiError::new(StatusCode::TOO_MANY_REQUESTS, message)
                    .help("finish one, or close one on the start page")
            })?);
        }
        self.0.push((Arc::new(game), Instant::now()));
        Ok(())
    }

    /// The games that can be continued, the latest first.
    pub fn under_way(&self) -> Vec<Heading> {
        let games = self.0.iter().rev().filter(|(game, _)| game.is_under_way());
        games.map(|(game, _)| lock(&game.view).status.heading.clone()).collect()
    }
}
