//! Decides who is in a tournament before its first game.

use std::sync::Arc;

use crate::arbiter::{Fault, Seating};
use crate::bots::Limits;
use crate::bots::builtin::Builtin;
use crate::config::Plan;
use crate::executor::{Entrant, Executor, GameConfig, Lineup};
use crate::games::{Grid, Rules};
use crate::rules::{Piece, Seat};
use crate::store::Run;
use crate::support::{Inputs, Problem, text};
use crate::tournament::{Format, Pairing};

/// Gives a playoff its roster: the best of an earlier run, with their bots as they were then.
pub(super) fn qualify(plan: Plan, inputs: &mut Inputs) -> Result<Plan, Problem> {
    let (Some(Format::Playoff { from, top }), Some(origin)) =
        (&plan.schedule.format, &plan.format_origin)
    else {
        return Ok(plan);
    };
    let (path, top) = (inputs.locate(from, origin), *top as usize);
    inputs.protect(&path);
    let run = Run::open(&path, None).map_err(|problem| problem.at(origin))?;
    let standings = run.standings().map_err(|problem| problem.at(origin))?;
    if !standings.is_complete {
        return Err(origin
            .problem(format!("the latest run of {from} is not finished"))
            .help("run its match again to play the rest, or merge its shards"));
    }
    let (warnings, rows) = (&mut inputs.warnings, &standings.rows);
    let entrant = |row: usize| &run.spec.lineup.entrants[rows[row].entrant];
    if top > rows.len() {
        warnings.push(format!("{from} ranks only {}", text::counted(rows.len(), "entrant")));
    } else if rows.get(top).is_some_and(|next| next.rank == rows[top - 1].rank) {
        let (last, next) = (entrant(top - 1).title(), entrant(top).title());
        warnings.push(format!(
            "{last} and {next} share a rank, and {last} qualifies on a random tiebreak"
        ));
    }
    let [then, now] = [&run.spec.lineup.config, &plan.lineup.config].map(|config| {
        let Limits { steps, memory_mb, .. } = config.limits;
        format!("{}, {} and {memory_mb} MB", config.rules, text::counted(steps, "step"))
    });
    if then != now {
        warnings.push(format!("the rules of {from} ({then}) are not the playoff's ({now})"));
    }
    // A number in a public name follows from the earlier file, and must not be drawn again.
    let names = run.public_names()?;
    let qualifier = |row: usize| {
        let (entrant, shown) = (entrant(row), &names[rows[row].entrant]);
        Entrant { pseudonym: (shown != entrant.title()).then(|| shown.into()), ..entrant.clone() }
    };
    let qualifiers: Vec<_> = (0..top.min(rows.len())).map(qualifier).collect();
    if qualifiers.iter().any(Entrant::is_person) {
        return Err(origin
            .problem(format!("a person played in {from}, and a tournament is only for bots"))
            .help("name the results of a tournament"));
    }
    let may_run = |it: &&Entrant| it.program().is_some_and(|it| it.capabilities().may_run);
    if let Some(program) = qualifiers.iter().find(|it| !may_run(it)) {
        let title = format!(
            "{} is an external program, and none is run from a results file",
            program.title()
        );
        return Err(origin
            .problem(title)
            .help("list the players in a roster, with format: Knockout"));
    }
    Ok(plan.with_entrants(qualifiers))
}

/// Each script that fails to load, and why.
pub(super) fn load_failures(
    plan: &Plan,
    executor: &Executor,
) -> Result<Vec<(usize, Fault)>, Problem> {
    // A script sees nothing of the game while it loads. On a board of one cell the first move
    // wins, so in the second seat it loads and is never asked.
    let rules = Rules::Grid(Grid::new(1, 1, 1, 2).map_err(Problem::new)?);
    let config = GameConfig {
        rules,
        pieces: Piece::defaults(2),
        limits: plan.lineup.config.limits,
        book: Arc::default(),
    };
    let (entrants, second) = (&plan.lineup.entrants, Seat::at(1));
    let all = entrants.iter().cloned().chain([Entrant::new("", Builtin::Random)]);
    let lineup = Lineup { config: Arc::new(config), entrants: all.collect() };
    let names: Vec<_> = lineup.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
    let trial = |entrant| {
        Pairing::new(plan.schedule.seed, Seating::new([entrants.len(), entrant]), &names)
            .fixture(0, 0)
    };
    let scripts = (0..entrants.len()).filter(|&entrant| entrants[entrant].is_metered());
    let mut failures = Vec::new();
    executor.run(&lineup, scripts.map(trial), |fixture, record| {
        let entrant = fixture.seating.entrant(second);
        failures.extend(record.forfeit_of(second).map(|it| (entrant, it.fault.clone())));
        Ok::<_, Problem>(())
    })?;
    Ok(failures)
}
