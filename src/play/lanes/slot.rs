//! A posed bone with a frame in each lane.

use fearless_simd::{Simd, prelude::*};

use super::locals::Local;
use super::triple::{Lanes, Triple, add_dot, all, dot, product, splat};

/// Rows of a bone's matrix. Each depends only on the same row of its parent's, and an extent is seen from the side, so
/// the row for depth is worked out only where it is needed to find how long the bone's axes are.
#[derive(Clone, Copy)]
pub struct Slot<S: Simd> {
    pub position: Place<S>,
    /// How far each of its three axes goes forward.
    forward: Triple<S>,
    up: Triple<S>,
    depth: Triple<S>,
}

/// A place as it is seen from the side.
#[derive(Clone, Copy)]
pub struct Place<S: Simd> {
    pub forward: Lanes<S>,
    pub up: Lanes<S>,
}

#[inline(always)]
fn turned<S: Simd>(row: &Triple<S>, columns: &[Triple<S>; 3]) -> Triple<S> {
    [dot::<S>(row, &columns[0]), dot::<S>(row, &columns[1]), dot::<S>(row, &columns[2])]
}

impl<S: Simd> Slot<S> {
    /// The fighter's own space, in which z is forward.
    pub fn origin(simd: S, scale: f32) -> Self {
        Self {
            position: Place { forward: all(simd, 0.0), up: all(simd, 0.0) },
            forward: splat(simd, &[0.0, 0.0, scale]),
            up: splat(simd, &[0.0, scale, 0.0]),
            depth: splat(simd, &[scale, 0.0, 0.0]),
        }
    }

    /// Where a point in the bone's space is.
    #[inline(always)]
    pub fn place(&self, point: &Triple<S>) -> Place<S> {
        Place {
            forward: add_dot::<S>(self.position.forward, &self.forward, point),
            up: add_dot::<S>(self.position.up, &self.up, point),
        }
    }

    /// The lengths of its three axes. It needs the row for depth.
    #[inline(always)]
    pub fn lengths(&self) -> Triple<S> {
        let x = [self.forward[0], self.up[0], self.depth[0]];
        let y = [self.forward[1], self.up[1], self.depth[1]];
        let z = [self.forward[2], self.up[2], self.depth[2]];
        [dot::<S>(&x, &x).sqrt(), dot::<S>(&y, &y).sqrt(), dot::<S>(&z, &z).sqrt()]
    }

    /// The point in the bone's space that lies so far along each of its axes, however long they are.
    #[inline(always)]
    pub fn unscaled(&self, &[x, y, z]: &Triple<S>) -> Triple<S> {
        let [a, b, c] = self.lengths();
        [x / a.max(1e-12), y / b.max(1e-12), z / c.max(1e-12)]
    }

    /// In a clip that scales no bone. Its row for depth means nothing.
    #[inline(always)]
    pub fn child(&self, simd: S, local: &Local<S>) -> Self {
        let columns = local.rotation.columns(simd);
        Self {
            position: self.place(&local.translation),
            forward: turned::<S>(&self.forward, &columns),
            up: turned::<S>(&self.up, &columns),
            depth: self.depth,
        }
    }

    #[inline(always)]
    pub fn scaled_child(&self, simd: S, local: &Local<S>) -> Self {
        let columns = local.rotation.columns(simd);
        Self {
            position: self.place(&local.translation),
            forward: product::<S>(&turned::<S>(&self.forward, &columns), &local.scale),
            up: product::<S>(&turned::<S>(&self.up, &columns), &local.scale),
            depth: product::<S>(&turned::<S>(&self.depth, &columns), &local.scale),
        }
    }

    #[inline(always)]
    pub fn set_all_but_depth(&mut self, other: &Self) {
        self.position = other.position;
        self.forward = other.forward;
        self.up = other.up;
    }
}
