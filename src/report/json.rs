//! Standings for programs. They are the teacher's, and keep ids and error text.

use serde::Serialize;

use crate::arbiter::{Fault, Reason};
use crate::store::{PublicNames, Run, RunSpec};
use crate::tournament::{BracketSlot, DecidedBy, Row, Score, Standings};

/// The keys that `run`, `merge` and `report` share.
#[derive(Serialize)]
pub(crate) struct StandingsJson<'a> {
    complete: bool,
    planned_games: u64,
    failed_opponents: Vec<RowJson<'a>>,
    zero_point: Option<ZeroPoint<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    settled: Option<bool>,
    standings: Vec<RowJson<'a>>,
    references: Vec<RowJson<'a>>,
}

#[derive(Serialize)]
struct ZeroPoint<'a> {
    rating: f64,
    /// Those whose mean it is. With none, it is that of the rated entrants.
    players: Vec<&'a str>,
}

#[derive(Serialize)]
struct RowJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<usize>,
    name: &'a str,
    label: Option<&'a str>,
    #[serde(flatten)]
    score: Score,
    by_seat: &'a [Score],
    #[serde(flatten)]
    in_tournament: Option<TournamentRow>,
}

#[derive(Serialize)]
struct TournamentRow {
    rating: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    rank_low: Option<usize>,
    rank_high: Option<usize>,
    byes: u32,
    fails_to_load: bool,
    load_failure: Option<FaultJson>,
    commonest_forfeit: Option<CauseJson>,
}

#[derive(Serialize)]
struct CauseJson {
    count: u64,
    #[serde(flatten)]
    fault: FaultJson,
}

#[derive(Serialize)]
pub(super) struct FaultJson {
    reason: Reason,
    message: String,
    line: Option<u32>,
}

impl From<&Fault> for FaultJson {
    fn from(fault: &Fault) -> FaultJson {
        FaultJson { reason: fault.reason(), message: fault.to_string(), line: fault.line() }
    }
}

/// The whole report of a run.
#[derive(Serialize)]
pub(crate) struct ReportJson<'a> {
    run: u32,
    engine: u32,
    seed: u64,
    rules: String,
    format: Option<&'static str>,
    games: u64,
    repeats: u64,
    #[serde(flatten)]
    standings: StandingsJson<'a>,
    bracket: Vec<Vec<SlotJson<&'a str>>>,
    public_names: Vec<PublicName<'a>>,
}

/// A table or a bye of a bracket, with its players as a `P`.
#[derive(Serialize)]
pub(crate) struct SlotJson<P> {
    players: Vec<P>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<[f64; 2]>,
    winner: Option<P>,
    by: Option<WonBy>,
}

/// How the winner went through.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum WonBy {
    Bye,
    #[serde(untagged)]
    Table(DecidedBy),
}

#[derive(Serialize)]
struct PublicName<'a> {
    name: &'a str,
    public_name: &'a str,
}

impl<'a> StandingsJson<'a> {
    pub fn new(standings: &'a Standings, spec: &'a RunSpec) -> StandingsJson<'a> {
        let row = |row| RowJson::new(row, spec);
        let players = standings.anchors.iter().map(|&it| standings.names[it].as_str()).collect();
        let is_rated = standings.rows.iter().any(|row| row.rating.is_some());
        StandingsJson {
            complete: standings.is_complete,
            planned_games: standings.planned_games,
            failed_opponents: standings.failed_opponents().map(row).collect(),
            zero_point: is_rated.then_some(ZeroPoint { rating: standings.zero_point, players }),
            settled: standings.is_settled,
            standings: standings.rows.iter().map(row).collect(),
            references: standings.references.iter().map(row).collect(),
        }
    }
}

impl<'a> RowJson<'a> {
    fn new(row: &'a Row, spec: &'a RunSpec) -> RowJson<'a> {
        let entrant = &spec.lineup.entrants[row.entrant];
        let cause = row.commonest_forfeit.as_ref();
        RowJson {
            rank: (row.rank > 0).then_some(row.rank),
            name: &entrant.name,
            label: entrant.label.as_deref(),
            score: row.score,
            by_seat: &row.by_seat,
            in_tournament: spec.schedule.format.as_ref().map(|_| TournamentRow {
                rating: row.rating.map(|rating| rating.value),
                low: row.rating.map(|rating| rating.low),
                high: row.rating.map(|rating| rating.high),
                rank_low: row.rank_range.map(|[low, _]| low),
                rank_high: row.rank_range.map(|[_, high]| high),
                byes: row.byes,
                fails_to_load: row.fails_to_load,
                load_failure: row.load_fault.as_ref().map(FaultJson::from),
                commonest_forfeit: cause
                    .map(|it| CauseJson { count: it.count, fault: (&it.fault).into() }),
            }),
        }
    }
}

impl<'a> ReportJson<'a> {
    pub fn new(standings: &'a Standings, run: &'a Run, names: &'a PublicNames) -> ReportJson<'a> {
        let (spec, name) = (&run.spec, |entrant: usize| standings.names[entrant].as_str());
        let public = |entrant| PublicName { name: name(entrant), public_name: &names[entrant] };
        ReportJson {
            run: run.number,
            engine: spec.engine,
            seed: spec.schedule.seed,
            rules: spec.rules().to_string(),
            format: spec.schedule.format.as_ref().map(|format| format.name()),
            games: standings.games,
            repeats: standings.repeats,
            standings: StandingsJson::new(standings, spec),
            bracket: bracket_json(standings, name),
            public_names: (0..spec.entrants().len()).map(public).collect(),
        }
    }
}

/// A knockout's rounds, with each entrant as `name` gives it.
pub(crate) fn bracket_json<P>(
    standings: &Standings,
    name: impl Fn(usize) -> P,
) -> Vec<Vec<SlotJson<P>>> {
    let slot = |slot: &BracketSlot| {
        let (players, points, by) = match slot {
            BracketSlot::Bye(entrant) => (vec![name(*entrant)], None, Some(WonBy::Bye)),
            BracketSlot::Table { table, decision } => {
                let by = decision.map(|decision| WonBy::Table(decision.by));
                (table.entrants.map(&name).into(), Some(table.points), by)
            }
        };
        SlotJson { players, points, winner: slot.winner().map(&name), by }
    };
    standings.bracket.iter().map(|round| round.iter().map(slot).collect()).collect()
}
