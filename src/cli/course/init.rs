//! `ttt init`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::section;
use crate::analysis::balance::{Balance, BalanceReport, Weakness};
use crate::cli::Outcome;
use crate::cli::flags::RuleFlags;
use crate::config::options::{OPENING, SEED, STEPS};
use crate::course::kit::{self, Kit, KitFile};
use crate::executor::Executor;
use crate::games::{Rules, with_board_game};
use crate::rules::spec::SIZE;
use crate::rules::{SettingValue, Settings, variant};
use crate::search::Searchable;
use crate::support::output;
use crate::support::{Inputs, Problem, text};
use crate::terminal::{self, Console};

/// Write a course's kit: a starter bot, a handout, match files and a rubric
#[derive(Args)]
#[command(after_help = "Examples:\n  ttt init course\n  ttt init course --game ultimate")]
#[command(mut_arg("steps", |it| it.help(
    "A script's budget for each move [default: as many as let 120 bots finish overnight]"
)))]
#[command(mut_arg("seed", |it| it.help("The seed of practice marks [default: 1]")))]
pub(in crate::cli) struct Init {
    /// The folder to write it to. Nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Random moves made before the players take over [default: one for each seat]
    #[arg(long, value_name = "N")]
    opening: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct InitJson {
    files: Vec<String>,
    steps: u64,
    balance: Option<BalanceReport>,
}

impl Init {
    pub fn run(self, json: bool) -> Outcome {
        let (mut inputs, number) = (Inputs::default(), |it, value| {
            Settings::default().with(it, SettingValue::Number(value))
        });
        let spec = self.rules.overrides(&[(&OPENING, &self.opening)])?.spec(&mut inputs)?;
        let spec = spec.with_defaults(number(&SEED, 1));
        let plan = spec.plan_for_tool(&[], &mut inputs)?;
        let rules = plan.rules().clone();
        inputs.warnings.iter().for_each(|warning| terminal::warn(warning));
        if rules.seats() == 1 {
            return Err(
                Problem::new("a competition needs two seats or more").help("give two pieces")
            );
        }
        refuse_too_few_pieces(&rules, &spec.settings)?;
        let opening = plan.with_opening_up_to(kit::default_opening(&rules)).schedule.opening;
        let spec = spec.with_defaults(number(&STEPS, kit::default_steps(&rules)));
        let spec = spec.with_defaults(number(&OPENING, opening.into()));
        let plan = spec.plan_for_tool(&[], &mut inputs)?;
        let Kit { files, warnings } = Kit::new(&plan, &Executor::new(None))?;
        let path = |file: &KitFile| self.folder.join(file.name);
        let is_there = |file: &&KitFile| path(file).symlink_metadata().is_ok();
        // The staff file has another seed each time, and one that is there stays. So does a
        // repository's own list of ignored files.
        let differs = |file: &&KitFile| {
            ![kit::STAFF_FILE, kit::GITIGNORE].contains(&file.name)
                && fs::read(path(file)).ok() != Some(file.text.clone().into())
        };
        let taken: Vec<_> =
            files.iter().filter(is_there).filter(differs).map(|it| it.name).collect();
        if !taken.is_empty() {
            let (folder, names) = (self.folder.display(), text::listed(taken, "and"));
            return Err(Problem::new(format!("{folder} already has its own {names}"))
                .help("nothing was changed: choose another folder"));
        }
        for file in files.iter().filter(|file| !is_there(file)) {
            output::write_new(&path(file), file.text.as_bytes(), file.access())?;
        }
        warnings.iter().for_each(|warning| terminal::warn(warning));
        let ignored = fs::read(self.folder.join(kit::GITIGNORE)).unwrap_or_default();
        if !String::from_utf8_lossy(&ignored).contains("staff") {
            terminal::warn(
                "your .gitignore was kept: add staff/, class/, results/ and feedback/ to it",
            );
        }

        let balance = BalanceReport::new(&spec, &plan);
        let (console, config) = (Console::output(), &plan.lineup.config);
        if json {
            let paths: Vec<_> = files.iter().map(|file| path(file).display().to_string()).collect();
            console.json(&InitJson { files: paths, steps: config.limits.steps, balance })?;
            return Ok(ExitCode::SUCCESS);
        }
        let listing = |is_for_students| {
            let files = files.iter().filter(|file| file.is_for_students == is_for_students);
            files.map(|file| format!("{:27}{}", file.name, file.purpose)).collect()
        };
        console.line(format_args!(
            "Wrote a kit in `{}`: {}, {}.\n\n{}{}{}To pack the files for students, run this in that folder:\n  \
             ttt handout -o kit.zip\n\
             When the work is in:\n  \
             ttt import submissions.zip -o class\n  \
             ttt run competition.ron\n  \
             ttt grade rubric.ron class -o feedback --csv marks.csv",
            text::one_line(&self.folder.to_string_lossy(), 500),
            config.rules,
            text::counted(config.limits.steps, "step"),
            match &balance {
                Some(balance) => describe(balance),
                None if rules.is_board_game() => section(
                    "How the game plays",
                    vec![
                        "Its games are too long to be played out here. Try a smaller size.".into()
                    ]
                ),
                None => String::new(),
            },
            section("To hand out", listing(true)),
            section("For you", listing(false)),
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn refuse_too_few_pieces(rules: &Rules, settings: &Settings) -> Result<(), Problem> {
    let pieces = rules.most_turns().div_ceil(rules.seats());
    match with_board_game!(rules, game => game.run_length()) {
        Some(run) if run > pieces => Err(variant::too_few_pieces(settings, [&SIZE], pieces, run)),
        _ => Ok(()),
    }
}

fn describe(BalanceReport { balance, weaknesses, suggestion }: &BalanceReport) -> String {
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    let Balance { games, first_seat, draws, uneven_games, stronger, even } = *balance;
    let mut lines = vec![
        format!(
            "In {} between equal searches, the first seat took {} of the points ({} is even), and {} were draws.",
            text::counted(games, "game"),
            percent(first_seat),
            percent(even),
            percent(draws)
        ),
        format!(
            "In {}, a search with ten times the playouts took {} of the points.",
            text::counted(uneven_games, "game"),
            percent(stronger)
        ),
    ];
    let listed = |weaknesses: &[Weakness]| {
        let faults = weaknesses.iter().map(|weakness| match weakness {
            Weakness::FirstSeatWins => "the first seat has an advantage",
            Weakness::FirstSeatLoses => "the first seat is at a disadvantage",
            Weakness::ManyDraws => "most games are draws",
            Weakness::SkillDoesNotShow => "a stronger search gains little",
        });
        text::listed(faults, "and")
    };
    if weaknesses.is_empty() {
        lines.push("These games show no weakness.".into());
        return section("How the game plays", lines);
    }
    lines.push(format!("Good bots will be hard to rank: {}.", listed(weaknesses)));
    lines.push(match suggestion {
        Some(it) if it.weaknesses.is_empty() => format!(
            "Try {}: the first seat took {}, {} were draws, and the stronger search took {}.",
            it.flags,
            percent(it.balance.first_seat),
            percent(it.balance.draws),
            percent(it.balance.stronger)
        ),
        Some(it) => format!(
            "No change that was tried removes every weakness. The best was {}, but {}.",
            it.flags,
            listed(&it.weaknesses)
        ),
        None => "No change that was tried did better: choose other rules.".into(),
    });
    section("How the game plays", lines)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::balance::Suggestion;

    #[test]
    fn only_a_change_with_no_weakness_is_recommended() {
        let balance = Balance {
            games: 2,
            first_seat: 1.0,
            draws: 0.0,
            uneven_games: 2,
            stronger: 0.5,
            even: 0.5,
        };
        let said = |left: Option<Vec<Weakness>>| {
            let suggestion = left.map(|weaknesses| Suggestion {
                flags: "--opening 4".into(),
                balance: balance.clone(),
                weaknesses,
            });
            let weaknesses = vec![Weakness::FirstSeatWins, Weakness::SkillDoesNotShow];
            describe(&BalanceReport { balance: balance.clone(), weaknesses, suggestion })
        };
        assert!(said(Some(Vec::new())).contains("Try --opening 4:"));
        let partial = said(Some(vec![Weakness::FirstSeatWins]));
        assert!(
            partial.contains("--opening 4, but the first seat has") && !partial.contains("Try")
        );
        assert!(said(None).contains("No change that was tried did better"));
    }
}
