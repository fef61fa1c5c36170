//! Compares bots by their code. What they share counts for more the fewer others have it, and for
//! nothing if it was handed out.

mod expressions;
mod features;
mod form;
mod statements;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use self::features::{Feature, features};
use self::form::combine;

/// Added to a bot's weight, since a short one has too few ways of being written to tell a copy.
const DOUBT: f32 = 30.0;
/// Past this weight, less than the whole of a bot is enough to share.
const LONG_BOT: f32 = 150.0;
/// A feature that more bots have is an idiom in a class of any size.
const MOST_HOLDERS: usize = 200;
/// Two bots that have this much in common are versions of one, and make no feature more common.
const VERSIONS: f32 = 0.6;
/// What a feature of `textbook.lua` counts for, beside another.
const TEXTBOOK: f32 = 0.3;
/// The same text with this weight was not written twice.
const SUBSTANTIAL: f32 = 20.0;

/// A bot with this share of its weight from one given script has hardly any code of its own.
const NEARLY_ALL: f32 = 0.8;

/// The sources of a bot's files.
pub(crate) type Files<'a> = Vec<&'a str>;

/// The code of a class.
pub(crate) struct Code {
    given: HashSet<u64>,
    textbook: HashSet<u64>,
    /// By bot: its features but for those that were given, each once and in order of hash.
    bots: Vec<Vec<Feature>>,
    /// Of the features that several bots have.
    shared: HashMap<u64, Shared>,
    /// By bot: the worth of its features, and their weight.
    totals: Vec<f32>,
    weights: Vec<f32>,
    /// The most bots that are versions of one, if they are too many to be taken for copies.
    pub crowd: Vec<usize>,
}

struct Shared {
    holders: Vec<u32>,
    /// From 1, if nobody else has it, down to 0.
    rarity: f32,
}

/// A statement that a page marks.
pub(crate) struct Passage {
    pub file: usize,
    pub bytes: Range<usize>,
    /// The index of the other bot's passage that it matches best.
    pub counterpart: Option<usize>,
    pub is_given: bool,
}

fn features_of(files: &Files<'_>) -> Vec<Feature> {
    features(&statements::read(files.iter().copied()))
}

/// Scripts that a bot may have been made from with little work.
pub(super) struct Originals(Vec<HashSet<u64>>);

impl Originals {
    pub fn new<'a>(scripts: impl Iterator<Item = Files<'a>>) -> Originals {
        Originals(scripts.map(|it| features_of(&it).iter().map(|it| it.hash).collect()).collect())
    }

    /// The index of the one that nearly all of `bot` is from. A short bot is like one by chance.
    pub fn of(&self, bot: &Files<'_>) -> Option<usize> {
        let mut own = features_of(bot);
        own.sort_by_key(|it| it.hash);
        own.dedup_by_key(|it| it.hash);
        let total: f32 = own.iter().map(|it| it.weight).sum();
        let shared = |original: &HashSet<u64>| -> f32 {
            own.iter().filter(|it| original.contains(&it.hash)).map(|it| it.weight).sum()
        };
        let (index, most) =
            self.0.iter().map(shared).enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
        (most >= DOUBT.max(NEARLY_ALL * total)).then_some(index)
    }
}

impl Code {
    /// Reads `bots`, whose authors were all given `given`.
    pub fn new(bots: &[Files<'_>], given: &[Files<'_>]) -> Code {
        let given: HashSet<u64> = given.iter().flat_map(features_of).map(|it| it.hash).collect();
        let own = |files| {
            let mut own = features_of(files);
            own.retain(|it| !given.contains(&it.hash));
            own.sort_by_key(|it| it.hash);
            own.dedup_by_key(|it| it.hash);
            own.shrink_to_fit();
            own
        };
        let bots = Vec::from_iter(bots.iter().map(own));
        let (families, crowd) = families(&bots);
        let count = HashSet::<&usize>::from_iter(&families).len();
        let mut held = Vec::new();
        for (bot, own) in (0u32..).zip(&bots) {
            held.extend(own.iter().map(|it| (it.hash, bot)));
        }
        held.sort_unstable();
        let share = |group: &[(u64, u32)]| {
            let holders = Vec::from_iter(group.iter().map(|it| it.1));
            let apart =
                HashSet::<usize>::from_iter(holders.iter().map(|&it| families[it as usize]));
            (group[0].0, Shared { rarity: rarity(apart.len(), count), holders })
        };
        let shared =
            held.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1).map(share).collect();
        let textbook =
            features_of(&vec![include_str!("textbook.lua")]).iter().map(|it| it.hash).collect();
        let weights = bots.iter().map(|own| own.iter().map(|it| it.weight).sum()).collect();
        let mut code = Code { given, textbook, bots, shared, totals: Vec::new(), weights, crowd };
        code.totals =
            code.bots.iter().map(|own| own.iter().map(|it| code.worth(it)).sum()).collect();
        code
    }

    fn worth(&self, feature: &Feature) -> f32 {
        let novelty = if self.textbook.contains(&feature.hash) { TEXTBOOK } else { 1.0 };
        feature.weight * novelty * self.shared.get(&feature.hash).map_or(1.0, |it| it.rarity)
    }

    /// Whether `bot` has any code that was not given.
    pub fn has_own(&self, bot: usize) -> bool {
        !self.bots[bot].is_empty()
    }

    /// Whether it has too much for another to have the same text by chance.
    pub fn is_substantial(&self, bot: usize) -> bool {
        self.weights[bot] >= SUBSTANTIAL
    }

    /// For each bot: how much of the smaller of it and `bot` is in the other, from 0 to 1.
    pub fn overlaps(&self, bot: usize) -> Vec<f32> {
        let mut sums = vec![0.0; self.bots.len()];
        for feature in &self.bots[bot] {
            if let Some(shared) = self.shared.get(&feature.hash).filter(|it| it.rarity > 0.0) {
                let worth = self.worth(feature);
                shared.holders.iter().for_each(|&other| sums[other as usize] += worth);
            }
        }
        let overlap = |(sum, total): (f32, &f32)| {
            let smaller = total.min(self.totals[bot]);
            (sum / (DOUBT + smaller.min((smaller * LONG_BOT).sqrt()))).min(1.0)
        };
        sums.into_iter().zip(&self.totals).map(overlap).collect()
    }

    /// For each of two bots, its statements and what they match.
    pub fn passages(&self, pair: [&Files<'_>; 2]) -> [Vec<Passage>; 2] {
        let statements = pair.map(|files| statements::read(files.iter().copied()));
        let features = [0, 1].map(|side| features(&statements[side]));
        [0, 1].map(|side| {
            let places: HashMap<u64, usize> = features[1 - side]
                .iter()
                .rev()
                .map(|it| (it.hash, it.statement as usize))
                .collect();
            let mut passages = Vec::from_iter(statements[side].iter().map(|it| Passage {
                file: it.file,
                bytes: it.bytes.clone(),
                counterpart: None,
                is_given: false,
            }));
            for own in features[side].chunk_by(|a, b| a.statement == b.statement) {
                let index = own[0].statement as usize;
                let new = own.iter().filter(|it| !self.given.contains(&it.hash));
                let matches =
                    new.clone().filter_map(|it| Some((*places.get(&it.hash)?, self.worth(it))));
                let matches = Vec::from_iter(matches.filter(|it| it.1 > 0.0));
                let is_shared = 3.0 * matches.iter().map(|it| it.1).sum::<f32>()
                    >= new.clone().map(|it| self.worth(it)).sum();
                let best = matches.iter().max_by(|a, b| a.1.total_cmp(&b.1));
                passages[index].counterpart = best.filter(|_| is_shared).map(|it| it.0);
                passages[index].is_given = new.count() == 0;
            }
            passages
        })
    }
}

/// The worth of a feature that `holders` of `bots` have.
fn rarity(holders: usize, bots: usize) -> f32 {
    if holders > MOST_HOLDERS {
        return 0.0;
    }
    let surprise = |holders: usize| libm::logf((bots + 2) as f32 / holders.max(2) as f32);
    (surprise(holders) / surprise(2)).powi(2)
}

/// For each bot, the first that it is a version of. Otherwise a ring of copies would pass for an
/// idiom. A larger part of the class is left apart, and given second.
fn families(bots: &[Vec<Feature>]) -> (Vec<usize>, Vec<usize>) {
    const BANDS: u64 = 24;
    // Bots that are much alike have the same least hashes in some band, so few are compared.
    let (mut firsts, mut families) = (HashMap::new(), Vec::from_iter(0..bots.len()));
    for (bot, own) in bots.iter().enumerate() {
        let least = |salt: u64| own.iter().map(|it| combine([it.hash ^ salt])).min();
        for band in 0..BANDS {
            let first = *firsts.entry((least(2 * band), least(2 * band + 1))).or_insert(bot);
            if first != bot && families[bot] == bot && are_versions(own, &bots[first]) {
                families[bot] = families[first];
            }
        }
    }
    let mut sizes = vec![0; bots.len()];
    families.iter().for_each(|&first| sizes[first] += 1);
    let most = (bots.len() / 4).clamp(8, MOST_HOLDERS);
    let largest = (0..bots.len()).max_by_key(|&it| sizes[it]).filter(|&it| sizes[it] > most);
    let crowd = (0..bots.len()).filter(|&bot| Some(families[bot]) == largest).collect();
    let apart = |(bot, &first): (usize, &usize)| if sizes[first] > most { bot } else { first };
    (families.iter().enumerate().map(apart).collect(), crowd)
}

fn are_versions(one: &[Feature], other: &[Feature]) -> bool {
    let total = |own: &[Feature]| own.iter().map(|it| it.weight).sum::<f32>();
    let is_shared = |it: &&Feature| other.binary_search_by_key(&it.hash, |it| it.hash).is_ok();
    let shared: f32 = one.iter().filter(is_shared).map(|it| it.weight).sum();
    shared >= VERSIONS * (DOUBT + total(one).max(total(other)))
}
