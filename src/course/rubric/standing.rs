//! `Standing`: the bot's rating in a competition, between those of two reference players.

use super::{Criterion, Purpose, TestEntry, TestKind};
use crate::bots::Program;
use crate::course::Candidate;
use crate::course::grading::{BotGames, TestResult, program_of};
use crate::store::Run;
use crate::support::{Inputs, Origin, Problem, text};
use crate::tournament::Row;

pub(super) const KIND: TestKind = TestKind {
    name: "Standing",
    fields: &["results", "from", "at_least"],
    example: r#"Standing(marks: 10, results: "results/competition.db", from: "blocker", at_least: "strategist")"#,
    needs_board: false,
    read,
};

/// `None` while the marks are pending.
struct Standing(Option<Ratings>);

struct Ratings {
    /// The entrants', and then the references'.
    tables: [Vec<(Program, Option<f64>)>; 2],
    /// The names and ratings of `from` and `at_least`.
    ends: [(String, f64); 2],
    /// Where the results file is named.
    origin: Origin,
}

fn read(entry: &TestEntry<'_>, inputs: &mut Inputs) -> Result<Box<dyn Criterion>, Problem> {
    let origin = entry.required("results")?;
    let written = origin.path("results", "\"results/competition.db\"")?;
    let end = |field| {
        let origin = entry.required(field)?;
        Ok::<_, Problem>((origin.string(field, "\"random\"")?, origin))
    };
    let (from, at_least) = (end("from")?, end("at_least")?);
    let path = inputs.locate(&written, origin);
    if entry.purpose == Purpose::Practice || entry.purpose == Purpose::Autograder && !path.exists()
    {
        return Ok(Box::new(Standing(None)));
    }
    inputs.protect(&path);
    let run = Run::open(&path, None).map_err(|problem| match path.exists() {
        true => problem.at(origin),
        false => problem.at(origin).help("run the competition first, or give --practice"),
    })?;
    let standings = run.standings().map_err(|problem| problem.at(origin))?;
    if !standings.is_complete {
        return Err(origin
            .problem(format!("the latest run of {written} is not finished"))
            .help("run its match again to play the rest, or merge its shards"));
    }
    let played = &run.spec.lineup.config;
    if played.rules.to_string() != entry.rules.to_string() {
        let (theirs, ours) = (&played.rules, entry.rules);
        inputs.warn(format!("{written} has other rules ({theirs}) than the rubric ({ours})"));
    } else if played.limits != entry.limits {
        inputs.warn(format!("{written} has other limits than the rubric"));
    }
    let entrant = |row: &Row| &run.spec.lineup.entrants[row.entrant];
    let rate = |(name, origin): (String, &Origin)| {
        let references = &standings.references;
        let Some(row) = references.iter().find(|row| entrant(row).name == name) else {
            let title =
                format!("{written} has no reference called `{}`", text::one_line(&name, 100));
            return Err(match &references[..] {
                [] => origin.problem(title).help("list it under `references` in the match file"),
                all => {
                    origin.problem(title).suggest(&name, all.iter().map(|it| &*entrant(it).name))
                }
            });
        };
        let rating = row.rating.filter(|_| row.score.forfeits == 0).ok_or_else(|| {
            (origin.problem(format!(
                "{name} forfeited games or played none, so it cannot be used as a reference"
            )))
            .help("fix it and run the competition again, or choose another reference")
        })?;
        Ok((name, rating.value))
    };
    let top = at_least.1;
    let ends = [rate(from)?, rate(at_least)?];
    let [(low, bottom), (high, rating)] = &ends;
    if rating < bottom {
        let title = format!("{high} is rated {rating:.0}, which is below {low} at {bottom:.0}");
        return Err(top.problem(title).help("give the weaker reference as `from`"));
    }
    let table = |rows: &[Row]| {
        let entry =
            |row: &Row| Some((entrant(row).program()?.clone(), row.rating.map(|it| it.value)));
        rows.iter().filter_map(entry).collect()
    };
    let tables = [table(&standings.rows), table(&standings.references)];
    Ok(Box::new(Standing(Some(Ratings { tables, ends, origin: origin.clone() }))))
}

impl Ratings {
    /// The ratings of the players with this bot's content, or `None` if there is no such player.
    fn of(&self, bot: &Program) -> Option<Vec<f64>> {
        let is_same = |other: &Program| match bot.source().zip(other.source()) {
            Some((own, other)) => own.files == other.files,
            None => bot == other,
        };
        self.tables.iter().find_map(|table| {
            let mut found = table.iter().filter(|(program, _)| is_same(program)).peekable();
            found.peek()?;
            Some(found.filter_map(|(_, rating)| *rating).collect())
        })
    }
}

impl Criterion for Standing {
    fn title(&self) -> String {
        "Standing".into()
    }

    fn admit(&self, candidate: &Candidate) -> Result<(), Problem> {
        let Some(ratings) = &self.0 else { return Ok(()) };
        let is_missing = |bot: &Candidate| {
            bot.problem().is_none() && ratings.of(program_of(&bot.entrant)).is_none()
        };
        let choices = candidate.policies.iter().flat_map(|policy| &policy.choices);
        let mut on_time = choices.filter(|it| !it.is_late).filter_map(|it| it.attempt);
        let (bot, fix) = if is_missing(candidate) {
            ("bot", "it is new or was changed: run the competition again")
        } else if candidate.is_late
            && candidate.policies.iter().any(|policy| policy.entered().is_some_and(|it| it.is_late))
            && on_time.any(|at| is_missing(&candidate.other_attempts[at]))
        {
            let fix = "a late one took its place: import with --no-accept-late, and run the \
                       competition again";
            ("on-time bot", fix)
        } else {
            return Ok(());
        };
        let title = format!("the {bot} of {} did not play in this run", candidate.title());
        Err(ratings.origin.problem(title).help(fix))
    }

    fn run(&self, games: &mut BotGames<'_>) -> Result<TestResult, Problem> {
        let Some(ratings) = &self.0 else {
            return Ok(TestResult::pending("These marks come from the class's competition."));
        };
        // A student's other attempts did not compete, and get the rating of the one that did.
        let (found, kept) = match ratings.of(games.runner.program) {
            None => (ratings.of(games.entered.program), games.entered.kept),
            own => (own, 1.0),
        };
        let Some(found) = found.filter(|found| !found.is_empty()) else {
            return Ok(TestResult::new(
                0.0,
                "It has no rating: it finished no game of the competition.",
            ));
        };
        // Equal bots differ by luck alone.
        let rating = found.iter().sum::<f64>() / found.len() as f64;
        let [(low, bottom), (high, top)] = &ratings.ends;
        let share =
            if rating >= *top { 1.0 } else { ((rating - bottom) / (top - bottom)).max(0.0) };
        let mut summary = format!(
            "Its rating is {rating:.0}. Marks start above {low} at {bottom:.0}, and are full at \
             {high} at {top:.0}."
        );
        if kept < 1.0 {
            summary += " That rating is a later attempt's, so these marks have its late penalty.";
        }
        Ok(TestResult::new(share * kept, summary))
    }
}
