//! The programs that play, and what runs them. No other folder knows what kinds there are.

pub(crate) mod builtin;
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
}

/// What the rest of `ttt` may rely on in a program.
#[derive(Clone, Copy)]
pub(crate) struct Capabilities {
    pub placement: Placement,
    /// Whether the same deal always gives the same game.
    pub is_reproducible: bool,
    /// Whether its work is counted in steps.
    pub is_metered: bool,
}

/// Where a program may run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    /// It is trusted, and runs wherever its game does.
    Anywhere,
    /// Only in a confined worker process.
    Worker,
}

impl Program {
    /// The program that a user's files make.
    pub fn from_source(source: SourceFiles, options: Options) -> Program {
        Program::Lua(Arc::new(LuaBot::new(source, options, OwnLimits::default())))
    }

    /// The same program with limits of its own, if its work is limited at all.
    pub fn with_limits(&self, limits: OwnLimits) -> Program {
        match self {
            Program::Builtin(_) => self.clone(),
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
        let (placement, is_metered) = match self {
            Program::Builtin(_) => (Placement::Anywhere, false),
            Program::Lua(_) => (Placement::Worker, true),
        };
        Capabilities { placement, is_reproducible: true, is_metered }
    }

    /// The files that its author wrote, if `ttt` has them.
    pub fn source(&self) -> Option<&SourceFiles> {
        match self {
            Program::Builtin(_) => None,
            Program::Lua(bot) => Some(&bot.script),
        }
    }

    /// The same program, with its files under another name in messages.
    pub fn with_title(&self, title: &str) -> Program {
        match self {
            Program::Builtin(_) => self.clone(),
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

    /// Whether its move can depend on what it was asked earlier in the game.
    pub fn has_memory(&self) -> bool {
        self.builtin().is_none_or(Builtin::keeps_its_search)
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
