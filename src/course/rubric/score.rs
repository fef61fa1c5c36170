//! `Score`: the share of the points that the bot takes against an opponent.

use super::threshold::Threshold;
use super::{Criterion, Opponent, TestEntry, TestKind};
use crate::analysis::trial::Trial;
use crate::course::grading::{BotGames, Evidence, TestResult, program_of};
use crate::support::{Inputs, Problem};

const DEFAULT_GAMES: u64 = 20;

pub(super) const KIND: TestKind = TestKind {
    name: "Score",
    fields: &["against", "games", "from", "at_least"],
    example: r#"Score(marks: 10, against: "random", at_least: 0.8)"#,
    needs_board: false,
    read,
};

struct Score {
    against: Opponent,
    /// How many games from each seat.
    cycles: u64,
    threshold: Threshold,
}

fn read(entry: &TestEntry<'_>, inputs: &mut Inputs) -> Result<Box<dyn Criterion>, Problem> {
    let seats = entry.rules.seats() as u64;
    if seats == 1 {
        return Err(entry
            .origin
            .problem("with one seat there is no opponent")
            .help("give two pieces"));
    }
    let against = Opponent::read(entry.required("against")?, entry.rules, inputs)?;
    let cycles = entry.number("games", 1..=100_000)?.unwrap_or(DEFAULT_GAMES).div_ceil(seats);
    entry.required("at_least")?;
    Ok(Box::new(Score { against, cycles, threshold: Threshold::read(&entry.fields)? }))
}

impl Criterion for Score {
    fn title(&self) -> String {
        format!("Score against {}", self.against.entrant.name)
    }

    fn run(&self, games: &mut BotGames<'_>) -> Result<TestResult, Problem> {
        let (mut points, mut wins, mut draws, mut losses) = (0.0, 0, 0, 0);
        let mut shortest = None::<Trial>;
        // A forfeit is shown under its own test, so a game that was played out teaches more.
        let length = |trial: &Trial| (trial.forfeit().is_some(), trial.record.moves().count());
        let failure = games.play(program_of(&self.against.entrant), 0..self.cycles, |trial| {
            let earned = trial.record.outcome.points(trial.seat);
            points += earned;
            match earned {
                0.0 => losses += 1,
                1.0 => wins += 1,
                _ => draws += 1,
            }
            if earned == 0.0 && shortest.as_ref().is_none_or(|it| length(trial) < length(it)) {
                shortest = Some(trial.clone());
            }
        })?;
        if let Some(game) = failure {
            return Ok(TestResult::withheld(&self.against, game));
        }
        let share = points / f64::from(wins + draws + losses);
        let summary = format!(
            "It won {wins}, drew {draws} and lost {losses}{}",
            self.threshold.describe(share)
        );
        Ok(TestResult::new(self.threshold.earned(share), summary)
            .with(shortest.as_ref().map(Evidence::game)))
    }

    fn opponent(&self) -> Option<&Opponent> {
        Some(&self.against)
    }
}
