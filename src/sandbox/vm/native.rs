//! What the C side of the VM offers. Each function is described where it is defined, in `c/`.

use std::ffi::{c_int, c_longlong, c_uint, c_void};

use mlua::ffi::{lua_CFunction, lua_Integer, lua_Number, lua_State};

use crate::rules::Cell;

/// The first fields of `ttt_Meter`. The rest is private to C.
#[repr(C)]
pub(super) struct Meter {
    pub steps_left: c_longlong,
    pub may_overdraw: c_int,
    pub line: c_int,
    pub file: [u8; 256],
}

pub(super) const OUT_OF_STEPS: c_int = 1;
pub(super) const OUT_OF_MEMORY: c_int = 2;

unsafe extern "C-unwind" {
    pub(super) safe fn ttt_this_meter() -> *mut Meter;
    pub(super) fn ttt_run(
        state: *mut lua_State,
        job: lua_CFunction,
        handler: c_int,
        profiler: *mut c_void,
        steps: *mut c_longlong,
        status: *mut c_int,
    ) -> c_int;
    pub(super) fn ttt_steps_left() -> c_longlong;
    pub(super) safe fn ttt_owe_upkeep(steps: c_longlong);
    pub(super) fn ttt_charge(steps: c_longlong) -> c_int;
    pub(super) fn ttt_catch(
        state: *mut lua_State,
        work: unsafe extern "C-unwind" fn(*mut lua_State, *mut c_void),
        data: *mut c_void,
    ) -> c_int;
    pub(super) fn ttt_rethrow(state: *mut lua_State, jump: c_int) -> !;
    pub(super) fn ttt_note_running_line(state: *mut lua_State);
    pub(super) fn ttt_note_returning_line();
    fn ttt_top_level_line(file: *mut *const std::ffi::c_char) -> c_int;

    pub(super) fn ttt_require_stack(state: *mut lua_State, values: c_int, room: c_int);
    pub(super) fn ttt_type(state: *mut lua_State, index: c_int) -> c_int;
    pub(super) fn ttt_read_integer(
        state: *mut lua_State,
        index: c_int,
        integer: *mut lua_Integer,
    ) -> c_int;
    pub(super) fn ttt_pop(state: *mut lua_State, count: c_int);
    pub(super) fn ttt_push_copy(state: *mut lua_State, index: c_int);
    pub(super) fn ttt_push_nil(state: *mut lua_State);
    pub(super) fn ttt_push_boolean(state: *mut lua_State, is_true: c_int);
    pub(super) fn ttt_push_integer(state: *mut lua_State, integer: lua_Integer);
    pub(super) fn ttt_push_number(state: *mut lua_State, number: lua_Number);
    pub(super) fn ttt_set_entry(state: *mut lua_State, list: c_int, entry: usize) -> c_int;

    pub(super) fn ttt_finish_set_up(state: *mut lua_State);
    pub(super) fn ttt_call_held(
        state: *mut lua_State,
        function: c_int,
        receiver: c_int,
        argument: c_int,
    );
    pub(super) fn ttt_push_held(state: *mut lua_State, slot: c_int);
    pub(super) fn ttt_push_pool_entry(state: *mut lua_State, pool: c_int, index: usize);
    pub(super) fn ttt_is_held(state: *mut lua_State, index: c_int, slot: c_int) -> c_int;
    pub(super) fn ttt_hold(state: *mut lua_State, slot: c_int);
    pub(super) fn ttt_held_userdata(
        state: *mut lua_State,
        index: c_int,
        metatable: c_int,
        size: *mut usize,
    ) -> *mut c_void;
    pub(super) fn ttt_read_pair(
        state: *mut lua_State,
        index: c_int,
        first_name: c_int,
        second_name: c_int,
        pair: *mut [lua_Integer; 2],
    ) -> c_int;
    pub(super) fn ttt_push_cells(
        state: *mut lua_State,
        pool: c_int,
        cells: *const Cell,
        count: c_uint,
        width: c_uint,
    );
    pub(super) fn ttt_set_held_field(state: *mut lua_State, table: c_int, name: c_int);

    pub(super) fn ttt_take_touched(state: *mut lua_State) -> c_int;
    pub(super) fn ttt_watch(state: *mut lua_State, table: c_int);
    pub(super) fn ttt_fill_cells(
        state: *mut lua_State,
        list: c_int,
        pool: c_int,
        cells: *const Cell,
        count: c_uint,
        width: c_uint,
    );
    pub(super) fn ttt_fill_grid(
        state: *mut lua_State,
        grid: c_int,
        rows: c_int,
        numbers: *const i8,
        count: usize,
        width: c_uint,
    );
    pub(super) fn ttt_fill_flags(state: *mut lua_State, list: c_int, bits: c_uint, count: c_uint);
    pub(super) fn ttt_watched_length(state: *mut lua_State, list: c_int) -> c_uint;
    pub(super) fn ttt_update_grid(
        state: *mut lua_State,
        rows: c_int,
        row: usize,
        col: usize,
        number: c_int,
    );
    pub(super) fn ttt_append_entry(state: *mut lua_State, list: c_int, pool: c_int, index: usize);
    pub(super) fn ttt_remove_entry(state: *mut lua_State, list: c_int, index: usize);
    pub(super) fn ttt_link_entry(
        state: *mut lua_State,
        table: c_int,
        name: c_int,
        pool: c_int,
        index: c_int,
    ) -> c_int;
}

// SAFETY: only `meter.h` uses this name.
#[unsafe(no_mangle)]
extern "C-unwind" fn ttt_misuse() {
    panic!("a host function named a value that is not there, or of another type");
}

pub(super) fn set_steps_left(steps: i64) {
    // SAFETY: the meter belongs to this thread and lives as long as it does.
    unsafe { (*ttt_this_meter()).steps_left = steps }
}

pub(super) fn may_overdraw() -> bool {
    // SAFETY: as in `set_steps_left`.
    unsafe { (*ttt_this_meter()).may_overdraw != 0 }
}

/// The file and line that were noted last.
pub(super) fn noted_location() -> Option<(String, u32)> {
    // SAFETY: as in `set_steps_left`, and no Lua runs while the reference lives.
    let meter = unsafe { &*ttt_this_meter() };
    let line = u32::try_from(meter.line).ok().filter(|&line| line > 0)?;
    let file = meter.file.split(|&byte| byte == 0).next()?;
    Some((String::from_utf8_lossy(file).into_owned(), line))
}

/// The line outside any function that was noted with that.
pub(super) fn noted_top_level() -> Option<(String, u32)> {
    let mut file = std::ptr::null();
    // SAFETY: it points `file` at this thread's meter, where a name always ends with a zero byte.
    let (line, file) =
        unsafe { (ttt_top_level_line(&raw mut file), std::ffi::CStr::from_ptr(file)) };
    Some((file.to_string_lossy().into_owned(), u32::try_from(line).ok().filter(|&line| line > 0)?))
}
