//! What the authors' tools show.
