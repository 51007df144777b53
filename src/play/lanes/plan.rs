//! Which bones a question needs, and in what order.

use crate::base::geometry::Capsule;
use crate::base::order::Order;
use crate::base::units::{BoneIndex, Vec3};
use crate::model::skeleton::{Anchor, Bone, Skeleton, Transform};

pub const GROUPS: usize = 2;

/// A shape whose extent is wanted, in its bone's space. Points make group 0 and capsules group 1.
#[derive(Clone, Copy)]
pub enum Probe {
    /// Placed along the bone's unit axes.
    Point(Vec3),
    /// Stretched with the bone.
    Capsule(Capsule),
}

pub(super) struct Node {
    /// A slot: 0 is the fighter's origin, and node n is slot n + 1.
    pub parent: usize,
    pub rest: Transform,
    /// Something hangs off its axes. Otherwise its position is enough, and its rotation is never decoded.
    pub turns: bool,
}

pub(super) struct Point {
    pub slot: usize,
    /// `None` for the bone's own position, which needs no axes.
    pub offset: Option<Vec3>,
}

#[derive(Default)]
pub struct Plan {
    /// Parents before children.
    pub(super) nodes: Vec<Node>,
    pub(super) points: Vec<Point>,
    /// Each with its slot.
    pub(super) capsules: Vec<(usize, Capsule)>,
    /// The slot whose position is the fighter's travel.
    pub(super) root: usize,
    pub(super) scale: f32,
    /// The hashes that tracks know bones by, sorted, each with its node. Of bones that share a hash, only one is driven.
    by_hash: Vec<(u32, usize)>,
}

/// These bones and all above them, the shallowest first. Neighbours then seldom wait for each other.
fn by_depth(skeleton: &Skeleton, anchors: &[Anchor]) -> Vec<BoneIndex> {
    let mut is_taken = vec![false; skeleton.bones().len()];
    let mut bones = Vec::new();
    for anchor in anchors {
        let Anchor::Bone(lowest) = *anchor else { continue };
        for bone in skeleton.lineage(lowest) {
            if !std::mem::replace(&mut is_taken[bone.0], true) {
                bones.push(bone);
            }
        }
    }
    bones.order_by_key(|bone| skeleton.lineage(*bone).count());
    bones
}

impl Plan {
    pub fn new(skeleton: &Skeleton, root: Option<BoneIndex>, scale: f32, probes: &[(Anchor, Probe)]) -> Self {
        let root = root.map_or(Anchor::Origin, Anchor::Bone);
        let mut anchors = vec![root];
        anchors.extend(probes.iter().map(|(anchor, _)| *anchor));

        let mut plan = Self { scale, ..Self::default() };
        let mut slots = vec![0; skeleton.bones().len()];
        for index in by_depth(skeleton, &anchors) {
            let &Bone { parent, hash, rest, .. } = skeleton.bone(index);
            let parent = parent.map_or(0, |parent| slots[parent.0]);
            plan.turn(parent);
            if skeleton.with_hash(hash) == Some(index) {
                plan.by_hash.push((hash, plan.nodes.len()));
            }
            plan.nodes.push(Node { parent, rest, turns: false });
            slots[index.0] = plan.nodes.len();
        }
        plan.by_hash.sort_unstable();

        let slot_of = |anchor| match anchor {
            Anchor::Origin => 0,
            Anchor::Bone(BoneIndex(bone)) => slots[bone],
        };
        plan.root = slot_of(root);
        for &(anchor, probe) in probes {
            let slot = slot_of(anchor);
            match probe {
                Probe::Point(offset) if offset == Vec3::zeros() => plan.points.push(Point { slot, offset: None }),
                Probe::Point(offset) => {
                    plan.points.push(Point { slot, offset: Some(offset) });
                    plan.turn(slot);
                }
                Probe::Capsule(capsule) => {
                    plan.capsules.push((slot, capsule));
                    plan.turn(slot);
                }
            }
        }
        plan
    }

    /// The slot that a shape on this one is measured from. What hangs on the origin does not travel with the root.
    #[inline(always)]
    pub(super) fn root_of(&self, slot: usize) -> usize {
        if slot == 0 { 0 } else { self.root }
    }

    /// The node that a track with this hash drives.
    pub(super) fn driven_by(&self, hash: u32) -> Option<usize> {
        let place = self.by_hash.binary_search_by_key(&hash, |(hash, _)| *hash).ok()?;
        let (_, node) = self.by_hash[place];
        Some(node)
    }

    /// Notes that something hangs off this slot's axes.
    fn turn(&mut self, slot: usize) {
        if slot > 0 {
            self.nodes[slot - 1].turns = true;
        }
    }
}
