//! Three-part vectors with a frame in each lane.

use fearless_simd::{Simd, prelude::*};

/// A number for each frame of a batch, which has as many as one of the processor's registers holds.
pub type Lanes<S> = <S as Simd>::f32s;
pub type Triple<S> = [Lanes<S>; 3];

/// Those of the widest registers.
pub const MOST_LANES: usize = 16;

#[inline(always)]
pub fn all<S: Simd>(simd: S, value: f32) -> Lanes<S> {
    Lanes::<S>::splat(simd, value)
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: &[f32; 3]) -> Triple<S> {
    [all(simd, value[0]), all(simd, value[1]), all(simd, value[2])]
}

#[inline(always)]
pub fn dot<S: Simd>(a: &Triple<S>, b: &Triple<S>) -> Lanes<S> {
    a[0].mul_add(b[0], a[1].mul_add(b[1], a[2] * b[2]))
}

/// `start + a · b`
#[inline(always)]
pub fn add_dot<S: Simd>(start: Lanes<S>, a: &Triple<S>, b: &Triple<S>) -> Lanes<S> {
    a[0].mul_add(b[0], a[1].mul_add(b[1], a[2].mul_add(b[2], start)))
}

/// Part by part.
#[inline(always)]
pub fn product<S: Simd>(a: &Triple<S>, b: &Triple<S>) -> Triple<S> {
    [a[0] * b[0], a[1] * b[1], a[2] * b[2]]
}
