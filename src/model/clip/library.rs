//! A body's clips by name, wherever they are kept.

use super::{BakedClips, Clip, Packs};
use crate::base::diagnostic::Result;
use crate::model::skeleton::Skeleton;

pub enum Library {
    /// Still in the game's files, and read a clip at a time. The scan's speed rests on that.
    Packed(Box<Packs>),
    Baked(BakedClips),
}

impl Library {
    /// The file that names the clips.
    pub fn file(&self) -> &str {
        match self {
            Self::Packed(packs) => &packs.main.blob.name,
            Self::Baked(baked) => &baked.file,
        }
    }

    pub fn packs(&self) -> Option<&Packs> {
        match self {
            Self::Packed(packs) => Some(packs),
            Self::Baked(_) => None,
        }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Packed(packs) => packs.main.entries.len(),
            Self::Baked(baked) => baked.named.len(),
        }
    }

    #[inline]
    pub fn name(&self, index: usize) -> &str {
        match self {
            Self::Packed(packs) => packs.main.motion(index),
            Self::Baked(baked) => &baked.named[index].0,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        (0..self.count()).map(|index| self.name(index))
    }

    /// A clip's stored frames, without reading the whole of it.
    pub fn frames(&self, index: usize) -> Result<usize> {
        match self {
            Self::Packed(packs) => packs.frames(index),
            Self::Baked(baked) => Ok(baked.named[index].1.frames),
        }
    }

    pub fn clip(&self, index: usize, skeleton: &Skeleton) -> Result<Clip> {
        match self {
            Self::Packed(packs) => packs.clip(index, skeleton),
            Self::Baked(baked) => Ok(Clip::baked(&baked.named[index].1, skeleton)),
        }
    }
}
