//! What competitions show.
