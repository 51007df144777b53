//! The arithmetic of the vector kernel. A lane is a frame.
//!
//! Everything is inlined into one function, which is compiled once for each instruction set. A closure that is not
//! inlined would be compiled without those instructions, so vector arithmetic stays out of closures.

use fearless_simd::{Simd, f32x8, prelude::*, u32x8};

use super::plan::{GROUPS, Node, Plan, Probe};
use super::{Drive, Extents, NO_TRACK, Part};
use crate::format::omo::{Channel, KEY_MAX, Track};
use crate::geometry::Rect;
use crate::units::Vec3;

const LANES: usize = 8;
/// Each bone is posed for this many batches of lanes before the next. Its encodings then stay the same from one pass
/// to the next, and the processor overlaps the passes, which hides the wait for each square root.
const BATCHES: usize = 8;
const PER_KEY: f32 = 1.0 / KEY_MAX;
type Triple<S> = [f32x8<S>; 3];
/// A posed bone in every lane: its three axes, then its position.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Slot([[[f32; LANES]; 3]; 4]);

pub struct Scratch(Vec<[Slot; BATCHES]>);

impl Scratch {
    /// The origin carries the model scale.
    pub fn new(plan: &Plan) -> Self {
        let mut origin = Slot::default();
        (0..3).for_each(|axis| origin.0[axis][axis] = [plan.scale; LANES]);
        let slots = vec![[origin; BATCHES]; plan.nodes.len() + 1];
        Self(slots)
    }
}

/// The records of eight frames.
#[derive(Clone, Copy, Default)]
struct Rows<'a> {
    rows: [&'a [u8]; LANES],
}

impl<'a> Rows<'a> {
    /// Lanes past the clip's end repeat its last frame, which changes no extent.
    #[inline(always)]
    fn new(part: &Part<'a>, first: usize, last: usize) -> Self {
        let mut rows = [&part.bytes[..0]; LANES];
        for (lane, row) in rows.iter_mut().enumerate().take(if part.layout.frames == 0 { 0 } else { LANES }) {
            *row = part.layout.record(part.bytes, (first + lane).min(last));
        }
        Self { rows }
    }

    /// Three u16 keys of each lane.
    #[inline(always)]
    fn keys<S: Simd>(&self, simd: S, at: usize) -> Triple<S> {
        let (mut front, mut back) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let keys = &self.rows[lane][at..at + 6];
            let word = |at: usize| keys[at..].first_chunk().map_or(0, |word| u32::from_le_bytes(*word));
            (front[lane], back[lane]) = (word(0), word(2));
        }
        let (front, back) = (u32x8::from_slice(simd, &front).swap_bytes(), u32x8::from_slice(simd, &back).swap_bytes());
        [float(front >> 16), float(front & 0xFFFF), float(back & 0xFFFF)]
    }

    /// A translation or scale, or the x, y and z of a rotation; `None` for what has no fast way.
    #[inline(always)]
    fn triple<S: Simd>(&self, simd: S, channel: &Channel) -> Option<Triple<S>> {
        match *channel {
            Channel::Fixed(value) => Some(splat(simd, &value)),
            Channel::Ranged { base, span, at } => {
                let [x, y, z] = self.keys(simd, at);
                Some([
                    x.mul_add(span[0] * PER_KEY, base[0]),
                    y.mul_add(span[1] * PER_KEY, base[1]),
                    z.mul_add(span[2] * PER_KEY, base[2]),
                ])
            }
            Channel::RangedZ { base, span, at } => {
                let mut keys = [0; LANES];
                for (key, row) in keys.iter_mut().zip(self.rows) {
                    *key = u16::from_be_bytes([row[at], row[at + 1]]).into();
                }
                let [x, y, z] = splat(simd, &base);
                Some([x, y, float(u32x8::from_slice(simd, &keys)).mul_add(span * PER_KEY, z)])
            }
            _ => None,
        }
    }

    /// The rare encodings, and absent channels, a lane at a time.
    #[inline(never)]
    fn one_by_one(&self, channel: &Channel, is_rotation: bool, rest: [f32; 4]) -> [[f32; LANES]; 4] {
        let value = |row: &[u8]| {
            if is_rotation { channel.quaternion(row) } else { channel.vector(row).map(|[x, y, z]| [x, y, z, 0.0]) }
        };
        let values = self.rows.map(|row| value(row).unwrap_or(rest));
        [0, 1, 2, 3].map(|part| values.map(|value| value[part]))
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, channel: &Channel, rest: &Vec3) -> Triple<S> {
        match self.triple(simd, channel) {
            Some(value) => value,
            None if matches!(channel, Channel::Absent) => splat(simd, rest.as_ref()),
            None => load(simd, self.one_by_one(channel, false, [0.0; 4]).first_chunk().expect("four parts")),
        }
    }

    /// The columns of the rotation matrix.
    #[inline(always)]
    fn rotation<S: Simd>(&self, simd: S, channel: &Channel, rest: [f32; 4]) -> [Triple<S>; 3] {
        let one = f32x8::splat(simd, 1.0);
        let ([x, y, z], w, w_squared) = match self.triple(simd, channel) {
            Some(xyz) => {
                let w_squared = (one - dot(xyz, xyz)).abs();
                (xyz, w_squared.sqrt(), w_squared)
            }
            None if matches!(channel, Channel::Absent) => {
                (splat(simd, &[rest[0], rest[1], rest[2]]), one * rest[3], one * (rest[3] * rest[3]))
            }
            None => {
                let [x, y, z, w] = self.one_by_one(channel, true, rest);
                let w = f32x8::from_slice(simd, &w);
                (load(simd, &[x, y, z]), w, w * w)
            }
        };
        // Dividing by the squared length here does the work of normalising.
        let twice = (one + one) / (w_squared + dot([x, y, z], [x, y, z])).max(1e-24);
        let [x2, y2, z2] = [x * twice, y * twice, z * twice];
        let ([xx, yy, zz], [wx, wy, wz]) = ([x * x2, y * y2, z * z2], [w * x2, w * y2, w * z2]);
        [
            [one - yy - zz, x.mul_add(y2, wz), x.mul_sub(z2, wy)],
            [x.mul_sub(y2, wz), one - xx - zz, y.mul_add(z2, wx)],
            [x.mul_add(z2, wy), y.mul_sub(z2, wx), one - xx - yy],
        ]
    }
}

#[inline(always)]
fn float<S: Simd>(keys: u32x8<S>) -> f32x8<S> {
    keys.cast_signed().to_float()
}

#[inline(always)]
fn splat<S: Simd>(simd: S, value: &[f32; 3]) -> Triple<S> {
    [f32x8::splat(simd, value[0]), f32x8::splat(simd, value[1]), f32x8::splat(simd, value[2])]
}

#[inline(always)]
fn load<S: Simd>(simd: S, from: &[[f32; LANES]; 3]) -> Triple<S> {
    [f32x8::from_slice(simd, &from[0]), f32x8::from_slice(simd, &from[1]), f32x8::from_slice(simd, &from[2])]
}

#[inline(always)]
fn store<S: Simd>(value: Triple<S>, to: &mut [[f32; LANES]; 3]) {
    for (part, to) in value.into_iter().zip(to) {
        part.store_slice(to);
    }
}

#[inline(always)]
fn dot<S: Simd>(a: Triple<S>, b: Triple<S>) -> f32x8<S> {
    a[0].mul_add(b[0], a[1].mul_add(b[1], a[2] * b[2]))
}

#[inline(always)]
fn times<S: Simd>(a: Triple<S>, by: f32x8<S>) -> Triple<S> {
    [a[0] * by, a[1] * by, a[2] * by]
}

/// `to + a × by`
#[inline(always)]
fn add_times<S: Simd>(to: Triple<S>, a: Triple<S>, by: f32x8<S>) -> Triple<S> {
    [a[0].mul_add(by, to[0]), a[1].mul_add(by, to[1]), a[2].mul_add(by, to[2])]
}

impl Slot {
    #[inline(always)]
    fn direction<S: Simd>(&self, simd: S, v: Triple<S>) -> Triple<S> {
        let first = times(load(simd, &self.0[0]), v[0]);
        add_times(add_times(first, load(simd, &self.0[1]), v[1]), load(simd, &self.0[2]), v[2])
    }

    #[inline(always)]
    fn point<S: Simd>(&self, simd: S, v: Triple<S>) -> Triple<S> {
        let first = add_times(load(simd, &self.0[3]), load(simd, &self.0[0]), v[0]);
        add_times(add_times(first, load(simd, &self.0[1]), v[1]), load(simd, &self.0[2]), v[2])
    }

    #[inline(always)]
    fn pose<S: Simd>(&mut self, simd: S, parent: &Self, node: &Node, track: &Track, rows: &Rows) {
        store(parent.point(simd, rows.vector(simd, &track.translation, &node.rest.translation)), &mut self.0[3]);
        if node.turns {
            let mut columns = rows.rotation(simd, &track.rotation, node.rest.rotation.coords.into());
            if !matches!(track.scale, Channel::Absent) || node.scaled {
                let scale = rows.vector(simd, &track.scale, &node.rest.scale);
                columns = [times(columns[0], scale[0]), times(columns[1], scale[1]), times(columns[2], scale[2])];
            }
            for (column, to) in columns.into_iter().zip(&mut self.0) {
                store(parent.direction(simd, column), to);
            }
        }
    }
}

/// The least and greatest forward (model z) and up in each lane, and a sum that shows any NaN, which they would hide.
#[derive(Clone, Copy)]
struct Bounds<S: Simd> {
    edges: [f32x8<S>; 4],
    sum: f32x8<S>,
}

impl<S: Simd> Bounds<S> {
    #[inline(always)]
    fn include(&mut self, point: Triple<S>, root: Triple<S>, radius: f32x8<S>) {
        let (x, y, [left, right, bottom, top]) = (point[2] - root[2], point[1] - root[1], self.edges);
        self.edges = [left.min(x - radius), right.max(x + radius), bottom.min(y - radius), top.max(y + radius)];
        self.sum += x + y + radius;
    }
}

#[inline(always)]
pub(super) fn extents<S: Simd>(
    simd: S,
    plan: &Plan,
    parts: &[Part],
    drives: &[Drive],
    scratch: &mut Scratch,
) -> Extents {
    let (slots, frames, zero) = (&mut scratch.0[..], parts[0].layout.frames.max(1), f32x8::splat(simd, 0.0));
    let (far, mut used) = (zero + f32::MAX, [false; GROUPS]);
    let mut bounds = [Bounds { edges: [far, -far, far, -far], sum: zero }; GROUPS];
    let mut main = [Rows::default(); BATCHES];
    for first in (0..frames).step_by(LANES * BATCHES) {
        let batches = (frames - first).div_ceil(LANES).min(BATCHES);
        for (batch, rows) in main[..batches].iter_mut().enumerate() {
            *rows = Rows::new(&parts[0], first + LANES * batch, frames - 1);
        }
        for (index, (node, drive)) in plan.nodes.iter().zip(drives).enumerate() {
            let (above, below) = slots.split_at_mut(index + 1);
            let (part, track) = drive.as_ref().map_or((0, &NO_TRACK), |(part, track)| (*part, track));
            for batch in 0..batches {
                let other;
                let rows = match part {
                    0 => &main[batch],
                    _ => {
                        other = Rows::new(&parts[part], first + LANES * batch, frames - 1);
                        &other
                    }
                };
                below[0][batch].pose(simd, &above[node.parent][batch], node, track, rows);
            }
        }
        for ((place, probe), batch) in plan.probes.iter().flat_map(|probe| std::iter::repeat(probe).zip(0..batches)) {
            let (slot, root) =
                (&slots[*place][batch], load(simd, &slots[if *place == 0 { 0 } else { plan.root }][batch].0[3]));
            match probe {
                Probe::Point(offset) => {
                    let mut point = load(simd, &slot.0[3]);
                    for axis in 0..3 {
                        if offset[axis] != 0.0 {
                            let along = load(simd, &slot.0[axis]);
                            point =
                                add_times(point, along, (zero + offset[axis]) / dot(along, along).sqrt().max(1e-12));
                        }
                    }
                    bounds[0].include(point, root, zero);
                    used[0] = true;
                }
                Probe::Capsule(capsule) => {
                    let [a, b, c] = [load(simd, &slot.0[0]), load(simd, &slot.0[1]), load(simd, &slot.0[2])];
                    let radius = dot(a, a).max(dot(b, b)).max(dot(c, c)).sqrt() * capsule.radius;
                    bounds[1].include(slot.point(simd, splat(simd, capsule.from.as_ref())), root, radius);
                    bounds[1].include(slot.point(simd, splat(simd, capsule.to.as_ref())), root, radius);
                    used[1] = true;
                }
            }
        }
    }
    let mut extents = Extents { frames, groups: [None; GROUPS], is_sound: true };
    for group in 0..GROUPS {
        let Bounds { edges: [left, right, bottom, top], sum } = bounds[group];
        if used[group] {
            let rect = Rect::new(left.reduce_min(), right.reduce_max(), bottom.reduce_min(), top.reduce_max());
            extents.is_sound &= sum.reduce_sum().is_finite() && rect.width() + rect.height() < 1e9;
            extents.groups[group] = Some(rect);
        }
    }
    extents
}
