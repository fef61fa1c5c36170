//! `ttt merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use crate::cli::Outcome;
use crate::config::lookup;
use crate::report::{Log, StandingsJson};
use crate::store::{ENGINE_VERSION, Merger, Store};
use crate::support::{Inputs, files, text};
use crate::terminal::results::describe_run;
use crate::terminal::{self, Console, standings_table};

/// How many shards a warning names.
const LISTED: usize = 50;

/// Join the results files of a run's shards
#[derive(Args)]
#[command(after_help = "Example:\n  ttt merge results/class.*-of-8.db -o results/class.db")]
pub(in crate::cli) struct Merge {
    /// The files that `ttt run --shard` wrote
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<String>,
    /// The results file to write, or to add to
    #[arg(short, long, value_name = "RESULTS")]
    output: PathBuf,
    /// Which run of each shard's file to join, counted from 1 [default: the latest]
    #[arg(long, value_name = "N")]
    run: Option<u32>,
    /// Write each game to this file as a line of JSON
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

#[derive(Serialize)]
struct Joined<'a> {
    run: u32,
    seed: u64,
    games: u64,
    duplicates: u64,
    missing: &'a [u32],
    unfinished: &'a [u32],
    #[serde(flatten)]
    standings: StandingsJson<'a>,
}

impl Merge {
    pub fn run(self, json: bool) -> Outcome {
        let paths: Vec<_> = self.shards.iter().flat_map(|shard| expand(shard)).collect();
        let mut inputs = Inputs::default();
        paths.iter().for_each(|path| inputs.protect(path));
        inputs.check_output(&self.output)?;
        let merger = Merger::new(&paths[0], &paths[1..], self.run)?;
        let store = Store::open(&self.output)?;
        store
            .engine_warning(merger.spec.engine)?
            .iter()
            .for_each(|warning| terminal::warn(warning));
        inputs.protect(&self.output);
        let mut log = Log::create(&inputs, self.log.as_deref())?;
        let merged = merger.join(store, &self.output)?;
        let (spec, standings) = (&merged.run.spec, merged.run.standings()?);
        log.is_partial = !standings.is_complete;
        if self.log.is_some() {
            for game in merged.run.games() {
                let game = game?;
                log.write(&spec.lineup, &game.fixture, &game.record)?;
            }
            log.finish()?;
        }

        if json {
            Console::output().json(&Joined {
                run: merged.run.number,
                seed: spec.schedule.seed,
                games: standings.games,
                duplicates: merged.duplicates,
                missing: &merged.missing,
                unfinished: &merged.unfinished,
                standings: StandingsJson::new(&standings, spec),
            })?;
        } else if standings.is_complete {
            let table = standings_table(&standings, spec);
            Console::output().print(format_args!("{}\n\n{table}", describe_run(&merged.run)))?;
        }
        terminal::note(format_args!(
            "Run {} of {} has {}; {} ignored.",
            merged.run.number,
            files::shown(&self.output),
            text::counted(standings.games, "game"),
            text::counted(merged.duplicates, "duplicate")
        ));
        warn_of(&merged.missing, merger.count, "missing");
        warn_of(&merged.unfinished, merger.count, "unfinished");
        if standings.is_complete {
            return Ok(ExitCode::SUCCESS);
        }
        terminal::note(match spec.engine {
            ENGINE_VERSION => {
                "Play them and merge again, or run the match with this file as --results."
            }
            _ => "Play them with the release that played the others, or play the whole run again.",
        });
        Ok(ExitCode::FAILURE)
    }
}

/// A path, or the files that it matches where the shell has left a pattern as it is.
fn expand(written: &str) -> Vec<PathBuf> {
    let path = files::portable(written);
    let matches = lookup::path_or_matches(&path);
    if matches.is_empty() { vec![path] } else { matches }
}

fn warn_of(shards: &[u32], count: u32, state: &str) {
    let rest = shards.len().checked_sub(LISTED + 1).map(|rest| format!("{} more", rest + 1));
    let list = text::listed(shards.iter().take(LISTED).map(u32::to_string).chain(rest), "and");
    match shards {
        [] => {}
        [_] => terminal::warn(&format!("shard {list} of {count} is {state}")),
        _ => terminal::warn(&format!("shards {list} of {count} are {state}")),
    }
}
