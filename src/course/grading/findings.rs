//! Turns what a bot did into each test's marks, and a sentence that accounts for them.

use super::games::Examiner;
use super::{Evidence, Finding, Tactic};
use crate::analysis::tactics::Chances;
use crate::analysis::trial::Trial;
use crate::analysis::{Proof, ProofVerdict};
use crate::course::rubric::{Opponent, Scale, Test};
use crate::support::{Problem, text};

impl Test {
    /// The finding for a bot that earned this share of the marks.
    pub(super) fn finding(
        &self,
        earned: f64,
        account: String,
        evidence: Option<Evidence>,
    ) -> Finding {
        let marks = Some(self.marks.times(earned));
        Finding { marks, is_passed: earned == 1.0, account, evidence, opponent_failure: None }
    }
}

fn game(trial: &Trial) -> Evidence {
    Evidence::Game(Box::new(trial.clone()))
}

pub(super) fn never_forfeits(
    test: &Test,
    examiner: &Examiner<'_>,
    forfeits_in_proof: bool,
) -> Finding {
    let games = text::counted(examiner.games, "game");
    let account = match examiner.forfeits {
        0 if forfeits_in_proof => "It forfeited when every line was played against it.".into(),
        0 => return test.finding(1.0, format!("It forfeited none of {games}."), None),
        forfeits => format!("It forfeited {forfeits} of {games}."),
    };
    test.finding(0.0, account, examiner.forfeited.as_ref().map(game))
}

/// A forfeit counts as a miss, or failing early would be the way to miss nothing.
pub(super) fn tactic(
    test: &Test,
    chances: &Chances,
    scale: Scale,
    tactic: Tactic,
    games: u64,
    forfeits: u64,
) -> Finding {
    let (taken, all) = (chances.count - chances.missed, chances.count + forfeits);
    let games = text::counted(games, "game");
    if all == 0 {
        // A bot that is never threatened has done well, and one that never threatens has not.
        let (earned, account) = match tactic {
            Tactic::Win => (0.0, format!("In {games} it had no move that wins.")),
            Tactic::Block => (1.0, format!("In {games} it had no game that a block would save.")),
        };
        return test.finding(earned, account, None);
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
    let evidence = chances.example.clone().map(|miss| Evidence::Miss(miss, tactic));
    test.finding(scale.earned(share), account, evidence)
}

pub(super) fn score(
    test: &Test,
    examiner: &mut Examiner<'_>,
    against: &Opponent,
    games: u64,
    scale: Scale,
) -> Result<Finding, Problem> {
    let (mut points, mut wins, mut draws, mut losses) = (0.0, 0, 0, 0);
    let mut shortest = None::<Trial>;
    // A forfeit is shown under its own test, so a game that was played out teaches more.
    let length = |trial: &Trial| (trial.forfeit().is_some(), trial.record.moves().count());
    let failure = examiner.play(super::program_of(&against.entrant), games, |trial| {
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
    if let opponent_failure @ Some(_) = failure.map(Box::new) {
        let account = format!(
            "The opponent {} failed, which is no fault of this bot. These marks are withheld \
             until the teacher has fixed it.",
            against.title()
        );
        return Ok(Finding {
            marks: None,
            is_passed: false,
            account,
            evidence: None,
            opponent_failure,
        });
    }
    let share = points / f64::from(wins + draws + losses);
    let account =
        format!("It won {wins}, drew {draws} and lost {losses}{}", standing(share, scale));
    Ok(test.finding(scale.earned(share), account, shortest.as_ref().map(game)))
}

/// `lost` is a game of another test that the bot lost from the empty board.
pub(super) fn never_loses(test: &Test, proof: Option<Proof>, lost: Option<&Trial>) -> Finding {
    const FORFEITS: &str = "It forfeits, and a forfeit is a loss.";
    const BEATEN: &str = "It can be beaten.";
    let Some(proof) = proof else {
        return test.finding(0.0, FORFEITS.into(), None);
    };
    match (proof.verdict(), lost) {
        (ProofVerdict::Loses, _) => {
            let account = if proof.forfeit().is_some() { FORFEITS } else { BEATEN };
            test.finding(0.0, account.into(), Some(Evidence::Proof(Box::new(proof))))
        }
        (_, Some(trial)) => {
            let account = if trial.forfeit().is_some() { FORFEITS } else { BEATEN };
            test.finding(0.0, account.into(), Some(game(trial)))
        }
        _ if proof.coverage.is_out_of_steps => {
            let account = format!(
                "It is too slow to be tested: it had spent the proof's steps after {}. An \
                 unfinished proof earns no marks, so make it take fewer steps for a move.",
                text::counted(proof.coverage.positions, "position")
            );
            test.finding(0.0, account, None)
        }
        (ProofVerdict::NeverLoses, _) => {
            test.finding(1.0, "No line of play beats it.".into(), None)
        }
        (ProofVerdict::Unbeaten, _) => {
            test.finding(1.0, "No line of play that was tried beats it.".into(), None)
        }
    }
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
