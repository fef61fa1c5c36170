//! Gets games played: many at once with nobody watching, or one at a time, live.

mod live;
mod log;
mod pool;

pub(crate) use live::{Frame, Happening, Live, live};
pub(crate) use log::{ForfeitEntry, write_log_line};
pub(crate) use pool::Pool;
