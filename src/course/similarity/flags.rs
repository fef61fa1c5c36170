//! What `grade` tells the teacher about copies.

use std::collections::HashMap;

use super::code::Originals;
use super::exact::{Fingerprint, fingerprints, fingerprints_of};
use super::{Background, DEFAULT_STEPS, FLAGGED, SimilarityCheck, files, files_of, given};
use crate::course::Candidate;
use crate::executor::{Executor, GameConfig, WorkerError};
use crate::support::text;

/// How many classmates a flag names.
const MAX_NAMED: usize = 5;

/// For each bot, the flags that name what it is like. Then any warning about the whole class.
pub(in crate::course) fn copy_flags(
    class: &[Candidate],
    background: &Background,
    config: &GameConfig,
    executor: &Executor,
) -> Result<(Vec<Vec<String>>, Option<String>), WorkerError> {
    let prints = Vec::from_iter(class.iter().chain(&background.past).map(fingerprints));
    let mut equals = HashMap::<&[Fingerprint], Vec<usize>>::new();
    for (bot, prints) in prints.iter().enumerate().filter(|(_, prints)| !prints.is_empty()) {
        equals.entry(prints).or_default().push(bot);
    }
    let check = SimilarityCheck { class, background, config, seed: 0, steps: DEFAULT_STEPS };
    let found = (prints.len() > 1).then(|| check.run(executor, || {})).transpose()?;
    // By bot: those like it in code, and those like it in play alone.
    let mut likes = vec![[Vec::new(), Vec::new()]; prints.len()];
    for pair in found.iter().flat_map(|found| &found.pairs) {
        let ([one, other], kind) = (pair.bots, usize::from(pair.code < FLAGGED));
        if pair.is_flagged() && prints[one] != prints[other] {
            likes[one][kind].push(other);
            likes[other][kind].push(one);
        }
    }
    let flags = |(bot, original): (usize, Option<Original>)| {
        let flag = |start: &str, bots: &[usize]| {
            let others = Vec::from_iter(bots.iter().copied().filter(|&other| other != bot));
            let found = found.as_ref().filter(|_| !others.is_empty())?;
            Some(format!("{start} {}", found.names(&others, MAX_NAMED)))
        };
        let classmates = || flag("same code as", equals.get(&prints[bot][..])?);
        let (same, nearly) = match original {
            Some(Original::Same(title)) => (Some(format!("same code as {title}")), None),
            Some(Original::Nearly(title)) => {
                (classmates(), Some(format!("nearly all of it is {title}")))
            }
            None => (classmates(), None),
        };
        let [in_code, in_play] = &likes[bot];
        let (code, play) =
            (flag("similar code to", in_code), flag("same unusual moves as", in_play));
        [same, nearly, code, play].into_iter().flatten().collect()
    };
    let flags = originals(class, &prints, background).into_iter().enumerate().map(flags).collect();
    Ok((flags, found.and_then(|found| found.crowd_warning())))
}

/// The script that all students had and that a bot is made from, by its title.
enum Original {
    Same(String),
    Nearly(String),
}

fn originals(
    class: &[Candidate],
    prints: &[Vec<Fingerprint>],
    background: &Background,
) -> Vec<Option<Original>> {
    let built_in = given::scripts().iter().map(|it| (it.title.clone(), vec![it.source.as_str()]));
    let starters = background.starters.iter().filter_map(|it| {
        Some((format!("the given {}", text::one_line(&it.source()?.title, 80)), files(it)))
    });
    let given = Vec::from_iter(built_in.chain(starters));
    let exact = Vec::from_iter(given.iter().map(|(_, files)| fingerprints_of(files)));
    // The course's own starter may be meant to be most of a bot.
    let near = Originals::new(given[..given::scripts().len()].iter().map(|it| it.1.clone()));
    let original = |(bot, prints): (&Candidate, &Vec<Fingerprint>)| {
        let title = |index: usize| given[index].0.clone();
        match exact.iter().position(|it| !it.is_empty() && it == prints) {
            Some(index) => Some(Original::Same(title(index))),
            None => near.of(&files_of(bot)).map(|index| Original::Nearly(title(index))),
        }
    };
    class.iter().zip(prints).map(original).collect()
}
