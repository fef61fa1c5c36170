//! Points each script's author to its first forfeit and its first loss in a long match.

use std::path::Path;

use crate::arbiter::{Fixture, Forfeit, Record};
use crate::config::Plan;
use crate::rules::Seat;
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

/// The first setbacks of each script.
pub(super) struct Setbacks<'a> {
    plan: &'a Plan,
    results: Option<&'a Path>,
    /// By entrant; empty if no script is to be followed.
    firsts: Vec<Firsts>,
}

/// A game's place in the match, from 1, and the game.
type Spot = (u64, Fixture);

#[derive(Clone, Default)]
struct Firsts {
    forfeit: Option<(Spot, Forfeit, Record)>,
    loss: Option<Spot>,
}

impl<'a> Setbacks<'a> {
    pub fn new(plan: &'a Plan, results: Option<&'a Path>) -> Setbacks<'a> {
        let scripts = plan.lineup.entrants.iter().filter(|entrant| entrant.is_metered()).count();
        let (most, can_point) = match &plan.schedule.format {
            None => (Seat::MAX, true),
            // An author who tries a bot or two, not a teacher with a class.
            Some(format) => (2, results.is_some() || !format.depends_on_results()),
        };
        let followed =
            if can_point && (1..=most).contains(&scripts) { plan.lineup.entrants.len() } else { 0 };
        Setbacks { plan, results, firsts: vec![Firsts::default(); followed] }
    }

    #[inline]
    pub fn note(&mut self, place: u64, fixture: &Fixture, record: &Record) {
        if self.firsts.is_empty() {
            return;
        }
        for (seat, entrant) in Seat::all(Seat::MAX).zip(fixture.seating.entrants()) {
            let firsts = &mut self.firsts[entrant];
            match record.forfeit_of(seat) {
                Some(forfeit) => {
                    _ = firsts.forfeit.get_or_insert_with(|| {
                        ((place, *fixture), forfeit.clone(), record.until(forfeit.after))
                    })
                }
                None if record.outcome.places()[seat.index()] > 1 => {
                    _ = firsts.loss.get_or_insert((place, *fixture))
                }
                None => {}
            }
        }
    }

    pub fn report(&self) -> String {
        let mut report = String::new();
        if let Some(results) = self.results.filter(|_| self.firsts.is_empty()) {
            return format!(
                "\nTo list a bot's losses, or with --forfeits its forfeits:\n  {} --player NAME --losses\n",
                replay_command(results)
            );
        }
        for (entrant, firsts) in self
            .plan
            .lineup
            .entrants
            .iter()
            .zip(&self.firsts)
            .filter(|(entrant, _)| entrant.is_metered())
        {
            let name = paint(BOLD, entrant.title());
            if let Some((spot @ (place, _), Forfeit { seat, after, fault }, so_far)) =
                &firsts.forfeit
            {
                let position = match after {
                    0 => "before any move".into(),
                    1..=LISTED_MOVES if !self.plan.rules().spec().hides_moves => {
                        format!("after {}", so_far.moves.trim_end())
                    }
                    _ => format!("after {}", text::counted(*after, "move")),
                };
                report += &format!(
                    "\n{name} first forfeited ({}) in game {place}, in seat {seat}, {position}:\n",
                    fault.reason()
                );
                report += &format!(
                    "{}To watch that game, with its prints:\n  {}\n",
                    describe_fault(fault, entrant),
                    self.command(spot)
                );
            }
            if let Some(spot @ (place, _)) = &firsts.loss {
                report += &format!(
                    "\n{name} first lost in game {place}. To watch it, with its prints:\n  {}\n",
                    self.command(spot)
                );
            }
        }
        report
    }

    /// The command that shows one game: from the results, or else the running one, changed.
    fn command(&self, (place, fixture): &Spot) -> String {
        if let Some(results) = self.results {
            return format!("{} {}", replay_command(results), fixture.id());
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
        format!("{} --seed {} --only {place}", words.join(" "), self.plan.schedule.seed)
    }
}

fn replay_command(results: &Path) -> String {
    format!("ttt replay {}", text::shell_word(&results.to_string_lossy()))
}
