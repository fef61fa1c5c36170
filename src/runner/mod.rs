//! Gets games played: many at once with nobody watching, or one at a time, live.

mod competition;
mod entry;
mod live;
mod log;
mod pool;
mod recorded;
mod verify;

pub(crate) use competition::{Arrangements, Competition, Finished, hold};
pub(crate) use live::{Frame, Happening, Live, last_scene, live};
pub(crate) use log::{ForfeitEntry, Log, LogLine};
pub(crate) use pool::{Pool, jobs_or_cores};
pub(crate) use recorded::{Tiles, frames};
pub(crate) use verify::{Verification, verify};
