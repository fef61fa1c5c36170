//! What every layer needs: errors that say where and what to do, text, and files.

pub(crate) mod files;
mod inputs;
pub(crate) mod lock;
pub(crate) mod mutex;
mod origin;
pub(crate) mod output;
mod problem;
pub(crate) mod ron;
mod ron_hints;
pub(crate) mod spreadsheet;
pub(crate) mod text;

pub(crate) use inputs::{Inputs, Trust};
pub(crate) use origin::{Located, Origin};
pub(crate) use problem::Problem;
