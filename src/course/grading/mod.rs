//! Marks one bot by a rubric. Nothing but the bot's text and the rubric plays a part.

mod findings;
mod games;

use std::collections::BTreeMap;

use games::Examiner;

use super::Marks;
use super::rubric::{Kind, Rubric, Test};
use crate::analysis::Proof;
use crate::analysis::tactics::{Miss, Tactics};
use crate::analysis::trial::Trial;
use crate::arbiter::Fault;
use crate::bots::Program;
use crate::executor::{Entrant, Executor};
use crate::support::Problem;

/// The games in which forfeits, wins and blocks are counted.
const TRIAL_GAMES: u64 = 40;

/// One bot's marks.
pub(crate) struct Grade {
    /// One for each of the rubric's tests.
    pub findings: Vec<Finding>,
    /// Why it did not load. It then has no marks.
    pub unloaded: Option<Fault>,
    /// A `clock` or `crash` that happened twice, and may have cost marks.
    pub mishap: Option<Fault>,
}

/// What one test found.
pub(crate) struct Finding {
    /// `None` if they are withheld.
    pub marks: Option<Marks>,
    pub is_passed: bool,
    /// Whole sentences.
    pub account: String,
    pub evidence: Option<Evidence>,
    /// The game that the test's opponent forfeited, for which the marks are withheld. It is for
    /// the teacher alone.
    pub opponent_failure: Option<Box<Trial>>,
}

/// A kind of move that a bot can miss.
#[derive(Clone, Copy)]
pub(crate) enum Tactic {
    Win,
    Block,
}

/// What shows the author where marks went.
pub(crate) enum Evidence {
    /// A game that it lost or forfeited.
    Game(Box<Trial>),
    /// A turn, and what the better move does there.
    Miss(Miss, Tactic),
    Proof(Box<Proof>),
}

impl Evidence {
    pub fn is_forfeit(&self) -> bool {
        match self {
            Evidence::Game(trial) => trial.forfeit().is_some(),
            Evidence::Miss(..) => false,
            Evidence::Proof(proof) => proof.forfeit().is_some(),
        }
    }
}

impl Grade {
    /// `None` if any of the marks are withheld.
    pub fn total(&self) -> Option<Marks> {
        self.findings.iter().map(|finding| finding.marks).sum()
    }

    /// The sum of the marks that are not withheld.
    pub fn total_so_far(&self) -> Marks {
        self.findings.iter().filter_map(|finding| finding.marks).sum()
    }
}

impl Rubric {
    /// Refuses an opponent that fails to load, which would give its marks to everyone.
    pub fn try_opponents(&self, executor: &Executor) -> Result<(), Problem> {
        for test in &self.tests {
            let Some(against) = test.opponent().filter(|it| it.entrant.is_metered()) else {
                continue;
            };
            let mut examiner = Examiner::new(&self.plan, executor, program_of(&against.entrant));
            examiner.try_out(1, |_| {})?;
            if let Some(forfeit) = examiner.unloaded.as_ref().and_then(Trial::forfeit) {
                let title = format!("the opponent fails to load: {}", forfeit.fault.message());
                return Err(test.origin.problem(title).help("fix it, or choose another"));
            }
        }
        Ok(())
    }

    fn trial_games(&self) -> u64 {
        let needs_trials = |test: &Test| {
            matches!(test.kind, Kind::NeverForfeits | Kind::TakesWins(_) | Kind::Blocks(_))
        };
        if self.tests.iter().any(needs_trials) { TRIAL_GAMES } else { 1 }
    }

    /// How many games each bot's marks rest on, those that two tests share counted twice.
    pub fn games(&self) -> u64 {
        let games = |test: &Test| if let Kind::Score { games, .. } = test.kind { games } else { 0 };
        let (series, seats) = (self.tests.iter().map(games), self.plan.rules().seats() as u64);
        series.chain([self.trial_games()]).map(|games| games.next_multiple_of(seats)).sum()
    }

    /// Plays all that the tests need.
    pub fn grade(&self, executor: &Executor, entrant: &Entrant) -> Result<Grade, Problem> {
        let (mut examiner, rules) =
            (Examiner::new(&self.plan, executor, program_of(entrant)), self.plan.rules());
        let counts_tactics =
            self.tests.iter().any(|test| matches!(test.kind, Kind::TakesWins(_) | Kind::Blocks(_)));
        let mut tactics = Tactics::default();
        examiner.try_out(self.trial_games(), |trial| {
            if counts_tactics {
                tactics.add(rules, trial);
            }
        })?;
        if let Some(builtin) = program_of(entrant).builtin() {
            tactics.reseed_for(rules, builtin);
        }
        let (games, forfeits) = (examiner.games, examiner.forfeits);

        // NeverLoses takes in the games of the other tests, and NeverForfeits its proof too.
        let mut tests: Vec<_> = self.tests.iter().enumerate().collect();
        tests.sort_by_key(|(_, test)| match test.kind {
            Kind::NeverLoses { .. } => 1,
            Kind::NeverForfeits => 2,
            _ => 0,
        });
        let (mut found, mut forfeits_in_proof) = (BTreeMap::new(), false);
        for (index, test) in tests {
            let tactic = |chances, scale, tactic| {
                findings::tactic(test, chances, scale, tactic, games, forfeits)
            };
            let finding = match &test.kind {
                Kind::Loads => test.finding(1.0, "It loads.".into(), None),
                Kind::TakesWins(scale) => tactic(&tactics.wins, *scale, Tactic::Win),
                Kind::Blocks(scale) => tactic(&tactics.blocks, *scale, Tactic::Block),
                Kind::Score { against, games, scale } => {
                    findings::score(test, &mut examiner, against, *games, *scale)?
                }
                Kind::NeverLoses { positions } => {
                    let proof = examiner.prove(*positions)?;
                    forfeits_in_proof |= proof.as_ref().and_then(Proof::forfeit).is_some();
                    findings::never_loses(test, proof, examiner.lost.as_ref())
                }
                Kind::NeverForfeits => findings::never_forfeits(test, &examiner, forfeits_in_proof),
            };
            found.insert(index, finding);
        }
        let unloaded =
            examiner.unloaded.as_ref().and_then(Trial::forfeit).map(|it| it.fault.clone());
        let nothing = |test: &Test| test.finding(0.0, "It does not load.".into(), None);
        let findings = match unloaded {
            Some(_) => self.tests.iter().map(nothing).collect(),
            None => found.into_values().collect(),
        };
        Ok(Grade { findings, unloaded, mishap: examiner.mishaps.pop() })
    }
}

fn program_of(entrant: &Entrant) -> &Program {
    entrant.program().expect("neither a candidate nor an opponent is a person")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::builtin::Builtin;
    use crate::support::{Inputs, Origin};

    /// As a server does it: nothing here is from `cli` or `terminal`.
    #[test]
    fn a_bot_is_graded_from_text_alone() {
        let text = r#"(tests: [NeverLoses(marks: 10), Score(marks: 5, against: "random", at_least: 0.7)])"#;
        let file = Origin::of_file("rubric.ron".into(), text.into());
        let (rubric, executor) =
            (Rubric::parse(&file, Inputs::default()).unwrap(), Executor::new(None));
        let passed = |builtin| {
            let grade = rubric.grade(&executor.new_queue(), &Entrant::new("", builtin)).unwrap();
            Vec::from_iter(grade.findings.iter().map(|finding| finding.is_passed))
        };
        assert_eq!(passed(Builtin::Minimax { depth: None, nodes: None }), [true, true]);
        assert_eq!(passed(Builtin::Random), [false, false]);
    }
}
