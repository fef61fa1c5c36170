//! `ttt replay`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use serde_json::{Value, json};

use super::Source;
use crate::cli::Outcome;
use crate::cli::tools::Jobs;
use crate::runner::{self, Log, Verification, write_log_line};
use crate::setup::Problem;
use crate::store::{self, ENGINE_VERSION, Game, Run, Scope};
use crate::terminal::results::{GameList, describe_run, show_game};
use crate::terminal::{Console, Progress};
use crate::text;

/// List, show, verify or export stored games
#[derive(Args)]
#[command(after_help = "Examples:\n  ttt replay results/class.db --player ada --losses\n  \
    ttt replay results/class.db 5f0c93a1\n  ttt replay results/class.db --player ada --export ada.db\n  \
    ttt replay ada.db --verify")]
pub(in crate::cli) struct Replay {
    #[command(flatten)]
    source: Source,
    /// The id of a game to show, or the start of it [default: list the games]
    game: Option<String>,
    /// Only the games of the entrant with this name or label
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only games with a forfeit; with --player, one of that entrant's
    #[arg(long)]
    forfeits: bool,
    /// Only games that --player lost
    #[arg(long, requires = "player")]
    losses: bool,
    /// Play the stored bots again, and name the first move that differs
    #[arg(long)]
    verify: bool,
    /// Write a results file with the games, source and prints of --player, and nobody else's
    #[arg(long, value_name = "FILE", requires = "player")]
    #[arg(conflicts_with_all = ["game", "forfeits", "losses", "verify"])]
    export: Option<PathBuf>,
    /// Write the games to this file as lines of JSON, and list none
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "verify", "export"])]
    log: Option<PathBuf>,
    /// The pause after each move that is shown, in milliseconds
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
    #[command(flatten)]
    jobs: Jobs,
}

impl Replay {
    pub fn run(self, json: bool) -> Outcome {
        let (run, context) = self.source.open()?;
        let player = self.player.as_deref().map(|name| run.entrant(name)).transpose()?;
        let wanted = |game: &Game| self.wants(game, player);
        if let Some((path, entrant)) = self.export.as_deref().zip(player) {
            context.check_output(path)?;
            return export(&run, entrant, path, json);
        }
        let chosen = self.game.as_deref().map(|id| self.find(&run, id, wanted)).transpose()?;
        let mut log = Log::create(&context, self.log.as_deref())?;
        let console = Console::for_people(json);
        console.line(describe_run(&run))?;
        if self.verify {
            let is_chosen = |game: &Game| chosen.as_ref().is_none_or(|it| it.place == game.place);
            return self.verify(&run, |game| wanted(game) && is_chosen(game), json);
        }
        let games = run.games().filter(|game| game.as_ref().map_or(true, wanted));
        match chosen {
            Some(game) if json => {
                let mut entry: Value =
                    serde_json::from_slice(&log_line(&run, &game)?).map_err(Problem::new)?;
                entry["prints"] = json!(game.record.prints);
                Console::output().json(&entry)?;
            }
            Some(game) => {
                let delay = self.delay.map(|ms| Duration::from_millis(ms.into()));
                show_game(console, &run.setup, &game, delay)?;
            }
            None if self.log.is_some() => {
                let mut count = 0;
                for game in games {
                    let Game { fixture, record, .. } = game?;
                    log.write(&run.setup.terms.rules, &run.setup.roster, &fixture, &record)?;
                    count += 1;
                }
                log.finish()?;
                say_written(count, self.log.as_deref().unwrap_or(run.path()), json)?;
            }
            None if json => list_as_json(&run, games)?,
            None => list(&run, games)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn wants(&self, game: &Game, player: Option<usize>) -> bool {
        let Some(player) = player else {
            return !self.forfeits || !game.record.forfeits.is_empty();
        };
        game.seat_of(player).is_some_and(|seat| {
            (!self.forfeits || game.record.forfeit_of(seat).is_some())
                && (!self.losses || game.record.outcome.places()[seat.index()] > 1)
        })
    }

    /// The one wanted game whose id starts like this.
    fn find(&self, run: &Run, id: &str, wanted: impl Fn(&Game) -> bool) -> Result<Game, Problem> {
        let start = id.to_lowercase();
        let is_it = |game: &Game| game.fixture.id().starts_with(&start) && wanted(game);
        let games: Box<dyn Iterator<Item = _>> =
            if self.verify { Box::new(run.games_as_they_stand()) } else { Box::new(run.games()) };
        let found = games.filter(|game| game.as_ref().map_or(true, is_it)).take(2);
        let mut found = found.collect::<Result<Vec<_>, _>>()?;
        match (found.pop(), found.is_empty()) {
            (Some(game), true) => Ok(game),
            (Some(_), false) => Err(Problem::new(format!("several games' ids start with `{id}`"))
                .help("give more of the id")),
            (None, _) => Err(Problem::new(format!("run {} has no game `{id}`", run.number))
                .help("leave the id out to list the games; an entrant's name goes after --player")),
        }
    }

    fn verify(&self, run: &Run, wanted: impl Fn(&Game) -> bool, json: bool) -> Outcome {
        let count =
            run.games_as_they_stand().filter(|game| game.as_ref().is_ok_and(&wanted)).count();
        let mut progress = Progress::new(count as u64);
        let jobs = self.jobs.count();
        let found = runner::verify(run, wanted, jobs, move || progress.advance())?;
        Console::for_people(json).print(describe_verification(run, &found))?;
        if json {
            Console::output().json(&found)?;
        }
        Ok(if found.differing == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn describe_verification(run: &Run, found: &Verification) -> String {
    let mut lines = Vec::new();
    if run.setup.engine != ENGINE_VERSION {
        lines.push(format!(
            "These games are of engine version {}, and this is version {ENGINE_VERSION}, so their \
             moves are checked against the rules only.",
            run.setup.engine
        ));
    } else if found.rules_only > 0 {
        let games = text::counted(found.rules_only, "game");
        lines.push(format!(
            "Checked against the rules only: {games} with a clock or crash forfeit."
        ));
    }
    if let (Scope::Export { entrant }, ENGINE_VERSION) = (run.scope, run.setup.engine) {
        let name = run.setup.roster[entrant].title();
        lines.push(format!("{name} was played against the recorded moves of its opponents."));
    }
    for it in &found.differences {
        lines.push(format!("Game {} ({}): {}.", it.id, it.players.join(" vs "), it.message));
    }
    let games = text::counted(found.games, "game");
    lines.push(match found.differing {
        0 => format!("Verified {games}: none differs."),
        differing => format!("Verification failed in {} of {games}.", text::grouped(differing)),
    });
    lines.iter().map(|line| text::one_line(line, 1000) + "\n").collect()
}

fn export(run: &Run, entrant: usize, path: &Path, json: bool) -> Outcome {
    say_written(store::export(run, entrant, path)?, path, json)?;
    Ok(ExitCode::SUCCESS)
}

fn say_written(games: u64, path: &Path, json: bool) -> io::Result<()> {
    let file = path.to_string_lossy();
    if json {
        return Console::output().json(&json!({ "games": games, "path": file }));
    }
    let (games, file) = (text::counted(games, "game"), text::one_line(&file, 500));
    Console::output().line(format_args!("Wrote {games} to {file}."))
}

fn log_line(run: &Run, game: &Game) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    write_log_line(
        &mut line,
        &run.setup.terms.rules,
        &run.setup.roster,
        &game.fixture,
        &game.record,
    )?;
    Ok(line)
}

fn list(run: &Run, games: impl Iterator<Item = Result<Game, Problem>>) -> Result<(), Problem> {
    let (list, mut count) = (GameList::new(&run.setup), 0u64);
    Console::output().line(format_args!("\n{}", list.heading()))?;
    let mut out = BufWriter::new(io::stdout().lock());
    for game in games {
        writeln!(out, "{}", list.line(&game?))?;
        count += 1;
    }
    let hint = if count > 0 { " To watch one, add its id to this command." } else { "" };
    writeln!(out, "\n{}.{hint}", text::counted(count, "game"))?;
    Ok(out.flush()?)
}

/// One object, written piece by piece so that no more than a page of games is in memory.
fn list_as_json(
    run: &Run,
    games: impl Iterator<Item = Result<Game, Problem>>,
) -> Result<(), Problem> {
    let mut out = BufWriter::new(io::stdout().lock());
    write!(out, r#"{{"run":{},"seed":{},"games":["#, run.number, run.setup.event.seed)?;
    for (index, game) in games.enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        out.write_all(log_line(run, &game?)?.trim_ascii_end())?;
    }
    writeln!(out, "]}}")?;
    Ok(out.flush()?)
}
