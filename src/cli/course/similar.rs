//! `ttt similar`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;

use clap::Args;
use serde::Serialize;

use super::background::{BackgroundFlags, scripts};
use crate::arbiter::Reason;
use crate::cli::flags::RuleFlags;
use crate::cli::tools::{Jobs, check_page};
use crate::cli::{Outcome, announce};
use crate::config::options::OPENING;
use crate::course::similarity::{
    self, Background, DEFAULT_STEPS, Pair, PlayMatch, Similarity, SimilarityCheck,
};
use crate::support::output::{self, Access};
use crate::support::{Inputs, Origin, files, text};
use crate::terminal::{self, Console, Progress, plain_table};

/// How many pairs the terminal lists.
const MOST_ROWS: usize = 50;

/// Find bots that may be copies of one another, by their code and their play
#[derive(Args)]
#[command(after_help = "Examples:\n  ttt similar class -o similar.html\n  \
    ttt similar class --game ultimate --starter my_bot.lua --past 2025/class")]
#[command(mut_arg("seed", |it| it.help("The seed of the positions that bots are asked about [default: 0]")))]
pub(in crate::cli) struct Similar {
    /// An imported class, a folder of bots, several bots or a pattern
    #[arg(required = true, value_name = "CLASS")]
    paths: Vec<String>,
    #[command(flatten)]
    background: BackgroundFlags,
    /// Also write a page with each pair side by side
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
    /// The steps for all bots' moves together; 0 compares code alone [default: 2_000_000_000]
    #[arg(long, value_name = "STEPS")]
    budget: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct SimilarJson<'a> {
    pairs: Vec<PairJson<'a>>,
    bots: usize,
    not_played: Vec<&'a str>,
    path: Option<String>,
    seed: u64,
}

#[derive(Serialize)]
struct PairJson<'a> {
    a: &'a str,
    b: &'a str,
    score: f32,
    flagged: bool,
    code: f32,
    play: Option<PlayMatch>,
    /// The path of `b`, if it is a past bot.
    past: Option<&'a str>,
}

impl Similar {
    pub fn run(self, json: bool) -> Outcome {
        let inputs = &mut Inputs::default();
        let read = |it: &String| {
            Origin::of_flag("--budget", it).whole_number("--budget", 0..=u64::MAX / 2)
        };
        let steps = self.budget.as_ref().map_or(Ok(DEFAULT_STEPS), read)?;
        let plan = self.rules.spec(inputs)?.without(&[&OPENING]).plan_for_tool(&[], inputs)?;
        // The same class gets the same flags every time, and from `grade`.
        let plan = if plan.is_seed_given() { plan } else { plan.with_seed(0) };
        let class = scripts(inputs, "", &self.paths)?;
        let rules_file = inputs.rules_file.clone();
        let background = &self.background.read(inputs, &class, rules_file.as_deref())?;
        let Background { past, starters } = background;
        if class.len() + past.len() < 2 {
            return Err(Origin::of_flag("", &self.paths.join(" "))
                .problem("this is one bot, and it takes two to compare")
                .help("give a class's folder, several bots, or --past with an earlier class"));
        }
        self.output.iter().try_for_each(|path| check_page(inputs, path, "the comparison"))?;
        let entrants = class.iter().map(|it| it.entrant.clone()).collect();
        announce(&plan.clone().with_entrants(entrants), inputs, json)?;

        let (config, seed) = (&plan.lineup.config, plan.schedule.seed);
        let check = SimilarityCheck { class: &class, background, config, seed, steps };
        let progress =
            Mutex::new(Progress::of((class.len() + past.len() + starters.len()) as u64, "bots"));
        let found = check
            .run(&self.jobs.executor(), move || _ = progress.lock().map(|mut bar| bar.advance()))?;
        if let Some(path) = &self.output {
            output::write(path, similarity::page(&found).as_bytes(), Access::Private)?;
        }
        let path = self.output.as_deref().map(files::shown);
        if json {
            let name = |bot: usize| found.bots[bot].entrant.name.as_str();
            let pair = |it @ &Pair { bots: [a, b], score, code, play }: &Pair| {
                let past = found.is_past(b).then_some(found.bots[b].typed.as_str());
                PairJson {
                    a: name(a),
                    b: name(b),
                    score,
                    flagged: it.is_flagged(),
                    code,
                    play,
                    past,
                }
            };
            Console::output().json(&SimilarJson {
                pairs: found.pairs.iter().map(pair).collect(),
                bots: found.bots.len(),
                not_played: found.failures.iter().map(|&(bot, _)| name(bot)).collect(),
                path: path.clone(),
                seed,
            })?;
        } else {
            Console::output().print(format_args!("\n{}", describe(&found)))?;
        }
        warnings(&found).iter().for_each(|warning| terminal::warn(warning));
        path.iter().for_each(|path| terminal::note(format!("Wrote {path}.")));
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(found: &Similarity<'_>) -> String {
    let row = |pair: &Pair| {
        let names = pair.bots.map(|bot| text::one_line(&found.title(bot), 80));
        let scores = [pair.score, pair.code, pair.play.map_or(0.0, |it| it.score)];
        let flag = if pair.is_flagged() { "flagged" } else { "" };
        names.into_iter().chain(scores.map(|it| format!("{it:.2}"))).chain([flag.into()]).collect()
    };
    let (shown, flagged) =
        (found.shortlist(MOST_ROWS), found.pairs.partition_point(Pair::is_flagged));
    let heading = ["Bot", "Other bot", "Score", "Code", "Play", ""];
    let table = plain_table(&heading, shown.iter().map(row), |column| !(2..5).contains(&column));
    let (table, bots) = (
        if shown.is_empty() { String::new() } else { table + "\n" },
        text::counted(found.bots.len(), "bot"),
    );
    let rest = if flagged > shown.len() { " --json lists them all." } else { "" };
    match flagged {
        0 => format!("{table}Compared {bots}, and flagged no pair.\n"),
        _ => format!(
            "{table}Compared {bots}, and flagged {}.{rest}\nA flag is evidence for a person to judge, not proof of copying.\n",
            text::counted(flagged, "pair")
        ),
    }
}

fn warnings(found: &Similarity<'_>) -> Vec<String> {
    let about = |bots: Vec<usize>, remark: &str| {
        (!bots.is_empty()).then(|| format!("{} {remark}", found.names(&bots, 3)))
    };
    let failed = |is_slow: bool| {
        let bots = found.failures.iter().filter(|(_, why)| (*why == Reason::Steps) == is_slow);
        bots.map(|&(bot, _)| bot).collect()
    };
    let warnings = [
        about(
            failed(true),
            "took too many steps to be compared by play; a larger --budget may help",
        ),
        about(
            failed(false),
            "failed in most positions, so only code was compared; check that the rules are the class's",
        ),
        found.crowd_warning(),
    ];
    warnings.into_iter().flatten().collect()
}
