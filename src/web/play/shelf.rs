//! The games that are open.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::StatusCode;

use super::open_game::OpenGame;
use super::view::Heading;
use crate::web::refusal::Refusal;

const MAX_GAMES: usize = 32;
/// After this long untouched, a game under way may be closed to make room.
const IDLE: Duration = Duration::from_secs(30 * 60);

/// The open games and when each was last used, the latest last.
#[derive(Default)]
pub(super) struct Shelf(Vec<(Arc<OpenGame>, Instant)>);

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

    /// The games that can be continued, the latest first.
    pub fn under_way(&self) -> Vec<Heading> {
        self.games().filter(|game| game.is_under_way()).map(|game| game.heading()).collect()
    }

    /// The latest first.
    pub fn games(&self) -> impl Iterator<Item = &Arc<OpenGame>> {
        self.0.iter().rev().map(|(game, _)| game)
    }
}
