//! Not built yet.

/// State machines.
pub mod public {}
