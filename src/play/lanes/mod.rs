//! The vector kernel: the extents of shapes over a whole clip, as many frames at a time as a register holds.
//!
//! It decodes only the bones that the shapes hang from, picks its instruction set at run time, and allocates nothing
//! for a frame. [`Clip`](crate::model::clip::Clip) is its plain twin, and the reference for what it must give.
//!
//! The arithmetic is inlined into the functions of a [`Kernel`], which are compiled once for each instruction set. A
//! closure that is not inlined would be compiled without those instructions, so vector arithmetic stays out of closures.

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

use crate::base::geometry::Rect;
use crate::model::clip::Packs;
use matrices::Kernel;
use tracks::{Claims, PackReader};

/// Clips are read in the order they are stored, so each read takes the next few too, while they fit in the cache.
const READ_AHEAD: usize = 128 << 10;

/// What a scan of one clip gives.
pub struct Extents {
    pub frames: usize,
    /// One for each group of probes that has any.
    pub groups: [Option<Rect>; plan::GROUPS],
}

/// Scans the clips of one body's packs, reusing its buffers.
pub struct Scanner<'a> {
    plan: Plan,
    packs: &'a Packs,
    main: PackReader<'a>,
    /// Empty until a clip needs them.
    others: Vec<PackReader<'a>>,
    claims: Claims,
    kernel: Box<dyn Kernel>,
}

impl<'a> Scanner<'a> {
    /// With the best instruction set that this processor has.
    pub fn new(plan: Plan, packs: &'a Packs) -> Self {
        Self::at_level(Level::new(), plan, packs)
    }

    fn at_level(level: Level, plan: Plan, packs: &'a Packs) -> Self {
        Self {
            packs,
            main: PackReader::new(&packs.main, READ_AHEAD, &plan),
            others: Vec::new(),
            claims: Claims::default(),
            kernel: matrices::kernel(level, &plan),
            plan,
        }
    }

    /// The main pack's entry `index`. Part packs are opened only if it leaves a needed bone undriven.
    ///
    /// `None` if a file is damaged or laid out as the game's never are, or if the pose runs beyond any usable number.
    /// The plain kernel then gives the extents, or says what is wrong and where.
    pub fn scan(&mut self, index: usize) -> Option<Extents> {
        let Self { plan, packs, main, others, claims, kernel } = self;
        let (first, tracks) = main.read(index, plan)?;
        kernel.adopt(plan, 0, &first, &tracks.links)?;
        if tracks.drive_every_node() {
            return kernel.extents(plan, std::slice::from_ref(&first), &[]);
        }

        claims.start(tracks);
        if others.is_empty() {
            others.extend(packs.parts().ok()?.iter().map(|pack| PackReader::new(pack, READ_AHEAD / 4, plan)));
        }
        let motion = packs.main.motion(index);
        let mut parts = Vec::with_capacity(1 + others.len());
        parts.push(first);
        for other in others {
            let Some(entry) = other.pack.find(motion, &[index, other.next]) else { continue };
            let (part, tracks) = other.read(entry, plan)?;
            let links = claims.grant(tracks);
            if !links.is_empty() {
                kernel.adopt(plan, parts.len(), &part, links)?;
                parts.push(part);
            }
            if claims.are_all_taken() {
                break;
            }
        }
        kernel.extents(plan, &parts, &claims.is_undriven)
    }
}
