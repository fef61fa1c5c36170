//! How long a match has left, and whom it is waiting for.

use std::time::{Duration, Instant};

use indicatif::HumanDuration;

use crate::competition::FinishedGame;
use crate::config::Plan;
use crate::support::text;
use crate::terminal::{Console, Progress, note, warn};
use crate::tournament::Format;

/// The first estimate waits this long, so that it rests on more than a game or two.
const FIRST_LOOK: Duration = Duration::from_secs(15);
const LONG: Duration = Duration::from_secs(3600);

/// The progress of a match. A tournament's time left is also said in words now and then, where
/// no bar can show it, and once with advice if it is over an hour.
pub(crate) struct RunProgress<'a> {
    plan: &'a Plan,
    progress: Progress,
    games: u64,
    done: u64,
    /// When the first game that was not reused ended, and how many were done by then.
    start: Option<(Instant, u64)>,
    next_estimate: Duration,
    /// By entrant: its steps and its games. Empty once the advice is given.
    work: Vec<(u64, u64)>,
}

impl RunProgress<'_> {
    pub fn new(plan: &Plan, games: u64) -> RunProgress<'_> {
        let (progress, work) = (Progress::new(games), vec![(0, 0); plan.lineup.entrants.len()]);
        RunProgress { plan, progress, games, done: 0, start: None, next_estimate: FIRST_LOOK, work }
    }

    #[inline]
    pub fn count(&mut self, game: &FinishedGame) {
        self.progress.advance();
        if self.plan.schedule.format.is_some() {
            self.follow(game);
        }
    }

    fn follow(&mut self, game: &FinishedGame) {
        self.done += 1;
        for (entrant, steps) in game.fixture.seating.entrants().zip(game.record.steps) {
            if let Some((total, games)) = self.work.get_mut(entrant) {
                (*total, *games) = (total.saturating_add(steps), *games + 1);
            }
        }
        match self.start {
            _ if game.is_reused => {}
            None => {
                self.start = Some((Instant::now(), self.done));
                self.progress.restart_estimate();
            }
            Some((start, before)) if start.elapsed() > self.next_estimate => {
                let ratio =
                    self.games.saturating_sub(self.done) as f64 / (self.done - before) as f64;
                self.update_estimate(start.elapsed().mul_f64(ratio));
            }
            Some(_) => {}
        }
    }

    fn update_estimate(&mut self, left: Duration) {
        self.next_estimate += self.next_estimate.min(Duration::from_secs(600));
        if left > LONG && !self.work.is_empty() {
            let format = self.plan.schedule.format.as_ref();
            let scripts = self.plan.lineup.entrants.iter().map(|entrant| entrant.title());
            let advice = advice(left, scripts.zip(std::mem::take(&mut self.work)), format);
            self.progress.suspend(|| warn(&advice));
        } else if !Console::error().is_terminal {
            let (done, games) = (text::grouped(self.done), text::grouped(self.games));
            note(format_args!("{done} of {games} games, about {} left", HumanDuration(left)));
        }
    }
}

/// `work` has each entrant's title, steps and games.
fn advice<'a>(
    left: Duration,
    work: impl Iterator<Item = (&'a str, (u64, u64))>,
    format: Option<&Format>,
) -> String {
    let mut means: Vec<_> = work
        .filter(|(_, (steps, _))| *steps > 0)
        .map(|(title, (steps, games))| (steps / games, title))
        .collect();
    means.sort_unstable_by(|one, other| other.cmp(one));
    let slowest =
        means.iter().take(3).map(|(mean, title)| format!("{title} ({})", text::grouped(*mean)));
    let mut advice = format!("about {} left.", HumanDuration(left));
    let mut fixes = vec!["fewer --games"];
    if !means.is_empty() {
        advice += &format!(" Slowest, in steps a game: {}.", text::listed(slowest, "and"));
        fixes.insert(0, "a lower --steps");
    }
    if format == Some(&Format::RoundRobin) {
        fixes.push("a format such as Swiss(rounds: 7) or Sample(tables: 40)");
    }
    format!("{advice} To finish sooner, try {}.", text::listed(fixes, "or"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_names_its_slowest_bots() {
        let work =
            [("a", (9, 9)), ("idle", (0, 0)), ("b", (8000, 2)), ("c", (50, 1)), ("d", (90, 3))];
        assert_eq!(
            advice(3 * LONG, work.into_iter(), Some(&Format::RoundRobin)),
            "about 3 hours left. Slowest, in steps a game: b (4,000), c (50) and d (30). To finish \
             sooner, try a lower --steps, fewer --games or a format such as Swiss(rounds: 7) or \
             Sample(tables: 40)."
        );
    }
}
