//! What a bot's host functions work on, and what each game must give Lua.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::arbiter::{Fault, Reason};
use crate::bots::SourceFiles;
use crate::rules::{Cell, Game, Rng, Seat, seed};
use crate::sandbox::vm::{self, Interrupted, Slot, Table};

pub(crate) type Stack<'a, G> = vm::Stack<'a, Host<G>>;
pub(crate) type SetUp<'a, G> = vm::SetUp<'a, Host<G>>;

/// A game that scripts can play.
pub(crate) trait Scripted: Game {
    /// The value of `game.kind`.
    const KIND: &str;

    /// Adds the game's own fields and methods to `game`.
    fn install<'a>(&self, set_up: &SetUp<'a, Self>, game: &Table<'a>);

    /// The names of the methods that the rules withhold.
    fn withheld(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Does what it can of the first [`Scripted::refresh`] before a script loads, so that a
    /// snapshot has it done.
    fn prepare(_stack: &mut Stack<'_, Self>) -> Result<(), Interrupted> {
        Ok(())
    }

    /// Brings `game` up to date with the host's state, whatever the bot has done to it.
    fn refresh(stack: &mut Stack<'_, Self>, history: &[Self::Move]) -> Result<(), Interrupted>;

    /// Reads what `move` returned, which is all that the stack holds. With `None`, the moves are
    /// those in the host's queue, and after them the bot is called again.
    fn read_answer(stack: &mut Stack<'_, Self>) -> Result<Option<Self::Move>, Fault>;
}

pub(crate) struct Host<G: Game> {
    pub game: G,
    /// The position in which the bot is being asked.
    pub state: G::State,
    pub seat: Seat,
    /// A bit for each seat that is out.
    pub out: u32,
    pub script: Arc<SourceFiles>,
    pub progress: Progress,
    /// The budget of the run under way.
    pub budget: u64,
    pub printed: Vec<u8>,
    /// Moves that the bot has handed in and the arbiter has yet to ask for.
    pub queue: VecDeque<G::Move>,
    /// Scratch space, kept for its allocation.
    pub cells: Vec<Cell>,
    pub numbers: Vec<i8>,
    pub spare_board: Vec<u64>,
}

/// The part of the host that changes during a game, and so goes with a snapshot.
#[derive(Clone, Default)]
pub(crate) struct Progress {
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
    /// How often it has used its random numbers.
    pub draws: u64,
}

impl Progress {
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        self.draws += 1;
        self.rng.get_or_insert_with(|| Rng::new(seed::numbered(self.seed, self.salt)))
    }
}

/// The values that the host holds in each VM.
pub(crate) mod held {
    use crate::sandbox::vm::{Pool, Slot};

    /// The bot's entry point.
    pub const MOVE: Slot = Slot::new(0);
    /// The table that `MOVE` is a method of, or false.
    pub const RECEIVER: Slot = Slot::new(1);
    /// `package.loaded` and `package.preload`.
    pub const LOADED: Slot = Slot::new(2);
    pub const PRELOAD: Slot = Slot::new(3);
    /// The table that `io.write` returns.
    pub const OUTPUT: Slot = Slot::new(4);
    pub const GAME: Slot = Slot::new(5);
    /// The metatable of positions.
    pub const POSITION: Slot = Slot::new(6);
    /// The tables that `game`'s fields of these names hold.
    pub const BOARD: Slot = Slot::new(7);
    pub const MOVES: Slot = Slot::new(8);
    pub const HISTORY: Slot = Slot::new(9);
    pub const OUT: Slot = Slot::new(10);
    /// Field names, which are quicker to hold than to look up.
    pub const ROW_NAME: Slot = Slot::new(11);
    pub const COL_NAME: Slot = Slot::new(12);
    pub const BOARD_NAME: Slot = Slot::new(13);
    pub const MOVES_NAME: Slot = Slot::new(14);
    pub const HISTORY_NAME: Slot = Slot::new(15);
    pub const OUT_NAME: Slot = Slot::new(16);
    pub const LAST_NAME: Slot = Slot::new(17);

    /// Every cell's table, in reading order.
    pub const CELLS: Pool = Pool::new(0);
    pub const BOARD_ROWS: Pool = Pool::new(1);

    /// A slot for a game's own use, from 0.
    pub const fn own_slot(number: u8) -> Slot {
        Slot::new(18 + number)
    }

    pub const fn own_pool(number: u8) -> Pool {
        Pool::new(2 + number)
    }
}

/// The VM passes on the real error, so this one is never seen.
impl From<Interrupted> for Fault {
    #[cold]
    fn from(_: Interrupted) -> Fault {
        Fault::new(Reason::Error, "")
    }
}

/// Holds the names of fields that change, and makes room for them in `game`.
pub(crate) fn reserve<'a, G: Game>(
    set_up: &SetUp<'a, G>,
    game: &Table<'a>,
    names: &[(Slot, &str)],
) {
    for &(slot, name) in names {
        game.set(name, false);
        set_up.hold(slot, name);
    }
}

pub(crate) fn set_size(game: &Table<'_>, width: usize, height: usize) {
    game.set("width", width);
    game.set("height", height);
    game.set("size", if width == height { width.into() } else { vm::Value::Nil });
}

/// Sets a field of `game` to a held value.
pub(crate) fn set_field<G: Game>(
    stack: &mut Stack<'_, G>,
    name: Slot,
    value: Slot,
) -> Result<(), Interrupted> {
    stack.push_held(value);
    stack.set_held_field(held::GAME, name)
}

/// Fills `game.out`.
pub(crate) fn fill_out<G: Game>(stack: &mut Stack<'_, G>) -> Result<(), Interrupted> {
    let host = stack.host();
    let (out, seats) = (host.out, host.game.seats());
    stack.fill_flags(held::OUT, out, seats)
}

/// Checks that a method of `game` was called with a colon.
pub(crate) fn expect_game<G: Game>(stack: &mut Stack<'_, G>, method: &str) -> Result<(), String> {
    if stack.is_held(1, held::GAME) {
        Ok(())
    } else {
        Err(format!("{method} is a method: write game:{method}(), with a colon"))
    }
}
