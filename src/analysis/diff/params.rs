//! Params, by name where they have one and by place where not, and stages.

use std::collections::HashMap;

use super::{Differences, Field, Sides, Value};
use crate::base::catalog::{fighters, moves};
use crate::base::diagnostic::Result;
use crate::base::order::Order;
use crate::format;
use crate::format::param::ParamFile;
use crate::import::dump::Dump;
use crate::import::params::{ParamName, RawValue, slots};
use crate::import::source::Source;
use crate::model::fighter::Fighter;

pub(super) const ROSTER: &str = "param/fighter/fighter_param.bin";
pub(super) const COMMON: &str = "param/fighter/fighter_param_common.bin";
pub(super) const ETC: &str = "param/fighter/fighter_param_etc.bin";
pub(super) const ITEMS: &str = "param/item/item_common_param.bin";
/// No path of the game: where a single file of params of any other kind is put, to be compared.
pub(super) const LOOSE_PARAMS: &str = "param/other.bin";

/// A param that is not the same in both files.
struct Changed {
    field: Field,
    old: Option<Value>,
    new: Option<Value>,
}

/// Every value of a file, in order. `label` goes before the places of those that have no name.
fn values(file: &ParamFile, label: Option<&'static str>) -> impl Iterator<Item = (Field, Value)> {
    slots(file).map(move |slot| {
        let field = match slot.name {
            Some(name) => Field::Param(name),
            None => Field::UnnamedParam { file: label, place: slot.place },
        };
        (field, Value::stored(RawValue::of(&file.tokens[slot.token])))
    })
}

/// In the order of the new file, and then those that it lacks.
fn changed(files: Option<Sides<ParamFile>>, label: Option<&'static str>) -> Vec<Changed> {
    let Some(files) = files.filter(|files| files.old != files.new) else { return Vec::new() };
    let mut before: HashMap<_, _> = values(&files.old, label).collect();
    let mut all = Vec::new();
    for (field, new) in values(&files.new, label) {
        let old = before.remove(&field);
        if old.as_ref() != Some(&new) {
            all.push(Changed { field, old, new: Some(new) });
        }
    }
    let mut gone: Vec<_> =
        before.into_iter().map(|(field, old)| Changed { field, old: Some(old), new: None }).collect();
    gone.order_by_key(|changed| changed.field.to_string());
    all.extend(gone);
    all
}

fn param_files(all: &mut Differences, sources: Sides<&Source>, path: &str) -> Result<Option<Sides<ParamFile>>> {
    all.both(sources.old.parse(path, format::params), sources.new.parse(path, format::params))
}

/// The fighter whose attribute this is, with the field as that fighter's rows have it.
fn owned_attribute(field: &Field) -> Option<(&'static str, Field)> {
    let (kind, own) = match *field {
        Field::Param(ParamName::Attribute { kind, name }) => (kind, Field::Attribute(name)),
        Field::Param(ParamName::AttributeWord { kind, word }) => (kind, Field::AttributeWord(word)),
        _ => return None,
    };
    Some((fighters::by_kind(kind)?.folder, own))
}

/// Stages are not taken apart, but a mod of one must not read as "no changes".
fn stages(all: &mut Differences, sources: Sides<&Source>) -> Result<()> {
    let bytes = |source: &Source, path: &str| source.parse(path, |bytes| Ok(bytes.to_vec()));
    for path in sources.new.game_files().filter(|path| path.starts_with("stage/") && path.ends_with(".lvd")) {
        let files = all.both(bytes(sources.old, &path), bytes(sources.new, &path))?;
        if files.is_some_and(|files| files.old != files.new) {
            all.about(None, None).changed(Field::Stage(path), None);
        }
    }
    Ok(())
}

/// The attributes of all fighters, and the files that belong to none.
pub fn shared(old: &Dump, new: &Dump) -> Result<Differences> {
    let sources = Sides { old: old.source(), new: new.source() };
    let mut all = Differences::default();
    for Changed { field, old, new } in changed(param_files(&mut all, sources, ROSTER)?, None) {
        match owned_attribute(&field) {
            Some((fighter, field)) => all.about(Some(fighter), None).compare(field, old, new),
            None => all.about(None, None).compare(field, old, new),
        }
    }
    for path in [COMMON, ETC, ITEMS, LOOSE_PARAMS] {
        let file_name = path.rsplit('/').next().filter(|_| path != LOOSE_PARAMS);
        for Changed { field, old, new } in changed(param_files(&mut all, sources, path)?, file_name) {
            all.about(None, None).compare(field, old, new);
        }
    }
    stages(&mut all, sources)?;
    Ok(all)
}

/// The name of the move whose timing this is.
fn move_of(field: &Field, fighter: &Fighter) -> Option<String> {
    let Field::Param(ParamName::Motion { motion, .. }) = field else { return None };
    let hash = *fighter.scripts().ok()?.motions.get(*motion)?;
    // A hash of 0 marks an unused place in the motion table.
    if hash == 0 {
        return None;
    }
    match fighter.moves().unwrap_or_default().iter().find(|the_move| the_move.hash == hash) {
        Some(the_move) => Some(the_move.name.clone()),
        None => Some(moves::name_or_hex(hash)),
    }
}

/// One fighter's vl file.
pub(super) fn compare(all: &mut Differences, fighters: Sides<&Fighter>) -> Result<()> {
    let files = all.both(fighters.old.reader().param_file(), fighters.new.reader().param_file())?;
    for Changed { field, old, new } in changed(files, None) {
        let the_move = move_of(&field, fighters.new);
        all.about(Some(fighters.new.name()), the_move.as_deref()).compare(field, old, new);
    }
    Ok(())
}
