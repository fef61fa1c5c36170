//! From the marks that a bot earned to its student's total: penalties and adjustments.

use super::GradedBot;
use crate::course::Marks;
use crate::support::text;

impl GradedBot<'_> {
    /// The sum of its tests. `None` if any of the marks are withheld.
    pub fn earned(&self) -> Option<Marks> {
        self.grade.earned(self.rubric)
    }

    /// What lateness takes from those.
    pub fn penalty(&self) -> Option<Marks> {
        Some(self.rubric.penalty(self.earned()?, self.choice.days_late))
    }

    /// The student's mark. `None` if it is withheld.
    pub fn total(&self) -> Option<Marks> {
        let adjustment = &self.policy.adjustment;
        let computed = || Some(Marks(self.earned()?.0 - self.penalty()?.0));
        Some(Marks(adjustment.marks.or_else(computed)?.0.saturating_add_signed(adjustment.add)))
    }

    /// The marks that the teacher has added, which may be negative.
    pub fn added(&self) -> f64 {
        self.policy.adjustment.add as f64 / 100.0
    }

    /// A sentence on each thing that changed the total, or the deadline.
    pub fn adjustments(&self) -> Vec<String> {
        let (policy, choice, mut lines) = (&self.policy, &self.choice, Vec::new());
        if let Some(due) = policy.due.filter(|_| policy.is_extension) {
            lines.push(format!("The deadline was extended to {due}."));
        }
        if let (Some(time), Some(due), 1..) = (choice.time, policy.due, choice.days_late) {
            let days = text::counted(choice.days_late, "day");
            let cost =
                match self.penalty().zip(self.earned()).filter(|_| self.rubric.late.is_some()) {
                    Some((penalty, earned)) => {
                        format!(" The late penalty takes {penalty} of the {earned} marks earned.")
                    }
                    None => String::new(),
                };
            lines
                .push(format!("It is {days} late: it came at {time}, and was due at {due}.{cost}"));
        }
        lines.extend(
            policy.adjustment.marks.map(|it| format!("The teacher set the marks to {it}.")),
        );
        match self.added() {
            0.0 => {}
            added @ 0.0.. => lines.push(format!("The teacher added {added} to the marks.")),
            added => lines.push(format!("The teacher took {} off the marks.", -added)),
        }
        lines.extend(policy.adjustment.note.iter().map(|note| format!("Teacher's note: {note}")));
        lines
    }
}
