//! Turns a share of points or of chances into a share of the marks.

use super::number;
use crate::support::Problem;
use crate::support::ron::Fields;

/// The shares from 0 to 1 between which a test's marks rise from none to all.
#[derive(Clone, Copy)]
pub(in crate::course) struct Threshold {
    from: f64,
    at_least: f64,
    /// Whether `from` is above the rubric's, for lack of games.
    is_raised: bool,
}

impl Threshold {
    pub fn read(fields: &Fields) -> Result<Threshold, Problem> {
        let share = |name: &str| {
            fields.read(name, |origin| {
                number(origin).filter(|it| (0.0..=1.0).contains(it)).ok_or_else(|| {
                    let percent =
                        number(origin).filter(|it| (0.0..=100.0).contains(it)).unwrap_or(80.0);
                    (origin.problem(format!("{name} must be a share from 0 to 1")))
                        .help(format!("for {percent}%, write {}", percent / 100.0))
                })
            })
        };
        let at_least = share("at_least")?.map_or(1.0, |(share, _)| share);
        match share("from")? {
            Some((from, origin)) if from > at_least => Err(origin
                .problem("part marks cannot start above the share that earns full marks")
                .help(format!("write a number below {at_least}, or raise at_least"))),
            from => {
                let from = from.map_or(at_least, |(share, _)| share);
                Ok(Threshold { from, at_least, is_raised: false })
            }
        }
    }

    /// For a test that had only `played` of its `wanted` games. Marks start higher, by the extra luck
    /// that so few games have: two standard errors of a coin toss. Otherwise a weak bot would gain by
    /// stalling, since good luck earns it marks and bad luck costs it none.
    pub fn for_games(self, played: u64, wanted: u64) -> Threshold {
        let luck = |games: u64| 1.0 / (games as f64).sqrt();
        let extra = (luck(played) - luck(wanted)).max(0.0);
        let from = (self.from + extra).min(self.at_least);
        Threshold { from, is_raised: from > self.from, ..self }
    }

    /// The share of the marks for this share of the points or chances.
    pub fn earned(self, share: f64) -> f64 {
        // A sum of thirds must not miss a threshold by its last bit.
        if share >= self.at_least - 1e-9 {
            1.0
        } else if share <= self.from {
            0.0
        } else {
            (share - self.from) / (self.at_least - self.from)
        }
    }

    /// The end of a sentence: a share, and what it takes to earn more.
    pub fn describe(self, share: f64) -> String {
        // Rounded down, so that a share that falls short never reads as the threshold.
        let percent = |share: f64| format!("{}%", (share * 1000.0 + 1e-6).floor() / 10.0);
        let (own, from, full) = (percent(share), percent(self.from), percent(self.at_least));
        let why = match self.is_raised {
            true => {
                "\nThe bot was too slow to play all its games, so marks start higher than the rubric says."
            }
            false => "",
        };
        match self.earned(share) {
            1.0 => format!(": {own}."),
            _ if from == full => format!(": {own}. The marks need {full}.{why}"),
            _ => format!(": {own}. Marks start above {from}, and are full at {full}.{why}"),
        }
    }
}
