//! Moves: pairing them, and comparing their frame data, their clips and how far they reach.

use std::collections::{BTreeMap, BTreeSet};

use super::{Differences, Direction, Field, Rows, Sides, Value, boxes, figures, script};
use crate::analysis::reach::reach;
use crate::base::diagnostic::{Context, Error, Phrase, Result, say};
use crate::base::geometry::Rect;
use crate::base::units::rounded;
use crate::model::clip::Library;
use crate::model::fighter::{Fighter, Move};
use crate::play::frame::PlayOptions;

/// A change of reach smaller than this would print as 0.0.
const NOTICED: f32 = 0.05;

/// A move, with the body or article that performs it.
#[derive(Clone, Copy)]
pub(super) struct Performed<'a> {
    pub fighter: &'a Fighter,
    pub the_move: &'a Move,
}

impl Performed<'_> {
    /// The bytes of its clip in each pack.
    fn clip_bytes(self) -> Result<Vec<Vec<u8>>> {
        let packs = self.fighter.library().optional()?.and_then(Library::packs);
        let (Some(clip), Some(packs)) = (&self.the_move.clip, packs) else { return Ok(Vec::new()) };
        let mut all = Vec::new();
        for pack in packs.all()? {
            if let Some(entry) = pack.find(&clip.name, &[clip.index]) {
                all.push(pack.blob.range(pack.entries[entry].range.clone())?);
            }
        }
        Ok(all)
    }

    /// Round all its boxes, if it has any and they can be placed.
    fn extent(self) -> Result<Option<Rect>> {
        match self.fighter.play(self.the_move, &PlayOptions::default()).optional()? {
            Some(playback) if self.the_move.clip.is_some() => Ok(reach(&playback)?.boxes),
            _ => Ok(None),
        }
    }
}

fn distance(extent: Rect, direction: Direction) -> f32 {
    match direction {
        Direction::Forward => extent.right,
        Direction::Back => -extent.left,
        Direction::Up => extent.top,
        Direction::Down => -extent.bottom,
    }
}

fn reach_effect(direction: Direction, gain: f32) -> Phrase {
    let Phrase { en, ja } = match direction {
        Direction::Forward => say!("forward", "前"),
        Direction::Back => say!("back", "後"),
        Direction::Up => say!("up", "上"),
        Direction::Down => say!("down", "下"),
    };
    let by = rounded(gain.abs(), 1);
    if gain > 0.0 {
        say!("reaches {by} further {en}", "{ja}に {by} 長く届く")
    } else {
        say!("reaches {by} less far {en}", "{ja}へのリーチが {by} 短い")
    }
}

pub(super) fn compare_reach(rows: &mut Rows, moves: Sides<Performed>) -> Result<()> {
    let (Some(old), Some(new)) = (moves.old.extent()?, moves.new.extent()?) else { return Ok(()) };
    for direction in [Direction::Forward, Direction::Back, Direction::Up, Direction::Down] {
        let was = distance(old, direction);
        let is = distance(new, direction);
        if (is - was).abs() >= NOTICED {
            let effect = reach_effect(direction, is - was);
            rows.add(Field::Reach(direction), Some(Value::Distance(was)), Some(Value::Distance(is)), Some(effect));
        }
    }
    Ok(())
}

/// With `is_same_body`, neither clips nor skeletons can differ, which saves most of the work.
fn compare_move(all: &mut Differences, moves: Sides<Performed>, is_same_body: bool) -> Result<()> {
    let Sides { old, new } = moves;
    let data = Sides { old: &old.fighter.frame_data(old.the_move)?, new: &new.fighter.frame_data(new.the_move)? };
    let mut found = Vec::new();
    let mut rows = Rows { all: &mut found, fighter: Some(new.fighter.name()), the_move: Some(&new.the_move.name) };

    figures::compare(&mut rows, data);
    boxes::compare(&mut rows, data);
    let both_have_clips = old.the_move.clip.is_some() && new.the_move.clip.is_some();
    if !is_same_body && both_have_clips && old.clip_bytes()? != new.clip_bytes()? {
        rows.changed(Field::Clip, None);
    }
    let may_have_moved = !rows.all.is_empty() || !is_same_body;
    if may_have_moved && !data.new.boxes.is_empty() {
        compare_reach(&mut rows, moves)?;
    }
    let old_script = old.fighter.scripts()?.get(old.the_move.hash).unwrap_or_default();
    let new_script = new.fighter.scripts()?.get(new.the_move.hash).unwrap_or_default();
    let told = if rows.all.is_empty() { None } else { Some(data) };
    script::compare(&mut rows, Sides { old: &old_script, new: &new_script }, told);

    if !found.is_empty() {
        all.rows.extend(found);
        all.notes.merge(&data.old.notes);
        all.notes.merge(&data.new.notes);
    }
    Ok(())
}

/// `None` if it has no skeleton, or no packs that can be read.
fn pack_names(fighter: &Fighter) -> Option<Vec<&str>> {
    let packs = fighter.body().ok()?.library().ok()?.packs()?;
    Some(packs.all().ok()?.map(|pack| pack.blob.name.as_str()).collect())
}

/// The two have the same scale and bones, and their packs are the very same files.
fn is_same_body(Sides { old, new }: Sides<&Fighter>) -> bool {
    let packs = pack_names(old);
    if packs != pack_names(new) {
        return false;
    }
    match (old.body(), new.body()) {
        (Ok(old), Ok(new)) if packs.is_some() => {
            old.scale == new.scale
                && old.skeleton.rest() == new.skeleton.rest()
                && old.joints.numbered() == new.joints.numbered()
        }
        _ => true,
    }
}

/// The moves of one body or article.
fn compare_part(all: &mut Differences, parts: Sides<&Fighter>, only: Option<&BTreeSet<&str>>) -> Result<()> {
    let Sides { old, new } = parts;
    if old.scripts()?.hashes().is_empty() != new.scripts()?.hashes().is_empty() {
        all.notes.merge(&old.scripts()?.notes);
        all.notes.merge(&new.scripts()?.notes);
        return Ok(());
    }
    let is_same_body = is_same_body(parts);
    let is_wanted = |the_move: &&Move| only.is_none_or(|only| only.contains(&*the_move.name));
    let mut unpaired: BTreeMap<_, _> = old.moves()?.iter().filter(is_wanted).map(|was| (was.hash, was)).collect();

    for is in new.moves()?.iter().filter(is_wanted) {
        let after = Performed { fighter: new, the_move: is };
        if let Some(was) = unpaired.remove(&is.hash) {
            let before = Performed { fighter: old, the_move: was };
            compare_move(all, Sides { old: before, new: after }, is_same_body)?;
        } else if is.has_script {
            // A new move is compared with an empty one, so that its boxes are listed.
            let blank = Move { clip: None, has_script: false, fighter: old.name().into(), ..is.clone() };
            let before = Performed { fighter: old, the_move: &blank };
            compare_move(all, Sides { old: before, new: after }, true)?;
        }
    }
    for gone in unpaired.into_values().filter(|was| was.has_script) {
        all.about(Some(new.name()), Some(&gone.name)).compare(Field::Script, Some(Value::Original), None);
    }
    Ok(())
}

/// Every script of a fighter and its articles, or `only` those of these names.
pub(super) fn compare(all: &mut Differences, fighters: Sides<&Fighter>, only: Option<&BTreeSet<&str>>) -> Result<()> {
    for new in fighters.new.parts() {
        let moves = new.moves()?;
        if only.is_some_and(|only| !moves.iter().any(|the_move| only.contains(&*the_move.name))) {
            continue;
        }
        let lacking = || Error::missing(format!("the scripts of {}'s article `{}`", new.name(), new.part()));
        let old = fighters.old.parts().find(|old| old.part() == new.part()).ok_or_else(lacking);
        if let Some(both) = all.both(old, Ok(new))? {
            compare_part(all, both, only)?;
        }
    }
    Ok(())
}
