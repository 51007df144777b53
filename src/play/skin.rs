//! A mesh on posed bones.

use std::fmt;
use std::sync::Arc;

use nalgebra::{ArrayStorage, Matrix3x4, Vector4};

use crate::base::geometry::{Rect, product};
use crate::base::units::{AnimTime, Vec2, Vec3};
use crate::model::fighter::{Body, Posed};
use crate::model::mesh::{Group, Joint, Mesh, Part, Vertex};
#[cfg(feature = "plot")]
use crate::model::skeleton::{Anchor, Matrix};
use crate::play::frame::Frame;

/// A mesh in one pose, in stage space. It holds only the joints, so a long run of them is small.
#[derive(Clone)]
pub struct Figure {
    pub mesh: Arc<Mesh>,
    /// The fighter's position.
    pub at: Vec3,
    /// For each of the mesh's joints, from the space of the vertices to the stage, from the fighter's position.
    pub joints: Vec<Matrix3x4<f32>>,
    /// What was taken out of the pose to bring it to the fighter's position.
    travel: Vec3,
    /// For each of its groups.
    pub shown: Vec<bool>,
    /// It is a mirror image, whose triangles run the other way round.
    #[cfg_attr(not(feature = "plot"), expect(dead_code))]
    pub is_mirrored: bool,
    /// Red, green and blue for whatever has no texture, to tell one fighter of clay from another.
    #[cfg_attr(not(feature = "plot"), expect(dead_code))]
    pub tint: Option<[u8; 3]>,
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        let is_posed_alike = self.at == other.at && self.joints == other.joints && self.shown == other.shown;
        Arc::ptr_eq(&self.mesh, &other.mesh) && is_posed_alike
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Figure").field("shown", &self.shown).finish_non_exhaustive()
    }
}

impl Figure {
    /// `posed` is of the body that the mesh was read for. `clip` and `time` choose the face and the props.
    pub fn new(mesh: &Arc<Mesh>, posed: &Posed, clip: Option<&str>, time: AnimTime) -> Self {
        let joint = |joint: &Joint| {
            let socket = posed.socket(joint.anchor);
            let mut bone = Matrix3x4::zeros();
            bone.fixed_columns_mut::<3>(0).copy_from(&socket.basis);
            bone.set_column(3, &socket.origin);
            product(&bone, &joint.inverse_rest)
        };
        Self {
            mesh: Arc::clone(mesh),
            at: Vec3::zeros(),
            joints: mesh.joints.iter().map(joint).collect(),
            travel: posed.root,
            shown: mesh.visibility.at(clip, time),
            is_mirrored: posed.is_mirrored(),
            tint: None,
        }
    }

    /// On bones that have these places, with no turn to the stage and every group shown.
    #[cfg(feature = "plot")]
    pub fn in_own_axes(mesh: Arc<Mesh>, world: &[Matrix]) -> Self {
        let joint = |joint: &Joint| match joint.anchor {
            Anchor::Bone(bone) => (world[bone.0] * joint.inverse_rest).fixed_rows::<3>(0).into_owned(),
            Anchor::Origin => joint.inverse_rest.fixed_rows::<3>(0).into_owned(),
        };
        Self {
            at: Vec3::zeros(),
            joints: mesh.joints.iter().map(joint).collect(),
            travel: Vec3::zeros(),
            shown: vec![true; mesh.groups.len()],
            is_mirrored: false,
            tint: None,
            mesh,
        }
    }

    #[cfg(feature = "plot")]
    pub fn moved(self, by: Vec3) -> Self {
        Self { at: self.at + by, ..self }
    }

    /// Those that are shown.
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.mesh.groups.iter().zip(&self.shown).filter(|(_, shown)| **shown).map(|(group, _)| group)
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.groups().flat_map(|group| &group.parts)
    }

    /// The rectangle round every shown vertex, seen through `project`.
    pub fn extent(&self, project: impl Fn(Vec3) -> Vec2) -> Option<Rect> {
        let vertices = self.parts().flat_map(|part| &part.vertices);
        Rect::around(vertices.map(|vertex| project(self.place(vertex))))
    }

    /// Its outermost vertices, which give nearly the same extent at a fraction of the cost.
    #[cfg(feature = "plot")]
    pub fn outline(&self) -> impl Iterator<Item = Vec3> {
        self.groups().flat_map(|group| &group.outline).map(|vertex| self.place(vertex))
    }

    fn place(&self, vertex: &Vertex) -> Vec3 {
        // Modders' tools leave weights a 255th short. They scale the place in the model, which includes the travel.
        let short = 1.0 - vertex.weights.iter().sum::<f32>();
        let &[x, y, z] = vertex.position.as_ref();
        product(&blend(&self.joints, vertex), &Vector4::new(x, y, z, 1.0)) + self.at - self.travel * short
    }
}

/// The matrix that carries one vertex.
#[inline(always)]
pub fn blend(joints: &[Matrix3x4<f32>], vertex: &Vertex) -> Matrix3x4<f32> {
    let mut sum = [[0.0; 3]; 4];
    for index in 0..vertex.weights.len() {
        let weight = vertex.weights[index];
        if weight > 0.0 {
            let ArrayStorage(joint) = &joints[usize::from(vertex.joints[index])].data;
            for column in 0..4 {
                for row in 0..3 {
                    sum[column][row] += joint[column][row] * weight;
                }
            }
        }
    }
    Matrix3x4::from_array_storage(ArrayStorage(sum))
}

impl Frame {
    /// A mesh of the body whose frame it is, from the fighter's position.
    pub(crate) fn figure(&self, body: &Body, mesh: &Arc<Mesh>) -> Figure {
        match (self.clip, body.library()) {
            (Some(clip), Ok(library)) => Figure::new(mesh, &self.posed, Some(library.name(clip.index)), clip.time),
            _ => Figure::new(mesh, &self.posed, None, AnimTime(0.0)),
        }
    }
}
