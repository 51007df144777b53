//! Shapes as plain data, and the questions asked of them.

mod between;
mod capsule;
#[cfg(feature = "plot")]
mod clip;
mod distance;
mod product;
mod rect;

pub use between::between;
pub use capsule::Capsule;
#[cfg(feature = "plot")]
pub use clip::{clip_polygon, clip_segment};
pub use product::product;
pub use rect::Rect;
