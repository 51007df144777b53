//! Moving a diamond against a stage. Its bottom vertex, TransN, decides landing; its sides and top meet walls and
//! ceilings.
//!
//! A frame's motion is cut into steps much smaller than any diamond, so nothing is passed through at speed.

mod feet;
mod room;

use std::iter::repeat_n;

use crate::base::geometry::{Rect, between};
use crate::base::units::Vec2;
use crate::model::stage::{Edge, Stage};

const STEP: f32 = 0.5;
/// No launch in the game comes near this; it bounds the steps of a frame.
const FASTEST: f32 = 500.0;
/// Closer than this is touching. It is well above the rounding of an f32 at the size of a stage.
const TOUCH: f32 = 1e-3;

/// Where something is, and the floor that it stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footing {
    pub at: Vec2,
    pub floor: Option<usize>,
}

impl Footing {
    /// On the nearest floor within a unit above or below `at`, or else in the air there.
    pub fn near(stage: &Stage, at: Vec2) -> Self {
        match stage.floor_near(at, 1.0) {
            Some((floor, place)) => Self::on(floor, place),
            None => Self::in_air(at),
        }
    }

    fn on(floor: usize, at: Vec2) -> Self {
        Self { at, floor: Some(floor) }
    }

    fn in_air(at: Vec2) -> Self {
        Self { at, floor: None }
    }
}

/// At which ends of a floor something stops, and does not go off.
#[derive(Clone, Copy, Debug)]
pub struct Stops {
    pub left: bool,
    pub right: bool,
}

impl Stops {
    pub const BOTH: Self = Self { left: true, right: true };
    pub const NEITHER: Self = Self { left: false, right: false };
}

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// The rectangle round its diamond, from its position.
    pub shape: Rect,
    pub stops: Stops,
    pub through_platforms: bool,
}

/// What a frame's motion ran into.
#[derive(Clone, Copy, Debug, Default)]
pub struct Met {
    pub wall: bool,
    pub ceiling: bool,
    /// A ceiling stopped it sideways.
    pub wedged: bool,
    pub squeezed: bool,
    /// It stopped at the end of a floor.
    pub edge: bool,
}

/// One frame's motion. On a floor only `by.x` counts, and landing ends the motion.
pub fn travel(stage: &Stage, mover: Mover, start: Footing, mut by: Vec2) -> (Footing, Met) {
    if start.floor.is_some() {
        by.y = 0.0;
    }
    let by = by.cap_magnitude(FASTEST);
    if let Some(end) = unhindered(stage, mover.shape, start, by) {
        return (end, Met::default());
    }
    let margin = 1.5 * by.norm() + mover.shape.width().max(mover.shape.top) + 1.0;
    let reach = mover.shape.moved(start.at).grown(margin);
    let near = stage.edges_near(reach);

    let count = if near.is_empty() { 1.0 } else { (by.norm() / STEP).ceil().max(1.0) };
    let steps = repeat_n(by / count, count as usize);
    let mut passage = Passage { stage, mover, near, met: Met::default() };
    let end = if start.floor.is_some() {
        steps.fold(start, |now, step| passage.step(now, step))
    } else {
        passage.fly(start, steps)
    };
    (end, passage.met)
}

/// Where the motion ends if nothing is in its way but the floor that it keeps to. Most frames are so, and need no steps.
fn unhindered(stage: &Stage, shape: Rect, start: Footing, by: Vec2) -> Option<Footing> {
    let mut end = Footing { at: start.at + by, ..start };
    if let Some(floor) = start.floor {
        end.at.y = stage.edges[floor].floor_at(end.at.x)?;
    }
    let swept = shape.moved(start.at).union(shape.moved(end.at)).grown(2.0 * STEP);
    let is_harmless =
        |index: &usize| start.floor.is_some_and(|floor| floor == *index || stage.edges[*index].drop_through);
    stage.edges_near(swept).iter().all(is_harmless).then_some(end)
}

/// How far in front of an edge's line a point is.
fn clearance(edge: &Edge, point: Vec2) -> f32 {
    let [from, to] = edge.ends;
    let along = to - from;
    along.perp(&(point - between(&from, &to, 0.5))) / along.norm()
}

/// One mover's way through the stage on one frame.
struct Passage<'a> {
    stage: &'a Stage,
    mover: Mover,
    /// The edges within reach on this frame.
    near: Vec<usize>,
    met: Met,
}

impl Passage<'_> {
    /// From a start in the air, until the steps are done or it lands.
    fn fly(&mut self, start: Footing, steps: impl Iterator<Item = Vec2>) -> Footing {
        // A diamond that has grown into a ceiling first comes out of it.
        let sunk = (-self.headroom(start.at)).clamp(0.0, self.mover.shape.top);
        let settling = repeat_n(Vec2::zeros(), (sunk / STEP) as usize);
        let mut now = start;
        for step in settling.chain(steps) {
            let next = self.step(now, step);
            // A path that bends round a corner must not seem, from one frame to the next, to have gone through it.
            if let Some(cut) = self.stopped(start, next) {
                return if cut.floor.is_some() { cut } else { now };
            }
            if next.floor.is_some() {
                return next;
            }
            now = next;
        }
        now
    }

    fn step(&mut self, from: Footing, by: Vec2) -> Footing {
        let to = match from.floor {
            Some(floor) => self.step_on_floor(from, floor, by.x),
            None => self.step_in_air(from.at, by),
        };
        match self.stopped(from, to) {
            Some(cut) if from.floor.is_none() && cut.floor.is_none() => self.round_corner(from, to.at).unwrap_or(cut),
            Some(cut) => cut,
            None => to,
        }
    }

    fn step_on_floor(&mut self, from: Footing, floor: usize, dx: f32) -> Footing {
        let dx = self.sideways(from.at, from.at.y, dx);
        let to = self.along_floors(floor, from.at.x + dx);
        if self.wedges(from.at, to.at, TOUCH / 10.0) { from } else { to }
    }

    fn step_in_air(&mut self, from: Vec2, by: Vec2) -> Footing {
        let room = self.headroom(from).max(-STEP);
        self.met.ceiling |= room < by.y;
        let y = from.y + by.y.min(room);
        let straight = Vec2::new(from.x, y);
        let to = Vec2::new(from.x + self.sideways(from, y, by.x), y);
        // A sloping ceiling gives way, as the next step goes down. The open end of one does not.
        Footing::in_air(if self.wedges(straight, to, 4.0 * STEP) { straight } else { to })
    }

    /// Where the straight way cuts a corner, one half of the step may still get the feet round it.
    fn round_corner(&mut self, from: Footing, to: Vec2) -> Option<Footing> {
        let across = Footing::in_air(Vec2::new(to.x, from.at.y));
        let upright = Footing::in_air(Vec2::new(from.at.x, to.y));
        [across, upright].into_iter().find(|half| half.at != from.at && self.stopped(from, *half).is_none())
    }
}
