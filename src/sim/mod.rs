//! What happens when fighters meet each other and a stage.

pub mod crowd;
pub mod push;
pub mod traverse;
