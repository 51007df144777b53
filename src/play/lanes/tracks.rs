//! Finding the tracks of a clip that drive the bones of a plan.

use super::Part;
use super::drives::Drives;
use super::plan::Plan;
use crate::base::blob::Window;
use crate::base::diagnostic::Result;
use crate::format::omo::{Omo, Wanted};
use crate::model::clip::Pack;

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
    hashes: Vec<[u8; 4]>,
    links: Vec<Link>,
}

impl Links {
    fn of(&mut self, omo: &Omo, plan: &Plan) -> &[Link] {
        if omo.layout.frames == 0 {
            return &[];
        }
        if !omo.has_hashes(&self.hashes) {
            self.hashes.clear();
            self.links.clear();
            for (track, hash) in omo.hashes().enumerate() {
                self.hashes.push(hash.to_be_bytes());
                if let Some(node) = plan.driven_by(hash) {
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

    /// Makes one entry the clip's part of this number, and gives its tracks to the bones that have none yet.
    pub fn adopt(&mut self, index: usize, part: usize, plan: &Plan, drives: &mut Drives) -> Result<Part<'_>> {
        self.next = index + 1;
        let bytes = self.pack.view(index, &mut self.window)?;
        let mut adopt = || {
            let omo = Omo::parse(bytes)?;
            drives.start_part(part);
            for link in self.links.of(&omo, plan) {
                if let Some(mut driven) = drives.claim(link.node, part) {
                    omo.read_track(link.track, link.wanted, &mut driven)?;
                }
            }
            for (_, rare) in &drives.moving[part].rare {
                omo.check_keys(&rare.track())?;
            }
            Ok(Part { bytes, layout: omo.layout })
        };
        adopt().map_err(|error| self.pack.blame(index, error))
    }
}
