//! The TOML file that makes a glTF model a fighter. `docs/rigs.md` describes it for users.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::settings::{Frames, Number};

/// A node or an animation, by name or by index.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a name in quotes, or an index")]
pub enum Name {
    Index(usize),
    Text(String),
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Index(index) => index.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Point {
    pub bone: Spanned<Name>,
    #[serde(default)]
    pub offset: [Number; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hurtbox {
    pub bone: Spanned<Name>,
    #[serde(default)]
    pub from: [Number; 3],
    pub to: Option<[Number; 3]>,
    pub radius: Spanned<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hitbox {
    pub clip: Spanned<Name>,
    pub frames: Frames,
    #[serde(default)]
    pub id: u8,
    /// With none, the fighter's own position.
    pub bone: Option<Spanned<Name>>,
    #[serde(default)]
    pub offset: [Number; 3],
    pub to: Option<[Number; 3]>,
    pub radius: Spanned<Number>,
    #[serde(default)]
    pub damage: Number,
    pub angle: Option<u16>,
    pub growth: Option<u16>,
    #[serde(default)]
    pub base_knockback: u16,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RigFile {
    pub model: Option<String>,
    pub scale: Option<Spanned<Number>>,
    pub forward: Option<Spanned<String>>,
    pub root: Option<Spanned<Name>>,
    pub hip: Option<Spanned<Name>>,
    pub ecb: Vec<Point>,
    pub hurtbox: Vec<Hurtbox>,
    pub hitbox: Vec<Hitbox>,
    pub attributes: BTreeMap<Spanned<String>, Number>,
    /// Which animation plays which role, such as `idle`.
    pub clips: BTreeMap<Spanned<String>, Spanned<Name>>,
}
