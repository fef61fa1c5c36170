//! Plays the games of a search for a bot's best options.

use crate::arbiter::{Fault, Fixture, Seating};
use crate::config::{OptionRange, Plan};
use crate::executor::{Entrant, Executor};
use crate::rules::{Rng, seed};
use crate::support::Problem;
use crate::tournament::Pairing;
use crate::tournament::tuning::{self, Axis, Results, Setting, Tuning};

/// The end of a search.
pub(crate) struct TuneResult {
    pub tuning: Tuning,
    /// For the bot and then its opponent: how many games it forfeited, and the first.
    pub forfeits: [Option<(u64, Entrant, Fault)>; 2],
}

/// Searches `options` in at most `most_games` against the plan's second entrant, and calls `on_game`
/// after each. `bot_with` gives the bot with a setting. No deal is one that `compare` plays.
pub(crate) fn tune(
    plan: &Plan,
    options: &[OptionRange],
    most_games: u64,
    executor: &Executor,
    mut bot_with: impl FnMut(&Setting) -> Result<Entrant, Problem>,
    mut on_game: impl FnMut(),
) -> Result<TuneResult, Problem> {
    let axes = Vec::from_iter(
        options.iter().map(|it| Axis { values: it.values.len(), is_ordered: it.is_numeric }),
    );
    let [choices, deals, games] =
        ["choices", "deals", "games"].map(|it| seed::named(plan.schedule.seed, "tune", [it]));
    let (table, mut deals) =
        (Pairing::new(games, Seating::new([0, 1]), &["", ""]), Rng::new(deals));
    let mut forfeits = [None, None];
    let play = |round: &[(Setting, u64)]| {
        let mut entrants =
            round.iter().map(|(setting, _)| bot_with(setting)).collect::<Result<Vec<_>, _>>()?;
        entrants.push(plan.lineup.entrants[1].clone());
        let (lineup, opponent) = (plan.lineup.with_entrants(entrants), round.len());
        let turns =
            round.iter().enumerate().flat_map(|(bot, (_, pairs))| (0..*pairs).map(move |_| bot));
        let fixtures = turns.flat_map(|bot| {
            // A book's openings go in turn, which could give one setting the easy ones.
            let first = deals.bits() >> 2 << 1;
            [(first, [bot, opponent]), (first + 1, [opponent, bot])].map(|(number, seats)| {
                Fixture {
                    seating: Seating::new(seats),
                    ..table.fixture(number, plan.schedule.opening)
                }
            })
        });
        let (mut results, mut first_of_pair) = (vec![Results::default(); round.len()], None);
        executor.run(&lineup, fixtures, |fixture, record| {
            on_game();
            for forfeit in &record.forfeits {
                let entrant = fixture.seating.entrant(forfeit.seat);
                let first = || (0, lineup.entrants[entrant].clone(), forfeit.fault.clone());
                forfeits[usize::from(entrant == opponent)].get_or_insert_with(first).0 += 1;
            }
            let winner = record.outcome.winner().map(|seat| fixture.seating.entrant(seat));
            let score = winner.map_or(0.5, |winner| f64::from(winner != opponent));
            match (first_of_pair.take(), fixture.seating.entrants().min()) {
                (Some(first), Some(bot)) => results[bot].add((first + score) / 2.0),
                _ => first_of_pair = Some(score),
            }
            Ok::<_, Problem>(())
        })?;
        Ok::<_, Problem>(results)
    };
    let tuning = tuning::tune(&axes, most_games / 2, &mut Rng::new(choices), play)?;
    Ok(TuneResult { tuning, forfeits })
}
