//! `ttt run` and `ttt play`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::Outcome;
use super::flags::{ProgramFlags, RuleFlags};
use super::replay_hints::ReplayHints;
use super::tools::Jobs;
use crate::arbiter::Fixture;
use crate::competition::{Competition, RunOptions};
use crate::config::options::{GAMES, OPENING, RESEED};
use crate::config::{Overrides, Plan};
use crate::report::{Log, StandingsJson};
use crate::store::Shard;
use crate::support::{Inputs, Problem, text};
use crate::terminal::results::{RunProgress, note_stored, print_overview};
use crate::terminal::{self, Console, GameView, standings_table};
use crate::tournament::Standings;

/// Play a match file: a plain match or a tournament
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ttt run my_match.ron --games 600\n  ttt run class.ron --results final.db"
)]
pub(super) struct Run {
    /// A .ron file that says who plays what
    file: PathBuf,
    #[command(flatten)]
    flags: Flags,
}

/// Play a match with no file
#[derive(Args)]
#[command(after_help = "Example:\n  ttt play human my_bot.lua blocker --size 5 --in-a-row 3")]
pub(super) struct Play {
    /// In seat order: human, a name that `ttt players` lists, a .lua file or a bot's folder
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
struct Flags {
    /// Show every game move by move, as a single game is
    #[arg(long)]
    watch: bool,
    /// The pause after each move that is shown, in milliseconds
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
    /// Show each move with a built-in's reason, or a script's steps
    #[arg(long)]
    explain: bool,
    /// Play and show just this game of the match, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    only: Option<u64>,
    #[command(flatten)]
    jobs: Jobs,
    /// Write each game to this file as a line of JSON
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Keep the games in this file, and play only the missing ones [default for a tournament:
    /// results/<match file's stem>.db]
    #[arg(long, value_name = "FILE", conflicts_with = "only")]
    results: Option<PathBuf>,
    /// Keep no results file
    #[arg(long, conflicts_with = "results")]
    no_results: bool,
    /// Play the Ith of N even shares of the games, for `ttt merge` to join
    #[arg(long, value_name = "I/N", conflicts_with_all = ["only", "no_results", "watch", "explain"])]
    shard: Option<Shard>,
    #[arg(long, value_name = "N", help = GAMES.help, help_heading = "Match")]
    games: Option<String>,
    #[arg(long, value_name = "N", help = OPENING.help, help_heading = "Match")]
    opening: Option<String>,
    #[arg(long, help = RESEED.help, help_heading = "Match")]
    reseed: bool,
    #[command(flatten)]
    programs: ProgramFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct Played<'a> {
    seed: u64,
    played: u64,
    reused: u64,
    repeats: u64,
    run: Option<u32>,
    #[serde(flatten)]
    standings: StandingsJson<'a>,
}

impl Run {
    pub fn run(self, json: bool) -> Outcome {
        let mut inputs = self.flags.programs.inputs();
        let plan = self.flags.overrides()?.spec_of(&self.file, &mut inputs)?.plan(&mut inputs)?;
        let file = crate::support::files::portable(&self.file.to_string_lossy());
        self.flags.play(plan, inputs, &file.file_stem().unwrap_or_default().to_string_lossy(), json)
    }
}

impl Play {
    pub fn run(self, json: bool) -> Outcome {
        let mut inputs = self.flags.programs.inputs();
        let spec = self.flags.overrides()?.spec(&mut inputs)?;
        let plan = spec.plan_among(&self.players, &mut inputs)?;
        self.flags.play(plan, inputs, "play", json)
    }
}

impl Flags {
    fn overrides(&self) -> Result<Overrides, Problem> {
        let reseed = self.reseed.then(|| true.to_string());
        self.rules.overrides(&[
            (&GAMES, &self.games),
            (&OPENING, &self.opening),
            (&RESEED, &reseed),
        ])
    }

    /// `stem` names the results file, unless a flag does.
    fn play(&self, plan: Plan, mut inputs: Inputs, stem: &str, json: bool) -> Outcome {
        let has_people = plan.lineup.has_people();
        if has_people && self.shard.is_some() {
            return Err(Problem::new("a shard is only for bots").help("leave --shard out"));
        }
        let (results, executor) = (self.results_file(&plan, stem), self.jobs.executor());
        let options = RunOptions { results, shard: self.shard, executor: executor.clone() };
        let mut competition = Competition::prepare(plan, options, &mut inputs)?;
        let plan = competition.plan.clone();
        let only = self.only.map(|only| pick(&mut competition, only)).transpose()?;
        let mut log = Log::create(&inputs, self.log.as_deref())?;
        super::announce(&plan, &inputs, json)?;
        competition.engine_warning()?.iter().for_each(|warning| terminal::warn(warning));
        let console = Console::for_people(json);
        if only.is_none() {
            print_overview(console, &competition)?;
        }

        let games = competition.tournament.game_count().most;
        log.is_partial = self.shard.is_some_and(|shard| shard.share_of(games) < games);
        let is_single = games == 1 && self.shard.is_none() || only.is_some();
        let is_shown = self.watch || self.explain || has_people || is_single && !json;
        let delay = self.delay.map(|ms| Duration::from_millis(ms.into()));
        let mut view = GameView::new(&plan, &executor, console, delay, self.explain);
        let mut play_one = |index: u64, fixture: &Fixture| {
            let title = (games > 1).then(|| format!("Game {} of {games}: ", index + 1));
            let record = match is_shown {
                true => view.play(fixture, &title.unwrap_or_default())?.cloned(),
                false => Some(executor.play(&plan.lineup, *fixture)?),
            };
            record.iter().try_for_each(|it| log.write(&plan.lineup, fixture, it))?;
            Ok(record)
        };
        let (standings, advice) = if let Some((index, fixture)) = only {
            if let Some(record) = play_one(index, &fixture)? {
                competition.tournament.add(&fixture, &record);
            }
            (competition.tournament.standings(), String::new())
        } else if is_shown {
            (competition.play_live(play_one)?, String::new())
        } else {
            play_all(&mut competition, &mut log)?
        };

        log.finish()?;
        if !json && !is_single && self.shard.is_none() && (standings.games > 0 || !has_people) {
            console.print(format_args!("\n{}", standings_table(&standings, &competition.spec)))?;
        }
        console.print(advice)?;
        note_stored(&competition);
        if json {
            Console::output().json(&Played {
                seed: plan.schedule.seed,
                played: standings.games - competition.reused,
                reused: competition.reused,
                repeats: standings.repeats,
                run: competition.run,
                standings: StandingsJson::new(&standings, &competition.spec),
            })?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn results_file(&self, plan: &Plan, stem: &str) -> Option<PathBuf> {
        let name = match self.shard {
            Some(Shard { number, count }) => Some(format!("{stem}.{number}-of-{count}.db")),
            None if self.no_results || self.only.is_some() => None,
            None => plan.schedule.format.as_ref().map(|_| format!("{stem}.db")),
        };
        self.results.clone().or(name.map(|name| Path::new("results").join(name)))
    }
}

/// Plays with nobody watching. Gives the standings, and where authors should look next.
fn play_all(competition: &mut Competition, log: &mut Log) -> Result<(Standings, String), Problem> {
    let (plan, shard) = (competition.plan.clone(), competition.options.shard);
    let games = shard.unwrap_or(Shard::WHOLE).share_of(competition.tournament.game_count().likely);
    let mut hints = ReplayHints::new(&plan, competition.options.results.clone());
    let mut progress = RunProgress::new(&plan, games);
    let standings = competition.play(|game| {
        hints.note(&game);
        progress.count(&game);
        log.write(&plan.lineup, game.fixture, game.record)
    })?;
    Ok((standings, if shard.is_none() { hints.report() } else { String::new() }))
}

/// The game that `--only` asks for, and its index.
fn pick(competition: &mut Competition, only: u64) -> Result<(u64, Fixture), Problem> {
    if competition.spec.schedule.multi_round_format().is_some() {
        return Err(Problem::new("--only cannot find a game that depends on earlier results")
            .help("play the tournament, then show the game with ttt replay"));
    }
    let games = competition.tournament.game_count().most;
    let round = competition.tournament.next_round().filter(|_| only <= games);
    let fixture = round.and_then(|mut round| round.nth(only as usize - 1)).ok_or_else(|| {
        let games = text::counted(games, "game");
        Problem::new(format!("there is no game {only} in a match of {games}"))
            .help("give --games too, as the match was first played with")
    })?;
    Ok((only - 1, fixture))
}
