//! What games with people need, in the terminal and in the browser alike.

mod adaptive;

pub(crate) use adaptive::AdaptiveLevels;
