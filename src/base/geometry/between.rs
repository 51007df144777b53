//! A point on the way from one to another, for loops over frames and edges.

use nalgebra::SVector;

/// nalgebra's `lerp`, which goes through a general routine that the compiler leaves as a call.
#[inline(always)]
pub fn between<const PARTS: usize>(
    from: &SVector<f32, PARTS>,
    to: &SVector<f32, PARTS>,
    share: f32,
) -> SVector<f32, PARTS> {
    let mut point = *from;
    for part in 0..PARTS {
        point.data.0[0][part] = share * to.data.0[0][part] + (1.0 - share) * from.data.0[0][part];
    }
    point
}
