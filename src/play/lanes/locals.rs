//! Each bone's place within its parent's, for a batch of frames.

use fearless_simd::Simd;

use super::Part;
use super::drives::{Drives, Moving, Rare};
use super::keys::{Frames, Records};
use super::plan::Plan;
use super::rotation::Rotation;
use super::triple::{Triple, all, splat};

#[derive(Clone, Copy)]
pub struct Local<S: Simd> {
    pub translation: Triple<S>,
    pub rotation: Rotation<S>,
    /// Set only in a clip that scales some bone.
    pub scale: Triple<S>,
}

pub struct Locals<S: Simd> {
    /// One for each node.
    pub nodes: Vec<Local<S>>,
}

impl Moving {
    #[inline(always)]
    fn decode<S: Simd>(&self, simd: S, records: &Records<S>, nodes: &mut [Local<S>]) {
        for (node, ranged) in &self.rotations {
            nodes[*node].rotation.xyz = records.decode(ranged);
        }
        for (node, ranged) in &self.translations {
            nodes[*node].translation = records.decode(ranged);
        }
        for (node, ranged) in &self.scales {
            nodes[*node].scale = records.decode(ranged);
        }
        for (node, _) in &self.rotations {
            let rotation = &mut nodes[*node].rotation;
            rotation.rebuild_w(simd);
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

impl<S: Simd> Locals<S> {
    pub fn new(simd: S, plan: &Plan) -> Self {
        let zeros = splat(simd, &[0.0; 3]);
        let local = Local { translation: zeros, rotation: Rotation { xyz: zeros, w: all(simd, 1.0) }, scale: zeros };
        Self { nodes: vec![local; plan.nodes.len()] }
    }

    /// Readies a clip, with the values that no keys move.
    #[inline(always)]
    pub fn start(&mut self, simd: S, drives: &Drives, is_scaled: bool) {
        for (index, still) in drives.still.iter().enumerate() {
            let local = &mut self.nodes[index];
            let [x, y, z, w] = still.rotation;
            local.translation = splat(simd, &still.translation);
            local.rotation = Rotation { xyz: splat(simd, &[x, y, z]), w: all(simd, w) };
            if is_scaled {
                local.scale = splat(simd, &still.scale);
            }
        }
    }

    #[inline(always)]
    pub fn decode(&mut self, simd: S, parts: &[Part], drives: &Drives, frames: Frames) {
        for (index, part) in parts.iter().enumerate() {
            let moving = &drives.moving[index];
            if !moving.is_empty() {
                moving.decode(simd, &Records::new(simd, part, frames), &mut self.nodes);
            }
        }
    }
}
