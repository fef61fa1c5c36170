//! Game-tree searches, generic over the game and statically dispatched.

mod runs;

pub(crate) use runs::runs;

use crate::games::{BoardGame, Grid, Ultimate};

/// What the searches need of a game beyond its rules.
pub(crate) trait Searchable: BoardGame + Clone {
    /// Which game this is, for strategies that treat each in its own way.
    fn kind(&self) -> Kind<'_>;
}

/// A [`Searchable`] game as its own type.
pub(crate) enum Kind<'a> {
    Grid(&'a Grid),
    Ultimate(&'a Ultimate),
}

impl Searchable for Grid {
    fn kind(&self) -> Kind<'_> {
        Kind::Grid(self)
    }
}

impl Searchable for Ultimate {
    fn kind(&self) -> Kind<'_> {
        Kind::Ultimate(self)
    }
}
