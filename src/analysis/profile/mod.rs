//! Where a script's steps go, by function and by line.

mod page;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

pub(crate) use self::page::page;
use super::deal;
use super::trial::TrialRunner;
use crate::arbiter::Forfeit;
use crate::bots::lua::outline;
use crate::bots::{Limits, OwnLimits, SourceFiles};
use crate::executor::{GameConfig, ProfileJob, WorkerError};
use crate::rules::Seat;
use crate::sandbox::vm::{FunctionId, StepCounts};
use crate::support::text;

/// The most trial games from each seat.
const CYCLES: u64 = 4;
/// Trial games end with the move that takes the profile past this many steps.
const ENOUGH_STEPS: u64 = 200_000_000;

/// The steps of one move, or of all moves in some trial games. `functions`, `lines` and `stacks`
/// each add up to `steps`. A bot that fails to load has the steps of loading.
#[derive(Default, Serialize)]
pub(crate) struct Profile {
    pub steps: u64,
    /// How many trial games were begun; `None` for one move.
    pub games: Option<u64>,
    /// That move, if it made one. In the word game, the first of its round.
    pub r#move: Option<String>,
    /// Costliest first, by their own steps.
    pub functions: Vec<FunctionSteps>,
    /// Costliest first.
    pub lines: Vec<LineSteps>,
    /// Those that start alike are together, the shortest first.
    pub stacks: Vec<StackSteps>,
    /// What ended the profile early.
    #[serde(skip)]
    pub forfeit: Option<Forfeit>,
}

#[derive(Serialize)]
pub(crate) struct FunctionSteps {
    pub name: String,
    pub file: String,
    pub line: usize,
    /// Its own, and those of the built-in functions that it calls.
    pub steps: u64,
    /// Of the profile's steps, from 0 to 1.
    pub share: f64,
    /// With the steps of all that it calls.
    pub total_steps: u64,
}

#[derive(Serialize)]
pub(crate) struct LineSteps {
    pub file: String,
    pub line: usize,
    pub steps: u64,
    pub share: f64,
}

/// A chain of calls, and the own steps of its last function there.
#[derive(Serialize)]
pub(crate) struct StackSteps {
    /// Indices into [`Profile::functions`], outermost first. Recursion is folded, so none repeats.
    pub functions: Vec<usize>,
    pub steps: u64,
}

/// A line of the bot's source.
pub(crate) struct AnnotatedLine {
    pub number: usize,
    /// With its control characters spelt out.
    pub text: String,
    pub steps: u64,
}

/// Profiles a script's move in `position`, which is checked moves and the seat that is then to
/// move, as [`read_moves`](super::read_moves) gives them. Without one, it plays the first games
/// that [`check`](super::check) would. A program with no source has an empty profile.
pub(crate) fn profile(
    runner: TrialRunner,
    seed: u64,
    opening: u32,
    position: Option<(Vec<String>, Seat)>,
) -> Result<Profile, WorkerError> {
    let Some(source) = runner.program.source() else { return Ok(Profile::default()) };
    // Counting is slow, and must not cost the bot its time. The watchdog's default allows for it.
    let limits = Limits { cpu_seconds: None, ..runner.config.limits };
    let config = Arc::new(GameConfig { limits, ..GameConfig::clone(runner.config) });
    let job = |seat, cycle: u64| ProfileJob {
        program: runner
            .program
            .with_limits(OwnLimits { cpu_seconds: None, ..runner.program.limits() }),
        seat,
        deal: deal(seed.wrapping_add(cycle)).with_opening(opening),
        moves: Vec::new(),
        opponent: None,
        enough_steps: u64::MAX,
    };
    if let Some((moves, seat)) = position {
        let game = runner.executor.profile(&config, &ProfileJob { moves, ..job(seat, 0) })?;
        let stop = crate::games::WordMove::STOP.to_string();
        let r#move = game.moves.into_iter().next().filter(|text| *text != stop);
        return Ok(Profile { r#move, forfeit: game.forfeit, ..Profile::of(&game.counts, source) });
    }

    let (mut counts, mut games, mut forfeit) = (StepCounts::default(), 0, None);
    'cycles: for (cycle, opponent) in (0..CYCLES).zip(runner.opponents().iter().cycle()) {
        for seat in Seat::all(config.rules.seats()) {
            let enough_steps = ENOUGH_STEPS.saturating_sub(counts.total());
            if enough_steps == 0 || forfeit.is_some() {
                break 'cycles;
            }
            let job =
                ProfileJob { opponent: Some(opponent.clone()), enough_steps, ..job(seat, cycle) };
            let game = runner.executor.profile(&config, &job)?;
            counts.add(game.counts);
            (games, forfeit) = (games + 1, game.forfeit);
        }
    }
    Ok(Profile { games: Some(games), forfeit, ..Profile::of(&counts, source) })
}

impl Profile {
    fn of(counts: &StepCounts, source: &SourceFiles) -> Profile {
        let mut profile = Profile { steps: counts.total(), ..Profile::default() };
        let names = Vec::from_iter(source.files.keys().map(|file| source.name_of(file)));
        let name_of = |file: usize| names.get(file).cloned().unwrap_or_default();
        let outlines = Vec::from_iter(source.files.values().map(|text| outline::functions(text)));

        // By function: its own steps, and those with all that it calls.
        let mut sums = BTreeMap::<FunctionId, (u64, u64)>::new();
        for (stack, &steps) in &counts.stacks {
            for function in BTreeSet::from_iter(stack) {
                let (own, total) = sums.entry(*function).or_default();
                *own += if stack.last() == Some(function) { steps } else { 0 };
                *total += steps;
            }
        }
        let mut ranked = Vec::from_iter(sums);
        ranked.sort_by_key(|&(_, (own, _))| Reverse(own));
        for &(FunctionId { file, number }, (steps, total_steps)) in &ranked {
            let (name, line) = match number
                .checked_sub(1)
                .and_then(|at| outlines.get(file)?.get(at))
            {
                Some((name, line)) => (name.as_deref().unwrap_or("(anonymous)"), *line as usize),
                None => ("(top level)", 1),
            };
            let (name, file, share) =
                (text::one_line(name, 60), name_of(file), profile.share(steps));
            profile.functions.push(FunctionSteps { name, file, line, steps, share, total_steps });
        }

        let ranks = BTreeMap::from_iter(ranked.iter().map(|(function, _)| function).zip(0..));
        for (stack, &steps) in &counts.stacks {
            profile
                .stacks
                .push(StackSteps { functions: stack.iter().map(|it| ranks[it]).collect(), steps });
        }
        for (&(file, line), &steps) in &counts.lines {
            profile.lines.push(LineSteps {
                file: name_of(file),
                line,
                steps,
                share: profile.share(steps),
            });
        }
        profile.lines.sort_by_key(|line| Reverse(line.steps));
        profile
    }

    /// The part of all steps that these are, from 0 to 1.
    pub fn share(&self, steps: u64) -> f64 {
        steps as f64 / self.steps.max(1) as f64
    }

    /// The same for people.
    pub fn percent(&self, steps: u64) -> String {
        format!("{:.1}%", 100.0 * self.share(steps))
    }

    /// What was counted, as in "1,200 steps for the move b2".
    pub fn summary(&self) -> String {
        let steps = text::counted(self.steps, "step");
        match (self.games, &self.r#move) {
            (Some(games), _) => format!("{steps} in {}", text::counted(games, "trial game")),
            (None, Some(cell)) => format!("{steps} to play {}", text::one_line(cell, 60)),
            (None, None) => format!("{steps}, and no move"),
        }
    }

    /// The name and all the lines of each file in which steps were taken.
    pub fn annotate(&self, source: &SourceFiles) -> Vec<(String, Vec<AnnotatedLine>)> {
        let steps =
            BTreeMap::from_iter(self.lines.iter().map(|it| ((&*it.file, it.line), it.steps)));
        let annotate = |(file, text): (&String, &String)| {
            let name = source.name_of(file);
            let lines =
                Vec::from_iter((1..).zip(text.lines()).map(|(number, text)| AnnotatedLine {
                    number,
                    text: text::one_line(&text.replace('\t', "    "), 200),
                    steps: steps.get(&(&name, number)).copied().unwrap_or(0),
                }));
            lines.iter().any(|line| line.steps > 0).then_some((name, lines))
        };
        source.files.iter().filter_map(annotate).collect()
    }
}
