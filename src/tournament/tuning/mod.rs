//! Searches a player's options for the setting that scores most, and tests which of them matter.

mod evidence;
mod model;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use self::model::{Model, Prior};
use super::Estimate;
use crate::rules::Rng;

/// The shares of the games that are spread evenly at first, and that set the best against the worst.
const EVEN_SHARE: f64 = 0.2;
const TEST_SHARE: f64 = 0.15;
/// The most settings in the even spread, unless an option has more values.
const EVEN_SETTINGS: usize = 48;
/// The rounds that follow it, and the settings that each plays.
const ROUNDS: u64 = 24;
const ROUND_SETTINGS: usize = 3;
/// Half way, the best setting is played beside the worst value of each option, and at the end again
/// for the options still in doubt. These are the shares of those games.
const TESTS: [f64; 2] = [0.3, 0.7];
/// An option that cannot change the score by more than this is not worth more games.
const SMALL_EFFECT: f64 = 0.1;

/// The values that one option can take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    /// At least two.
    pub values: usize,
    /// Whether neighbours are likely to play alike, as numbers are.
    pub is_ordered: bool,
}

/// By option: the index of its value.
pub(crate) type Setting = Vec<usize>;

/// The scores of some pairs of games, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Results {
    pairs: u64,
    sum: f64,
    squares: f64,
}

impl Results {
    pub fn add(&mut self, score: f64) {
        *self = self.with(Results { pairs: 1, sum: score, squares: score * score });
    }

    fn with(self, other: Results) -> Results {
        let (pairs, sum) = (self.pairs + other.pairs, self.sum + other.sum);
        Results { pairs, sum, squares: self.squares + other.squares }
    }

    fn mean(&self) -> f64 {
        self.sum / self.pairs.max(1) as f64
    }

    /// The sum of the squared distances from the mean.
    fn deviations(&self) -> f64 {
        (self.squares - self.sum * self.mean()).max(0.0)
    }
}

/// What a search found.
#[derive(Debug)]
pub(crate) struct Tuning {
    pub best: Setting,
    /// By option.
    pub effects: Vec<Effect>,
    /// How many pairs of games were counted.
    pub pairs: u64,
}

/// What one option does.
#[derive(Debug)]
pub(crate) struct Effect {
    /// Whether the games show that it changes the score.
    pub matters: bool,
    /// By value: the score with the other options at their best, and the pairs that had this value.
    pub values: Vec<(Estimate, u64)>,
}

impl Effect {
    /// The most by which two of its values are likely to differ in score.
    pub fn largest(&self) -> f64 {
        let scores = || self.values.iter().map(|(score, _)| score).enumerate();
        let gaps = scores().flat_map(|(one, a)| {
            scores().filter(move |(other, _)| *other != one).map(move |(_, b)| a.high - b.low)
        });
        gaps.fold(0.0, f64::max)
    }

    /// Whether the games show that it makes little difference, and not just fail to show one.
    pub fn is_small(&self) -> bool {
        !self.matters && self.largest() <= SMALL_EFFECT
    }
}

/// Plays at most `pairs` pairs of games. `play` gets settings, each with a number of pairs, and
/// gives the results of each. Every pair must have a deal of its own. It may leave out pairs that
/// repeat earlier ones.
pub(crate) fn tune<E>(
    axes: &[Axis],
    pairs: u64,
    rng: &mut Rng,
    mut play: impl FnMut(&[(Setting, u64)]) -> Result<Vec<Results>, E>,
) -> Result<Tuning, E> {
    let mut seen = BTreeMap::<Setting, Results>::new();
    let mut play = |settings: Vec<Setting>, pairs: u64, seen: &mut BTreeMap<Setting, Results>| {
        let count = settings.len() as u64;
        let share = |(index, setting)| (setting, (pairs + count - 1 - index) / count);
        let round = Vec::from_iter((0..).zip(settings).map(share));
        let results = play(&round)?;
        for ((setting, _), new) in round.into_iter().zip(&results).filter(|it| it.1.pairs > 0) {
            let known = seen.entry(setting).or_default();
            *known = known.with(*new);
        }
        Ok(results)
    };
    let [even, test] = [EVEN_SHARE, TEST_SHARE].map(|share| (share * pairs as f64).ceil() as u64);
    // Each value is tried at least once, if half of the games are enough for that.
    let even = even.max((pairs / 2).min(axes.iter().map(|it| it.values as u64).max().unwrap_or(0)));
    let first = play(spread(axes, even, rng), even, &mut seen)?;
    let mean = first.into_iter().fold(Results::default(), Results::with).mean();
    let refit = |seen: &BTreeMap<_, _>| {
        let models = Prior::all().map(|prior| Model::fit(prior, axes, mean, seen));
        models.max_by(|a, b| a.likelihood.total_cmp(&b.likelihood)).expect("there are priors")
    };

    let (mut model, mut left) = (refit(&seen), pairs.saturating_sub(even + test));
    let mut open = Vec::from_iter(0..axes.len());
    for (half, test_share) in (0..).zip(TESTS) {
        if half > 0 {
            open.retain(|&axis| !evidence::matters(axes, axis, mean, &seen));
        }
        let mut test = (test as f64 * test_share) as u64;
        if open.is_empty() {
            left += std::mem::take(&mut test);
        }
        let rounds = (ROUNDS / 2).min(left.div_ceil(2 * ROUND_SETTINGS as u64));
        let mut games = left / (2 - half);
        left -= games;
        for round in 0..rounds {
            // A value may be unlike its neighbours, which a smooth fit would never find out.
            let prior = if round % 2 == 0 { Prior::ROUGH } else { model.prior };
            let (guide, share) = (Model::fit(prior, axes, mean, &seen), games / (rounds - round));
            play(promising(axes, &guide, &seen, rng), share, &mut seen)?;
            games -= share;
        }
        model = refit(&seen);
        let best = leader(&model, seen.keys().cloned());
        let worst = |&axis: &usize| {
            let others = line(axes, &best, axis).filter(|it| *it != best);
            highest(others, |it| -model.estimate(it).0).swap_remove(0)
        };
        let tested = [best.clone()].into_iter().chain(open.iter().map(worst)).collect();
        play(tested, test, &mut seen)?;
    }
    let models = [refit(&seen), Model::fit(Prior::ROUGH, axes, mean, &seen)];
    let best = leader(&models[0], seen.keys().cloned());
    let effect = |axis: usize| {
        let value = |setting: Setting| {
            let alike = seen.iter().filter(|(other, _)| other[axis] == setting[axis]);
            (evidence::likely_score(&models, &setting), alike.map(|(_, it)| it.pairs).sum())
        };
        let values = line(axes, &best, axis).map(value).collect();
        Effect { matters: evidence::matters(axes, axis, mean, &seen), values }
    };
    let (effects, pairs) =
        ((0..axes.len()).map(effect).collect(), seen.values().map(|it| it.pairs).sum());
    Ok(Tuning { best, effects, pairs })
}

/// Settings for `pairs` in which each option takes its values equally often: all, if they are few.
fn spread(axes: &[Axis], pairs: u64, rng: &mut Rng) -> Vec<Setting> {
    let most = axes.iter().map(|it| it.values).fold(EVEN_SETTINGS, usize::max);
    let count = pairs.min(most as u64) as usize;
    let all = axes.iter().fold(1, |all: usize, it| all.saturating_mul(it.values));
    if all <= count {
        let setting = |number: usize| {
            axes.iter()
                .scan(number, |rest, it| {
                    Some(std::mem::replace(rest, *rest / it.values) % it.values)
                })
                .collect()
        };
        return (0..all).map(setting).collect();
    }
    let mut settings = vec![Vec::new(); count];
    for axis in axes {
        let mut values =
            Vec::from_iter((0..count).map(|at| (2 * at + 1) * axis.values / (2 * count)));
        rng.shuffle(&mut values);
        settings.iter_mut().zip(values).for_each(|(setting, value)| setting.push(value));
    }
    settings
}

/// The settings that differ from `setting` in one option alone, and itself.
fn line(axes: &[Axis], setting: &Setting, axis: usize) -> impl Iterator<Item = Setting> + use<> {
    let setting = setting.clone();
    (0..axes[axis].values)
        .map(move |value| [&setting[..axis], &[value], &setting[axis + 1..]].concat())
}

/// In falling order of `key`.
fn highest(
    settings: impl Iterator<Item = Setting>,
    mut key: impl FnMut(&Setting) -> f64,
) -> Vec<Setting> {
    let mut keyed = Vec::from_iter(settings.map(|it| (key(&it), it)));
    keyed.sort_by(|a, b| b.0.total_cmp(&a.0));
    keyed.into_iter().map(|(_, setting)| setting).collect()
}

/// Of two with the same estimate, the one that is surer.
fn leader(model: &Model, settings: impl Iterator<Item = Setting>) -> Setting {
    let key = |setting: &Setting| {
        let (score, error) = model.estimate(setting);
        score - error / 4.0
    };
    highest(settings, key).swap_remove(0)
}

/// The settings that may well be the best, with some chance in the choice so that they vary.
fn promising(
    axes: &[Axis],
    model: &Model,
    seen: &BTreeMap<Setting, Results>,
    rng: &mut Rng,
) -> Vec<Setting> {
    const NEWCOMERS: u64 = 16;
    let best = leader(model, seen.keys().cloned());
    let mut candidates = BTreeSet::from_iter(seen.keys().cloned());
    candidates.extend((0..axes.len()).flat_map(|axis| line(axes, &best, axis)));
    for _ in 0..NEWCOMERS {
        let mut value = |(axis, &own): (&Axis, &usize)| {
            if rng.below(2) == 0 { own } else { rng.below(axis.values) }
        };
        candidates.insert(axes.iter().zip(&best).map(&mut value).collect());
    }
    let hope = |setting: &Setting| {
        let (score, error) = model.estimate(setting);
        score + error * (1.0 + 2.0 * rng.fraction())
    };
    let mut chosen = highest(candidates.into_iter(), hope);
    // With few settings, the last of three would be played however poor it is.
    chosen.truncate(ROUND_SETTINGS.min(chosen.len().div_ceil(4).max(2)));
    chosen
}
