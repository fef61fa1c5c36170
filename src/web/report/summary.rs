//! All of a report but its replays. Each field is named here, so nothing private slips in.

use serde_json::{Value, json};

use super::{Report, selection};
use crate::report::wording;
use crate::rules::Seat;
use crate::store::Game;
use crate::text;
use crate::tournament::{Crosstable, Duel, Encounter, Row, SwissRound, Tie};
use crate::web::film::Failure;

impl Report {
    /// `games` are those that have a replay.
    pub(super) fn summary(&self, games: &[&Game]) -> Value {
        let (standings, setup) = (&self.standings, &self.setup);
        let mut facts = vec![
            wording::event_title(&setup.event),
            setup.terms.rules.to_string(),
            text::counted(standings.games, "game"),
        ];
        facts.extend((!self.cast.is_anonymous()).then(|| format!("seed {}", setup.event.seed)));
        let selection = ((games.len() as u64) < standings.games).then(|| {
            let (kept, all) = (text::grouped(games.len() as u64), text::grouped(standings.games));
            format!(
                "This report has replays of {kept} of the {all} games: {}.",
                selection::rule(standings)
            )
        });
        let bye = |round: &SwissRound| {
            let points = round.tables.first().map_or(0, |table| table.games);
            round
                .bye
                .map(|entrant| json!({ "entrant": self.cast.number(entrant), "points": points }))
        };
        let round = |ties: &Vec<Tie>| ties.iter().map(|tie| self.tie(tie)).collect::<Value>();
        json!({
            "title": self.title,
            "facts": facts,
            "caveats": wording::caveats(standings, setup),
            "pieces": (!setup.terms.rules.has_rounds()).then_some(&setup.terms.pieces),
            "step_limit": setup.terms.limits.steps,
            "entrants": self.cast.list(&setup.roster),
            "rows": standings.rows.iter().map(|row| self.row(row)).collect::<Value>(),
            "crosstable": standings.crosstable.as_ref().map(|table| self.crosstable(table)),
            "bracket": standings.bracket.iter().map(round).collect::<Value>(),
            "byes": standings.swiss_rounds.iter().map(bye).collect::<Value>(),
            "games": games.iter().map(|game| self.entry(game)).collect::<Value>(),
            "selection": selection,
            "is_complete": standings.is_complete,
        })
    }

    fn row(&self, row: &Row) -> Value {
        let forfeit = row.commonest_forfeit.as_ref().map(|cause| {
            let failure =
                Failure::new(&cause.fault, &self.setup.roster[row.entrant], self.cast.disclosure);
            json!({ "count": cause.count, "failure": failure })
        });
        json!({
            "rank": row.rank, "entrant": self.cast.number(row.entrant), "score": row.score,
            "by_seat": row.by_seat, "byes": row.byes, "rating": row.rating, "forfeit": forfeit,
            "fails_to_load": row.fails_to_load, "peak_share": row.peak_share,
        })
    }

    fn crosstable(&self, table: &Crosstable) -> Value {
        let cell = |met: &Option<Encounter>| {
            met.map_or(json!(0), |it| json!([it.games, it.ahead, it.behind]))
        };
        json!({
            "columns": table.columns.iter().map(|&entrant| self.cast.number(entrant)).collect::<Value>(),
            "cells": table.cells.iter().map(|line| line.iter().map(cell).collect::<Value>()).collect::<Value>(),
        })
    }

    fn tie(&self, tie: &Tie) -> Value {
        let winner = tie.winner().map(|entrant| self.cast.number(entrant));
        match tie {
            Tie::Bye(_) => json!({ "entrants": [winner], "winner": winner }),
            Tie::Table { duel, decision } => json!({
                "entrants": duel.entrants.map(|entrant| self.cast.number(entrant)),
                "points": duel.points,
                "winner": winner,
                "by": decision.map(|decision| decision.by),
            }),
        }
    }

    /// A game's line in the list.
    pub(super) fn entry(&self, game: &Game) -> Value {
        let (seating, outcome) = (game.fixture.seating, game.record.outcome());
        let mut entry = json!({
            "seats": seating.entrants().map(|entrant| self.cast.number(entrant)).collect::<Value>(),
            "places": outcome.places(),
            "points": Seat::all(seating.seats()).map(|seat| outcome.points(seat)).collect::<Value>(),
        });
        if !self.cast.is_anonymous() {
            entry["id"] = game.fixture.id().into();
        }
        if let Some(round) = self.round_of(game) {
            entry["round"] = round.into();
        }
        if !game.record.forfeits().is_empty() {
            entry["forfeits"] = game.record.forfeits().iter().map(|it| it.seat.number()).collect();
        }
        entry
    }

    fn round_of(&self, game: &Game) -> Option<usize> {
        let is_its = |duel: &Duel| {
            duel.entrants.iter().all(|&entrant| game.seat_of(entrant).is_some())
                && (duel.first_number..duel.first_number + duel.games)
                    .contains(&game.fixture.number)
        };
        let is_its_tie = |tie: &Tie| matches!(tie, Tie::Table { duel, .. } if is_its(duel));
        let standings = &self.standings;
        let swiss = standings.swiss_rounds.iter().position(|round| round.tables.iter().any(is_its));
        swiss.or_else(|| standings.bracket.iter().position(|ties| ties.iter().any(is_its_tie)))
    }
}
