//! What people see in a browser: `ttt serve` and the offline report. The page's own files are
//! under `assets/`; they draw what they are sent, and know no rules.

mod assets;
mod play;
mod refusal;
mod replay;
mod report;
mod server;

pub(crate) use play::{Launch, Lobby};
pub(crate) use report::{Archive, Report};
pub(crate) use server::Server;
