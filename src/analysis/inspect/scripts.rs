//! Scripts with their commands named, motion tables, and the computer players' attack data.

use binrw::Endian;
use serde::{Serialize, Serializer};

use super::as_hex;
use crate::base::catalog::moves;
use crate::base::diagnostic::{Note, Result, unknown};
use crate::base::exact::exact;
use crate::base::order::Order;
use crate::base::text;
use crate::format::acmd::{self, Acmd};
use crate::format::{acm, atkd};
use crate::import::params::RawValue;
use crate::play::script::Span;

/// The scripts of one file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scripts {
    /// A compiled file's by name, with the nameless ones last; a text's in its own order.
    pub scripts: Vec<Script>,
}

/// One script.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Script {
    /// The game's name, or the hash in hex if none is known.
    pub name: String,
    /// What the game knows it by.
    #[serde(serialize_with = "as_hex")]
    pub hash: u32,
    /// In text, which of a move's four scripts it is: `Main`, `Effect`, `Sound` or `Expression`.
    pub section: Option<&'static str>,
    #[serde(rename = "commands", serialize_with = "as_commands")]
    stored: acmd::Script,
}

/// One command of a script.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Command {
    /// The latest that modders gave it.
    pub name: String,
    /// What the game knows it by.
    #[serde(serialize_with = "as_hex")]
    pub hash: u32,
    /// In order.
    pub arguments: Vec<Argument>,
}

/// One argument of a command.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Argument {
    /// What script text calls it.
    pub label: &'static str,
    /// A variable is text, such as `RA-Flag[13]`.
    pub value: RawValue,
}

impl Command {
    fn of(command: &acmd::Command) -> Self {
        let mut arguments = Vec::new();
        for (place, (kind, label)) in command.info.types.bytes().zip(command.info.labels()).enumerate() {
            let value = match kind {
                b'f' => RawValue::Float(command.float(place)),
                b'v' => RawValue::Text(acm::variable_name(command.arguments[place])),
                _ => RawValue::Int(command.int(place).into()),
            };
            arguments.push(Argument { label, value });
        }
        Self { name: command.info.name(), hash: command.info.hash, arguments }
    }
}

fn as_commands<S: Serializer>(script: &acmd::Script, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(script.commands.iter().map(Command::of))
}

impl Script {
    /// In order.
    pub fn commands(&self) -> impl Iterator<Item = Command> {
        self.stored.commands.iter().map(Command::of)
    }

    /// As text, with braces round its branches and loops.
    pub fn lines(&self) -> Vec<String> {
        acm::listing(&self.stored.commands)
    }

    pub(super) fn notes(&self) -> &[Note] {
        &self.stored.notes
    }
}

impl Scripts {
    pub(super) fn compiled(bytes: &[u8]) -> Result<Self> {
        let file = Acmd::parse(bytes)?;
        let mut scripts = Vec::new();
        for &(hash, _) in &file.scripts {
            if let Some(stored) = file.script(hash) {
                scripts.push(Script { name: moves::name_or_hex(hash), hash, section: None, stored });
            }
        }
        scripts.order_by_key(|script| (moves::known_name(script.hash).is_none(), script.name.clone()));
        Ok(Self { scripts })
    }

    /// Empty sections are left out.
    pub(super) fn from_text(bytes: &[u8], file_name: &str) -> Result<Self> {
        let mut scripts = Vec::new();
        for the_move in acm::parse(&text::read(bytes)?, file_name)? {
            for (section, stored) in acm::SECTIONS.into_iter().zip(the_move.sections) {
                if stored != acmd::Script::default() {
                    let name = the_move.name.clone();
                    scripts.push(Script { name, hash: the_move.hash, section: Some(section), stored });
                }
            }
        }
        Ok(Self { scripts })
    }

    /// Keeps the scripts of one move, by any of its names.
    pub(super) fn keep_only(&mut self, name: &str) -> Result<()> {
        let is_here = |hash: &u32| self.scripts.iter().any(|script| script.hash == *hash);
        let Some(hash) = moves::hashes_called(name).find(is_here) else {
            return Err(unknown("script", name, self.scripts.iter().map(|script| &script.name)));
        };
        self.scripts.retain(|script| script.hash == hash);
        Ok(())
    }
}

/// The order of a fighter's motions, which is also that of their params.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MotionTable {
    /// In that order.
    pub motions: Vec<Motion>,
}

/// A row of a motion table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Motion {
    /// From 0.
    pub motion: usize,
    /// That of its script.
    #[serde(serialize_with = "as_hex")]
    pub hash: u32,
    /// If the file gives it, or the hash is known.
    pub name: Option<String>,
}

impl MotionTable {
    /// `beside` is the byte order of the scripts beside it.
    pub(super) fn compiled(bytes: &[u8], beside: Option<Endian>) -> Result<Self> {
        let hashes = acmd::motion_table(bytes, beside)?.into_iter().enumerate();
        let motions = hashes.map(|(motion, hash)| Motion { motion, hash, name: moves::known_name(hash) });
        Ok(Self { motions: motions.collect() })
    }

    pub(super) fn from_text(bytes: &[u8]) -> Result<Self> {
        let names = acm::motion_list(&text::read(bytes)?)?.into_iter().enumerate();
        let motions = names.map(|(motion, name)| Motion { motion, hash: moves::parse_hash(&name), name: Some(name) });
        Ok(Self { motions: motions.collect() })
    }
}

/// Where each attack reaches, as the game tells its computer players.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AttackData {
    /// In the order of the file.
    pub attacks: Vec<AttackReach>,
}

/// One attack. Its edges are measured from where the move began.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AttackReach {
    /// Its place in the motion table.
    pub motion: usize,
    /// From its first active frame to its last.
    pub frames: Span,
    /// The least x.
    #[serde(serialize_with = "exact")]
    pub left: f32,
    /// The greatest x.
    #[serde(serialize_with = "exact")]
    pub right: f32,
    /// The least y.
    #[serde(serialize_with = "exact")]
    pub bottom: f32,
    /// The greatest y.
    #[serde(serialize_with = "exact")]
    pub top: f32,
}

impl AttackData {
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let mut attacks = Vec::new();
        for reach in atkd::parse(bytes)? {
            // The file counts frames from 0.
            let [first, last] = reach.frames.map(|frame| usize::from(frame) + 1);
            let [left, right, bottom, top] = reach.edges;
            let frames = Span::new(first, last);
            attacks.push(AttackReach { motion: reach.motion.into(), frames, left, right, bottom, top });
        }
        Ok(Self { attacks })
    }
}
