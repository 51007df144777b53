//! Upright rectangles in the side view, and the diamonds inside them.

use crate::base::units::{Facing, Vec2};

/// An upright rectangle in the side view.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Rect {
    /// The least x.
    pub left: f32,
    /// The greatest x.
    pub right: f32,
    /// The least y.
    pub bottom: f32,
    /// The greatest y.
    pub top: f32,
}

impl Rect {
    /// From its four edges.
    #[inline]
    pub fn new(left: f32, right: f32, bottom: f32, top: f32) -> Self {
        Self { left, right, bottom, top }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        Self::over(points.into_iter().map(|p| Self::new(p.x, p.x, p.y, p.y)))
    }

    pub(crate) fn over(rects: impl IntoIterator<Item = Self>) -> Option<Self> {
        rects.into_iter().reduce(Self::union)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            bottom: self.bottom.min(other.bottom),
            top: self.top.max(other.top),
        }
    }

    /// The common part. Its width or height is negative if there is none.
    #[inline]
    pub(crate) fn overlap(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            right: self.right.min(other.right),
            bottom: self.bottom.max(other.bottom),
            top: self.top.min(other.top),
        }
    }

    /// Sharing an edge counts.
    #[inline]
    pub(crate) fn touches(self, other: Self) -> bool {
        let common = self.overlap(other);
        common.width() >= 0.0 && common.height() >= 0.0
    }

    #[inline]
    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self::new(self.left + by.x, self.right + by.x, self.bottom + by.y, self.top + by.y)
    }

    /// A right-facing fighter's rectangle, for either facing.
    #[inline]
    pub(crate) fn facing(self, facing: Facing) -> Self {
        if facing == Facing::Right { self } else { Self { left: -self.right, right: -self.left, ..self } }
    }

    #[inline]
    pub(crate) fn grown(self, by: f32) -> Self {
        Self::new(self.left - by, self.right + by, self.bottom - by, self.top + by)
    }

    /// Right less left.
    #[inline]
    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    /// Top less bottom.
    #[inline]
    pub fn height(&self) -> f32 {
        self.top - self.bottom
    }

    /// Left, right, bottom, top.
    pub fn edges(&self) -> [f32; 4] {
        [self.left, self.right, self.bottom, self.top]
    }

    pub(crate) fn center(&self) -> Vec2 {
        Vec2::new(self.left + self.right, self.bottom + self.top) / 2.0
    }

    /// Clockwise from the top left.
    #[cfg(feature = "plot")]
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        [
            Vec2::new(self.left, self.top),
            Vec2::new(self.right, self.top),
            Vec2::new(self.right, self.bottom),
            Vec2::new(self.left, self.bottom),
        ]
    }

    /// Top, right, bottom and left vertices: the first and third on x = 0, the others at mid-height.
    pub(crate) fn diamond(&self) -> [Vec2; 4] {
        let middle = self.center().y;
        [
            Vec2::new(0.0, self.top),
            Vec2::new(self.right, middle),
            Vec2::new(0.0, self.bottom),
            Vec2::new(self.left, middle),
        ]
    }
}
