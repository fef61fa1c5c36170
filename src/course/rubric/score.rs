//! `Score`: the share of the points that the bot takes against an opponent.

use super::threshold::Threshold;
use super::{Criterion, Opponent, TestEntry, TestKind};
use crate::course::grading::{BotGames, Evidence, Series, TestResult};
use crate::support::{Inputs, Problem};

const DEFAULT_GAMES: u64 = 20;
const MAX_GAMES: u64 = 100_000;

pub(super) const KIND: TestKind = TestKind {
    name: "Score",
    fields: &["against", "games", "max_games", "from", "at_least"],
    example: r#"Score(marks: 10, against: "random", at_least: 0.8)"#,
    needs_board: false,
    read,
};

pub(in crate::course) struct Score {
    pub against: Opponent,
    /// How many games from each seat, and how many if the marks stay in doubt.
    pub cycles: u64,
    pub max_cycles: u64,
    pub threshold: Threshold,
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
    let games = entry.number("games", 1..=MAX_GAMES)?.unwrap_or(DEFAULT_GAMES);
    let max_games = entry.number("max_games", games..=MAX_GAMES)?.unwrap_or(games);
    let [cycles, max_cycles] = [games, max_games].map(|games| games.div_ceil(seats));
    entry.required("at_least")?;
    Ok(Box::new(Score { against, cycles, max_cycles, threshold: Threshold::read(&entry.fields)? }))
}

impl Criterion for Score {
    fn title(&self) -> String {
        format!("Score against {}", self.against.entrant.name)
    }

    fn run(&self, games: &mut BotGames<'_>) -> Result<TestResult, Problem> {
        let series = games.series.iter().find(|series| std::ptr::eq(series.test, self));
        let series = series.expect("every series is played before any test is judged");
        if let Some(game) = &series.failure {
            return Ok(TestResult::withheld(&self.against, game.clone()));
        }
        let (share, threshold) = (series.share(), series.threshold());
        let (earned, Series { wins, draws, losses, .. }) = (threshold.earned(share), series);
        let mut summary = format!("It won {wins}, drew {draws} and lost {losses}");
        summary += &threshold.describe(share);
        let luck = (2.0 * series.doubt() / 100.0).round();
        if series.is_cut_short && luck > 0.0 {
            summary += &format!(
                "\nThe rubric's steps ran out, so luck may move these marks by {luck} either way. A \
                 bot that takes fewer steps gets more games."
            );
        }
        let flag = (series.cycles < self.cycles && earned < 1.0).then(|| {
            format!("it is too slow to play all its games against {}", self.against.title())
        });
        Ok(TestResult { flag, ..TestResult::new(earned, summary) }
            .with(series.shortest.as_ref().map(Evidence::game)))
    }

    fn score(&self) -> Option<&Score> {
        Some(self)
    }
}
