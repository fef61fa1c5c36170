//! Tells a student, in plain text, where marks were lost.

use std::mem::replace;

use super::{Evidence, GradedBot};
use crate::analysis::AskCommand;
use crate::analysis::tactics::Miss;
use crate::analysis::trial::Trial;
use crate::bots::{Program, SourceFiles};
use crate::course::{Candidate, Marks, Rubric};
use crate::executor::{Entrant, GameConfig, last_scene};
use crate::report::render::style::plain;
use crate::report::render::{Layout, describe_case, describe_fault, describe_proof, draw};
use crate::rules::scene::Scoresheet;
use crate::support::text;

/// How many of the words that a bot missed are shown.
const MISSED_WORDS: usize = 10;

/// Where feedback is read, which decides the paths in its commands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reader {
    /// Whoever ran the command, in the same folder.
    Here,
    /// The student, who has the kit and their own copy of the bot.
    AtHome,
}

impl Candidate {
    /// Gives an imported bot's files the names that its author knows, for error messages.
    pub fn use_home_file_names(&mut self) {
        match self.script().filter(|script| self.owner.is_some() && script.files.len() == 1) {
            Some(script) => {
                let title = self.typed_at_home.clone();
                let script = SourceFiles { title, is_folder: false, ..script.clone() };
                self.entrant.controller = Program::from_source(script, Default::default()).into();
            }
            None => self.hide_member_id(),
        }
    }
}

impl Rubric {
    /// What is said wherever practice marks are shown.
    pub fn practice_notice(&self) -> &'static str {
        match self.staff_path {
            Some(_) => {
                "These are practice marks. The final ones come from other games, and may have more \
                 tests."
            }
            None => "These are practice marks.",
        }
    }
}

impl GradedBot<'_> {
    /// The whole feedback for the student called `name`.
    pub fn feedback(&self, name: &str, reader: Reader) -> String {
        let mut page = self.summary(name, reader);
        if self.grade.load_fault.is_some() {
            return page;
        }
        for ((test, result), output) in self.results().zip(self.outputs(reader)) {
            let absent = if result.is_pending { "pending," } else { "withheld," };
            let marks = result.marks(test).map_or(absent.into(), |marks| marks.to_string());
            page += &format!("\n{}: {marks} out of {}\n", test.name, test.marks);
            page.extend(
                output.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n"),
            );
        }
        page
    }

    /// The total of the student called `name`, or why there is none.
    pub(super) fn summary(&self, name: &str, reader: Reader) -> String {
        let (GradedBot { candidate, grade, .. }, name) = (self, text::one_line(name, 100));
        let mut lines = match self.why_withheld().filter(|_| self.total().is_none()) {
            Some(why) => format!("{name}: no total yet. Some marks are withheld, because {why}.\n"),
            None => format!(
                "{name}: {} out of {}\n",
                self.total().unwrap_or_default(),
                self.rubric.total()
            ),
        };
        lines.extend(self.adjustments().into_iter().map(|line| line + "\n"));
        let pending = self.results().filter(|(_, result)| result.is_pending);
        if let marks @ Marks(1..) = pending.map(|(test, _)| test.marks).sum() {
            lines += &format!("{marks} of the marks are pending.\n");
        }
        if self.rubric.is_practice() {
            lines += &format!("{}\n", self.rubric.practice_notice());
        }
        if let Some(why) = candidate.problem() {
            lines += &format!("There is no bot to grade: {}.\n", text::one_line(why, 600));
        } else if let Some(fault) = &grade.load_fault {
            lines += &format!(
                "It does not load:\n{}",
                plain(&describe_fault(fault, &candidate.entrant))
            );
        }
        if let Some(reason) = grade.machine_fault.as_ref().map(|fault| fault.reason()) {
            lines += &format!(
                "A game ended twice in `{reason}`, which another computer may not repeat.\n"
            );
        }
        // The teacher sees them among the flags.
        for flag in self.choice.flags.iter().filter(|_| reader == Reader::AtHome) {
            lines += &format!("About your upload: {}.\n", text::one_line(flag, 600));
        }
        if self.is_elsewhere(reader) && grade.results.iter().any(|it| it.evidence.is_some()) {
            lines += &format!(
                "Run any commands below in the folder that has the rubric, with your bot as {}.\n",
                candidate.typed_at_home
            );
        }
        lines
    }

    /// The text of each test. A passed test shows a lost game only if no failed one does, and only
    /// the first forfeit is shown.
    pub(super) fn outputs(&self, reader: Reader) -> Vec<String> {
        let (candidate, plan, results) = (self.candidate, &self.rubric.plan, &self.grade.results);
        let ask = match self.is_elsewhere(reader) {
            true => AskCommand::elsewhere(plan, &candidate.typed_at_home),
            false => AskCommand::new(plan, &candidate.typed),
        };
        let entrant = Entrant { label: Some("It".into()), ..candidate.entrant.clone() };
        let is_game = |it: &Evidence| matches!(it, Evidence::Game(_) | Evidence::Proof(_));
        let mut failed = results.iter().filter(|result| !result.is_passed());
        let mut has_game = failed.any(|result| result.evidence.as_ref().is_some_and(is_game));
        let mut has_forfeit = false;
        let outputs = results.iter().map(|result| {
            let is_shown = |it: &&Evidence| {
                (!result.is_passed() || is_game(it) && !replace(&mut has_game, true))
                    && !(it.is_forfeit() && replace(&mut has_forfeit, true))
            };
            let details = match result.evidence.as_ref().filter(is_shown) {
                None => String::new(),
                Some(Evidence::Game(trial)) => {
                    describe_game(&plan.lineup.config, &entrant, &ask, trial)
                }
                Some(Evidence::Miss(Miss { turn, played, better, effect, .. })) => {
                    let command = ask.at(turn);
                    format!("It played {played} where {better} {effect}. To see it:\n  {command}\n")
                }
                Some(Evidence::Case(case)) => {
                    describe_case(case, &entrant, &plan.lineup.config.pieces, &ask, false)
                }
                Some(Evidence::Proof(proof)) => {
                    let command =
                        proof.turn.iter().map(|it| format!("To see it:\n  {}\n", ask.at(it)));
                    describe_proof(Layout::FILE, proof, &entrant, &plan.lineup.config.pieces)
                        + &command.collect::<String>()
                }
            };
            plain(&format!("{}\n{details}", result.summary))
        });
        outputs.collect()
    }

    /// Whether the reader has the bot under another path. One that was given as a file has no other.
    fn is_elsewhere(&self, reader: Reader) -> bool {
        reader == Reader::AtHome && self.candidate.typed_at_home != self.candidate.typed
    }
}

fn describe_game(
    config: &GameConfig,
    entrant: &Entrant,
    ask: &AskCommand,
    trial: &Trial,
) -> String {
    let (seat, record) = (trial.seat, &trial.record);
    let Ok(scene) = last_scene(&config.rules, trial.deal, &trial.record) else {
        return String::new();
    };
    let board = draw(&scene, &config.pieces, false);
    let mut lines = match (&scene.words, record.moves().collect::<Vec<_>>().join(" ")) {
        (Some(sheet), _) => {
            format!("A game that it lost:\n{board}{}", describe_word_round(sheet, seat.index()))
        }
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
            ask.at(&trial.turn(forfeit.after))
        );
    }
    lines
}

fn describe_word_round(sheet: &Scoresheet, seat: usize) -> String {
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
