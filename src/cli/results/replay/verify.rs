//! Plays stored games again, for `--verify` and `--all-prints`.

use std::iter;
use std::process::ExitCode;

use serde::Serialize;

use super::Replay;
use crate::arbiter::Record;
use crate::cli::Outcome;
use crate::competition::{self, Verification};
use crate::executor::Executor;
use crate::store::{ENGINE_VERSION, Run, RunScope, StoredGame};
use crate::support::{Problem, text};
use crate::terminal::{Console, Progress};

#[derive(Serialize)]
struct Verified<'a> {
    #[serde(flatten)]
    found: &'a Verification,
    complete: bool,
}

impl Replay {
    /// `id` is the start of one game's id, or empty for all the games.
    pub(super) fn verify(&self, run: &Run, player: Option<usize>, id: &str, json: bool) -> Outcome {
        let (games, shortfall) = (|| self.games(run, player, id), run.shortfall()?);
        let (mut progress, executor) =
            (Progress::new(games().count() as u64), self.jobs.executor());
        let found = competition::verify(run, games(), &executor, move |_| progress.advance())?;
        Console::for_people(json).print(describe_verification(run, &found))?;
        if let Some(shortfall) = shortfall {
            Console::for_people(json).line(shortfall)?;
        }
        if json {
            Console::output().json(&Verified { found: &found, complete: shortfall.is_none() })?;
        }
        // A person may leave a match early, and one game needs no others.
        let may_be_partial = self.game.is_some() || run.spec.lineup.has_people();
        let has_passed = found.differing == 0 && (shortfall.is_none() || may_be_partial);
        Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// Games repeat, so a game's prints need not be stored to be shown.
pub(super) fn restore_prints(run: &Run, game: &mut StoredGame) -> Result<(), Problem> {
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
            "Checked against the rules only: {games} with an external program, or a clock or crash forfeit."
        ));
    }
    if let (RunScope::Export { entrant, .. }, ENGINE_VERSION) = (run.scope, run.spec.engine) {
        let name = run.spec.title(entrant);
        lines.push(format!("{name} was played against the recorded moves of its opponents."));
    }
    for it in &found.differences {
        lines.push(format!("Game {} ({}): {}.", it.id, it.players.join(" vs "), it.message));
    }
    let games = text::counted(found.games, "game");
    lines.push(match found.differing {
        0 if run.spec.engine != ENGINE_VERSION => format!("Checked {games}: all follow the rules."),
        0 => format!("Verified {games}: none differs."),
        differing => format!("Verification failed in {} of {games}.", text::grouped(differing)),
    });
    lines.iter().map(|line| text::one_line(line, 1000) + "\n").collect()
}
