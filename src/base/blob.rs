//! One file's bytes, read only as far as they are needed.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs::{self, File, Metadata};
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::diagnostic::{Context, Error, ErrorKind, Result};
use crate::base::limits;

/// The padding between two entries of a pack, over which one read still follows another.
const PADDING: usize = 16;
/// A read ahead is at most so many times the read before it, since a run of reads may end at once.
const GROWTH: usize = 8;
/// The bytes in a line of the processor's cache.
const LINE: usize = 64;

/// So much of a file is read when it is opened. That is all of most params and skeletons, and a pack's directory.
const HEAD: usize = 16 << 10;

enum Store {
    Disk { head: Vec<u8>, file: Mutex<OpenFile> },
    Memory(Arc<Vec<u8>>),
}

struct OpenFile {
    file: File,
    /// Where its next read starts, if that is known.
    position: Option<usize>,
}

/// An open file, already inflated if it was a zlib stream.
pub struct Blob {
    /// What to call the file in messages.
    pub name: String,
    len: usize,
    store: Store,
}

/// A reusable buffer over part of a [`Blob`], so that a run of small reads costs few system calls.
pub struct Window {
    buffer: Vec<u8>,
    held: Range<usize>,
    /// Where in the buffer those bytes start.
    skip: usize,
    ahead: usize,
}

impl Blob {
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_raw(path)?.inflated()
    }

    /// `None` unless a file that can be read is at just this path. It follows the path once, where `open` does twice.
    pub fn open_if_there(path: &Path) -> Option<Result<Self>> {
        let mut options = File::options();
        // Opening a named pipe would otherwise wait for its writer.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
        let file = options.read(true).open(path).ok()?;
        let metadata = file.metadata().ok().filter(Metadata::is_file)?;
        Some(Self::from_file(path, file, &metadata).in_file(path.display()).and_then(Self::inflated))
    }

    /// For a file of bare numbers, which may start like a zlib stream by chance.
    pub fn open_raw(path: &Path) -> Result<Self> {
        Self::from_disk(path).in_file(path.display())
    }

    fn from_disk(path: &Path) -> Result<Self> {
        // Asked before opening, because opening a named pipe blocks.
        let metadata = metadata(path)?;
        if !metadata.is_file() {
            let what = if metadata.is_dir() { "a folder" } else { "a device or pipe" };
            return Err(Error::request(format!("this is {what}, not a file")).hint("give the path of a file"));
        }
        Self::from_file(path, File::open(path)?, &metadata)
    }

    fn from_file(path: &Path, mut file: File, metadata: &Metadata) -> Result<Self> {
        let len = limits::FILE_BYTES.check(usize::try_from(metadata.len()).unwrap_or(usize::MAX))?;
        let mut head = vec![0; len.min(HEAD)];
        file.read_exact(&mut head)?;
        let file = Mutex::new(OpenFile { file, position: Some(head.len()) });
        Ok(Self { name: path.display().to_string(), len, store: Store::Disk { head, file } })
    }

    fn inflated(self) -> Result<Self> {
        if !is_zlib(self.in_memory()) {
            return Ok(self);
        }
        let stream = self.bytes()?.into_owned();
        Self::from_bytes(self.name, Arc::new(stream))
    }

    pub fn from_bytes(name: String, mut bytes: Arc<Vec<u8>>) -> Result<Self> {
        if is_zlib(&bytes) {
            bytes = Arc::new(inflate(&bytes).in_file(&name)?);
        }
        Ok(Self { name, len: bytes.len(), store: Store::Memory(bytes) })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        self.first(self.len)
    }

    /// So many bytes from its start.
    pub fn first(&self, count: usize) -> Result<Cow<'_, [u8]>> {
        match self.in_memory().get(..count) {
            Some(bytes) => Ok(Cow::Borrowed(bytes)),
            None => self.range(0..count).map(Cow::Owned),
        }
    }

    pub fn parse<T>(&self, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parse(&self.bytes()?).in_file(&self.name)
    }

    pub fn range(&self, range: Range<usize>) -> Result<Vec<u8>> {
        self.check(&range)?;
        let mut bytes = vec![0; range.len()];
        self.fill(range.start, &mut bytes)?;
        Ok(bytes)
    }

    /// The bytes of `range`, through a window that must be used with this blob alone. `ends` are those of the ranges that
    /// will probably be asked for next, in order.
    pub fn view<'a>(
        &'a self,
        range: Range<usize>,
        ends: impl Iterator<Item = usize>,
        window: &'a mut Window,
    ) -> Result<&'a [u8]> {
        self.check(&range)?;
        if let Some(bytes) = self.in_memory().get(range.clone()) {
            return Ok(bytes);
        }
        if range.start < window.held.start || range.end > window.held.end {
            self.slide(window, &range, ends)?;
        }
        Ok(&window.buffer[window.skip + range.start - window.held.start..][..range.len()])
    }

    /// Moves the window on to `range`. It ends where a later range does, so that no byte is read or moved twice.
    fn slide(&self, window: &mut Window, range: &Range<usize>, ends: impl Iterator<Item = usize>) -> Result<()> {
        let held = std::mem::take(&mut window.held);
        let mut wanted = range.clone();
        // Reading ahead pays only when the reads follow one another. Taking the padding too saves a seek.
        if !held.is_empty() && (held.end..=held.end + PADDING).contains(&range.start) {
            let limit = self.len.min(range.start + window.ahead.min(GROWTH * held.len()));
            wanted.start = held.end;
            wanted.end = ends.take_while(|end| (range.end..=limit).contains(end)).last().unwrap_or(range.end);
        }
        if window.buffer.len() < wanted.len() + LINE {
            window.buffer.resize(wanted.len() + LINE, 0);
        }
        // The system copies faster to a place that lies in a cache line as the bytes do in the file.
        window.skip = wanted.start.wrapping_sub(window.buffer.as_ptr().addr()) % LINE;
        self.fill(wanted.start, &mut window.buffer[window.skip..][..wanted.len()])?;
        window.held = wanted;
        Ok(())
    }

    fn check(&self, range: &Range<usize>) -> Result<()> {
        if range.end <= self.len {
            return Ok(());
        }
        let cause = format!("the file ends here, but {} bytes are needed from offset {}", range.len(), range.start);
        Err(Error::at(self.len, cause).in_file(&self.name))
    }

    fn fill(&self, start: usize, into: &mut [u8]) -> Result<()> {
        let held = self.in_memory().get(start..).unwrap_or_default();
        let (near, far) = into.split_at_mut(held.len().min(into.len()));
        near.copy_from_slice(&held[..near.len()]);
        if let Store::Disk { file, .. } = &self.store
            && !far.is_empty()
        {
            let start = start + near.len();
            let OpenFile { file, position } = &mut *file.lock().unwrap_or_else(PoisonError::into_inner);
            if position.take() != Some(start) {
                file.seek(SeekFrom::Start(start as u64)).in_file(&self.name)?;
            }
            file.read_exact(far).in_file(&self.name)?;
            *position = Some(start + far.len());
        }
        Ok(())
    }

    /// As much of its start as has been read.
    #[inline]
    fn in_memory(&self) -> &[u8] {
        match &self.store {
            Store::Memory(bytes) => bytes,
            Store::Disk { head, .. } => head,
        }
    }
}

thread_local! {
    /// The buffers of windows that are done with, smallest first. Memory that is new to the process costs more to
    /// touch than a file costs to read into it.
    static SPARE_BUFFERS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

impl Window {
    /// A window that reads up to `ahead` bytes at a time.
    pub fn new(ahead: usize) -> Self {
        // Room that is never touched costs nothing, and saves moving the buffer as reads grow.
        let buffer = SPARE_BUFFERS.with_borrow_mut(Vec::pop).unwrap_or_else(|| Vec::with_capacity(2 * ahead));
        Self { buffer, held: 0..0, skip: 0, ahead }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        const MOST_KEPT: usize = 8;
        const LARGEST_KEPT: usize = 1 << 20;
        SPARE_BUFFERS.with_borrow_mut(|spare| {
            if spare.len() < MOST_KEPT && self.buffer.len() <= LARGEST_KEPT {
                spare.push(std::mem::take(&mut self.buffer));
                spare.sort_by_key(Vec::len);
            }
        });
    }
}

/// What is at a path, or behind the link there. A link that leads nowhere is a fault, and not an absent file.
pub fn metadata(path: &Path) -> Result<Metadata> {
    fs::metadata(path).map_err(|error| match fs::read_link(path) {
        Ok(target) => {
            let cause = format!("this is a link to {}, which cannot be reached: {error}", target.display());
            Error::new(ErrorKind::Io, cause).hint("mend or remove the link")
        }
        Err(_) => error.into(),
    })
}

/// Only the four headers that zlib itself writes count: text can start with the rarer valid ones.
fn is_zlib(bytes: &[u8]) -> bool {
    matches!(bytes, [0x78, 0x01 | 0x5E | 0x9C | 0xDA, ..])
}

pub fn inflate(stream: &[u8]) -> Result<Vec<u8>> {
    let mut decoder = flate2::bufread::ZlibDecoder::new(stream);
    let mut bytes = Vec::new();
    // The byte past the limit is asked for apart, since adding it to `bytes` would double their room.
    let read = decoder.by_ref().take(limits::FILE_BYTES.most as u64).read_to_end(&mut bytes);
    match read.and_then(|_| decoder.read(&mut [0])) {
        Ok(0) => Ok(bytes),
        Ok(_) => Err(limits::FILE_BYTES.refusal()),
        Err(error) => Err(Error::at(decoder.total_in() as usize, format!("the zlib stream is damaged ({error})"))),
    }
}
