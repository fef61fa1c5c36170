//! What a reader must know so as not to take standings for more than they are.

use super::wording::StandingsText;
use crate::support::text;
use crate::tournament::{Row, ZERO_POINT};

impl StandingsText<'_> {
    /// Sentences for above the standings: that games are missing, and each failed opponent.
    pub fn warnings(&self) -> Vec<String> {
        let failed = self.standings.failed_opponents().map(|row| self.failed_opponent(row));
        self.missing_games().into_iter().chain(failed).collect()
    }

    fn missing_games(&self) -> Option<String> {
        let standings = self.standings;
        // A knockout plays on while a table is tied.
        let more = if standings.bracket.is_empty() { "" } else { " or more" };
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
        let sentence = format!("The fixed opponent {name} {what}{}", self.message(row, fault));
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
        is_rated.then(|| format!("{ZERO_POINT} is {whose}"))
    }

    /// How to read the ratings, for below the standings.
    pub fn rating_note(&self) -> Option<String> {
        let mut rows = self.standings.rows.iter().chain(&self.standings.opponents);
        let left_out = match rows.any(|row| row.always_forfeits) {
            true => " They leave out the games of a bot that always forfeits.",
            false => "",
        };
        self.zero_point().map(|zero| format!("Ratings are on the Elo scale: {zero}.{left_out}"))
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
        let fix = match spec.schedule.opening {
            _ if !spec.rules().is_board_game() => "Leave out `letters` to deal new grids.".into(),
            opening => format!("To vary the games, set `opening: {}`.", opening + 2),
        };
        (standings.looks_deterministic && spec.schedule.format.is_some())
            .then(|| format!("Most of these bots are deterministic, so {repeats}. {fix}"))
    }
}
