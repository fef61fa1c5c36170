//! What the C side of the VM offers. Each function is described where it is defined, in `c/`.

use std::ffi::{c_int, c_longlong, c_uint, c_void};

use mlua::ffi::{lua_CFunction, lua_State};

use super::layout::Tagged;
use crate::rules::Cell;

/// The first fields of `ttt_Meter`. The rest is private to C.
#[repr(C)]
pub(super) struct Meter {
    pub steps_left: c_longlong,
    pub may_overdraw: c_int,
    pub line: c_int,
    pub file: [u8; 256],
}

pub(super) const OUT_OF_MEMORY: c_int = 2;

unsafe extern "C-unwind" {
    pub(super) safe fn ttt_this_meter() -> *mut Meter;
    pub(super) fn ttt_run(
        state: *mut lua_State,
        job: lua_CFunction,
        profiler: *mut c_void,
        steps: *mut c_longlong,
    ) -> c_int;
    pub(super) fn ttt_steps_left() -> c_longlong;
    pub(super) safe fn ttt_owe_upkeep(steps: c_longlong);
    pub(super) fn ttt_out_of_steps() -> c_int;
    pub(super) fn ttt_catch(
        state: *mut lua_State,
        work: unsafe extern "C-unwind" fn(*mut lua_State, *mut c_void),
        data: *mut c_void,
    ) -> c_int;
    pub(super) fn ttt_rethrow(state: *mut lua_State, jump: c_int) -> !;
    pub(super) fn ttt_note_running_line(state: *mut lua_State);
    pub(super) fn ttt_note_returning_line();
    fn ttt_top_level_line(file: *mut *const std::ffi::c_char) -> c_int;

    pub(super) safe fn ttt_layout(index: usize) -> usize;

    pub(super) fn ttt_finish_set_up(
        state: *mut lua_State,
        held: *mut *mut Tagged,
        touched: *mut *mut c_int,
    );
    pub(super) fn ttt_call_held(
        state: *mut lua_State,
        function: c_int,
        receiver: c_int,
        argument: c_int,
    );
    pub(super) fn ttt_hold(state: *mut lua_State, slot: c_int);
    pub(super) fn ttt_set_entry(state: *mut lua_State, list: c_int, entry: usize) -> c_int;
    pub(super) fn ttt_push_cells(
        state: *mut lua_State,
        pool: c_int,
        cells: *const Cell,
        count: c_uint,
        width: c_uint,
    );
    pub(super) fn ttt_set_held_field(state: *mut lua_State, table: c_int, name: c_int);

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
}

// SAFETY: only `meter.h` uses this name.
#[unsafe(no_mangle)]
extern "C-unwind" fn ttt_misuse() {
    super::running::misuse();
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
