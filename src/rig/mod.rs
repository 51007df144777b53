//! Skeletons, clips and poses, in model space. Nothing here knows what is attached to the bones.

mod blend;
mod clip;
mod joints;
pub mod lanes;
mod library;
mod model;
mod pose;
mod skeleton;
#[cfg(test)]
mod tests;

pub use blend::{Blend, slerp};
pub use clip::Clip;
pub use joints::{Anchor, Joints};
pub use library::{Library, Pack};
pub use model::Model;
pub use pose::{Matrix, Pose, Transform};
pub use skeleton::{Bone, Skeleton};
