//! What a bot's host functions work on, and what each game must give Lua.

use std::collections::VecDeque;
use std::sync::Arc;

use mlua::{IntoLua, Lua, Table};

use super::Script;
use super::vm::{self, Reply, Slot};
use crate::arbiter::Fault;
use crate::rules::{Cell, Game, Rng, Seat, seed};

pub(super) type Stack<'a, G> = vm::Stack<'a, Host<G>>;

/// A game that scripts can play.
#[expect(private_interfaces, reason = "others name the trait, and only this folder calls it")]
pub(crate) trait Scripted: Game {
    /// Adds the game's own fields and methods to `game`.
    fn install(&self, builder: &Builder<'_>, game: &Table) -> mlua::Result<()>;

    /// Does what it can of the first [`Scripted::refresh`] before a script loads, so that a
    /// snapshot has it done.
    fn prepare(_stack: &mut Stack<'_, Self>) {}

    /// Brings `game` up to date with the host's state, whatever the bot has done to it.
    fn refresh(stack: &mut Stack<'_, Self>, history: &[Self::Move]);

    /// Reads what `move` returned, which is all that the stack holds. With `None`, the moves are
    /// those in the host's queue, and after them the bot is called again.
    fn read_answer(stack: &mut Stack<'_, Self>) -> Result<Option<Self::Move>, Fault>;
}

pub(super) struct Host<G: Game> {
    pub game: G,
    /// The position in which the bot is being asked.
    pub state: G::State,
    pub seat: Seat,
    /// A bit for each seat that has forfeited.
    pub out: u32,
    pub script: Arc<Script>,
    pub progress: Progress,
    /// The budget of the run in hand.
    pub budget: u64,
    pub printed: Vec<u8>,
    /// Moves that the bot has handed in and the arbiter has yet to ask for.
    pub queue: VecDeque<G::Move>,
    /// Scratch space, kept here because a host function may not own any.
    pub cells: Vec<Cell>,
    pub bytes: Vec<u8>,
}

/// The part of the host that changes during a game, and so goes with a snapshot.
#[derive(Clone, Default)]
pub(super) struct Progress {
    /// The steps of earlier runs in this game.
    pub spent: u64,
    /// How many of them went on loading.
    pub spent_loading: u64,
    /// The seat's seed for this game.
    pub seed: u64,
    /// What the bot gave `math.randomseed`.
    pub salt: u64,
    /// Made at the first draw, so that a bot that only seeds while loading can be snapshotted.
    pub rng: Option<Rng>,
    pub drew: bool,
}

impl Progress {
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        self.drew = true;
        self.rng.get_or_insert_with(|| Rng::new(seed::numbered(self.seed, self.salt)))
    }
}

macro_rules! slots {
    ($($(#[$about:meta])* $name:ident,)+) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "they only number the constants")]
        enum Numbers { $($name,)+ Count }
        $($(#[$about])* pub const $name: Slot = Slot(Numbers::$name as i32);)+
        pub(super) const COUNT: usize = Numbers::Count as usize;
    };
}

/// The values that the host holds in each VM.
pub(super) mod held {
    use super::Slot;

    slots! {
        /// The bot's entry point.
        MOVE,
        /// The table that `MOVE` is a method of, or false.
        RECEIVER,
        /// `package.loaded` and `package.preload`.
        LOADED,
        PRELOAD,
        /// The table that `io.write` returns.
        OUTPUT,
        GAME,
        /// Every cell's table, in reading order.
        CELLS,
        /// The metatable of positions.
        POSITION,
        /// The tables that `game`'s fields of these names hold, and the lists of their rows.
        BOARD,
        BOARD_ROWS,
        BOARDS,
        BOARDS_ROWS,
        MOVES,
        HISTORY,
        OUT,
        /// The nine values of Ultimate's `active`.
        ACTIVES,
        /// Field names, which are quicker to hold than to look up.
        ROW_NAME,
        COL_NAME,
        BOARD_NAME,
        BOARDS_NAME,
        MOVES_NAME,
        HISTORY_NAME,
        OUT_NAME,
        LAST_NAME,
        ACTIVE_NAME,
        VALUES_NAME,
        BONUS_NAME,
        FOUND_NAME,
    }
}

/// Sets a VM up.
pub(super) struct Builder<'a> {
    pub lua: &'a Lua,
    pub held: Table,
}

impl<'a> Builder<'a> {
    pub fn new(lua: &'a Lua) -> mlua::Result<Builder<'a>> {
        Ok(Builder { lua, held: lua.create_sequence_from([false; held::COUNT])? })
    }

    pub fn hold(&self, slot: Slot, value: impl IntoLua) -> mlua::Result<()> {
        self.held.raw_set(slot.0 + 1, value)
    }

    /// Puts a host function in a table.
    pub fn define<G: Game>(
        &self,
        table: &Table,
        name: &str,
        body: impl Fn(&mut Stack<'_, G>) -> Reply + Copy,
    ) -> mlua::Result<()> {
        table.raw_set(name, vm::function(self.lua, body)?)
    }

    /// A list with room for exactly these items, which the bulk fills rely on.
    pub fn list<T: IntoLua>(
        &self,
        items: impl Iterator<Item = mlua::Result<T>>,
    ) -> mlua::Result<Table> {
        self.lua.create_sequence_from(items.collect::<mlua::Result<Vec<T>>>()?)
    }
}

/// Sets a field of `game` to a held value.
pub(super) fn set_field<G: Game>(stack: &mut Stack<'_, G>, name: Slot, value: Slot) {
    stack.push_held(value);
    stack.set_held_field(held::GAME, name);
}

/// Fills `game.out`.
pub(super) fn fill_out<G: Game>(stack: &mut Stack<'_, G>) {
    let host = stack.host();
    let (out, seats) = (host.out, host.game.seats());
    stack.fill_flags(held::OUT, out, seats);
}

/// Checks that a method of `game` was called with a colon.
pub(super) fn expect_game<G: Game>(stack: &mut Stack<'_, G>, method: &str) -> Result<(), String> {
    stack.push_held(held::GAME);
    let is_game = stack.count() > 1 && stack.is_same(1, -1);
    stack.pop(1);
    if is_game {
        Ok(())
    } else {
        Err(format!("{method} is a method: write game:{method}(), with a colon"))
    }
}
