//! Estimates the score of any setting from the games of all: a Gaussian process, in which settings
//! with near values have near scores.

use std::collections::BTreeMap;

use super::{Axis, Results, Setting};

/// How scores are taken to vary between settings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prior {
    /// Their standard deviation.
    spread: f64,
    /// The share of an option's range over which its effect stays much the same.
    reach: f64,
    /// The share of a value's effect that its neighbours tell nothing of.
    roughness: f64,
}

impl Prior {
    /// Each value is much on its own.
    pub const ROUGH: Prior = Prior { spread: 0.15, reach: 0.1, roughness: 0.8 };

    /// Those that the games choose among. None has scores all equal, or the search would stop looking.
    pub fn all() -> impl Iterator<Item = Prior> {
        let shapes = [(0.5, 0.0), (0.25, 0.01), (0.1, 0.03), (0.1, 0.8)];
        let with =
            move |spread| shapes.map(|(reach, roughness)| Prior { spread, reach, roughness });
        [0.07, 0.2].into_iter().flat_map(with)
    }

    /// By how many values apart two settings are on `axis`: their correlation.
    fn correlations(&self, axis: &Axis) -> Vec<f64> {
        let at = |gap: usize| match gap {
            0 => 1.0,
            _ if !axis.is_ordered => 0.0,
            _ => {
                // Matérn 5/2, which allows a sharper peak than a bell curve does.
                let r = 5f64.sqrt() * gap as f64 / (axis.values - 1) as f64 / self.reach;
                (1.0 - self.roughness) * (1.0 + r + r * r / 3.0) * libm::exp(-r)
            }
        };
        (0..axis.values).map(at).collect()
    }
}

/// A prior, and the games so far.
pub(super) struct Model {
    pub prior: Prior,
    /// The logarithm of how likely the games were under it, but for a constant.
    pub likelihood: f64,
    mean: f64,
    correlations: Vec<Vec<f64>>,
    settings: Vec<Setting>,
    /// The rows of the Cholesky factor of the covariance of those settings' mean scores.
    factor: Vec<Vec<f64>>,
    /// Their scores, less the mean and divided by that factor.
    scores: Vec<f64>,
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// The variance of one pair's score. A guess counts as a few pairs, for when there are few.
pub(super) fn noise<'a>(groups: impl Iterator<Item = &'a Results>) -> f64 {
    let (squares, freedom) = groups.fold((0.3, 3), |(squares, freedom), it| {
        (squares + it.deviations(), freedom + it.pairs - 1)
    });
    squares / freedom as f64
}

impl Model {
    /// `mean` is the score of an average setting.
    pub fn fit(prior: Prior, axes: &[Axis], mean: f64, seen: &BTreeMap<Setting, Results>) -> Model {
        Model::fit_without(None, noise(seen.values()), prior, axes, mean, seen)
    }

    /// The same with a given `noise`, taking the option `idle` to have no effect.
    pub fn fit_without(
        idle: Option<usize>,
        noise: f64,
        prior: Prior,
        axes: &[Axis],
        mean: f64,
        seen: &BTreeMap<Setting, Results>,
    ) -> Model {
        let mut correlations = Vec::from_iter(axes.iter().map(|axis| prior.correlations(axis)));
        if let Some(axis) = idle {
            correlations[axis].fill(1.0);
        }
        let (settings, factor, scores) = Default::default();
        let mut model =
            Model { prior, likelihood: 0.0, mean, correlations, settings, factor, scores };
        for (setting, results) in seen {
            let mut row = model.projection(setting);
            let unexplained = (prior.spread.powi(2) - dot(&row, &row)).max(0.0);
            let deviation = (unexplained + (noise / results.pairs as f64).max(1e-7)).sqrt();
            let score = (results.mean() - mean - dot(&row, &model.scores)) / deviation;
            model.likelihood -= score * score / 2.0 + libm::log(deviation);
            row.push(deviation);
            model.factor.push(row);
            model.scores.push(score);
            model.settings.push(setting.clone());
        }
        model
    }

    /// Half of it is each option's effect on its own, and half is their effect together.
    fn covariance(&self, one: &Setting, other: &Setting) -> f64 {
        let (mut sum, mut product) = (0.0, 1.0);
        for (axis, correlations) in self.correlations.iter().enumerate() {
            let correlation = correlations[one[axis].abs_diff(other[axis])];
            (sum, product) = (sum + correlation, product * correlation);
        }
        self.prior.spread.powi(2) * (sum / self.correlations.len() as f64 + product) / 2.0
    }

    /// The covariances of `setting` with those that were played, divided by the factor.
    fn projection(&self, setting: &Setting) -> Vec<f64> {
        let mut row = Vec::with_capacity(self.factor.len() + 1);
        for (played, own) in self.settings.iter().zip(&self.factor) {
            row.push((self.covariance(setting, played) - dot(own, &row)) / own[row.len()]);
        }
        row
    }

    /// The likely score of `setting`, and its standard error.
    pub fn estimate(&self, setting: &Setting) -> (f64, f64) {
        let row = self.projection(setting);
        let variance = (self.prior.spread.powi(2) - dot(&row, &row)).max(0.0);
        (self.mean + dot(&row, &self.scores), variance.sqrt())
    }
}
