//! From a figure to lit triangles in pixels.

use nalgebra::{Matrix3, Matrix3x4};

use super::shade::{self, Paint};
use super::{Area, Camera};
use crate::base::geometry::product;
use crate::base::units::{Vec2, Vec3};
use crate::model::mesh::{Opacity, Part};
use crate::play::skin::{Figure, blend};

/// A vertex as the camera sees it.
#[derive(Clone, Copy)]
pub struct Corner {
    /// Pixels right and down.
    pub at: Vec2,
    /// Greater is nearer.
    pub depth: f32,
    /// In the camera's axes, at unit length.
    pub normal: Vec3,
    pub uvs: [Vec2; 2],
}

pub struct Triangle {
    pub corners: [u32; 3],
    /// The pixels that it may touch.
    pub bounds: Area,
    /// The first corner.
    pub start: Vec2,
    /// How the shares of the second and third corners grow with each pixel right and down.
    pub slopes: [Vec2; 2],
    pub is_seen_from_behind: bool,
    pub paint: u32,
    /// For each of its paint's textures, the level that has about one texel for a pixel.
    pub levels: [u8; 2],
}

#[derive(Default)]
pub struct Triangles<'a> {
    pub corners: Vec<Corner>,
    pub all: Vec<Triangle>,
    pub paints: Vec<Paint<'a>>,
}

impl Triangle {
    /// How much of each corner there is at a point. Outside the triangle, the nearest mix that is inside.
    #[inline]
    pub fn shares(&self, point: Vec2) -> [f32; 3] {
        let second = self.slopes[0].dot(&(point - self.start)).clamp(0.0, 1.0);
        let third = self.slopes[1].dot(&(point - self.start)).max(0.0).min(1.0 - second);
        [1.0 - second - third, second, third]
    }
}

impl<'a> Triangles<'a> {
    #[inline]
    pub fn corners_of(&self, triangle: &Triangle) -> [&Corner; 3] {
        self.corners_at(triangle.corners)
    }

    #[inline]
    fn corners_at(&self, [a, b, c]: [u32; 3]) -> [&Corner; 3] {
        [&self.corners[a as usize], &self.corners[b as usize], &self.corners[c as usize]]
    }

    pub fn add(&mut self, figure: &'a Figure, camera: &Camera, clip: Area) {
        let joints: Vec<_> = figure.joints.iter().map(|joint| camera.turn * joint).collect();
        let textures = figure.mesh.textures();
        for part in figure.parts().filter(|part| part.material.opacity != Opacity::Glow) {
            let first = self.corners.len() as u32;
            self.add_corners(part, &joints, camera.turn * figure.at, camera);
            self.paints.push(Paint::new(&part.material, textures, figure.tint));
            self.all.reserve(part.triangles.len());
            for [a, b, c] in &part.triangles {
                let triangle = self.triangle([first + a, first + b, first + c], figure.is_mirrored, part, clip);
                self.all.extend(triangle);
            }
        }
    }

    fn add_corners(&mut self, part: &Part, joints: &[Matrix3x4<f32>], at: Vec3, camera: &Camera) {
        self.corners.extend(part.vertices.iter().map(|vertex| {
            let matrix = blend(joints, vertex);
            let basis: Matrix3<f32> = matrix.fixed_columns::<3>(0).into();
            let place = product(&basis, &vertex.position) + matrix.column(3) + at;
            Corner {
                at: camera.origin + Vec2::new(place.x, -place.y) * camera.scale,
                depth: place.z,
                normal: product(&basis, &vertex.normal).try_normalize(1e-12).unwrap_or(Vec3::z()),
                uvs: vertex.uvs,
            }
        }));
    }

    /// `None` for one that faces away, has no area or lies outside `clip`.
    #[inline]
    fn triangle(&self, corners: [u32; 3], is_mirrored: bool, part: &Part, clip: Area) -> Option<Triangle> {
        let [a, b, c] = self.corners_at(corners);
        let second = b.at - a.at;
        let third = c.at - a.at;
        // Twice its area. Pixels count downward, so this is negative where the corners run counter-clockwise.
        let area = second.perp(&third);
        let is_seen_from_behind = (area > 0.0) != is_mirrored;
        if !(1e-6..1e18).contains(&area.abs()) || (is_seen_from_behind && !part.material.is_two_sided) {
            return None;
        }
        let least = a.at.inf(&b.at).inf(&c.at);
        let most = a.at.sup(&b.at).sup(&c.at);
        // A cast rounds toward zero, which is down for every pixel of a picture.
        let bounds = Area {
            left: least.x as i32,
            top: least.y as i32,
            right: (most.x + 1.0) as i32,
            bottom: (most.y + 1.0) as i32,
        };
        let paint = self.paints.len() - 1;
        let level = |set: usize| {
            let uv_area = (b.uvs[set] - a.uvs[set]).perp(&(c.uvs[set] - a.uvs[set]));
            shade::level(self.paints[paint].texels[set] * (uv_area / area).abs())
        };
        Some(Triangle {
            corners,
            bounds: bounds.overlap(clip)?,
            start: a.at,
            slopes: [Vec2::new(third.y, -third.x) / area, Vec2::new(-second.y, second.x) / area],
            is_seen_from_behind,
            paint: paint as u32,
            levels: [level(0), level(1)],
        })
    }
}
