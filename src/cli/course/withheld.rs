//! Tells the teacher which of a rubric's opponents failed, and whose marks wait for it.

use serde::Serialize;

use crate::analysis::AskCommand;
use crate::arbiter::Forfeit;
use crate::course::{Marked, Opponent, Rubric};
use crate::report::ForfeitEntry;
use crate::support::text;
use crate::terminal::{BOLD, describe_fault, paint};

/// One test whose opponent forfeited.
pub(super) struct Failure<'a> {
    test: &'a str,
    opponent: &'a Opponent,
    /// The one with the fewest moves before it.
    forfeit: &'a Forfeit,
    /// The command that repeats it, if one can.
    ask: Option<String>,
    /// The ids of the students whose marks for this test are withheld.
    students: Vec<&'a str>,
}

/// One of `failed_opponents` in `--json`.
#[derive(Serialize)]
pub(super) struct FailureJson<'a> {
    test: &'a str,
    opponent: &'a str,
    forfeit: ForfeitEntry,
    ask: Option<&'a str>,
    students: &'a [&'a str],
}

/// In the order of the rubric's tests.
pub(super) fn failures<'a>(rubric: &'a Rubric, class: &'a [Marked<'_>]) -> Vec<Failure<'a>> {
    let failures = rubric.tests.iter().enumerate().filter_map(|(index, test)| {
        let opponent = test.opponent()?;
        let games = class.iter().filter_map(|marked| {
            let trial = marked.grade.findings[index].opponent_failure.as_ref()?;
            let forfeit = trial.opponent_forfeit()?;
            Some((marked, forfeit, trial.spot_of(forfeit)))
        });
        let (_, forfeit, spot) =
            games.clone().min_by_key(|(_, forfeit, spot)| (spot.is_none(), forfeit.after))?;
        let ask = spot.map(|spot| AskCommand::new(&rubric.plan, &opponent.typed).at(&spot));
        let students = games.flat_map(|(marked, ..)| marked.candidate.students());
        Some(Failure {
            test: &test.name,
            opponent,
            forfeit,
            ask,
            students: students.map(|it| it.id).collect(),
        })
    });
    failures.collect()
}

impl Failure<'_> {
    pub fn to_json(&self) -> FailureJson<'_> {
        FailureJson {
            test: self.test,
            opponent: &self.opponent.typed,
            forfeit: self.forfeit.into(),
            ask: self.ask.as_deref(),
            students: &self.students,
        }
    }

    pub fn describe(&self) -> String {
        let fault = &self.forfeit.fault;
        let heading =
            format!("The opponent {} forfeited ({})", self.opponent.title(), fault.reason());
        let ask = self.ask.iter().map(|command| format!("To see it:\n  {command}\n"));
        format!(
            "\n{}, so `{}` and the total are withheld for {}.\n{}{}Fix the opponent, and grade again.",
            paint(BOLD, heading),
            self.test,
            text::counted(self.students.len(), "student"),
            describe_fault(fault, &self.opponent.entrant),
            ask.collect::<String>()
        )
    }
}
