//! How the clip in hand drives each bone of a plan.
//!
//! What never moves is set once, and the rest is sorted by its encoding. Each loop over a batch of frames then does one
//! thing, with nothing for the processor to guess or wait for.

use fearless_simd::Simd;

use super::keys::{Frames, Ranged, Records};
use super::locals::{Local, Moving, Rare};
use super::plan::{Link, Plan};
use super::rotation::Rotation;
use super::triple::splat;
use crate::format::omo::{Channel, Channels, Omo};

pub struct Drives<S: Simd> {
    simd: S,
    /// One for each node.
    pub locals: Vec<Local<S>>,
    /// The clip scales some bone whose axes are used.
    pub is_scaled: bool,
    /// One for each part. Any more are left from an earlier clip.
    moving: Vec<Moving>,
    constants: Vec<f32>,
}

/// One node, as it takes the channels of its track.
struct Driven<'a, S: Simd> {
    simd: S,
    link: &'a Link,
    local: &'a mut Local<S>,
    moving: &'a mut Moving,
    is_scaled: &'a mut bool,
}

impl<S: Simd> Drives<S> {
    pub fn new(simd: S, plan: &Plan) -> Self {
        let locals = plan.nodes.iter().map(|node| Local::still(simd, &node.rest)).collect();
        Self { simd, locals, is_scaled: false, moving: Vec::new(), constants: Vec::new() }
    }

    /// Few clips scale a bone, so the scales are put back only after one that did.
    #[inline(always)]
    fn start_clip(&mut self, plan: &Plan) {
        if self.is_scaled {
            for (index, local) in self.locals.iter_mut().enumerate() {
                local.scale = splat(self.simd, plan.nodes[index].rest.scale.as_ref());
            }
        }
        self.is_scaled = plan.is_scaled_at_rest;
    }

    /// Gives a part's tracks to their nodes. The parts come in turn, and part 0 starts a clip.
    #[inline(always)]
    pub fn adopt(&mut self, plan: &Plan, part: usize, omo: &Omo, links: &[Link]) -> Option<()> {
        if part == 0 {
            self.start_clip(plan);
        }
        if part == self.moving.len() {
            self.moving.push(Moving::default());
        }
        let moving = &mut self.moving[part];
        moving.clear();
        let constants = omo.constants(&mut self.constants)?;
        for link in links {
            let local = &mut self.locals[link.node];
            let mut driven = Driven { simd: self.simd, link, local, moving, is_scaled: &mut self.is_scaled };
            omo.give_track(link.track, constants, link.wanted, &mut driven)?;
        }
        for (_, rare) in &moving.rare {
            omo.check_keys(&rare.track()).ok()?;
        }
        Some(())
    }

    /// Gives their rest pose to the nodes that no part drives.
    #[inline(always)]
    pub fn rest(&mut self, plan: &Plan, is_undriven: &[bool]) {
        for (node, is_undriven) in is_undriven.iter().enumerate() {
            if *is_undriven {
                self.locals[node] = Local::still(self.simd, &plan.nodes[node].rest);
            }
        }
    }

    /// Sets the channels that move to their values on these frames.
    #[inline(always)]
    pub fn decode(&mut self, parts: &[Omo], frames: Frames) {
        for (index, part) in parts.iter().enumerate() {
            let moving = &self.moving[index];
            if !moving.is_empty() {
                moving.decode(self.simd, &Records::new(self.simd, part, frames), &mut self.locals);
            }
        }
    }
}

impl<S: Simd> Channels for Driven<'_, S> {
    #[inline(always)]
    fn translation(&mut self, channel: Channel) {
        let Self { simd, link, local, moving, .. } = self;
        match channel {
            Channel::Fixed(value) => local.translation = splat(*simd, &value),
            Channel::Ranged { base, span, at } if link.shifts => {
                moving.translations.push((link.node, Ranged::new(base, span, at)))
            }
            Channel::Floats { at } => moving.rare.push((link.node, Rare::FloatTranslation(at))),
            _ => local.translation = splat(*simd, link.rest.translation.as_ref()),
        }
    }

    #[inline(always)]
    fn rotation(&mut self, channel: Channel) {
        let Self { simd, link, local, moving, .. } = self;
        match channel {
            Channel::Fixed(xyz) => local.rotation = Rotation::rebuilt(*simd, splat(*simd, &xyz)),
            Channel::Ranged { base, span, at } => moving.rotations.push((link.node, Ranged::new(base, span, at))),
            Channel::RangedZ { base, span, at } => moving.rotations.push((link.node, Ranged::about_z(base, span, at))),
            Channel::Floats { at } => moving.rare.push((link.node, Rare::FloatRotation(at))),
            Channel::Packed { at } => moving.rare.push((link.node, Rare::PackedRotation(at))),
            Channel::Absent => local.rotation = Rotation::still(*simd, link.rest.rotation.coords.as_ref()),
        }
    }

    #[inline(always)]
    fn scale(&mut self, channel: Channel) {
        let Self { simd, link, local, moving, is_scaled } = self;
        match channel {
            Channel::Fixed(factors @ [x, y, z]) => {
                local.scale = splat(*simd, &factors);
                **is_scaled |= x != 1.0 || y != 1.0 || z != 1.0;
            }
            Channel::Ranged { base, span, at } => {
                moving.scales.push((link.node, Ranged::new(base, span, at)));
                **is_scaled = true;
            }
            // Its rest scale is there already.
            _ => {}
        }
    }
}
