//! What the page is told of an open game.

use std::time::Instant;

use serde_json::{Value, json};

use super::session::Session;
use crate::games::words::Puzzle;
use crate::rules::scene::Scene;
use crate::rules::{Cell, Seat};
use crate::web::film::Film;

impl Session {
    pub fn view(&mut self, id: &str) -> Value {
        let (turn, terms) = (self.game.turn(), &self.plan.terms);
        let seats = self.plan.roster.iter().zip(&terms.pieces).map(|(entrant, piece)| {
            json!({
                "name": entrant.title(),
                "piece": self.dealt.is_none().then_some(piece),
                "is_person": entrant.is_human(),
            })
        });
        let is_persons_turn = turn.is_some_and(|seat| self.entrant(seat).is_human());
        let Scene { width, tiles, .. } = self.game.scene(None);
        let tiles = tiles.iter().enumerate();
        let playable = tiles.filter(|(_, tile)| tile.playable && is_persons_turn).map(|(at, _)| at);
        let is_hidden =
            self.dealt.is_some() && self.people() > 0 && turn.is_some() && self.round.is_none();
        let mut film = self.visible_film(turn);
        if is_hidden {
            film.cover_tiles();
        }
        let left = self.round.map(|(_, end)| end.saturating_duration_since(Instant::now()));
        json!({
            "id": id,
            "version": self.version,
            "rules": terms.rules.to_string(),
            "seed": self.plan.seed.to_string(),
            "seats": seats.collect::<Vec<_>>(),
            "film": film,
            "turn": turn,
            "places": turn.is_none().then(|| self.game.record().outcome().places().to_vec()),
            "playable": playable.collect::<Vec<_>>(),
            "can_undo": self.can_undo(),
            "hint": self.hint.as_ref().map(|(cell, advice)| json!({ "cell": cell.index(width), "advice": advice })),
            "round": self.dealt.as_ref().map(|dealt| json!({
                "milliseconds": left.unwrap_or(self.plan.clock).as_millis() as u64,
                "is_running": left.is_some(),
                "ran_out": self.ran_out_of_time,
                "neighbours": neighbours(dealt.puzzle()),
            })),
            "records": self.stakes.lines.iter().map(|(_, line)| line).collect::<Vec<_>>(),
            "warnings": self.plan.context.warnings.iter().chain(&self.stakes.warning).collect::<Vec<_>>(),
        })
    }

    /// Until a word game is over, a person is shown their own words and nobody else's.
    fn visible_film(&self, turn: Option<Seat>) -> Film {
        let mut film = self.film.clone();
        if turn.is_none() {
            film.reveal(
                self.game.scene(None).words.and_then(|sheet| sheet.all).unwrap_or_default(),
            );
        } else if self.dealt.is_some() {
            let is_shown =
                |seat| self.people() == 0 || self.round.is_some_and(|(own, _)| own == seat);
            film.keep_only(is_shown);
            for seat in Seat::all(self.plan.roster.len()).filter(|&seat| is_shown(seat)) {
                let found = self
                    .game
                    .scene(Some(seat))
                    .words
                    .and_then(|mut it| it.found[seat.index()].take());
                film.reveal(found.unwrap_or_default());
            }
        }
        film
    }
}

/// By tile, the tiles with which a path may go on.
fn neighbours(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let cells = || Cell::all(puzzle.width(), puzzle.height());
    let after = |from| {
        let next = cells().filter(|&to| puzzle.trace(&[from, to]).is_ok());
        next.map(|to| to.index(puzzle.width())).collect()
    };
    cells().map(after).collect()
}
