//! What a host function can do with Lua's stack.

use std::ffi::{CStr, c_int};
use std::marker::PhantomData;
use std::{ptr, slice};

use mlua::{Function, Lua, ffi};

use super::{Shared, native};

/// The stack of a running host function. Its arguments are at 1, 2 and so on, and -1 is the top.
///
/// Any method that takes `&mut self` may run Lua, and nearly any may jump out of the function for
/// good, as a Lua error does. So its callers keep to one rule: **hold nothing that needs dropping
/// across such a call**. As in C, they also name only values that exist, and push at most 10.
pub(in crate::lua) struct Stack<'a, H> {
    pub(super) state: *mut ffi::lua_State,
    host: PhantomData<&'a mut H>,
}

/// One of the values that the host holds where no bot can reach.
#[derive(Clone, Copy)]
pub(in crate::lua) struct Slot(pub c_int);

/// The type of a Lua value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lua) enum Kind {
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
pub(in crate::lua) type Reply = Result<c_int, String>;

/// Makes a Lua function of a Rust one, which must capture nothing. `H` must be the VM's host type.
pub(in crate::lua) fn function<H, F>(lua: &Lua, _: F) -> mlua::Result<Function>
where
    F: Fn(&mut Stack<'_, H>) -> Reply + Copy,
{
    unsafe extern "C-unwind" fn call<H, F: Fn(&mut Stack<'_, H>) -> Reply + Copy>(
        state: *mut ffi::lua_State,
    ) -> c_int {
        const { assert!(size_of::<F>() == 0) };
        // SAFETY: `F` has no size, so this is the value that `function` was given.
        let (body, mut stack) = unsafe { (std::mem::zeroed::<F>(), Stack::new(state)) };
        body(&mut stack).unwrap_or_else(|message| stack.raise(message))
    }
    // SAFETY: `call` keeps to Lua's protocol.
    unsafe { lua.create_c_function(call::<H, F>) }
}

/// Calls Lua's API on the stack's state.
macro_rules! api {
    ($stack:ident, $($function:ident)::+ ($($argument:expr),*)) => {
        // SAFETY: the state is running, and callers keep to the rules on `Stack`.
        unsafe { $($function)::+($stack.state, $($argument),*) }
    };
}
pub(super) use api;

impl<H> Stack<'_, H> {
    /// # Safety
    ///
    /// `state` is a thread of a `Vm<H>` that is whole.
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Stack { state, host: PhantomData }
    }

    pub(super) fn shared(&self) -> *mut Shared<H> {
        // SAFETY: `Vm::new` put this pointer in the extra space, which each new thread inherits.
        unsafe { ffi::lua_getextraspace(self.state).cast::<*mut Shared<H>>().read() }
    }

    #[inline]
    pub fn host(&mut self) -> &mut H {
        // SAFETY: while `self` is borrowed no Lua runs, so no other host function does.
        unsafe { &mut (*self.shared()).host }
    }

    #[cold]
    fn raise(&mut self, message: String) -> ! {
        let mut text = [0; 512];
        let length = message.floor_char_boundary(text.len());
        text[..length].copy_from_slice(&message.as_bytes()[..length]);
        drop(message);
        self.charge(length as u64 / 2);
        api!(self, ffi::luaL_where(1));
        self.push_bytes(&text[..length]);
        api!(self, ffi::lua_concat(2));
        api!(self, ffi::lua_error())
    }

    /// Pays for the host's work, and halts the bot if it cannot.
    #[inline]
    pub fn charge(&mut self, steps: u64) {
        // SAFETY: a run is in hand, and callers keep to the rules on `Stack`.
        unsafe { native::ttt_charge_steps(steps as i64) }
    }

    pub fn steps_left(&self) -> u64 {
        native::steps_left().try_into().unwrap_or(0)
    }

    /// How many values are on the stack.
    #[inline]
    pub fn count(&self) -> c_int {
        api!(self, ffi::lua_gettop())
    }

    #[inline]
    pub fn kind(&self, index: c_int) -> Kind {
        match api!(self, ffi::lua_type(index)) {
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
        api!(self, ffi::lua_toboolean(index)) != 0
    }

    pub fn is_same(&self, first: c_int, second: c_int) -> bool {
        api!(self, ffi::lua_rawequal(first, second)) != 0
    }

    /// The value, if it is a number. A string that spells one is not.
    pub fn number(&self, index: c_int) -> Option<f64> {
        (self.kind(index) == Kind::Number).then(|| api!(self, ffi::lua_tonumber(index)))
    }

    /// The value, if it is a whole number or a string that spells one.
    pub fn integer(&self, index: c_int) -> Option<i64> {
        let mut is_integer = 0;
        let value = api!(self, ffi::lua_tointegerx(index, &raw mut is_integer));
        (is_integer != 0).then_some(value)
    }

    /// An argument as Lua's own functions take it, with Lua's own error if it is no whole number.
    #[inline]
    pub fn integer_argument(&mut self, index: c_int) -> i64 {
        api!(self, ffi::luaL_checkinteger(index))
    }

    /// The same for any number.
    pub fn number_argument(&mut self, index: c_int) -> f64 {
        api!(self, ffi::luaL_checknumber(index))
    }

    /// Makes sure that an argument is a string, converting a number in place.
    pub fn text_argument(&mut self, index: c_int) {
        api!(self, ffi::luaL_checklstring(index, ptr::null_mut()));
    }

    /// The value, if it is a string.
    pub fn bytes(&self, index: c_int) -> Option<&[u8]> {
        (self.kind(index) == Kind::Text).then(|| {
            let mut length = 0;
            let start = api!(self, ffi::lua_tolstring(index, &raw mut length));
            // SAFETY: the string stays on the stack for as long as `self` is borrowed.
            unsafe { slice::from_raw_parts(start.cast(), length) }
        })
    }

    /// The host data beside a string, which is empty if the value is none.
    pub fn host_and_bytes(&mut self, index: c_int) -> (&mut H, &[u8]) {
        // SAFETY: as in `host`; the string lies in Lua's heap, apart from the host data.
        (unsafe { &mut (*self.shared()).host }, self.bytes(index).unwrap_or_default())
    }

    pub fn pop(&mut self, count: c_int) {
        api!(self, ffi::lua_pop(count));
    }

    pub fn push_copy(&mut self, index: c_int) {
        api!(self, ffi::lua_pushvalue(index));
    }

    pub fn push_nil(&mut self) {
        api!(self, ffi::lua_pushnil());
    }

    pub fn push_boolean(&mut self, value: bool) {
        api!(self, ffi::lua_pushboolean(value.into()));
    }

    /// Pushes an integer, or nil for `None`.
    #[inline]
    pub fn push_integer(&mut self, value: impl Into<Option<i64>>) {
        match value.into() {
            Some(value) => api!(self, ffi::lua_pushinteger(value)),
            None => self.push_nil(),
        }
    }

    pub fn push_number(&mut self, value: f64) {
        api!(self, ffi::lua_pushnumber(value));
    }

    pub fn push_bytes(&mut self, bytes: &[u8]) {
        api!(self, ffi::lua_pushlstring(bytes.as_ptr().cast(), bytes.len()));
    }

    /// Pushes a string that the host data holds.
    pub fn push_bytes_of(&mut self, pick: impl FnOnce(&H) -> &[u8]) {
        let bytes = ptr::from_ref(pick(self.host()));
        // Lua copies the bytes before any finaliser can run and change them.
        api!(self, ffi::lua_pushlstring(bytes.cast(), bytes.len()));
    }

    /// Pushes what `tostring` gives for a value.
    pub fn push_as_text(&mut self, index: c_int) {
        api!(self, ffi::luaL_tolstring(index, ptr::null_mut()));
    }

    /// Compiles a chunk that the host data holds and never changes, and pushes it as a function.
    /// It raises a syntax error. The name is on top of the stack, and is replaced.
    pub fn compile(&mut self, pick: impl FnOnce(&H) -> &str) {
        let source = ptr::from_ref(pick(self.host()).as_bytes());
        let name = api!(self, ffi::lua_tostring(-1));
        if api!(self, ffi::luaL_loadbufferx(source.cast(), source.len(), name, c"t".as_ptr()))
            != ffi::LUA_OK
        {
            api!(self, ffi::lua_error());
        }
        api!(self, ffi::lua_replace(-2));
    }

    /// Calls the function below its arguments, and leaves its first result.
    pub fn call(&mut self, arguments: c_int) {
        api!(self, ffi::lua_call(arguments, 1));
    }

    /// Calls a held function on a held value, as a method of `receiver` unless that is false, and
    /// leaves all its results.
    #[inline]
    pub fn call_for_answer(&mut self, function: Slot, receiver: Slot, argument: Slot) {
        api!(self, native::ttt_call_held(function.0, receiver.0, argument.0));
    }

    /// Notes the line that returned that answer. Nothing since may have run Lua or allocated.
    pub fn note_returning_line(&mut self) {
        // SAFETY: with no collection since, the function that returned is still in memory.
        unsafe { native::ttt_note_returning_line() }
    }

    /// Whether the parameter of a Lua function with this number, from 1, has this name.
    pub fn parameter_is(&mut self, function: c_int, number: c_int, name: &CStr) -> bool {
        self.push_copy(function);
        let found = api!(self, ffi::lua_getlocal(ptr::null(), number));
        // SAFETY: the name belongs to the function, which is still on the stack.
        let matches = !found.is_null() && unsafe { CStr::from_ptr(found) } == name;
        self.pop(1);
        matches
    }
}
