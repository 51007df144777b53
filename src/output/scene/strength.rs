//! Hitboxes in order of strength, so that a tipper or a sweet spot has a colour of its own.

use super::Tag;
use crate::base::diagnostic::{Phrase, say};
use crate::base::order::Order;
use crate::base::units::rounded;
use crate::model::script::{BoxKind, BoxSpec, Role};

/// How many can be told apart at a glance. The last stands for all that are weaker still.
pub const RANKS: usize = 5;

/// Damage counts first, as it does for players.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Strength {
    damage: f32,
    /// 0 where boxes are ranked by damage alone.
    growth: i32,
    base_knockback: i32,
    fixed_knockback: i32,
}

/// The distinct strengths of some hitboxes, the greatest first.
#[derive(Clone, Debug)]
pub struct Strengths {
    ranked: Vec<Strength>,
    counts_knockback: bool,
}

impl Strength {
    fn of(spec: &BoxSpec, counts_knockback: bool) -> Self {
        let attack = spec.attack().filter(|_| counts_knockback);
        Self {
            damage: spec.damage.unwrap_or_default(),
            growth: attack.map_or(0, |attack| attack.growth),
            base_knockback: attack.map_or(0, |attack| attack.base_knockback),
            fixed_knockback: attack.map_or(0, |attack| attack.fixed_knockback),
        }
    }

    fn knockback_text(self) -> String {
        match self.fixed_knockback {
            0 => format!("BKB {} KBG {}", self.base_knockback, self.growth),
            fixed => format!("FKB {fixed} KBG {}", self.growth),
        }
    }
}

fn tag_of(rank: usize) -> Tag {
    if rank == 0 { Tag::Box(BoxKind::Hit) } else { Tag::Hit(rank.min(RANKS - 1) as u8) }
}

impl Strengths {
    /// Knockback tells boxes of one damage apart, if there are colours enough.
    pub fn of<'a>(specs: impl IntoIterator<Item = &'a BoxSpec>) -> Self {
        let hits: Vec<_> = specs.into_iter().filter(|spec| spec.role() == Role::Hit && spec.is_usable()).collect();
        let finely = Self::ranking(&hits, true);
        if finely.ranked.len() <= RANKS { finely } else { Self::ranking(&hits, false) }
    }

    fn ranking(hits: &[&BoxSpec], counts_knockback: bool) -> Self {
        let mut ranked: Vec<_> = hits.iter().map(|spec| Strength::of(spec, counts_knockback)).collect();
        ranked.order_by(|a, b| b.partial_cmp(a).unwrap_or(std::cmp::Ordering::Equal));
        ranked.dedup();
        Self { ranked, counts_knockback }
    }

    pub fn tag(&self, spec: &BoxSpec) -> Tag {
        match spec.role() {
            Role::Hit => {
                let strength = Strength::of(spec, self.counts_knockback);
                tag_of(self.ranked.partition_point(|other| *other > strength))
            }
            Role::Wind => Tag::Wind,
            Role::Detector | Role::Masked => Tag::Harmless,
            Role::Grab | Role::Search => Tag::Box(spec.kind),
        }
    }

    /// Each colour with its damage, and with its knockback where another has the same damage.
    pub fn legend(&self) -> Vec<(Tag, Phrase)> {
        let mut legend = Vec::new();
        for (rank, strength) in self.ranked.iter().enumerate().take(RANKS) {
            let damage = rounded(strength.damage, 2);
            let alike = self.ranked.iter().filter(|other| other.damage == strength.damage).count();
            let words = if rank == RANKS - 1 && self.ranked.len() > RANKS {
                say!("hitbox {damage}% or less", "攻撃判定 {damage}% 以下")
            } else if alike > 1 {
                say!("hitbox {damage}%, {}", "攻撃判定 {damage}%, {}", strength.knockback_text())
            } else if damage > 0.0 {
                say!("hitbox {damage}%", "攻撃判定 {damage}%")
            } else {
                continue;
            };
            legend.push((tag_of(rank), words));
        }
        legend
    }
}
