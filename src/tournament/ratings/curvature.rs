//! How sharply the games pin the strengths down: a sparse matrix, and what its inverse says.

use crate::rules::Rng;

const MAX_ITERATIONS: usize = 1000;
/// Exact variances take a solve for each player. They are found up to this product of players and
/// edges: a round robin of 200, or seven Swiss rounds of 1,000.
const EXACT_WORK: usize = 5_000_000;
const SAMPLES: usize = 48;
/// A variance's own error goes with the square of this.
const EXACT_TOLERANCE: f64 = 1e-5;
const SAMPLE_TOLERANCE: f64 = 1e-3;

/// The Laplacian of a weighted graph, plus `prior` on the diagonal. With anchors, it acts only on
/// the vectors whose anchors add up to 0.
#[derive(Debug)]
pub(super) struct Curvature {
    prior: f64,
    diagonal: Vec<f64>,
    edges: Vec<(u32, u32, f64)>,
    anchors: Vec<usize>,
}

impl Curvature {
    pub fn new(players: usize, prior: f64, edges: usize) -> Curvature {
        let (diagonal, edges) = (vec![prior; players], Vec::with_capacity(edges));
        Curvature { prior, diagonal, edges, anchors: Vec::new() }
    }

    pub fn anchored(self, anchors: &[usize]) -> Curvature {
        Curvature { anchors: anchors.into(), ..self }
    }

    /// The nearest vector whose anchors add up to 0.
    fn project(&self, mut vector: Vec<f64>) -> Vec<f64> {
        let sum: f64 = self.anchors.iter().map(|&anchor| vector[anchor]).sum();
        for &anchor in &self.anchors {
            vector[anchor] -= sum / self.anchors.len() as f64;
        }
        vector
    }

    /// The share of each of `field` in the zero point.
    fn share(&self, field: &[usize]) -> f64 {
        if self.anchors.is_empty() { 1.0 / field.len() as f64 } else { 0.0 }
    }

    /// The mean of the anchors, which is 0, or with none the mean of `field`.
    pub fn zero_point(&self, field: &[usize], values: &[f64]) -> f64 {
        self.share(field) * field.iter().map(|&player| values[player]).sum::<f64>()
    }

    pub fn join(&mut self, first: usize, second: usize, weight: f64) {
        self.diagonal[first] += weight;
        self.diagonal[second] += weight;
        self.edges.push((first as u32, second as u32, weight));
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        self.edges.iter().map(|&(first, second, weight)| (first as usize, second as usize, weight))
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product: Vec<f64> = vector.iter().map(|value| self.prior * value).collect();
        for (first, second, weight) in self.edges() {
            let pull = weight * (vector[first] - vector[second]);
            product[first] += pull;
            product[second] -= pull;
        }
        self.project(product)
    }

    /// The vector that this matrix takes to `target`, by conjugate gradients scaled by the
    /// diagonal. It stops when the residual has shrunk by the factor `tolerance`.
    pub fn solve(&self, target: &[f64], tolerance: f64) -> Vec<f64> {
        let scale = |vector: &[f64]| -> Vec<f64> {
            let scaled = vector.iter().zip(&self.diagonal).map(|(value, weight)| value / weight);
            self.project(scaled.collect())
        };
        let (mut solution, mut residual) = (vec![0.0; target.len()], self.project(target.to_vec()));
        let mut direction = scale(&residual);
        let mut size = dot(&residual, &direction);
        let enough = size * tolerance * tolerance;
        for _ in 0..MAX_ITERATIONS {
            let image = self.times(&direction);
            let bend = dot(&direction, &image);
            if bend <= 0.0 {
                break;
            }
            add_scaled(&mut solution, size / bend, &direction);
            add_scaled(&mut residual, -size / bend, &image);
            let mut next = scale(&residual);
            let next_size = dot(&residual, &next);
            if next_size <= enough {
                break;
            }
            add_scaled(&mut next, next_size / size, &direction);
            (direction, size) = (next, next_size);
        }
        solution
    }

    /// For each of `rated`, the variance of its distance from the zero point. The first `in_mean`
    /// are the field.
    pub fn variances(&self, rated: &[usize], in_mean: usize) -> Vec<f64> {
        let (field, others) = rated.split_at(in_mean);
        if field.len().saturating_mul(self.edges.len()) <= EXACT_WORK {
            self.exact_variances(rated, field)
        } else {
            [self.sampled_variances(field), self.exact_variances(others, field)].concat()
        }
    }

    fn exact_variances(&self, rated: &[usize], field: &[usize]) -> Vec<f64> {
        let mut less_mean = vec![0.0; self.diagonal.len()];
        for &player in field {
            less_mean[player] = -self.share(field);
        }
        let variance = |&player: &usize| {
            let mut distance = less_mean.clone();
            distance[player] += 1.0;
            dot(&distance, &self.solve(&distance, EXACT_TOLERANCE))
        };
        rated.iter().map(variance).collect()
    }

    /// Most of a variance is what would remain if all the other strengths were known, and that
    /// part is exact. The rest is measured on draws of the errors, which solving gives from noise
    /// that has this matrix as its covariance.
    fn sampled_variances(&self, field: &[usize]) -> Vec<f64> {
        let own_share = 1.0 - self.share(field);
        let alone = |&player: &usize| own_share * own_share / self.diagonal[player];
        let mut variances: Vec<f64> = field.iter().map(alone).collect();
        let mut rng = Rng::new(0);
        for _ in 0..SAMPLES {
            let noise = self.noise(&mut rng);
            let errors = self.solve(&noise, SAMPLE_TOLERANCE);
            let mean = self.zero_point(field, &errors);
            for (variance, &player) in variances.iter_mut().zip(field) {
                let rest =
                    errors[player] - mean - own_share * noise[player] / self.diagonal[player];
                *variance += rest * rest / SAMPLES as f64;
            }
        }
        variances
    }

    fn noise(&self, rng: &mut Rng) -> Vec<f64> {
        let mut draw =
            |variance: f64| libm::sqrt(variance) * (1.0 - 2.0 * (rng.bits() >> 63) as f64);
        let mut noise: Vec<f64> = self.diagonal.iter().map(|_| draw(self.prior)).collect();
        for (first, second, weight) in self.edges() {
            let push = draw(weight);
            noise[first] += push;
            noise[second] -= push;
        }
        noise
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    for (sum, value) in sum.iter_mut().zip(vector) {
        *sum += factor * value;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mean and the largest relative error of the sampled intervals among the first 200.
    fn sampling_error(
        edges: impl Iterator<Item = (usize, usize)>,
        anchors: &[usize],
    ) -> (f64, f64) {
        let mut curvature = Curvature::new(204, 0.19, 0).anchored(anchors);
        edges.for_each(|(first, second)| curvature.join(first, second, 0.4));
        let field: Vec<usize> = (0..200).collect();
        let both =
            curvature.sampled_variances(&field).into_iter().zip(curvature.variances(&field, 200));
        let errors: Vec<f64> = both.map(|(ours, exact)| (ours / exact).sqrt() - 1.0).collect();
        (errors.iter().sum::<f64>() / 200.0, errors.iter().fold(0.0, |most, e| e.abs().max(most)))
    }

    #[test]
    fn sampled_intervals_are_near_the_exact_ones() {
        let neighbours = (0..200).flat_map(|one| [1, 3, 8, 21].map(|gap| (one, (one + gap) % 200)));
        let gauntlet = (0..200).flat_map(|one| (200..204).map(move |fixed| (one, fixed)));
        let tree = (1..200usize).map(|one| (one, one & (one - 1)));
        for ((mean, worst), allowed) in [
            (sampling_error(neighbours, &[]), 0.08),
            (sampling_error(gauntlet.clone(), &[]), 0.01),
            (
                sampling_error(
                    gauntlet.filter(|(one, fixed)| (one + fixed) % 3 > 0),
                    &[200, 201, 202, 203],
                ),
                0.01,
            ),
            (sampling_error(tree, &[]), 0.2),
        ] {
            assert!(mean.abs() < 0.01 && worst < allowed, "{mean} {worst}");
        }
    }
}
