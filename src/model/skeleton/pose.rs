//! Local transforms, and a pose as one for each bone.

use nalgebra::{Matrix3, Quaternion, Rotation3, UnitQuaternion};

use crate::base::geometry::between;
use crate::base::units::Vec3;

/// A posed bone in model space. It is a full matrix because a parent's uneven scale shears its children.
pub type Matrix = nalgebra::Matrix4<f32>;

/// A bone's place relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transform {
    /// Applied last.
    pub translation: Vec3,
    /// Applied after the scale.
    pub rotation: UnitQuaternion<f32>,
    /// Along the bone's own axes.
    pub scale: Vec3,
}

/// One transform for each bone, in the skeleton's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose(pub Vec<Transform>);

impl Transform {
    /// The rotation is a quaternion x, y, z, w of any length.
    pub fn new(translation: Vec3, rotation: [f32; 4], scale: Vec3) -> Self {
        Self { translation, rotation: Self::unit(rotation), scale }
    }

    /// From x, y, z, w of any length. Zero gives no rotation.
    pub(crate) fn unit([x, y, z, w]: [f32; 4]) -> UnitQuaternion<f32> {
        UnitQuaternion::try_new(Quaternion::new(w, x, y, z), 1e-12).unwrap_or_default()
    }

    /// Any shear is lost, and a mirror goes into the first axis.
    pub(crate) fn from_matrix(matrix: &Matrix) -> Self {
        let basis: Matrix3<f32> = matrix.fixed_view::<3, 3>(0, 0).into();
        let mut scale = Vec3::from_fn(|axis, _| basis.column(axis).norm());
        scale.x *= basis.determinant().signum();
        let mut axes = [Vec3::x(), Vec3::y(), Vec3::z()];
        for (index, axis) in axes.iter_mut().enumerate() {
            // An axis of no length has no direction, and keeps its own.
            if scale[index] != 0.0 {
                *axis = basis.column(index) / scale[index];
            }
        }
        let turn = UnitQuaternion::from_rotation_matrix(&Rotation3::from_basis_unchecked(&axes));
        Self { translation: matrix.column(3).xyz(), rotation: Self::unit(turn.coords.into()), scale }
    }

    pub(crate) fn matrix(&self) -> Matrix {
        self.rotation.to_homogeneous().prepend_nonuniform_scaling(&self.scale).append_translation(&self.translation)
    }

    /// Part of the way to `other`, the rotation by a normalised lerp along the shorter arc.
    pub(crate) fn toward(&self, other: &Self, share: f32) -> Self {
        let from = self.rotation.coords;
        let to = other.rotation.coords;
        let to = if from.dot(&to) < 0.0 { -to } else { to };
        Self {
            translation: between(&self.translation, &other.translation, share),
            rotation: Self::unit(between(&from, &to, share).into()),
            scale: between(&self.scale, &other.scale, share),
        }
    }
}
