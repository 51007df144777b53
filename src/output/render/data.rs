//! A mesh as compact plain data, for a browser to skin and draw.
//!
//! Arrays are little-endian and in base64. To place a vertex, add up `weight × joint × [position, 1]` over its four
//! joints, where the joints are those of a frame's [`Figure`](crate::play::skin::Figure), and add that figure's `at`.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::base::diagnostic::Result;
use crate::base::units::Vec2;
use crate::model::mesh::{Map, Mesh, Opacity, Part, Textures, Wrap};
use crate::output::image;

#[derive(Serialize)]
pub struct MeshData {
    /// How many joints a frame has.
    pub joints: usize,
    pub parts: Vec<PartData>,
    /// PNG files as `data:` addresses, which WebGL may read in a page that is opened from the disk.
    pub textures: BTreeMap<usize, String>,
}

/// Triangles of one material, counter-clockwise from outside.
#[derive(Serialize)]
pub struct PartData {
    /// It is drawn when this entry of a figure's `shown` is true.
    pub group: usize,
    /// Three f32s a vertex.
    pub positions: String,
    /// Three i8s a vertex, where 127 is 1.
    pub normals: String,
    /// Four u16s a vertex.
    pub joints: String,
    /// Four u8s a vertex, where 255 is 1.
    pub weights: String,
    /// Three a triangle: u16s, or u32s where there are more than 65,535 vertices.
    pub indices: String,
    pub surface: Option<MapData>,
    /// It shows where the surface is clear.
    pub under: Option<MapData>,
    /// Red, green and blue factors on the surface. With none, the colour itself, where 1 is full.
    pub tint: [f32; 3],
    /// It has holes where the surface's alpha is under a half.
    pub cutout: bool,
    pub two_sided: bool,
}

#[derive(Serialize)]
pub struct MapData {
    /// A key of `textures`.
    pub texture: usize,
    /// In U and in V.
    pub wrap: [Wrap; 2],
    /// Two f32s a vertex, from the image's top left corner.
    pub uvs: String,
}

fn encoded(bytes: impl Iterator<Item = u8>) -> String {
    BASE64_STANDARD.encode(bytes.collect::<Vec<_>>())
}

fn floats<'a>(values: impl Iterator<Item = &'a f32>) -> String {
    encoded(values.flat_map(|value| value.to_le_bytes()))
}

/// The largest takes up what rounding leaves over, since weights that fall short would shrink the body.
fn byte_weights(weights: [f32; 4]) -> [u8; 4] {
    let mut bytes = weights.map(|weight| (weight * 255.0) as u8);
    let whole = (weights.iter().sum::<f32>() * 255.0).round() as u8;
    let short = whole.saturating_sub(bytes.iter().fold(0, |total, byte| byte.saturating_add(total)));
    if let Some(largest) = bytes.iter_mut().max() {
        *largest += short;
    }
    bytes
}

impl MeshData {
    /// Groups that no motion shows are left out, and no texture is longer than `longest_side` pixels.
    pub fn new(mesh: &Mesh, longest_side: usize) -> Result<Self> {
        let mut is_ever_shown = mesh.visibility.usual.clone();
        for track in mesh.visibility.motions.values().flatten() {
            is_ever_shown[track.group] |= track.switches.iter().any(|switch| switch.shown);
        }
        let mut parts = Vec::new();
        for (index, group) in mesh.groups.iter().enumerate().filter(|(index, _)| is_ever_shown[*index]) {
            for part in group.parts.iter().filter(|part| part.material.opacity != Opacity::Glow) {
                parts.push(PartData::new(index, part, mesh.textures()));
            }
        }

        let mut textures = BTreeMap::new();
        for map in parts.iter().flat_map(|part| part.surface.iter().chain(&part.under)) {
            let levels = mesh.textures().get(map.texture).map_or(&[][..], |texture| &texture.levels);
            if !textures.contains_key(&map.texture)
                && let Some(level) = levels.iter().find(|level| level.width.max(level.height) <= longest_side.max(1))
            {
                textures.insert(map.texture, image::address(&image::png(level)?));
            }
        }
        Ok(Self { joints: mesh.joints.len(), parts, textures })
    }
}

impl PartData {
    fn new(group: usize, Part { vertices, triangles, material }: &Part, textures: &Textures) -> Self {
        let map = |map: Option<Map>, set: usize| {
            let Map { texture, wrap } = map.filter(|map| textures.get(map.texture).is_some())?;
            let uvs = vertices.iter().map(|vertex| &vertex.uvs[set]).flat_map(Vec2::as_slice);
            Some(MapData { texture, wrap, uvs: floats(uvs) })
        };
        let surface = map(material.surface, 0);
        let corners = triangles.as_flattened().iter();
        let indices = if vertices.len() > usize::from(u16::MAX) {
            encoded(corners.flat_map(|corner| corner.to_le_bytes()))
        } else {
            encoded(corners.flat_map(|corner| (*corner as u16).to_le_bytes()))
        };
        let normals = vertices.iter().flat_map(|vertex| <[f32; 3]>::from(vertex.normal.normalize() * 127.0));
        Self {
            group,
            positions: floats(vertices.iter().flat_map(|vertex| vertex.position.as_slice())),
            normals: encoded(normals.map(|value| value.round() as i8 as u8)),
            joints: encoded(vertices.iter().flat_map(|vertex| vertex.joints).flat_map(u16::to_le_bytes)),
            weights: encoded(vertices.iter().flat_map(|vertex| byte_weights(vertex.weights))),
            indices,
            under: map(material.under, 1).filter(|_| surface.is_some()),
            cutout: surface.is_some() && material.opacity == Opacity::Cutout,
            surface,
            tint: material.color(textures).into(),
            two_sided: material.is_two_sided,
        }
    }
}
