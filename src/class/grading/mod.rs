//! Marks one bot by a rubric. Nothing but the bot's text and the rubric plays a part.

mod games;

use games::Examiner;

use super::Marks;
use super::rubric::{Kind, Rubric, Scale, Test};
use crate::analysis::tactics::{Chances, Miss, Tactics};
use crate::analysis::trial::Trial;
use crate::analysis::{Proof, ProofVerdict};
use crate::arbiter::Fault;
use crate::players::Entrant;
use crate::setup::Problem;
use crate::text;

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
    pub marks: Marks,
    pub is_passed: bool,
    /// Whole sentences.
    pub account: String,
    pub evidence: Option<Evidence>,
}

/// What shows the author where marks went.
pub(crate) enum Evidence {
    /// A game that it lost or forfeited.
    Game(Box<Trial>),
    /// A turn, and what the better move does there: "wins" or "blocks".
    Miss(Miss, &'static str),
    Proof(Box<Proof>),
}

impl Evidence {
    pub fn is_forfeit(&self) -> bool {
        match self {
            Evidence::Game(trial) => trial.forfeit().is_some(),
            Evidence::Miss(..) => false,
            Evidence::Proof(proof) => {
                proof.loss.as_ref().is_some_and(|it| it.line.forfeit.is_some())
            }
        }
    }
}

impl Grade {
    pub fn total(&self) -> Marks {
        self.findings.iter().map(|finding| finding.marks).sum()
    }
}

impl Test {
    fn finding(&self, earned: f64, account: String, evidence: Option<Evidence>) -> Finding {
        Finding { marks: self.marks.times(earned), is_passed: earned == 1.0, account, evidence }
    }
}

impl Rubric {
    /// Refuses an opponent that fails to load, which would give its marks to everyone.
    pub fn try_opponents(&self) -> Result<(), Problem> {
        for test in &self.tests {
            let Kind::Score { against, .. } = &test.kind else { continue };
            let mut examiner = Examiner::new(&self.plan, against);
            if against.bot().is_some() {
                examiner.try_out(1, |_| {})?;
            }
            if let Some(forfeit) = examiner.unloaded.as_ref().and_then(Trial::forfeit) {
                let title = format!("the opponent fails to load: {}", forfeit.fault.message());
                return Err(test.origin.problem(title).help("mend it, or choose another"));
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
        let (series, seats) = (self.tests.iter().map(games), self.plan.terms.rules.seats() as u64);
        series.chain([self.trial_games()]).map(|games| games.next_multiple_of(seats)).sum()
    }

    pub fn grade(&self, entrant: &Entrant) -> Result<Grade, Problem> {
        let (mut examiner, rules) = (Examiner::new(&self.plan, entrant), &self.plan.terms.rules);
        let mut tactics = Tactics::default();
        examiner.try_out(self.trial_games(), |trial| tactics.add(rules, trial))?;
        let (games, forfeits) = (examiner.games, examiner.forfeits);

        let mut findings = Vec::new();
        for test in &self.tests {
            let sharpness =
                |chances, scale, verb| sharpness(test, chances, scale, verb, games, forfeits);
            findings.push(match &test.kind {
                Kind::Loads => Some(test.finding(1.0, "It loads.".into(), None)),
                // It takes in the games of every other test.
                Kind::NeverForfeits => None,
                Kind::TakesWins(scale) => Some(sharpness(&tactics.wins, *scale, "wins")),
                Kind::Blocks(scale) => Some(sharpness(&tactics.blocks, *scale, "blocks")),
                Kind::Score { against, games, scale } => {
                    Some(score(test, &mut examiner, against, *games, *scale)?)
                }
                Kind::NeverLoses { positions } => Some(proof(test, examiner.prove(*positions)?)),
            });
        }
        let mut evidence = findings.iter().flatten().flat_map(|finding| &finding.evidence);
        let forfeits_in_proof =
            evidence.any(|it| matches!(it, Evidence::Proof(_)) && it.is_forfeit());
        let unloaded =
            examiner.unloaded.as_ref().and_then(Trial::forfeit).map(|it| it.fault.clone());
        let settle = |(finding, test): (Option<Finding>, &Test)| match finding {
            _ if unloaded.is_some() => test.finding(0.0, "It does not load.".into(), None),
            Some(finding) => finding,
            None => steadiness(test, &examiner, forfeits_in_proof),
        };
        let findings = findings.into_iter().zip(&self.tests).map(settle).collect();
        Ok(Grade { findings, unloaded, mishap: examiner.mishaps.pop() })
    }
}

fn steadiness(test: &Test, examiner: &Examiner<'_>, forfeits_in_proof: bool) -> Finding {
    let games = text::counted(examiner.games, "game");
    let account = match examiner.forfeits {
        0 if forfeits_in_proof => "It forfeited when every line was played against it.".into(),
        0 => return test.finding(1.0, format!("It forfeited none of {games}."), None),
        forfeits => format!("It forfeited {forfeits} of {games}."),
    };
    test.finding(0.0, account, examiner.forfeited.clone().map(Box::new).map(Evidence::Game))
}

/// A forfeit counts as a miss, or failing early would be the way to miss nothing.
fn sharpness(
    test: &Test,
    chances: &Chances,
    scale: Scale,
    verb: &'static str,
    games: u64,
    forfeits: u64,
) -> Finding {
    let (taken, all) = (chances.count - chances.missed, chances.count + forfeits);
    let games = text::counted(games, "game");
    if all == 0 {
        // A bot that is never threatened has done well, and one that never threatens has not.
        let earned = f64::from(verb == "blocks");
        return test.finding(earned, format!("In {games} it had no move that {verb}."), None);
    }
    let share = taken as f64 / all as f64;
    let forfeited = match forfeits {
        0 => String::new(),
        _ => format!(", with {} counted as missed", text::counted(forfeits, "forfeit")),
    };
    let account = format!(
        "It took {taken} of {} in {games}{forfeited}{}",
        text::counted(all, "chance"),
        standing(share, scale)
    );
    let evidence = chances.example.clone().map(|miss| Evidence::Miss(miss, verb));
    test.finding(scale.earned(share), account, evidence)
}

fn score(
    test: &Test,
    examiner: &mut Examiner<'_>,
    against: &Entrant,
    games: u64,
    scale: Scale,
) -> Result<Finding, Problem> {
    let (mut points, mut wins, mut draws, mut losses) = (0.0, 0, 0, 0);
    let mut shortest = None::<Trial>;
    // A forfeit is shown under its own test, so a game that was played out teaches more.
    let length = |trial: &Trial| (trial.forfeit().is_some(), trial.record.moves().count());
    examiner.play(&against.brain, games, |trial| {
        let earned = trial.record.outcome.points(trial.seat);
        points += earned;
        *match earned {
            0.0 => &mut losses,
            1.0 => &mut wins,
            _ => &mut draws,
        } += 1;
        if earned == 0.0 && shortest.as_ref().is_none_or(|it| length(trial) < length(it)) {
            shortest = Some(trial.clone());
        }
    })?;
    let share = points / f64::from(wins + draws + losses);
    let account =
        format!("It won {wins}, drew {draws} and lost {losses}{}", standing(share, scale));
    Ok(test.finding(scale.earned(share), account, shortest.map(Box::new).map(Evidence::Game)))
}

fn proof(test: &Test, proof: Option<Proof>) -> Finding {
    const FORFEITS: &str = "It forfeits, and a forfeit is a loss.";
    let Some(proof) = proof else {
        return test.finding(0.0, FORFEITS.into(), None);
    };
    let forfeits = proof.loss.as_ref().is_some_and(|loss| loss.line.forfeit.is_some());
    let (earned, account) = match proof.verdict() {
        ProofVerdict::Loses if forfeits => (0.0, FORFEITS),
        ProofVerdict::NeverLoses => (1.0, "No line of play beats it."),
        ProofVerdict::Unbeaten => (1.0, "No line of play that was tried beats it."),
        ProofVerdict::Loses => (0.0, "It can be beaten."),
    };
    let evidence = proof.loss.is_some().then(|| Evidence::Proof(Box::new(proof)));
    test.finding(earned, account.into(), evidence)
}

/// The end of a sentence: a share, and what it takes to earn more.
fn standing(share: f64, scale: Scale) -> String {
    // Rounded down, so that a share that falls short never reads as the threshold.
    let percent = |share: f64| format!("{}%", (share * 1000.0 + 1e-6).floor() / 10.0);
    let (own, from, full) = (percent(share), percent(scale.from), percent(scale.at_least));
    match scale.earned(share) {
        1.0 => format!(": {own}."),
        _ if from == full => format!(": {own}. The marks take {full}."),
        _ => format!(": {own}. Marks start above {from}, and are full at {full}."),
    }
}
