//! Who took part in the runs of a results file, read without their bots.

use std::collections::{HashMap, HashSet};

use sha2::{Digest, Sha256};

/// What an entrant was called in one run.
#[derive(Clone, Debug)]
pub(crate) struct PastEntrant {
    pub name: String,
    pub label: Option<String>,
    pub pseudonym: Option<String>,
    /// Whether it is a reference, or one of a gauntlet's fixed opponents.
    pub is_fixed: bool,
}

/// The entrants of one run.
pub(super) struct PastRoster {
    /// Follows from the seed and every bot's source, so no reader of a report knows it.
    pub secret: String,
    pub members: Vec<PastEntrant>,
}

/// The rosters of a run and of all the runs before it, the earliest first.
pub(crate) struct History(pub(super) Vec<PastRoster>);

impl PastRoster {
    fn token(&self, purpose: &str, member: &PastEntrant) -> String {
        format!("{:x}", Sha256::digest(format!("{purpose} {} {}", self.secret, member.name)))
    }
}

impl History {
    /// The roster of the last run.
    pub fn current(&self) -> &[PastEntrant] {
        self.0.last().map_or(&[], |roster| &roster.members)
    }

    /// Every run's members, run by run. Within a run their order says nothing of their names, and
    /// differs for each `purpose`. A later run only adds to the end.
    pub fn shuffled(&self, purpose: &str) -> Vec<&PastEntrant> {
        let mut all = Vec::new();
        for roster in &self.0 {
            let start = all.len();
            all.extend(&roster.members);
            all[start..].sort_by_cached_key(|member| roster.token(purpose, member));
        }
        all
    }

    /// For each of the current roster, a hash that stays the same in later runs. It says nothing
    /// of the name, and differs for each `purpose`.
    pub fn tokens(&self, purpose: &str) -> Vec<String> {
        let wanted: HashSet<_> = self.current().iter().map(|member| &member.name).collect();
        let mut tokens = HashMap::new();
        for roster in &self.0 {
            for member in roster.members.iter().filter(|member| wanted.contains(&member.name)) {
                tokens.entry(&member.name).or_insert_with(|| roster.token(purpose, member));
            }
        }
        self.current().iter().map(|member| tokens[&member.name].clone()).collect()
    }
}
