//! The shared param files by their meaning, and any param file value by value.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::base::catalog::{fighters, words};
use crate::base::diagnostic::{Error, Note, Notes, Phrase, Result, say};
use crate::base::exact::{Stored, exact};
use crate::base::geometry::Rect;
use crate::base::units::Vec2;
use crate::format::param::ParamFile;
use crate::import::params::{self, ParamName, ParamPlace, RawValue};
use crate::model::params::{Attributes, Common, Constant, PushTable};

/// The game has 66. Each is searched for, so a made-up file of many thousands would take long.
const MOST_FIGHTERS: usize = 1000;

/// Every fighter's attributes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Roster {
    /// In the order of the file.
    pub fighters: Vec<RosterEntry>,
}

/// One fighter's attributes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RosterEntry {
    /// The game's number for the fighter.
    pub kind: i32,
    /// Its folder name, if the number is known.
    pub fighter: Option<&'static str>,
    /// Those that have names.
    pub attributes: Attributes,
}

impl Roster {
    pub(super) fn read(file: &ParamFile) -> Result<Self> {
        let roster = params::Roster::parse(&file.to_bytes())?;
        let mut entries = Vec::new();
        for kind in roster.kinds().take(MOST_FIGHTERS) {
            if let Some(attributes) = roster.attributes(kind) {
                let fighter = fighters::by_kind(kind).map(|entry| entry.folder);
                entries.push(RosterEntry { kind, fighter, attributes: attributes? });
            }
        }
        Ok(Self { fighters: entries })
    }
}

impl RosterEntry {
    /// The attributes that a table has room for.
    pub(crate) const MAIN: [&str; 8] =
        ["weight", "run_speed", "air_speed", "gravity", "fall_speed", "model_scale", "push_front", "push_back"];

    /// In the order of [`Self::MAIN`].
    pub(crate) fn main_values(&self) -> [f32; 8] {
        let Attributes {
            weight, run_speed, air_speed, gravity, fall_speed, model_scale, push_front, push_back, ..
        } = self.attributes;
        [weight, run_speed, air_speed, gravity, fall_speed, model_scale, push_front, push_back]
    }
}

/// The main attributes stand in the row itself, and again among all of them.
impl Serialize for RosterEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", &self.kind)?;
        map.serialize_entry("fighter", &self.fighter)?;
        for (name, value) in Self::MAIN.iter().zip(self.main_values()) {
            map.serialize_entry(name, &value.exactly())?;
        }
        map.serialize_entry("attributes", &ByName(&self.attributes))?;
        map.end()
    }
}

struct ByName<'a>(&'a Attributes);

impl Serialize for ByName<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (attribute, value) in self.0.iter() {
            map.serialize_entry(attribute.name, &value.exactly())?;
        }
        map.end()
    }
}

/// A constant that all fighters share.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NamedValue {
    /// That of its field in [`Common`] or [`PushTable`].
    pub name: &'static str,
    /// Its place in `fighter_param_common.bin`, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub word: Option<usize>,
    /// As stored.
    #[serde(serialize_with = "exact")]
    pub value: f32,
    /// What it does.
    pub meaning: Phrase,
}

/// The words that all fighters share.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CommonParams {
    /// Those whose meaning is known.
    pub values: Vec<NamedValue>,
}

impl CommonParams {
    pub(super) fn read(file: &ParamFile) -> Result<Self> {
        let Some(common) = Common::read(file)? else {
            let cause = "it should have 849 values; it is cut, or of an older patch";
            return Err(Error::at(file.offset(file.tokens.len()), cause).hint("--raw lists its values"));
        };
        let mut values = Vec::new();
        for Constant { name, word, value, .. } in common.constants() {
            values.push(NamedValue { name, word: Some(word), value, meaning: words::phrase(name) });
        }
        Ok(Self { values })
    }
}

/// The file that holds the push-out table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EtcParams {
    /// That table.
    pub push: Vec<NamedValue>,
}

impl EtcParams {
    pub(super) fn read(file: &ParamFile, notes: &mut Notes) -> Result<Self> {
        let mut push = Vec::new();
        for (name, value) in PushTable::NAMES.into_iter().zip(PushTable::read(file)?.values()) {
            push.push(NamedValue { name, word: None, value, meaning: words::phrase(name) });
        }
        let text = say!(
            "Which of the two mixed caps is whose follows the Smash 4 wiki page; the Ultimate wiki has them the other way round.",
            "地上と空中が混ざる場合の 2 つの上限は for の検証 wiki に従いました。SP の検証 wiki では逆です。"
        );
        notes.add(Note::assumed("mixed-caps", text));
        Ok(Self { push })
    }
}

/// The fixed shapes of items.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ItemParams {
    /// How many items the file has.
    pub entries: usize,
    /// Those that have a shape.
    pub items: Vec<ItemShape>,
}

/// One item's shape.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ItemShape {
    /// Its place in the file, from 0.
    pub item: usize,
    /// From its position, as stored.
    #[serde(flatten, serialize_with = "as_stored_edges")]
    pub edges: Rect,
    /// The corners of the diamond inside those.
    pub diamond: [Vec2; 4],
}

fn as_stored_edges<S: Serializer>(rect: &Rect, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    map.serialize_entry("top", &rect.top.exactly())?;
    map.serialize_entry("bottom", &rect.bottom.exactly())?;
    map.serialize_entry("left", &rect.left.exactly())?;
    map.serialize_entry("right", &rect.right.exactly())?;
    map.end()
}

impl ItemParams {
    pub(super) fn read(file: &ParamFile, notes: &mut Notes) -> Result<Self> {
        let shapes = params::item_shapes(file)?;
        let mut items = Vec::new();
        for (item, shape) in shapes.iter().enumerate() {
            if let Some(edges) = *shape {
                items.push(ItemShape { item, edges, diamond: edges.diamond() });
            }
        }
        notes.add(params::item_note());
        Ok(Self { entries: shapes.len(), items })
    }
}

/// The outline of a param file whose layout is not known.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OtherParams {
    /// How many values it has.
    pub values: usize,
    /// One for each marker.
    pub groups: Vec<Group>,
}

/// A group of a param file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// From 1.
    pub group: usize,
    /// How many entries its marker promises.
    pub entries: usize,
    /// How many values come before the next marker.
    pub values: usize,
}

impl OtherParams {
    pub(super) fn of(file: &ParamFile, notes: &mut Notes) -> Self {
        let ends = file.markers().skip(1).map(|(token, _)| token).chain([file.tokens.len()]);
        let mut groups = Vec::new();
        for ((marker, entries), end) in file.markers().zip(ends) {
            groups.push(Group { group: groups.len() + 1, entries, values: end - marker - 1 });
        }
        let text = say!(
            "The meaning of this file's values is not known. --raw lists them all.",
            "このファイルの値の意味は分かっていません。--raw ですべての値を表示できます。"
        );
        notes.add(Note::info("unknown-layout", text));
        Self { values: file.tokens.len() - groups.len(), groups }
    }
}

/// Every value of a param file.
#[derive(Clone, Debug, Serialize)]
pub struct RawParams {
    #[serde(rename = "values", serialize_with = "as_raw_values")]
    file: ParamFile,
}

/// One value of a param file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RawParam {
    /// Where it lies.
    pub path: ParamPlace,
    /// What it means, if that is known.
    pub name: Option<ParamName>,
    /// Such as `u8`, `f32` or `text`.
    #[serde(rename = "type")]
    pub type_name: &'static str,
    /// As stored.
    pub value: RawValue,
    /// The byte offset of its tag.
    pub file_offset: usize,
}

fn raw_values(file: &ParamFile) -> impl Iterator<Item = RawParam> {
    params::slots(file).map(|slot| RawParam {
        path: slot.place,
        name: slot.name,
        type_name: file.tokens[slot.token].type_name(),
        value: RawValue::of(&file.tokens[slot.token]),
        file_offset: slot.offset,
    })
}

fn as_raw_values<S: Serializer>(file: &ParamFile, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(raw_values(file))
}

impl RawParams {
    pub(super) fn of(file: ParamFile) -> Self {
        Self { file }
    }

    /// In the order of the file. They are made as they are read, since there may be millions.
    pub fn values(&self) -> impl Iterator<Item = RawParam> {
        raw_values(&self.file)
    }
}
