//! Running a move's script into a timeline of boxes and states, and the frame data that players read from it.

mod boxes;
mod branches;
mod effects;
mod frame_data;
mod runner;
mod set;
mod timeline;

pub use boxes::{BoxKind, BoxSpec, Layout, Throw};
pub use branches::{Branch, Choices};
pub use frame_data::{FrameData, Phase, Span, shield_stun};
pub use runner::{Setting, run};
pub use set::ScriptSet;
pub use timeline::{HurtState, Moment, Timeline};
