//! The report of a stored run, as one file or as served. It holds no bot's source.

mod blunder;
mod cast;
mod selection;
mod summary;

use serde_json::Value;

use self::blunder::{Examiner, examiner};
use self::cast::Cast;
use super::assets;
use super::film::Film;
use crate::runner;
use crate::setup::Problem;
use crate::store::{Game, Run, Setup};
use crate::tournament::Standings;

/// A file stays under 10 MB with room for the page's own code.
const MAX_DATA_BYTES: usize = 9_400_000;
/// What a file keeps of the prints of one seat in one game, unless all of them fit with ease.
const FILE_PRINTS: usize = 2048;
/// The positions that the solver may look at for each question: at least, at most, and summed over
/// the games of a file.
const LEAST_NODES: u64 = 1000;
const MOST_NODES: u64 = 200_000;
const FILE_NODES: u64 = 2_000_000;

/// A run, read for its report.
pub(crate) struct Report {
    title: String,
    setup: Setup,
    standings: Standings,
    cast: Cast,
    /// Those that may get a replay, the most wanted first.
    games: Vec<Game>,
}

/// A report whose replays are made as they are asked for.
pub(super) struct Archive {
    report: Report,
    pub summary: String,
}

impl Report {
    pub fn read(run: &Run, standings: Standings, is_anonymous: bool) -> Result<Report, Problem> {
        let stem = run.path().file_stem().filter(|_| !is_anonymous);
        Ok(Report {
            title: stem.map_or("Results".into(), |stem| stem.to_string_lossy().into()),
            cast: if is_anonymous { Cast::anonymous(&run.setup) } else { Cast::named(&run.setup) },
            games: selection::gather(run.games(), &standings)?,
            setup: run.setup.clone(),
            standings,
        })
    }

    /// Who is who in an anonymous report: a line for each bot.
    pub fn key(&self) -> String {
        self.cast.key(&self.setup.roster)
    }

    /// One page that works from disk.
    pub fn html(&self) -> Result<String, Problem> {
        let mut room = MAX_DATA_BYTES.saturating_sub(assets::embeddable(&self.summary(&[])).len());
        let mut examiner = examiner(&self.setup.terms.rules);
        let nodes = (FILE_NODES / self.games.len().max(1) as u64).clamp(LEAST_NODES, MOST_NODES);
        let prints = self.games.iter().flat_map(|game| game.record.prints());
        let is_chatty = prints.map(|print| print.text.len()).sum::<usize>() > room / 4;
        let mut kept = Vec::new();
        for game in &self.games {
            let mut film = self.film(game, &mut examiner, nodes)?;
            if is_chatty {
                film.shorten_prints(FILE_PRINTS);
            }
            let film = assets::embeddable(&film);
            let size = film.len() + self.entry(game).to_string().len() + 2;
            let Some(left) = room.checked_sub(size) else { break };
            room = left;
            kept.push((game, film));
        }
        kept.sort_by_key(|(game, _)| game.place);
        let (games, films): (Vec<_>, Vec<_>) = kept.into_iter().unzip();
        let summary = assets::embeddable(&self.summary(&games));
        Ok(assets::offline_page(
            "report/main.js",
            &[("report", &summary), ("films", &films.join("\n"))],
        ))
    }

    fn film(&self, game: &Game, examiner: &mut Examiner, nodes: u64) -> Result<Film, Problem> {
        let Setup { terms, roster, .. } = &self.setup;
        let frames = runner::frames(&terms.rules, game)?;
        let last = &frames.last().ok_or_else(|| Problem::new("a stored game has no start"))?.scene;
        let (mut film, words) =
            (Film::new(last), last.words.as_ref().and_then(|it| it.all.clone()));
        for frame in frames {
            film.add(frame, roster, game.fixture.seating, self.cast.disclosure);
        }
        film.reveal(words.unwrap_or_default());
        if let Some(blunder) = examiner(&game.record, nodes) {
            film.mark_blunder(blunder.index - game.record.opening as usize, blunder.thrown);
        }
        Ok(film)
    }
}

impl Archive {
    pub fn new(mut report: Report) -> Archive {
        report.games.sort_by_key(|game| game.place);
        let summary: Value = report.summary(&report.games.iter().collect::<Vec<_>>());
        Archive { summary: summary.to_string(), report }
    }

    /// The replay of the game with this place in the summary's list.
    pub fn film(&self, number: usize) -> Option<Result<Film, Problem>> {
        let mut examiner = examiner(&self.report.setup.terms.rules);
        Some(self.report.film(self.report.games.get(number)?, &mut examiner, MOST_NODES))
    }
}
