//! Settles who is in a tournament before its first game.

use std::sync::Arc;

use super::Pool;
use crate::arbiter::Fault;
use crate::games::{Grid, Rules};
use crate::lua::Limits;
use crate::players::{Brain, Entrant, Terms};
use crate::rules::{Piece, Seat};
use crate::setup::{Plan, Problem, files};
use crate::store::Run;
use crate::text;
use crate::tournament::{Format, Seating, Table};

/// Gives a playoff its roster: the best of an earlier event, with their bots as they were then.
pub(super) fn qualify(plan: &mut Plan) -> Result<(), Problem> {
    let Some(tournament) = &plan.tournament else { return Ok(()) };
    let (Format::Playoff { from, top }, origin) = (&tournament.format, &tournament.origin) else {
        return Ok(());
    };
    let (written, top) = (files::portable(from), *top as usize);
    let mut places = plan.context.places(true).into_iter().map(|place| place.join(&written));
    let path = places.find(|path| path.exists()).unwrap_or(written.clone());
    plan.context.protect(&path);
    let run = Run::open(&path, None).map_err(|problem| problem.at(origin))?;
    let standings = run.standings().map_err(|problem| problem.at(origin))?;
    if !standings.is_complete {
        return Err(origin
            .problem(format!("the latest run of {from} is not finished"))
            .help("run its match again to play the rest, or merge its shards"));
    }
    let (warnings, rows) = (&mut plan.context.warnings, &standings.rows);
    let entrant = |place: usize| &run.setup.roster[rows[place].entrant];
    if top > rows.len() {
        warnings.push(format!("{from} ranks only {}", text::counted(rows.len(), "entrant")));
    } else if rows.get(top).is_some_and(|next| next.rank == rows[top - 1].rank) {
        let (last, next) = (entrant(top - 1).title(), entrant(top).title());
        warnings.push(format!("{last} and {next} share a rank, and the lot lets {last} in"));
    }
    let [then, now] = [&run.setup.terms, &plan.terms].map(|terms| {
        let Limits { steps, memory_mb, .. } = terms.limits;
        format!("{}, {} and {memory_mb} MB", terms.rules, text::counted(steps, "step"))
    });
    if then != now {
        warnings.push(format!("the rules of {from} ({then}) are not the playoff's ({now})"));
    }
    // A number in a public name follows from the earlier file, and must not be dealt again.
    let names = run.public_names()?;
    let qualifier = |place: usize| {
        let (entrant, shown) = (entrant(place), &names[rows[place].entrant]);
        Entrant { pseudonym: (shown != entrant.title()).then(|| shown.into()), ..entrant.clone() }
    };
    plan.roster = (0..top.min(rows.len())).map(qualifier).collect();
    if plan.roster.iter().any(Entrant::is_human) {
        return Err(origin
            .problem(format!("a person played in {from}, and a tournament is for bots alone"))
            .help("name the results of a tournament"));
    }
    Ok(())
}

/// Each script that fails to load, and why.
pub(super) fn load_failures(plan: &Plan, jobs: usize) -> Result<Vec<(usize, Fault)>, Problem> {
    // A script sees nothing of the game while it loads. Against an empty seat on a grid it wins
    // by forfeit as soon as it has, and is never asked for a move.
    let rules = Rules::Grid(Grid::new(3, 3, 3, 2).map_err(Problem::new)?);
    let terms = Terms { rules, pieces: Piece::defaults(2), limits: plan.terms.limits };
    let nobody = Entrant::new("", Brain::Human);
    let roster: Arc<[Entrant]> = plan.roster.iter().cloned().chain([nobody]).collect();
    let names: Vec<_> = roster.iter().map(|entrant| entrant.name.as_str()).collect();
    let trial = |entrant| {
        Table::new(plan.seed, Seating::new([entrant, plan.roster.len()]), &names).fixture(0, 0)
    };
    let scripts = (0..roster.len()).filter(|&entrant| roster[entrant].bot().is_some());
    let mut failures = Vec::new();
    Pool::new(Arc::new(terms), roster.clone(), jobs).play(
        scripts.map(trial),
        |fixture, record| {
            let (entrant, forfeit) =
                (fixture.seating.entrant(Seat::FIRST), record.forfeit_of(Seat::FIRST));
            failures.extend(forfeit.map(|forfeit| (entrant, forfeit.fault.clone())));
            Ok::<_, Problem>(())
        },
    )?;
    Ok(failures)
}
