//! What every other folder stands on: units, errors and notes, limits, geometry, text, and our tables of names.

pub mod blob;
pub mod catalog;
pub mod diagnostic;
pub mod exact;
pub mod geometry;
pub mod limits;
pub mod order;
pub mod text;
pub mod units;
