//! What confines a script: a metered VM, and a process with no rights. All `unsafe` code is here.

pub(crate) mod confine;
pub(crate) mod keeper;
pub(crate) mod vm;
