//! One palette for all the frames of a GIF, so that no colour changes from frame to frame.
//!
//! Flat fills keep their exact colours, which a quantiser made for photographs would tint. The rest of the palette is
//! found by cutting the other colours in two, again and again, where they differ most. Nothing is dithered, since a
//! pattern that does not move with the body would shimmer.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU8, Ordering};

use crate::base::order::Order;
use crate::base::units::Vec3;
use crate::output::paint::Color;

/// The place after the last colour stands for none.
pub const CLEAR: u8 = 255;
const COLORS: usize = CLEAR as usize;
const FLAT_COLORS: usize = 40;
/// Colours whose channels agree in this many high bits count as one.
const BITS: u32 = 6;
const BINS: usize = 1 << (3 * BITS);

/// The pixels of like colours, and the colour that most of them have, by Boyer and Moore's majority vote.
#[derive(Clone, Copy, Default)]
struct Bin {
    pixels: u32,
    leader: Color,
    lead: u32,
}

impl Bin {
    fn add(&mut self, color: Color, count: u32) {
        self.pixels = self.pixels.saturating_add(count);
        if color == self.leader {
            self.lead = self.lead.saturating_add(count);
        } else if count > self.lead {
            self.leader = color;
            self.lead = count - self.lead;
        } else {
            self.lead -= count;
        }
    }

    fn point(&self) -> Vec3 {
        self.leader.map(f32::from).into()
    }

    /// Less than in step with its pixels, so that an eye or a thin line is not outvoted by a cape.
    fn weight(&self) -> f32 {
        (self.pixels as f32).sqrt()
    }
}

#[inline]
fn bin_of([red, green, blue]: Color) -> usize {
    let high = |channel: u8| usize::from(channel >> (8 - BITS));
    (high(red) << BITS | high(green)) << BITS | high(blue)
}

/// Bins that will share one colour.
struct Cluster {
    bins: Vec<Bin>,
    mean: Vec3,
    /// For each channel, the weighted sum of squared differences from the mean.
    spread: Vec3,
}

impl Cluster {
    fn new(bins: Vec<Bin>) -> Self {
        let weight: f32 = bins.iter().map(Bin::weight).sum();
        let mean = bins.iter().map(|bin| bin.point() * bin.weight()).sum::<Vec3>() / weight;
        let spread = bins.iter().map(|bin| (bin.point() - mean).map(|off| off * off) * bin.weight()).sum();
        Self { bins, mean, spread }
    }

    fn halves(self) -> impl Iterator<Item = Self> {
        let channel = self.spread.imax();
        let (low, high): (Vec<_>, Vec<_>) = self.bins.iter().partition(|bin| bin.point()[channel] < self.mean[channel]);
        [low, high].into_iter().filter(|bins| !bins.is_empty()).map(Self::new)
    }
}

/// At most `count` colours that stand for these.
fn clustered(bins: Vec<Bin>, count: usize) -> Vec<Color> {
    let mut clusters = if bins.is_empty() { Vec::new() } else { vec![Cluster::new(bins)] };
    for _ in 1..count {
        let spread = |place: &usize| clusters[*place].spread.sum();
        let Some(widest) = (0..clusters.len()).max_by(|a, b| spread(a).total_cmp(&spread(b))) else { break };
        let halves = clusters.swap_remove(widest).halves();
        clusters.extend(halves);
    }
    clusters.iter().map(|cluster| cluster.mean.map(|channel| channel.round() as u8).into()).collect()
}

/// How often each colour comes in some of a film's frames.
pub struct Census(Vec<Bin>);

impl Census {
    pub fn new() -> Self {
        Self(vec![Bin::default(); BINS])
    }

    pub fn add(&mut self, color: Color, count: usize) {
        self.0[bin_of(color)].add(color, count as u32);
    }

    pub fn palette(self) -> Palette {
        let mut bins: Vec<_> = self.0.into_iter().filter(|bin| bin.pixels > 0).collect();
        bins.order_by_key(|bin| Reverse(bin.lead));
        let mut colors: Vec<_> = bins.drain(..FLAT_COLORS.min(bins.len())).map(|bin| bin.leader).collect();
        let places: Vec<_> = (0..BINS).map(|_| AtomicU8::new(CLEAR)).collect();
        for (place, flat) in (0..).zip(&colors) {
            places[bin_of(*flat)].store(place, Ordering::Relaxed);
        }
        colors.extend(clustered(bins, COLORS - FLAT_COLORS));
        Palette { colors, places }
    }
}

pub struct Palette {
    colors: Vec<Color>,
    /// The nearest colour to each bin, or `CLEAR` until some thread has needed it. Every thread would find the same.
    places: Vec<AtomicU8>,
}

impl Palette {
    /// Red, green and blue for all 256 places.
    pub fn bytes(&self) -> Vec<u8> {
        let mut colors = self.colors.clone();
        colors.resize(COLORS + 1, [u8::MAX; 3]);
        colors.into_flattened()
    }

    #[inline]
    pub fn place_of(&self, color: Color) -> u8 {
        let known = &self.places[bin_of(color)];
        if known.load(Ordering::Relaxed) == CLEAR {
            known.store(self.nearest_to_bin(color), Ordering::Relaxed);
        }
        known.load(Ordering::Relaxed)
    }

    fn nearest_to_bin(&self, color: Color) -> u8 {
        const LOW_BITS: u8 = (1 << (8 - BITS)) - 1;
        let middle = color.map(|channel| (channel & !LOW_BITS) + LOW_BITS.div_ceil(2));
        let distance = |other: Color| {
            let square = |channel: usize| u32::from(middle[channel].abs_diff(other[channel])).pow(2);
            square(0) + square(1) + square(2)
        };
        (0..self.colors.len()).min_by_key(|place| distance(self.colors[*place])).unwrap_or(0) as u8
    }
}
