//! All of a report but its replays. Each field is named here, so nothing private gets in.
//! `assets/report/data.js` describes them. Entrants are given as positions in `entrants`.

use std::collections::HashMap;

use serde::Serialize;

use super::selection::{self, ShownFaults};
use super::{Report, disclosure};
use crate::report::wording::{self, StandingsText};
use crate::report::{Audience, SlotJson, bracket_json};
use crate::rules::{Piece, Seat};
use crate::store::StoredGame;
use crate::support::text;
use crate::tournament::{
    BracketSlot, CrosstableCell, Estimate, Row, Score, SwissRound, TableScore,
};
use crate::web::replay::Failure;

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    title: &'a str,
    is_private: bool,
    owner: Option<usize>,
    facts: Vec<String>,
    warnings: Vec<String>,
    public_warnings: Vec<String>,
    repeats_note: Option<String>,
    rating_note: Option<String>,
    zero_point: f64,
    pieces: Option<&'a [Piece]>,
    step_limit: u64,
    entrants: Vec<EntrantView<'a>>,
    rows: Vec<RowView<'a>>,
    opponents: Vec<RowView<'a>>,
    references: Vec<RowView<'a>>,
    is_ranked_by_rating: bool,
    columns: Option<Vec<usize>>,
    bracket: Vec<Vec<SlotJson<usize>>>,
    byes: Vec<Option<Bye>>,
    games: Vec<Entry<'a>>,
    selection: Option<String>,
    is_complete: bool,
}

#[derive(Serialize)]
struct EntrantView<'a> {
    name: &'a str,
    address: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
}

#[derive(Serialize)]
struct RowView<'a> {
    rank: usize,
    rank_range: Option<[usize; 2]>,
    entrant: usize,
    score: Score,
    byes: u32,
    rating: Option<Estimate>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fails_to_load: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    load_failure: Option<Failure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<CauseView>,
    #[serde(flatten)]
    details: Option<Details<'a>>,
}

#[derive(Serialize)]
struct CauseView {
    count: u64,
    failure: Failure,
    game: Option<usize>,
}

/// An entrant's own page has these of no other, or all the pages together would grow with the
/// cube of the field.
#[derive(Serialize)]
struct Details<'a> {
    by_seat: &'a [Score],
    peak_share: Option<f64>,
    /// By column: games, ahead and behind.
    against: Vec<Option<[u64; 3]>>,
}

#[derive(Serialize)]
struct Bye {
    entrant: usize,
    points: u64,
}

/// A game's line in the list.
#[derive(Serialize)]
pub(super) struct Entry<'a> {
    address: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<usize>,
    seats: Vec<usize>,
    places: &'a [u8],
    points: Vec<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    forfeits: Vec<Seat>,
}

impl Report {
    /// `games` are those that have a replay, of the `total` that are meant for this audience.
    pub(super) fn summary<'a>(
        &'a self,
        audience: Audience,
        games: &[&'a StoredGame],
        total: u64,
    ) -> Summary<'a> {
        let (standings, spec) = (&self.standings, &self.spec);
        let wording_for =
            |audience| StandingsText::new(standings, spec, &self.naming.names, audience);
        let wording = wording_for(audience);
        let is_private = audience == Audience::Teacher;
        let mut facts = vec![
            wording::schedule_title(&spec.schedule),
            spec.rules().to_string(),
            text::counted(standings.games, "game"),
        ];
        facts.extend(is_private.then(|| format!("seed {}", spec.schedule.seed)));
        let selection = ((games.len() as u64) < total).then(|| {
            let (kept, all) = (text::grouped(games.len() as u64), text::grouped(total));
            let rule = selection::rule(standings);
            format!("This report has replays of {kept} of the {all} games: {rule}.")
        });

        let (shown, mut examples) = (ShownFaults::new(standings), HashMap::new());
        for (number, game) in games.iter().enumerate() {
            shown.in_game(game).for_each(|entrant| _ = examples.entry(entrant).or_insert(number));
        }
        let row = |row: &'a Row, cells: &[Option<CrosstableCell>]| {
            self.row(row, cells, examples.get(&row.entrant).copied(), audience)
        };
        let crosstable = standings.crosstable.as_ref();
        let cells = |at: usize| crosstable.map_or(&[][..], |table| &table.cells[at]);
        Summary {
            title: &self.title,
            is_private,
            owner: self.order.iter().position(|&it| audience == Audience::Entrant(it)),
            facts,
            warnings: wording.warnings(),
            public_warnings: wording_for(Audience::Public).warnings(),
            repeats_note: wording.repeats_note(),
            rating_note: wording.rating_note(),
            zero_point: standings.zero_point,
            pieces: spec.rules().spec().has_pieces.then_some(&spec.lineup.config.pieces),
            step_limit: spec.lineup.config.limits.steps,
            entrants: self.order.iter().map(|&entrant| self.entrant(entrant, audience)).collect(),
            rows: standings.rows.iter().enumerate().map(|(at, it)| row(it, cells(at))).collect(),
            opponents: standings.opponents.iter().map(|it| row(it, &[])).collect(),
            references: standings.references.iter().map(|it| row(it, &[])).collect(),
            is_ranked_by_rating: standings.is_settled.is_some(),
            columns: crosstable.map(|it| it.columns.iter().map(|&it| self.numbers[it]).collect()),
            bracket: bracket_json(standings, |entrant| self.numbers[entrant]),
            byes: standings.swiss_rounds.iter().map(|round| self.bye(round)).collect(),
            games: games.iter().map(|game| self.entry(game, audience)).collect(),
            selection,
            is_complete: standings.is_complete,
        }
    }

    fn entrant(&self, entrant: usize, audience: Audience) -> EntrantView<'_> {
        let (name, id) = (&self.naming.names[entrant], self.spec.entrants()[entrant].name.as_str());
        let id = (audience == Audience::Teacher && id != name).then_some(id);
        EntrantView { name, address: &self.naming.addresses[entrant], id }
    }

    fn row<'a>(
        &self,
        row: &'a Row,
        cells: &[Option<CrosstableCell>],
        example: Option<usize>,
        audience: Audience,
    ) -> RowView<'a> {
        let entrant = &self.spec.entrants()[row.entrant];
        let failure = |fault| {
            let fault = self.fault_for(audience, row.entrant, fault);
            Failure::new(&fault, entrant, disclosure(audience, row.entrant))
        };
        let cell = |met: &Option<CrosstableCell>| met.map(|it| [it.games, it.ahead, it.behind]);
        let has_details = audience == Audience::Public || audience.sees(row.entrant);
        RowView {
            rank: row.rank,
            rank_range: row.rank_range,
            entrant: self.numbers[row.entrant],
            score: row.score,
            byes: row.byes,
            rating: row.rating.map(|Estimate { value, low, high }| Estimate {
                value: value.round(),
                low: low.round(),
                high: high.round(),
            }),
            fails_to_load: row.fails_to_load,
            load_failure: row.load_fault.as_ref().map(failure),
            forfeit: row.commonest_forfeit.as_ref().map(|cause| CauseView {
                count: cause.count,
                failure: failure(&cause.fault),
                game: example,
            }),
            details: has_details.then(|| Details {
                by_seat: &row.by_seat,
                peak_share: row.peak_share,
                against: cells.iter().map(cell).collect(),
            }),
        }
    }

    fn bye(&self, round: &SwissRound) -> Option<Bye> {
        let points = self.spec.schedule.games_per_table();
        round.bye.map(|entrant| Bye { entrant: self.numbers[entrant], points })
    }

    pub(super) fn entry<'a>(&self, game: &'a StoredGame, audience: Audience) -> Entry<'a> {
        let (seating, outcome) = (game.fixture.seating, &game.record.outcome);
        Entry {
            address: self.address(game),
            id: (audience == Audience::Teacher).then(|| game.fixture.id()),
            round: self.round_of(game),
            seats: seating.entrants().map(|entrant| self.numbers[entrant]).collect(),
            places: outcome.places(),
            points: Seat::all(seating.seats()).map(|seat| outcome.points(seat)).collect(),
            forfeits: game.record.forfeits().iter().map(|forfeit| forfeit.seat).collect(),
        }
    }

    fn round_of(&self, game: &StoredGame) -> Option<usize> {
        let is_its = |table: &TableScore| {
            table.entrants.iter().all(|&entrant| game.seat_of(entrant).is_some())
                && (table.first_number..table.first_number + table.games)
                    .contains(&game.fixture.number)
        };
        let is_its_slot =
            |slot: &BracketSlot| matches!(slot, BracketSlot::Table { table, .. } if is_its(table));
        let standings = &self.standings;
        let swiss = standings.swiss_rounds.iter().position(|round| round.tables.iter().any(is_its));
        swiss.or_else(|| standings.bracket.iter().position(|slots| slots.iter().any(is_its_slot)))
    }
}
