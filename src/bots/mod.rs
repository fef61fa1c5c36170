//! The programs that play, and what runs them. No other folder knows what kinds there are.

pub(crate) mod builtin;
pub(crate) mod external;
mod limits;
pub(crate) mod lua;
mod playable;
mod runtime;
mod source;
pub(crate) mod walk;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::limits::{Limits, OwnLimits};
pub(crate) use self::playable::{Hint, Playable, PlayableBoard};
pub(crate) use self::runtime::Runtime;
pub(crate) use self::source::SourceFiles;

use self::builtin::Builtin;
use self::external::{ExternalBot, Protocol, Unsupported};
use self::lua::LuaBot;
use crate::rules::Options;

/// What chooses an entrant's moves.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Controller {
    Person,
    Program(Program),
}

/// A bot of any kind, with its options.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Program {
    Builtin(Builtin),
    Lua(Arc<LuaBot>),
    External(Arc<ExternalBot>),
}

/// What the rest of `ttt` may rely on in a program.
#[derive(Clone, Copy)]
pub(crate) struct Capabilities {
    pub placement: Placement,
    /// Whether the same deal always gives the same game.
    pub is_reproducible: bool,
    /// Whether its work is counted in steps.
    pub is_metered: bool,
    /// Whether it plays against the clock, so that the machine's load could cost it a game.
    pub is_timed: bool,
    /// Whether it can take over a game that it has not played from the start.
    pub takes_positions: bool,
    /// False for one that came from stored results, and that runs outside the sandbox.
    pub may_run: bool,
}

/// Where a program may run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    /// It is trusted, and runs wherever its game does.
    Anywhere,
    /// Only in a confined worker process.
    Worker,
    /// It starts processes, which only the `ttt` that the user ran can do.
    Parent,
}

impl Program {
    /// The program that a user's files make.
    pub fn from_source(source: SourceFiles, options: Options) -> Program {
        Program::Lua(Arc::new(LuaBot::new(source, options, OwnLimits::default())))
    }

    /// The same program with limits of its own, if its work is limited at all.
    pub fn with_limits(&self, limits: OwnLimits) -> Program {
        match self {
            Program::Builtin(_) | Program::External(_) => self.clone(),
            Program::Lua(bot) => {
                let (source, options) = (SourceFiles::clone(&bot.script), bot.options.clone());
                Program::Lua(Arc::new(LuaBot::new(source, options, limits)))
            }
        }
    }

    #[inline]
    pub fn limits(&self) -> OwnLimits {
        if let Program::Lua(bot) = self { bot.limits } else { OwnLimits::default() }
    }

    #[inline]
    pub fn capabilities(&self) -> Capabilities {
        let usual = Capabilities {
            placement: Placement::Anywhere,
            is_reproducible: true,
            is_metered: false,
            is_timed: false,
            takes_positions: true,
            may_run: true,
        };
        match self {
            Program::Builtin(_) => usual,
            Program::Lua(_) => {
                Capabilities { placement: Placement::Worker, is_metered: true, ..usual }
            }
            Program::External(bot) => Capabilities {
                placement: Placement::Parent,
                is_reproducible: false,
                is_metered: false,
                is_timed: true,
                takes_positions: bot.description.protocol == Protocol::Gomocup,
                may_run: bot.may_run(),
            },
        }
    }

    /// The files that its author wrote, if `ttt` has them.
    pub fn source(&self) -> Option<&SourceFiles> {
        match self {
            Program::Builtin(_) | Program::External(_) => None,
            Program::Lua(bot) => Some(&bot.script),
        }
    }

    /// The same program, with its files under another name in messages.
    pub fn with_title(&self, title: &str) -> Program {
        match self {
            Program::Builtin(_) | Program::External(_) => self.clone(),
            Program::Lua(bot) => {
                let source = SourceFiles { title: title.into(), ..SourceFiles::clone(&bot.script) };
                Program::Lua(Arc::new(LuaBot::new(source, bot.options.clone(), bot.limits)))
            }
        }
    }

    pub fn builtin(&self) -> Option<&Builtin> {
        if let Program::Builtin(builtin) = self { Some(builtin) } else { None }
    }

    pub fn supports<G: Playable>(&self, _: &G) -> bool {
        self.builtin().is_none_or(|builtin| G::builtin(builtin).is_some())
    }

    /// Why it cannot be told these rules, if it cannot.
    pub fn unsupported<G: Playable>(&self, game: &G) -> Option<Unsupported> {
        let Program::External(bot) = self else { return None };
        game.unsupported(bot.description.protocol)
    }

    /// Whether it must be asked its earlier moves again when some are taken back.
    pub fn has_memory(&self) -> bool {
        match self {
            Program::Builtin(builtin) => builtin.keeps_its_search(),
            Program::Lua(_) => true,
            // Its runtime notices, and starts it afresh.
            Program::External(_) => false,
        }
    }
}

impl From<Builtin> for Program {
    fn from(builtin: Builtin) -> Program {
        Program::Builtin(builtin)
    }
}

impl<P: Into<Program>> From<P> for Controller {
    fn from(program: P) -> Controller {
        Controller::Program(program.into())
    }
}
