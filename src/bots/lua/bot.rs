//! A Lua bot as it is entered.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::bots::{OwnLimits, SourceFiles};
use crate::rules::Options;

/// A script and the options that it plays with.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LuaBot {
    pub script: Arc<SourceFiles>,
    pub options: Options,
    pub limits: OwnLimits,
    /// A hash of all that, under which a snapshot of the loaded bot is kept.
    pub(super) id: u128,
}

impl LuaBot {
    pub fn new(script: SourceFiles, options: Options, limits: OwnLimits) -> LuaBot {
        let bytes = postcard::to_stdvec(&(&script, &options, limits)).expect("all are plain data");
        let id = u128::from_le_bytes(Sha256::digest(bytes).as_chunks().0[0]);
        LuaBot { script: Arc::new(script), options, limits, id }
    }
}

impl PartialEq for LuaBot {
    #[inline]
    fn eq(&self, other: &LuaBot) -> bool {
        self.id == other.id
    }
}
