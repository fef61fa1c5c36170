//! A report as `ttt serve` shows it.

use std::collections::HashMap;

use super::replay::ReportedGame;
use super::{MOST_NODES, Report, selection};
use crate::analysis::blunder::blunder_finder;
use crate::report::Audience;
use crate::store::{Run, StoredGame};
use crate::support::Problem;
use crate::web::assets;

/// A report whose replays are made as they are asked for.
pub(crate) struct ServedReport {
    report: Report,
    audience: Audience,
    /// By address.
    games: HashMap<String, StoredGame>,
    pub(in crate::web) summary: String,
}

impl ServedReport {
    pub fn read(report: Report, run: &Run, audience: Audience) -> Result<ServedReport, Problem> {
        let mut games = selection::gather(report.games(run), &report.standings)?;
        games.sort_by_key(|game| game.index);
        let listed: Vec<_> = games.iter().collect();
        let summary =
            assets::embeddable(&report.summary(audience, &listed, report.standings.games));
        let games = games.into_iter().map(|game| (report.address(&game), game)).collect();
        Ok(ServedReport { report, audience, games, summary })
    }

    pub(in crate::web) fn replay(&self, address: &str) -> Option<Result<ReportedGame, Problem>> {
        let mut finder = blunder_finder(self.report.spec.rules());
        Some(self.report.replay(self.games.get(address)?, self.audience, &mut finder, MOST_NODES))
    }
}
