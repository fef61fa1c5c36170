//! Joins the shards of a run.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Run, RunScope, RunSpec, Shard, Store, is_reproducible};
use crate::support::Problem;
use crate::tournament::Tournament;

/// Files that are known to be parts of one run. Only one is open at a time, as they may be many.
pub(crate) struct Merger {
    /// Each with the number of the run that was checked.
    parts: Vec<(PathBuf, u32)>,
    pub spec: RunSpec,
    /// Into how many shards the run was split.
    pub count: u32,
}

/// What a merge came to.
pub(crate) struct Merged {
    pub run: Run,
    /// The games that were in more than one of the parts.
    pub duplicates: u64,
    /// The shards of which the run has no game.
    pub missing: Vec<u32>,
    /// The shards of which it has only some.
    pub unfinished: Vec<u32>,
}

impl Merger {
    /// Checks that the runs of `first` and `others` with this number, or else the latest, belong
    /// together.
    pub fn new(first: &Path, others: &[PathBuf], run: Option<u32>) -> Result<Merger, Problem> {
        let first_run = Run::open(first, run)?;
        let mut merger = Merger { parts: Vec::new(), spec: first_run.spec.clone(), count: 1 };
        merger.admit(&first_run, &first_run)?;
        for path in others {
            merger.admit(&Run::open(path, run)?, &first_run)?;
        }
        Ok(merger)
    }

    fn admit(&mut self, part: &Run, first_run: &Run) -> Result<(), Problem> {
        let (this, first) = (part.path().display(), first_run.path().display());
        match part.scope {
            RunScope::Export { .. } => {
                return Err(Problem::new(format!("{this} is one entrant's export, not a shard"))
                    .help("leave it out"));
            }
            RunScope::Shard(shard) => self.count = self.count.max(shard.count),
            RunScope::Whole => {}
        }
        if part.identity != first_run.identity {
            let what = difference(&first_run.spec, &part.spec);
            let mut help =
                "play every shard with the same match file, bots, seed and version of ttt"
                    .to_owned();
            if part.latest.max(first_run.latest) > 1 {
                help += ", or give --run N to join an earlier run of each file";
            }
            let title = format!("{first} and {this} are of different runs: {what}");
            return Err(Problem::new(title).help(help));
        }
        if let Some(format) = part.spec.schedule.multi_round_format() {
            let title = format!("{this} is not a shard: {} cannot be sharded", format.name());
            return Err(Problem::new(title).help("use the file as it is"));
        }
        part.games().try_for_each(|game| game.map(drop))?;
        self.parts.push((part.path().into(), part.number));
        Ok(())
    }

    /// Writes their games as one run, or adds them to what an earlier merge of that run left.
    pub fn join(&self, store: Store, output: &Path) -> Result<Merged, Problem> {
        let mut writer = store.start(&self.spec, RunScope::Whole, true)?;
        // A `clock` or `crash` game is not reproducible, so a later copy of it may be better.
        let (mut seen, mut unreliable, mut duplicates) = (IndexSet::default(), HashSet::new(), 0);
        for (path, number) in &self.parts {
            for game in Run::open(path, Some(*number))?.games() {
                let game = game?;
                let is_new = seen.insert(game.index);
                duplicates += u64::from(!is_new);
                if is_new || unreliable.remove(&game.index) {
                    writer.keep(game.index, &game.fixture, &game.record)?;
                    unreliable.extend((!is_reproducible(&game.record)).then_some(game.index));
                }
            }
        }
        writer.commit()?;
        let run = Run::open(output, Some(writer.run))?;
        let mut found = vec![0; self.count as usize];
        for game in run.games() {
            found[(game?.index % u64::from(self.count)) as usize] += 1;
        }
        let games = Tournament::new(self.spec.schedule.clone())?.game_count().most;
        let found = |number: u32| found[number as usize - 1];
        let (missing, unfinished) = (1..=self.count)
            .filter(|&number| found(number) < Shard { number, count: self.count }.share_of(games))
            .partition(|&number| found(number) == 0);
        Ok(Merged { run, duplicates, missing, unfinished })
    }
}

/// A set of indices in a schedule, at about a bit for each.
#[derive(Default)]
struct IndexSet(HashMap<u64, u64>);

impl IndexSet {
    /// Whether the index is new.
    fn insert(&mut self, index: u64) -> bool {
        let (word, bit) = (self.0.entry(index / 64).or_default(), 1 << (index % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

fn difference(one: &RunSpec, other: &RunSpec) -> String {
    let config =
        |spec: &RunSpec| serde_json::to_string(&super::v1::Config::from(&*spec.lineup.config)).ok();
    let changed = one
        .lineup
        .entrants
        .iter()
        .zip(other.lineup.entrants.iter())
        .find(|(one, other)| one != other);
    match changed {
        _ if one.engine != other.engine => {
            format!("their engine versions are {} and {}", one.engine, other.engine)
        }
        _ if one.schedule.seed != other.schedule.seed => {
            format!("their seeds are {} and {}", one.schedule.seed, other.schedule.seed)
        }
        _ if config(one) != config(other) => "their rules or limits differ".into(),
        Some((one, other)) if one.name == other.name => format!("{} differs", one.name),
        _ if one.lineup.entrants != other.lineup.entrants => "their rosters differ".into(),
        _ => "their formats, games or openings differ".into(),
    }
}
