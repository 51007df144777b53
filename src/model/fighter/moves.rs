//! A fighter's moves: scripts and clips paired by name, and found by any name that people use.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Fighter, Variant, Whole, cached};
use crate::base::catalog::move_names;
use crate::base::catalog::moves::{self, CUSTOM_ENDINGS};
use crate::base::catalog::slots::{Slot, SlotKind};
use crate::base::diagnostic::{Context, Error, Phrase, Result, say};
use crate::base::order::Order;
use crate::model::clip::{Clip, Library};

/// Which of a fighter's clips a move plays.
#[derive(Clone, Debug, PartialEq)]
pub struct ClipName {
    /// Its place in the library.
    pub index: usize,
    pub name: String,
}

/// A motion of a fighter or of one of its articles, which is a script, a clip or both; or a whole move, which is what
/// an input plays and may be several motions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Move {
    /// The game's name, such as `AttackAirF`, or the hash in hex if none is known. An article's is `article/name`.
    /// A special, a normal of several motions and any other form go by their input, as in `upb` or `fsmash.max`.
    pub name: String,
    /// What scripts know it by.
    pub hash: u32,
    /// The folder name of the fighter whose move it is.
    pub(crate) fighter: Arc<str>,
    pub(crate) article: Option<String>,
    /// Its place in the motion table.
    pub(crate) motion: Option<usize>,
    pub(crate) clip: Option<ClipName>,
    pub(crate) has_script: bool,
    pub(crate) whole: Option<Arc<Whole>>,
}

/// A normal of one motion is equal to that motion.
impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.fighter, self.motion, &self.clip) == (&other.name, &other.fighter, other.motion, &other.clip)
    }
}

impl Move {
    /// A script of an article, with no clip or params.
    pub(crate) fn of_article(fighter: &str, article: &str, name: &str, hash: u32) -> Self {
        let article = Some(article.to_owned());
        let fighter = fighter.into();
        Self { name: name.to_owned(), hash, fighter, article, motion: None, clip: None, has_script: true, whole: None }
    }

    /// Whether it is a whole move, and not one script alone.
    pub fn is_whole(&self) -> bool {
        self.whole.is_some()
    }

    /// Which form of a whole move it is.
    pub fn variant(&self) -> Variant {
        self.whole.as_ref().map(|whole| whole.variant.clone()).unwrap_or_default()
    }

    /// The names of a whole move's branches, for [`Variant::branch`].
    pub fn branches(&self) -> &[String] {
        self.whole.as_ref().map_or(&[], |whole| &whole.branches)
    }

    /// The name by which [`Fighter::find_move`] finds this very move, on this fighter or on a modded one.
    pub fn key(&self) -> String {
        self.whole.as_ref().map_or_else(|| self.name.clone(), |whole| whole.key())
    }

    pub(crate) fn slot(&self) -> Option<&'static Slot> {
        self.whole.as_ref().map(|whole| whole.slot)
    }

    /// The game's usual name for it, whatever its form and however many its parts.
    pub(crate) fn usual_motion(&self) -> &str {
        self.slot().map_or(&self.name, |slot| slot.motion.name)
    }

    /// What players call it, if they have a name for it.
    pub(crate) fn label(&self) -> Option<Phrase> {
        match &self.whole {
            Some(whole) => Some(whole.label()),
            None => moves::label(&self.name).map(|(_, label)| label),
        }
    }

    /// A special's official name.
    pub(crate) fn official_name(&self) -> Option<Phrase> {
        let whole = self.whole.as_ref().filter(|whole| whole.variant.custom == 1)?;
        move_names::specials(&self.fighter).find(|special| special.slot == whole.slot.key).map(|name| name.official())
    }

    pub(crate) fn title(&self) -> Phrase {
        match (self.label(), self.official_name()) {
            (Some(label), Some(official)) => Phrase::join([&official, &label], ", "),
            (Some(label), None) if self.is_whole() && self.name == self.key() => label,
            (Some(Phrase { en, ja }), None) if en != self.name => say!("{en} ({})", "{ja} ({})", self.name),
            _ => Phrase::same(&self.name),
        }
    }

    pub(crate) fn is_smash(&self) -> bool {
        ["AttackS4", "AttackHi4", "AttackLw4"].iter().any(|start| self.usual_motion().starts_with(start))
    }

    /// It is one of the five aerials, which have a landing lag.
    pub(crate) fn is_aerial(&self) -> bool {
        Slot::of_motion(self.usual_motion()).is_some_and(|slot| slot.kind == SlotKind::Aerial)
    }
}

/// A motion that would play a clip. A custom special plays that of its original.
#[derive(Clone, Copy)]
struct Player<'a> {
    clip: usize,
    motion: &'a str,
    custom_ending: &'a str,
}

fn players_by_hash(library: &Library) -> HashMap<u32, Player<'_>> {
    let mut motions: Vec<_> = library.names().enumerate().collect();
    for [motion, clip] in moves::clip_aliases() {
        if let Some(index) = library.names().position(|name| name == clip) {
            motions.push((index, motion));
        }
    }
    let mut players = HashMap::with_capacity(CUSTOM_ENDINGS.len() * motions.len());
    for custom_ending in CUSTOM_ENDINGS {
        for &(clip, motion) in &motions {
            players.entry(moves::hash_with(motion, custom_ending)).or_insert(Player { clip, motion, custom_ending });
        }
    }
    players
}

impl Fighter {
    /// The body's own moves: those that players have names for first, then the rest in the game's order.
    pub fn moves(&self) -> Result<&[Move]> {
        cached(&self.moves, || self.list_moves()).map(Vec::as_slice)
    }

    /// The body's moves, then each article's.
    pub(crate) fn all_moves(&self) -> Result<Vec<&Move>> {
        let mut all: Vec<_> = self.moves()?.iter().collect();
        for article in self.articles() {
            all.extend(article.moves()?);
        }
        Ok(all)
    }

    fn list_moves(&self) -> Result<Vec<Move>> {
        let scripts = self.scripts()?;
        let library = self.library().optional()?;
        let players = library.map(players_by_hash).unwrap_or_default();
        let clip_names: Vec<_> = library.iter().flat_map(|library| library.names()).collect();
        let fighter = Arc::<str>::from(self.name());
        let make = |hash: u32, motion: Option<usize>| {
            let player = players.get(&hash);
            let name = player
                .map(|player| format!("{}{}", player.motion, player.custom_ending))
                .or_else(|| moves::known_name(hash))
                .or_else(|| scripts.names.get(&hash).cloned())
                .unwrap_or_else(|| moves::hex(hash));
            Move {
                name: match &self.article {
                    Some(article) => format!("{article}/{name}"),
                    None => name,
                },
                hash,
                fighter: Arc::clone(&fighter),
                article: self.article.clone(),
                motion,
                clip: player.map(|player| ClipName { index: player.clip, name: clip_names[player.clip].to_owned() }),
                has_script: scripts.has(hash),
                whole: None,
            }
        };

        // A hash of 0 marks an unused place in the motion table.
        let mut seen = HashSet::from([0]);
        let mut all = Vec::new();
        let listed = scripts.motions.iter().enumerate().map(|(motion, hash)| (*hash, Some(motion)));
        let unlisted = scripts.hashes().iter().map(|hash| (*hash, None));
        for (hash, motion) in listed.chain(unlisted).filter(|(hash, _)| seen.insert(*hash)) {
            let the_move = make(hash, motion);
            let has_timings = || self.motion_params(&the_move).is_ok_and(|params| params.has_timings());
            if the_move.has_script || the_move.clip.is_some() || has_timings() {
                all.push(the_move);
            }
        }

        let played: HashSet<_> = all.iter().filter_map(|the_move| Some(the_move.clip.as_ref()?.index)).collect();
        for (index, name) in clip_names.iter().enumerate() {
            if !played.contains(&index) && seen.insert(moves::hash(name)) {
                all.push(make(moves::hash(name), None));
            }
        }
        all.order_by_key(|the_move| moves::label(&the_move.name).map_or(usize::MAX, |(place, _)| place));
        Ok(all)
    }

    /// A move's clip alone, for blending.
    pub(crate) fn clip_of(&self, the_move: &Move) -> Result<Clip> {
        let body = self.body()?;
        match &the_move.clip {
            Some(clip) if !self.performer(the_move)?.is_article() => body.library()?.clip(clip.index, &body.skeleton),
            _ => Err(Error::missing(format!("{} has no clip of {}'s own", the_move.name, self.name))),
        }
    }
}
