//! What a run says before its first game and after its last.

use std::io;

use crate::competition::Competition;
use crate::report::wording::schedule_title;
use crate::store::{Run, RunScope};
use crate::support::{files, text};
use crate::terminal::{Console, note, warn};
use crate::tournament::{Format, GameCount};

/// A round robin with more tables for each entrant than this does better as a sample.
const MANY_TABLES: u64 = 1000;

/// Says how many games a tournament or a shard has, and who fails to load.
pub(crate) fn print_overview(console: Console, competition: &Competition) -> io::Result<()> {
    let shard = competition.options.shard;
    let (schedule, GameCount { least, likely, most }) =
        (&competition.spec.schedule, competition.tournament.game_count());
    if schedule.format.is_none() && shard.is_none() {
        return Ok(());
    }
    let more = match shard {
        Some(shard) => {
            format!(", of which shard {shard} has {}", text::grouped(shard.share_of(most)))
        }
        None if most > least => format!(", or up to {} if tables are tied", text::grouped(most)),
        None => String::new(),
    };
    let games = match schedule.format {
        Some(Format::Rated { .. }) => {
            format!("about {} if they are close", text::counted(likely, "game"))
        }
        _ => text::counted(least, "game") + &more,
    };
    console.line(format_args!("{}: {games}.", schedule_title(schedule)))?;
    let tables = most / schedule.games_per_table();
    if schedule.format == Some(Format::RoundRobin)
        && tables * schedule.seats as u64 > MANY_TABLES * schedule.entrants.len() as u64
    {
        warn(&format!(
            "a round robin of this field has {}; format: Sample(tables: 40) ranks it with far \
             fewer",
            text::counted(tables, "table")
        ));
    }
    let outcome = if schedule.format == Some(Format::RoundRobin) {
        "forfeits its games"
    } else {
        "is not paired"
    };
    for (index, entrant) in schedule.entrants.iter().enumerate() {
        if let Some(fault) = &entrant.load_fault {
            let (name, why) = (competition.spec.title(index), text::one_line(fault.message(), 300));
            warn(&format!("{name} fails to load, and {outcome}: {why}"));
        }
    }
    Ok(())
}

/// Says what was played, and where it is kept.
pub(crate) fn note_stored(competition: &Competition) {
    let Some(path) = &competition.options.results else { return };
    note(format_args!(
        "\nPlayed {} and reused {}. They are run {} of {}.",
        text::counted(competition.played, "game"),
        text::grouped(competition.reused),
        competition.run.unwrap_or(1),
        files::shown(path)
    ));
    if competition.options.shard.is_some() {
        note("When every shard is done, join their files with ttt merge.");
    } else if competition.spec.entrants().iter().any(|entrant| entrant.is_metered()) {
        note(
            "That file holds every bot's source. Give an entrant only what ttt replay --export \
             writes.",
        );
    }
}

/// Which run this is, and its rules.
pub(crate) fn describe_run(run: &Run) -> String {
    let spec = &run.spec;
    let title = match run.scope {
        RunScope::Whole => schedule_title(&spec.schedule),
        RunScope::Shard(shard) => format!("{}, shard {shard}", schedule_title(&spec.schedule)),
        RunScope::Export { entrant, .. } => {
            format!("The games of {}", spec.title(entrant))
        }
    };
    let seed = run.seed().map(|seed| format!(" Seed {seed}.")).unwrap_or_default();
    format!("Run {} of {}: {title}. Rules: {}.{seed}", run.number, run.latest, spec.rules())
}
