//! A costume's packs of material animations, as what each motion shows.

use std::collections::HashMap;

use crate::base::catalog::groups;
use crate::base::catalog::moves::motion_of_stem;
use crate::base::diagnostic::{Context, Error, Note, Notes, Result, say};
use crate::base::limits;
use crate::base::order::Order;
use crate::base::units::AnimTime;
use crate::format::mta::{self, Mta};
use crate::format::pac;
use crate::import::source::Source;
use crate::model::mesh::{Mesh, Switch, Track};

/// A pack with more damaged entries than this is given up.
const MOST_FAULTS: usize = 16;

/// The tracks of every pack, in the order in which they apply.
#[derive(Default)]
struct Animations<'a> {
    /// The places of the groups that have each name.
    groups: HashMap<&'a str, Vec<usize>>,
    display: Vec<Track>,
    default: Vec<Track>,
    motions: HashMap<String, Vec<Track>>,
    /// Tracks and keys read so far. Entries may share their bytes, so a pack's size does not bound them.
    spent: usize,
    notes: Notes,
}

fn pack_paths(source: &Source, folder: &str) -> Vec<String> {
    let is_pack = |name: &String| {
        let name = name.to_lowercase();
        name.starts_with("material_anime") && name.ends_with(".pac") && !name.contains("_lang")
    };
    source.list(folder).into_iter().filter(is_pack).map(|name| format!("{folder}/{name}")).collect()
}

/// Sets the mesh's visibility from the first of `folders` that has any pack. A damaged one costs only a note.
pub fn read(source: &Source, folders: &[String], fighter: &str, mesh: &mut Mesh) -> Result<()> {
    let mut animations = Animations::default();
    for (index, group) in mesh.groups.iter().enumerate() {
        animations.groups.entry(&group.name).or_default().push(index);
    }
    let packs = folders.iter().map(|folder| pack_paths(source, folder)).find(|packs| !packs.is_empty());
    for path in packs.iter().flatten() {
        if let Err(error) = animations.add_pack(source, path) {
            animations.notes.add(Note::skipped(&error));
        }
    }
    let Animations { display, default, motions, notes, .. } = animations;
    mesh.notes.merge(&notes);

    let mut is_named = vec![false; mesh.groups.len()];
    for track in display.iter().chain(&default).chain(motions.values().flatten()) {
        is_named[track.group] = true;
    }
    let row = groups::hidden(fighter);
    let mut unsettled = Vec::new();
    let mut hidden = Vec::new();
    for (index, group) in mesh.groups.iter().enumerate().filter(|(index, _)| !is_named[*index]) {
        match &row {
            Some(row) if row.hides(&group.name) => {
                mesh.visibility.usual[index] = false;
                hidden.push(group.name.as_str());
            }
            None if groups::is_switched(&group.name) => unsettled.push(group.name.as_str()),
            _ => {}
        }
    }
    if packs.is_none() && mesh.groups.iter().any(|group| groups::is_switched(&group.name)) {
        mesh.notes.add(no_packs_note(&folders[0]));
    } else if !unsettled.is_empty() {
        mesh.notes.add(unsettled_note(&unsettled));
    }
    if !hidden.is_empty() {
        mesh.notes.add(hidden_note(&hidden));
    }

    // The default blinks now and then, on a clock of its own. Its first frame has the eyes open.
    for track in display.iter().chain(&default) {
        track.apply(AnimTime(0.0), &mut mesh.visibility.usual);
    }
    mesh.visibility.motions = motions;
    Ok(())
}

fn no_packs_note(folder: &str) -> Note {
    let text = say!(
        "{folder} has no material_anime_*.pac, so any faces and props that they would hide are all drawn at once.",
        "{folder} に material_anime_*.pac がないため、本来隠れる表情や小道具もすべて同時に描いています。"
    );
    Note::missing("no-visibility", text)
}

/// The first few, without the marks that follow each name.
fn listed(names: &[&str]) -> String {
    const LISTED: usize = 5;
    let mut short: Vec<_> = names.iter().map(|name| groups::short_name(name)).collect();
    short.dedup();
    if short.len() > LISTED {
        short.truncate(LISTED);
        short.push("...");
    }
    short.join(", ")
}

fn hidden_note(names: &[&str]) -> Note {
    let listed = listed(names);
    let text = say!(
        "Only the game's code says when these props appear, so they are never drawn: {listed}",
        "次の小道具はいつ現れるかがゲームのコードにしかないため、描いていません: {listed}"
    );
    Note::assumed("hidden-groups", text)
}

fn unsettled_note(names: &[&str]) -> Note {
    let listed = listed(names);
    let text = say!(
        "No file says when the game shows these parts of the mesh, so they are always drawn: {listed}",
        "メッシュの次の部分はいつ表示されるかがファイルにないため、常に描いています: {listed}"
    );
    Note::assumed("switched-groups", text)
}

impl Animations<'_> {
    fn add_pack(&mut self, source: &Source, path: &str) -> Result<()> {
        let blob = source.open(path)?;
        let bytes = blob.bytes()?;
        let mut faults = 0;
        for entry in pac::directory(blob.len(), |size| blob.range(0..size)).in_file(&blob.name)? {
            let Some(stem) = mta::stem(&entry) else { continue };
            match Mta::parse(&bytes[entry.range.clone()]) {
                Ok(mta) => self.add(stem, &mta).in_file(&blob.name)?,
                Err(error) => {
                    let error = error.within(&entry.name, entry.range.start).in_file(&blob.name);
                    self.notes.add(Note::skipped(&error));
                    faults += 1;
                }
            }
            if faults > MOST_FAULTS {
                return Err(Error::invalid("the rest of this pack, after so many damaged entries").in_file(&blob.name));
            }
        }
        Ok(())
    }

    fn add(&mut self, stem: &str, mta: &Mta) -> Result<()> {
        let tracks = match stem {
            "display" => &mut self.display,
            "default" => &mut self.default,
            _ => self.motions.entry(motion_of_stem(stem).to_owned()).or_default(),
        };
        for track in &mta.tracks {
            let groups = self.groups.get(&*track.group).map_or(&[][..], Vec::as_slice);
            let cost = (1 + track.keys.len()) * groups.len().max(1);
            self.spent = limits::VISIBILITY_KEYS.check(self.spent + cost)?;
            let mut switches: Vec<_> =
                track.keys.iter().map(|key| Switch { frame: key.frame, shown: key.shown }).collect();
            switches.order_by_key(|switch| switch.frame);
            for &group in groups {
                tracks.push(Track { group, switches: switches.clone() });
            }
        }
        Ok(())
    }
}
