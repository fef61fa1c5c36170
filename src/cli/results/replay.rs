//! `ttt replay`.

use std::io::{self, BufWriter, Write};
use std::iter;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use serde::Serialize;
use serde_json::Value;

use super::Source;
use crate::arbiter::{Print, Record};
use crate::cli::Outcome;
use crate::cli::tools::Jobs;
use crate::competition::{self, Verification};
use crate::executor::{Entrant, Executor};
use crate::report::{Log, LogLine};
use crate::store::{self, ENGINE_VERSION, Filter, Game, Run, RunScope, Shortfall};
use crate::support::{Problem, text};
use crate::terminal::results::{GameList, describe_run, show_game};
use crate::terminal::{Console, Progress};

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
    /// Only the games of the entrant with this name, label or public name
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
    /// Play the game's bots again, to show prints that were cut when it was stored
    #[arg(long, requires = "game", conflicts_with = "verify")]
    all_prints: bool,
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
        let (run, inputs) = self.source.open()?;
        let player = self.player.as_deref().map(|name| run.entrant(name)).transpose()?;
        if let Some((path, entrant)) = self.export.as_deref().zip(player) {
            inputs.check_output(path)?;
            return export(&run, entrant, path, json);
        }
        let mut chosen = self.game.as_deref().map(|id| self.find(&run, id, player)).transpose()?;
        if let Some(game) = chosen.as_mut().filter(|_| self.all_prints) {
            restore_prints(&run, game)?;
        }
        let (mut log, shortfall) = (Log::create(&inputs, self.log.as_deref())?, run.shortfall()?);
        let console = Console::for_people(json);
        console.line(describe_run(&run))?;
        if self.verify {
            return self.verify(&run, player, chosen.as_ref(), shortfall, json);
        }
        if let Some(shortfall) = shortfall {
            console.line(shortfall)?;
        }
        let games = self.games(&run, player, "");
        match (chosen, &self.log) {
            (Some(game), _) if json => {
                let game = ShownGame { line: log_line(&run, &game), prints: &game.record.prints };
                Console::output().json(&game)?;
            }
            (Some(game), _) => {
                let delay = self.delay.map(|ms| Duration::from_millis(ms.into()));
                show_game(console, &run.spec, &game, delay)?;
                if game.record.prints_cut_to.is_some() {
                    console.line(
                        "Some prints were cut to save room. Add --all-prints for the rest.",
                    )?;
                }
            }
            (None, Some(path)) => {
                let mut count = 0;
                log.is_partial = shortfall.is_some();
                for game in games {
                    let Game { fixture, record, .. } = game?;
                    log.write(run.spec.rules(), &run.spec.lineup.entrants, &fixture, &record)?;
                    count += 1;
                }
                // An empty log has no line in which to say that games are missing.
                if let (0, Some(shortfall)) = (count, shortfall) {
                    return Err(Problem::new(format!("there are no games to write. {shortfall}"))
                        .help("finish the run, with the command that started it"));
                }
                log.finish()?;
                say_written(count, path, shortfall, json)?;
            }
            (None, None) if json => list_as_json(&run, shortfall, games)?,
            (None, None) => list(&run, games)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The games that the flags pick, of those whose id starts with `id`.
    fn games(
        &self,
        run: &Run,
        player: Option<usize>,
        id: &str,
    ) -> impl Iterator<Item = Result<Game, Problem>> {
        let filter =
            Filter { entrant: player, id: id.to_lowercase(), ignores_checksums: self.verify };
        run.select(filter)
            .filter(move |game| game.as_ref().map_or(true, |game| self.wants(game, player)))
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
    fn find(&self, run: &Run, id: &str, player: Option<usize>) -> Result<Game, Problem> {
        let mut found = self.games(run, player, id).take(2).collect::<Result<Vec<_>, _>>()?;
        match (found.pop(), found.is_empty()) {
            (Some(game), true) => Ok(game),
            (Some(_), false) => Err(Problem::new(format!("several games' ids start with `{id}`"))
                .help("give more of the id")),
            (None, _) => Err(Problem::new(format!("run {} has no game `{id}`", run.number))
                .help("leave the id out to list the games; an entrant's name goes after --player")),
        }
    }

    fn verify(
        &self,
        run: &Run,
        player: Option<usize>,
        chosen: Option<&Game>,
        shortfall: Option<Shortfall>,
        json: bool,
    ) -> Outcome {
        let count = if chosen.is_some() { 1 } else { self.games(run, player, "").count() };
        let mut progress = Progress::new(count as u64);
        let games: Box<dyn Iterator<Item = _>> = match chosen {
            Some(game) => Box::new(iter::once(Ok(game.clone()))),
            None => Box::new(self.games(run, player, "")),
        };
        let found =
            competition::verify(run, games, &self.jobs.executor(), move |_| progress.advance())?;
        Console::for_people(json).print(describe_verification(run, &found))?;
        if let Some(shortfall) = shortfall {
            Console::for_people(json).line(shortfall)?;
        }
        if json {
            Console::output().json(&Verified { found: &found, complete: shortfall.is_none() })?;
        }
        // A person may leave a match early, and one game needs no others.
        let may_be_partial =
            chosen.is_some() || run.spec.lineup.entrants.iter().any(Entrant::is_person);
        let has_passed = found.differing == 0 && (shortfall.is_none() || may_be_partial);
        Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

#[derive(Serialize)]
struct Verified<'a> {
    #[serde(flatten)]
    found: &'a Verification,
    complete: bool,
}

#[derive(Serialize)]
struct ShownGame<'a> {
    #[serde(flatten)]
    line: LogLine<'a>,
    prints: &'a [Print],
}

#[derive(Serialize)]
struct Written<'a> {
    games: u64,
    path: &'a str,
    complete: bool,
}

/// Games repeat, so a game's prints need not be stored to be shown.
fn restore_prints(run: &Run, game: &mut Game) -> Result<(), Problem> {
    if game.record.prints_cut_to.is_none() {
        return Ok(());
    }
    let mut prints = None;
    let keep = |again: Option<&Record>| prints = again.map(|record| record.prints.clone());
    competition::verify(run, iter::once(Ok(game.clone())), &Executor::new(None), keep)?;
    game.record.prints = prints.ok_or_else(|| {
        Problem::new(format!("game {} cannot be played again as it was", game.fixture.id()))
            .help("--verify says why; leave out --all-prints to see the prints that were stored")
    })?;
    game.record.prints_cut_to = None;
    Ok(())
}

fn describe_verification(run: &Run, found: &Verification) -> String {
    let mut lines = Vec::new();
    if run.spec.engine != ENGINE_VERSION {
        lines.push(format!(
            "These games are of engine version {}, and this is version {ENGINE_VERSION}, so their \
             moves are checked against the rules only.",
            run.spec.engine
        ));
    } else if found.rules_only > 0 {
        let games = text::counted(found.rules_only, "game");
        lines.push(format!(
            "Checked against the rules only: {games} with a clock or crash forfeit."
        ));
    }
    if let (RunScope::Export { entrant, .. }, ENGINE_VERSION) = (run.scope, run.spec.engine) {
        let name = run.spec.lineup.entrants[entrant].title();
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
    let names = run.public_names()?;
    let count = store::export(run, entrant, |entrant| names[entrant].into(), path)?;
    let shortfall = run.shortfall()?;
    say_written(count, path, shortfall, json)?;
    if let Some(shortfall) = shortfall {
        Console::for_people(json).line(shortfall)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn say_written(
    games: u64,
    path: &Path,
    shortfall: Option<Shortfall>,
    json: bool,
) -> io::Result<()> {
    let path = &*path.to_string_lossy();
    if json {
        return Console::output().json(&Written { games, path, complete: shortfall.is_none() });
    }
    let (games, file) = (text::counted(games, "game"), text::one_line(path, 500));
    Console::output().line(format_args!("Wrote {games} to {file}."))
}

fn log_line<'a>(run: &'a Run, game: &'a Game) -> LogLine<'a> {
    LogLine::new(run.spec.rules(), &run.spec.lineup.entrants, &game.fixture, &game.record)
}

fn list(run: &Run, games: impl Iterator<Item = Result<Game, Problem>>) -> Result<(), Problem> {
    let (list, mut count) = (GameList::new(&run.spec), 0u64);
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
    shortfall: Option<Shortfall>,
    games: impl Iterator<Item = Result<Game, Problem>>,
) -> Result<(), Problem> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (number, seed, complete) = (run.number, Value::from(run.seed()), shortfall.is_none());
    write!(out, r#"{{"run":{number},"seed":{seed},"complete":{complete},"games":["#)?;
    for (index, game) in games.enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        serde_json::to_writer(&mut out, &log_line(run, &game?)).map_err(io::Error::from)?;
    }
    writeln!(out, "]}}")?;
    Ok(out.flush()?)
}
