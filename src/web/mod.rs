//! What people see in a browser: `ttt serve`, `ttt host` and the offline report. The page's own files are
//! under `assets/`; they draw what they are sent, and know no rules.

mod assets;
mod error;
mod host;
mod play;
mod replay;
mod report;
mod server;
#[cfg(test)]
mod types;

pub(crate) use host::{Address, Draft, LadderRow, LadderView, Listener, Verdict, VersionReport};
pub(crate) use play::{PlayService, ServeArgs};
pub(crate) use report::{Report, ServedReport};
pub(crate) use server::Server;
