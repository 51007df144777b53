//! A skeleton with its joint table and clips, and the step from a pose to bones in stage space.

use nalgebra::Matrix3;

use super::costumes::Costumes;
use crate::base::catalog::bones::{self, ORIGIN_NAME};
use crate::base::diagnostic::{Error, Notes, Result, fold, unknown};
use crate::base::geometry::product;
use crate::base::text;
use crate::base::units::{BoneIndex, BoneNumber, Facing, Vec3, to_stage};
use crate::model::clip::Library;
use crate::model::params::Attributes;
use crate::model::skeleton::{Anchor, Joints, Matrix, Pose, Skeleton};

pub struct Body {
    pub skeleton: Skeleton,
    pub joints: Joints,
    pub library: Result<Library>,
    /// The model scale: one more uniform factor above the root.
    pub scale: f32,
    /// Facing left mirrors it; otherwise it turns round.
    pub mirrored: bool,
    /// The bone whose translation is the fighter's travel.
    pub root: Option<BoneIndex>,
    pub hip: Option<BoneIndex>,
    /// It is not the fighter's own skeleton.
    pub is_stand_in: bool,
    pub notes: Notes,
    pub(super) costumes: Costumes,
}

/// A posed bone in stage space, from the fighter's position.
#[derive(Clone, Copy, Debug)]
pub struct Socket {
    pub origin: Vec3,
    /// Its three axes, with all scale left in.
    pub basis: Matrix3<f32>,
}

/// Every bone of a body in one pose.
#[derive(Clone, Debug)]
pub struct Posed {
    pub bones: Vec<Socket>,
    /// The travel that was taken out of the pose.
    pub root: Vec3,
    origin: Socket,
}

impl Socket {
    /// Of a bone in model space.
    #[inline]
    fn of(stage: &Matrix3<f32>, bone: &Matrix) -> Self {
        let basis =
            Matrix3::new(bone.m11, bone.m12, bone.m13, bone.m21, bone.m22, bone.m23, bone.m31, bone.m32, bone.m33);
        Self { origin: product(stage, &Vec3::new(bone.m14, bone.m24, bone.m34)), basis: product(stage, &basis) }
    }

    #[inline]
    fn is_usable(&self) -> bool {
        let are_usable = |values: &[f32]| values.iter().all(|value| value.abs() < 1e9);
        are_usable(self.origin.as_slice()) && are_usable(self.basis.as_slice())
    }

    /// Each axis at unit length. One that is scaled to nothing stays zero.
    pub fn axes(&self) -> [Vec3; 3] {
        let axis = |index: usize| self.basis.column(index).try_normalize(1e-12).unwrap_or_default();
        [axis(0), axis(1), axis(2)]
    }

    /// Where an ECB point or a hitbox lands. Scale moves the bone, and changes neither offset nor radius.
    pub fn place(&self, offset: Vec3) -> Vec3 {
        self.origin + product(&Matrix3::from_columns(&self.axes()), &offset)
    }

    /// Where a hurtbox's end lands, which scale does move.
    pub fn stretch(&self, offset: Vec3) -> Vec3 {
        self.origin + product(&self.basis, &offset)
    }

    /// How much each axis is scaled.
    pub fn scales(&self) -> Vec3 {
        Vec3::from_fn(|axis, _| self.basis.column(axis).norm())
    }
}

impl Posed {
    /// It is a mirror image of the body, as some fighters are when they face left.
    pub fn is_mirrored(&self) -> bool {
        self.origin.basis.determinant() < 0.0
    }

    pub fn socket(&self, anchor: Anchor) -> &Socket {
        match anchor {
            Anchor::Origin => &self.origin,
            Anchor::Bone(bone) => &self.bones[bone.0],
        }
    }
}

impl Body {
    pub fn new(skeleton: Skeleton, joints: Joints, library: Result<Library>) -> Self {
        let numbered = |number| if let Some(Anchor::Bone(bone)) = joints.anchor(number) { Some(bone) } else { None };
        let root = numbered(BoneNumber(1)).or_else(|| skeleton.named("TransN"));
        let hip = numbered(BoneNumber::HIP);
        Self {
            skeleton,
            joints,
            library,
            scale: 1.0,
            mirrored: false,
            root,
            hip,
            is_stand_in: false,
            notes: Notes::default(),
            costumes: Costumes::default(),
        }
    }

    pub fn set_attributes(&mut self, attributes: &Attributes) {
        self.scale = attributes.model_scale;
        self.mirrored = attributes.mirrored != 0;
    }

    pub fn library(&self) -> Result<&Library> {
        self.library.as_ref().map_err(Clone::clone)
    }

    pub fn bone_name(&self, number: BoneNumber) -> Option<&str> {
        Some(match self.joints.anchor(number)? {
            Anchor::Origin => ORIGIN_NAME,
            Anchor::Bone(bone) => &self.skeleton.bone(bone).name,
        })
    }

    /// A bone by its name, or by the number that files store, in decimal or hex.
    pub fn find_bone(&self, name: &str) -> Result<BoneNumber> {
        let numbers = || self.joints.numbered().iter().map(|entry| entry.0).chain([self.joints.origin]);
        let named = numbers().find(|number| self.bone_name(*number).is_some_and(|known| fold(known) == fold(name)));
        match (bones::parse_number(&text::narrow(name)), named) {
            (Some(number), _) if self.joints.anchor(number).is_some() => Ok(number),
            (_, Some(number)) => Ok(number),
            (Some(number), _) => {
                Err(Error::request(format!("bone number {number} has no bone")).hint("`ecb bones FIGHTER` lists them"))
            }
            _ if self.skeleton.named(name).is_some() => {
                Err(Error::request(format!("`{name}` is not in the joint table, so no param or script can name it")))
            }
            _ => Err(unknown("bone", name, numbers().filter_map(|number| self.bone_name(number)))),
        }
    }

    /// Model space to stage space, with the model scale.
    pub fn stage_matrix(&self, facing: Facing) -> Matrix3<f32> {
        let flip = Vec3::new(facing.sign(), 1.0, if self.mirrored { 1.0 } else { facing.sign() }) * self.scale;
        Matrix3::from_columns(&[Vec3::x(), Vec3::y(), Vec3::z()].map(|axis| to_stage(axis).component_mul(&flip)))
    }

    pub fn posed(&self, pose: &Pose, facing: Facing) -> Result<Posed> {
        let stage = self.stage_matrix(facing);
        let world = self.skeleton.world(pose);
        let root = self.root.map_or_else(Vec3::zeros, |root| Socket::of(&stage, &world[root.0]).origin);
        let mut bones = Vec::with_capacity(world.len());
        for matrix in &world {
            let Socket { origin, basis } = Socket::of(&stage, matrix);
            bones.push(Socket { origin: origin - root, basis });
        }
        match bones.iter().position(|bone| !bone.is_usable()) {
            Some(bone) => Err(self.out_of_range(BoneIndex(bone))),
            None => Ok(Posed { bones, root, origin: Socket { origin: Vec3::zeros(), basis: stage } }),
        }
    }

    pub fn out_of_range(&self, bone: BoneIndex) -> Error {
        let error = Error::invalid(format!(
            "the pose carries bone `{}` beyond any usable number",
            self.skeleton.bone(bone).name
        ));
        let error = error.hint("check the clip, model.vbn and the model scale for damage");
        match &self.library {
            Ok(library) => error.in_file(library.file()),
            Err(_) => error,
        }
    }
}
