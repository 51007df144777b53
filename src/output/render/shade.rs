//! The colour of a point on a triangle: its textures, under a light that moves with the camera.

use super::triangles::{Triangle, Triangles};
use crate::base::units::{Vec2, Vec3};
use crate::model::mesh::{Image, Map, Material, Opacity, Texture, Textures, Wrap};
use crate::output::paint::Color;

/// Toward the light, which is above the viewer's right shoulder, where a fighter who faces right looks.
const KEY: Vec3 = Vec3::new(0.36, 0.56, 0.746);

struct Layer<'a> {
    texture: &'a Texture,
    wrap: [Wrap; 2],
}

/// A material with its textures found.
pub struct Paint<'a> {
    surface: Option<Layer<'a>>,
    under: Option<Layer<'a>>,
    /// Factors on the textures. With none, the colour itself, from 0 to 255.
    tint: [f32; 3],
    pub has_holes: bool,
    /// How many the largest level of each texture has.
    pub texels: [f32; 2],
}

/// Red, green and blue factors that tint clay half way to a colour, so that boxes still stand out on it.
pub fn clay_factors(color: Color) -> Vec3 {
    Vec3::from(color.map(f32::from)).add_scalar(255.0) * (0.6 / 255.0)
}

impl<'a> Paint<'a> {
    pub fn new(material: &Material, textures: &'a Textures, clay: Option<Color>) -> Self {
        let layer = |map: Map| Some(Layer { texture: textures.get(map.texture)?, wrap: map.wrap });
        let surface = material.surface.and_then(layer);
        let under = material.under.and_then(layer);
        let color = material.color(textures);
        let tint = match (&surface, clay) {
            (Some(_), _) => color.into(),
            (None, Some(clay)) => (color.component_mul(&clay_factors(clay)) * 255.0).into(),
            (None, None) => (color * 255.0).into(),
        };
        let texels =
            |layer: &Option<Layer>| layer.as_ref().map_or(0, |layer| layer.texture.levels[0].rgba.len()) as f32;
        Self {
            has_holes: surface.is_some() && material.opacity == Opacity::Cutout,
            texels: [texels(&surface), texels(&under)],
            surface,
            under,
            tint,
        }
    }
}

/// The level of a texture for a triangle that has this many of its largest level's texels in each pixel.
#[inline]
pub fn level(texels: f32) -> u8 {
    // Each level has a quarter of the texels of the one before.
    ((texels as u32).max(1).ilog2() / 2) as u8
}

/// The two texels on each side of `place`, which runs from 0 to 1 along `size` of them, and the second's share.
#[inline]
fn neighbours(place: f32, size: usize, wrap: Wrap) -> ([usize; 2], f32) {
    /// Keeps a place positive, where a cast rounds down, and within an `i32`.
    const FAR: f32 = 4096.0;
    let size = size as i32;
    let texel = place.clamp(-FAR, FAR) * size as f32 - 0.5;
    let mut first = texel as i32;
    if texel < first as f32 {
        first -= 1;
    }
    let share = texel - first as f32;
    if (0..size - 1).contains(&first) {
        return ([first as usize, first as usize + 1], share);
    }
    let wrapped = |index: i32| match wrap {
        Wrap::Repeat => index.rem_euclid(size),
        Wrap::Clamp => index.clamp(0, size - 1),
        Wrap::Mirror => {
            let folded = index.rem_euclid(2 * size);
            folded.min(2 * size - 1 - folded)
        }
    };
    ([wrapped(first) as usize, wrapped(first + 1) as usize], share)
}

#[inline]
fn mix(from: [f32; 4], to: [f32; 4], share: f32) -> [f32; 4] {
    let channel = |index: usize| from[index] + (to[index] - from[index]) * share;
    [channel(0), channel(1), channel(2), channel(3)]
}

impl Layer<'_> {
    /// Red, green, blue and alpha from 0 to 255, mixed from the four nearest texels.
    #[inline(always)]
    fn sample(&self, uv: Vec2, level: u8) -> [f32; 4] {
        let levels = &self.texture.levels;
        let Image { width, height, rgba } = &levels[usize::from(level).min(levels.len() - 1)];
        let ([left, right], across) = neighbours(uv.x, *width, self.wrap[0]);
        let ([upper, lower], down) = neighbours(uv.y, *height, self.wrap[1]);
        let texel = |row: usize, column: usize| {
            let [red, green, blue, alpha] = rgba[row * width + column];
            [red.into(), green.into(), blue.into(), alpha.into()]
        };
        let above = mix(texel(upper, left), texel(upper, right), across);
        let below = mix(texel(lower, left), texel(lower, right), across);
        mix(above, below, down)
    }
}

/// A colour, from 0 to 255, on a surface that faces this way.
#[inline]
fn lit(color: [f32; 3], normal: Vec3) -> [f32; 3] {
    let key = normal.dot(&KEY).max(0.0);
    let sky = 0.47 + 0.10 * normal.y;
    // What turns away from the viewer darkens, which sets a limb off from the body behind it.
    let facing = 0.20 * normal.z.max(0.0);
    // The game's textures are dark, and count on its bright lights. Dark colours gain most, so that none burns out.
    let darkness = 1.0 - color[0].max(color[1]).max(color[2]).min(255.0) / 255.0;
    let light = (sky + 0.42 * key + facing) * (1.0 + 0.6 * darkness);
    // Without a sheen, black cloth would have no shape.
    let sheen = 34.0 * darkness * darkness * key * key;
    let channel = |index: usize| (color[index] * light + sheen).min(255.0);
    [channel(0), channel(1), channel(2)]
}

pub fn is_hole(triangles: &Triangles, triangle: &Triangle, point: Vec2) -> bool {
    let [a, b, c] = triangles.corners_of(triangle);
    let [first, second, third] = triangle.shares(point);
    let uv = a.uvs[0] * first + b.uvs[0] * second + c.uvs[0] * third;
    let surface = &triangles.paints[triangle.paint as usize].surface;
    surface.as_ref().is_some_and(|surface| surface.sample(uv, triangle.levels[0])[3] < 127.5)
}

/// Red, green and blue from 0 to 255.
#[inline]
pub fn color(triangles: &Triangles, triangle: &Triangle, point: Vec2) -> [f32; 3] {
    let paint = &triangles.paints[triangle.paint as usize];
    let [a, b, c] = triangles.corners_of(triangle);
    let [first, second, third] = triangle.shares(point);
    let uv = |set: usize| a.uvs[set] * first + b.uvs[set] * second + c.uvs[set] * third;

    let mut texel = [1.0; 4];
    if let Some(surface) = &paint.surface {
        texel = surface.sample(uv(0), triangle.levels[0]);
        if let Some(under) = &paint.under {
            texel = mix(under.sample(uv(1), triangle.levels[1]), texel, texel[3] / 255.0);
        }
    }
    let normal = a.normal * first + b.normal * second + c.normal * third;
    let color = [texel[0] * paint.tint[0], texel[1] * paint.tint[1], texel[2] * paint.tint[2]];
    lit(color, if triangle.is_seen_from_behind { -normal } else { normal })
}
