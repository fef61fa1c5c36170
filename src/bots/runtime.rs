//! Runs any program in this process.

use std::io;
use std::sync::Arc;

use super::builtin::Builtin;
use super::external::ExternalRuntime;
use super::lua::{Checkpoint, LuaRuntime};
use super::{Limits, Playable, Program};
use crate::arbiter::{Fault, Player, Reason, Turn};
use crate::rules::{Piece, Seat};
use crate::sandbox::vm::Profiler;

/// The player of one seat, for whichever program is assigned to it. What a kind of program is slow
/// to set up stays from game to game.
pub(crate) struct Runtime<G: Playable> {
    seat: Seat,
    active: Active<G>,
    lua: Option<Box<LuaRuntime<G>>>,
    /// One with another limit on memory, which is fixed when it is made.
    spare: Option<Box<LuaRuntime<G>>>,
    external: Option<Box<ExternalRuntime>>,
}

enum Active<G: Playable> {
    Nothing,
    Builtin(Builtin, G::Builtin),
    Lua,
    External,
}

impl<G: Playable> Runtime<G> {
    pub fn new(seat: Seat) -> Runtime<G> {
        Runtime { seat, active: Active::Nothing, lua: None, spare: None, external: None }
    }

    /// Has `program` play the next game. The other arguments must be the same every time.
    #[inline]
    pub fn assign(
        &mut self,
        program: &Program,
        game: &G,
        pieces: &[Piece],
        limits: Limits,
    ) -> io::Result<()> {
        match (program, &self.active) {
            (Program::Builtin(builtin), Active::Builtin(same, _)) if builtin == same => Ok(()),
            _ => self.activate(program, game, pieces, limits),
        }
    }

    fn activate(
        &mut self,
        program: &Program,
        game: &G,
        pieces: &[Piece],
        limits: Limits,
    ) -> io::Result<()> {
        if let Some(lua) = &mut self.lua {
            lua.vacate();
        }
        match program {
            Program::Builtin(builtin) => {
                let active = |player| Active::Builtin(builtin.clone(), player);
                self.active = G::builtin(builtin).map_or(Active::Nothing, active);
            }
            Program::Lua(bot) => {
                let limits = bot.limits.over(limits);
                let fits = |lua: &LuaRuntime<G>| lua.memory_mb() == limits.memory_mb;
                if self.lua.as_deref().is_some_and(|lua| !fits(lua)) {
                    let spare = self.spare.take().filter(|lua| fits(lua));
                    self.spare = std::mem::replace(&mut self.lua, spare);
                }
                let lua = match &mut self.lua {
                    Some(lua) => lua,
                    none => none.insert(LuaRuntime::new(game, self.seat, pieces, limits)?.into()),
                };
                lua.assign(bot, limits.steps);
                self.active = Active::Lua;
            }
            Program::External(bot) => {
                if !self.has_started(program) {
                    self.external = Some(ExternalRuntime::new(bot.clone()).into());
                }
                self.active = Active::External;
            }
        }
        Ok(())
    }

    /// Whether any process that it keeps is one of `program`.
    pub fn has_started(&self, program: &Program) -> bool {
        matches!((program, &self.external), (Program::External(bot), Some(it)) if Arc::ptr_eq(bot, &it.bot))
    }

    /// For when their programs change seats.
    pub fn swap_processes(&mut self, other: &mut Runtime<G>) {
        std::mem::swap(&mut self.external, &mut other.external);
    }

    /// Ends any process that it keeps, unless that can play another game and `may_stay`.
    pub fn end_game(&mut self, may_stay: bool) {
        self.external.iter_mut().for_each(|external| external.end_game(may_stay));
    }

    /// Why the system started no process for the latest question.
    pub fn take_error(&mut self) -> Option<io::Error> {
        self.external.as_mut()?.error.take()
    }

    /// The program as it is after a load or a move that went well, if that fits in `room` bytes.
    pub fn checkpoint(&mut self, room: usize) -> Option<Checkpoint> {
        self.lua.as_mut()?.checkpoint(room)
    }

    /// Counts the steps of a new runtime's program, from before it loads, if it has steps.
    pub fn profiler(&mut self) -> Option<&mut Profiler> {
        Some(self.lua.as_mut()?.profiler())
    }

    /// How often a script has used its random numbers in this game.
    pub fn draws(&mut self) -> u64 {
        self.lua.as_mut().map_or(0, |lua| lua.draws())
    }

    /// Takes the program back to a checkpoint that this runtime made.
    pub fn go_back(&mut self, checkpoint: &Checkpoint) {
        self.lua.iter_mut().for_each(|lua| lua.go_back(checkpoint));
    }

    #[inline]
    fn other(&mut self) -> Result<&mut dyn Player<G>, Fault> {
        let player: Option<&mut dyn Player<G>> = match self.active {
            Active::Lua => self.lua.as_deref_mut().map(|lua| lua as _),
            Active::External => self.external.as_deref_mut().and_then(G::external),
            _ => None,
        };
        player.ok_or_else(|| Fault::new(Reason::Load, "it cannot play this game"))
    }
}

impl<G: Playable> Player<G> for Runtime<G> {
    #[inline(always)]
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        match &mut self.active {
            Active::Builtin(_, player) => player.load(turn),
            _ => self.other()?.load(&mut turn.reborrow()),
        }
    }

    #[inline(always)]
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        match &mut self.active {
            Active::Builtin(_, player) => player.choose(turn),
            _ => self.other()?.choose(&mut turn.reborrow()),
        }
    }
}
