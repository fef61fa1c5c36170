//! What a host function can do with Lua's stack.

use std::ffi::{CStr, c_int, c_void};
use std::marker::PhantomData;
use std::{ptr, slice};

use mlua::ffi;

use super::layout::{Tagged, tag};
use super::running::{Running, require};
use super::{Shared, Slot, native};

/// The most that is raised of a host function's error, in bytes.
const MAX_MESSAGE: usize = 512;

/// The stack of a running host function. Its arguments are at 1, 2 and so on, and -1 is the top.
///
/// Naming a value below the bottom, or pushing more than there is room for, panics. There is room
/// for at least 10.
pub(crate) struct Stack<'a, H> {
    state: *mut ffi::lua_State,
    /// What `ttt_catch` has caught, or 0.
    jump: c_int,
    /// Whether nothing has run since a bot's function returned.
    has_answer: bool,
    host: PhantomData<&'a mut H>,
}

/// Lua raised an error or halted the bot. That takes effect once the host function returns,
/// whatever it returns. Until then the stack looks empty, and nothing can change it.
#[derive(Debug)]
pub(crate) struct Interrupted(pub(super) ());

impl From<Interrupted> for String {
    fn from(_: Interrupted) -> String {
        String::new()
    }
}

/// The type of a Lua value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// No argument at all.
    Absent,
    Nil,
    Boolean,
    Number,
    Text,
    Table,
    Function,
    Other,
}

/// How many values a host function returns, or the error that it raises.
pub(crate) type Reply = Result<c_int, String>;

/// Calls a function of Lua's API that cannot jump, unless the stack is interrupted.
macro_rules! direct {
    ($stack:ident, $($function:ident)::+ ($($argument:expr),*)) => {
        match $stack.state() {
            // SAFETY: the state is running. The `ttt_` functions check their arguments, and for
            // Lua's own the caller has.
            Some(state) => unsafe { $($function)::+(state, $($argument),*) },
            None => Default::default(),
        }
    };
}

/// The same for one that may jump. It gives a `Result`.
macro_rules! caught {
    ($stack:ident, $($function:ident)::+ ($($argument:expr),*)) => {
        // SAFETY: as in `direct`.
        $stack.catch(move |state| unsafe { $($function)::+(state, $($argument),*) })
    };
}
pub(super) use {caught, direct};

/// Runs `body` as a function that Lua has called, and passes on its error once its frames are gone.
///
/// # Safety
///
/// `state` is a thread of a `Vm<H>`, which has just called the caller. Neither the caller nor
/// `body` owns anything that needs dropping.
#[inline(always)]
pub(super) unsafe fn serve<H>(
    state: *mut ffi::lua_State,
    body: impl FnOnce(&mut Stack<'_, H>) -> Reply,
) -> c_int {
    let mut stack = Stack { state, jump: 0, has_answer: false, host: PhantomData };
    match body(&mut stack) {
        Ok(count) if stack.jump == 0 => {
            stack.require(count, 0);
            return count;
        }
        Ok(_) => {}
        Err(message) => _ = stack.raise(&message),
    }
    // SAFETY: there is a jump, from this state, and nothing is left to drop.
    unsafe { native::ttt_rethrow(state, stack.jump) }
}

impl<H> Stack<'_, H> {
    #[inline(always)]
    pub(super) fn state(&self) -> Option<*mut ffi::lua_State> {
        (self.jump == 0).then_some(self.state)
    }

    /// `None` once the stack is interrupted.
    #[inline(always)]
    pub(super) fn running(&self) -> Option<Running<'_>> {
        // SAFETY: the state is in this host function, and `Vm::run` has set the places.
        self.state().map(|state| unsafe { Running::new(state.cast(), &(*self.shared()).places) })
    }

    /// `None` above the top.
    #[inline(always)]
    pub(super) fn value(&self, index: c_int) -> Option<Tagged> {
        self.running()?.value(index)
    }

    #[inline(always)]
    fn push_plain(&mut self, bits: u64, tag: u8) {
        if let Some(running) = self.running() {
            running.push_plain(Tagged { bits, tag });
        }
    }

    /// Runs `work`, which may jump. Being `Copy`, it owns nothing that needs dropping.
    #[inline(always)]
    pub(super) fn catch<T: Copy, F>(&mut self, work: F) -> Result<T, Interrupted>
    where
        F: FnOnce(*mut ffi::lua_State) -> T + Copy,
    {
        unsafe extern "C-unwind" fn run<T, F: FnOnce(*mut ffi::lua_State) -> T + Copy>(
            state: *mut ffi::lua_State,
            pair: *mut c_void,
        ) {
            // SAFETY: `catch` passes this pair, which outlives the call.
            let (work, result) = unsafe { &mut *pair.cast::<(F, Option<T>)>() };
            *result = Some(work(state));
        }

        let (state, mut pair) = (self.state().ok_or(Interrupted(()))?, (work, None));
        self.has_answer = false;
        // SAFETY: the state is running, and `run` takes this pair.
        self.jump = unsafe { native::ttt_catch(state, run::<T, F>, (&raw mut pair).cast()) };
        pair.1.ok_or(Interrupted(()))
    }

    /// Panics unless the stack has this many values, and room for this many more.
    #[inline(always)]
    pub(super) fn require(&self, values: c_int, room: c_int) {
        if let Some((count, free)) = self.running().map(Running::extent) {
            require(values as usize <= count && room as usize <= free);
        }
    }

    /// Panics unless there is a value at `index`, and room for this many more.
    pub(super) fn require_value(&self, index: c_int, room: c_int) {
        assert!(index != 0);
        self.require(index.saturating_abs(), room);
    }

    #[inline(always)]
    pub(super) fn shared(&self) -> *mut Shared<H> {
        // SAFETY: `Vm::new` put this pointer in the extra space, which each new thread inherits.
        unsafe { ffi::lua_getextraspace(self.state).cast::<*mut Shared<H>>().read() }
    }

    #[inline]
    pub fn host(&mut self) -> &mut H {
        // SAFETY: while `self` is borrowed no Lua runs, so no other host function does.
        unsafe { &mut (*self.shared()).host }
    }

    /// Always ends in an interruption.
    #[cold]
    fn raise(&mut self, message: &str) -> Result<(), Interrupted> {
        let message = &message[..message.floor_char_boundary(MAX_MESSAGE)];
        self.charge(message.len() as u64 / 2)?;
        self.require(0, 2);
        caught!(self, ffi::luaL_where(1))?;
        self.push_bytes(message.as_bytes())?;
        caught!(self, ffi::lua_concat(2))?;
        caught!(self, ffi::lua_error())
    }

    /// Pays for the host's work, and halts the bot if it cannot.
    #[inline]
    pub fn charge(&mut self, steps: u64) -> Result<(), Interrupted> {
        // No budget is near the bound, so this cannot overflow.
        if self.running().is_some_and(|running| !running.pay(steps.min(1 << 60).cast_signed())) {
            // SAFETY: a run is under way.
            self.jump = unsafe { native::ttt_out_of_steps() };
        }
        self.state().map(drop).ok_or(Interrupted(()))
    }

    pub fn steps_left(&self) -> u64 {
        // SAFETY: a run is under way.
        unsafe { native::ttt_steps_left() }.try_into().unwrap_or(0)
    }

    /// How many values are on the stack.
    #[inline]
    pub fn count(&self) -> c_int {
        self.running().map_or(0, |running| running.extent().0 as c_int)
    }

    #[inline]
    pub fn kind(&self, index: c_int) -> Kind {
        match self.value(index).map_or(ffi::LUA_TNONE, |value| (value.tag & 15).into()) {
            ffi::LUA_TNONE => Kind::Absent,
            ffi::LUA_TNIL => Kind::Nil,
            ffi::LUA_TBOOLEAN => Kind::Boolean,
            ffi::LUA_TNUMBER => Kind::Number,
            ffi::LUA_TSTRING => Kind::Text,
            ffi::LUA_TTABLE => Kind::Table,
            ffi::LUA_TFUNCTION => Kind::Function,
            _ => Kind::Other,
        }
    }

    pub fn is_nil(&self, index: c_int) -> bool {
        matches!(self.kind(index), Kind::Absent | Kind::Nil)
    }

    pub fn is_true(&self, index: c_int) -> bool {
        !self.is_nil(index) && direct!(self, ffi::lua_toboolean(index)) != 0
    }

    /// The value, if it is a number. A string that spells one is not.
    pub fn number(&self, index: c_int) -> Option<f64> {
        (self.kind(index) == Kind::Number).then(|| direct!(self, ffi::lua_tonumber(index)))
    }

    /// The value, if it is a whole number or a string that spells one.
    pub fn integer(&mut self, index: c_int) -> Result<Option<i64>, Interrupted> {
        self.require_value(index, 0);
        let mut is_integer = 0;
        let flag = &raw mut is_integer;
        Ok(Some(caught!(self, ffi::lua_tointegerx(index, flag))?).filter(|_| is_integer != 0))
    }

    /// An argument as Lua's own functions take it, with Lua's own error if it is not a whole number.
    #[inline]
    pub fn integer_argument(&mut self, index: c_int) -> Result<i64, Interrupted> {
        match self.value(index) {
            Some(Tagged { bits, tag: tag::INTEGER }) => Ok(bits.cast_signed()),
            _ => self.convert_to_integer(index),
        }
    }

    #[cold]
    fn convert_to_integer(&mut self, index: c_int) -> Result<i64, Interrupted> {
        self.require_argument(index);
        caught!(self, ffi::luaL_checkinteger(index))
    }

    /// The same for any number.
    pub fn number_argument(&mut self, index: c_int) -> Result<f64, Interrupted> {
        self.require_argument(index);
        caught!(self, ffi::luaL_checknumber(index))
    }

    /// Makes sure that an argument is a string, converting a number in place.
    pub fn text_argument(&mut self, index: c_int) -> Result<(), Interrupted> {
        if self.kind(index) == Kind::Text {
            return Ok(());
        }
        self.require_argument(index);
        caught!(self, ffi::luaL_checklstring(index, ptr::null_mut())).map(drop)
    }

    /// Lua's errors about an argument take a few values to word.
    fn require_argument(&self, index: c_int) {
        assert!((1..=self.count() + 5).contains(&index) || self.jump != 0);
        self.require(0, 5);
    }

    /// The value, if it is a string.
    pub fn bytes(&self, index: c_int) -> Option<&[u8]> {
        (self.kind(index) == Kind::Text).then(|| {
            let mut length = 0;
            let start = direct!(self, ffi::lua_tolstring(index, &raw mut length));
            // SAFETY: the string stays on the stack for as long as `self` is borrowed.
            unsafe { slice::from_raw_parts(start.cast(), length) }
        })
    }

    /// The host data beside a string, which is empty if the value is none.
    pub fn host_and_bytes(&mut self, index: c_int) -> (&mut H, &[u8]) {
        // SAFETY: as in `host`; the string lies in Lua's heap, apart from the host data.
        (unsafe { &mut (*self.shared()).host }, self.bytes(index).unwrap_or_default())
    }

    #[inline]
    pub fn pop(&mut self, count: c_int) {
        if let Some(running) = self.running() {
            running.pop(count as usize);
        }
    }

    #[inline]
    pub fn push_copy(&mut self, index: c_int) {
        if let Some(running) = self.running() {
            running.push_copy(index);
        }
    }

    #[inline]
    pub fn push_nil(&mut self) {
        self.push_plain(0, tag::NIL);
    }

    #[inline]
    pub fn push_boolean(&mut self, value: bool) {
        self.push_plain(0, if value { tag::TRUE } else { tag::FALSE });
    }

    /// Pushes an integer, or nil for `None`.
    #[inline]
    pub fn push_integer(&mut self, value: impl Into<Option<i64>>) {
        let Tagged { bits, tag } = value.into().map_or(Tagged::NIL, Tagged::integer);
        self.push_plain(bits, tag);
    }

    #[inline]
    pub fn push_number(&mut self, value: f64) {
        self.push_plain(value.to_bits(), tag::FLOAT);
    }

    pub fn push_bytes(&mut self, bytes: &[u8]) -> Result<(), Interrupted> {
        self.require(0, 1);
        caught!(self, ffi::lua_pushlstring(bytes.as_ptr().cast(), bytes.len())).map(drop)
    }

    /// Pushes what `tostring` gives for a value.
    pub fn push_as_text(&mut self, index: c_int) -> Result<(), Interrupted> {
        self.require_value(index, 5);
        caught!(self, ffi::luaL_tolstring(index, ptr::null_mut())).map(drop)
    }

    /// Pushes `source` as a function, or raises its syntax error.
    pub fn compile(&mut self, name: &str, source: &str) -> Result<(), Interrupted> {
        self.push_bytes(name.as_bytes())?;
        self.require(1, 1);
        let (name, length) = (direct!(self, ffi::lua_tostring(-1)), source.len());
        let status = caught!(
            self,
            ffi::luaL_loadbufferx(source.as_ptr().cast(), length, name, c"t".as_ptr())
        )?;
        if status != ffi::LUA_OK {
            return caught!(self, ffi::lua_error());
        }
        caught!(self, ffi::lua_replace(-2))
    }

    /// Calls the function below its arguments, and leaves its first result.
    pub fn call(&mut self, arguments: u8) -> Result<(), Interrupted> {
        self.require(c_int::from(arguments) + 1, 0);
        caught!(self, ffi::lua_call(arguments.into(), 1))
    }

    /// Calls a held function on a held value, as a method of `receiver` unless that is false, and
    /// leaves all its results.
    #[inline]
    pub fn call_for_answer(
        &mut self,
        function: Slot,
        receiver: Slot,
        argument: Slot,
    ) -> Result<(), Interrupted> {
        caught!(self, native::ttt_call_held(function.0, receiver.0, argument.0))?;
        self.has_answer = true;
        Ok(())
    }

    /// Notes the line that returned that answer, unless Lua has run or allocated since.
    pub fn note_returning_line(&mut self) {
        if self.has_answer {
            // SAFETY: with no collection since, the function that returned is still in memory.
            unsafe { native::ttt_note_returning_line() }
        }
    }

    /// Whether the parameter of a Lua function with this number, from 1, has this name.
    pub fn parameter_is(
        &mut self,
        function: c_int,
        number: c_int,
        name: &CStr,
    ) -> Result<bool, Interrupted> {
        self.push_copy(function);
        let found = caught!(self, ffi::lua_getlocal(ptr::null(), number))?;
        // SAFETY: the name belongs to the function, which is still on the stack.
        let matches = !found.is_null() && unsafe { CStr::from_ptr(found) } == name;
        self.pop(1);
        Ok(matches)
    }
}
