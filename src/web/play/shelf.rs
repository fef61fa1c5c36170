//! The games that are open.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use serde_json::{Value, json};

use super::session::Session;
use super::{Order, lock};
use crate::web::refusal::Refusal;

const MAX_GAMES: usize = 32;
/// After this long untouched, a game under way may be closed to make room.
const IDLE: Duration = Duration::from_secs(30 * 60);

pub(super) struct OpenGame {
    pub id: String,
    pub order: Order,
    /// Locked for as long as a bot thinks.
    pub session: Mutex<Session>,
    /// The latest view, which can be had meanwhile.
    pub view: Mutex<Value>,
}

/// The open games and when each was last used, the latest last.
#[derive(Default)]
pub(super) struct Shelf(Vec<(Arc<OpenGame>, Instant)>);

impl OpenGame {
    fn is_under_way(&self) -> bool {
        let view = lock(&self.view);
        !view["turn"].is_null() && view["version"] != 0
    }
}

impl Shelf {
    pub fn find(&mut self, id: &str) -> Result<Arc<OpenGame>, Refusal> {
        let game = self.remove(id).ok_or_else(|| {
            Refusal::new(StatusCode::NOT_FOUND, "this game is no longer open")
                .help("start a new one")
        })?;
        self.0.push((game.clone(), Instant::now()));
        Ok(game)
    }

    pub fn remove(&mut self, id: &str) -> Option<Arc<OpenGame>> {
        let at = self.0.iter().position(|(game, _)| game.id == id)?;
        Some(self.0.remove(at).0)
    }

    /// On a full shelf it takes the place of the oldest game that nobody would miss.
    pub fn add(&mut self, game: OpenGame) -> Result<(), Refusal> {
        if self.0.len() >= MAX_GAMES {
            let spare = self
                .0
                .iter()
                .position(|(game, used)| !game.is_under_way() || used.elapsed() > IDLE);
            self.0.remove(spare.ok_or_else(|| {
                Refusal::new(
                    StatusCode::TOO_MANY_REQUESTS,
                    format!("{MAX_GAMES} games are under way"),
                )
                .help("finish one, or close one on the start page")
            })?);
        }
        self.0.push((Arc::new(game), Instant::now()));
        Ok(())
    }

    /// The games that can be gone on with, the latest first.
    pub fn under_way(&self) -> Vec<Value> {
        let games = self.0.iter().rev().filter(|(game, _)| game.is_under_way());
        let summary = |view: &Value| json!({ "id": view["id"], "rules": view["rules"], "seats": view["seats"] });
        games.map(|(game, _)| summary(&lock(&game.view))).collect()
    }
}
