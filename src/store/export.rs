//! Writes a results file that one entrant may be given.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::{Filter, Game, Run, Scope, Setup, Store};
use crate::arbiter::{Deal, Fault, Record};
use crate::lua::{Bot, Script};
use crate::players::{Brain, Entrant};
use crate::rules::Seat;
use crate::setup::Problem;
use crate::setup::output::{self, Access};
use crate::tournament::{self, Event, Fixture, Seating};

const WITHHELD: &str = "the details are not in another entrant's export";

/// Writes what it takes to verify the games of `entrant`, and tells how many games those are.
/// Of each opponent it keeps the moves, and the name that `public_name` gives.
pub(crate) fn export(
    run: &Run,
    entrant: usize,
    public_name: impl Fn(usize) -> String,
    path: &Path,
) -> Result<u64, Problem> {
    if let Scope::Export { entrant: owner, .. } = run.scope
        && owner != entrant
    {
        let (file, name) = (run.path().display(), run.setup.roster[owner].title());
        return Err(Problem::new(format!("{file} holds the source of {name} alone"))
            .help("export from the whole results file"));
    }
    let is_export =
        || Run::open(path, None).is_ok_and(|it| matches!(it.scope, Scope::Export { .. }));
    if path.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file()) && !is_export() {
        return Err(Problem::new(format!("{} exists, and is not an export", path.display()))
            .help("choose another name for the export"));
    }
    output::check_writable(path)?;
    let unwritable = |error: io::Error| Problem::unwritable(path, &error);
    let scratch = tempfile::tempdir().map_err(unwritable)?;
    let draft = scratch.path().join("export.db");
    let count = write(run, entrant, public_name, &draft)?;
    let copy = |file: &mut File| io::copy(&mut File::open(&draft)?, file).map(drop);
    output::replace(path, Access::Private, copy).map_err(unwritable)?;
    Ok(count)
}

fn write(
    run: &Run,
    entrant: usize,
    public_name: impl Fn(usize) -> String,
    path: &Path,
) -> Result<u64, Problem> {
    let games = || run.select(Filter { entrant: Some(entrant), ..Filter::default() });
    // By public name, since the order of the run's roster is that of the ids.
    let mut opponents = BTreeSet::new();
    for game in games() {
        let seating = game?.fixture.seating;
        let others = seating.entrants().filter(|&other| other != entrant);
        opponents.extend(others.map(|other| (public_name(other), other)));
    }
    let kept = [entrant].into_iter().chain(opponents.iter().map(|(_, other)| *other));
    let new_index: HashMap<_, _> = kept.zip(0..).collect();
    let own = Entrant { label: Some(public_name(entrant)), ..run.setup.roster[entrant].clone() };
    let opponent = |(name, other): (String, usize)| match run.setup.roster[other].brain {
        // The level of `adaptive` follows people's results, so verifying needs to know them.
        Brain::Human => Entrant::new(name, Brain::Human),
        _ => withheld(name),
    };
    let roster = [own].into_iter().chain(opponents.into_iter().map(opponent));
    let setup = setup_of(&run.setup, roster.collect());

    let scope = Scope::Export { entrant: 0, is_seedless: true, shortfall: run.shortfall()? };
    let (mut writer, mut count) = (Store::open(path)?.begin(&setup, scope)?, 0);
    for game in games() {
        let Game { fixture, mut record, .. } = game?;
        let is_own = |seat: Seat| fixture.seating.entrant(seat) == entrant;
        withhold_others(&mut record, fixture.seating.seats(), is_own);
        // A run that is under way may have gone on to new opponents since they were listed.
        let seated: Option<Vec<_>> =
            fixture.seating.entrants().map(|index| new_index.get(&index).copied()).collect();
        let Some(seated) = seated else { break };
        let deal = Deal {
            opening_seed: if fixture.deal.opening > 0 { fixture.deal.opening_seed } else { 0 },
            board_seed: if setup.event.deals_boards { fixture.deal.board_seed } else { 0 },
            ..fixture.deal
        };
        writer.add(count, &Fixture { seating: Seating::new(seated), deal, ..fixture }, &record)?;
        count += 1;
    }
    writer.commit()?;
    Ok(count)
}

/// An opponent with no source.
fn withheld(name: String) -> Entrant {
    let script = Script { refusal: Some(WITHHELD.into()), ..Script::default() };
    let bot = Bot { script: Arc::new(script), options: Default::default() };
    Entrant::new(name, Brain::Script(Arc::new(bot)))
}

/// The run's rules for `roster`, without its seed or its format, which may name files.
fn setup_of(whole: &Setup, roster: Arc<[Entrant]>) -> Setup {
    let named = |it: &Entrant| tournament::Entrant { name: it.name.clone(), ..Default::default() };
    let entrants = roster.iter().map(named).collect();
    let event = Event { format: None, seed: 0, entrants, ..whole.event };
    Setup { engine: whole.engine, terms: whole.terms.clone(), roster, event }
}

fn withhold_others(record: &mut Record, seats: usize, is_own: impl Fn(Seat) -> bool) {
    record.prints.retain(|print| is_own(print.seat));
    for forfeit in record.forfeits.iter_mut().filter(|forfeit| !is_own(forfeit.seat)) {
        forfeit.fault = Fault::new(forfeit.fault.reason(), WITHHELD);
    }
    for seat in Seat::all(seats).filter(|&seat| !is_own(seat)) {
        (record.steps[seat.index()], record.peak_steps[seat.index()]) = (0, 0);
    }
}
