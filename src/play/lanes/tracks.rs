//! Finding the tracks of a clip that drive the bones of a plan.

use std::mem::take;

use super::plan::{Link, Plan};
use crate::base::blob::Window;
use crate::format::omo::Omo;
use crate::model::clip::Pack;

/// Reads the clips of one pack, one after another.
pub struct PackReader<'a> {
    pub pack: &'a Pack,
    /// The entry after the one that was last read.
    pub next: usize,
    window: Window,
    tracks: Tracks,
}

/// Nearly all of a pack's clips have the same tracks in the same order, so those of the last are remembered.
pub struct Tracks {
    hashes: Vec<[u8; 4]>,
    pub links: Vec<Link>,
    /// For each node.
    is_undriven: Vec<bool>,
}

/// Which nodes are left for the part packs, in a clip whose main part does not drive them all.
#[derive(Default)]
pub struct Claims {
    /// For each node.
    pub is_undriven: Vec<bool>,
    left: usize,
    granted: Vec<Link>,
}

impl Tracks {
    pub fn drive_every_node(&self) -> bool {
        self.links.len() == self.is_undriven.len()
    }

    fn renew(&mut self, omo: &Omo, plan: &Plan) {
        self.hashes.clear();
        self.links.clear();
        self.is_undriven.fill(true);
        // A clip with no frames drives nothing.
        if omo.layout.frames == 0 {
            return;
        }
        for (track, hash) in omo.hashes().enumerate() {
            self.hashes.push(hash.to_be_bytes());
            // Of two tracks for one bone, the first counts.
            if let Some(link) = plan.link(track, hash)
                && take(&mut self.is_undriven[link.node])
            {
                self.links.push(link);
            }
        }
    }
}

impl Claims {
    #[inline]
    pub fn start(&mut self, main: &Tracks) {
        self.is_undriven.clone_from(&main.is_undriven);
        self.left = main.is_undriven.len() - main.links.len();
    }

    /// Those of the next part's links whose nodes no earlier part drives.
    #[inline]
    pub fn grant(&mut self, part: &Tracks) -> &[Link] {
        self.granted.clear();
        for link in &part.links {
            if take(&mut self.is_undriven[link.node]) {
                self.granted.push(*link);
            }
        }
        self.left -= self.granted.len();
        &self.granted
    }

    pub fn are_all_taken(&self) -> bool {
        self.left == 0
    }
}

impl<'a> PackReader<'a> {
    /// Each read of the file takes up to `ahead` bytes.
    pub fn new(pack: &'a Pack, ahead: usize, plan: &Plan) -> Self {
        let tracks = Tracks { hashes: Vec::new(), links: Vec::new(), is_undriven: vec![true; plan.nodes.len()] };
        Self { pack, next: 0, window: Window::new(ahead), tracks }
    }

    /// One entry, and those of its tracks that the plan needs. `None` if it cannot be read.
    #[inline(always)]
    pub fn read(&mut self, index: usize, plan: &Plan) -> Option<(Omo<'_>, &Tracks)> {
        self.next = index + 1;
        let omo = Omo::parse(self.pack.view(index, &mut self.window).ok()?).ok()?;
        if omo.layout.frames == 0 || !omo.has_hashes(&self.tracks.hashes) {
            self.tracks.renew(&omo, plan);
        }
        Some((omo, &self.tracks))
    }
}
