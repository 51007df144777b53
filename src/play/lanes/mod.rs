//! The vector kernel: the extents of shapes over a whole clip, as many frames at a time as a register holds.
//!
//! It decodes only the bones that the shapes hang from, picks its instruction set at run time, and allocates nothing
//! for a frame. [`Clip`](crate::model::clip::Clip) is its plain twin, and the reference for what it must give.
//!
//! The arithmetic is inlined into one function, which is compiled once for each instruction set. A closure that is not
//! inlined would be compiled without those instructions, so vector arithmetic stays out of closures.

mod bounds;
mod drives;
mod keys;
mod limbs;
mod locals;
mod matrices;
mod plan;
mod rotation;
mod slot;
#[cfg(test)]
mod tests;
mod tracks;
mod triple;

use fearless_simd::Level;

pub use plan::{Plan, Probe};

use crate::base::diagnostic::Result;
use crate::base::geometry::Rect;
use crate::format::omo::Layout;
use crate::model::clip::Packs;
use drives::Drives;
use matrices::Kernel;
use tracks::PackReader;

/// Clips are read in the order they are stored, so each read takes the next few too, while they fit in the cache.
const READ_AHEAD: usize = 128 << 10;

/// One pack's share of the clip in hand.
struct Part<'a> {
    bytes: &'a [u8],
    layout: Layout,
}

/// What a scan of one clip gives.
pub struct Extents {
    pub frames: usize,
    /// One for each group of probes that has any.
    pub groups: [Option<Rect>; plan::GROUPS],
    /// False if the pose ran beyond any usable number.
    pub is_sound: bool,
}

/// Scans the clips of one body's packs, reusing its buffers.
pub struct Scanner<'a> {
    plan: Plan,
    packs: &'a Packs,
    main: PackReader<'a>,
    /// Empty until a clip needs them.
    others: Vec<PackReader<'a>>,
    drives: Drives,
    kernel: Box<dyn Kernel>,
}

impl Extents {
    /// Of no shapes yet. The main pack's part gives the length.
    fn of(parts: &[Part]) -> Self {
        Self { frames: parts[0].layout.frames.max(1), groups: [None; _], is_sound: true }
    }
}

impl<'a> Scanner<'a> {
    /// With the best instruction set that this processor has.
    pub fn new(plan: Plan, packs: &'a Packs) -> Self {
        Self::at_level(Level::new(), plan, packs)
    }

    fn at_level(level: Level, plan: Plan, packs: &'a Packs) -> Self {
        Self {
            packs,
            main: PackReader::new(&packs.main, READ_AHEAD),
            others: Vec::new(),
            drives: Drives::new(&plan),
            kernel: matrices::kernel(level, &plan),
            plan,
        }
    }

    /// The main pack's entry `index`. Part packs are opened only if it leaves a needed bone undriven.
    pub fn scan(&mut self, index: usize) -> Result<Extents> {
        let Self { plan, packs, main, others, drives, kernel } = self;
        drives.start_clip();
        let first = main.adopt(index, 0, plan, drives)?;
        if drives.is_whole() {
            return Ok(kernel.extents(plan, &[first], drives));
        }

        if others.is_empty() {
            others.extend(packs.parts()?.iter().map(|pack| PackReader::new(pack, READ_AHEAD / 4)));
        }
        let motion = packs.main.motion(index);
        let mut parts = vec![first];
        for other in others {
            if !drives.is_whole()
                && let Some(entry) = other.pack.find(motion, &[index, other.next])
            {
                parts.push(other.adopt(entry, parts.len(), plan, drives)?);
            }
        }
        Ok(kernel.extents(plan, &parts, drives))
    }
}
