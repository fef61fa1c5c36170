//! Writes a results file that one entrant may be given.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::{Filter, Run, RunScope, RunSpec, Store, StoredGame};
use crate::arbiter::{Deal, Fault, Fixture, Record, Seating};
use crate::bots::{Controller, Program, SourceFiles};
use crate::executor::Entrant;
use crate::rules::Seat;
use crate::support::Problem;
use crate::support::output::{self, Access};
use crate::tournament::{Participant, ScheduleConfig};

const WITHHELD: &str = "the details are not in another entrant's export";

/// Writes what it takes to verify the games of `entrant`, and tells how many games those are.
/// Of each opponent it keeps the moves, and the name that `public_name` gives.
pub(crate) fn export(
    run: &Run,
    entrant: usize,
    public_name: impl Fn(usize) -> String,
    path: &Path,
) -> Result<u64, Problem> {
    if let RunScope::Export { entrant: owner, .. } = run.scope
        && owner != entrant
    {
        let (file, name) = (run.path().display(), run.spec.title(owner));
        return Err(Problem::new(format!("{file} has only the source of {name}"))
            .help("export from the whole results file"));
    }
    let is_export =
        || Run::open(path, None).is_ok_and(|it| matches!(it.scope, RunScope::Export { .. }));
    if path.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file()) && !is_export() {
        return Err(Problem::new(format!("{} exists, and is not an export", path.display()))
            .help("choose another name for the export"));
    }
    output::check_writable(path)?;
    let unwritable = |error: io::Error| Problem::unwritable(path, &error);
    let scratch = tempfile::tempdir().map_err(unwritable)?;
    let temp = scratch.path().join("export.db");
    let count = write(run, entrant, public_name, &temp)?;
    let file = File::open(&temp).map_err(unwritable)?;
    output::copy(file, path, Access::Private).map_err(unwritable)?;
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
    let own = Entrant { label: Some(public_name(entrant)), ..run.spec.entrants()[entrant].clone() };
    let opponent = |(name, other): (String, usize)| match run.spec.entrants()[other].controller {
        // The level of `adaptive` follows people's results, so verifying needs to know them.
        Controller::Person => Entrant::new(name, Controller::Person),
        _ => withheld(name),
    };
    let roster = [own].into_iter().chain(opponents.into_iter().map(opponent));
    let spec = spec_of(&run.spec, roster.collect());

    let scope = RunScope::Export { entrant: 0, is_seedless: true, shortfall: run.shortfall()? };
    let (mut writer, mut count) = (Store::open(path)?.begin(&spec, scope)?, 0);
    for game in games() {
        let StoredGame { fixture, mut record, .. } = game?;
        let is_own = |seat: Seat| fixture.seating.entrant(seat) == entrant;
        withhold_others(&mut record, fixture.seating.seats(), is_own);
        // A run that is under way may have gone on to new opponents since they were listed.
        let seated: Option<Vec<_>> =
            fixture.seating.entrants().map(|index| new_index.get(&index).copied()).collect();
        let Some(seated) = seated else { break };
        let deal = Deal {
            opening_seed: if fixture.deal.opening > 0 { fixture.deal.opening_seed } else { 0 },
            board_seed: if spec.schedule.deals_boards { fixture.deal.board_seed } else { 0 },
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
    let script = SourceFiles { refusal: Some(WITHHELD.into()), ..SourceFiles::default() };
    Entrant::new(name, Program::from_source(script, Default::default()))
}

/// The run's rules for `roster`, without its seed or its format, which may name files.
fn spec_of(whole: &RunSpec, roster: Arc<[Entrant]>) -> RunSpec {
    let named = |it: &Entrant| Participant { name: it.name.clone(), ..Default::default() };
    let entrants = roster.iter().map(named).collect();
    let schedule = ScheduleConfig { format: None, seed: 0, entrants, ..whole.schedule };
    RunSpec { engine: whole.engine, lineup: whole.lineup.with_entrants(roster), schedule }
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
