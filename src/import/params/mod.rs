//! Typed views of the param files. A file is told by the shape of its tokens, not by its name.

mod attributes;
mod owner;
mod paths;
mod shared;
mod value;
mod vl;

pub use attributes::Roster;
pub use owner::owner_of;
pub use paths::{MotionField, ParamName, ParamPlace, Slot, slots};
pub use shared::{item_file, item_note, item_shapes};
pub use value::{RawValue, TEXT_TAG};
pub use vl::is_early_layout;

use crate::base::diagnostic::{Error, Result};
use crate::format::param::ParamFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamKind {
    /// `fighter_param_vl_<name>.bin`
    Fighter,
    /// `fighter_param.bin`
    Roster,
    /// `fighter_param_common.bin`
    Common,
    /// `fighter_param_etc.bin`
    Etc,
    /// `item_common_param.bin`
    Items,
    Other,
}

impl ParamKind {
    /// A file that starts like one of ours counts as it, so that a cut one is refused and not shown as "other".
    pub fn of(file: &ParamFile) -> Self {
        let is_loose_words = file.markers().next().is_none() && file.tokens.iter().all(|token| token.width() == 4);
        if vl::is_early_layout(file) {
            Self::Other
        } else if vl::starts_with_motions(file) || vl::groups(file).is_ok() {
            Self::Fighter
        } else if attributes::entry_length(file).is_some() {
            Self::Roster
        } else if shared::push_table_at(file).is_some() {
            Self::Etc
        } else if is_loose_words && file.tokens.len() == shared::COMMON_WORDS {
            Self::Common
        } else if is_loose_words && shared::looks_like_items(&file.tokens) {
            Self::Items
        } else {
            Self::Other
        }
    }

    /// The kind that a file's name promises.
    pub fn promised_by(file_name: &str) -> Option<Self> {
        Some(match file_name.to_ascii_lowercase().strip_suffix(".bin")? {
            "fighter_param" => Self::Roster,
            "fighter_param_common" => Self::Common,
            "fighter_param_etc" => Self::Etc,
            "item_common_param" => Self::Items,
            name if name.starts_with("fighter_param_vl_") => Self::Fighter,
            _ => return None,
        })
    }
}

/// Refuses a file that ends before its last group does. That is all that can be told without knowing the layout.
pub fn check_last_group(file: &ParamFile) -> Result<()> {
    match file.markers().next_back() {
        Some((at, count)) if file.tokens.len() - at - 1 < count => {
            Err(Error::at(file.offset(at), format!("the file ends inside a group of {count} entries")))
        }
        _ => Ok(()),
    }
}

/// A float that shapes or motion depend on.
fn usable(file: &ParamFile, token: usize, what: &str) -> Result<f32> {
    usable_at(file.tokens[token].float(), what, || file.offset(token))
}

fn usable_at(value: f32, what: &str, offset: impl FnOnce() -> usize) -> Result<f32> {
    if value.abs() < 1e9 {
        return Ok(value);
    }
    Err(Error::at(offset(), format!("{what} is {value:e}, which is not a usable number"))
        .hint("correct the value; `ecb inspect --raw` lists it"))
}
