//! Quaternions with a frame in each lane, and their matrices.

use fearless_simd::{Simd, prelude::*};

use super::triple::{Lanes, Triple, all, dot, product, splat};

/// A quaternion of unit length.
#[derive(Clone, Copy)]
pub struct Rotation<S: Simd> {
    pub xyz: Triple<S>,
    pub w: Lanes<S>,
}

impl<S: Simd> Rotation<S> {
    /// The same on every frame.
    #[inline(always)]
    pub fn still(simd: S, &[x, y, z, w]: &[f32; 4]) -> Self {
        Self { xyz: splat(simd, &[x, y, z]), w: all(simd, w) }
    }

    /// From parts of any length.
    #[inline(always)]
    pub fn normalised(simd: S, xyz: Triple<S>, w: Lanes<S>) -> Self {
        let length = w.mul_add(w, dot::<S>(&xyz, &xyz)).sqrt();
        let factor = all(simd, 1.0) / length.max(1e-12);
        Self { xyz: product::<S>(&xyz, &[factor; 3]), w: w * factor }
    }

    #[inline(always)]
    pub fn rebuilt(simd: S, xyz: Triple<S>) -> Self {
        let mut rotation = Self { xyz, w: all(simd, 0.0) };
        rotation.rebuild_w(simd);
        rotation
    }

    /// It is rounded step by step as the plain kernel's is. Near half a turn, the root makes much of the last bit.
    #[inline(always)]
    pub fn w_squared(simd: S, &[x, y, z]: &Triple<S>) -> Lanes<S> {
        all(simd, 1.0) - (x * x + y * y + z * z)
    }

    /// Works w out from the rest.
    #[inline(always)]
    pub fn rebuild_w(&mut self, simd: S) {
        let w_squared = Self::w_squared(simd, &self.xyz);
        // Its length is one unless the rest are too long, which is rare. A division would wait for the root.
        if w_squared.simd_ge(0.0).all_true() {
            self.w = w_squared.sqrt();
        } else {
            *self = Self::normalised(simd, self.xyz, w_squared.abs().sqrt());
        }
    }

    /// A point turned by it, and then moved.
    #[inline(always)]
    pub fn carry(&self, simd: S, &[a, b, c]: &Triple<S>, by: &Triple<S>) -> Triple<S> {
        let Self { xyz: [x, y, z], w } = *self;
        // p + 2 q × (q × p + w p)
        let u = y.mul_add(c, (-z).mul_add(b, w * a));
        let v = z.mul_add(a, (-x).mul_add(c, w * b));
        let t = x.mul_add(b, (-y).mul_add(a, w * c));
        let two = all(simd, 2.0);
        [
            y.mul_sub(t, z * v).mul_add(two, a + by[0]),
            z.mul_sub(u, x * t).mul_add(two, b + by[1]),
            x.mul_sub(v, y * u).mul_add(two, c + by[2]),
        ]
    }

    #[inline(always)]
    pub fn columns(&self, simd: S) -> [Triple<S>; 3] {
        let one = all(simd, 1.0);
        let [x, y, z] = self.xyz;
        let [x2, y2, z2] = [x + x, y + y, z + z];
        let [wx, wy, wz] = [self.w * x2, self.w * y2, self.w * z2];
        let less_xx = (-x).mul_add(x2, one);
        let less_zz = (-z).mul_add(z2, one);
        [
            [(-y).mul_add(y2, less_zz), x.mul_add(y2, wz), x.mul_sub(z2, wy)],
            [x.mul_sub(y2, wz), (-x).mul_add(x2, less_zz), y.mul_add(z2, wx)],
            [x.mul_add(z2, wy), y.mul_sub(z2, wx), (-y).mul_add(y2, less_xx)],
        ]
    }
}
