//! Finds bots that are the same but for comments and spacing.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use crate::bots::lua::outline::tokens;
use crate::config::EXAMPLES;
use crate::course::Candidate;

pub(super) type Fingerprint = [u8; 32];

/// `None` for a file with no code in it.
pub(crate) fn fingerprint(tokens: &[&str]) -> Option<Fingerprint> {
    let add = |hash: Sha256, token: &&str| hash.chain_update(token).chain_update([0xff]);
    (!tokens.is_empty()).then(|| tokens.iter().fold(Sha256::new(), add).finalize().into())
}

/// What the script with this fingerprint is called, if every student was given it.
pub(crate) fn handed_out(print: &Fingerprint) -> Option<&'static str> {
    static KNOWN: std::sync::LazyLock<HashMap<Fingerprint, String>> =
        std::sync::LazyLock::new(|| {
            let examples =
                EXAMPLES.iter().map(|(name, source)| (*source, format!("the example {name}")));
            let starters =
                crate::games::starters().map(|starter| (starter, "the starter bot".into()));
            let entry =
                |(source, name): (&str, String)| Some((fingerprint(&tokens(source))?, name));
            examples.chain(starters).filter_map(entry).collect()
        });
    KNOWN.get(print).map(String::as_str)
}

/// Those of a bot's files, whatever their names.
pub(super) fn fingerprints(bot: &Candidate) -> Vec<Fingerprint> {
    fingerprints_of(&super::files_of(bot))
}

pub(super) fn fingerprints_of(sources: &[&str]) -> Vec<Fingerprint> {
    let mut prints: Vec<_> =
        sources.iter().filter_map(|source| fingerprint(&tokens(source))).collect();
    prints.sort_unstable();
    prints
}
