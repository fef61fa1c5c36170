//! How often one link, or one address with no link, may ask for something.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Instant;

use axum::http::StatusCode;

use crate::support::mutex::lock;
use crate::web::error::ApiError;

/// Past this many, those that are back at their full allowance are forgotten.
const MAX_COUNTERS: usize = 20_000;

/// What is counted. A link is known by its student's number, or 0 for the teacher.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Counted {
    Calls(i64),
    /// Apart from tests, so that those can never cost a student their submission.
    Submissions(i64),
    Tests(i64),
    WrongLinks(IpAddr),
}

impl Counted {
    /// How many may come at once, how many more each second, and what they are called.
    fn limit(self) -> (f64, f64, &'static str) {
        match self {
            Counted::Calls(_) => (200.0, 20.0, "requests"),
            Counted::Submissions(_) => (20.0, 1.0 / 3.0, "submissions"),
            Counted::Tests(_) => (20.0, 1.0, "test games"),
            Counted::WrongLinks(_) => (1000.0, 20.0, "requests without a link"),
        }
    }
}

/// What each has used of its allowance, and when.
#[derive(Default)]
pub(super) struct Rates(Mutex<HashMap<Counted, (f64, Instant)>>);

impl Rates {
    pub fn spend(&self, what: Counted) -> Result<(), ApiError> {
        self.spend_at(what, Instant::now()).map_err(|seconds| {
            ApiError::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!("too many {} have come from you", what.limit().2),
            )
            .help(format!("try again in {seconds} s"))
        })
    }

    /// Fails with the seconds to wait.
    fn spend_at(&self, what: Counted, now: Instant) -> Result<(), u64> {
        let used_now = |what: Counted, (used, at): (f64, Instant)| {
            (used - now.saturating_duration_since(at).as_secs_f64() * what.limit().1).max(0.0)
        };
        let counters = &mut *lock(&self.0);
        if counters.len() >= MAX_COUNTERS && counters.len() == counters.capacity() {
            counters.retain(|what, counter| used_now(*what, *counter) > 0.0);
        }
        let counter = counters.entry(what).or_insert((0.0, now));
        let (used, (most, per_second, _)) = (used_now(what, *counter) + 1.0, what.limit());
        if used > most {
            return Err(((used - most) / per_second).ceil() as u64);
        }
        *counter = (used, now);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_allowance_is_ones_own_and_comes_back_with_time() {
        let (rates, start) = (Rates::default(), Instant::now());
        let spend = |what, seconds| rates.spend_at(what, start + Duration::from_secs(seconds));
        assert_eq!((0..30).filter(|_| spend(Counted::Submissions(1), 0).is_ok()).count(), 20);
        assert_eq!(spend(Counted::Submissions(1), 0), Err(3));
        assert_eq!(
            [spend(Counted::Submissions(2), 1), spend(Counted::Submissions(1), 4)],
            [Ok(()); 2]
        );
    }
}
