//! Everything that decides who plays whom.

use super::Pairing;
use crate::arbiter::Fault;
use crate::rules::seed;

/// The `format` of a match file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Rounds go on until every rating is known to within `margin`, or a budget is spent.
    Rated { margin: u32, max_games: Option<u64>, max_steps: Option<u64> },
    /// Every group of entrants shares a table once.
    RoundRobin,
    /// Each entrant sits at this many tables, rounded up until all sit equally often.
    Sample { tables: u32 },
    /// Each round pairs entrants who have about the same points.
    Swiss { rounds: u32 },
    /// The loser of each table is out.
    Knockout,
    /// A knockout of the `top` entrants of the results file `from`.
    Playoff { from: String, top: u32 },
    /// Each entrant meets these players and nobody else.
    Gauntlet { against: Vec<String> },
}

impl Format {
    pub const MAX_ROUNDS: u32 = super::size::MAX_ROUNDS;
    pub const USUAL_MARGIN: u32 = 15;

    pub fn name(&self) -> &'static str {
        match self {
            Format::Rated { .. } => "Rated",
            Format::RoundRobin => "RoundRobin",
            Format::Sample { .. } => "Sample",
            Format::Swiss { .. } => "Swiss",
            Format::Knockout => "Knockout",
            Format::Playoff { .. } => "Playoff",
            Format::Gauntlet { .. } => "Gauntlet",
        }
    }

    /// Whether a round's tables follow from the results of the rounds before it.
    pub fn depends_on_results(&self) -> bool {
        !matches!(self, Format::RoundRobin | Format::Sample { .. } | Format::Gauntlet { .. })
    }
}

/// What a tournament needs to know of a player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Participant {
    /// No two entrants have the same name.
    pub name: String,
    /// Whether its work is counted in steps.
    pub is_script: bool,
    pub fails_to_load: bool,
    /// Why it does. Results of format 1 do not say.
    pub load_fault: Option<Fault>,
    /// Whether it is there to measure the others by, and has no rank.
    pub is_fixed: bool,
    /// Whether such a player is rated and paired as the others are, unlike a gauntlet's opponents.
    pub is_reference: bool,
    /// Its own budget for one move.
    pub step_limit: Option<u64>,
}

impl Participant {
    pub(super) fn is_gauntlet_opponent(&self) -> bool {
        self.is_fixed && !self.is_reference
    }
}

/// An entrant stands for its name where a [`Pairing`] is seeded.
impl AsRef<str> for Participant {
    fn as_ref(&self) -> &str {
        &self.name
    }
}

/// A plain match or a tournament, as it was asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ScheduleConfig {
    /// `None` is a plain match, with everyone at one table.
    pub format: Option<Format>,
    pub seed: u64,
    /// The roster. Its order is the first seating of a plain match and the seeding of a playoff,
    /// best first. Elsewhere it changes nothing.
    pub entrants: Vec<Participant>,
    pub seats: usize,
    /// Games per table. A tournament rounds them up to whole cycles, so 1 is always the default.
    pub games: u64,
    pub opening: u32,
    /// The opening of the cycles that decide a tied table in a knockout.
    pub tiebreak_opening: u32,
    /// Whether each cycle is dealt a board of its own, which is then part of the opening.
    pub deals_boards: bool,
    /// A script's budget for one move.
    pub step_limit: u64,
}

impl ScheduleConfig {
    /// The games that a table really plays.
    pub fn games_per_table(&self) -> u64 {
        let cycle =
            if self.format.is_some() { Pairing::cycle_length(self.seats) as u64 } else { 1 };
        self.games.checked_next_multiple_of(cycle).unwrap_or(u64::MAX)
    }

    /// Its format, if that has rounds which depend on results. Such games cannot be sharded.
    pub fn multi_round_format(&self) -> Option<&Format> {
        self.format.as_ref().filter(|format| format.depends_on_results())
    }

    /// The roster in shuffled order. Each entrant's key depends on the seed and its own name,
    /// so adding or removing one leaves the others in their order.
    pub(super) fn shuffled(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.entrants.len()).collect();
        if self.format.is_some() {
            order.sort_by_cached_key(|&entrant| {
                let name = self.entrants[entrant].name.as_str();
                (seed::named(self.seed, "lot", [name]), name)
            });
        }
        order
    }

    /// Whether the entrant is given games. Unless everyone meets everyone, a bot that fails to
    /// load would be a free win for those who happen to meet it.
    pub(super) fn is_paired(&self, entrant: usize) -> bool {
        !self.entrants[entrant].fails_to_load
            || matches!(self.format, None | Some(Format::RoundRobin))
    }

    /// Whether all tables get the same openings in the same order.
    pub fn shares_openings(&self) -> bool {
        matches!(self.format, Some(Format::Rated { .. }))
    }
}
