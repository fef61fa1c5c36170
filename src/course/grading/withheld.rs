//! Tells the teacher which of a rubric's opponents failed, and whose marks are withheld.

use serde::Serialize;

use super::{GradedClass, program_of};
use crate::analysis::AskCommand;
use crate::report::ForfeitEntry;
use crate::report::render::describe_fault;
use crate::report::render::style::{BOLD, paint};
use crate::support::text;

/// One test whose opponent forfeited, as `failed_opponents` in `--json` has it.
#[derive(Serialize)]
pub(crate) struct OpponentFailure<'a> {
    test: &'a str,
    opponent: &'a str,
    /// The one with the fewest moves before it.
    forfeit: ForfeitEntry,
    /// The command that repeats it, if one can.
    ask: Option<String>,
    /// The ids of the students whose marks for this test are withheld.
    students: Vec<&'a str>,
    /// All this for a person.
    #[serde(skip)]
    pub text: String,
}

impl GradedClass<'_> {
    /// In the order of the rubric's tests.
    pub fn opponent_failures(&self) -> Vec<OpponentFailure<'_>> {
        (0..self.rubric.tests.len()).filter_map(|index| self.opponent_failure(index)).collect()
    }

    fn opponent_failure(&self, index: usize) -> Option<OpponentFailure<'_>> {
        let test = &self.rubric.tests[index];
        let opponent = test.criterion.opponent()?;
        let games = self.bots.iter().filter_map(|bot| {
            let trial = bot.grade.results[index].opponent_failure.as_ref()?;
            let forfeit = trial.opponent_forfeit()?;
            Some((bot, forfeit, trial.turn_of(forfeit)))
        });
        let (_, forfeit, turn) =
            games.clone().min_by_key(|(_, forfeit, turn)| (turn.is_none(), forfeit.after))?;
        let plan = self.rubric.plan.clone().with_limits(program_of(&opponent.entrant).limits());
        let turn = turn.filter(|_| opponent.entrant.is_reproducible());
        let ask = turn.map(|turn| AskCommand::new(&plan, &opponent.typed).at(&turn));
        let students = games.flat_map(|(bot, ..)| &bot.students);
        let students: Vec<_> = students.map(|student| student.id).collect();
        let heading =
            format!("The opponent {} forfeited ({})", opponent.title(), forfeit.fault.reason());
        let text = format!(
            "\n{}, so `{}` and the total are withheld for {}.\n{}{}Fix the opponent, and grade again.",
            paint(BOLD, heading),
            test.name,
            text::counted(students.len(), "student"),
            describe_fault(&forfeit.fault, &opponent.entrant),
            ask.as_ref().map(|command| format!("To see it:\n  {command}\n")).unwrap_or_default()
        );
        let (test, opponent) = (&test.name, &opponent.typed);
        Some(OpponentFailure { test, opponent, forfeit: forfeit.into(), ask, students, text })
    }
}
