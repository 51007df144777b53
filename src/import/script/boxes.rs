//! The commands that make a box or a throw, and where each keeps its values.

use crate::base::catalog::commands;
use crate::base::order::Order;
use crate::base::units::{BoneNumber, Vec3};
use crate::format::acmd::Command;
use crate::model::script::{
    Arguments, Attack, BoxKind, BoxSpec, Effect, Field, Grab, Origin, Search, Shown, Strongest, ThrowSpec,
};

const HITBOX: u32 = 0xB738_EABD;
const EXTENDED_HITBOX: u32 = 0x2988_D50F;
/// Its damage is a variable's.
const VARIABLE_DAMAGE: u32 = 0x7640_AEEB;
/// The short hitbox commands have this many arguments before any second end.
const SHORT_ARGUMENTS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    ShortHit,
    LongHit,
    /// A long one that has two values each for damage, knockback and radius, which the engine blends.
    BlendedHit,
    Grab,
    Search,
    Throw,
}

/// Where the values that every box has lie, in the plainest command of its kind. The id is always first.
struct ShapePlaces {
    bone: usize,
    radius: usize,
    offset: usize,
}

const DAMAGE: usize = 3;

/// How one command lays out a box or a throw.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    form: Form,
    /// Where a capsule's second end starts.
    second_end: Option<usize>,
}

impl Layout {
    pub fn of(hash: u32) -> Option<Self> {
        let (form, second_end) = match hash {
            HITBOX | 0xCC7C_C705 | 0xDBDD_C840 => (Form::ShortHit, None),
            EXTENDED_HITBOX | 0xED67_D5DA => (Form::ShortHit, Some(24)),
            0x14FC_C7E4 | 0xC93D_A32A | 0xBD04_BDC3 | 0x97E2_CEAA | VARIABLE_DAMAGE | 0x1694_5ACC => {
                (Form::LongHit, None)
            }
            0x7075_DC5A => (Form::LongHit, Some(40)),
            0x126A_B61D => (Form::BlendedHit, None),
            0x3DF6_6202 => (Form::BlendedHit, Some(45)),
            0x548F_2D4C | 0x46F1_5F52 | 0x1EAF_840C | 0x323F_B9D4 => (Form::Grab, None),
            0x7B48_FE1C | 0xEF78_7D43 => (Form::Grab, Some(8)),
            0x4408_1C21 => (Form::Search, None),
            0xDF05_7B20 | 0xFAA8_5333 => (Form::Throw, None),
            _ => return None,
        };
        Some(Self { form, second_end })
    }

    /// `None` for a throw, which has no shape.
    pub fn kind(self) -> Option<BoxKind> {
        match self.form {
            Form::ShortHit | Form::LongHit | Form::BlendedHit => Some(BoxKind::Hit),
            Form::Grab => Some(BoxKind::Grab),
            Form::Search => Some(BoxKind::Search),
            Form::Throw => None,
        }
    }

    fn shape(self) -> Option<ShapePlaces> {
        Some(match self.kind()? {
            BoxKind::Hit => ShapePlaces { bone: 2, radius: 8, offset: 9 },
            BoxKind::Grab => ShapePlaces { bone: 1, radius: 2, offset: 3 },
            BoxKind::Search => ShapePlaces { bone: 2, radius: 3, offset: 4 },
        })
    }

    /// Where this command keeps what its kind's plainest command keeps at `place`, if it has that argument.
    fn place(self, place: usize) -> Option<usize> {
        let own = match (self.form, place) {
            (Form::ShortHit, SHORT_ARGUMENTS..) => return None,
            // The second values lie between the first ones.
            (Form::BlendedHit, 4) => 5,
            (Form::BlendedHit, 5..=8) => 2 * place - 4,
            (Form::BlendedHit, 9..) => place + 5,
            _ => place,
        };
        if self.second_end == Some(own) { None } else { Some(own) }
    }

    /// Every argument that has a name, at its place in this command. Those of the long commands come last.
    pub fn fields(self) -> Vec<Field> {
        let named = |key, place| Field { key, shown: Shown::Named, place };
        let mut fields = match self.kind() {
            Some(BoxKind::Hit) => [Attack::FIELDS, &[named("damage", DAMAGE)]].concat(),
            Some(BoxKind::Grab) => Grab::FIELDS.to_vec(),
            Some(BoxKind::Search) => Search::FIELDS.to_vec(),
            None => ThrowSpec::FIELDS.to_vec(),
        };
        if let Some(ShapePlaces { bone, radius, offset }) = self.shape() {
            fields.extend([named("id", 0), named("bone", bone), named("radius", radius)]);
            fields.extend([named("x", offset), named("y", offset + 1), named("z", offset + 2)]);
        }
        fields.order_by_key(|field| field.place);
        let short = fields.partition_point(|field| field.place < SHORT_ARGUMENTS);
        let placed = |field: &Field| Some(Field { place: self.place(field.place)?, ..*field });
        let mut all: Vec<_> = fields[..short].iter().filter_map(placed).collect();
        if let Some(end) = self.second_end {
            all.extend([named("x2", end), named("y2", end + 1), named("z2", end + 2)]);
        }
        all.extend(fields[short..].iter().filter_map(placed));
        all
    }
}

/// The box that a command makes; `None` for a throw.
pub(super) fn read(command: &Command, layout: Layout) -> Option<BoxSpec> {
    let word = |place: usize| Some(command.arguments[layout.place(place)?]);
    let vector = |at: usize| Vec3::new(command.float(at), command.float(at + 1), command.float(at + 2));
    let kind = layout.kind()?;
    let places = layout.shape()?;
    let has_damage = kind == BoxKind::Hit && command.info.hash != VARIABLE_DAMAGE;
    let damage = if has_damage { Some(command.float(DAMAGE)) } else { None };
    Some(BoxSpec {
        kind,
        id: command.int(0),
        bone: BoneNumber(command.int(places.bone)),
        radius: f32::from_bits(word(places.radius)?),
        offset: vector(layout.place(places.offset)?),
        second_end: layout.second_end.map(vector),
        damage,
        script_damage: damage,
        set_weight: false,
        set_fall_frames: 0,
        effect: match kind {
            BoxKind::Hit => Effect::Attack(Attack::read(word)),
            BoxKind::Grab => Effect::Grab(Grab::read(word)),
            BoxKind::Search => Effect::Search(Search::read(word)),
        },
        strongest: (layout.form == Form::BlendedHit).then(|| Strongest {
            damage: command.float(4),
            growth: command.int(7),
            fixed_knockback: command.int(9),
            base_knockback: command.int(11),
            radius: command.float(13),
        }),
        origin: Origin(Some(command.clone())),
    })
}

fn blank_hitbox(is_capsule: bool) -> Command {
    let hash = if is_capsule { EXTENDED_HITBOX } else { HITBOX };
    let info = commands::by_hash(hash).expect("data/commands.csv has both hitbox commands");
    Command { info, arguments: vec![0; info.types.len()], word: 0 }
}

/// The command that would make the box as it is now. Words whose meaning has not changed stay as they were read.
pub fn box_command(spec: &BoxSpec) -> Command {
    let mut command = spec.origin.0.clone().unwrap_or_else(|| blank_hitbox(spec.second_end.is_some()));
    command.word = 0;
    let layout = Layout::of(command.info.hash).expect("a box comes from a command that makes one");
    let places = layout.shape().expect("a box has a shape");
    let arguments = |spec: &BoxSpec| match &spec.effect {
        Effect::Attack(attack) => attack.arguments(),
        Effect::Grab(grab) => grab.arguments(),
        Effect::Search(search) => search.arguments(),
    };
    let as_read = read(&command, layout).as_ref().map(arguments).unwrap_or_default();

    let mut put = |place: usize, word: u32| {
        if let Some(at) = layout.place(place) {
            command.arguments[at] = word;
        }
    };
    for argument in arguments(spec).iter().filter(|argument| !as_read.contains(argument)) {
        put(argument.field.place, argument.value.bits());
    }
    put(0, spec.id as u32);
    put(places.bone, spec.bone.0 as u32);
    put(places.radius, spec.radius.to_bits());
    if let Some(damage) = spec.script_damage {
        put(DAMAGE, damage.to_bits());
    }
    for (axis, value) in spec.offset.iter().enumerate() {
        put(places.offset + axis, value.to_bits());
    }
    if let (Some(at), Some(end)) = (layout.second_end, spec.second_end) {
        command.arguments[at..at + 3].copy_from_slice(&[end.x, end.y, end.z].map(f32::to_bits));
    }
    command
}
