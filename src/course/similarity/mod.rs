//! Finds bots that may be copies of one another, by their code and by their play.

pub(crate) mod code;
mod exact;
mod flags;
mod given;
mod page;
mod play;
#[cfg(test)]
mod tests;

pub(super) use exact::{fingerprint, handed_out};
pub(super) use flags::copy_flags;
pub(crate) use page::page;
pub(crate) use play::PlayMatch;

use self::code::{Code, Files};
use self::play::{Play, Questions};
use super::Candidate;
use crate::arbiter::Reason;
use crate::bots::Program;
use crate::executor::{Executor, GameConfig, WorkerError};
use crate::support::text;

/// A pair with this score is flagged.
pub(crate) const FLAGGED: f32 = 0.35;
/// The steps for comparing a whole class by play, unless others are given.
pub(crate) const DEFAULT_STEPS: u64 = 2_000_000_000;
/// How many pairs are kept, unless more are flagged.
const MOST_PAIRS: usize = 1000;

/// What a class is compared against, beside itself.
#[derive(Default)]
pub(crate) struct Background {
    /// The bots of earlier years, which are not compared with one another.
    pub past: Vec<Candidate>,
    /// What the class was given, beside the scripts that come with `ttt`.
    pub starters: Vec<Program>,
}

/// The bots to compare.
pub(crate) struct SimilarityCheck<'a> {
    pub class: &'a [Candidate],
    pub background: &'a Background,
    pub config: &'a GameConfig,
    pub seed: u64,
    /// For all bots' moves together. With none, only code is compared.
    pub steps: u64,
}

/// Two bots, and how alike they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    /// Indices of the class, and then of the past bots. The first is the lower.
    pub bots: [usize; 2],
    /// The higher of the scores by code and by play.
    pub score: f32,
    pub code: f32,
    /// `None` unless they mostly make the same moves.
    pub play: Option<PlayMatch>,
}

/// What a check found.
pub(crate) struct Similarity<'a> {
    /// The class, and then the past bots.
    pub bots: Vec<&'a Candidate>,
    /// Most alike first.
    pub pairs: Vec<Pair>,
    /// The bots that failed in most positions, with the reason.
    pub failures: Vec<(usize, Reason)>,
    class: usize,
    code: Code,
}

impl Pair {
    pub fn is_flagged(&self) -> bool {
        self.score >= FLAGGED
    }
}

fn files(program: &Program) -> Files<'_> {
    program.source().iter().flat_map(|it| it.files.values()).map(String::as_str).collect()
}

fn files_of(bot: &Candidate) -> Files<'_> {
    bot.entrant.program().map(files).unwrap_or_default()
}

impl<'a> SimilarityCheck<'a> {
    /// Compares every pair, and calls `on_bot` after each bot has been asked for moves.
    pub fn run(
        &self,
        executor: &Executor,
        on_bot: impl Fn() + Sync,
    ) -> Result<Similarity<'a>, WorkerError> {
        let Background { past, starters } = self.background;
        let bots = Vec::from_iter(self.class.iter().chain(past));
        let built_in = given::scripts().iter().map(|it| vec![it.source.as_str()]);
        let given = built_in.chain(starters.iter().map(files));
        let code =
            Code::new(&Vec::from_iter(bots.iter().map(|it| files_of(it))), &Vec::from_iter(given));
        let is_asked = |bot: usize| code.has_own(bot) && bots[bot].problem().is_none();
        let asked =
            (0..bots.len()).map(|bot| bots[bot].entrant.program().filter(|_| is_asked(bot)));
        let &SimilarityCheck { config, seed, steps, .. } = self;
        let play = Play::new(
            Questions { config, bots: asked.collect(), starters, seed, steps },
            executor,
            on_bot,
        )?;

        let prints = Vec::from_iter(bots.iter().map(|bot| exact::fingerprints(bot)));
        let (mut pairs, mut room) = (Vec::new(), 2 * MOST_PAIRS);
        for one in 0..self.class.len() {
            let overlaps = code.overlaps(one);
            let matches = play.matches(one, |other| overlaps[other] >= FLAGGED);
            for other in one + 1..bots.len() {
                let is_same = code.is_substantial(one) && prints[one] == prints[other];
                let (code, play) = (if is_same { 1.0 } else { overlaps[other] }, matches[other]);
                let score = code.max(play.map_or(0.0, |it| it.score));
                pairs.push(Pair { bots: [one, other], score, code, play });
            }
            if pairs.len() > room {
                keep_most_alike(&mut pairs);
                room = 2 * pairs.len();
            }
        }
        keep_most_alike(&mut pairs);
        let failures = (0..bots.len()).filter_map(|bot| Some((bot, play.failure(bot)?))).collect();
        Ok(Similarity { bots, pairs, failures, class: self.class.len(), code })
    }
}

fn keep_most_alike(pairs: &mut Vec<Pair>) {
    pairs.sort_by(|a, b| b.score.total_cmp(&a.score).then(b.code.total_cmp(&a.code)));
    pairs.truncate(pairs.partition_point(Pair::is_flagged).max(MOST_PAIRS));
}

impl Similarity<'_> {
    pub fn is_past(&self, bot: usize) -> bool {
        bot >= self.class
    }

    /// What the teacher is shown. A past bot may have a namesake, so its path is added.
    pub fn title(&self, bot: usize) -> String {
        let (title, path) = (self.bots[bot].title(), &self.bots[bot].typed);
        if self.is_past(bot) { format!("{title}, from {path}") } else { title }
    }

    /// The titles of the first few of `bots`, and how many more there are.
    pub fn names(&self, bots: &[usize], most: usize) -> String {
        let mut names =
            Vec::from_iter(bots.iter().take(most).map(|&it| text::one_line(&self.title(it), 80)));
        names.extend((bots.len() > most).then(|| text::counted(bots.len() - most, "other")));
        text::listed(names, "and")
    }

    /// Names the bots that are nearly the same, if they are so many that they were taken for a
    /// starter.
    pub fn crowd_warning(&self) -> Option<String> {
        (!self.code.crowd.is_empty()).then(|| {
            format!(
                "{} share most of their code. With so many, it counts as handed out: if it was, \
                 give it with --starter, and if not, read them",
                self.names(&self.code.crowd, 3)
            )
        })
    }

    /// The flagged pairs and the next few, `most` in all.
    pub fn shortlist(&self, most: usize) -> &[Pair] {
        const UNFLAGGED: usize = 5;
        let flagged = self.pairs.partition_point(Pair::is_flagged);
        let alike = self.pairs.partition_point(|pair| pair.score >= FLAGGED / 4.0);
        &self.pairs[..alike.min(flagged + UNFLAGGED).min(most)]
    }
}
