//! The result of one test on one bot.

use crate::analysis::Proof;
use crate::analysis::cases::CaseResult;
use crate::analysis::tactics::Miss;
use crate::analysis::trial::Trial;
use crate::course::Marks;
use crate::course::rubric::{Opponent, Test};

pub(crate) struct TestResult {
    /// The share of the test's marks, from 0 to 1. `None` if they are withheld.
    pub earned: Option<f64>,
    /// Whether it cannot be judged in practice marks. It then adds nothing to the total.
    pub is_pending: bool,
    /// Whole sentences, for the student.
    pub summary: String,
    pub evidence: Option<Evidence>,
    /// For the teacher alone.
    pub flag: Option<String>,
    /// The game that the test's opponent forfeited. It is for the teacher alone too.
    pub opponent_failure: Option<Box<Trial>>,
}

impl TestResult {
    pub fn new(earned: f64, summary: impl Into<String>) -> TestResult {
        let (earned, summary) = (Some(earned), summary.into());
        TestResult {
            earned,
            is_pending: false,
            summary,
            evidence: None,
            flag: None,
            opponent_failure: None,
        }
    }

    /// No marks yet, because `opponent` forfeited `game`.
    pub fn withheld(opponent: &Opponent, game: Trial) -> TestResult {
        let summary = format!(
            "The opponent {} failed, which is no fault of this bot. These marks are withheld \
             until the teacher has fixed it.",
            opponent.title()
        );
        let opponent_failure = Some(Box::new(game));
        TestResult { earned: None, opponent_failure, ..TestResult::new(0.0, summary) }
    }

    pub fn pending(summary: &str) -> TestResult {
        TestResult { earned: None, is_pending: true, ..TestResult::new(0.0, summary) }
    }

    pub fn with(self, evidence: Option<Evidence>) -> TestResult {
        TestResult { evidence, ..self }
    }

    pub fn is_passed(&self) -> bool {
        self.earned == Some(1.0)
    }

    /// `None` if they are withheld or pending.
    pub fn marks(&self, test: &Test) -> Option<Marks> {
        self.earned.map(|share| test.marks.times(share))
    }
}

/// What shows the author where marks were lost.
pub(crate) enum Evidence {
    /// A game that it lost or forfeited.
    Game(Box<Trial>),
    Miss(Miss),
    Proof(Box<Proof>),
    Case(Box<CaseResult>),
}

impl Evidence {
    pub fn game(trial: &Trial) -> Evidence {
        Evidence::Game(Box::new(trial.clone()))
    }

    pub fn is_forfeit(&self) -> bool {
        match self {
            Evidence::Game(trial) => trial.forfeit().is_some(),
            Evidence::Miss(_) | Evidence::Case(_) => false,
            Evidence::Proof(proof) => proof.forfeit().is_some(),
        }
    }
}
