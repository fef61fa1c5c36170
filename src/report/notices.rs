//! The warnings and notes that go with standings.

use super::wording::StandingsText;
use crate::arbiter::Deal;
use crate::support::text;
use crate::tournament::{Format, Row};

impl StandingsText<'_> {
    /// Sentences for above the standings: that games are missing, and each failed opponent.
    pub fn warnings(&self) -> Vec<String> {
        let failed = self.standings.failed_opponents().map(|row| self.failed_opponent(row));
        self.missing_games().into_iter().chain(failed).collect()
    }

    fn missing_games(&self) -> Option<String> {
        let standings = self.standings;
        // A knockout plays on while a table is tied, and a rated tournament while it is in doubt.
        let more = if standings.bracket.is_empty() && standings.is_settled.is_none() {
            ""
        } else {
            " or more"
        };
        (!standings.is_complete).then(|| {
            format!(
                "Games are missing: the run is not finished, and these standings count {} of its \
                 {}{more}.",
                text::grouped(standings.games),
                text::counted(standings.planned_games, "game")
            )
        })
    }

    fn failed_opponent(&self, row: &Row) -> String {
        let name = &self.names[row.entrant];
        let (what, fault) = match &row.commonest_forfeit {
            Some(cause) => (
                format!(
                    "forfeited {} of its {} ({}), so points against it may not be earned",
                    text::grouped(row.score.forfeits),
                    text::counted(row.score.games, "game"),
                    cause.fault.reason()
                ),
                Some(&cause.fault),
            ),
            None => ("fails to load, so nobody met it".into(), row.load_fault.as_ref()),
        };
        let is_reference = self.spec.schedule.entrants[row.entrant].is_reference;
        let role = if is_reference { "reference" } else { "fixed opponent" };
        let sentence = format!("The {role} {name} {what}{}", self.message(row, fault));
        if sentence.ends_with('.') { sentence } else { sentence + "." }
    }

    /// Whose rating is the zero point, if anyone is rated.
    pub fn zero_point(&self) -> Option<String> {
        let names = self.standings.anchors.iter().map(|&entrant| &self.names[entrant]);
        let whose = match (names.len(), text::listed(names, "and")) {
            (0, _) => "the mean of the rated entrants".into(),
            (1, name) => format!("the rating of {name}"),
            (_, names) => format!("the mean of {names}"),
        };
        let is_rated = self.standings.rows.iter().any(|row| row.rating.is_some());
        is_rated.then(|| format!("{} is {whose}", self.standings.zero_point))
    }

    /// How to read the ratings, for below the standings.
    pub fn rating_note(&self) -> Option<String> {
        let mut rows = self.standings.rows.iter().chain(&self.standings.opponents);
        let left_out = match rows.any(|row| row.always_forfeits) {
            true => " They leave out the games of a bot that always forfeits.",
            false => "",
        };
        let scale = format!("Ratings are on the Elo scale: {}.{left_out}", self.zero_point()?);
        let notes = [Some(scale), self.ties_note(), self.unsettled_note()];
        Some(Vec::from_iter(notes.into_iter().flatten()).join("\n"))
    }

    /// Says so if there are entrants whom the games cannot tell apart.
    fn ties_note(&self) -> Option<String> {
        let ranges = Vec::from_iter(self.standings.rows.iter().filter_map(|row| row.rank_range));
        let could_lead = ranges.iter().filter(|[best, _]| *best == 1).count();
        let lead = match could_lead {
            _ if ranges.iter().all(|[best, worst]| best == worst) => return None,
            all if all == ranges.len() => {
                return Some("These games cannot tell the entrants apart.".into());
            }
            0 | 1 => String::new(),
            2 => " Either of two could be the strongest.".into(),
            some => format!(" Any of {some} entrants could be the strongest."),
        };
        Some(format!(
            "These games cannot tell some entrants apart, so their ranks are ranges.{lead}"
        ))
    }

    fn unsettled_note(&self) -> Option<String> {
        let standings = self.standings;
        let Some(Format::Rated { margin, .. }) = self.spec.schedule.format else { return None };
        let ratings = standings.rows.iter().filter_map(|row| row.rating);
        let wide = ratings.filter(|it| it.high - it.value > margin.into()).count();
        (standings.is_complete && wide > 0).then(|| {
            format!(
                "The margin of {margin} was not reached for {}: a budget was spent, or only repeats \
                 or one-sided games were left.",
                text::counted(wide, "entrant")
            )
        })
    }

    /// Advice for a tournament in which more games would tell nothing.
    pub fn repeats_note(&self) -> Option<String> {
        let (standings, spec) = (self.standings, self.spec);
        let repeats = match standings.repeats {
            0 => "more games would only repeat these".into(),
            repeats => format!(
                "{} of the {} games were repeats, which earn points but do not narrow the ratings",
                text::grouped(repeats),
                text::grouped(standings.games)
            ),
        };
        let fix = match (spec.rules().spec().fixed_board, spec.schedule.opening) {
            (Some(option), _) => format!(" Leave out `{}` to deal new grids.", option.name),
            _ if !spec.rules().is_board_game() => String::new(),
            (_, Deal::FROM_BOOK) => " To vary the games, add openings to the book.".into(),
            (_, opening) => format!(" To vary the games, set `opening: {}`.", opening + 2),
        };
        (standings.looks_deterministic && spec.schedule.format.is_some())
            .then(|| format!("Most of these bots are deterministic, so {repeats}.{fix}"))
    }
}
