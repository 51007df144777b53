//! Which bones a question needs, and in what order.

use crate::base::geometry::Capsule;
use crate::base::order::Order;
use crate::base::units::{BoneIndex, Vec3};
use crate::format::omo::Wanted;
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

/// A track of a clip, and the node that it drives.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub track: usize,
    pub node: usize,
    pub wanted: Wanted,
    /// Its translation matters. That of a root which carries every shape does not, as they are measured from it.
    pub shifts: bool,
    /// For the channels that the track lacks.
    pub rest: Transform,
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
    root_carries_all: bool,
    pub(super) scale: f32,
    /// Some bone whose axes are used has a scale of its own.
    pub(super) is_scaled_at_rest: bool,
    /// The hashes that tracks know bones by, sorted, each with its node. Of bones that share a hash, only one is driven.
    by_hash: Vec<(u32, usize)>,
}

/// These bones and all above them, the shallowest first.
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

/// Whether every probe that is on a bone is on this one or below it.
fn carries_all(skeleton: &Skeleton, carrier: BoneIndex, probes: &[(Anchor, Probe)]) -> bool {
    probes.iter().all(|(anchor, _)| match *anchor {
        Anchor::Origin => true,
        Anchor::Bone(bone) => skeleton.lineage(bone).any(|above| above == carrier),
    })
}

impl Plan {
    pub fn new(skeleton: &Skeleton, root: Option<BoneIndex>, scale: f32, probes: &[(Anchor, Probe)]) -> Self {
        let root_carries_all = root.is_some_and(|root| carries_all(skeleton, root, probes));
        let root = root.map_or(Anchor::Origin, Anchor::Bone);
        let mut anchors = vec![root];
        anchors.extend(probes.iter().map(|(anchor, _)| *anchor));

        let mut plan = Self { scale, root_carries_all, ..Self::default() };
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
        plan.is_scaled_at_rest = plan.nodes.iter().any(|node| node.turns && node.rest.scale != Vec3::repeat(1.0));
        plan
    }

    /// The slot that a shape on this one is measured from. What hangs on the origin does not travel with the root.
    #[inline(always)]
    pub(super) fn root_of(&self, slot: usize) -> usize {
        if slot == 0 { 0 } else { self.root }
    }

    /// Of a clip's track that has this hash, if it drives a node.
    pub(super) fn link(&self, track: usize, hash: u32) -> Option<Link> {
        let place = self.by_hash.binary_search_by_key(&hash, |(hash, _)| *hash).ok()?;
        let (_, node) = self.by_hash[place];
        let Node { rest, turns, .. } = self.nodes[node];
        let wanted = if turns { Wanted::All } else { Wanted::Translation };
        let is_root = node + 1 == self.root;
        Some(Link { track, node, wanted, shifts: !(is_root && self.root_carries_all), rest })
    }

    /// Notes that something hangs off this slot's axes.
    fn turn(&mut self, slot: usize) {
        if slot > 0 {
            self.nodes[slot - 1].turns = true;
        }
    }
}
