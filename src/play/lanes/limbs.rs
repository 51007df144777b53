//! A quick way to a point.
//!
//! Turning one point costs half as much as turning a bone's axes. So where nothing else hangs on a run of bones, as on
//! an arm, the point is carried inward along it, and only the trunk is posed.

use super::plan::Plan;
use crate::base::units::Vec3;

/// What the inner loops need of a node.
#[derive(Clone, Copy)]
pub struct Step {
    pub node: usize,
    pub parent: usize,
}

/// Where a point is, in the space of the first node that carries it, or of the limb's base if none does.
#[derive(Clone, Copy)]
pub enum Tip {
    /// At the base itself.
    Base,
    /// Where this node is.
    Node(usize),
    /// Along axes of unit length.
    Offset(Vec3),
}

/// A point, and the nodes that carry nothing else.
pub struct Limb {
    pub tip: Tip,
    /// The outermost first.
    pub carriers: Vec<usize>,
    /// The slot that they hang from.
    pub base: usize,
    /// The slot that the point is measured from.
    pub root: usize,
}

pub struct Limbs {
    /// One for each point.
    pub limbs: Vec<Limb>,
    /// The other nodes, parents before children.
    pub trunk: Vec<Step>,
}

/// For each slot, how many things need its pose.
fn uses(plan: &Plan) -> Vec<usize> {
    let mut uses = vec![0; plan.nodes.len() + 1];
    uses[plan.root] += 1;
    for node in &plan.nodes {
        uses[node.parent] += 1;
    }
    for point in &plan.points {
        uses[point.slot] += 1;
    }
    for (slot, _) in &plan.capsules {
        uses[*slot] += 1;
    }
    uses
}

impl Limbs {
    /// In a clip that scales a bone, an offset needs the lengths of its own bone's axes, so that bone is of the trunk.
    pub fn of(plan: &Plan, is_scaled: bool) -> Self {
        let uses = uses(plan);
        let mut is_of_limb = vec![false; plan.nodes.len()];
        let mut limbs = Vec::new();
        for point in &plan.points {
            let mut carriers = Vec::new();
            let mut base = point.slot;
            while base > 0 && uses[base] == 1 && !(is_scaled && point.offset.is_some()) {
                let node = base - 1;
                is_of_limb[node] = true;
                carriers.push(node);
                base = plan.nodes[node].parent;
            }
            let tip = match point.offset {
                Some(offset) if is_scaled => Tip::Offset(offset),
                Some(offset) => Tip::Offset(offset / plan.scale.abs().max(1e-12)),
                None if carriers.is_empty() => Tip::Base,
                None => Tip::Node(carriers.remove(0)),
            };
            limbs.push(Limb { tip, carriers, base, root: plan.root_of(point.slot) });
        }
        let step = |node: usize| Step { node, parent: plan.nodes[node].parent };
        let trunk = (0..plan.nodes.len()).filter(|node| !is_of_limb[*node]).map(step).collect();
        Self { limbs, trunk }
    }
}
