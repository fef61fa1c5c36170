//! A figure, and how sure it is.

use std::f64::consts::LN_10;

use serde::Serialize;

/// The Elo points in one unit of log-odds: 400 points are odds of ten to one.
pub(super) const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// The standard errors to each side of a 95% interval.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}
