//! A queue that is fair between teams: one that asks for much waits behind its own work alone.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Condvar, Mutex, PoisonError};

use super::lock;

/// Runs one job of a team at a time, and next one of the team that has used the fewest steps: its
/// greatest, by their order.
pub(super) struct FairQueue<J> {
    state: Mutex<State<J>>,
    changed: Condvar,
}

/// What became of a job.
#[derive(Clone, Copy)]
pub(super) enum Progress {
    Done {
        steps: u64,
    },
    /// A thread for quick work found it slow, and left it to another.
    Slow,
    /// It is to be tried again.
    Failed,
}

#[derive(Clone, Copy)]
pub(super) struct Ticket<J> {
    pub job: J,
    team: i64,
    is_slow: bool,
}

struct State<J> {
    /// Oldest first.
    waiting: Vec<Ticket<J>>,
    running: Vec<Ticket<J>>,
    /// By team.
    steps: HashMap<i64, u64>,
    /// What the team that was served last had used. One that was idle catches up with it, so that
    /// it cannot save steps for later.
    clock: u64,
}

impl<J> Default for FairQueue<J> {
    fn default() -> FairQueue<J> {
        let state =
            State { waiting: Vec::new(), running: Vec::new(), steps: HashMap::new(), clock: 0 };
        FairQueue { state: state.into(), changed: Condvar::new() }
    }
}

impl<J: Copy + Ord> FairQueue<J> {
    /// Adds a job, unless it waits already.
    pub fn push(&self, team: i64, job: J) {
        let state = &mut *lock(&self.state);
        if state.waiting.iter().all(|other| other.job != job) {
            let steps = state.steps.entry(team).or_default();
            *steps = state.clock.max(*steps);
            state.waiting.push(Ticket { job, team, is_slow: false });
            self.changed.notify_all();
        }
    }

    /// Waits for a job, which must be handed to [`FairQueue::finish`]. A thread that `is_for_quick`
    /// work takes none that is known to be slow.
    pub fn take(&self, is_for_quick: bool) -> Ticket<J> {
        let mut state = lock(&self.state);
        loop {
            if let Some(ticket) = state.next(is_for_quick) {
                return ticket;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub fn finish(&self, ticket: Ticket<J>, progress: Progress) {
        let state = &mut *lock(&self.state);
        state.running.retain(|other| other.team != ticket.team);
        if let Progress::Done { steps } = progress {
            state.steps.entry(ticket.team).and_modify(|used| *used = used.saturating_add(steps));
        } else {
            state.waiting.retain(|other| other.job != ticket.job);
            state.waiting.push(Ticket { is_slow: matches!(progress, Progress::Slow), ..ticket });
        }
        self.changed.notify_all();
    }

    /// The jobs that wait or run.
    pub fn len(&self) -> usize {
        self.count(|_| true)
    }

    pub fn count(&self, is_counted: impl Fn(&J) -> bool) -> usize {
        let state = lock(&self.state);
        let jobs = state.waiting.iter().chain(&state.running).map(|ticket| ticket.job);
        BTreeSet::from_iter(jobs.filter(is_counted)).len()
    }
}

impl<J: Copy + Ord> State<J> {
    fn next(&mut self, is_for_quick: bool) -> Option<Ticket<J>> {
        let is_free = |(_, it): &(usize, &Ticket<J>)| {
            !(is_for_quick && it.is_slow) && self.running.iter().all(|other| other.team != it.team)
        };
        let free = self.waiting.iter().enumerate().filter(is_free);
        let team = free.clone().map(|(_, it)| it.team).min_by_key(|team| self.steps[team])?;
        let (index, _) = free.filter(|(_, it)| it.team == team).max_by_key(|(_, it)| it.job)?;
        self.clock = self.clock.max(self.steps[&team]);
        self.running.push(self.waiting.remove(index));
        self.running.last().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes a job, if there is one, and ends it with `progress`.
    fn serve(queue: &FairQueue<char>, is_for_quick: bool, progress: Progress) -> Option<char> {
        let ticket = lock(&queue.state).next(is_for_quick)?;
        queue.finish(ticket, progress);
        Some(ticket.job)
    }

    #[test]
    fn a_team_that_asks_for_much_waits_behind_its_own_work_alone() {
        let (queue, done) = (FairQueue::default(), |steps| Progress::Done { steps });
        "acb".chars().for_each(|job| queue.push(1, job));
        let first = queue.take(false);
        assert_eq!((first.job, serve(&queue, false, done(0))), ('c', None));
        queue.finish(first, done(1_000_000));
        for job in ['x', 'y'] {
            queue.push(2, job);
            assert_eq!(serve(&queue, false, done(1000)), Some(job));
        }
        assert_eq!(serve(&queue, false, done(0)), Some('b'));
    }

    #[test]
    fn a_job_that_fails_or_is_slow_waits_again_and_then_holds_no_quick_thread() {
        let queue = FairQueue::default();
        "aa".chars().for_each(|job| queue.push(1, job));
        let served =
            [Progress::Failed, Progress::Slow, Progress::Slow].map(|it| serve(&queue, true, it));
        assert_eq!((served, queue.len()), ([Some('a'), Some('a'), None], 1));
        assert_eq!(serve(&queue, false, Progress::Done { steps: 0 }), Some('a'));
    }
}
