//! Decoding one channel of one bone for a batch of frames at once.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use fearless_simd::{Simd, prelude::*};

use super::rotation::Rotation;
use super::triple::{Lanes, MOST_LANES, Triple, all, splat};
use crate::format::omo::{KEY_MAX, Omo, PACKED_MAX};

/// A channel's keys are loaded as the word that ends with the last of them. The clip's header lies before any record.
const WORD: usize = 8;
const KEY_STEP: f32 = 1.0 / KEY_MAX;

/// The frames of a batch, from 0. The last of the clip fills any lanes that are left, which changes no extent.
#[derive(Clone, Copy)]
pub struct Frames {
    pub first: usize,
    pub last: usize,
}

/// The usual encoding: base + step × key. A rotation about z alone counts too, with no step in x or y.
#[derive(Clone, Copy)]
pub struct Ranged {
    base: [f32; 3],
    step: [f32; 3],
    /// Where its keys end in a record.
    end: usize,
}

/// One part's records for a batch. Past the part's end its last frame holds.
#[derive(Clone, Copy)]
pub struct Records<'a, S> {
    simd: S,
    /// From the word before the first lane's record.
    bytes: &'a [u8],
    /// How far each lane's record lies after the first lane's.
    strides: [u32; MOST_LANES],
    /// That of the last lane.
    longest: u32,
}

impl Ranged {
    /// Of a `Channel::Ranged`.
    #[inline(always)]
    pub fn new(base: [f32; 3], [x, y, z]: [f32; 3], at: usize) -> Self {
        Self { base, step: [x * KEY_STEP, y * KEY_STEP, z * KEY_STEP], end: at + 6 }
    }

    /// Of a `Channel::RangedZ`.
    #[inline(always)]
    pub fn about_z(base: [f32; 3], span: f32, at: usize) -> Self {
        Self { base, step: [0.0, 0.0, span * KEY_STEP], end: at + 2 }
    }
}

impl<'a, S: Simd> Records<'a, S> {
    /// The part must have keys.
    #[inline(always)]
    pub fn new(simd: S, Omo { bytes, layout, .. }: &Omo<'a>, Frames { first, last }: Frames) -> Self {
        let last = last.min(layout.frames - 1);
        let first = first.min(last);
        let size = layout.record_size as u32;
        let longest = (last - first).min(Lanes::<S>::LEN - 1) as u32 * size;
        let mut strides = [0; MOST_LANES];
        for (lane, stride) in strides[..Lanes::<S>::LEN].iter_mut().enumerate() {
            *stride = longest.min(lane as u32 * size);
        }
        Self { simd, bytes: &bytes[layout.frames_at - WORD + first * layout.record_size..], strides, longest }
    }

    /// From each lane's record, the two big-endian numbers in the word that ends at `end`.
    #[inline(always)]
    fn halves(&self, end: usize) -> [S::u32s; 2] {
        let block = &self.bytes[end..][..self.longest as usize + WORD];
        let word = |lane: usize| {
            // The limit never applies. It lets the compiler drop a check for each lane.
            let start = (self.strides[lane] as usize).min(block.len() - WORD);
            block[start..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word))
        };
        let even = S::u64s::from_fn(
            self.simd,
            #[inline(always)]
            |pair| word(2 * pair),
        );
        let odd = S::u64s::from_fn(
            self.simd,
            #[inline(always)]
            |pair| word(2 * pair + 1),
        );

        const LOW: u64 = u32::MAX as u64;
        let front: S::u32s = ((even & LOW) | (odd << 32)).bitcast();
        let back: S::u32s = ((even >> 32) | (odd & !LOW)).bitcast();
        [front.swap_bytes(), back.swap_bytes()]
    }

    #[inline(always)]
    pub fn decode(&self, ranged: &Ranged) -> Triple<S> {
        let [front, back] = self.halves(ranged.end);
        let step = splat(self.simd, &ranged.step);
        let base = splat(self.simd, &ranged.base);
        [
            float::<S>(front & 0xFFFF).mul_add(step[0], base[0]),
            float::<S>(back >> 16).mul_add(step[1], base[1]),
            float::<S>(back & 0xFFFF).mul_add(step[2], base[2]),
        ]
    }

    /// The keys of a `Channel::Packed`: three components of 20 bits, and then the place of the fourth.
    #[inline(always)]
    pub fn unpack(&self, at: usize) -> Rotation<S> {
        let [high, low] = self.halves(at + WORD);
        let step = all(self.simd, SQRT_2 / PACKED_MAX);
        let base = all(self.simd, -FRAC_1_SQRT_2);
        let stored = [
            float::<S>(high >> 12).mul_add(step, base),
            float::<S>(((high & 0xFFF) << 8) | (low >> 24)).mul_add(step, base),
            float::<S>((low >> 4) & 0xF_FFFF).mul_add(step, base),
        ];
        let Rotation { xyz: [a, b, c], w: largest } = Rotation::rebuilt(self.simd, stored);
        let place = low & 3;
        let x = place.simd_eq(0).select(largest, a);
        let y = place.simd_eq(0).select(a, place.simd_eq(1).select(largest, b));
        let z = place.simd_eq(3).select(c, place.simd_eq(2).select(largest, b));
        Rotation { xyz: [x, y, z], w: place.simd_eq(3).select(largest, c) }
    }

    /// The keys of a `Channel::Floats`, two at a time.
    #[inline(always)]
    pub fn floats(&self, at: usize) -> [Lanes<S>; 2] {
        let [first, second] = self.halves(at + WORD);
        [first.bitcast(), second.bitcast()]
    }
}

/// Of numbers that are under 2³¹, which convert faster as signed ones.
#[inline(always)]
fn float<S: Simd>(keys: S::u32s) -> Lanes<S> {
    Lanes::<S>::float_from(keys.bitcast::<S::i32s>())
}
