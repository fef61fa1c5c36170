//! `ttt tune`.

use std::process::ExitCode;

use clap::Args;
use serde::Serialize;
use serde_json::{Map, Value};

use super::compare::{CompareJson, with_default_opening};
use super::{Jobs, plan_for_one};
use crate::analysis::trial::TrialRunner;
use crate::analysis::{self, TuneResult};
use crate::cli::flags::{ProgramFlags, RuleFlags};
use crate::cli::{Outcome, announce};
use crate::config::options::OPENING;
use crate::config::player_spec::PlayerSpec;
use crate::config::{OptionRange, Plan, roster};
use crate::executor::{Entrant, Executor};
use crate::rules::{OptionValue, Seat};
use crate::support::{Inputs, Origin, Problem, text};
use crate::terminal::tools::{describe_comparison, describe_tuning};
use crate::terminal::{Console, Progress};
use crate::tournament::{Estimate, StopReason};

const MOST_OPTIONS: usize = 8;
/// One game in this many is kept for the confirmation.
const CONFIRMING: u64 = 8;

/// Search a bot's options for the strongest values, and confirm them in fresh games
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ttt tune my_bot.lua --option depth=1..6 --option c=0.2..3.0\n  \
    ttt tune my_bot.lua --option style=bold,shy --against blocker --games 1000"
)]
pub(in crate::cli) struct Tune {
    /// A script or a built-in, with any options that stay fixed
    bot: String,
    /// An option and its values: a range such as depth=1..6, or a list such as style=bold,shy
    #[arg(long, value_name = "NAME=VALUES", required = true)]
    option: Vec<String>,
    /// The player to measure it against [default: the bot as it is]
    #[arg(long, value_name = "PLAYER")]
    against: Option<String>,
    /// The most games to play, those that confirm the winner included
    #[arg(long, value_name = "N", default_value = "4_000")]
    games: String,
    /// Random moves that start each pair of games [default: the match file's, else 2]
    #[arg(long, value_name = "N")]
    opening: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    programs: ProgramFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct TuneJson<'a> {
    best: Map<String, Value>,
    player: &'a str,
    matters: bool,
    options: Vec<OptionJson<'a>>,
    games: u64,
    repeats: u64,
    forfeits: u64,
    confirmation: CompareJson<'a>,
    seed: u64,
}

#[derive(Serialize)]
struct OptionJson<'a> {
    name: &'a str,
    matters: bool,
    small: bool,
    largest_effect: f64,
    values: Vec<ValueJson>,
}

#[derive(Serialize)]
struct ValueJson {
    value: Value,
    games: u64,
    score: Estimate,
}

/// The bot, and the options that are tuned.
struct Variants {
    typed: PlayerSpec,
    base: Entrant,
    options: Vec<OptionRange>,
}

impl Variants {
    /// What follows the colon, for a setting.
    fn options_text(&self, setting: &[usize]) -> String {
        let is_fixed = |name: &str| self.options.iter().all(|it| it.name != name);
        let fixed = self
            .typed
            .options
            .iter()
            .filter(|it| is_fixed(&it.name))
            .map(|it| (&it.name, &it.typed));
        let tuned =
            self.options.iter().zip(setting).map(|(it, &value)| (&it.name, &it.values[value]));
        Vec::from_iter(fixed.chain(tuned).map(|(name, value)| format!("{name}={value}"))).join(",")
    }

    /// A script is not read again, so it may be edited while it is tuned.
    fn entrant(&self, setting: &[usize]) -> Result<Entrant, Problem> {
        let stem = self.base.name.split(':').next().unwrap_or_default();
        let player = format!("{}:{}", self.typed.target, self.options_text(setting));
        let spec = PlayerSpec::parse(&player, &Origin::of_flag("", &player))?;
        match self.base.source() {
            Some(source) => Ok(Entrant::new(spec.entrant_name(stem), spec.program(source.clone()))),
            None => Ok(roster::resolve(&mut Inputs::default(), &[spec])?.swap_remove(0).0),
        }
    }

    /// The bot as it was typed. If that cannot play without the options, it gets their middle values.
    fn untuned(&self, plan: &Plan, executor: &Executor) -> Result<Entrant, Problem> {
        let mut fails = true;
        if let Some(program) = self.base.program() {
            let runner = TrialRunner { executor, config: &plan.lineup.config, program };
            for seat in Seat::all(2) {
                fails &= runner.play(&runner.opponents()[0], seat, 0, 0)?.forfeit().is_some();
            }
        }
        let middle = Vec::from_iter(self.options.iter().map(|it| (it.values.len() - 1) / 2));
        if fails { self.entrant(&middle) } else { Ok(self.base.clone()) }
    }
}

impl Tune {
    pub fn run(self, json: bool) -> Outcome {
        let games =
            Origin::of_flag("--games", &self.games).whole_number("--games", 40..=1_000_000_000)?;
        let (mut inputs, executor) = (self.programs.inputs(), self.jobs.executor());
        let spec = self.rules.overrides(&[(&OPENING, &self.opening)])?.spec(&mut inputs)?;
        let base = plan_for_one("tune", &spec, &self.bot, &mut inputs)?.lineup.entrants[0].clone();
        let variants = self.variants(base, &mut inputs)?;
        let pair = ["random".into(), self.against.clone().unwrap_or("random".into())];
        let plan = with_default_opening(spec.plan_among(&pair, &mut inputs)?);
        let opponent = match (&self.against, &plan.lineup.entrants[..]) {
            (None, _) => variants.untuned(&plan, &executor)?,
            (Some(_), [_, _]) if !plan.lineup.has_people() => {
                // Alone, so that a second `random` keeps its name.
                roster::resolve(
                    &mut inputs,
                    &[PlayerSpec::parse(&pair[1], &Origin::of_flag("--against", &pair[1]))?],
                )?
                .swap_remove(0)
                .0
            }
            (Some(typed), _) => {
                let problem =
                    Origin::of_flag("--against", typed).problem("the opponent must be one bot");
                return Err(problem.help("name a built-in or a script"));
            }
        };
        let plan = plan.with_entrants(vec![variants.base.clone(), opponent.clone()]);
        announce(&plan, &inputs, json)?;

        let (mut progress, confirming) = (Progress::new(games), games / CONFIRMING / 2 * 2);
        let bot_with = |setting: &Vec<usize>| variants.entrant(setting);
        let result = analysis::tune(
            &plan,
            &variants.options,
            games - confirming,
            &executor,
            bot_with,
            || progress.advance(),
        )?;
        let mut winner = variants.entrant(&result.tuning.best)?;
        if winner.name == opponent.name {
            winner.name += "-2";
        }
        let plan = plan.with_entrants(vec![winner, opponent]);
        let confirmation =
            analysis::compare(&plan, confirming, &executor, move || progress.advance())?;
        let beats_untuned =
            self.against.is_none() && confirmation.verdict == StopReason::Stronger(0);

        let player =
            format!("{}:{}", variants.typed.target, variants.options_text(&result.tuning.best));
        if json {
            let confirmation = CompareJson::of(&confirmation, &plan);
            Console::output().json(&to_json(
                &result,
                &variants.options,
                &player,
                confirmation,
                beats_untuned,
                plan.schedule.seed,
            ))?;
        } else {
            Console::output().print(format_args!(
                "\n{}\nIn fresh games:\n{}",
                describe_tuning(
                    &result,
                    &variants.options,
                    plan.lineup.entrants[1].title(),
                    &text::shell_word(&player),
                    beats_untuned
                ),
                describe_comparison(&confirmation, &plan)
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Reads the options, and checks each value before any game is played.
    fn variants(&self, base: Entrant, inputs: &mut Inputs) -> Result<Variants, Problem> {
        let origin = Origin::of_flag("", &self.bot);
        if base.is_timed() {
            return Err(origin
                .problem("an external program has no options to tune")
                .help("name a script or a built-in"));
        }
        let mut options = Vec::<OptionRange>::new();
        for origin in self.option.iter().map(|it| Origin::of_flag("--option", it)) {
            let option = OptionRange::parse(&origin)?;
            let name = text::one_line(&option.name, 40);
            if options.iter().any(|it| it.name == option.name) {
                return Err(origin
                    .problem(format!("the option `{name}` is given twice"))
                    .help("remove one of them"));
            } else if options.len() == MOST_OPTIONS {
                let problem =
                    origin.problem(format!("at most {MOST_OPTIONS} options are tuned at once"));
                return Err(
                    problem.help("fix the others, as in BOT:depth=3, and tune them afterwards")
                );
            }
            if base.source().is_some_and(|it| !it.reads_option(&option.name)) {
                inputs.warn(format!(
                    "the script does not seem to read `{name}`; it would do so as game.options.{name}"
                ));
            }
            if option.values == ["0", "1"] && origin.text().contains("..") {
                inputs.warn(format!(
                    "`{name}` takes only 0 and 1; for the fractions between them, write {name}=0.0..1.0"
                ));
            }
            options.push(option);
        }
        let variants = Variants { typed: PlayerSpec::parse(&self.bot, &origin)?, base, options };
        let counts = Vec::from_iter(variants.options.iter().map(|it| it.values.len()));
        let checked = if variants.base.source().is_some() {
            1
        } else {
            counts.iter().copied().max().unwrap_or(0)
        };
        for value in 0..checked {
            variants.entrant(&Vec::from_iter(counts.iter().map(|count| value.min(count - 1))))?;
        }
        Ok(variants)
    }
}

fn to_json<'a>(
    TuneResult { tuning, repeats, forfeits }: &TuneResult,
    options: &'a [OptionRange],
    player: &'a str,
    confirmation: CompareJson<'a>,
    beats_untuned: bool,
    seed: u64,
) -> TuneJson<'a> {
    let typed = |text: &str| match OptionValue::from_text(text) {
        OptionValue::Boolean(value) => Value::from(value),
        OptionValue::Integer(value) => value.into(),
        OptionValue::Number(value) => value.into(),
        OptionValue::Text(value) => value.into(),
    };
    let described = options.iter().zip(&tuning.effects).map(|(option, effect)| {
        let values = option.values.iter().zip(&effect.values);
        let values = values.map(|(it, &(score, pairs))| ValueJson {
            value: typed(it),
            games: 2 * pairs,
            score,
        });
        OptionJson {
            name: &option.name,
            matters: effect.matters,
            small: effect.is_small(),
            largest_effect: effect.largest(),
            values: values.collect(),
        }
    });
    TuneJson {
        best: options
            .iter()
            .zip(&tuning.best)
            .map(|(it, &at)| (it.name.clone(), typed(&it.values[at])))
            .collect(),
        player,
        matters: beats_untuned || tuning.effects.iter().any(|it| it.matters),
        options: described.collect(),
        games: 2 * tuning.pairs,
        repeats: *repeats,
        forfeits: forfeits[0].as_ref().map_or(0, |it| it.0),
        confirmation,
        seed,
    }
}
