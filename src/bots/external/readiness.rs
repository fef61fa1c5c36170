//! Holds back a command until the program is ready for it.
//!
//! An engine that searches on one thread and reads on another, as Rapfi does, may print its move a
//! moment before it stops ignoring commands. A quick opponent's reply would be lost in that moment.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Looking at the threads costs too much after a quicker answer, unless there were several before.
const SLOW_ANSWER: Duration = Duration::from_millis(1);
/// The wait where the system does not show a program's threads.
const BLIND_WAIT: Duration = Duration::from_millis(2);
const POLL_INTERVAL: Duration = Duration::from_micros(200);
const MAX_WAIT: Duration = Duration::from_secs(1);
/// One that works on for this many clock ticks of 10 ms is thinking on its opponent's time.
const MAX_TICKS: u64 = 2;
/// No more processes than this are looked at.
const MAX_PROCESSES: usize = 16;

pub(super) struct Readiness {
    /// The id of the program's keeper.
    keeper: u32,
    may_have_threads: bool,
    /// When it gave a move, if the next command has to wait.
    answered: Option<Instant>,
}

/// The threads of a program and of its descendants.
#[derive(Default)]
struct Threads {
    count: usize,
    is_any_busy: bool,
    /// Their CPU time.
    ticks: u64,
}

impl Readiness {
    pub fn new(keeper: u32) -> Readiness {
        Readiness { keeper, may_have_threads: cfg!(target_os = "linux"), answered: None }
    }

    /// The program has just given a move, which `took` this long.
    pub fn note_move(&mut self, took: Duration) {
        self.answered = (self.may_have_threads || took >= SLOW_ANSWER).then(Instant::now);
    }

    /// Returns once the program has finished with its last move.
    pub fn wait(&mut self) {
        let (Some(answered), mut first_ticks) = (self.answered.take(), None) else { return };
        while answered.elapsed() < MAX_WAIT {
            let Some(Threads { count, is_any_busy, ticks }) = Threads::under(self.keeper) else {
                self.may_have_threads = true;
                return sleep(BLIND_WAIT.saturating_sub(answered.elapsed()));
            };
            self.may_have_threads = count > 1;
            if count <= 1 || !is_any_busy || ticks >= *first_ticks.get_or_insert(ticks) + MAX_TICKS
            {
                return;
            }
            sleep(POLL_INTERVAL);
        }
    }
}

impl Threads {
    /// `None` without Linux's `/proc`.
    fn under(keeper: u32) -> Option<Threads> {
        let children = |id: &str| {
            let ids = fs::read_to_string(format!("/proc/{id}/task/{id}/children")).ok()?;
            Some(Vec::from_iter(ids.split_whitespace().map(String::from)))
        };
        let (mut unseen, mut threads) = (children(&keeper.to_string())?, Threads::default());
        for _ in 0..MAX_PROCESSES {
            let Some(id) = unseen.pop() else { break };
            for task in fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten() {
                fs::read(task.path().join("stat")).iter().for_each(|stat| threads.add(stat));
            }
            unseen.extend(children(&id).unwrap_or_default());
        }
        Some(threads)
    }

    fn add(&mut self, stat: &[u8]) {
        // The name may hold anything. After it comes the state, and ten fields later the two times.
        let stat = String::from_utf8_lossy(stat);
        let mut fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
        self.count += 1;
        self.is_any_busy |= matches!(fields.next(), Some("R" | "D"));
        self.ticks += fields.skip(10).take(2).flat_map(str::parse::<u64>).sum::<u64>();
    }
}
