//! Finds bots that are the same but for comments and spacing.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use super::Candidate;
use crate::bots::SourceFiles;
use crate::bots::lua::outline::tokens;
use crate::config::EXAMPLES;
use crate::support::text;

type Fingerprint = [u8; 32];

/// How many classmates a flag names.
const MAX_NAMED: usize = 5;

/// `None` for a file with no code in it.
pub(super) fn fingerprint(tokens: &[&str]) -> Option<Fingerprint> {
    let add = |hash: Sha256, token: &&str| hash.chain_update(token).chain_update([0xff]);
    (!tokens.is_empty()).then(|| tokens.iter().fold(Sha256::new(), add).finalize().into())
}

/// What the script with this fingerprint is called, if every student was given it.
pub(super) fn handed_out(print: &Fingerprint) -> Option<&'static str> {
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

/// For each bot, a flag for the teacher if it equals another.
pub(super) fn copy_flags(bots: &[Candidate]) -> Vec<Option<String>> {
    let of_script = |script: &SourceFiles| {
        let files = script.files.values().filter_map(|source| fingerprint(&tokens(source)));
        let mut prints: Vec<_> = files.collect();
        prints.sort_unstable();
        prints
    };
    let prints: Vec<_> =
        bots.iter().map(|bot| bot.script().map(of_script).unwrap_or_default()).collect();
    let mut owners = HashMap::<_, Vec<usize>>::new();
    for (bot, prints) in prints.iter().enumerate().filter(|(_, prints)| !prints.is_empty()) {
        owners.entry(prints).or_default().push(bot);
    }
    let flag = |(bot, prints): (usize, &Vec<Fingerprint>)| {
        let others = owners.get(prints)?.iter().filter(|&&other| other != bot);
        let mut names: Vec<String> =
            others.take(MAX_NAMED).map(|&other| bots[other].title()).collect();
        match owners[prints].len() - 1 - names.len() {
            0 => {}
            more => names.push(text::counted(more, "other")),
        }
        if let [only] = &prints[..]
            && let Some(original) = handed_out(only)
        {
            names = vec![original.into()];
        }
        (!names.is_empty()).then(|| format!("same code as {}", text::listed(names, "and")))
    };
    prints.iter().enumerate().map(flag).collect()
}
