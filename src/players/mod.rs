//! Who takes part, and under what terms.

mod bench;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use bench::{Bench, Playable, play_for_a_while};

use crate::builtins::Builtin;
use crate::games::Rules;
use crate::lua::{Bot, Limits};
use crate::rules::Piece;

/// All that a game depends on, beside its players and its deal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub rules: Rules,
    /// One for each seat.
    pub pieces: Vec<Piece>,
    pub limits: Limits,
}

/// One line of a roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    /// Unique in its roster, and part of the seed of each of its games.
    pub name: String,
    /// Shown in place of the name, and no part of any game.
    pub label: Option<String>,
    /// What classmates are shown of an imported student whose label would be their id.
    pub pseudonym: Option<String>,
    pub brain: Brain,
}

/// What chooses an entrant's moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Brain {
    Human,
    Builtin(Builtin),
    Script(Arc<Bot>),
}

impl Entrant {
    /// One with no label.
    pub fn new(name: impl Into<String>, brain: Brain) -> Entrant {
        Entrant { name: name.into(), label: None, pseudonym: None, brain }
    }

    /// What people are shown.
    pub fn title(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }

    pub fn bot(&self) -> Option<&Arc<Bot>> {
        match &self.brain {
            Brain::Script(bot) => Some(bot),
            _ => None,
        }
    }

    pub fn is_human(&self) -> bool {
        self.brain == Brain::Human
    }
}
