//! Compiled scripts (`game.bin` and its three siblings) and `motion.mtable`, in either byte order.

use std::collections::BTreeMap;
use std::ops::Range;

use binrw::{BinRead, Endian};

use super::bytes::{Reader, Writer, word};
use crate::base::catalog::commands::{self, CommandInfo};
use crate::base::catalog::moves;
use crate::base::diagnostic::{Error, Note, Result, say};
use crate::base::limits;
use crate::base::order::Order;

pub const END: u32 = 0x5766_F889;
/// Jumps if the last test failed.
pub const IF_TRUE: u32 = 0xA5BD_4F32;
/// Jumps if the last test passed.
pub const IF_FALSE: u32 = 0x870C_F021;
pub const ELSE: u32 = 0x895B_9275;
pub const LOOP: u32 = 0x0EB3_75E3;
pub const LOOP_END: u32 = 0x38A3_EC78;
pub const CALL: u32 = 0xFA1B_C28A;
pub const JUMP: u32 = 0x9126_EBA2;

const HEADER_SIZE: usize = 16;
const ENTRY_SIZE: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub info: &'static CommandInfo,
    /// As many words as `info` has types.
    pub arguments: Vec<u32>,
    /// Words from the start of the script to this command's hash. Branches count in these.
    pub word: usize,
}

/// A word among a script's commands that is no part of any that we know.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stray {
    pub value: u32,
    /// Words from the start of the script.
    pub word: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub commands: Vec<Command>,
    /// In order. Only a script that is to be written back keeps them.
    pub strays: Vec<Stray>,
    /// What had to be stepped over to read it.
    pub notes: Vec<Note>,
}

impl Command {
    pub fn int(&self, index: usize) -> i32 {
        self.arguments[index] as i32
    }

    pub fn float(&self, index: usize) -> f32 {
        f32::from_bits(self.arguments[index])
    }

    /// The word that this command jumps to, if it is a branch or ends a loop.
    pub fn target(&self) -> Option<usize> {
        match self.info.hash {
            IF_TRUE | IF_FALSE | ELSE | LOOP_END => Some(self.word.wrapping_add_signed(self.int(0) as isize)),
            _ => None,
        }
    }

    /// Whether text gives it a block in braces.
    pub fn opens_block(&self) -> bool {
        matches!(self.info.hash, IF_TRUE | IF_FALSE | ELSE | LOOP)
    }

    /// The word after its last argument.
    pub fn end(&self) -> usize {
        self.word + 1 + self.arguments.len()
    }
}

impl Script {
    /// How many words it takes up.
    pub fn end(&self) -> usize {
        let after_strays = self.strays.last().map_or(0, |stray| stray.word + 1);
        self.commands.last().map_or(0, Command::end).max(after_strays)
    }

    fn of_words(words: &[u32]) -> Self {
        let mut script = Self::default();
        while let Some(&value) = words.get(script.end()) {
            match command_at(words, script.end()) {
                Some(command) => script.commands.push(command),
                None => script.strays.push(Stray { value, word: script.end() }),
            }
        }
        script
    }

    fn words(&self) -> Vec<u32> {
        let mut words = vec![0; self.end()];
        for command in &self.commands {
            words[command.word] = command.info.hash;
            words[command.word + 1..command.end()].copy_from_slice(&command.arguments);
        }
        for stray in &self.strays {
            words[stray.word] = stray.value;
        }
        words
    }
}

/// A script file's directory. Scripts are decoded one at a time, so a fault in one costs no other.
pub struct Acmd {
    pub endian: Endian,
    bytes: Vec<u8>,
    /// Each script's hash and the bytes that it may take up, sorted by hash.
    pub scripts: Vec<(u32, Range<usize>)>,
}

/// One row of a script file's directory.
#[derive(BinRead)]
struct Entry {
    hash: u32,
    start: u32,
}

fn read_entries(bytes: &[u8], endian: Endian) -> Result<Vec<Entry>> {
    let mut reader = Reader::new(bytes, endian);
    let [_, _, count, _] = reader.read::<[u32; 4]>("the header")?;
    reader.room_for(count as usize, ENTRY_SIZE, "script entries")?;
    let count = limits::MOTIONS.check(count as usize)?;
    let entries: Vec<Entry> = reader.many(count, ENTRY_SIZE, "script entries")?;

    let room = reader.position()..bytes.len().saturating_sub(3);
    for (index, &Entry { hash, start }) in entries.iter().enumerate() {
        if !room.contains(&(start as usize)) {
            let name = moves::hex(hash);
            let cause = format!("script {name} starts at {start}, outside the file's {} bytes of scripts", room.len());
            return Err(Error::at(HEADER_SIZE + ENTRY_SIZE * index + 4, cause));
        }
    }
    Ok(entries)
}

/// A script may take up the bytes from its start to the next script's, or to the end of the file.
fn script_ranges(entries: &[Entry], file_len: usize) -> Vec<(u32, Range<usize>)> {
    let mut starts: Vec<_> = entries.iter().map(|entry| entry.start as usize).collect();
    starts.sort_unstable();
    let mut scripts = Vec::with_capacity(entries.len());
    for entry in entries {
        let start = entry.start as usize;
        let next = starts.partition_point(|other| *other <= start);
        let end = starts.get(next).copied().unwrap_or(file_len);
        scripts.push((entry.hash, start..end));
    }
    scripts.order_by_key(|(hash, _)| *hash);
    scripts.dedup_by_key(|(hash, _)| *hash);
    scripts
}

/// Where the zeros at the end of a file begin.
fn padding_start(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)
}

/// Entries may share their bytes, which are then decoded once for each. Padding at the end is never decoded.
fn words_to_decode(bytes: &[u8], scripts: &[(u32, Range<usize>)]) -> usize {
    let padding_start = padding_start(bytes);
    let mut words = 0usize;
    for (_, range) in scripts {
        let size = range.end.min(padding_start).saturating_sub(range.start);
        words = words.saturating_add(size.div_ceil(4));
    }
    words
}

/// The command at word `at`, if it is known and whole.
fn command_at(words: &[u32], at: usize) -> Option<Command> {
    let info = commands::by_hash(words[at])?;
    let arguments = words[at + 1..].get(..info.types.len())?;
    Some(Command { info, arguments: arguments.to_vec(), word: at })
}

fn unknown_command_note(script: u32, command: u32, offset: usize) -> Note {
    let name = moves::name_or_hex(script);
    let command = moves::hex(command);
    let text = say!(
        "Script {name} has an unknown or cut command {command} at offset {offset} (0x{offset:X}); reading went on from the next known one.",
        "スクリプト {name} のオフセット {offset} (0x{offset:X}) に不明なコマンド {command} があります。次の既知のコマンドから読みました。"
    );
    Note::warning("unknown-command", text)
}

impl Acmd {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let endian = match bytes {
            [b'A', b'C', b'M', b'D', 0, 0, 0, 2, ..] => Endian::Big,
            [b'A', b'C', b'M', b'D', 2, 0, 0, 0, ..] => Endian::Little,
            [b'A', b'C', b'M', b'D', ..] => return Err(Error::at(4, "the version should be 2, in either byte order")),
            _ => return Err(super::wrong_kind(bytes, "a script file (ACMD)")),
        };
        let scripts = script_ranges(&read_entries(bytes, endian)?, bytes.len());
        limits::SCRIPT_WORDS.check(words_to_decode(bytes, &scripts))?;
        let file = Self { endian, bytes: bytes.to_vec(), scripts };
        if let Some((hash, range)) = file.scripts.iter().find(|(_, range)| range.end == bytes.len())
            && !file.words(range).any(|word| word == END)
        {
            return Err(Error::at(bytes.len(), format!("the file ends inside script {}", moves::name_or_hex(*hash))));
        }
        Ok(file)
    }

    fn words(&self, range: &Range<usize>) -> impl Iterator<Item = u32> {
        words(&self.bytes[range.clone()], self.endian)
    }

    pub fn range(&self, hash: u32) -> Option<&Range<usize>> {
        let at = self.scripts.binary_search_by_key(&hash, |(hash, _)| *hash).ok()?;
        let (_, range) = &self.scripts[at];
        Some(range)
    }

    /// Every script with every word up to the next one's start, understood or not. Only long padding is cut.
    pub fn whole_scripts(&self) -> BTreeMap<u32, Script> {
        /// More than the arguments of any command.
        const KEPT_PADDING: usize = 256;
        let end = padding_start(&self.bytes) + KEPT_PADDING;
        let script = |range: &Range<usize>| {
            let words: Vec<_> = self.words(&(range.start.min(end)..range.end.min(end))).collect();
            Script::of_words(&words)
        };
        self.scripts.iter().map(|(hash, range)| (*hash, script(range))).collect()
    }

    /// Commands carry no length. After an unknown hash, reading goes on from the next known one.
    pub fn script(&self, hash: u32) -> Option<Script> {
        let range = self.range(hash)?;
        let words: Vec<_> = self.words(range).collect();
        let mut script = Script::default();
        let mut at = 0;
        let mut furthest_target = 0;
        while at < words.len() {
            let Some(command) = command_at(&words, at) else {
                if script.notes.is_empty() {
                    script.notes.push(unknown_command_note(hash, words[at], range.start + 4 * at));
                }
                at += 1;
                continue;
            };
            at = command.end();
            furthest_target = furthest_target.max(command.target().unwrap_or(0));
            let is_end = command.info.hash == END;
            script.commands.push(command);
            // A branch may leap over an early end.
            if is_end && !(at..words.len()).contains(&furthest_target) {
                break;
            }
        }
        Some(script)
    }
}

/// The whole words of `bytes`.
fn words(bytes: &[u8], endian: Endian) -> impl Iterator<Item = u32> {
    let (chunks, _) = bytes.as_chunks();
    chunks.iter().map(move |chunk| word(*chunk, endian))
}

/// A file of these scripts, each with its hash.
pub fn write(endian: Endian, scripts: &[(u32, Script)]) -> Vec<u8> {
    let mut sorted: Vec<_> = scripts.iter().collect();
    sorted.order_by_key(|(hash, _)| *hash);
    write_sorted(endian, sorted.iter().map(|(hash, script)| (*hash, script)))
}

/// The same, of scripts that come in the order of their hashes.
pub fn write_sorted<'a>(endian: Endian, scripts: impl Iterator<Item = (u32, &'a Script)> + Clone) -> Vec<u8> {
    let count = scripts.clone().count();
    let commands: usize = scripts.clone().map(|(_, script)| script.commands.len()).sum();
    let mut out = Writer::new(endian);
    out.put(b"ACMD").put(&[2, count as u32, commands as u32]);
    let mut start = HEADER_SIZE + ENTRY_SIZE * count;
    for (hash, script) in scripts.clone() {
        out.put(&[hash, start as u32]);
        start += 4 * script.end();
    }
    for (_, script) in scripts {
        out.put(&script.words());
    }
    out.finish()
}

pub fn write_motion_table(endian: Endian, motions: &[u32]) -> Vec<u8> {
    let mut out = Writer::new(endian);
    out.put(&motions);
    out.finish()
}

/// A motion table has no header, so its order is the one in which more of its hashes are known names.
pub(super) fn motion_table_order(bytes: &[u8]) -> Option<Endian> {
    let big = known_motions(bytes, Endian::Big);
    let little = known_motions(bytes, Endian::Little);
    if little > big {
        Some(Endian::Little)
    } else if big > 0 {
        Some(Endian::Big)
    } else {
        None
    }
}

fn known_motions(table: &[u8], endian: Endian) -> usize {
    const LOOKED_AT: usize = 600;
    words(table, endian).take(LOOKED_AT).filter(|hash| moves::known_name(*hash).is_some()).count()
}

/// Every body has its jab at one place, which settles the order at once, even where a mod mixes consoles' files.
fn order_by_jab(table: &[u8]) -> Option<Endian> {
    const JAB_PLACE: usize = 80;
    let jab = moves::hash("Attack11");
    [Endian::Big, Endian::Little].into_iter().find(|endian| words(table, *endian).nth(JAB_PLACE) == Some(jab))
}

/// The hash of each motion. `beside` is the byte order of the scripts beside it.
pub fn motion_table(bytes: &[u8], beside: Option<Endian>) -> Result<Vec<u32>> {
    let count = bytes.len() / 4;
    if !bytes.len().is_multiple_of(4) {
        return Err(Error::at(4 * count, "the motion table ends inside a hash"));
    }
    limits::MOTIONS.check(count)?;
    let endian = order_by_jab(bytes).or(beside).or_else(|| motion_table_order(bytes)).unwrap_or(Endian::Big);
    Ok(words(bytes, endian).collect())
}
