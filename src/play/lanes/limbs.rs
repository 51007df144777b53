//! A quicker way to a point, for a clip that scales no bone.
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
    pub turns: bool,
}

/// A point, and the nodes that carry nothing else.
pub struct Limb {
    /// In the space of the first node, or of the base if there is none. The model scale is taken out.
    pub tip: Vec3,
    /// The outermost first.
    pub steps: Vec<Step>,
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
    pub fn of(plan: &Plan) -> Self {
        let uses = uses(plan);
        let step = |node: usize| Step { node, parent: plan.nodes[node].parent, turns: plan.nodes[node].turns };
        let mut is_of_limb = vec![false; plan.nodes.len()];
        let mut limbs = Vec::new();
        for point in &plan.points {
            let mut steps = Vec::new();
            let mut base = point.slot;
            while base > 0 && uses[base] == 1 {
                let node = base - 1;
                is_of_limb[node] = true;
                steps.push(step(node));
                base = plan.nodes[node].parent;
            }
            let tip = point.offset.unwrap_or_default() / plan.scale.abs().max(1e-12);
            limbs.push(Limb { tip, steps, base, root: plan.root_of(point.slot) });
        }
        let trunk = (0..plan.nodes.len()).filter(|node| !is_of_limb[*node]).map(step).collect();
        Self { limbs, trunk }
    }
}
