//! `ttt replay`.

mod list;
mod verify;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::RunArgs;
use crate::arbiter::Print;
use crate::cli::Outcome;
use crate::cli::tools::Jobs;
use crate::report::{Log, LogLine};
use crate::store::{self, Filter, Run, Shortfall, StoredGame};
use crate::support::{Problem, text};
use crate::terminal::Console;
use crate::terminal::results::{describe_run, show_game};

/// List, show, verify or export stored games
#[derive(Args)]
#[command(after_help = "Examples:\n  ttt replay results/class.db --player ada --losses\n  \
    ttt replay results/class.db 5f0c93a1\n  ttt replay results/class.db --player ada --export ada.db\n  \
    ttt replay ada.db --verify")]
pub(in crate::cli) struct Replay {
    #[command(flatten)]
    source: RunArgs,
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
            verify::restore_prints(&run, game)?;
        }
        let (mut log, shortfall) = (Log::create(&inputs, self.log.as_deref())?, run.shortfall()?);
        let console = Console::for_people(json);
        console.line(describe_run(&run))?;
        if self.verify {
            return self.verify(&run, player, self.game.as_deref().unwrap_or(""), json);
        }
        if let Some(shortfall) = shortfall {
            console.line(shortfall)?;
        }
        let games = self.games(&run, player, "");
        match (chosen, &self.log) {
            (Some(game), _) if json => {
                let line = LogLine::new(&run.spec.lineup, &game.fixture, &game.record);
                Console::output().json(&ShownGame { line, prints: &game.record.prints })?;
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
                    let StoredGame { fixture, record, .. } = game?;
                    log.write(&run.spec.lineup, &fixture, &record)?;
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
            (None, None) if json => list::as_json(&run, shortfall, games)?,
            (None, None) => list::as_text(&run, games)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The games that the flags pick, of those whose id starts with `id`.
    fn games(
        &self,
        run: &Run,
        player: Option<usize>,
        id: &str,
    ) -> impl Iterator<Item = Result<StoredGame, Problem>> {
        let filter =
            Filter { entrant: player, id: id.to_lowercase(), ignores_checksums: self.verify };
        run.select(filter)
            .filter(move |game| game.as_ref().map_or(true, |game| self.wants(game, player)))
    }

    fn wants(&self, game: &StoredGame, player: Option<usize>) -> bool {
        let Some(player) = player else {
            return !self.forfeits || !game.record.forfeits.is_empty();
        };
        game.seat_of(player).is_some_and(|seat| {
            (!self.forfeits || game.record.forfeit_of(seat).is_some())
                && (!self.losses || game.record.outcome.places()[seat.index()] > 1)
        })
    }

    /// The one wanted game whose id starts like this.
    fn find(&self, run: &Run, id: &str, player: Option<usize>) -> Result<StoredGame, Problem> {
        let mut found = self.games(run, player, id).take(2).collect::<Result<Vec<_>, _>>()?;
        match (found.pop(), found.is_empty()) {
            (Some(game), true) => Ok(game),
            (Some(_), false) => Err(Problem::new(format!("several games' ids start with `{id}`"))
                .help("give more of the id")),
            (None, _) => Err(Problem::new(format!("run {} has no game `{id}`", run.number))
                .help("leave the id out to list the games; an entrant's name goes after --player")),
        }
    }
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
