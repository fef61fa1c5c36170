//! What a tournament came to, in the form from which every report is drawn.

use super::{BracketSlot, Estimate, ForfeitCause, Score, SwissRound, Tally};
use crate::arbiter::Fault;

/// What a tournament came to. Entrants are given as positions in `names`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Standings {
    /// The roster, with a gauntlet's fixed opponents.
    pub names: Vec<String>,
    /// Best first; those who share a rank are in shuffled order.
    pub rows: Vec<Row>,
    /// A gauntlet's fixed opponents, each with rank 0 and no rating.
    pub opponents: Vec<Row>,
    /// In roster order, each with rank 0.
    pub references: Vec<Row>,
    /// Those whose mean rating is `zero_point`. If there are none, it is the mean of the rated rows.
    pub anchors: Vec<usize>,
    pub zero_point: f64,
    /// In a rated tournament, whether every entrant's range is within the margin.
    pub is_settled: Option<bool>,
    /// `None` for a field too large to draw.
    pub crosstable: Option<Crosstable>,
    /// Empty unless the format is Swiss.
    pub swiss_rounds: Vec<SwissRound>,
    /// The rounds of a knockout so far, the final last. Empty for other formats.
    pub bracket: Vec<Vec<BracketSlot>>,
    pub games: u64,
    /// The fewest games that the tournament can end with.
    pub planned_games: u64,
    /// The games that added no evidence to the ratings.
    pub repeats: u64,
    /// Whether most games had no chance in them, and more of them would be repeats. A longer
    /// `opening` is the fix.
    pub looks_deterministic: bool,
    /// False while games are missing.
    pub is_complete: bool,
}

impl Standings {
    /// The rows, with each reference above the first that has a lower rating.
    pub fn with_references(&self) -> Vec<&Row> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        let value = |row: &Row| row.rating.map_or(f64::MIN, |rating| rating.value);
        for reference in &self.references {
            let above = rows.iter().take_while(|row| value(row) >= value(reference)).count();
            rows.insert(above, reference);
        }
        rows
    }

    /// The fixed opponents and references that forfeited, or failed to load.
    pub fn failed_opponents(&self) -> impl Iterator<Item = &Row> {
        self.opponents
            .iter()
            .chain(&self.references)
            .filter(|row| row.fails_to_load || row.score.forfeits > 0)
    }
}

/// One entrant's line in the standings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub rank: usize,
    /// The best and the worst of its 95% range, if it is ranked and rated.
    pub rank_range: Option<[usize; 2]>,
    pub entrant: usize,
    /// Its points include those of Swiss byes, which are not games.
    pub score: Score,
    pub by_seat: Vec<Score>,
    pub byes: u32,
    /// `None` in a plain match, with no game that counts as evidence, or with nobody else rated.
    pub rating: Option<Estimate>,
    /// Such an entrant's games say nothing of anyone's strength, so the ratings leave them out.
    pub always_forfeits: bool,
    pub fails_to_load: bool,
    pub load_fault: Option<Fault>,
    pub commonest_forfeit: Option<ForfeitCause>,
    /// The share of its budget that a script's costliest move took, from 0 to 1.
    pub peak_share: Option<f64>,
}

/// How each entrant fared against each other.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Crosstable {
    /// The entrants of the rows again, or a gauntlet's fixed opponents.
    pub columns: Vec<usize>,
    /// By row of the standings, then by column. `None` where the two never met.
    pub cells: Vec<Vec<Option<CrosstableCell>>>,
}

/// How one entrant fared in the games that it shared with one opponent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CrosstableCell {
    pub games: u64,
    /// The games in which it had the better place.
    pub ahead: u64,
    /// The games in which the opponent had.
    pub behind: u64,
    pub points: f64,
}

impl Crosstable {
    /// Enough for a heat map of 256 entrants.
    const MAX_CELLS: usize = 256 * 256;

    pub(super) fn new(tally: &Tally, rows: &[Row], columns: Vec<usize>) -> Option<Crosstable> {
        if rows.len() * columns.len() > Crosstable::MAX_CELLS {
            return None;
        }
        let cell = |entrant: usize, opponent: usize| {
            let (own, theirs) =
                (tally.head_to_head(entrant, opponent), tally.head_to_head(opponent, entrant));
            let (games, points) = (own.games, super::score::points(own.parts));
            (games > 0).then_some(CrosstableCell {
                games,
                ahead: own.ahead,
                behind: theirs.ahead,
                points,
            })
        };
        let line = |row: &Row| columns.iter().map(|&other| cell(row.entrant, other)).collect();
        Some(Crosstable { cells: rows.iter().map(line).collect(), columns })
    }
}
