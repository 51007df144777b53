//! A costume's folder as a mesh on the fighter's body.

use std::collections::HashMap;

use super::visibility;
use crate::base::diagnostic::{Context, Error, Note, Result, say};
use crate::base::order::Order;
use crate::base::units::{BoneIndex, Vec2, Vec3};
use crate::format::nud::{self, DrawCall, Nud, TextureUse};
use crate::format::nut::{Nut, Pixels};
use crate::format::vbn::Vbn;
use crate::import::source::Source;
use crate::model::fighter::Body;
use crate::model::mesh::{Group, Image, Joint, Map, Material, Mesh, Opacity, Part, Textures, Vertex, Wrap};
use crate::model::skeleton::{Anchor, Matrix, Skeleton};

/// Destination factors of a blend that adds light.
const ADDITIVE: [u16; 2] = [2, 7];

/// The costumes of one fighter or article.
pub struct Wardrobe<'a> {
    pub source: &'a Source,
    pub fighter: &'a str,
    /// The folder that holds `c00`, `c01` and so on.
    pub models: String,
}

/// What the draw calls of one file share.
struct Converter {
    /// The costume's bones. The joint after them is the fighter's own position.
    bones: usize,
    /// Each texture's place, by its id.
    textures: HashMap<u32, usize>,
    /// Some vertex names a bone that the skeleton lacks.
    has_stray_bones: bool,
}

impl Wardrobe<'_> {
    fn folder(&self, costume: u8) -> String {
        format!("{}/c{costume:02}", self.models)
    }

    /// The numbers of those that have a mesh, in order.
    fn costumes(&self) -> Vec<u8> {
        let names = self.source.list(&self.models);
        let numbers = names.iter().filter_map(|name| name.strip_prefix(['c', 'C'])?.parse().ok());
        let mut costumes: Vec<u8> = numbers.collect();
        costumes.retain(|costume| self.source.layer_of(&format!("{}/model.nud", self.folder(*costume))).is_some());
        costumes.sort_unstable();
        costumes
    }

    /// That costume, or with none given the first that has a mesh.
    pub fn mesh(&self, body: &Body, costume: Option<u8>) -> Result<Mesh> {
        let costumes = self.costumes();
        let chosen = costume.or(costumes.first().copied()).unwrap_or_default();
        let folder = self.folder(chosen);
        if !costumes.contains(&chosen) {
            let error = Error::missing(format!("`{folder}/model.nud` is not in the dump"));
            let numbers: Vec<_> = costumes.iter().map(u8::to_string).collect();
            return Err(match &numbers[..] {
                [] => error.hint("add that file, or point --dump at a fuller dump"),
                _ => error.hint(format!("a costume that has a mesh: {}", numbers.join(", "))),
            });
        }

        let mut mesh = self.read(body, &folder)?;
        // A costume that has no material animations of its own plays those of the first.
        let folders = [folder, self.folder(costumes[0])];
        visibility::read(self.source, &folders, self.fighter, &mut mesh)?;
        if costume.is_none() && chosen != 0 {
            let text = say!(
                "{}/c00 has no mesh, so that of costume {chosen} is drawn.",
                "{}/c00 にメッシュがないため、カラー {chosen} のものを描きました。",
                self.models
            );
            mesh.notes.add(Note::missing("other-costume", text));
        }
        Ok(mesh)
    }

    pub(super) fn read(&self, body: &Body, folder: &str) -> Result<Mesh> {
        let path = format!("{folder}/model.nud");
        let nud = self.source.parse(&path, Nud::parse)?;
        let own = self.source.parse(&format!("{folder}/model.vbn"), |bytes| Skeleton::from_vbn(&Vbn::parse(bytes)?));
        let own = own.optional()?;
        let skeleton = own.as_ref().unwrap_or(&body.skeleton);

        let mut converter =
            Converter { bones: skeleton.bones().len(), textures: HashMap::new(), has_stray_bones: false };
        let groups = nud.groups.into_iter().map(|group| converter.group(group)).collect();
        let mut ids: Vec<_> = converter.textures.keys().copied().collect();
        ids.order_by_key(|id| converter.textures[id]);
        let source = self.source.clone();
        let texture_path = format!("{folder}/model.nut");
        let mut mesh = Mesh::new(groups, joints(skeleton, body), move || textures(&source, &texture_path, &ids));
        // With no bones at all it stands as it is stored, and nothing is out of place.
        if converter.has_stray_bones && converter.bones > 0 {
            let text = say!(
                "{path} names bones that the skeleton lacks, so parts of it are out of place. Is model.vbn the one made for it?",
                "{path} はスケルトンにないボーンを使っているため、一部の位置がずれます。model.vbn が対応するものか確認してください。"
            );
            mesh.notes.add(Note::warning("mesh-bones", text));
        }
        Ok(mesh)
    }
}

/// A joint for each of a costume's bones, then one for the fighter's own position. The body is posed on the usual
/// costume's skeleton, so a bone that only this costume has moves with the nearest above it that both have.
fn joints(costume: &Skeleton, body: &Body) -> Vec<Joint> {
    let still = Joint { anchor: Anchor::Origin, inverse_rest: Matrix::identity() };
    let rest = costume.world(&costume.rest());
    let shared = |bone: BoneIndex| {
        let hash = costume.bone(bone).hash;
        let is_in_place = body.skeleton.bones().get(bone.0).is_some_and(|known| known.hash == hash);
        let posed = if is_in_place { bone } else { body.skeleton.with_hash(hash)? };
        Some(Joint { anchor: Anchor::Bone(posed), inverse_rest: rest[bone.0].try_inverse()? })
    };
    let mut joints = Vec::new();
    for bone in (0..rest.len()).map(BoneIndex) {
        joints.push(costume.lineage(bone).find_map(shared).unwrap_or(still));
    }
    joints.push(still);
    joints
}

impl Converter {
    fn group(&mut self, group: nud::Group) -> Group {
        let bone = group.bone.and_then(|bone| self.joint(bone)).unwrap_or(self.bones as u16);
        Group::new(group.name, group.calls.into_iter().map(|call| self.part(call, bone)).collect())
    }

    fn joint(&mut self, bone: u16) -> Option<u16> {
        let exists = usize::from(bone) < self.bones;
        self.has_stray_bones |= !exists;
        exists.then_some(bone)
    }

    fn part(&mut self, call: DrawCall, bone: u16) -> Part {
        let mut vertices = Vec::with_capacity(call.vertices.len());
        for stored in &call.vertices {
            let mut vertex = Vertex {
                position: stored.position.into(),
                normal: stored.normal.into(),
                uvs: std::array::from_fn(|set| moved(stored.uvs[set], call.material.textures.get(set))),
                ..Vertex::default()
            };
            let mut joints = [None; 4];
            for (slot, joint) in joints.iter_mut().enumerate() {
                if stored.weights[slot] > 0.0 {
                    *joint = self.joint(stored.bones[slot]);
                }
            }
            vertex.bind(joints, stored.weights, bone);
            vertices.push(vertex);
        }
        let triangles = call.triangles.iter().map(|triangle| triangle.map(u32::from)).collect();
        let mut part = Part { vertices, triangles, material: self.material(&call) };
        part.complete_normals();
        part
    }

    fn material(&mut self, call: &DrawCall) -> Material {
        let stored = &call.material;
        let mut maps = stored.textures.iter().take(call.uv_sets.into()).map(|texture| self.map(texture));
        let surface = maps.next();
        let under = maps.next();
        let opacity = if ADDITIVE.contains(&stored.destination) {
            Opacity::Glow
        } else if under.is_none() && (stored.destination != 0 || stored.tests_alpha) {
            Opacity::Cutout
        } else {
            Opacity::Solid
        };
        let gain = stored.gain.map(|[red, green, blue, _]| Vec3::new(red, green, blue));
        let tint = gain.filter(|gain| surface.is_some() && gain.iter().all(|factor| (0.0..=4.0).contains(factor)));
        Material { surface, under, tint, opacity, is_two_sided: !stored.culls_backs }
    }

    fn map(&mut self, texture: &TextureUse) -> Map {
        let next = self.textures.len();
        let wrap = |code| match code {
            2 => Wrap::Mirror,
            3 => Wrap::Clamp,
            _ => Wrap::Repeat,
        };
        Map { texture: *self.textures.entry(texture.id).or_insert(next), wrap: texture.wrap.map(wrap) }
    }
}

/// A UV after its texture's scale and shift.
fn moved([u, v]: [f32; 2], texture: Option<&TextureUse>) -> Vec2 {
    let uv = match texture.and_then(|texture| texture.transform) {
        Some([scale_u, scale_v, shift_u, shift_v]) => Vec2::new(u * scale_u + shift_u, v * scale_v + shift_v),
        None => Vec2::new(u, v),
    };
    uv.map(|value| if value.is_finite() { value } else { 0.0 })
}

/// The textures with these ids, in that order.
fn textures(source: &Source, path: &str, ids: &[u32]) -> Textures {
    let mut textures = Textures::default();
    match decode(source, path, ids, &mut textures) {
        Ok(()) => {}
        Err(error) if error.is_missing() => {
            let text =
                say!("{path} is missing, so the body is drawn as clay.", "{path} がないため、体は単色で描きました。");
            textures.notes.add(Note::missing("no-textures", text));
        }
        Err(error) => textures.note_unreadable(&error),
    }
    textures
}

fn decode(source: &Source, path: &str, ids: &[u32], textures: &mut Textures) -> Result<()> {
    let blob = source.open(path)?;
    let bytes = blob.bytes()?;
    let nut = Nut::parse(&bytes).in_file(&blob.name)?;
    let by_id: HashMap<_, _> = nut.textures.iter().rev().map(|texture| (texture.id, texture)).collect();
    for id in ids {
        let pixels = match by_id.get(id) {
            Some(texture) => textures.make_room(texture.width, texture.height).and_then(|()| texture.decode(&bytes)),
            None => Err(Error::missing("it is not in this file, and may be one that the game shares")),
        };
        let image = pixels.map(|Pixels { width, height, rgba }| Image { width, height, rgba });
        textures.push(image.map_err(|error| error.about(&format!("texture 0x{id:08X}")).in_file(&blob.name)));
    }
    Ok(())
}
