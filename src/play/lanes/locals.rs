//! Each bone's place within its parent's, for a batch of frames.
//!
//! What never moves is set once for a clip, and the rest is sorted by its encoding. Each loop over a batch then does one
//! thing, with nothing for the processor to guess or wait for.

use fearless_simd::Simd;

use super::Part;
use super::keys::{Frames, Ranged, Records};
use super::plan::Plan;
use super::rotation::Rotation;
use super::tracks::Drives;
use super::triple::{Triple, all, splat};
use crate::format::omo::Channel;

#[derive(Clone, Copy)]
pub struct Local<S: Simd> {
    pub translation: Triple<S>,
    pub rotation: Rotation<S>,
    /// Set only in a clip that scales some bone.
    pub scale: Triple<S>,
}

/// The channels that one part's keys move, each with its node.
#[derive(Default)]
struct Moving {
    translations: Vec<(usize, Ranged)>,
    rotations: Vec<(usize, Ranged)>,
    scales: Vec<(usize, Ranged)>,
    rare: Vec<(usize, Rare)>,
}

/// A channel in another encoding than the usual one, with where its keys start in a record.
enum Rare {
    FloatTranslation(usize),
    FloatRotation(usize),
    PackedRotation(usize),
}

pub struct Locals<S: Simd> {
    /// One for each node.
    pub nodes: Vec<Local<S>>,
    /// One for each part.
    moving: Vec<Moving>,
}

impl Moving {
    #[inline(always)]
    fn clear(&mut self) {
        self.translations.clear();
        self.rotations.clear();
        self.scales.clear();
        self.rare.clear();
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.rotations.is_empty() && self.translations.is_empty() && self.scales.is_empty() && self.rare.is_empty()
    }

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
        Self { nodes: vec![local; plan.nodes.len()], moving: Vec::new() }
    }

    /// Readies a clip that has this many parts, and tells whether it scales a bone whose axes are used.
    #[inline(always)]
    pub fn start(&mut self, simd: S, plan: &Plan, drives: &Drives, parts: usize) -> bool {
        if self.moving.len() < parts {
            self.moving.resize_with(parts, Moving::default);
        }
        for moving in &mut self.moving[..parts] {
            moving.clear();
        }
        let mut is_scaled = false;
        for (index, node) in plan.nodes.iter().enumerate() {
            let (part, track) = drives.of(index);
            let local = &mut self.nodes[index];
            let moving = &mut self.moving[part];
            match track.translation {
                Channel::Fixed(ref value) => local.translation = splat(simd, value),
                Channel::Ranged { base, span, at } => moving.translations.push((index, Ranged::new(base, span, at))),
                Channel::Floats { at } => moving.rare.push((index, Rare::FloatTranslation(at))),
                _ => local.translation = splat(simd, node.rest.translation.as_ref()),
            }
            if !node.turns {
                continue;
            }
            match track.rotation {
                Channel::Absent => {
                    let &[x, y, z, w] = node.rest.rotation.coords.as_ref();
                    local.rotation = Rotation { xyz: splat(simd, &[x, y, z]), w: all(simd, w) };
                }
                Channel::Fixed(ref xyz) => local.rotation = Rotation::rebuilt(simd, splat(simd, xyz)),
                Channel::Ranged { base, span, at } => moving.rotations.push((index, Ranged::new(base, span, at))),
                Channel::RangedZ { base, span, at } => moving.rotations.push((index, Ranged::about_z(base, span, at))),
                Channel::Floats { at } => moving.rare.push((index, Rare::FloatRotation(at))),
                Channel::Packed { at } => moving.rare.push((index, Rare::PackedRotation(at))),
            }
            is_scaled |= node.is_scaled_by(track);
        }
        if is_scaled {
            self.start_scales(simd, plan, drives);
        }
        is_scaled
    }

    #[inline(always)]
    fn start_scales(&mut self, simd: S, plan: &Plan, drives: &Drives) {
        for (index, node) in plan.nodes.iter().enumerate() {
            if !node.turns {
                continue;
            }
            let (part, track) = drives.of(index);
            match track.scale {
                Channel::Ranged { base, span, at } => {
                    self.moving[part].scales.push((index, Ranged::new(base, span, at)))
                }
                Channel::Fixed(ref factors) => self.nodes[index].scale = splat(simd, factors),
                _ => self.nodes[index].scale = splat(simd, node.rest.scale.as_ref()),
            }
        }
    }

    #[inline(always)]
    pub fn decode(&mut self, simd: S, parts: &[Part], frames: Frames) {
        for (index, part) in parts.iter().enumerate() {
            let moving = &self.moving[index];
            if !moving.is_empty() {
                moving.decode(simd, &Records::new(simd, part, frames), &mut self.nodes);
            }
        }
    }
}
