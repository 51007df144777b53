//! How the clip in hand drives each bone of a plan.
//!
//! What never moves is a value, and the rest is sorted by its encoding. Each loop over a batch of frames then does one
//! thing, with nothing for the processor to guess or wait for.

use super::keys::Ranged;
use super::plan::{Node, Plan};
use crate::format::omo::{Channel, Channels, Track};

const UNSCALED: [f32; 3] = [1.0; 3];

/// A node's channels, so far as no keys move them.
#[derive(Clone, Copy)]
pub struct Still {
    pub translation: [f32; 3],
    /// x, y, z and w, of unit length.
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    is_driven: bool,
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

pub struct Drives {
    /// One for each node.
    pub still: Vec<Still>,
    /// The same, in a clip that drives nothing.
    rest: Vec<Still>,
    /// One for each part. Any more are left from an earlier clip.
    pub moving: Vec<Moving>,
    undriven: usize,
}

/// One node, as it takes the channels of its track.
pub struct Driven<'a> {
    node: usize,
    still: &'a mut Still,
    moving: &'a mut Moving,
}

impl Still {
    /// A scale counts only if something hangs off the node's axes.
    fn at_rest(Node { rest, turns, .. }: &Node) -> Self {
        Self {
            translation: rest.translation.into(),
            rotation: rest.rotation.coords.into(),
            scale: if *turns { rest.scale.into() } else { UNSCALED },
            is_driven: false,
        }
    }
}

impl Moving {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rotations.is_empty() && self.translations.is_empty() && self.scales.is_empty() && self.rare.is_empty()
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

impl Drives {
    pub fn new(plan: &Plan) -> Self {
        let rest: Vec<_> = plan.nodes.iter().map(Still::at_rest).collect();
        Self { still: rest.clone(), moving: Vec::new(), undriven: rest.len(), rest }
    }

    #[inline]
    pub fn start_clip(&mut self) {
        self.still.copy_from_slice(&self.rest);
        self.undriven = self.rest.len();
    }

    /// A clip's parts are numbered from 0, in turn.
    #[inline]
    pub fn start_part(&mut self, part: usize) {
        if part == self.moving.len() {
            self.moving.push(Moving::default());
        }
        let moving = &mut self.moving[part];
        moving.translations.clear();
        moving.rotations.clear();
        moving.scales.clear();
        moving.rare.clear();
    }

    /// Gives a node to a part, unless it is taken.
    #[inline(always)]
    pub fn claim(&mut self, node: usize, part: usize) -> Option<Driven<'_>> {
        let still = &mut self.still[node];
        if still.is_driven {
            return None;
        }
        still.is_driven = true;
        self.undriven -= 1;
        Some(Driven { node, still, moving: &mut self.moving[part] })
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.undriven == 0
    }

    /// Whether a clip of so many parts scales a bone whose axes are used.
    #[inline(always)]
    pub fn is_scaled(&self, parts: usize) -> bool {
        let mut is_scaled = false;
        for moving in &self.moving[..parts] {
            is_scaled |= !moving.scales.is_empty();
        }
        for Still { scale: [x, y, z], .. } in &self.still {
            is_scaled |= (*x != 1.0) | (*y != 1.0) | (*z != 1.0);
        }
        is_scaled
    }
}

impl Channels for Driven<'_> {
    #[inline(always)]
    fn translation(&mut self, channel: Channel) {
        match channel {
            Channel::Fixed(value) => self.still.translation = value,
            Channel::Ranged { base, span, at } => {
                self.moving.translations.push((self.node, Ranged::new(base, span, at)))
            }
            Channel::Floats { at } => self.moving.rare.push((self.node, Rare::FloatTranslation(at))),
            Channel::Absent | Channel::RangedZ { .. } | Channel::Packed { .. } => {}
        }
    }

    #[inline(always)]
    fn rotation(&mut self, channel: Channel) {
        let Self { node, still, moving } = self;
        match channel {
            Channel::Fixed(xyz) => still.rotation = unit_rotation(xyz),
            Channel::Ranged { base, span, at } => moving.rotations.push((*node, Ranged::new(base, span, at))),
            Channel::RangedZ { base, span, at } => moving.rotations.push((*node, Ranged::about_z(base, span, at))),
            Channel::Floats { at } => moving.rare.push((*node, Rare::FloatRotation(at))),
            Channel::Packed { at } => moving.rare.push((*node, Rare::PackedRotation(at))),
            Channel::Absent => {}
        }
    }

    #[inline(always)]
    fn scale(&mut self, channel: Channel) {
        match channel {
            Channel::Fixed(factors) => self.still.scale = factors,
            Channel::Ranged { base, span, at } => self.moving.scales.push((self.node, Ranged::new(base, span, at))),
            Channel::Absent | Channel::RangedZ { .. } | Channel::Floats { .. } | Channel::Packed { .. } => {}
        }
    }
}

/// With w worked out from the rest.
#[inline(always)]
fn unit_rotation([x, y, z]: [f32; 3]) -> [f32; 4] {
    let squares = x * x + y * y + z * z;
    let w = (1.0 - squares).abs().sqrt();
    if squares <= 1.0 {
        return [x, y, z, w];
    }
    let length = (squares + w * w).sqrt();
    [x / length, y / length, z / length, w / length]
}
