//! The way of a diamond's bottom vertex: along floors, and never through the front of an edge.

use std::cmp::Ordering;

use super::{Footing, Passage, TOUCH, clearance};
use crate::base::geometry::between;
use crate::base::units::Vec2;
use crate::model::stage::EdgeKind;

/// The places of a floor's two ends.
const LEFT: usize = 0;
const RIGHT: usize = 1;

/// Where a straight path goes through the front of an edge.
struct Crossing {
    edge: usize,
    is_floor: bool,
    /// Of the path, from 0 to 1.
    share: f32,
    point: Vec2,
}

impl Crossing {
    /// The earlier comes first, and at a corner the floor.
    fn order(&self, other: &Self) -> Ordering {
        self.share.total_cmp(&other.share).then(other.is_floor.cmp(&self.is_floor))
    }
}

impl Passage<'_> {
    /// Where the feet stop if a straight path would take them through an edge, other than those stood on.
    pub(super) fn stopped(&mut self, from: Footing, to: Footing) -> Option<Footing> {
        let crossings = self.near.iter().filter_map(|index| self.crossing(*index, from, to));
        let first = crossings.min_by(Crossing::order)?;
        let edge = &self.stage.edges[first.edge];
        self.met.wall |= edge.kind == EdgeKind::Wall;
        self.met.ceiling |= edge.kind == EdgeKind::Ceiling;
        if !first.is_floor {
            return Some(from);
        }
        let x = first.point.x.clamp(edge.ends[LEFT].x, edge.ends[RIGHT].x);
        Some(edge.floor_at(x).map_or(from, |y| Footing::on(first.edge, Vec2::new(x, y))))
    }

    fn crossing(&self, index: usize, from: Footing, to: Footing) -> Option<Crossing> {
        let edge = &self.stage.edges[index];
        let is_floor = edge.kind == EdgeKind::Floor;
        let may_land = is_floor && from.floor.is_none();
        let lets_through = edge.drop_through && (self.mover.through_platforms || !may_land);
        if lets_through || from.floor == Some(index) || to.floor == Some(index) {
            return None;
        }

        let start = clearance(edge, from.at);
        let end = clearance(edge, to.at);
        // Feet that slide down a steep slope lie on its very line, where rounding must not hold them.
        let depth = if may_land { 0.0 } else { -TOUCH / 2.0 };
        let goes_through_line = start >= -TOUCH && end < depth && end < start;
        if !goes_through_line {
            return None;
        }

        let share = (start / (start - end)).clamp(0.0, 1.0);
        let point = between(&from.at, &to.at, share);
        let [first, second] = edge.ends;
        let along = second - first;
        let past_end = (point - between(&first, &second, 0.5)).dot(&along).abs() / along.norm() - along.norm() / 2.0;
        // A floor reaches a little past its ends, and a wall stops a little short, so that feet pass over a seam.
        let reach = if is_floor {
            TOUCH
        } else if from.floor.is_some() {
            -10.0 * TOUCH
        } else {
            0.0
        };
        (past_end <= reach).then_some(Crossing { edge: index, is_floor, share, point })
    }

    /// Along joined floors to `x`, and at their end either stopping or going off, level.
    pub(super) fn along_floors(&mut self, mut floor: usize, x: f32) -> Footing {
        loop {
            let edge = &self.stage.edges[floor];
            if let Some(y) = edge.floor_at(x) {
                return Footing::on(floor, Vec2::new(x, y));
            }
            let goes_right = x > edge.ends[RIGHT].x;
            let (far_end, near_end) = if goes_right { (RIGHT, LEFT) } else { (LEFT, RIGHT) };
            let Some(next) = self.stage.next_floor(floor, far_end) else {
                let corner = edge.ends[far_end];
                let stops = if goes_right { self.mover.stops.right } else { self.mover.stops.left };
                self.met.edge |= stops;
                return if stops { Footing::on(floor, corner) } else { Footing::in_air(Vec2::new(x, corner.y)) };
            };
            // Joined ends may lie a hair apart, with `x` between them.
            let start = self.stage.edges[next].ends[near_end];
            if (x > start.x) != goes_right {
                return Footing::on(next, start);
            }
            floor = next;
        }
    }
}
