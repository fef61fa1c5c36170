//! A metered Lua VM that can be rewound.
//!
//! `mlua` sets a VM up. It keeps state on the Rust side that a snapshot would not rewind, so from
//! then on the host goes through [`Stack`]. Lua leaves a function by a long jump, which must not
//! pass Rust's destructors: each is caught where it starts, and goes on after the host's frames.
#![expect(unsafe_code, reason = "Lua's C API")]

mod allocator;
mod heap;
mod layout;
mod math;
mod native;
mod profiler;
mod running;
mod set_up;
mod stack;
mod tables;
#[cfg(test)]
mod tests;
mod watched;

use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::io;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use mlua::{Lua, ffi};

use heap::{Heap, Image};
pub(crate) use profiler::{FunctionId, Profiler, StepCounts};
use running::Places;
pub(crate) use set_up::{Pool, SetUp, Slot, Table, Value};
pub(crate) use stack::{Interrupted, Kind, Reply, Stack};

/// The most memory that a VM holds on to between games, in bytes.
const MAX_IDLE: usize = 8 << 20;
/// The most that is kept of an error's text, in bytes.
const MAX_ERROR: usize = 2048;

/// A file of the bot, and a line in it.
pub(crate) type Location = (String, u32);

/// Why a run did not finish. After any but an error, the VM must be restored before it runs again.
#[derive(Debug)]
pub(crate) enum Stop {
    Error(String),
    OutOfSteps,
    OutOfMemory,
}

/// A VM and `H`, the data that its host functions work on.
pub(crate) struct Vm<H> {
    state: *mut ffi::lua_State,
    shared: NonNull<Shared<H>>,
    heap: Heap,
    pristine: Snapshot,
    is_halted: bool,
    /// It must be there from before a script loads, if at all.
    pub profiler: Option<Box<Profiler>>,
    /// Its host functions were compiled for exactly this `H`, so no lifetime in it may shrink.
    invariant: PhantomData<fn(H) -> H>,
}

thread_local! {
    /// Whether this thread's meter belongs to a run. A job that panics leaves it so.
    static IS_RUNNING: Cell<bool> = const { Cell::new(false) };
}

/// What a Lua thread's extra space points to.
struct Shared<H> {
    host: H,
    places: Places,
    /// The closure that [`Vm::run`] is running.
    job: *mut (),
}

/// All of a VM at one moment, but for its host data.
pub(crate) struct Snapshot(Image);

impl Snapshot {
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

impl<H> Vm<H> {
    /// A VM with Lua's pure libraries, in which a bot may allocate `memory` bytes. `build` adds
    /// the rest.
    pub fn new(host: H, memory: usize, build: impl FnOnce(&SetUp<'_, H>)) -> io::Result<Vm<H>> {
        const LIBRARIES: [(&CStr, ffi::lua_CFunction); 6] = [
            (c"_G", ffi::luaopen_base),
            (c"coroutine", ffi::luaopen_coroutine),
            (c"math", ffi::luaopen_math),
            (c"string", ffi::luaopen_string),
            (c"table", ffi::luaopen_table),
            (c"utf8", ffi::luaopen_utf8),
        ];
        assert!(!IS_RUNNING.get(), "a thread that runs a VM can set up no other");
        layout::check();
        let mut heap = Heap::new(memory)?;
        native::set_steps_left(i64::MAX);
        // SAFETY: the heap outlives the state, and has megabytes free, so nothing here can fail.
        // mlua is done with once `build` returns, and its handles are gone before it is freed.
        unsafe {
            let state = ffi::lua_newstate(heap::reallocate, heap.user_data());
            for (name, open) in LIBRARIES {
                ffi::luaL_requiref(state, name.as_ptr(), open, 1);
                ffi::lua_pop(state, 1);
            }
            let lua = Lua::get_or_init_from_ptr(state);
            let set_up = SetUp::new(lua);
            build(&set_up);
            lua.set_named_registry_value("held", set_up.held)
                .map_err(|error| io::Error::other(error.to_string()))?;
            // Between runs the stack has the host's own values, then the message handler.
            ffi::lua_getfield(state, ffi::LUA_REGISTRYINDEX, c"held".as_ptr());
            ffi::lua_pushcfunction(state, describe_error);
            free_mlua(state);
            let (mut held, mut touched) = (ptr::null_mut(), ptr::null_mut());
            native::ttt_finish_set_up(state, &raw mut held, &raw mut touched);
            let places = Places { held, touched, steps_left: ptr::null_mut() };
            let shared =
                NonNull::from(Box::leak(Box::new(Shared { host, places, job: ptr::null_mut() })));
            ffi::lua_getextraspace(state).cast::<NonNull<Shared<H>>>().write(shared);
            // Most of a bot's garbage dies young.
            ffi::lua_gc(state, ffi::LUA_GCGEN, 0, 0);
            heap.set_limit(memory);
            let pristine = Snapshot(heap.image());
            Ok(Vm {
                state,
                shared,
                pristine,
                heap,
                is_halted: false,
                profiler: None,
                invariant: PhantomData,
            })
        }
    }

    pub fn host(&mut self) -> &mut H {
        // SAFETY: Lua, the only other user, runs only while `self` is borrowed by `run`.
        unsafe { &mut self.shared.as_mut().host }
    }

    /// Runs `job` on a budget, and tells how many steps it took.
    #[inline]
    pub fn run<T, F>(&mut self, budget: u64, job: F) -> (Result<T, Stop>, u64)
    where
        F: FnMut(&mut Stack<'_, H>) -> T,
    {
        unsafe extern "C-unwind" fn enter<H, T, F: FnMut(&mut Stack<'_, H>) -> T>(
            state: *mut ffi::lua_State,
        ) -> c_int {
            let body = |stack: &mut Stack<'_, H>| {
                // SAFETY: `run` has just pointed `job` at this pair, which outlives the call.
                let (job, result) = unsafe { &mut *(*stack.shared()).job.cast::<(F, Option<T>)>() };
                *result = Some(job(stack));
                Ok(0)
            };
            // SAFETY: Lua has called this function, which owns nothing.
            unsafe { stack::serve(state, body) }
        }

        assert!(!self.is_halted, "a halted VM must be restored before it runs");
        // It stays so if `job` panics.
        self.is_halted = true;
        let mut pair = (job, None);
        // The account for upkeep adds to it, which must not overflow.
        let mut steps = budget.min(1 << 60).cast_signed();
        let profiler = self.profiler.as_deref_mut().map_or(ptr::null_mut(), |profiler| {
            profiler.begin_run(budget);
            ptr::from_mut(profiler).cast()
        });
        assert!(!IS_RUNNING.replace(true), "a thread runs one VM at a time");
        // SAFETY: the state is whole, with the handler in place and room for one more value.
        let jump = unsafe {
            let shared = self.shared.as_mut();
            shared.job = (&raw mut pair).cast();
            shared.places.steps_left = &raw mut (*native::ttt_this_meter()).steps_left;
            native::ttt_run(self.state, enter::<H, T, F>, profiler, &raw mut steps)
        };
        IS_RUNNING.set(false);
        self.profiler.iter_mut().for_each(|profiler| profiler.book(steps));
        let left = u64::try_from(steps).ok();
        self.is_halted = jump < 0 || left.is_none();
        let result = match pair.1 {
            Some(value) if jump == ffi::LUA_OK && left.is_some() => Ok(value),
            _ => Err(self.stop(jump)),
        };
        (result, budget - left.unwrap_or(0))
    }

    /// Where the latest run stopped, or else the line that returned its answer.
    pub fn location(&self) -> Option<Location> {
        native::noted_location()
    }

    /// The line outside any function that was running when the latest run stopped.
    pub fn top_level(&self) -> Option<Location> {
        native::noted_top_level()
    }

    /// Why the run that has just ended with `jump` did not finish.
    #[cold]
    fn stop(&mut self, jump: c_int) -> Stop {
        match self.is_halted {
            true if jump == -native::OUT_OF_MEMORY => Stop::OutOfMemory,
            true => Stop::OutOfSteps,
            false => Stop::Error(self.take_error()),
        }
    }

    fn take_error(&mut self) -> String {
        // SAFETY: the state is whole, with an error on top. A string is read as it is.
        unsafe {
            let (mut length, mut text) = (0, String::new());
            if ffi::lua_type(self.state, -1) == ffi::LUA_TSTRING {
                let start = ffi::lua_tolstring(self.state, -1, &raw mut length);
                let bytes = std::slice::from_raw_parts(start.cast(), length.min(MAX_ERROR));
                text = String::from_utf8_lossy(bytes).into_owned();
            }
            ffi::lua_pop(self.state, 1);
            text
        }
    }

    /// Forgets a finished game now if it took much memory, and not when the next one starts here.
    pub fn release_memory(&mut self) {
        if self.heap.touched_bytes() > MAX_IDLE {
            self.restore(None);
        }
    }

    /// How large a snapshot would be.
    pub fn used_bytes(&self) -> usize {
        self.heap.used_bytes()
    }

    pub fn snapshot(&self) -> Snapshot {
        assert!(!self.is_halted, "a halted VM is not whole");
        Snapshot(self.heap.image())
    }

    /// Rewinds to a snapshot of this same VM, or with none to the end of its set-up.
    pub fn restore(&mut self, snapshot: Option<&Snapshot>) {
        self.heap.restore(&snapshot.unwrap_or(&self.pristine).0);
        self.is_halted = false;
    }
}

// SAFETY: a VM owns its heap and its host data. It uses its thread's meter only within one call.
unsafe impl<H: Send> Send for Vm<H> {}

impl<H> Drop for Vm<H> {
    fn drop(&mut self) {
        // SAFETY: nothing uses `shared` afterwards. All else that the state owns is in its heap.
        drop(unsafe { Box::from_raw(self.shared.as_ptr()) });
    }
}

/// Frees all that `mlua` keeps in a VM, which each snapshot would otherwise carry.
///
/// # Safety
///
/// No value of `mlua`'s that belongs to this state is left.
unsafe fn free_mlua(state: *mut ffi::lua_State) {
    // SAFETY: fields are cleared during a traversal, as Lua allows, with room on the stack.
    unsafe {
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, ffi::LUA_REGISTRYINDEX) != 0 {
            ffi::lua_pop(state, 1);
            // Error messages find the names of library functions in `_LOADED`.
            let is_needed = match ffi::lua_type(state, -1) {
                ffi::LUA_TNUMBER => ffi::lua_tointeger(state, -1) <= ffi::LUA_RIDX_LAST,
                ffi::LUA_TSTRING => CStr::from_ptr(ffi::lua_tostring(state, -1)) == c"_LOADED",
                _ => false,
            };
            if !is_needed {
                ffi::lua_pushvalue(state, -1);
                ffi::lua_pushnil(state);
                ffi::lua_rawset(state, ffi::LUA_REGISTRYINDEX);
            }
        }
        // This runs its finalisers. The next collection frees their objects.
        ffi::lua_gc(state, ffi::LUA_GCCOLLECT);
    }
}

/// The message handler: makes text of any error value, and notes where it was raised.
unsafe extern "C-unwind" fn describe_error(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua calls this with one value and room for more. No Rust value here needs dropping.
    unsafe {
        let has_text = ffi::lua_isstring(state, 1) != 0
            || ffi::luaL_getmetafield(state, 1, c"__tostring".as_ptr()) != ffi::LUA_TNIL;
        if has_text {
            ffi::luaL_tolstring(state, 1, ptr::null_mut());
        } else {
            ffi::lua_pushfstring(
                state,
                c"error() was given a %s value, and no message".as_ptr(),
                ffi::luaL_typename(state, 1),
            );
        }
        native::ttt_note_running_line(state);
    }
    1
}
