//! Posing each bone from the root outward, and measuring the shapes that hang on it.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::Extents;
use super::bounds::Bounds;
use super::drives::Drives;
use super::keys::Frames;
use super::limbs::{Limbs, Tip};
use super::plan::{Link, Plan};
use super::slot::Slot;
use super::triple::{Lanes, all, product, splat};
use crate::format::omo::Omo;

/// The arithmetic, for one instruction set. A clip's parts are adopted in turn, and then measured.
pub trait Kernel {
    /// `None` if the part cannot be read this way.
    fn adopt(&mut self, plan: &Plan, part: usize, omo: &Omo, links: &[Link]) -> Option<()>;

    /// The first part gives the length. `is_undriven` may be empty if every node is driven. `None` if the pose runs
    /// beyond any usable number.
    fn extents(&mut self, plan: &Plan, parts: &[Omo], is_undriven: &[bool]) -> Option<Extents>;
}

pub fn kernel(level: Level, plan: &Plan) -> Box<dyn Kernel> {
    dispatch!(level, simd => Box::new(Matrices::new(simd, plan)) as Box<dyn Kernel>)
}

struct Matrices<S: Simd> {
    simd: S,
    limbs: Limbs,
    /// For a clip that scales a bone.
    scaled_limbs: Limbs,
    drives: Drives<S>,
    slots: Vec<Slot<S>>,
}

impl<S: Simd> Kernel for Matrices<S> {
    fn adopt(&mut self, plan: &Plan, part: usize, omo: &Omo, links: &[Link]) -> Option<()> {
        self.simd.vectorize(
            #[inline(always)]
            || self.drives.adopt(plan, part, omo, links),
        )
    }

    fn extents(&mut self, plan: &Plan, parts: &[Omo], is_undriven: &[bool]) -> Option<Extents> {
        self.simd.vectorize(
            #[inline(always)]
            || self.over_clip(plan, parts, is_undriven),
        )
    }
}

impl<S: Simd> Matrices<S> {
    /// The origin carries the model scale.
    fn new(simd: S, plan: &Plan) -> Self {
        Self {
            simd,
            limbs: Limbs::of(plan, false),
            scaled_limbs: Limbs::of(plan, true),
            drives: Drives::new(simd, plan),
            slots: vec![Slot::origin(simd, plan.scale); plan.nodes.len() + 1],
        }
    }

    #[inline(always)]
    fn over_clip(&mut self, plan: &Plan, parts: &[Omo], is_undriven: &[bool]) -> Option<Extents> {
        self.drives.rest(plan, is_undriven);
        let is_scaled = self.drives.is_scaled;
        let frames = parts[0].layout.frames.max(1);
        let mut points = Bounds::new(self.simd);
        let mut capsules = Bounds::new(self.simd);
        let mut first = 0;
        while first < frames {
            self.drives.decode(parts, Frames { first, last: frames - 1 });
            if is_scaled {
                self.pose_trunk(true);
                points.join(self.tips(true));
            } else {
                self.pose_trunk(false);
                points.join(self.tips(false));
            }
            if !plan.capsules.is_empty() {
                capsules.join(self.capsules(plan, is_scaled));
            }
            first += Lanes::<S>::LEN;
        }
        let mut groups = [None; _];
        points.give(&mut groups[0])?;
        capsules.give(&mut groups[1])?;
        Some(Extents { frames, groups })
    }

    /// This and `tips` are given a constant, so that each is compiled both ways with no choice inside its loops.
    #[inline(always)]
    fn pose_trunk(&mut self, is_scaled: bool) {
        let simd = self.simd;
        let limbs = if is_scaled { &self.scaled_limbs } else { &self.limbs };
        let locals = &self.drives.locals[..];
        let slots = &mut self.slots[..=locals.len()];
        // The bone that was posed last is mostly the next one's parent, and reading it back would be a wait.
        let mut last = slots[0];
        let mut last_slot = 0;
        for step in &limbs.trunk {
            if step.parent != last_slot {
                last = slots[step.parent];
            }
            last_slot = step.node + 1;
            if is_scaled {
                last = last.scaled_child(simd, &locals[step.node]);
                slots[last_slot] = last;
            } else {
                last = last.child(simd, &locals[step.node]);
                slots[last_slot].set_all_but_depth(&last);
            }
        }
    }

    #[inline(always)]
    fn tips(&self, is_scaled: bool) -> Bounds<S> {
        let limbs = if is_scaled { &self.scaled_limbs } else { &self.limbs };
        let locals = &self.drives.locals[..];
        let slots = &self.slots[..];
        let mut bounds = Bounds::new(self.simd);
        for limb in &limbs.limbs {
            let base = &slots[limb.base];
            let root = slots[limb.root].position;
            let mut point = match &limb.tip {
                Tip::Base => {
                    bounds.add_point(base.position, root);
                    continue;
                }
                Tip::Node(node) => locals[*node].translation,
                Tip::Offset(offset) if is_scaled => base.unscaled(&splat(self.simd, offset.as_ref())),
                Tip::Offset(offset) => splat(self.simd, offset.as_ref()),
            };
            for carrier in &limb.carriers {
                let local = &locals[*carrier];
                if is_scaled {
                    point = product::<S>(&point, &local.scale);
                }
                point = local.rotation.carry(self.simd, &point, &local.translation);
            }
            bounds.add_point(base.place(&point), root);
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
