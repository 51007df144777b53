//! Where a Super Smash Bros. for Wii U fighter's skeleton, collision diamond (ECB), hurtboxes and hitboxes are on
//! every frame, and what happens when fighters meet.
//!
//! Space is x right, y up and z toward the viewer, in game units. Game frames count from 1. The library prints
//! nothing: faults are [`Error`]s, and whatever a result assumes is in its [`Note`]s.
//!
//! ```
//! use ecb::{Dump, PlayOptions};
//!
//! let dump = Dump::sample(); // or Dump::open("path/to/data")?
//! let reed = dump.fighter("reed")?;
//! let fair = reed.find_move("fair")?;
//! assert_eq!(reed.frame_data(fair)?.startup(), Some(7));
//!
//! let frame = reed.play(fair, &PlayOptions::default())?.frame(9)?;
//! for hitbox in &frame.hitboxes {
//!     println!("box {} is at {:?}", hitbox.spec.id, hitbox.shape.from);
//! }
//! assert!(frame.ecb.extent().height() > 10.0);
//! # Ok::<(), ecb::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Much of the crate serves only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, unused_macros))]

mod analysis;
mod behavior;
mod catalog;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
mod dump;
mod edit;
mod export;
mod fighter;
mod format;
mod frame;
mod geometry;
mod limits;
mod params;
#[cfg(feature = "plot")]
mod plot;
#[cfg(feature = "cli")]
mod present;
#[cfg(feature = "cli")]
mod report;
mod rig;
mod sample;
mod scene;
mod script;
mod sim;
mod source;
mod stage;
mod table;
mod units;

pub use behavior::public as machine;
pub use diagnostic::{Error, ErrorKind, Lang, Note, NoteKind, Result};
pub use dump::Dump;
pub use fighter::{Fighter, Move};
pub use frame::{Ecb, EcbPoints, Frame, Hitbox, Hurtbox, PlayOptions, Playback};
pub use geometry::{Capsule, Rect};
pub use rig::{Blend, Transform};
pub use script::{BoxKind, BoxSpec, FrameData, HurtState, Span};
pub use sim::push::{PushModel, PushRule, Pusher};
pub use units::{BoneNumber, Facing, Vec2, Vec3};
