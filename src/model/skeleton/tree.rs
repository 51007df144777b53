//! A checked skeleton: no cycles and no bad parents, so that posing is a plain loop.

use super::{Matrix, Pose, Transform};
use crate::base::diagnostic::{Error, Result};
use crate::base::geometry::product;
use crate::base::limits;
use crate::base::units::BoneIndex;

#[derive(Clone, Debug)]
pub struct Bone {
    pub name: String,
    pub parent: Option<BoneIndex>,
    /// What a clip's track knows the bone by.
    pub hash: u32,
    pub rest: Transform,
}

#[derive(Clone, Debug)]
pub struct Skeleton {
    bones: Vec<Bone>,
    /// Parents before children. Files group bones by type, so their own order does not promise that.
    order: Vec<BoneIndex>,
    /// Sorted. Of bones that share a hash, only the first is here.
    by_hash: Vec<HashedBone>,
}

#[derive(Clone, Copy, Debug)]
struct HashedBone {
    hash: u32,
    bone: BoneIndex,
}

/// Every bone after its parent, or else the first bone whose parents form a cycle.
fn parents_first(bones: &[Bone]) -> Result<Vec<BoneIndex>, BoneIndex> {
    let mut order = Vec::with_capacity(bones.len());
    let mut is_placed = vec![false; bones.len()];
    for lowest in (0..bones.len()).map(BoneIndex) {
        let start = order.len();
        let mut next = Some(lowest);
        while let Some(bone) = next.filter(|bone| !is_placed[bone.0]) {
            if order.len() == bones.len() {
                return Err(lowest);
            }
            order.push(bone);
            next = bones[bone.0].parent;
        }
        order[start..].reverse();
        for bone in &order[start..] {
            is_placed[bone.0] = true;
        }
    }
    Ok(order)
}

impl Skeleton {
    /// `fault` makes the error for a bone, by its index, so that each format can say where that bone is.
    pub fn new(bones: Vec<Bone>, fault: impl Fn(usize, String) -> Error) -> Result<Self> {
        limits::BONES.check(bones.len())?;
        for (index, bone) in bones.iter().enumerate() {
            if !bone.rest.matrix().iter().all(|value| value.abs() < 1e9) {
                return Err(fault(index, format!("bone `{}` rests at a value that is not a usable number", bone.name)));
            }
            if let Some(BoneIndex(parent)) = bone.parent
                && parent >= bones.len()
            {
                let cause = format!("bone `{}` has parent {parent}, but there are {} bones", bone.name, bones.len());
                return Err(fault(index, cause));
            }
        }
        let order = parents_first(&bones).map_err(|BoneIndex(index)| {
            fault(index, format!("the parents of bone `{}` form a cycle", bones[index].name))
        })?;

        let hashed = |(index, bone): (usize, &Bone)| HashedBone { hash: bone.hash, bone: BoneIndex(index) };
        let mut by_hash: Vec<_> = bones.iter().enumerate().map(hashed).collect();
        by_hash.sort_unstable_by_key(|entry| (entry.hash, entry.bone));
        by_hash.dedup_by_key(|entry| entry.hash);
        Ok(Self { bones, order, by_hash })
    }

    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    pub fn bone(&self, index: BoneIndex) -> &Bone {
        &self.bones[index.0]
    }

    pub fn named(&self, name: &str) -> Option<BoneIndex> {
        let exact = self.bones.iter().position(|bone| bone.name == name);
        exact.or_else(|| self.bones.iter().position(|bone| bone.name.eq_ignore_ascii_case(name))).map(BoneIndex)
    }

    pub fn with_hash(&self, hash: u32) -> Option<BoneIndex> {
        let at = self.by_hash.binary_search_by_key(&hash, |entry| entry.hash).ok()?;
        Some(self.by_hash[at].bone)
    }

    /// A bone, then its parent, and so on up to its root.
    pub fn lineage(&self, bone: BoneIndex) -> impl Iterator<Item = BoneIndex> {
        std::iter::successors(Some(bone), |bone| self.bone(*bone).parent)
    }

    pub fn rest(&self) -> Pose {
        Pose(self.bones.iter().map(|bone| bone.rest).collect())
    }

    /// Each bone's matrix in model space. Scale is inherited in full.
    pub fn world(&self, pose: &Pose) -> Vec<Matrix> {
        let mut world = vec![Matrix::identity(); self.bones.len()];
        for &BoneIndex(bone) in &self.order {
            let local = pose.0[bone].matrix();
            world[bone] = match self.bones[bone].parent {
                Some(BoneIndex(parent)) => product(&world[parent], &local),
                None => local,
            };
        }
        world
    }
}
