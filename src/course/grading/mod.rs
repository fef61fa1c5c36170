//! Grades bots by a rubric. A mark depends on nothing but the bot's code and the rubric.

mod class;
mod export;
mod feedback;
mod games;
mod gradescope;
mod result;
mod series;
mod total;
mod withheld;

pub(crate) use class::{GradedBot, GradedClass};
pub(crate) use export::StudentJson;
pub(crate) use feedback::Reader;
pub(super) use games::BotGames;
use games::Entered;
pub(super) use result::{Evidence, TestResult};
pub(super) use series::Series;
pub(crate) use withheld::OpponentFailure;

use super::{Marks, Rubric};
use crate::arbiter::Fault;
use crate::bots::Program;
use crate::executor::{Entrant, Executor};
use crate::support::Problem;

/// The games in which forfeits, wins and blocks are counted.
pub(super) const TRIAL_GAMES: u64 = 40;
/// The games that every test gets before any gets more, and before a proof.
const MIN_GAMES: u64 = 6;

/// What a rubric's tests found of one bot.
pub(crate) struct Grade {
    /// One for each test.
    results: Vec<TestResult>,
    /// Why it did not load. It then has no marks.
    pub load_fault: Option<Fault>,
    /// A `clock` or `crash` that happened twice, and may have cost marks.
    machine_fault: Option<Fault>,
}

impl Grade {
    /// `None` if any of the marks are withheld.
    fn earned(&self, rubric: &Rubric) -> Option<Marks> {
        let results = rubric.tests.iter().zip(&self.results).filter(|(_, it)| !it.is_pending);
        results.map(|(test, result)| result.marks(test)).sum()
    }
}

impl Rubric {
    fn penalty(&self, earned: Marks, days_late: u64) -> Marks {
        self.late.as_ref().map(|rule| rule.penalty(earned, days_late)).unwrap_or_default()
    }

    /// Refuses an opponent that fails to load, before any bot is graded.
    pub fn check_opponents(&self, executor: &Executor) -> Result<(), Problem> {
        for test in &self.tests {
            let Some(against) =
                test.criterion.opponent().filter(|it| it.entrant.is_users_program())
            else {
                continue;
            };
            let games = BotGames::start(self, executor, program_of(&against.entrant), 1)?;
            if let Some(fault) = games.load_fault() {
                let title = format!("the opponent fails to load: {}", fault.message());
                return Err(test.origin.problem(title).help("fix it, or choose another"));
            }
        }
        Ok(())
    }

    /// Runs every test on one bot. `entered` is the attempt of its authors that is in the class's folder.
    fn grade(
        &self,
        executor: &Executor,
        program: &Program,
        entered: Entered<'_>,
    ) -> Result<Grade, Problem> {
        let needs_trials = self.tests.iter().any(|test| test.criterion.needs_trials());
        let trial_games = if needs_trials { TRIAL_GAMES } else { 1 };
        let mut games = BotGames::start(self, executor, program, trial_games)?;
        games.entered = entered;
        games.series = series::play_all(self, &mut games)?;
        let mut order = Vec::from_iter(0..self.tests.len());
        order.sort_by_key(|&index| self.tests[index].criterion.stage());
        let mut results = Vec::new();
        for index in order {
            results.push((index, self.tests[index].criterion.run(&mut games)?));
        }
        results.sort_by_key(|(index, _)| *index);
        let load_fault = games.load_fault().cloned();
        let results = results.into_iter().map(|(_, result)| match load_fault {
            Some(_) => TestResult::new(0.0, "It does not load."),
            None => result,
        });
        Ok(Grade {
            results: results.collect(),
            load_fault,
            machine_fault: games.machine_faults.pop(),
        })
    }
}

pub(super) fn program_of(entrant: &Entrant) -> &Program {
    entrant.program().expect("neither a candidate nor an opponent is a person")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::candidates;
    use crate::course::rubric::Purpose;
    use crate::support::{Inputs, Origin};

    /// As a server does it: nothing here is from `cli` or `terminal`.
    #[test]
    fn a_class_gets_marks_and_feedback_from_a_rubric_s_text() {
        let text = r#"(tests: [NeverLoses(marks: 10), Score(marks: 5, against: "random", at_least: 0.7)])"#;
        let file = Origin::of_file("rubric.ron".into(), text.into());
        let rubric = Rubric::parse(&file, Inputs::default(), Purpose::Final).unwrap();
        let bots =
            candidates(&mut Inputs::default(), &["minimax".into(), "random".into()]).unwrap();
        let class =
            GradedClass::grade(&rubric, &bots, &Default::default(), &Executor::new(None), || {})
                .unwrap();
        let [good, weak] = [0, 1].map(|bot| class.bots[bot].feedback("Ada", Reader::AtHome));
        assert!(good.starts_with("Ada: 15 out of 15"), "{good}");
        for part in ["Ada: 0 out of 15", "was the losing move", " a  b  c\n", "ttt ask random"] {
            assert!(weak.contains(part) && !weak.contains('\x1b'), "{weak}");
        }
    }
}
