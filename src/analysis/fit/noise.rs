//! How much of what a model leaves unexplained is noise.

use crate::base::order::Order;
use crate::format::trace::Row;

/// The finest difference in position that the search and an f32 can be trusted with.
const FINEST: f64 = 2e-4;

/// On one row, each fighter's recorded x less the modelled, positive away from the other.
pub type Residual = [f64; 2];

pub fn squares(residuals: &[Residual]) -> f64 {
    residuals.as_flattened().iter().map(|residual| residual * residual).sum()
}

pub fn root_mean_square(residuals: &[Residual]) -> f64 {
    (squares(residuals) / residuals.as_flattened().len() as f64).sqrt()
}

/// How much each residual repeats the one before, from 0 for pure noise to 1 for a steady offset.
fn persistence(residuals: &[Residual]) -> f64 {
    let products: f64 = residuals.array_windows().map(|[a, b]| a[0] * b[0] + a[1] * b[1]).sum();
    (products / squares(residuals).max(f64::MIN_POSITIVE)).clamp(0.0, 0.99)
}

/// The size of the noise alone. A wrong formula leaves smooth residuals, which second differences mostly cancel.
fn jitter(residuals: &[Residual]) -> f64 {
    /// The median second difference of normal noise, in standard deviations: 0.6745 × √6.
    const MEDIAN: f64 = 1.652;
    let mut bends = Vec::new();
    for [before, now, after] in residuals.array_windows() {
        for who in 0..2 {
            bends.push((before[who] - 2.0 * now[who] + after[who]).abs());
        }
    }
    bends.order_by(f64::total_cmp);
    bends.get(bends.len() / 2).map_or(0.0, |median| median / MEDIAN)
}

fn are_multiples(rows: &[Row], step: f64) -> bool {
    rows.iter().flat_map(|row| row.x).all(|x| (x / step - (x / step).round()).abs() < 1e-4)
}

/// The step to which positions were rounded, or 0 if they were not.
pub fn resolution(rows: &[Row]) -> f64 {
    [1.0, 0.1, 0.01, 0.001].into_iter().find(|step| are_multiples(rows, *step)).unwrap_or(0.0)
}

/// The noise is what the best model leaves, after a rate and two starts for each take.
pub fn variance(best: &[Residual], takes: usize, resolution: f64) -> f64 {
    let free = (2 * best.len()).saturating_sub(2 * takes + 1).max(1);
    // Residuals that repeat each other are worth fewer than their count.
    let repeats = persistence(best);
    let measured = squares(best) / free as f64 * (1.0 + repeats) / (1.0 - repeats);
    let of_rounding = resolution * resolution / 12.0;
    measured.max(of_rounding).max(FINEST * FINEST)
}

/// Whether a model is off by more than noise and rounding explain.
pub fn is_poor(residuals: &[Residual], resolution: f64) -> bool {
    root_mean_square(residuals) > 4.0 * jitter(residuals) + (resolution / 2.0).max(0.02)
}
