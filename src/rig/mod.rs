//! Skeletons, clips and poses, in model space. Nothing here knows what is attached to the bones.

mod clip;
mod joints;
pub mod lanes;
mod library;
mod pose;
mod skeleton;

pub use clip::Clip;
pub use joints::{Anchor, Joints};
pub use library::{Library, Pack};
pub use pose::{Matrix, Pose, Transform};
pub use skeleton::{Bone, Skeleton};
