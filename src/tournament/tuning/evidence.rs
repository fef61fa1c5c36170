//! What all the games of a search show: which options matter, and how sure each score is.

use std::collections::BTreeMap;

use super::model::{Model, Prior, noise};
use super::{Axis, Results, Setting};
use crate::tournament::Estimate;
use crate::tournament::estimate::Z_95;

/// How many times likelier the games must be with an option's effect than without, for each option
/// that is tuned. The simulations in `tests.rs` hold it to false alarms in under 5% of searches.
const ODDS: f64 = 10.0;

/// Whether the option `axis` changes the score. A ratio of likelihoods does not depend on how the
/// settings were chosen, so every game counts, although the search has favoured the winners.
pub(super) fn matters(
    axes: &[Axis],
    axis: usize,
    mean: f64,
    seen: &BTreeMap<Setting, Results>,
) -> bool {
    let mut merged = BTreeMap::<Setting, Results>::new();
    for (setting, results) in seen {
        let others = merged.entry([&setting[..axis], &setting[axis + 1..]].concat()).or_default();
        *others = others.with(*results);
    }
    // Both get the noise that there would be with no effect, so that a low guess cannot pass for one.
    let noise = noise(merged.values());
    let [with, without] = [None, Some(axis)].map(|idle| {
        let fit = |prior| Model::fit_without(idle, noise, prior, axes, mean, seen).likelihood;
        let each = Vec::from_iter(Prior::all().map(fit));
        let most = each.iter().copied().fold(f64::MIN, f64::max);
        most + libm::log(each.iter().map(|it| libm::exp(it - most)).sum())
    });
    with - without >= libm::log(ODDS * axes.len() as f64)
}

/// The first model's estimate, in a range that covers those of both. A smooth model may fit best
/// just because a value that is unlike its neighbours has had few games.
pub(super) fn likely_score(models: &[Model; 2], setting: &Setting) -> Estimate {
    let estimates = models.each_ref().map(|model| model.estimate(setting));
    let ends = |z: f64| estimates.map(|(score, error)| (score + z * error).clamp(0.0, 1.0));
    let (low, high) = (ends(-Z_95), ends(Z_95));
    Estimate { value: ends(0.0)[0], low: low[0].min(low[1]), high: high[0].max(high[1]) }
}
