//! A body's joints as numbers that mostly stay the same, or change slowly.
//!
//! Each joint's matrix is taken apart into a stretch, a rotation about the place where its bone rests, and where that
//! pivot has gone. The body's position comes first. Then come all the rotations, pivots, stretches and ties.
//!
//! What a joint's [`Tie`] already tells is written as zeros, which take almost no room.

use nalgebra::{Matrix3, Matrix3x4, Rotation3, UnitQuaternion};

use super::digits::{place_numbers, quantized};
use crate::base::geometry::product;
use crate::base::units::Vec3;
use crate::model::mesh::Mesh;
use crate::play::skin::Figure;

/// The decimals of a quaternion or a stretch. Each ten units of limb then put a vertex about a hundredth out of its place.
const PLACES: u8 = 3;

/// Where each joint's bone rests, in the space of the vertices.
pub fn pivots(mesh: &Mesh) -> Vec<Vec3> {
    let rests = mesh.joints.iter().map(|joint| joint.inverse_rest.try_inverse());
    let places = rests.map(|rest| rest.map(|rest| rest.column(3).xyz()));
    places.map(|place| place.filter(|place| place.norm().is_finite()).unwrap_or_default()).collect()
}

/// The rotation that leaves only an upper triangle to stretch, shear or mirror.
fn rotation_of(basis: &Matrix3<f32>) -> Matrix3<f32> {
    const SHORTEST: f32 = 1e-3;
    if let Some(x) = basis.column(0).try_normalize(SHORTEST)
        && let Some(z) = x.cross(&basis.column(1)).try_normalize(SHORTEST)
    {
        return Matrix3::from_columns(&[x, z.cross(&x), z]);
    }
    // The general way is much slower, and also takes a joint that is scaled to nothing.
    let mut rotation = basis.qr().q();
    if rotation.determinant() < 0.0 {
        rotation.column_mut(2).neg_mut();
    }
    rotation
}

/// How a joint goes with one that is so many places earlier.
#[derive(Clone, Copy)]
enum Tie {
    Free,
    /// It turns about a pivot that the other carries, as a forearm does.
    Hinged(usize),
    /// The two move as one, as hair and head often do.
    Fixed(usize),
}

impl Tie {
    /// `moving` are the earlier joints that are not fixed to another. Differences that rounding would hide do not count.
    fn of(index: usize, joints: &[Matrix3x4<f32>], pivot: &Vec3, moving: &[usize]) -> Self {
        const LOOK_BACK: usize = 128;
        const HALF_A_STEP: f32 = 0.5 / 10u32.pow(PLACES as u32) as f32;
        const SAME_PLACE: f32 = 0.002;
        let pivot = pivot.push(1.0);
        let &[x, y, z, _] = pivot.as_ref();
        let height = |joint: &Matrix3x4<f32>| joint.m21 * x + joint.m22 * y + joint.m23 * z + joint.m24;
        let own_height = height(&joints[index]);
        let mut tie = Self::Free;
        for &other in moving.iter().rev().take(LOOK_BACK) {
            // Nearly every other joint fails this quick test.
            if (height(&joints[other]) - own_height).abs() > 2.0 * SAME_PLACE {
                continue;
            }
            let difference = joints[index] - joints[other];
            if product(&difference, &pivot).norm() < SAME_PLACE {
                if difference.fixed_columns::<3>(0).amax() < HALF_A_STEP {
                    return Self::Fixed(index - other);
                }
                tie = Self::Hinged(index - other);
            }
        }
        tie
    }

    fn number(self) -> i64 {
        match self {
            Self::Free => 0,
            Self::Hinged(places) => -(places as i64),
            Self::Fixed(places) => places as i64,
        }
    }
}

pub fn add_numbers(figure: &Figure, pivots: &[Vec3], numbers: &mut Vec<i64>) {
    let steps = |value: f32| quantized(value, PLACES);
    let mut rotations = vec![[0; 4]; pivots.len()];
    let mut places = vec![[0; 3]; pivots.len()];
    let mut stretches = vec![[0; 6]; pivots.len()];
    let mut ties = vec![0; pivots.len()];
    let mut moving = Vec::new();
    for (index, (joint, pivot)) in figure.joints.iter().zip(pivots).enumerate() {
        // Nothing shows where a joint that moves no vertex is.
        let is_unseen = index > 0 && !figure.mesh.is_weighted[index];
        let tie = if is_unseen { Tie::Fixed(1) } else { Tie::of(index, &figure.joints, pivot, &moving) };
        ties[index] = tie.number();
        match tie {
            Tie::Fixed(_) => continue,
            Tie::Hinged(_) => {}
            Tie::Free => places[index] = place_numbers(joint * pivot.push(1.0)),
        }
        moving.push(index);

        let basis: Matrix3<f32> = joint.fixed_columns::<3>(0).into();
        let rotation = rotation_of(&basis);
        let quaternion = UnitQuaternion::from_rotation_matrix(&Rotation3::from_matrix_unchecked(rotation));
        // It and its negative are one rotation, and keeping to one of them keeps the numbers smooth.
        let sign = quaternion.w.signum();
        rotations[index] = <[f32; 4]>::from(quaternion.coords * sign).map(steps);
        let stretch = product(&rotation.transpose(), &basis);
        stretches[index] = [stretch.m11, stretch.m12, stretch.m13, stretch.m22, stretch.m23, stretch.m33].map(steps);
    }
    numbers.extend(place_numbers(figure.at));
    numbers.extend(rotations.as_flattened());
    numbers.extend(places.as_flattened());
    numbers.extend(stretches.as_flattened());
    numbers.extend(ties);
}
