//! `ttt run` and `ttt play`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use serde_json::json;

use super::Outcome;
use super::again::Setbacks;
use crate::arbiter::Record;
use crate::runner::{Pool, write_log_line};
use crate::setup::{MatchFlags, Plan, Problem, RuleFlags};
use crate::terminal::{Console, Progress, Theatre, standings_table};
use crate::text;
use crate::tournament::{Contest, Fixture, Row};

/// Play a match file
#[derive(Args)]
#[command(after_help = "Example:\n  ttt run matches/three_way.ron --games 600")]
pub(super) struct Run {
    /// A match file, such as matches/classic.ron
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
    /// The pause after each move that is shown
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
    /// Show each move with a built-in's reason, or a script's steps
    #[arg(long)]
    explain: bool,
    /// Play and show just this game of the match, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    only: Option<u64>,
    /// How many games to play at once; it changes no result [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Write each game to this file as a line of JSON
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    series: MatchFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Run {
    pub fn run(self, json: bool) -> Outcome {
        let plan = self.flags.series.over(self.flags.rules.draft_over(&self.file)?)?.plan()?;
        hold(&plan, &self.flags, json)
    }
}

impl Play {
    pub fn run(self, json: bool) -> Outcome {
        let plan = self.flags.series.over(self.flags.rules.draft()?)?.plan_among(&self.players)?;
        hold(&plan, &self.flags, json)
    }
}

/// Where each finished game goes.
struct Books<'a> {
    plan: &'a Plan,
    contest: Contest,
    log: Option<(BufWriter<File>, &'a PathBuf)>,
}

impl Books<'_> {
    #[inline]
    fn enter(&mut self, fixture: &Fixture, record: &Record) -> Result<(), Problem> {
        self.contest.add(fixture, record);
        let Some((log, path)) = &mut self.log else { return Ok(()) };
        write_log_line(log, &self.plan.terms.rules, &self.plan.roster, fixture, record)
            .map_err(|error| Problem::unwritable(path, &error))
    }

    fn flush(&mut self) -> Result<(), Problem> {
        self.log.iter_mut().try_for_each(|(log, path)| {
            log.flush().map_err(|error| Problem::unwritable(path, &error))
        })
    }
}

fn hold(plan: &Plan, flags: &Flags, json: bool) -> Outcome {
    let contest =
        Contest::new(plan.event()).map_err(|error| Problem::new(&error).help(error.fix()))?;
    let games = contest.game_count().most;
    if let Some(only) = flags.only.filter(|&only| only > games) {
        let title =
            format!("there is no game {only} in a match of {}", text::counted(games, "game"));
        return Err(
            Problem::new(title).help("give --games too, as the match was first played with")
        );
    }
    let log = flags
        .log
        .as_ref()
        .map(|path| Ok::<_, Problem>((BufWriter::new(plan.context.create(path)?), path)));
    let mut books = Books { plan, contest, log: log.transpose()? };
    super::announce(plan, json)?;

    let console = Console::for_people(json);
    let is_single = games == 1 || flags.only.is_some();
    let has_people = plan.roster.iter().any(|entrant| entrant.is_human());
    let is_shown = flags.watch || flags.explain || has_people || is_single && !json;
    let mut setbacks = Setbacks::new(plan);
    let mut place = flags.only.unwrap_or(1);
    while let Some(round) = books.contest.next_round() {
        let mut round = round.skip(place as usize - 1).take(if is_single { 1 } else { usize::MAX });
        if is_shown {
            let mut theatre = Theatre::new(
                plan,
                console,
                flags.delay.map(|ms| Duration::from_millis(ms.into())),
                flags.explain,
            );
            for fixture in &mut round {
                let title =
                    if games > 1 { format!("Game {place} of {games}: ") } else { String::new() };
                let Some(record) = theatre.play(&fixture, &title)? else { break };
                books.enter(&fixture, record)?;
                books.flush()?;
                place += 1;
            }
        } else {
            let jobs = flags.jobs.map_or_else(
                || std::thread::available_parallelism().map_or(1, usize::from),
                usize::from,
            );
            let mut progress = Progress::new(games);
            Pool::new(plan.terms.clone(), plan.roster.clone(), jobs).play(
                round,
                |fixture, record| {
                    setbacks.note(place, fixture, record);
                    place += 1;
                    progress.count_game();
                    books.enter(fixture, record)
                },
            )?;
        }
    }
    books.flush()?;

    let standings = books.contest.standings();
    if !json && !is_single && standings.games > 0 {
        console
            .print(format_args!("\n{}", standings_table(&standings, &plan.roster, &plan.terms)))?;
    }
    console.print(setbacks.report())?;
    if json {
        let row = |row: &Row| {
            let (entrant, score) = (&plan.roster[row.entrant], &row.score);
            json!({
                "rank": row.rank, "name": entrant.name, "label": entrant.label, "games": score.games, "wins": score.wins,
                "draws": score.draws, "losses": score.losses, "forfeits": score.forfeits, "points": score.points(), "by_seat": row.by_seat,
            })
        };
        let rows: Vec<_> = standings.rows.iter().map(row).collect();
        Console::output().json(&json!({ "seed": plan.seed, "played": standings.games, "reused": 0, "standings": rows }))?;
    }
    Ok(ExitCode::SUCCESS)
}
