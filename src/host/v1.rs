//! The JSON within `host.db`. A change here is a change of its format.

use serde::{Deserialize, Serialize};

/// What the check of a version found.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Findings {
    /// The failure, if there is one, and then the warnings.
    pub problems: Vec<Finding>,
    /// The command that repeats the failure at home.
    pub ask: Option<String>,
    /// What its trial games showed, in sentences.
    pub summary: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Finding {
    pub message: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    /// A forfeit's reason, or `warning`.
    pub kind: String,
}

/// A rating with its 95% range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Rating {
    pub value: i64,
    pub low: i64,
    pub high: i64,
}

/// What students see of the ladder.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Visibility {
    #[default]
    Open,
    /// As it stood when it was frozen.
    Frozen,
    Hidden,
}

/// The ladder as it stood when it was frozen.
#[derive(Serialize, Deserialize)]
pub(super) struct Frozen {
    pub last_game: i64,
    /// Each player's id, rating and games.
    pub players: Vec<(i64, Rating, u32)>,
}
