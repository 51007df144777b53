//! The rectangle round places that come a frame in each lane.

use fearless_simd::{Simd, prelude::*};

use super::slot::Place;
use super::triple::{Lanes, all};
use crate::base::geometry::Rect;

/// The least and greatest forward and up in each lane.
#[derive(Clone, Copy)]
pub struct Bounds<S: Simd> {
    left: Lanes<S>,
    right: Lanes<S>,
    bottom: Lanes<S>,
    top: Lanes<S>,
    /// It shows any NaN, which the edges would hide.
    sum: Lanes<S>,
    is_empty: bool,
}

impl<S: Simd> Bounds<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let far = all(simd, f32::MAX);
        Self { left: far, right: -far, bottom: far, top: -far, sum: all(simd, 0.0), is_empty: true }
    }

    #[inline(always)]
    pub fn add_point(&mut self, point: Place<S>, root: Place<S>) {
        let x = point.forward - root.forward;
        let y = point.up - root.up;
        self.add([x, x, y, y]);
    }

    #[inline(always)]
    pub fn add_ball(&mut self, centre: Place<S>, root: Place<S>, radius: Lanes<S>) {
        let x = centre.forward - root.forward;
        let y = centre.up - root.up;
        self.add([x - radius, x + radius, y - radius, y + radius]);
    }

    #[inline(always)]
    fn add(&mut self, [left, right, bottom, top]: [Lanes<S>; 4]) {
        self.left = self.left.min(left);
        self.right = self.right.max(right);
        self.bottom = self.bottom.min(bottom);
        self.top = self.top.max(top);
        self.sum += right + top;
        self.is_empty = false;
    }

    #[inline(always)]
    pub fn join(&mut self, other: Self) {
        self.left = self.left.min(other.left);
        self.right = self.right.max(other.right);
        self.bottom = self.bottom.min(other.bottom);
        self.top = self.top.max(other.top);
        self.sum += other.sum;
        self.is_empty &= other.is_empty;
    }

    /// Makes these the extent of one group of probes. `None` if they run beyond any usable number.
    #[inline(always)]
    pub fn give(self, extent: &mut Option<Rect>) -> Option<()> {
        if self.is_empty {
            return Some(());
        }
        let rect =
            Rect::new(self.left.reduce_min(), self.right.reduce_max(), self.bottom.reduce_min(), self.top.reduce_max());
        *extent = Some(rect);
        (self.sum.is_finite().all_true() && rect.width() + rect.height() < 1e9).then_some(())
    }
}
