//! `fighter_param_vl_<name>.bin`: one fighter's motion timings, ECB points, hurtboxes and ledge boxes.

use std::ops::Range;

use super::{check_last_group, usable};
use crate::base::diagnostic::{Error, Result};
use crate::base::geometry::Capsule;
use crate::base::limits;
use crate::base::units::{BoneNumber, Vec3};
use crate::format;
use crate::format::param::{ByteGroup, ParamFile, Value};
use crate::model::params::{EcbPoint, HurtboxSpec, LedgeBox, MotionParams, Vl};
use crate::model::script::HurtState;

/// Values in an entry of each of the groups that we read. Later groups vary: Giga Mac's twelfth has shorter entries.
pub(super) const FIELDS: [usize; 7] = [6, 2, 2, 4, 12, 1, 4];
pub(super) const MOTIONS: usize = 0;
pub(super) const ECB: usize = 3;
pub(super) const HURTBOXES: usize = 4;
pub(super) const LEDGE_BOXES: usize = 6;
/// Every file has twelve common groups, and four for its special moves.
const LEAST_GROUPS: usize = 16;

/// The tokens of each of the groups that we read.
pub(super) fn groups(file: &ParamFile) -> Result<Vec<Range<usize>>> {
    let fault = |token: usize, cause: String| Error::at(file.offset(token), cause);
    let mut groups = Vec::new();
    let mut at = 0;
    for (number, fields) in (1..).zip(FIELDS) {
        let Some(Value::Group(count)) = file.tokens.get(at) else {
            return Err(fault(at, format!("group {number} of a fighter's params should start here")));
        };
        let range = at + 1..(*count as usize).saturating_mul(fields).saturating_add(at + 1);
        let values = file.tokens.get(range.clone());
        let values =
            values.ok_or_else(|| fault(at, format!("the file ends inside group {number}, of {count} entries")))?;
        let width = if number == 1 { 1 } else { 4 };
        let is_odd = |value: &Value| match value {
            Value::U8(_) | Value::I8(_) => width != 1,
            Value::I32(_) | Value::U32(_) | Value::F32(_) => width != 4,
            _ => true,
        };
        if let Some(odd) = values.iter().position(is_odd) {
            return Err(fault(range.start + odd, format!("group {number} should have a {width}-byte value here")));
        }
        at = range.end;
        groups.push(range);
    }
    let later_markers = file.tokens[at..].iter().filter(|token| matches!(token, Value::Group(_))).count();
    if groups.len() + later_markers < LEAST_GROUPS {
        return Err(fault(file.tokens.len(), format!("the file ends before its {LEAST_GROUPS} groups do")));
    }
    Ok(groups)
}

/// It starts with a long group of single bytes, as no other param file does. That holds even if it is cut short.
pub(super) fn starts_with_motions(file: &ParamFile) -> bool {
    const LOOKED_AT: usize = 600;
    let [Value::Group(100..), values @ ..] = &file.tokens[..] else { return false };
    values.iter().take(LOOKED_AT).all(|value| value.width() == 1)
}

/// The game ships two files that it never loads, `drmario` and `testfighter`, in a layout from before its release.
/// Their ECB entries are a bone alone.
pub fn is_early_layout(file: &ParamFile) -> bool {
    let markers: Vec<_> = file.markers().take(HURTBOXES + 2).collect();
    let has_entries_of = |group: usize, fields: usize| {
        let (start, count) = markers[group];
        let (next_start, _) = markers[group + 1];
        count > 0 && next_start - start - 1 == count.saturating_mul(fields)
    };
    markers.len() == HURTBOXES + 2 && has_entries_of(ECB, 1) && has_entries_of(HURTBOXES, FIELDS[HURTBOXES])
}

fn read_vector(file: &ParamFile, at: usize, what: &str) -> Result<Vec3> {
    Ok(Vec3::new(usable(file, at, what)?, usable(file, at + 1, what)?, usable(file, at + 2, what)?))
}

#[inline]
fn motion([ends, blend, faf, intangible_start, intangible_end, _]: [u8; FIELDS[MOTIONS]]) -> MotionParams {
    MotionParams { looping: ends == 0, blend, faf, intangible_start, intangible_end }
}

fn read_motion(file: &ParamFile, at: usize) -> MotionParams {
    motion(std::array::from_fn(|field| file.tokens[at + field].int() as u8))
}

fn read_point(file: &ParamFile, at: usize) -> Result<EcbPoint> {
    let bone = BoneNumber(file.tokens[at].int());
    Ok(EcbPoint { bone, offset: read_vector(file, at + 1, "an ECB point's offset")? })
}

fn read_hurtbox(file: &ParamFile, at: usize) -> Result<HurtboxSpec> {
    let from = read_vector(file, at, "a hurtbox's end")?;
    let to = read_vector(file, at + 3, "a hurtbox's end")?;
    let radius = usable(file, at + 6, "a hurtbox's radius")?;
    Ok(HurtboxSpec {
        bone: BoneNumber(file.tokens[at + 7].int()),
        shape: Capsule::new(from, to, radius),
        state: HurtState::from_number(file.tokens[at + 10].int()),
    })
}

fn read_ledge_box(file: &ParamFile, at: usize) -> Result<LedgeBox> {
    let value = |field: usize| usable(file, at + field, "a ledge box's value");
    Ok(LedgeBox { forward: value(0)?, up: value(1)?, width: value(2)?, height: value(3)? })
}

fn motion_entry(motion: &MotionParams) -> Vec<Value> {
    let ends = if motion.looping { 0 } else { 1 };
    [ends, motion.blend, motion.faf, motion.intangible_start, motion.intangible_end, 0].map(Value::U8).to_vec()
}

fn point_entry(point: &EcbPoint) -> Vec<Value> {
    let mut entry = vec![Value::I32(point.bone.0)];
    entry.extend(point.offset.iter().copied().map(Value::F32));
    entry
}

fn hurtbox_entry(hurtbox: &HurtboxSpec) -> Vec<Value> {
    // The model keeps none of these three, so they get fixed values.
    const PART: i32 = 0;
    const ZONE: i32 = 1;
    const WORD_11: i32 = 2;
    let Capsule { from, to, radius } = hurtbox.shape;
    let mut entry = [from.x, from.y, from.z, to.x, to.y, to.z, radius].map(Value::F32).to_vec();
    entry.extend([hurtbox.bone.0, PART, ZONE, hurtbox.state as i32, WORD_11].map(Value::I32));
    entry
}

fn ledge_box_entry(ledge_box: &LedgeBox) -> Vec<Value> {
    ledge_box.values().map(Value::F32).to_vec()
}

impl Vl {
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self> {
        if let Some(ByteGroup { entries, rest }) = ByteGroup::parse(bytes)
            && let Ok(vl) = Self::read(&rest)
        {
            return Ok(Self { motions: entries.into_iter().map(motion).collect(), ..vl });
        }
        // The whole file's tokens also say where a fault is.
        Self::read(&format::params(bytes)?)
    }

    pub(crate) fn read(file: &ParamFile) -> Result<Self> {
        let groups = groups(file)?;
        check_last_group(file)?;
        let starts = |group: usize| groups[group].clone().step_by(FIELDS[group]);
        limits::SHAPES.check(starts(ECB).len().max(starts(HURTBOXES).len()))?;
        Ok(Self {
            motions: starts(MOTIONS).map(|at| read_motion(file, at)).collect(),
            ecb: starts(ECB).map(|at| read_point(file, at)).collect::<Result<_>>()?,
            hurtboxes: starts(HURTBOXES).map(|at| read_hurtbox(file, at)).collect::<Result<_>>()?,
            ledge_boxes: starts(LEDGE_BOXES).map(|at| read_ledge_box(file, at)).collect::<Result<_>>()?,
        })
    }

    /// A whole file that holds these values, with the other groups empty.
    pub(crate) fn to_file(&self) -> ParamFile {
        let mut groups = vec![Vec::new(); LEAST_GROUPS];
        groups[MOTIONS] = self.motions.iter().map(motion_entry).collect();
        groups[ECB] = self.ecb.iter().map(point_entry).collect();
        groups[HURTBOXES] = self.hurtboxes.iter().map(hurtbox_entry).collect();
        groups[LEDGE_BOXES] = self.ledge_boxes.iter().map(ledge_box_entry).collect();

        let mut tokens = Vec::new();
        for entries in groups {
            tokens.push(Value::Group(entries.len() as u32));
            tokens.extend(entries.concat());
        }
        ParamFile::new(tokens)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::tests::corpus;

    fn by_tokens(bytes: &[u8]) -> String {
        format!("{:?}", format::params(bytes).and_then(|file| Vl::read(&file)))
    }

    #[test]
    fn a_file_reads_the_same_with_its_motions_kept_apart() {
        let Some(corpus) = corpus() else { return };
        let bytes = std::fs::read(corpus.join("game/param/fighter/fighter_param_vl_captain.bin")).unwrap();
        let same = |bytes: &[u8]| assert_eq!(format!("{:?}", Vl::parse(bytes)), by_tokens(bytes));
        assert!(ByteGroup::<{ FIELDS[MOTIONS] }>::parse(&bytes).is_some());
        same(&bytes);
        same(&bytes[8..]);
        for at in (0..40).chain((40..bytes.len()).step_by(97)) {
            same(&bytes[..at]);
            for byte in [0, 1, 3, 0xFF] {
                same(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat());
            }
        }
    }
}
