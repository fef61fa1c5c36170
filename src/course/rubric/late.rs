//! A rubric's `late` field: the penalty for late work.

use super::number;
use crate::course::Marks;
use crate::course::import::Time;
use crate::support::{Origin, Problem};

const EXAMPLE: &str = "(per_day: 0.1)";

#[derive(Clone)]
pub(crate) struct LateRule {
    /// The share of the earned marks that each day begun takes.
    pub per_day: f64,
    /// The deadline of students who have no other.
    pub due: Option<Time>,
    pub origin: Origin,
}

impl LateRule {
    pub(super) fn read(origin: &Origin) -> Result<LateRule, Problem> {
        let fields = origin.fields("late", EXAMPLE)?.only(&["per_day", "due"])?;
        let share = fields.get("per_day").ok_or_else(|| {
            origin.problem("late needs `per_day`").help(format!("write late: {EXAMPLE}"))
        })?;
        let per_day = number(share).filter(|it| (0.0..=1.0).contains(it)).ok_or_else(|| {
            share.problem("per_day must be a share from 0 to 1").help("for 10% a day, write 0.1")
        })?;
        let due = fields.read("due", |due| {
            let example = "\"2027-03-01 17:00\"";
            Time::deadline(&Origin::of_flag("", &due.string("due", example)?)).map_err(|_| {
                due.problem("this is not a valid date and time").help(format!("write {example}"))
            })
        })?;
        Ok(LateRule { per_day, due: due.map(|(time, _)| time), origin: origin.clone() })
    }

    /// What this many days take from `earned`, to the nearest hundredth.
    pub fn penalty(&self, earned: Marks, days: u64) -> Marks {
        Marks((earned.0 as f64 * (self.per_day * days as f64).min(1.0)).round() as u64)
    }
}
