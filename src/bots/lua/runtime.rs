//! Runs bots in one seat, each game from a freshly loaded script.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::hints::FailureContext;
use super::host::{Host, Progress, Scripted, Stack, expect_game, held, reserve};
use super::{LuaBot, diagnosis, library, modules};
use crate::arbiter::{Fault, Notes, Player, Reason, Turn};
use crate::bots::{Limits, SourceFiles};
use crate::rules::{OptionValue, Options, Piece, Rng, Seat};
use crate::sandbox::vm::{Interrupted, Kind, Profiler, Reply, Snapshot, Stop, Vm};
use crate::support::text;

/// The most that the snapshots of all seats take together, in bytes.
const SNAPSHOT_ROOM: usize = 64 << 20;

/// The player of one seat, for whichever bot sits there. It must run on a stack of 8 MB.
pub(crate) struct LuaRuntime<G: Scripted> {
    vm: Vm<Host<G>>,
    limits: Limits,
    bot: Option<Arc<LuaBot>>,
    /// A fault that waits behind the moves in the host's queue.
    failure: Option<Fault>,
    /// By the id of the bot.
    loads: BTreeMap<u128, Load>,
    /// The bytes that `loads` takes, and may take.
    kept: usize,
    room: usize,
}

/// What loading a bot comes to in every game.
struct Load {
    result: Result<Snapshot, Fault>,
    progress: Progress,
    notes: Notes,
}

/// A bot between two moves of a game, with all that it remembers.
pub(crate) struct Checkpoint {
    snapshot: Snapshot,
    progress: Progress,
}

impl Checkpoint {
    pub fn bytes(&self) -> usize {
        self.snapshot.bytes()
    }
}

impl<G: Scripted> LuaRuntime<G> {
    pub fn new(game: &G, seat: Seat, pieces: &[Piece], limits: Limits) -> std::io::Result<Self> {
        let host = Host {
            game: game.clone(),
            state: game.start(&mut Rng::new(0)),
            seat,
            out: 0,
            script: Arc::default(),
            progress: Progress::default(),
            budget: 0,
            printed: Vec::new(),
            queue: VecDeque::new(),
            cells: Vec::new(),
            numbers: Vec::new(),
            spare_board: Vec::new(),
        };
        let vm = Vm::new(host, (limits.memory_mb as usize) << 20, |set_up| {
            let table = set_up.table(0, 32);
            library::install::<G>(set_up);
            table.set("players", game.seats());
            table.set("me", seat.number());
            table.set("pieces", &set_up.list(pieces.iter().map(Piece::as_str).collect()));
            set_up.define(&table, "steps_left", steps_left::<G>);
            set_up.hold(held::OUT, &set_up.table(game.seats(), 0));
            reserve(set_up, &table, &[(held::OUT_NAME, "out")]);
            table.set("kind", G::KIND);
            game.install(set_up, &table);
            set_up.hold(held::GAME, &table);
        })?;
        Ok(LuaRuntime {
            vm,
            limits,
            bot: None,
            failure: None,
            loads: BTreeMap::new(),
            kept: 0,
            room: SNAPSHOT_ROOM / game.seats(),
        })
    }

    /// Gives back what the last game's bot hoarded, before any seat's next bot takes its own.
    pub fn vacate(&mut self) {
        self.vm.release_memory();
    }

    /// How often the bot has used its random numbers in this game.
    pub fn draws(&mut self) -> u64 {
        self.vm.host().progress.draws
    }

    pub fn memory_mb(&self) -> u64 {
        self.limits.memory_mb
    }

    /// Puts a bot in the seat for the next game, with its budget for a move.
    pub fn assign(&mut self, bot: &Arc<LuaBot>, steps: u64) {
        self.limits.steps = steps;
        if self.bot.as_ref() != Some(bot) {
            self.vm.host().script = bot.script.clone();
            self.bot = Some(bot.clone());
        }
    }

    /// Counts the assigned bot's steps from the first call on, which must come before any bot has
    /// loaded here. No other may be assigned later.
    pub fn profiler(&mut self) -> &mut Profiler {
        let script = self.vm.host().script.clone();
        self.vm
            .profiler
            .get_or_insert_with(|| Profiler::new(&script.files, SourceFiles::ENTRY).into())
    }

    /// The bot as it is after a load or a move that went well, if that fits in `room` bytes.
    pub fn checkpoint(&mut self, room: usize) -> Option<Checkpoint> {
        (self.vm.used_bytes() <= room).then(|| Checkpoint {
            snapshot: self.vm.snapshot(),
            progress: self.vm.host().progress.clone(),
        })
    }

    /// Takes the bot back to a checkpoint that this player made.
    pub fn go_back(&mut self, checkpoint: &Checkpoint) {
        self.vm.restore(Some(&checkpoint.snapshot));
        self.vm.host().progress.clone_from(&checkpoint.progress);
    }

    #[inline(always)]
    fn run<T>(
        &mut self,
        budget: u64,
        is_loading: bool,
        job: impl FnMut(&mut Stack<'_, G>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.vm.host().budget = budget;
        let (result, steps) = self.vm.run(budget, job);
        self.vm.host().progress.spent += steps;
        match result {
            Ok(Ok(answer)) => Ok(answer),
            Ok(Err(fault)) => Err(self.locate(fault)),
            Err(stop) => Err(self.explain(&stop, is_loading)),
        }
    }

    /// Adds to a fault where the latest run was.
    #[cold]
    fn locate(&mut self, fault: Fault) -> Fault {
        let location = self.vm.location();
        diagnosis::locate(fault, &self.vm.host().script, location)
    }

    /// The fault of the latest run, which did not finish.
    #[cold]
    fn explain(&mut self, stop: &Stop, is_loading: bool) -> Fault {
        let (location, top_level) =
            (self.vm.location(), self.vm.top_level().filter(|_| is_loading));
        let host = self.vm.host();
        let (game, withheld) = (G::KIND, &host.game.withheld());
        let context = FailureContext { game, withheld, is_loading, top_level };
        diagnosis::explain(stop, &host.script, location, &self.limits, &context)
    }

    /// Notes what the bot has done since it had spent `before`.
    fn book(&mut self, notes: &mut Notes, before: u64) {
        let Host { progress, printed, .. } = self.vm.host();
        (notes.steps, notes.drew) = (progress.spent - before, progress.draws > 0);
        if !printed.is_empty() {
            notes.printed = take_printed(printed);
        }
    }

    /// Calls the bot's `move` once.
    fn call(&mut self, turn: &Turn<'_, G>) -> Result<Option<G::Move>, Fault> {
        let host = self.vm.host();
        host.state.clone_from(turn.state);
        // A game of rounds has one budget for the whole round.
        let used =
            turn.game.stop().map_or(0, |_| host.progress.spent - host.progress.spent_loading);
        let out = turn.game.seats_out(turn.state).into();
        host.out = turn.record.forfeits.iter().fold(out, |out, it| out | 1 << it.seat.index());
        let mut is_nil = false;
        let answer = self.run(self.limits.steps - used, false, |stack| {
            G::refresh(stack, turn.history)?;
            stack.call_for_answer(held::MOVE, held::RECEIVER, held::GAME)?;
            let answer = G::read_answer(stack);
            is_nil = answer.is_err() && stack.count() > 0 && stack.is_nil(1);
            answer
        });
        match answer {
            Err(fault) if is_nil || fault.reason() == Reason::Illegal => {
                Err(diagnosis::explain_answer(fault, &self.vm.host().script, is_nil))
            }
            answer => answer,
        }
    }

    /// Keeps what a load came to, unless chance had a part in it or it is too large.
    fn remember(&mut self, id: u128, result: &Result<(), Fault>, notes: &Notes) {
        let size = notes.printed.len() + if result.is_ok() { self.vm.used_bytes() } else { 0 };
        if notes.drew || size > self.room / 2 {
            return;
        }
        if self.kept + size > self.room {
            self.loads.clear();
            self.kept = 0;
        }
        self.kept += size;
        let result = result.clone().map(|()| self.vm.snapshot());
        self.loads.insert(
            id,
            Load { result, progress: self.vm.host().progress.clone(), notes: notes.clone() },
        );
    }
}

impl<G: Scripted> Player<G> for LuaRuntime<G> {
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        self.failure = None;
        self.vm.host().queue.clear();
        let seed = turn.deal.seat_seed(turn.seat);
        let id = self.bot.as_ref().expect("a bot is seated before each game").id;
        if let Some(load) = self.loads.get(&id) {
            turn.notes.clone_from(&load.notes);
            self.vm.restore(Some(load.result.as_ref().map_err(Fault::clone)?));
            self.vm.host().progress = Progress { seed, ..load.progress.clone() };
            return Ok(());
        }
        let bot = self.bot.clone().expect("a bot is seated before each game");
        let entry = diagnosis::find_entry(&bot.script)?;
        self.vm.restore(None);
        self.vm.host().progress = Progress { seed, ..Progress::default() };
        let result =
            self.run(self.limits.steps, true, |stack| load_script(stack, entry, &bot.options));
        self.book(turn.notes, 0);
        self.vm.host().progress.spent_loading = turn.notes.steps;
        self.remember(id, &result, turn.notes);
        result
    }

    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        let before = self.vm.host().progress.spent;
        let answer = loop {
            // What a bot has handed in stands, even if it then failed.
            if let Some(answer) =
                self.vm.host().queue.pop_front().map(Ok).or_else(|| self.failure.take().map(Err))
            {
                break answer;
            }
            match self.call(turn) {
                Ok(Some(chosen)) => break Ok(chosen),
                Ok(None) => {}
                Err(fault) => self.failure = Some(fault),
            }
        };
        self.book(turn.notes, before);
        answer
    }
}

/// Runs the entry script, and holds the function that it offers as `move`.
fn load_script<G: Scripted>(
    stack: &mut Stack<'_, G>,
    entry: usize,
    options: &Options,
) -> Result<(), Fault> {
    modules::push_chunk(stack, entry)?;
    stack.push_table(0)?;
    for (name, value) in options {
        stack.push_bytes(name.as_bytes())?;
        match value {
            OptionValue::Boolean(value) => stack.push_boolean(*value),
            OptionValue::Integer(value) => stack.push_integer(*value),
            OptionValue::Number(value) => stack.push_number(*value),
            OptionValue::Text(value) => stack.push_bytes(value.as_bytes())?,
        }
        stack.set_pair(-3)?;
    }
    stack.push_held(held::GAME);
    stack.push_bytes(b"options")?;
    stack.push_copy(-3);
    stack.set_pair(-3)?;
    stack.pop(1);
    G::prepare(stack)?;
    stack.call(1)?;

    if stack.kind(1) == Kind::Table {
        stack.push_field(1, c"move")?;
        if stack.kind(2) == Kind::Function && is_method(stack, 2)? {
            stack.push_copy(1);
            stack.hold(held::RECEIVER);
        }
    }
    if stack.kind(-1) != Kind::Function {
        stack.push_global(c"move")?;
    }
    if stack.kind(-1) != Kind::Function {
        let found = stack.kind(-1);
        return Err(diagnosis::no_move(&stack.host().script, G::KIND, found));
    }
    stack.hold(held::MOVE);
    Ok(())
}

/// `function Bot:move(game)`, or the same with the first parameter written out.
fn is_method<G: Scripted>(stack: &mut Stack<'_, G>, function: i32) -> Result<bool, Interrupted> {
    Ok(stack.parameter_is(function, 1, c"self")?
        || stack.parameter_is(function, 1, c"this")?
        || stack.parameter_is(function, 2, c"game")?)
}

fn steps_left<G: Scripted>(stack: &mut Stack<'_, G>) -> Reply {
    expect_game(stack, "steps_left")?;
    stack.push_integer(stack.steps_left() as i64);
    Ok(1)
}

fn take_printed(printed: &mut Vec<u8>) -> String {
    let kept = String::from_utf8_lossy(&printed[..printed.len().min(library::MAX_PRINTED)]);
    let mut kept = text::harmless(&kept).into_owned();
    if printed.len() > library::MAX_PRINTED {
        kept +=
            &format!("\n[cut off: a move keeps {} KB of prints]\n", library::MAX_PRINTED / 1024);
    }
    printed.clear();
    kept
}
