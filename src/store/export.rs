//! Writes a results file that one entrant may be given.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use super::{Game, Run, Scope, Setup, Store};
use crate::arbiter::Fault;
use crate::lua::{Bot, Script};
use crate::players::{Brain, Entrant};
use crate::setup::Problem;

const WITHHELD: &str = "the details are not in another entrant's export";

/// Writes the games, source and prints of `entrant`, and tells how many games those are. Of other
/// scripts nothing is kept that their authors wrote: no files, prints or messages.
pub(crate) fn export(run: &Run, entrant: usize, path: &Path) -> Result<u64, Problem> {
    if let Scope::Export { entrant: owner } = run.scope
        && owner != entrant
    {
        let (file, name) = (run.path().display(), run.setup.roster[owner].title());
        return Err(Problem::new(format!("{file} holds the source of {name} alone"))
            .help("export from the whole results file"));
    }
    let is_export =
        || Run::open(path, None).is_ok_and(|it| matches!(it.scope, Scope::Export { .. }));
    if path.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file()) && !is_export() {
        return Err(Problem::new(format!("{} exists, and is no earlier export", path.display()))
            .help("choose another name for the export"));
    }
    // A new file, so that no page of an earlier export is left in it.
    let unwritable = |error: io::Error| Problem::unwritable(path, &error);
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    let scratch = fs::create_dir_all(&folder).and_then(|()| tempfile::tempdir_in(folder));
    let scratch = scratch.map_err(unwritable)?;
    let draft = scratch.path().join("export.db");
    let count = write(run, entrant, &draft)?;
    fs::rename(draft, path).map_err(unwritable)?;
    Ok(count)
}

fn write(run: &Run, entrant: usize, path: &Path) -> Result<u64, Problem> {
    let entry = |(index, other): (usize, &Entrant)| match other.bot() {
        Some(_) if index != entrant => {
            let script = Script { refusal: Some(WITHHELD.into()), ..Script::default() };
            let bot = Bot { script: Arc::new(script), options: Default::default() };
            Entrant { brain: Brain::Script(Arc::new(bot)), ..other.clone() }
        }
        _ => other.clone(),
    };
    let roster = run.setup.roster.iter().enumerate().map(entry).collect();
    let setup = Setup { roster, ..run.setup.clone() };
    let (mut writer, mut count) = (Store::open(path)?.begin(&setup, Scope::Export { entrant })?, 0);
    for game in run.games() {
        let game = game?;
        let Some(seat) = game.seat_of(entrant) else { continue };
        let Game { place, fixture, mut record } = game;
        record.prints.retain(|print| print.seat == seat);
        for forfeit in record.forfeits.iter_mut().filter(|forfeit| forfeit.seat != seat) {
            forfeit.fault = Fault::new(forfeit.fault.reason(), WITHHELD);
        }
        writer.add(place, &fixture, &record)?;
        count += 1;
    }
    writer.commit()?;
    Ok(count)
}
