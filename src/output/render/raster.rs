//! The depth buffer: which triangle is nearest at each sample of a band of rows, and the colours that follow.

use std::ops::Range;

use super::Area;
use super::shade;
use super::triangles::{Triangle, Triangles};
use crate::base::units::Vec2;

const SAMPLES: usize = 4;
/// A rotated grid, so that edges near the level or the upright get four steps and not two.
const SAMPLE_X: [f32; SAMPLES] = [0.375, 0.875, 0.125, 0.625];
const SAMPLE_Y: [f32; SAMPLES] = [0.125, 0.375, 0.625, 0.875];
/// A sample on the edge between two triangles must not be lost by both to rounding.
const SEAM: f32 = 1e-4;
/// A later triangle wins a tie within this many game units, as a decal does on the skin under it.
const TIE: f32 = 1e-3;
const NOTHING: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Pixel {
    depths: [f32; SAMPLES],
    triangles: [u32; SAMPLES],
}

pub struct Band {
    area: Area,
    pixels: Vec<Pixel>,
}

/// A value that changes evenly over the picture, at the samples of one pixel.
#[derive(Clone, Copy)]
struct Ramp {
    samples: [f32; SAMPLES],
    slope: Vec2,
}

impl Ramp {
    /// At the pixel whose corner is `offset` from where the value is `base`.
    #[inline]
    fn new(base: f32, slope: Vec2, offset: Vec2) -> Self {
        let corner = base + slope.dot(&offset);
        let sample = |index: usize| corner + slope.x * SAMPLE_X[index] + slope.y * SAMPLE_Y[index];
        Self { samples: [sample(0), sample(1), sample(2), sample(3)], slope }
    }

    #[inline]
    fn at(&self, right: f32, down: f32) -> [f32; SAMPLES] {
        let step = self.slope.x * right + self.slope.y * down;
        let [a, b, c, d] = self.samples;
        [a + step, b + step, c + step, d + step]
    }
}

/// The pixels of one row, out of `width`, in which no corner's share need be negative.
#[inline]
fn span(shares: &[Ramp; 3], down: f32, width: usize) -> Range<usize> {
    /// Trying every pixel of a narrow triangle is quicker than working out which to try.
    const NARROW: usize = 6;
    if width <= NARROW {
        return 0..width;
    }
    let mut first = 0f32;
    let mut last = width as f32;
    for share in shares {
        let [a, b, c, d] = share.at(0.0, down);
        let crossing = -(a.max(b).max(c.max(d)) + SEAM) / share.slope.x;
        if share.slope.x > 0.0 {
            first = first.max(crossing);
        } else if share.slope.x < 0.0 {
            last = last.min(crossing + 1.0);
        }
    }
    (first as usize).min(last as usize)..last as usize
}

impl Band {
    pub fn new(area: Area) -> Self {
        Self { area, pixels: Vec::new() }
    }

    pub fn start(&mut self, area: Area) {
        self.area = area;
        self.pixels.clear();
        let empty = Pixel { depths: [f32::MIN; SAMPLES], triangles: [NOTHING; SAMPLES] };
        self.pixels.resize(area.width() * area.height(), empty);
    }

    pub fn draw(&mut self, triangles: &Triangles, index: u32) {
        let triangle = &triangles.all[index as usize];
        let Some(bounds) = triangle.bounds.overlap(self.area) else { return };
        let has_holes = triangles.paints[triangle.paint as usize].has_holes;
        let [a, b, c] = triangles.corners_of(triangle);
        let [second, third] = triangle.slopes;
        let corner = Vec2::new(bounds.left as f32, bounds.top as f32);
        let offset = corner - triangle.start;
        let shares =
            [Ramp::new(1.0, -second - third, offset), Ramp::new(0.0, second, offset), Ramp::new(0.0, third, offset)];
        let depth = Ramp::new(a.depth, second * (b.depth - a.depth) + third * (c.depth - a.depth), offset);

        let stride = self.area.width();
        let start = (bounds.top - self.area.top) as usize * stride + (bounds.left - self.area.left) as usize;
        for row in 0..bounds.height() {
            let down = row as i32 as f32;
            let columns = span(&shares, down, bounds.width());
            let mut right = columns.start as i32 as f32;
            for pixel in &mut self.pixels[start + row * stride..][columns] {
                let depths = depth.at(right, down);
                let inside = [shares[0].at(right, down), shares[1].at(right, down), shares[2].at(right, down)];
                let mut wins = pixel.wins(&inside, &depths);
                if has_holes {
                    cut(&mut wins, triangles, triangle, corner + Vec2::new(right, down));
                }
                pixel.take(wins, &depths, index);
                right += 1.0;
            }
        }
    }

    /// Adds its pixels to `rgba`.
    pub fn resolve(&self, triangles: &Triangles, rgba: &mut Vec<[u8; 4]>) {
        for (y, row) in (self.area.top..).zip(self.pixels.chunks(self.area.width())) {
            rgba.extend((self.area.left..).zip(row).map(|(x, pixel)| match pixel.triangles {
                [NOTHING, NOTHING, NOTHING, NOTHING] => [0; 4],
                _ => pixel.color(triangles, Vec2::new(x as f32, y as f32)),
            }));
        }
    }
}

/// Gives up the samples that fall in a hole of the triangle's texture.
fn cut(wins: &mut [u32; SAMPLES], triangles: &Triangles, triangle: &Triangle, pixel: Vec2) {
    for (sample, win) in wins.iter_mut().enumerate() {
        if *win != 0 && shade::is_hole(triangles, triangle, pixel + Vec2::new(SAMPLE_X[sample], SAMPLE_Y[sample])) {
            *win = 0;
        }
    }
}

impl Pixel {
    /// A mask of ones for each sample that is inside a triangle and nearer than what is here. With masks in place of
    /// branches, the compiler works on all four samples at once.
    #[inline]
    fn wins(&self, shares: &[[f32; SAMPLES]; 3], depths: &[f32; SAMPLES]) -> [u32; SAMPLES] {
        let mut wins = [0; SAMPLES];
        for (sample, win) in wins.iter_mut().enumerate() {
            let is_inside = (shares[0][sample] >= -SEAM) & (shares[1][sample] >= -SEAM) & (shares[2][sample] >= -SEAM);
            let is_nearer = depths[sample] + TIE >= self.depths[sample];
            *win = if is_inside & is_nearer { u32::MAX } else { 0 };
        }
        wins
    }

    #[inline]
    fn take(&mut self, wins: [u32; SAMPLES], depths: &[f32; SAMPLES], triangle: u32) {
        for (sample, win) in wins.into_iter().enumerate() {
            let depth = (depths[sample].to_bits() & win) | (self.depths[sample].to_bits() & !win);
            self.depths[sample] = f32::from_bits(depth);
            self.triangles[sample] = (triangle & win) | (self.triangles[sample] & !win);
        }
    }

    /// Each surface in the pixel is shaded once, and counts for as many samples as it has.
    #[inline]
    fn color(&self, triangles: &Triangles, corner: Vec2) -> [u8; 4] {
        let center = corner + Vec2::new(0.5, 0.5);
        let mut sum = [0.0; 3];
        let mut covered = 0.0;
        let mut color = [0.0; 3];
        let mut shaded: Option<&Triangle> = None;
        for index in self.triangles {
            let Some(triangle) = triangles.all.get(index as usize) else { continue };
            // Triangles that share a corner meet smoothly, so one colour serves both.
            if !shaded.is_some_and(|shaded| triangle.corners.iter().any(|corner| shaded.corners.contains(corner))) {
                color = shade::color(triangles, triangle, center);
                shaded = Some(triangle);
            }
            for (total, channel) in sum.iter_mut().zip(color) {
                *total += channel;
            }
            covered += 1.0;
        }
        let share = 1.0 / covered;
        let [red, green, blue] = sum;
        let byte = |value: f32| (value + 0.5) as u8;
        [byte(red * share), byte(green * share), byte(blue * share), byte(covered * 255.0 / SAMPLES as f32)]
    }
}
