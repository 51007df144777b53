//! Searches along one number. A cap makes the costs flat in places and kinked in others, so neither uses a slope.

const HALVINGS: usize = 14;

/// Where `cost` is least: the best point of an even grid, and then of ever smaller steps round it.
pub fn least([low, high]: [f64; 2], steps: usize, cost: impl Fn(f64) -> f64) -> f64 {
    let better = |best: (f64, f64), at: f64| Some((at, cost(at))).filter(|tried| tried.1 < best.1).unwrap_or(best);
    let mut step = (high - low) / steps as f64;
    let mut best = (0..=steps).map(|index| low + step * index as f64).fold((low, f64::INFINITY), better);
    for _ in 0..HALVINGS {
        step /= 2.0;
        best = [best.0 - step, best.0 + step].map(|at| at.clamp(low, high)).into_iter().fold(best, better);
    }
    best.0
}

/// Where `holds` stops being true between `inside` and `end`; `None` if it is still true there.
pub fn boundary(mut inside: f64, mut end: f64, holds: impl Fn(f64) -> bool) -> Option<f64> {
    if holds(end) {
        return None;
    }
    for _ in 0..HALVINGS + 4 {
        let middle = inside.midpoint(end);
        *(if holds(middle) { &mut inside } else { &mut end }) = middle;
    }
    Some(end)
}
