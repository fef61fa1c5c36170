//! Who takes part, and under what rules.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bots::{Controller, Limits, Program, SourceFiles};
use crate::games::Rules;
use crate::rules::Piece;

/// All that a game depends on, beside its players and its deal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameConfig {
    pub rules: Rules,
    /// One for each seat.
    pub pieces: Vec<Piece>,
    pub limits: Limits,
    /// The openings that are used in turn, if they are not random.
    pub book: Arc<[String]>,
}

/// The rules, and the entrants that a fixture's seating refers to.
#[derive(Clone)]
pub(crate) struct Lineup {
    pub config: Arc<GameConfig>,
    pub entrants: Arc<[Entrant]>,
}

/// One line of a roster.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entrant {
    /// Unique in its roster, and part of the seed of each of its games.
    pub name: String,
    /// Shown in place of the name, and no part of any game.
    pub label: Option<String>,
    /// What classmates are shown of an imported student whose label would be their id.
    pub pseudonym: Option<String>,
    pub controller: Controller,
}

impl GameConfig {
    /// The seats' pieces, or none in a game that does not show them.
    pub fn shown_pieces(&self) -> &[Piece] {
        if self.rules.spec().has_pieces { &self.pieces } else { &[] }
    }
}

impl Lineup {
    /// Programs with no names.
    pub fn of_programs(
        config: &Arc<GameConfig>,
        programs: impl IntoIterator<Item = Program>,
    ) -> Lineup {
        let entrants = programs.into_iter().map(|program| Entrant::new("", program)).collect();
        Lineup { config: config.clone(), entrants }
    }

    /// The same rules for other entrants.
    pub fn with_entrants(&self, entrants: impl Into<Arc<[Entrant]>>) -> Lineup {
        Lineup { config: self.config.clone(), entrants: entrants.into() }
    }

    /// Whether a program that plays against the clock is among them.
    pub fn is_timed(&self) -> bool {
        self.entrants.iter().any(Entrant::is_timed)
    }

    /// Whether all can take over a game that they have not played from the start.
    pub fn takes_positions(&self) -> bool {
        self.entrants.iter().all(Entrant::takes_positions)
    }

    pub fn has_people(&self) -> bool {
        self.entrants.iter().any(Entrant::is_person)
    }
}

impl Entrant {
    /// One with no label.
    pub fn new(name: impl Into<String>, controller: impl Into<Controller>) -> Entrant {
        Entrant { name: name.into(), label: None, pseudonym: None, controller: controller.into() }
    }

    /// What people are shown.
    pub fn title(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }

    #[inline]
    pub fn program(&self) -> Option<&Program> {
        if let Controller::Program(program) = &self.controller { Some(program) } else { None }
    }

    pub fn source(&self) -> Option<&SourceFiles> {
        self.program()?.source()
    }

    /// Whether its work is counted in steps.
    pub fn is_metered(&self) -> bool {
        self.program().is_some_and(|program| program.capabilities().is_metered)
    }

    /// Whether it is a program that plays against the clock.
    pub fn is_timed(&self) -> bool {
        self.program().is_some_and(|program| program.capabilities().is_timed)
    }

    /// Whether it is a program that is no part of `ttt`, and so may fail.
    pub fn is_users_program(&self) -> bool {
        self.program().is_some_and(|program| program.builtin().is_none())
    }

    pub fn takes_positions(&self) -> bool {
        self.program().is_none_or(|program| program.capabilities().takes_positions)
    }

    /// Whether it plays the same game whenever it gets the same deal.
    pub fn is_reproducible(&self) -> bool {
        self.program().is_some_and(|program| program.capabilities().is_reproducible)
    }

    pub fn is_person(&self) -> bool {
        self.controller == Controller::Person
    }
}
