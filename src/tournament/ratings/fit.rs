//! Finds the likeliest strengths, in log-odds.

use super::curvature::Curvature;

const MAX_STEPS: usize = 200;
/// A step this short ends the search. It is about a millionth of an Elo point.
const TOLERANCE: f64 = 1e-8;
/// A rough direction will do, since the next step corrects it.
const STEP_TOLERANCE: f64 = 1e-2;

/// The games between two players.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub first: usize,
    pub second: usize,
    pub games: f64,
    /// Those of `first`, a draw being half a win.
    pub points: f64,
}

/// One player's strength against the mean of the anchors or the field, and the standard error of that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strength {
    pub above_mean: f64,
    pub error: f64,
}

/// The Bradley-Terry model: the log-odds of a win are the difference of two strengths.
#[derive(Debug)]
pub(super) struct Model {
    pub players: usize,
    pub links: Vec<Link>,
    /// The precision of a normal prior on each strength. With 0, a fit need not exist.
    pub prior: f64,
    /// Players whose mean is held at 0, so that the prior is centred on them and not on the field.
    pub anchors: Vec<usize>,
}

impl Model {
    /// The strength of each of `rated`, which has no anchor in it. The first `in_mean` are the field.
    pub fn fit(&self, rated: &[usize], in_mean: usize) -> Vec<Strength> {
        let strengths = self.likeliest();
        let curvature = self.slope_and_curvature(&strengths).1;
        let (mean, variances) = (
            curvature.zero_point(&rated[..in_mean], &strengths),
            curvature.variances(rated, in_mean),
        );
        let strength = |(&player, variance): (&usize, f64)| Strength {
            above_mean: strengths[player] - mean,
            error: libm::sqrt(variance.max(0.0)),
        };
        rated.iter().zip(variances).map(strength).collect()
    }

    /// Newton's method. When a step moves no difference by more than `reach`, the curvature along
    /// it grows by at most `exp(reach)`, so `ln(1 + reach) / reach` of it is sure to be uphill.
    fn likeliest(&self) -> Vec<f64> {
        let mut strengths = vec![0.0; self.players];
        for _ in 0..MAX_STEPS {
            let (slope, curvature) = self.slope_and_curvature(&strengths);
            let step = curvature.solve(&slope, STEP_TOLERANCE);
            let shifts = self.links.iter().map(|link| (step[link.first] - step[link.second]).abs());
            let reach = shifts.fold(TOLERANCE, f64::max);
            let share = libm::log1p(reach) / reach;
            for (strength, change) in strengths.iter_mut().zip(&step) {
                *strength += share * change;
            }
            if step.iter().all(|change| change.abs() < TOLERANCE) {
                break;
            }
        }
        strengths
    }

    /// The gradient of the log-posterior, and its Hessian negated.
    fn slope_and_curvature(&self, strengths: &[f64]) -> (Vec<f64>, Curvature) {
        let mut slope: Vec<f64> = strengths.iter().map(|strength| -self.prior * strength).collect();
        let mut curvature =
            Curvature::new(self.players, self.prior, self.links.len()).anchored(&self.anchors);
        for &Link { first, second, games, points } in &self.links {
            let chance = 1.0 / (1.0 + libm::exp(strengths[second] - strengths[first]));
            let residual = points - games * chance;
            slope[first] += residual;
            slope[second] -= residual;
            curvature.join(first, second, games * chance * (1.0 - chance));
        }
        (slope, curvature)
    }
}
