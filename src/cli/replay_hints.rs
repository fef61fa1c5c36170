//! Points each script's author to its first forfeit and its first loss in a long match.

use std::path::{Path, PathBuf};

use crate::arbiter::Forfeit;
use crate::competition::FinishedGame;
use crate::config::Plan;
use crate::rules::Seat;
use crate::store::StoredGame;
use crate::support::text;
use crate::terminal::{BOLD, describe_fault, paint};

/// Flags that a command to show one game again leaves out, and whether each takes a value.
const DROPPED: [(&str, bool); 6] = [
    ("--log", true),
    ("--jobs", true),
    ("--seed", true),
    ("--only", true),
    ("--shard", true),
    ("--json", false),
];
/// How many of the moves before a forfeit are listed.
const LISTED_MOVES: usize = 30;

/// Remembers each script's first forfeit and first loss.
pub(super) struct ReplayHints<'a> {
    plan: &'a Plan,
    results: Option<PathBuf>,
    /// By entrant; empty if no script is to be followed.
    firsts: Vec<FirstFailures>,
}

#[derive(Clone, Default)]
struct FirstFailures {
    forfeit: Option<(StoredGame, Forfeit)>,
    loss: Option<StoredGame>,
}

impl<'a> ReplayHints<'a> {
    pub fn new(plan: &'a Plan, results: Option<PathBuf>) -> ReplayHints<'a> {
        let scripts =
            plan.lineup.entrants.iter().filter(|entrant| entrant.is_users_program()).count();
        let is_timed = plan.lineup.is_timed();
        let (most, can_point) = match &plan.schedule.format {
            None => (Seat::MAX, true),
            // An author who tries a bot or two, not a teacher with a class.
            Some(format) => (2, results.is_some() || is_timed || !format.depends_on_results()),
        };
        let followed =
            if can_point && (1..=most).contains(&scripts) { plan.lineup.entrants.len() } else { 0 };
        ReplayHints { plan, results, firsts: vec![FirstFailures::default(); followed] }
    }

    #[inline]
    pub fn note(&mut self, &FinishedGame { index, fixture, record, .. }: &FinishedGame) {
        if self.firsts.is_empty() {
            return;
        }
        let game = || StoredGame { index, fixture: *fixture, record: record.clone() };
        for (seat, entrant) in Seat::all(Seat::MAX).zip(fixture.seating.entrants()) {
            let firsts = &mut self.firsts[entrant];
            if let Some(forfeit) = record.forfeit_of(seat) {
                firsts.forfeit.get_or_insert_with(|| (game(), forfeit.clone()));
            } else if record.outcome.places()[seat.index()] > 1 {
                firsts.loss.get_or_insert_with(game);
            }
        }
    }

    pub fn report(&self) -> String {
        if let Some(results) = self.results.as_ref().filter(|_| self.firsts.is_empty()) {
            return format!(
                "\nTo list a bot's losses, or with --forfeits its forfeits:\n  {} --player NAME --losses\n",
                replay_command(results)
            );
        }
        // A timed program's game cannot be played again.
        let can_watch = self.results.is_some() || !self.plan.lineup.is_timed();
        let (mut report, all) = (String::new(), self.plan.lineup.entrants.iter().zip(&self.firsts));
        for (entrant, firsts) in all.filter(|(entrant, _)| entrant.is_users_program()) {
            let name = paint(BOLD, entrant.title());
            if let Some((game, Forfeit { seat, after, fault })) = &firsts.forfeit {
                let position = match after {
                    0 => "before any move".into(),
                    1..=LISTED_MOVES if !self.plan.rules().spec().hides_moves => {
                        format!("after {}", game.record.until(*after).moves.trim_end())
                    }
                    _ => format!("after {}", text::counted(*after, "move")),
                };
                let advice = match can_watch {
                    true => {
                        format!("To watch that game, with its prints:\n  {}", self.command(game))
                    }
                    false => "To watch such games later, keep them with --results FILE.".into(),
                };
                report += &format!(
                    "\n{name} first forfeited ({}) in game {}, in seat {seat}, {position}:\n\
                     {}{advice}\n",
                    fault.reason(),
                    game.index + 1,
                    describe_fault(fault, entrant),
                );
            }
            if let Some(game) = firsts.loss.as_ref().filter(|_| can_watch) {
                report += &format!(
                    "\n{name} first lost in game {}. To watch it, with its prints:\n  {}\n",
                    game.index + 1,
                    self.command(game)
                );
            }
        }
        report
    }

    /// The command that shows one game: from the results, or else the running one, changed.
    fn command(&self, game: &StoredGame) -> String {
        if let Some(results) = &self.results {
            return format!("{} {}", replay_command(results), game.fixture.id());
        }
        let mut arguments =
            std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
        let mut words = vec!["ttt".to_owned()];
        while let Some(argument) = arguments.next() {
            match DROPPED.iter().find(|(flag, _)| argument.split('=').next() == Some(flag)) {
                Some((_, true)) if !argument.contains('=') => _ = arguments.next(),
                Some(_) => {}
                None => words.push(text::shell_word(&argument)),
            }
        }
        format!("{} --seed {} --only {}", words.join(" "), self.plan.schedule.seed, game.index + 1)
    }
}

fn replay_command(results: &Path) -> String {
    format!("ttt replay {}", text::shell_word(&results.to_string_lossy()))
}
