//! Decides whose fault a worker's death is, and whether to try again.

use super::process::{Cause, WorkerExit};
use super::protocol::{CallId, ForcedForfeit};
use crate::arbiter::Reason;
use crate::executor::WorkerError;

/// How many workers may fail at one job when no bot caused it.
const ATTEMPTS: usize = 5;

/// What the workers that died at one job have shown.
#[derive(Default)]
pub(super) struct Retries {
    /// The forfeits that the next worker must hand out.
    pub forced: Vec<ForcedForfeit>,
    /// Where the last worker crashed. A bot is blamed only if the next crashes there too.
    crashed_at: Option<CallId>,
    failures: usize,
}

impl Retries {
    /// Fails if another worker is not worth starting.
    pub fn note(&mut self, WorkerExit { cause, details }: WorkerExit) -> Result<(), WorkerError> {
        let at_fault = match cause {
            Cause::Overdue(call) => Some(ForcedForfeit { call, reason: Reason::Clock }),
            Cause::Crashed(call) if self.crashed_at.replace(call) == Some(call) => {
                Some(ForcedForfeit { call, reason: Reason::Crash })
            }
            Cause::Crashed(_) | Cause::Unknown => None,
            Cause::Limit(limit) => return Err(WorkerError::Limit(limit)),
        };
        match at_fault.filter(|new| self.forced.iter().all(|known| known.call != new.call)) {
            Some(forced) => {
                self.forced.push(forced);
                // The first of its two crashes was the bot's after all.
                self.failures -= usize::from(forced.reason == Reason::Crash);
            }
            None if self.failures + 1 < ATTEMPTS => self.failures += 1,
            None => return Err(WorkerError::KeepFailing { count: ATTEMPTS, details }),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(index: u32) -> CallId {
        CallId { game: 0, index }
    }

    fn after(causes: impl IntoIterator<Item = Cause>) -> Result<Vec<(u32, Reason)>, WorkerError> {
        let mut retries = Retries::default();
        for cause in causes {
            retries.note(WorkerExit { cause, details: String::new() })?;
        }
        Ok(retries.forced.iter().map(|it| (it.call.index, it.reason)).collect())
    }

    #[test]
    fn a_bot_forfeits_only_for_its_own_time_or_a_crash_that_repeats() {
        assert_eq!(after([Cause::Overdue(at(3))]).unwrap(), [(3, Reason::Clock)]);
        assert_eq!(
            after([Cause::Unknown, Cause::Crashed(at(3)), Cause::Crashed(at(4))]).unwrap(),
            []
        );
        let twice_each = (0..20).map(|count| Cause::Crashed(at(count / 2)));
        assert_eq!(
            after(twice_each).unwrap(),
            Vec::from_iter((0..10).map(|it| (it, Reason::Crash)))
        );
    }

    #[test]
    fn workers_that_keep_failing_are_an_error() {
        assert!(after((0..ATTEMPTS).map(|_| Cause::Unknown)).is_err());
        assert!(after((0..2 * ATTEMPTS).map(|_| Cause::Crashed(at(1)))).is_err());
        assert!(after((0..2 * ATTEMPTS).map(|_| Cause::Overdue(at(1)))).is_err());
    }
}
