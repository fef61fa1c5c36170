//! Points each script's author to its first forfeit and its first loss in a long match.

use crate::arbiter::{Forfeit, Record};
use crate::rules::Seat;
use crate::setup::Plan;
use crate::terminal::{BOLD, describe_fault, paint};
use crate::text;
use crate::tournament::Fixture;

/// Flags that a command to show one game again leaves out, and whether each takes a value.
const DROPPED: [(&str, bool); 5] =
    [("--log", true), ("--jobs", true), ("--seed", true), ("--only", true), ("--json", false)];
/// How many of the moves before a forfeit are listed.
const LISTED_MOVES: usize = 30;

/// The first setbacks of each script.
pub(super) struct Setbacks<'a> {
    plan: &'a Plan,
    /// By entrant; empty if none is a script.
    firsts: Vec<Firsts>,
}

/// Games are given by their place in the match, from 1.
#[derive(Clone, Default)]
struct Firsts {
    forfeit: Option<(u64, Forfeit, Record)>,
    loss: Option<u64>,
}

impl Setbacks<'_> {
    pub fn new(plan: &Plan) -> Setbacks<'_> {
        let has_scripts = plan.roster.iter().any(|entrant| entrant.bot().is_some());
        Setbacks {
            plan,
            firsts: vec![Firsts::default(); if has_scripts { plan.roster.len() } else { 0 }],
        }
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
                        (place, forfeit.clone(), record.until(forfeit.after))
                    })
                }
                None if record.outcome.places()[seat.index()] > 1 => {
                    _ = firsts.loss.get_or_insert(place)
                }
                None => {}
            }
        }
    }

    pub fn report(&self) -> String {
        let mut report = String::new();
        for (entrant, firsts) in
            self.plan.roster.iter().zip(&self.firsts).filter(|(entrant, _)| entrant.bot().is_some())
        {
            let name = paint(BOLD, entrant.title());
            if let Some((place, Forfeit { seat, after, fault }, so_far)) = &firsts.forfeit {
                let position = match after {
                    0 => "before any move".into(),
                    1..=LISTED_MOVES if !self.plan.terms.rules.has_rounds() => {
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
                    self.command(*place)
                );
            }
            if let Some(place) = firsts.loss {
                report += &format!(
                    "\n{name} first lost in game {place}. To watch it, with its prints:\n  {}\n",
                    self.command(place)
                );
            }
        }
        report
    }

    /// The command that is running, changed to show one game.
    fn command(&self, place: u64) -> String {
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
        format!("{} --seed {} --only {place}", words.join(" "), self.plan.seed)
    }
}
