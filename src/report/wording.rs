//! Standings in words and cells, with no layout.

use crate::players::Entrant;
use crate::store::Setup;
use crate::text;
use crate::tournament::{Cause, Duel, Event, Format, Row, Score, Settlement, Standings, Tie};

/// A heading and rows, in which the second column is a player.
pub(crate) struct Cells {
    pub heading: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// "Swiss (7 rounds) of 24 entrants".
pub(crate) fn event_title(event: &Event) -> String {
    let fixed = event.entrants.iter().filter(|entrant| entrant.is_fixed).count();
    let kind = match &event.format {
        None => "Match".into(),
        Some(Format::RoundRobin) => "Round robin".into(),
        Some(Format::Sample { tables }) => {
            format!("Sample ({} each)", text::counted(*tables, "table"))
        }
        Some(Format::Swiss { rounds }) => format!("Swiss ({})", text::counted(*rounds, "round")),
        Some(Format::Gauntlet { .. }) => format!("Gauntlet ({})", text::counted(fixed, "opponent")),
        Some(other) => other.name().into(),
    };
    format!("{kind} of {}", text::counted(event.entrants.len() - fixed, "entrant"))
}

/// Ranks and totals, with byes and ratings if anyone has them.
pub(crate) fn totals(standings: &Standings, roster: &[Entrant]) -> Cells {
    let has_byes = standings.swiss_rounds.iter().any(|round| round.bye.is_some());
    let has_ratings = standings.rows.iter().any(|row| row.rating.is_some());
    let mut heading = vec!["Rank", "Player", "Games", "Wins", "Draws", "Losses", "Forfeits"];
    heading.extend(has_byes.then_some("Byes").into_iter().chain(["Points"]));
    heading.extend(["Rating", "95% range"].into_iter().filter(|_| has_ratings));
    let cells = |row: &Row| {
        let Score { games, wins, draws, losses, forfeits, .. } = row.score;
        let mut cells = vec![row.rank.to_string(), roster[row.entrant].title().into()];
        cells.extend([games, wins, draws, losses, forfeits].map(text::grouped));
        cells.extend(has_byes.then(|| row.byes.to_string()));
        cells.push(points(row.score.points()));
        let rating = row.rating.map_or(["-".into(), "-".into()], |rating| {
            [format!("{:.0}", rating.value), format!("{:.0} to {:.0}", rating.low, rating.high)]
        });
        cells.extend(rating.into_iter().filter(|_| has_ratings));
        cells
    };
    Cells {
        heading: heading.into_iter().map(String::from).collect(),
        rows: standings.rows.iter().map(cells).collect(),
    }
}

/// The points of each row against each column, if the field is small and it is no knockout.
pub(crate) fn crosstable(standings: &Standings, roster: &[Entrant]) -> Option<Cells> {
    const MAX_COLUMNS: usize = 12;
    let table = standings.crosstable.as_ref().filter(|table| table.columns.len() <= MAX_COLUMNS)?;
    let row_of = |entrant| standings.rows.iter().position(|row| row.entrant == entrant);
    let columns = table.columns.iter().map(|&entrant| match row_of(entrant) {
        Some(index) => (index + 1).to_string(),
        None => roster[entrant].title().into(),
    });
    let rows = standings.rows.iter().zip(&table.cells).zip(1..).map(|((row, cells), number)| {
        let cells = cells.iter().map(|cell| cell.map_or("-".into(), |met| points(met.points)));
        [format!("{number}"), roster[row.entrant].title().into()].into_iter().chain(cells).collect()
    });
    standings.bracket.is_empty().then(|| Cells {
        heading: ["#".into(), "Points against".into()].into_iter().chain(columns).collect(),
        rows: rows.collect(),
    })
}

/// Titles, each with its sentences: the rounds of a knockout, then the forfeits if there are any.
pub(crate) fn lists(standings: &Standings, roster: &[Entrant]) -> Vec<(String, Vec<String>)> {
    let round = |ties: &Vec<Tie>| {
        let name = match ties.len() {
            1 => "Final".into(),
            2 => "Semi-finals".into(),
            4 => "Quarter-finals".into(),
            count => format!("Round of {}", 2 * count),
        };
        (name, ties.iter().map(|tie| describe_tie(tie, roster)).collect())
    };
    let forfeits = forfeits(standings, roster);
    let forfeits = (!forfeits.is_empty()).then(|| ("Commonest forfeits".into(), forfeits));
    standings.bracket.iter().map(round).chain(forfeits).collect()
}

fn describe_tie(tie: &Tie, roster: &[Entrant]) -> String {
    let (Duel { entrants, points: scored, steps, .. }, decision) = match tie {
        Tie::Bye(entrant) => return format!("{} has a bye", roster[*entrant].title()),
        Tie::Table { duel, decision } => (duel, decision),
    };
    let won = usize::from(decision.is_some_and(|decision| decision.winner == entrants[1]));
    let [winner, loser] = [won, 1 - won].map(|side| roster[entrants[side]].title());
    let how = match decision.map(|decision| decision.by) {
        None => return format!("{winner} and {loser} have yet to finish"),
        Some(Settlement::Points) => String::new(),
        Some(Settlement::ExtraCycles) => ", after extra games from random openings".into(),
        Some(Settlement::FewerSteps) => {
            let [fewer, more] = [won, 1 - won].map(|side| text::grouped(steps[side]));
            format!(", by fewer steps ({fewer} to {more})")
        }
        Some(Settlement::Lot) => ", by lot".into(),
    };
    format!("{winner} beats {loser} {} to {}{how}", points(scored[won]), points(scored[1 - won]))
}

/// A sentence for each entrant who forfeited or was not paired.
fn forfeits(standings: &Standings, roster: &[Entrant]) -> Vec<String> {
    let describe = |row: &Row| {
        let name = roster[row.entrant].title();
        let Some(Cause { count, fault }) = &row.commonest_forfeit else {
            return row
                .fails_to_load
                .then(|| format!("{name} fails to load, so it was not paired"));
        };
        let share = match row.score.forfeits {
            all if all == *count => text::counted(all, "forfeit"),
            all => format!("{} of {} forfeits", text::grouped(*count), text::grouped(all)),
        };
        let flag = if fault.reason().is_reproducible() { "" } else { ", not reproducible" };
        let message = text::one_line(fault.message(), 200);
        Some(format!("{name}, {share} ({}{flag}): {message}", fault.reason()))
    };
    standings.rows.iter().filter_map(describe).collect()
}

/// What a reader must know so as not to take a tournament's standings for more than they are.
pub(crate) fn caveats(standings: &Standings, setup: &Setup) -> Vec<String> {
    let unfinished = (!standings.is_complete).then(|| {
        format!(
            "Games are missing: these standings count {}.",
            text::counted(standings.games, "game")
        )
    });
    let repeats = match standings.repeats {
        0 => "more games would only repeat these".into(),
        repeats => format!(
            "{} of the {} games were repeats, which earn points but do not narrow the ratings",
            text::grouped(repeats),
            text::grouped(standings.games)
        ),
    };
    let cure = match setup.event.opening {
        _ if setup.terms.rules.has_rounds() => "Leave out `letters` to deal new grids.".into(),
        opening => format!("To vary the games, set `opening: {}`.", opening + 2),
    };
    let deterministic = (standings.looks_deterministic && setup.event.format.is_some())
        .then(|| format!("Most of these bots are deterministic, so {repeats}. {cure}"));
    unfinished.into_iter().chain(deterministic).collect()
}

fn points(points: f64) -> String {
    let tenths = (points * 10.0).round() as u64;
    format!("{}.{}", text::grouped(tenths / 10), tenths % 10)
}
