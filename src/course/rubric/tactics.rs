//! `TakesWins` and `Blocks`: the share of its chances that the bot takes in the trial games.

use super::threshold::Threshold;
use super::{Criterion, TestKind};
use crate::analysis::tactics::{Chances, Tactic};
use crate::analysis::trial::Trial;
use crate::course::grading::{BotGames, Evidence, TRIAL_GAMES, TestResult};
use crate::games::Rules;
use crate::support::{Problem, text};

/// Where most threats come in lost positions, the trial games have so few chances to block that
/// luck would decide. More games are played until there are this many.
const MIN_BLOCKS: u64 = 20;
/// The limits on those games.
const MAX_GAMES: u64 = 200;
const MAX_EXTRA_STEPS: u64 = 1_000_000_000;

pub(super) const TAKES_WINS: TestKind = TestKind {
    name: "TakesWins",
    fields: &["from", "at_least"],
    example: "TakesWins(marks: 10)",
    needs_board: true,
    read: |entry, _| Ok(Box::new(TakesChances(Tactic::Win, Threshold::read(&entry.fields)?))),
};

pub(super) const BLOCKS: TestKind = TestKind {
    name: "Blocks",
    fields: &["from", "at_least"],
    example: "Blocks(marks: 10)",
    needs_board: true,
    read: |entry, _| Ok(Box::new(TakesChances(Tactic::Block, Threshold::read(&entry.fields)?))),
};

struct TakesChances(Tactic, Threshold);

impl Criterion for TakesChances {
    fn title(&self) -> String {
        match self.0 {
            Tactic::Win => "Takes wins".into(),
            Tactic::Block => "Blocks".into(),
        }
    }

    fn run(&self, games: &mut BotGames<'_>) -> Result<TestResult, Problem> {
        Ok(self.judge(Sample::collect(self.0, games)?))
    }

    fn needs_trials(&self) -> bool {
        true
    }
}

impl TakesChances {
    fn judge(&self, Sample { chances, forfeits, played, .. }: Sample) -> TestResult {
        let (tactic, threshold) = (self.0, self.1.for_games(played, TRIAL_GAMES));
        // A forfeit counts as a miss, or failing early would be the way to miss nothing.
        let (taken, all) = (chances.count - chances.missed, chances.count + forfeits);
        let played = text::counted(played, "game");
        if all == 0 {
            // A bot that is never threatened has done well, and one that never threatens has not.
            return match tactic {
                Tactic::Win => {
                    TestResult::new(0.0, format!("In {played} it had no move that wins."))
                }
                Tactic::Block => TestResult::new(
                    1.0,
                    format!("In {played} it had no game that a block would save."),
                ),
            };
        }
        let share = taken as f64 / all as f64;
        let mut summary =
            format!("It took {taken} of {} in {played}", text::counted(all, "chance"));
        if forfeits > 0 {
            summary += &format!(", with {} counted as missed", text::counted(forfeits, "forfeit"));
        }
        summary += &threshold.describe(share);
        if chances.unsolved > 0 && chances.missed > 0 {
            let turns = text::counted(chances.unsolved, "turn");
            summary += &format!(
                " They include {turns} where the solver could not tell whether the move mattered."
            );
        }
        TestResult::new(threshold.earned(share), summary).with(chances.example.map(Evidence::Miss))
    }
}

/// The games that one tactic is counted in.
struct Sample {
    chances: Chances,
    forfeits: u64,
    played: u64,
    steps: u64,
}

impl Sample {
    fn collect(tactic: Tactic, games: &mut BotGames<'_>) -> Result<Sample, Problem> {
        let (rules, opponents) = (games.plan.rules(), games.runner.opponents());
        let mut sample = Sample { chances: Chances::new(tactic), forfeits: 0, played: 0, steps: 0 };
        games.trials.iter().for_each(|trial| sample.add(rules, trial));
        let max_steps = sample.steps.saturating_add(MAX_EXTRA_STEPS);
        // No trial game has so high a cycle.
        for (cycle, opponent) in (sample.played..).zip(opponents.iter().cycle()) {
            let is_enough =
                tactic == Tactic::Win || sample.chances.count + sample.forfeits >= MIN_BLOCKS;
            let mean_cycle = sample.steps / sample.played.max(1) * rules.seats() as u64;
            let is_spent = sample.steps >= max_steps || !games.can_spend(mean_cycle);
            if is_enough || sample.played >= MAX_GAMES || is_spent {
                break;
            }
            if games.play(opponent, cycle..cycle + 1, |trial| sample.add(rules, trial))?.is_some() {
                break;
            }
        }
        sample.chances.reseed_example(rules, games.runner.program);
        Ok(sample)
    }

    fn add(&mut self, rules: &Rules, trial: &Trial) {
        self.chances.add(rules, trial);
        self.forfeits += u64::from(trial.forfeit().is_some());
        self.played += 1;
        self.steps = self.steps.saturating_add(trial.record.steps[trial.seat.index()]);
    }
}
