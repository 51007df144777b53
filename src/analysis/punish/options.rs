//! What a fighter can do out of its shield, and how soon.

use super::blow::{Blocked, Lag};
use crate::base::catalog::slots::SlotKind;
use crate::base::diagnostic::{Note, Notes, Phrase, Result, say};
use crate::base::order::Order;
use crate::model::fighter::{Fighter, Move};
use crate::model::params::Common;
use crate::play::script::FrameData;
use crate::play::sim::shield::Meeting;

/// How a move is begun from a shield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// A grab comes straight out of it.
    Direct,
    /// An up smash or up special cancels the first frame of a jump squat.
    JumpCancel,
    /// An aerial waits for the whole squat.
    Jump,
    /// Anything else waits for the shield to drop.
    Drop,
}

/// One move out of shield.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// Its input, such as `grab`, `upb` or `nair`, by which [`Fighter::find_move`] finds it.
    pub option: &'static str,
    /// What players call it.
    pub title: Phrase,
    /// The move's own first frame that can hurt or grab.
    pub startup: usize,
    pub(super) way: Way,
    /// The frames before the move's own frame 1, after a plain shield.
    wait: usize,
}

impl Choice {
    pub(super) fn wait(&self, is_perfect: bool) -> usize {
        // Any attack cancels the drop that follows a perfect shield.
        if is_perfect && self.way != Way::Jump { 0 } else { self.wait }
    }

    /// The first frame on which it can hit, from 1 for the first after shield stun.
    pub fn first_frame(&self, is_perfect: bool) -> usize {
        self.wait(is_perfect) + self.startup
    }
}

/// A fighter's options out of shield. It needs no skeleton, so it is the cheap way to the margins of many moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The fastest first.
    pub choices: Vec<Choice>,
    /// What their frames rest on.
    pub notes: Notes,
    pub(super) common: Common,
}

/// How late each option may be after one move, whether or not it reaches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Margins<'a> {
    /// Frames by which the attacker acts first. It is mostly negative.
    pub advantage: i64,
    /// The fastest first.
    pub rows: Vec<Margin<'a>>,
}

/// One option after one move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Margin<'a> {
    /// The option.
    pub choice: &'a Choice,
    /// From 1 for the first frame after shield stun.
    pub first_frame: usize,
    /// Frames to spare; negative if it is too slow.
    pub margin: i64,
}

fn way(the_move: &Move) -> Option<Way> {
    let slot = the_move.slot()?;
    match slot.key {
        "pivotgrab" => None,
        "grab" => Some(Way::Direct),
        "usmash" | "upb" => Some(Way::JumpCancel),
        _ if slot.kind == SlotKind::Aerial => Some(Way::Jump),
        _ => Some(Way::Drop),
    }
}

impl Options {
    /// Each of its normals, specials and grabs that can hurt or grab.
    pub fn of(defender: &Fighter) -> Result<Self> {
        let common = defender.reader().common()?.unwrap_or_default();
        let squat = defender.attributes()?.jump_squat.max(0) as usize;
        let mut choices = Vec::new();
        for the_move in defender.whole_moves()? {
            let (Some(slot), Some(way)) = (the_move.slot(), way(the_move)) else { continue };
            let Some(startup) = defender.frame_data(the_move)?.startup() else { continue };
            let wait = match way {
                Way::Direct => 0,
                Way::JumpCancel => 1,
                Way::Jump => squat,
                // The game counts down once as the drop begins.
                Way::Drop => (common.shield_drop_frames.max(1) - 1) as usize,
            };
            let option = if slot.key == "jab1" { "jab" } else { slot.key };
            let title = the_move.label().unwrap_or_else(|| the_move.title());
            choices.push(Choice { option, title, startup, way, wait });
        }
        choices.order_by_key(|choice| choice.first_frame(false));

        let text = say!(
            "Out of shield a grab comes at once, an up smash or up special after 1 frame, an aerial after the jump squat, and anything else after the shield has dropped (at once, after a perfect shield).",
            "ガードからは、つかみは即座に、上スマッシュと上必殺ワザは 1F 後に、空中攻撃は踏切の後に、それ以外はガード解除の後 (ジャストシールドなら即座) に出るものとしました。"
        );
        let notes = [Note::assumed("out-of-shield", text)].into_iter().collect();
        Ok(Self { choices, notes, common })
    }

    /// After a plain shield has blocked a move's strongest hit, given its [frame data](Fighter::frame_data). An aerial
    /// lands at once. `None` if a shield blocks none of it, or if its end is not known.
    pub fn after(&self, data: &FrameData) -> Option<Margins<'_>> {
        let meeting = Meeting { staleness: 1.0, is_projectile: false, is_perfect: false };
        let blocked = Blocked::strongest(data, meeting, &self.common)?;
        let advantage = blocked.advantage(Lag::of(data, None, 0)?.free_on(blocked.frame));
        let margin = |choice| {
            let first_frame = Choice::first_frame(choice, false);
            Margin { choice, first_frame, margin: -advantage - first_frame as i64 }
        };
        Some(Margins { advantage, rows: self.choices.iter().map(margin).collect() })
    }
}
