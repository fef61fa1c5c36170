//! Counts a bot's steps by line and by chain of calls. `c/profile.c` tells it where the bot is.

use std::collections::{BTreeMap, HashMap};
use std::ffi::{c_int, c_longlong};
use std::{iter, slice};

use serde::{Deserialize, Serialize};

/// Past either limit, a call is counted as if the host had made it. Its steps stay exact.
const MAX_CALLS: usize = 10_000;
const MAX_DEPTH: usize = 48;
/// The caller of a bot's outermost function.
const HOST: usize = 0;

/// A function in a bot's source.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct FunctionId {
    /// The index of its file among the bot's.
    pub file: usize,
    /// Which `function` in that file it is, from 1. The file's top level is 0.
    pub number: usize,
}

/// The same steps, sorted in two ways. Nothing is counted twice, and no count is 0.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct StepCounts {
    /// By chain of calls, outermost first. A recursive call goes back to its function's link.
    pub stacks: BTreeMap<Vec<FunctionId>, u64>,
    /// By the index of a file, and a line from 1.
    pub lines: BTreeMap<(usize, usize), u64>,
}

impl StepCounts {
    pub fn total(&self) -> u64 {
        self.lines.values().sum()
    }

    pub fn add(&mut self, other: StepCounts) {
        for (stack, steps) in other.stacks {
            *self.stacks.entry(stack).or_default() += steps;
        }
        for (line, steps) in other.lines {
            *self.lines.entry(line).or_default() += steps;
        }
    }
}

pub(crate) struct Profiler {
    /// In order of name.
    files: Vec<File>,
    calls: Vec<Call>,
    /// The call that each function becomes, by its caller's.
    callees: HashMap<(usize, FunctionId), usize>,
    /// Where the bot is, and the steps that it had left when it got there.
    call: usize,
    line: usize,
    steps_left: u64,
    /// The index of the file that gets the steps of a run in which no function of the bot's ran.
    entry: usize,
}

struct File {
    name: String,
    /// No more than this fit in its text.
    functions: usize,
    /// The steps of each line.
    lines: Vec<u64>,
}

/// The last link of a chain of calls.
#[derive(Default)]
struct Call {
    caller: usize,
    function: FunctionId,
    steps: u64,
}

impl Profiler {
    /// For a bot with these files, which are compiled as `@` and their names. `entry` is one of them.
    pub fn new(files: &BTreeMap<String, String>, entry: &str) -> Profiler {
        let file = |(name, text): (&String, &String)| File {
            name: format!("@{name}"),
            functions: text.matches("function").count(),
            lines: vec![0; 1 + text.matches(['\n', '\r']).count()],
        };
        Profiler {
            files: files.iter().map(file).collect(),
            calls: vec![Call::default()],
            callees: HashMap::new(),
            call: HOST,
            line: 0,
            steps_left: 0,
            entry: files.keys().position(|name| name == entry).unwrap_or(0),
        }
    }

    /// Gives the counts so far, and starts again from 0.
    pub fn take(&mut self) -> StepCounts {
        let mut counts = StepCounts::default();
        for call in 0..self.calls.len() {
            if let steps @ 1.. = std::mem::take(&mut self.calls[call].steps) {
                let mut stack = Vec::from_iter(self.chain(call).map(|it| self.calls[it].function));
                stack.reverse();
                counts.stacks.insert(stack, steps);
            }
        }
        for (index, file) in self.files.iter_mut().enumerate() {
            let lines =
                (1..).map(|line| (index, line)).zip(file.lines.iter_mut().map(std::mem::take));
            counts.lines.extend(lines.filter(|&(_, steps)| steps > 0));
        }
        counts
    }

    pub(super) fn begin_run(&mut self, budget: u64) {
        (self.call, self.line, self.steps_left) = (HOST, 0, budget);
    }

    /// Counts the steps since the bot came to where it is. None past the budget count.
    pub(super) fn book(&mut self, steps_left: i64) {
        if self.call == HOST {
            self.call = self.enter(HOST, FunctionId { file: self.entry, number: 0 });
        }
        let steps = self.steps_left.saturating_sub(steps_left.try_into().unwrap_or(0));
        self.steps_left -= steps;
        let call = &mut self.calls[self.call];
        call.steps += steps;
        // A chunk from `load` can pose as a file, with any line.
        let lines = &mut self.files[call.function.file].lines;
        let line = self.line.clamp(1, lines.len());
        lines[line - 1] += steps;
    }

    /// A call and its callers, innermost first.
    fn chain(&self, call: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(call), |&it| Some(self.calls[it].caller)).take_while(|&it| it != HOST)
    }

    fn enter(&mut self, caller: usize, function: FunctionId) -> usize {
        if let Some(&call) = self.callees.get(&(caller, function)) {
            return call;
        } else if let Some(call) =
            self.chain(caller).find(|&it| self.calls[it].function == function)
        {
            return call;
        } else if caller != HOST
            && (self.calls.len() > MAX_CALLS || self.chain(caller).count() == MAX_DEPTH)
        {
            return self.enter(HOST, function);
        }
        self.callees.insert((caller, function), self.calls.len());
        self.calls.push(Call { caller, function, steps: 0 });
        self.calls.len() - 1
    }
}

/// The call that `caller` makes of a function, or 0 if that is in none of the bot's files.
///
/// # Safety
///
/// `source` is `size` bytes. Only `profile.c` uses this name, with what `ttt_run` was given.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn ttt_profiler_enter(
    profiler: &mut Profiler,
    caller: c_int,
    source: *const u8,
    size: usize,
    number: c_int,
) -> c_int {
    // SAFETY: the caller's promise.
    let (source, number) = (unsafe { slice::from_raw_parts(source, size) }, number as usize);
    match profiler.files.binary_search_by(|file| file.name.as_bytes().cmp(source)) {
        Ok(file) if number <= profiler.files[file].functions => {
            profiler.enter(caller as usize, FunctionId { file, number }) as c_int
        }
        _ => 0,
    }
}

// SAFETY: only `profile.c` uses this name, with what `ttt_run` was given.
#[unsafe(no_mangle)]
extern "C-unwind" fn ttt_profiler_move(
    profiler: &mut Profiler,
    call: c_int,
    line: c_int,
    steps_left: c_longlong,
) {
    // The host's steps wait for the first of the bot's lines.
    if profiler.call != HOST {
        profiler.book(steps_left);
    }
    (profiler.call, profiler.line) = (call as usize, line as usize);
}
