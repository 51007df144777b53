//! A body's clips as the game keeps them: the main pack, which names them, and the part packs, which move fingers, swords and tails.

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Clip;
use crate::base::blob::{Blob, Window};
use crate::base::catalog::moves::{is_clip, motion_of_stem};
use crate::base::diagnostic::{Context, Error, Result};
use crate::base::units::BoneIndex;
use crate::format::omo::{Layout, Omo};
use crate::format::pac::{Directory, Listed};
use crate::model::skeleton::Skeleton;

const ENDING: usize = ".omo".len();
/// Sorting a pack's entries takes about as long as so many searches through them all.
const SEARCHES_BEFORE_SORTING: usize = 32;

/// A pack's directory, over bytes that are still on the disk.
pub struct Pack {
    pub blob: Blob,
    /// Its clips: entries that are not `.omo`, or are empty, are left out.
    pub entries: Vec<Listed>,
    /// The entries' names, end to end.
    names: String,
    /// For each entry, where its motion starts in the names.
    motions: OnceLock<Vec<usize>>,
    searches: AtomicUsize,
    /// For each entry, the hash of its motion and then its index, sorted.
    sorted: OnceLock<Vec<(u32, usize)>>,
}

impl Pack {
    pub fn open(blob: Blob) -> Result<Self> {
        let directory = Directory::read(blob.len(), &|size| blob.first(size));
        let Directory { names, mut entries } = directory.in_file(&blob.name)?;
        entries.retain(|entry| !entry.range.is_empty() && is_clip(&names.as_bytes()[entry.name.clone()]));
        Ok(Self {
            blob,
            entries,
            names,
            motions: OnceLock::new(),
            searches: AtomicUsize::new(0),
            sorted: OnceLock::new(),
        })
    }

    /// Such as `CaptainC03AttackAirF.omo`.
    #[inline]
    pub fn entry_name(&self, index: usize) -> &str {
        &self.names[self.entries[index].name.clone()]
    }

    #[inline]
    pub fn motion(&self, index: usize) -> &str {
        let starts = self.motions.get_or_init(|| self.entries.iter().map(|entry| self.motion_start(entry)).collect());
        &self.names[starts[index]..self.entries[index].name.end - ENDING]
    }

    #[inline]
    fn motion_start(&self, Listed { name, .. }: &Listed) -> usize {
        let end = name.end - ENDING;
        end - motion_of_stem(&self.names[name.start..end]).len()
    }

    /// It takes no other entry's name apart, since most part packs are asked for only a few motions.
    #[inline(always)]
    fn is_of(&self, entry: &Listed, motion: &str) -> bool {
        let end = entry.name.end - ENDING;
        let Some(start) = end.checked_sub(motion.len()) else { return false };
        let ending = &self.names.as_bytes()[start..end];
        // The first letter rules out most entries.
        ending.first() == motion.as_bytes().first() && ending == motion.as_bytes() && self.motion_start(entry) == start
    }

    /// The entry for a motion. Part packs mostly list them in the main pack's order, so `likely` are tried first.
    pub fn find(&self, motion: &str, likely: &[usize]) -> Option<usize> {
        for &index in likely {
            if self.entries.get(index).is_some_and(|entry| self.is_of(entry, motion)) {
                return Some(index);
            }
        }
        if self.searches.fetch_add(1, Ordering::Relaxed) < SEARCHES_BEFORE_SORTING {
            return self.entries.iter().position(|entry| self.is_of(entry, motion));
        }
        let sorted = self.sorted.get_or_init(|| {
            let mut sorted: Vec<_> =
                (0..self.entries.len()).map(|index| (quick_hash(self.motion(index)), index)).collect();
            sorted.sort_unstable();
            sorted
        });
        let wanted = quick_hash(motion);
        let first = sorted.partition_point(|(hash, _)| *hash < wanted);
        let alike = sorted[first..].iter().take_while(|(hash, _)| *hash == wanted);
        alike.map(|(_, index)| *index).find(|index| self.motion(*index) == motion)
    }

    /// An entry's bytes, through a window that must be used with this pack alone.
    #[inline]
    pub fn view<'a>(&'a self, index: usize, window: &'a mut Window) -> Result<&'a [u8]> {
        let range = self.entries[index].range.clone();
        let ends = self.entries[index + 1..].iter().map(|entry| entry.range.end);
        self.blob.view(range, ends, window)
    }

    /// The 2 of `koopapt2.pac`.
    fn part_number(&self) -> Option<usize> {
        let name = self.blob.name.to_lowercase();
        name.strip_suffix(".pac")?.rsplit_once("pt")?.1.parse().ok()
    }

    /// Says which entry of which file an error is about.
    pub fn blame(&self, index: usize, error: Error) -> Error {
        error.within(self.entry_name(index), self.entries[index].range.start).in_file(&self.blob.name)
    }

    /// Decodes every track of every clip, so that damage anywhere shows.
    pub fn check(&self) -> Result<Vec<Layout>> {
        let look = |omo: Omo| {
            (0..omo.layout.tracks).try_for_each(|track| omo.check_keys(&omo.track(track)?)).map(|()| omo.layout)
        };
        // Entries may share their bytes, which are then decoded once.
        let mut checked = std::collections::HashMap::new();
        let mut layouts = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            let layout = checked.entry(&entry.range).or_insert_with(|| self.with_clip(index, look));
            layouts.push(layout.clone()?);
        }
        Ok(layouts)
    }

    /// Reads one entry and looks at it as a clip.
    pub fn with_clip<T>(&self, index: usize, look: impl FnOnce(Omo) -> Result<T>) -> Result<T> {
        let bytes = self.blob.range(self.entries[index].range.clone())?;
        Omo::parse(&bytes).and_then(look).map_err(|error| self.blame(index, error))
    }
}

fn quick_hash(motion: &str) -> u32 {
    motion.bytes().fold(0, |hash, byte| hash.wrapping_mul(33) ^ u32::from(byte))
}

type OpenParts = Box<dyn Fn() -> Result<Vec<Pack>> + Send + Sync>;

pub struct Packs {
    pub main: Pack,
    parts: OnceLock<Result<Vec<Pack>>>,
    open_parts: OpenParts,
}

impl Packs {
    /// The part packs are opened on first use, since many questions need only the main one.
    pub fn new(main: Pack, open_parts: impl Fn() -> Result<Vec<Pack>> + Send + Sync + 'static) -> Self {
        Self { main, parts: OnceLock::new(), open_parts: Box::new(open_parts) }
    }

    pub fn parts(&self) -> Result<&[Pack]> {
        self.parts.get_or_init(&self.open_parts).as_deref().map_err(Clone::clone)
    }

    /// The main pack, then the part packs.
    pub fn all(&self) -> Result<impl Iterator<Item = &Pack>> {
        Ok(std::iter::once(&self.main).chain(self.parts()?))
    }

    /// Stored frames of the main pack's entry `index`.
    pub fn frames(&self, index: usize) -> Result<usize> {
        self.main.with_clip(index, |omo| Ok(omo.layout.frames.max(1)))
    }

    /// Whether a pack that would animate this bone seems to be missing.
    ///
    /// No file lists a fighter's packs, and many bones only mark a place and have no track in any: a face, a horn, a
    /// nose. So it takes more than that: a gap in the part packs' numbers, none at all, or a whole limb with no track.
    pub fn lacks_pack_for(&self, bone: BoneIndex, skeleton: &Skeleton) -> Result<bool> {
        let is_still = |bone: BoneIndex| Ok::<_, Error>(!self.ever_drives(skeleton.bone(bone).hash)?);
        if skeleton.bone(bone).name.starts_with("Face") || !is_still(bone)? {
            return Ok(false);
        }
        let numbers: BTreeSet<_> = self.parts()?.iter().filter_map(Pack::part_number).collect();
        if numbers.last() != Some(&numbers.len()) {
            return Ok(true);
        }
        // Only the last pack can be missing now, and it would move a chain of bones, as a tail is.
        let children = (0..skeleton.bones().len()).map(BoneIndex);
        let children = children.filter(|child| skeleton.bone(*child).parent == Some(bone));
        let is_simulated =
            |bone: &BoneIndex| ["HLP_", "SWG_"].iter().any(|mark| skeleton.bone(*bone).name.starts_with(mark));
        for neighbour in children.chain(skeleton.bone(bone).parent).filter(|bone| !is_simulated(bone)) {
            if is_still(neighbour)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether some pack animates the bone with this hash. A pack's clips mostly share their tracks, so a few are tried.
    fn ever_drives(&self, hash: u32) -> Result<bool> {
        const TRIED: usize = 4;
        let has = |omo: Omo| Ok((0..omo.layout.tracks).any(|track| omo.hash(track) == hash));
        let tried = |pack: &Pack| {
            (0..pack.entries.len())
                .step_by(pack.entries.len() / TRIED + 1)
                .any(|i| pack.with_clip(i, has).unwrap_or(false))
        };
        Ok(self.parts()?.iter().chain([&self.main]).any(tried))
    }

    /// The main pack's entry `index`, with the same motion from every part pack that has it.
    pub fn clip(&self, index: usize, skeleton: &Skeleton) -> Result<Clip> {
        let motion = self.main.motion(index);
        let mut clip = Clip::rest(skeleton);
        for pack in self.all()? {
            if let Some(index) = pack.find(motion, &[index]) {
                let bytes = pack.blob.range(pack.entries[index].range.clone())?;
                clip.add_share(bytes, skeleton).map_err(|error| pack.blame(index, error))?;
            }
        }
        Ok(clip)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::format::pac;

    #[test]
    fn a_motion_is_found_by_its_whole_name_before_and_after_the_entries_are_sorted() {
        let names = ["FitA01TurnRun.omo", "FitA02Run.omo", "Run.txt", "FitA03Run.omo", "Wait.omo"];
        let bytes = pac::write(binrw::Endian::Big, &names.map(|name| (name.to_owned(), vec![0])));
        let pack = Pack::open(Blob::from_bytes("a.pac".into(), Arc::new(bytes)).unwrap()).unwrap();
        for _ in 0..SEARCHES_BEFORE_SORTING {
            assert_eq!(pack.find("Run", &[0, 9]), Some(1));
            assert_eq!(pack.find("Run", &[2]), Some(2));
            assert_eq!(pack.find("Wait", &[]), Some(3));
            for absent in ["", "un", "A02Run", "AMotionThatIsLongerThanAnyName"] {
                assert_eq!(pack.find(absent, &[0]), None, "{absent}");
            }
        }
    }
}
