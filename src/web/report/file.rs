//! A report as one page that works from disk, or as one for each entrant.

use super::{MOST_NODES, Report, selection};
use crate::analysis::blunder::{BlunderFinder, blunder_finder};
use crate::report::Audience;
use crate::store::{Run, StoredGame};
use crate::support::Problem;
use crate::web::assets;

/// A file stays under 10 MB with room for the page's own code.
const MAX_DATA_BYTES: usize = 9_400_000;
/// What a file keeps of the prints of one seat in one game, unless all of them fit with ease.
const FILE_PRINTS: usize = 2048;
/// The fewest positions that the solver may look at for one question.
const LEAST_NODES: u64 = 1000;
/// The same summed over a question for each game: of one page, and of all the entrants' pages.
const PAGE_NODES: u64 = 2_000_000;
const CLASS_NODES: u64 = 20_000_000;

/// The games of one page.
struct Contents {
    audience: Audience,
    /// Those that may get a replay, the most wanted first.
    games: Vec<StoredGame>,
    /// How many it would have with room for all.
    total: u64,
    /// The solver's budget for one question.
    nodes: u64,
}

impl Report {
    /// The page of the whole run.
    pub fn html(&self, run: &Run, audience: Audience) -> Result<String, Problem> {
        let games = selection::gather(self.games(run), &self.standings)?;
        let nodes = nodes_each(PAGE_NODES, games.len());
        let contents = Contents { audience, games, total: self.standings.games, nodes };
        self.page(&contents, &mut blunder_finder(self.spec.rules()))
    }

    /// Gives `take` each of `entrants` with a page of the standings and their own games.
    pub fn html_for_each(
        &self,
        run: &Run,
        entrants: &[usize],
        mut take: impl FnMut(usize, String) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let mut indices = vec![Vec::new(); self.spec.entrants().len()];
        for game in self.games(run) {
            let game = game?;
            game.fixture.seating.entrants().for_each(|entrant| indices[entrant].push(game.index));
        }
        let nodes = nodes_each(CLASS_NODES, entrants.iter().map(|&it| indices[it].len()).sum());
        let mut finder = blunder_finder(self.spec.rules());
        for &entrant in entrants {
            let own = indices[entrant].iter().map(|&index| run.game_at(index));
            let (total, games) = (own.len() as u64, selection::gather(own, &self.standings)?);
            let contents = Contents { audience: Audience::Entrant(entrant), games, total, nodes };
            take(entrant, self.page(&contents, &mut finder)?)?;
        }
        Ok(())
    }

    fn page(&self, contents: &Contents, finder: &mut BlunderFinder) -> Result<String, Problem> {
        let Contents { audience, ref games, total, nodes } = *contents;
        let summary =
            |games: &[&StoredGame]| assets::embeddable(&self.summary(audience, games, total));
        let mut room = MAX_DATA_BYTES.saturating_sub(summary(&[]).len());
        let printed = |game: &StoredGame| -> usize {
            let prints = game.record.prints().iter();
            let shown = prints.filter(|it| audience.sees(game.fixture.seating.entrant(it.seat)));
            shown.map(|print| print.text.len()).sum()
        };
        let is_chatty = games.iter().map(printed).sum::<usize>() > room / 4;
        let mut kept = Vec::new();
        for game in games {
            let mut replay = self.replay(game, audience, finder, nodes)?;
            if is_chatty {
                replay.replay.shorten_prints(FILE_PRINTS);
            }
            let line = assets::embeddable(&replay).into_boxed_str();
            let size = line.len() + assets::embeddable(&self.entry(game, audience)).len() + 2;
            let Some(left) = room.checked_sub(size) else { break };
            room = left;
            kept.push((game, line));
        }
        kept.sort_by_key(|(game, _)| game.index);
        let (games, lines): (Vec<_>, Vec<_>) = kept.into_iter().unzip();
        let replays = lines.join("\n");
        drop(lines);
        let data = [("report", &*summary(&games)), ("replays", &replays)];
        Ok(assets::offline_page("report/main.js", &data))
    }
}

fn nodes_each(budget: u64, games: usize) -> u64 {
    (budget / games.max(1) as u64).clamp(LEAST_NODES, MOST_NODES)
}
