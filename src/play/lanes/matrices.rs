//! Posing each bone from the root outward, and measuring the shapes that hang on it.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::bounds::Bounds;
use super::drives::Drives;
use super::keys::Frames;
use super::limbs::Limbs;
use super::locals::Locals;
use super::plan::{Plan, Point};
use super::slot::Slot;
use super::triple::{Lanes, all, splat};
use super::{Extents, Part};

/// The arithmetic, for one instruction set.
pub trait Kernel {
    fn extents(&mut self, plan: &Plan, parts: &[Part], drives: &Drives) -> Extents;
}

pub fn kernel(level: Level, plan: &Plan) -> Box<dyn Kernel> {
    dispatch!(level, simd => Box::new(Matrices::new(simd, plan)) as Box<dyn Kernel>)
}

struct Matrices<S: Simd> {
    simd: S,
    limbs: Limbs,
    locals: Locals<S>,
    slots: Vec<Slot<S>>,
}

impl<S: Simd> Kernel for Matrices<S> {
    fn extents(&mut self, plan: &Plan, parts: &[Part], drives: &Drives) -> Extents {
        self.simd.vectorize(
            #[inline(always)]
            || self.over_clip(plan, parts, drives),
        )
    }
}

impl<S: Simd> Matrices<S> {
    /// The origin carries the model scale.
    fn new(simd: S, plan: &Plan) -> Self {
        let slots = vec![Slot::origin(simd, plan.scale); plan.nodes.len() + 1];
        Self { simd, limbs: Limbs::of(plan), locals: Locals::new(simd, plan), slots }
    }

    #[inline(always)]
    fn over_clip(&mut self, plan: &Plan, parts: &[Part], drives: &Drives) -> Extents {
        let simd = self.simd;
        let mut extents = Extents::of(parts);
        let mut points = Bounds::new(simd);
        let mut capsules = Bounds::new(simd);
        let is_scaled = drives.is_scaled(parts.len());
        self.locals.start(simd, drives, is_scaled);
        let mut first = 0;
        while first < extents.frames {
            self.locals.decode(simd, parts, drives, Frames { first, last: extents.frames - 1 });
            if is_scaled {
                self.pose_all(plan);
                points.join(self.scaled_points(plan));
            } else {
                self.pose_trunk();
                points.join(self.tips());
            }
            if !plan.capsules.is_empty() {
                capsules.join(self.capsules(plan, is_scaled));
            }
            first += Lanes::<S>::LEN;
        }
        points.give(&mut extents, 0);
        capsules.give(&mut extents, 1);
        extents
    }

    #[inline(always)]
    fn pose_trunk(&mut self) {
        let simd = self.simd;
        let locals = &self.locals.nodes[..];
        let slots = &mut self.slots[..=locals.len()];
        for step in &self.limbs.trunk {
            let local = &locals[step.node];
            let (above, below) = slots.split_at_mut(step.node + 1);
            let parent = &above[step.parent];
            below[0].position = parent.place(&local.translation);
            if step.turns {
                below[0].rotate(parent, &local.rotation.columns(simd));
            }
        }
    }

    #[inline(always)]
    fn pose_all(&mut self, plan: &Plan) {
        let locals = &self.locals.nodes[..plan.nodes.len()];
        let slots = &mut self.slots[..=locals.len()];
        for (index, node) in plan.nodes.iter().enumerate() {
            let local = &locals[index];
            let (above, below) = slots.split_at_mut(index + 1);
            let parent = &above[node.parent];
            below[0].position = parent.place(&local.translation);
            if node.turns {
                below[0].rotate_and_scale(parent, &local.rotation.columns(self.simd), &local.scale);
            }
        }
    }

    #[inline(always)]
    fn tips(&self) -> Bounds<S> {
        let locals = &self.locals.nodes[..];
        let slots = &self.slots[..];
        let mut bounds = Bounds::new(self.simd);
        for limb in &self.limbs.limbs {
            let mut point = splat(self.simd, limb.tip.as_ref());
            for step in &limb.steps {
                let local = &locals[step.node];
                point = match step.turns {
                    true => local.rotation.carry(self.simd, &point, &local.translation),
                    false => local.translation,
                };
            }
            bounds.add_point(slots[limb.base].place(&point), slots[limb.root].position);
        }
        bounds
    }

    #[inline(always)]
    fn scaled_points(&self, plan: &Plan) -> Bounds<S> {
        let mut bounds = Bounds::new(self.simd);
        for &Point { slot, offset } in &plan.points {
            let carrier = &self.slots[slot];
            let mut place = carrier.position;
            if let Some(offset) = offset {
                let [x, y, z] = splat(self.simd, offset.as_ref());
                let [a, b, c] = carrier.lengths();
                place = carrier.place(&[x / a.max(1e-12), y / b.max(1e-12), z / c.max(1e-12)]);
            }
            bounds.add_point(place, self.slots[plan.root_of(slot)].position);
        }
        bounds
    }

    #[inline(always)]
    fn capsules(&self, plan: &Plan, is_scaled: bool) -> Bounds<S> {
        let mut bounds = Bounds::new(self.simd);
        for (slot, capsule) in &plan.capsules {
            let carrier = &self.slots[*slot];
            let mut stretch = all(self.simd, plan.scale.abs());
            if is_scaled {
                let [a, b, c] = carrier.lengths();
                stretch = a.max(b).max(c);
            }
            let radius = stretch * capsule.radius;
            let root = self.slots[plan.root_of(*slot)].position;
            bounds.add_ball(carrier.place(&splat(self.simd, capsule.from.as_ref())), root, radius);
            bounds.add_ball(carrier.place(&splat(self.simd, capsule.to.as_ref())), root, radius);
        }
        bounds
    }
}
