//! Each bone's place within its parent's, for a batch of frames.

use fearless_simd::{Simd, prelude::*};

use super::keys::{Ranged, Records};
use super::rotation::Rotation;
use super::triple::{Triple, all, splat};
use crate::format::omo::{Channel, Track};
use crate::model::skeleton::Transform;

#[derive(Clone, Copy)]
pub struct Local<S: Simd> {
    pub translation: Triple<S>,
    pub rotation: Rotation<S>,
    pub scale: Triple<S>,
}

/// The channels that one part's keys move, each with its node.
#[derive(Default)]
pub struct Moving {
    pub translations: Vec<(usize, Ranged)>,
    pub rotations: Vec<(usize, Ranged)>,
    pub scales: Vec<(usize, Ranged)>,
    pub rare: Vec<(usize, Rare)>,
}

/// A channel in another encoding than the usual one, with where its keys start in a record.
#[derive(Clone, Copy)]
pub enum Rare {
    FloatTranslation(usize),
    FloatRotation(usize),
    PackedRotation(usize),
}

impl<S: Simd> Local<S> {
    /// The same on every frame.
    #[inline(always)]
    pub fn still(simd: S, Transform { translation, rotation, scale }: &Transform) -> Self {
        Self {
            translation: splat(simd, translation.as_ref()),
            rotation: Rotation::still(simd, rotation.coords.as_ref()),
            scale: splat(simd, scale.as_ref()),
        }
    }
}

impl Rare {
    /// A track of this channel alone.
    pub fn track(self) -> Track {
        match self {
            Self::FloatTranslation(at) => Track { translation: Channel::Floats { at }, ..Track::EMPTY },
            Self::FloatRotation(at) => Track { rotation: Channel::Floats { at }, ..Track::EMPTY },
            Self::PackedRotation(at) => Track { rotation: Channel::Packed { at }, ..Track::EMPTY },
        }
    }
}

impl Moving {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.translations.clear();
        self.rotations.clear();
        self.scales.clear();
        self.rare.clear();
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rotations.is_empty() && self.translations.is_empty() && self.scales.is_empty() && self.rare.is_empty()
    }

    /// Sets them to their values in these records.
    #[inline(always)]
    pub fn decode<S: Simd>(&self, simd: S, records: &Records<S>, nodes: &mut [Local<S>]) {
        let mut least = all(simd, 0.0);
        for (node, ranged) in &self.rotations {
            let xyz = records.decode(ranged);
            let w_squared = Rotation::<S>::w_squared(simd, &xyz);
            least = least.min(w_squared);
            nodes[*node].rotation = Rotation { xyz, w: w_squared.sqrt() };
        }
        for (node, ranged) in &self.translations {
            nodes[*node].translation = records.decode(ranged);
        }
        for (node, ranged) in &self.scales {
            nodes[*node].scale = records.decode(ranged);
        }
        // Keys that are too long for a unit quaternion are rare, so they are looked for once and mended afterwards.
        if least.simd_lt(0.0).any_true() {
            for (node, _) in &self.rotations {
                nodes[*node].rotation.rebuild_w(simd);
            }
        }
        for (node, rare) in &self.rare {
            let local = &mut nodes[*node];
            match *rare {
                Rare::FloatTranslation(at) => {
                    let [x, y] = records.floats(at);
                    let [_, z] = records.floats(at + 4);
                    local.translation = [x, y, z];
                }
                Rare::FloatRotation(at) => {
                    let [x, y] = records.floats(at);
                    let [z, w] = records.floats(at + 8);
                    local.rotation = Rotation::normalised(simd, [x, y, z], w);
                }
                Rare::PackedRotation(at) => local.rotation = records.unpack(at),
            }
        }
    }
}
