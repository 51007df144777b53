//! Finding the tracks of a clip that drive the bones of a plan.

use super::Part;
use super::plan::Plan;
use crate::base::blob::Window;
use crate::base::diagnostic::Result;
use crate::format::omo::{Omo, Track, Wanted};
use crate::model::clip::Pack;

/// Which part of the clip in hand drives each node, and how.
pub struct Drives {
    parts: Vec<Option<usize>>,
    /// That of a node with no part is left from an earlier clip.
    tracks: Vec<Track>,
    undriven: usize,
}

/// A track of a clip, and the node that it drives.
struct Link {
    track: usize,
    node: usize,
    wanted: Wanted,
}

/// Reads the clips of one pack, one after another.
pub struct PackReader<'a> {
    pub pack: &'a Pack,
    /// The entry after the one that was last read.
    pub next: usize,
    window: Window,
    links: Links,
}

/// Nearly all of a pack's clips have the same tracks in the same order, so those of the last are remembered.
#[derive(Default)]
struct Links {
    hashes: Vec<u32>,
    links: Vec<Link>,
}

impl Drives {
    pub fn new(nodes: usize) -> Self {
        Self { parts: vec![None; nodes], tracks: vec![Track::EMPTY; nodes], undriven: nodes }
    }

    pub fn clear(&mut self) {
        self.parts.fill(None);
        self.undriven = self.parts.len();
    }

    pub fn is_whole(&self) -> bool {
        self.undriven == 0
    }

    /// A node's part and track. One that nothing drives has an empty track of the main part.
    #[inline(always)]
    pub fn of(&self, node: usize) -> (usize, &Track) {
        match self.parts[node] {
            Some(part) => (part, &self.tracks[node]),
            None => (0, &Track::EMPTY),
        }
    }
}

impl Links {
    fn of(&mut self, omo: &Omo, plan: &Plan) -> &[Link] {
        if omo.layout.frames == 0 {
            return &[];
        }
        if !omo.has_hashes(&self.hashes) {
            self.hashes.clear();
            self.hashes.extend(omo.hashes());
            self.links.clear();
            for (track, hash) in self.hashes.iter().enumerate() {
                if let Some(node) = plan.driven_by(*hash) {
                    let wanted = if plan.nodes[node].turns { Wanted::All } else { Wanted::Translation };
                    self.links.push(Link { track, node, wanted });
                }
            }
        }
        &self.links
    }
}

impl<'a> PackReader<'a> {
    /// Each read of the file takes up to `ahead` bytes.
    pub fn new(pack: &'a Pack, ahead: usize) -> Self {
        Self { pack, next: 0, window: Window::new(ahead), links: Links::default() }
    }

    /// Adds one entry to `parts`, and gives its tracks to the bones that have none yet.
    pub fn adopt<'b>(
        &'b mut self,
        index: usize,
        plan: &Plan,
        drives: &mut Drives,
        parts: &mut Vec<Part<'b>>,
    ) -> Result<()> {
        self.next = index + 1;
        let bytes = self.pack.view(index, &mut self.window)?;
        let mut adopt = || {
            let omo = Omo::parse(bytes)?;
            for link in self.links.of(&omo, plan) {
                if drives.parts[link.node].is_none() {
                    let track = &mut drives.tracks[link.node];
                    omo.read_track(link.track, link.wanted, track)?;
                    omo.check_keys(track)?;
                    drives.parts[link.node] = Some(parts.len());
                    drives.undriven -= 1;
                }
            }
            parts.push(Part { bytes, layout: omo.layout });
            Ok(())
        };
        adopt().map_err(|error| self.pack.blame(index, error))
    }
}
