//! Animation state machines: one model, an importer for each kind of file, and a runner. It knows clips only by
//! name, so posing what a machine plays is left to the caller.

mod condition;
mod godot;
mod graph;
mod havok;
mod load;
pub mod model;
mod names;
pub mod public;
pub mod run;
mod table;
pub mod trace;

pub use graph::Graph;
pub use load::References;
pub use names::stem;
