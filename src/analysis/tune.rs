//! Plays the games of a search for a bot's best options.

use std::collections::BTreeMap;

use crate::arbiter::{Fault, Fixture, Seating};
use crate::config::{OptionRange, Plan};
use crate::executor::{Entrant, Executor};
use crate::rules::{Rng, seed};
use crate::support::Problem;
use crate::tournament::tuning::{self, Axis, Results, Setting, Tuning};
use crate::tournament::{Pairing, Repeats};

/// The end of a search.
pub(crate) struct TuneResult {
    pub tuning: Tuning,
    /// The games that were not counted, because their pair only repeated earlier games.
    pub repeats: u64,
    /// For the bot and then its opponent: how many games it forfeited, and the first.
    pub forfeits: [Option<(u64, Entrant, Fault)>; 2],
}

/// How one setting's pairs of games have gone.
struct History {
    starts: Repeats,
    counted: u64,
    repeats_in_a_row: u64,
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
    let (mut forfeits, mut histories) = ([None, None], BTreeMap::<Setting, History>::new());
    let mut repeats = 0;
    let play = |round: &[(Setting, u64)]| {
        let mut entrants =
            round.iter().map(|(setting, _)| bot_with(setting)).collect::<Result<Vec<_>, _>>()?;
        entrants.push(plan.lineup.entrants[1].clone());
        let (lineup, opponent) = (plan.lineup.with_entrants(entrants), round.len());
        for (setting, _) in round {
            histories.entry(setting.clone()).or_insert_with(|| History {
                starts: Repeats::new(plan.rules().deals_boards()),
                counted: 0,
                repeats_in_a_row: 0,
            });
        }
        let mut results = vec![Results::default(); round.len()];
        let mut left = Vec::from_iter(round.iter().map(|(_, pairs)| *pairs));
        loop {
            // Batches double in size, so that a setting whose games only repeat is soon dropped.
            let mut turns = Vec::new();
            for (bot, ((setting, _), left)) in round.iter().zip(&mut left).enumerate() {
                let history = &histories[setting];
                let patience = history.starts.patience(plan.schedule.opening);
                let pairs = history.counted.max(patience).min(*left);
                if pairs > 0 && history.repeats_in_a_row < patience {
                    *left -= pairs;
                    turns.push((bot, pairs));
                }
            }
            if turns.is_empty() {
                return Ok::<_, Problem>(results);
            }
            let turns = turns.into_iter().flat_map(|(bot, pairs)| (0..pairs).map(move |_| bot));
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
            let mut first_of_pair = None;
            executor.run(&lineup, fixtures, |fixture, record| {
                on_game();
                for forfeit in &record.forfeits {
                    let entrant = fixture.seating.entrant(forfeit.seat);
                    let first = || (0, lineup.entrants[entrant].clone(), forfeit.fault.clone());
                    forfeits[usize::from(entrant == opponent)].get_or_insert_with(first).0 += 1;
                }
                let bot = fixture.seating.entrants().min().expect("a game has seats");
                let history = histories.get_mut(&round[bot].0).expect("it was added above");
                // A setting's place in the lineup changes from round to round.
                let seating =
                    Seating::new(fixture.seating.entrants().map(|it| usize::from(it != bot)));
                let is_repeat = history.starts.note(&Fixture { seating, ..*fixture }, record);
                let winner = record.outcome.winner().map(|seat| fixture.seating.entrant(seat));
                let score = winner.map_or(0.5, |winner| f64::from(winner != opponent));
                match first_of_pair.take() {
                    None => first_of_pair = Some((score, is_repeat)),
                    Some((_, true)) if is_repeat => {
                        history.repeats_in_a_row += 1;
                        repeats += 2;
                    }
                    Some((first, _)) => {
                        results[bot].add((first + score) / 2.0);
                        history.counted += 1;
                        history.repeats_in_a_row = 0;
                    }
                }
                Ok::<_, Problem>(())
            })?;
        }
    };
    let tuning = tuning::tune(&axes, most_games / 2, &mut Rng::new(choices), play)?;
    Ok(TuneResult { tuning, repeats, forfeits })
}
