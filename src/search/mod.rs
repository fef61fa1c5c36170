//! Game-tree searches, generic over the game and statically dispatched.

use crate::games::{BoardGame, Grid, Ultimate};

/// What the searches need of a game beyond its rules.
pub(crate) trait Searchable: BoardGame + Clone {}

impl Searchable for Grid {}

impl Searchable for Ultimate {}
