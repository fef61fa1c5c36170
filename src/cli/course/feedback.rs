//! Tells a student, in plain text, where the marks went.

use std::mem::replace;

use crate::analysis::AskCommand;
use crate::analysis::tactics::Miss;
use crate::analysis::trial::Trial;
use crate::course::{Evidence, Marked, Rubric, Tactic};
use crate::executor::{Entrant, GameConfig, last_scene};
use crate::report::render::describe_proof;
use crate::rules::scene::Scoresheet;
use crate::support::text;
use crate::terminal::{describe_fault, draw, plain};

/// How many of the words that a bot missed are shown.
const MISSED_WORDS: usize = 10;

/// Where feedback is read, which decides the paths in its commands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reader {
    /// Whoever ran the command, in the same folder.
    Here,
    /// The student, who has the kit and their own copy of the bot.
    AtHome,
}

impl Reader {
    /// A bot that was given as a file has no other name at home.
    fn is_elsewhere(self, Marked { candidate, .. }: &Marked<'_>) -> bool {
        self == Reader::AtHome && candidate.typed_at_home != candidate.typed
    }
}

/// What each test found. A passed test shows a lost game only if no failed one does, and only
/// the first forfeit is shown.
pub(super) fn outputs(rubric: &Rubric, marked: &Marked<'_>, reader: Reader) -> Vec<String> {
    let (Marked { candidate, grade, .. }, config) = (marked, &rubric.plan.lineup.config);
    let ask = match reader.is_elsewhere(marked) {
        true => AskCommand::elsewhere(&rubric.plan, &candidate.typed_at_home),
        false => AskCommand::new(&rubric.plan, &candidate.typed),
    };
    let entrant = Entrant { label: Some("It".into()), ..candidate.entrant.clone() };
    let is_game = |it: &Evidence| !matches!(it, Evidence::Miss(..));
    let mut failed = grade.findings.iter().filter(|finding| !finding.is_passed);
    let mut has_game = failed.any(|finding| finding.evidence.as_ref().is_some_and(is_game));
    let mut has_forfeit = false;
    let output = grade.findings.iter().map(|finding| {
        let is_shown = |it: &&Evidence| {
            (!finding.is_passed || is_game(it) && !replace(&mut has_game, true))
                && !(it.is_forfeit() && replace(&mut has_forfeit, true))
        };
        let details = match finding.evidence.as_ref().filter(is_shown) {
            None => String::new(),
            Some(Evidence::Game(trial)) => game(config, &entrant, &ask, trial),
            Some(Evidence::Miss(Miss { spot, played, better }, tactic)) => {
                let verb = match tactic {
                    Tactic::Win => "wins",
                    Tactic::Block => "blocks",
                };
                format!(
                    "It played {played} where {better} {verb}. To see it:\n  {}\n",
                    ask.at(spot)
                )
            }
            Some(Evidence::Proof(proof)) => {
                let command = proof.spot.iter().map(|it| format!("To see it:\n  {}\n", ask.at(it)));
                describe_proof(crate::report::render::Layout::FILE, proof, &entrant, &config.pieces)
                    + &command.collect::<String>()
            }
        };
        plain(&format!("{}\n{details}", finding.account))
    });
    output.collect()
}

/// The total of the student called `name`, and why there is none if so.
pub(super) fn summary(rubric: &Rubric, marked: &Marked<'_>, name: &str, reader: Reader) -> String {
    let (Marked { candidate, grade, .. }, name) = (marked, text::one_line(name, 100));
    let mut lines = match marked.why_withheld(rubric) {
        Some(why) => format!("{name}: no total yet. Some marks are withheld, because {why}.\n"),
        None => format!("{name}: {} out of {}\n", grade.total_so_far(), rubric.total()),
    };
    if let Some(why) = candidate.problem() {
        lines += &format!("There is no bot to grade: {}.\n", text::one_line(why, 600));
    } else if let Some(fault) = &grade.unloaded {
        lines +=
            &format!("It does not load:\n{}", plain(&describe_fault(fault, &candidate.entrant)));
    }
    if let Some(reason) = grade.mishap.as_ref().map(|fault| fault.reason()) {
        lines +=
            &format!("A game ended twice in `{reason}`, which another computer may not repeat.\n");
    }
    if reader.is_elsewhere(marked) && grade.findings.iter().any(|it| it.evidence.is_some()) {
        lines += &format!(
            "Run any commands below in the folder that has the rubric, with your bot as {}.\n",
            candidate.typed_at_home
        );
    }
    lines
}

/// The whole feedback for the student called `name`.
pub(super) fn page(rubric: &Rubric, marked: &Marked<'_>, name: &str, reader: Reader) -> String {
    let mut page = summary(rubric, marked, name, reader);
    if marked.grade.unloaded.is_some() {
        return page;
    }
    let tests = rubric.tests.iter().zip(&marked.grade.findings);
    for ((test, finding), output) in tests.zip(outputs(rubric, marked, reader)) {
        let marks = finding.marks.map_or("withheld,".into(), |marks| marks.to_string());
        page += &format!("\n{}: {marks} out of {}\n", test.name, test.marks);
        page.extend(output.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n"));
    }
    page
}

fn game(config: &GameConfig, entrant: &Entrant, ask: &AskCommand, trial: &Trial) -> String {
    let (seat, record) = (trial.seat, &trial.record);
    let Ok(scene) = last_scene(&config.rules, trial.deal, &trial.record) else {
        return String::new();
    };
    let board = draw(&scene, &config.pieces, false);
    let mut lines = match (&scene.words, record.moves().collect::<Vec<_>>().join(" ")) {
        (Some(sheet), _) => format!("A game that it lost:\n{board}{}", round(sheet, seat.index())),
        (None, moves) => format!(
            "A game that it lost as {}, in seat {seat}: {}\n{board}",
            config.pieces[seat.index()],
            if moves.is_empty() { "no move was made" } else { &moves }
        ),
    };
    if let Some(forfeit) = trial.forfeit() {
        lines += &format!(
            "It forfeited ({}):\n{}To see it:\n  {}\n",
            forfeit.fault.reason(),
            describe_fault(&forfeit.fault, entrant),
            ask.at(&trial.spot(forfeit.after))
        );
    }
    lines
}

fn round(sheet: &Scoresheet, seat: usize) -> String {
    let found = sheet.found[seat].as_deref().unwrap_or_default();
    let mut missed: Vec<_> = sheet.all.iter().flatten().filter(|it| !found.contains(it)).collect();
    missed.sort_by_key(|it| std::cmp::Reverse(it.score));
    let missed: Vec<_> = missed.iter().take(MISSED_WORDS).map(|it| it.word.as_str()).collect();
    format!(
        "It scored {} with {}, and the best seat {}. The best words that it missed: {}.\n",
        sheet.scores[seat],
        text::counted(found.len(), "word"),
        sheet.scores.iter().max().unwrap_or(&0),
        if missed.is_empty() { "none".into() } else { missed.join(", ") }
    )
}
