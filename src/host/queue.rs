//! A queue that is fair between teams: one that asks for much waits behind its own work alone.

use std::collections::HashMap;
use std::sync::{Condvar, Mutex, PoisonError};

use super::lock;

/// Work of more steps than this, about a second, is slow.
pub(super) const QUICK_STEPS: u64 = 100_000_000;

/// Runs one job of a team at a time, and next that of the team that has used the fewest steps.
pub(super) struct FairQueue<J> {
    state: Mutex<State<J>>,
    changed: Condvar,
}

struct State<J> {
    /// Oldest first, each with its team.
    waiting: Vec<(i64, J)>,
    running: Vec<(i64, J)>,
    usage: HashMap<i64, Usage>,
    /// What the team that was served last had used. One that was idle catches up with it, so that
    /// it cannot save steps for later.
    clock: u64,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    steps: u64,
    /// Whether its latest job was.
    is_slow: bool,
}

impl<J> Default for FairQueue<J> {
    fn default() -> FairQueue<J> {
        let state =
            State { waiting: Vec::new(), running: Vec::new(), usage: HashMap::new(), clock: 0 };
        FairQueue { state: state.into(), changed: Condvar::new() }
    }
}

impl<J: Copy + PartialEq> FairQueue<J> {
    /// Adds a job, unless it waits or runs already.
    pub fn push(&self, team: i64, job: J) {
        let state = &mut *lock(&self.state);
        if !state.waiting.iter().chain(&state.running).any(|(_, other)| *other == job) {
            let usage = state.usage.entry(team).or_default();
            usage.steps = usage.steps.max(state.clock);
            state.waiting.push((team, job));
            self.changed.notify_all();
        }
    }

    /// Waits for a job, which must be handed to [`FairQueue::finish`]. A thread that `is_for_quick`
    /// work serves no team whose latest job was slow, so slow teams can never hold every thread.
    pub fn take(&self, is_for_quick: bool) -> J {
        let mut state = lock(&self.state);
        loop {
            if let Some(job) = state.next(is_for_quick) {
                return job;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Charges its team the steps that it took. With none, it failed, and waits again.
    pub fn finish(&self, job: J, steps: Option<u64>) {
        let state = &mut *lock(&self.state);
        for (team, job) in state.running.extract_if(.., |(_, other)| *other == job) {
            let usage = state.usage.entry(team).or_default();
            let cost = steps.unwrap_or(QUICK_STEPS);
            *usage = Usage { steps: usage.steps.saturating_add(cost), is_slow: cost > QUICK_STEPS };
            state.waiting.extend(steps.is_none().then_some((team, job)));
        }
        self.changed.notify_all();
    }

    /// The jobs that wait or run.
    pub fn len(&self) -> usize {
        self.count(|_| true)
    }

    pub fn count(&self, is_counted: impl Fn(&J) -> bool) -> usize {
        let state = lock(&self.state);
        state.waiting.iter().chain(&state.running).filter(|(_, job)| is_counted(job)).count()
    }
}

impl<J: Copy> State<J> {
    fn next(&mut self, is_for_quick: bool) -> Option<J> {
        let is_free = |team: &i64| {
            !(is_for_quick && self.usage[team].is_slow)
                && self.running.iter().all(|(other, _)| other != team)
        };
        let teams = self.waiting.iter().map(|(team, _)| *team).filter(is_free);
        let team = teams.min_by_key(|team| self.usage[team].steps)?;
        self.clock = self.clock.max(self.usage[&team].steps);
        // Its newest job is the one that somebody is waiting for.
        let job = self.waiting.remove(self.waiting.iter().rposition(|(other, _)| *other == team)?);
        self.running.push(job);
        Some(job.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next(queue: &FairQueue<char>, is_for_quick: bool) -> Option<char> {
        lock(&queue.state).next(is_for_quick)
    }

    #[test]
    fn a_team_that_asks_for_much_waits_behind_its_own_work_alone() {
        let queue = FairQueue::default();
        "abc".chars().for_each(|job| queue.push(1, job));
        assert_eq!([next(&queue, false), next(&queue, false)], [Some('c'), None]);
        queue.finish('c', Some(5 * QUICK_STEPS));
        assert_eq!(next(&queue, true), None);
        for job in ['x', 'y'] {
            queue.push(2, job);
            assert_eq!(next(&queue, false), Some(job));
            queue.finish(job, Some(1000));
        }
        assert_eq!(next(&queue, false), Some('b'));
    }

    #[test]
    fn a_job_is_queued_once_and_again_if_it_fails() {
        let queue = FairQueue::default();
        queue.push(1, 'a');
        next(&queue, true);
        queue.push(1, 'a');
        queue.finish('a', None);
        assert_eq!((queue.len(), next(&queue, true)), (1, Some('a')));
    }
}
