//! Standings for programs.

use serde_json::{Value, json};

use crate::store::{Run, Setup};
use crate::tournament::{Row, Standings, Tie};

/// The `standings` of `--json`.
pub(crate) fn rows_json(standings: &Standings, setup: &Setup) -> Vec<Value> {
    let row = |row: &Row| {
        let (entrant, score) = (&setup.roster[row.entrant], &row.score);
        let mut value = json!({
            "rank": row.rank, "name": entrant.name, "label": entrant.label,
            "games": score.games, "wins": score.wins, "draws": score.draws,
            "losses": score.losses, "forfeits": score.forfeits, "points": score.points(),
            "by_seat": row.by_seat,
        });
        if setup.event.format.is_some() {
            value["rating"] = json!(row.rating.map(|rating| rating.value));
            value["low"] = json!(row.rating.map(|rating| rating.low));
            value["high"] = json!(row.rating.map(|rating| rating.high));
            value["byes"] = json!(row.byes);
            value["fails_to_load"] = json!(row.fails_to_load);
            value["commonest_forfeit"] = json!(row.commonest_forfeit.as_ref().map(|cause| {
                let fault = &cause.fault;
                json!({
                    "count": cause.count, "reason": fault.reason(),
                    "message": fault.to_string(), "line": fault.line(),
                })
            }));
        }
        value
    };
    standings.rows.iter().map(row).collect()
}

/// The whole report of a run.
pub(crate) fn standings_json(standings: &Standings, run: &Run) -> Value {
    let (setup, name) = (&run.setup, |entrant: usize| &standings.names[entrant]);
    let tie = |tie: &Tie| match tie {
        Tie::Bye(entrant) => {
            json!({ "players": [name(*entrant)], "winner": name(*entrant), "by": "bye" })
        }
        Tie::Table { duel, decision } => json!({
            "players": duel.entrants.map(name), "points": duel.points,
            "winner": tie.winner().map(name), "by": decision.map(|decision| decision.by),
        }),
    };
    let bracket: Vec<Vec<_>> =
        standings.bracket.iter().map(|round| round.iter().map(tie).collect()).collect();
    json!({
        "run": run.number, "engine": setup.engine, "seed": setup.event.seed,
        "rules": setup.terms.rules.to_string(),
        "format": setup.event.format.as_ref().map(|format| format.name()),
        "complete": standings.is_complete, "games": standings.games, "repeats": standings.repeats,
        "standings": rows_json(standings, setup), "bracket": bracket,
    })
}
