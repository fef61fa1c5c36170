//! What `grade` tells the teacher about copies.

use super::exact::{Fingerprint, fingerprints, handed_out};
use super::{DEFAULT_STEPS, FLAGGED, Search};
use crate::course::Candidate;
use crate::executor::{Executor, GameConfig, WorkerError};
use crate::support::text;

/// How many classmates a flag names.
const MAX_NAMED: usize = 5;

/// For each bot, the flags that name the classmates whose bots it is like.
pub(in crate::course) fn copy_flags(
    class: &[Candidate],
    config: &GameConfig,
    executor: &Executor,
) -> Result<Vec<Vec<String>>, WorkerError> {
    let prints = Vec::from_iter(class.iter().map(fingerprints));
    let mut equals = std::collections::HashMap::<&[Fingerprint], Vec<usize>>::new();
    for (bot, prints) in prints.iter().enumerate().filter(|(_, prints)| !prints.is_empty()) {
        equals.entry(prints).or_default().push(bot);
    }
    // By bot: those like it in code, and those like it in play alone.
    let mut likes = vec![[Vec::new(), Vec::new()]; class.len()];
    if class.len() > 1 {
        let search =
            Search { class, past: &[], starters: &[], config, seed: 0, steps: DEFAULT_STEPS };
        for pair in search.run(executor, || {})?.pairs {
            let ([one, other], kind) = (pair.bots, usize::from(pair.code < FLAGGED));
            if pair.is_flagged() && prints[one] != prints[other] {
                likes[one][kind].push(other);
                likes[other][kind].push(one);
            }
        }
    }
    let flags = |(bot, [in_code, in_play]): (usize, &[Vec<usize>; 2])| {
        let flag = |start: &str, bots: &[usize], count: usize| {
            let others = bots.iter().filter(|&&other| other != bot).take(MAX_NAMED);
            let mut names = Vec::from_iter(others.map(|&other| class[other].title()));
            names.extend((count > MAX_NAMED).then(|| text::counted(count - MAX_NAMED, "other")));
            (count > 0).then(|| format!("{start} {}", text::listed(names, "and")))
        };
        let original = if let [only] = &prints[bot][..] { handed_out(only) } else { None };
        let same = original.map(|original| format!("same code as {original}")).or_else(|| {
            equals.get(&prints[bot][..]).and_then(|all| flag("same code as", all, all.len() - 1))
        });
        let code = flag("similar code to", in_code, in_code.len());
        let play = flag("same unusual moves as", in_play, in_play.len());
        [same, code, play].into_iter().flatten().collect()
    };
    Ok(likes.iter().enumerate().map(flags).collect())
}
