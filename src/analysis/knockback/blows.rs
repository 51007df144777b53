//! The distinct blows of a move, each of which is launched alone.

use serde::Serialize;

use crate::base::diagnostic::{Note, Notes, say};
use crate::base::units::Facing;
use crate::model::fighter::Move;
use crate::model::script::{Element, Role};
use crate::play::script::{BoxRun, FrameData, Span};
use crate::play::sim::knockback::{Aim, Blow};

/// An endless move has thousands of runs of boxes, which only repeat.
const MOST_BOX_RUNS: usize = 200;

/// What deals a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BlowKind {
    /// One or more hitboxes.
    Hitbox,
    /// The release of a throw.
    Throw,
}

impl BlowKind {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Hitbox => "hitbox",
            Self::Throw => "throw",
        }
    }
}

/// One of a move's distinct blows, and what deals it.
#[derive(Clone, Debug)]
pub struct Source {
    pub kind: BlowKind,
    /// The projectile whose boxes these are.
    pub article: Option<String>,
    /// Each box that deals it, with its frames. A throw that is never let go has none.
    pub runs: Vec<SourceRun>,
    pub blow: Blow,
    pub side: Facing,
    /// Its boxes are a throw's, and pass through the one who is held.
    pub for_bystanders: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct SourceRun {
    pub id: i32,
    pub frames: Option<Span>,
}

impl Source {
    pub fn ids(&self) -> Vec<i32> {
        let mut ids = Vec::new();
        for run in &self.runs {
            if !ids.contains(&run.id) {
                ids.push(run.id);
            }
        }
        ids
    }

    /// Those of the first box that deals it, or a throw's release.
    pub fn frames(&self) -> Option<Span> {
        self.runs.first()?.frames
    }

    /// The sign of the x that it sends a victim to. An angle past 90° goes against its side.
    pub fn heading(&self) -> f32 {
        let goes_back = self.blow.angle < 361 && (91..270).contains(&self.blow.angle.rem_euclid(360));
        if goes_back { -self.side.sign() } else { self.side.sign() }
    }

    /// Sleep and burying hold a victim on the ground in place of a launch.
    pub fn holds(&self, airborne: bool) -> bool {
        !airborne && [Element::SLEEP, Element::BURY].contains(&self.blow.element)
    }

    fn is_like(&self, other: &Self) -> bool {
        let blow = Blow { facing: other.blow.facing, ..self.blow };
        let is_dealt_alike =
            self.kind == other.kind && self.article == other.article && self.for_bystanders == other.for_bystanders;
        is_dealt_alike && self.side == other.side && blow == other.blow
    }
}

/// With no shapes to go by, the victim is in front of the attacker, or behind it for a back air.
fn aim(the_move: &Move, facing: Facing, is_reversed: bool) -> Aim {
    let behind = Facing::toward(-facing.sign());
    let facing = if is_reversed { behind } else { facing };
    let victims_side = if the_move.usual_motion() == "AttackAirB" { behind } else { facing };
    Aim { facing, toward_victim: victims_side.sign(), motion: 0.0 }
}

fn of_run(run: &BoxRun, article: Option<&String>, aim: Aim) -> Option<Source> {
    if run.spec.role() != Role::Hit || run.spec.attack()?.flinchless {
        return None;
    }
    let blow = Blow::of_box(&run.spec)?;
    let runs = vec![SourceRun { id: run.spec.id, frames: Some(run.span) }];
    let for_bystanders = run.spec.is_collateral();
    Some(Source { kind: BlowKind::Hitbox, article: article.cloned(), runs, blow, side: blow.side(aim), for_bystanders })
}

/// The body's hitboxes in the order that they come out, then the projectiles', and then the throws.
pub fn sources(the_move: &Move, data: &FrameData, facing: Facing) -> Vec<Source> {
    let mut each = Vec::new();
    let own = data.boxes.iter().filter_map(|run| of_run(run, None, aim(the_move, facing, run.reversed)));
    each.extend(own.take(MOST_BOX_RUNS));
    for projectile in &data.projectiles {
        let aim = aim(the_move, facing, false);
        let flying = projectile.boxes.iter().filter_map(|run| of_run(run, Some(&projectile.article), aim));
        each.extend(flying.take(MOST_BOX_RUNS));
    }
    // Throw 1 is only for a victim that is knocked loose.
    for throw in data.throws.iter().filter(|throw| throw.spec.id == 0) {
        let Some(blow) = Blow::of_throw(&throw.spec) else { continue };
        let runs = vec![SourceRun { id: 0, frames: throw.frame.map(|frame| Span::new(frame, frame)) }];
        let side = blow.side(aim(the_move, facing, throw.reversed));
        each.push(Source { kind: BlowKind::Throw, article: None, runs, blow, side, for_bystanders: false });
    }

    let mut distinct: Vec<Source> = Vec::new();
    for source in each {
        match distinct.iter_mut().find(|known| known.is_like(&source)) {
            Some(known) => known.runs.extend(source.runs),
            None => distinct.push(source),
        }
    }
    distinct
}

/// What the launches of these blows rest on.
pub fn notes(sources: &[Source], the_move: &Move) -> Notes {
    let mut notes = Notes::default();
    if sources.is_empty() {
        let name = &the_move.name;
        let text = say!(
            "{name} has no hitbox or throw that launches.",
            "{name} には相手をふっとばす攻撃判定や投げがありません。"
        );
        notes.add(Note::info("no-launch", text));
        return notes;
    }
    let text = say!(
        "Each blow is taken alone, on a victim in front of the attacker (behind, for a back air) who does not SDI, tech, jump or dodge. Walls and ceilings stop it without a bounce.",
        "各判定を単独で、正面 (空後は背後) の相手に当てた場合です。ずらし・受け身・ジャンプ・回避は考慮せず、壁や天井では跳ね返らずに止まります。"
    );
    notes.add(Note::assumed("launch-model", text));
    if sources.iter().any(|source| !source.blow.has_known_angle()) {
        let text = say!(
            "An angle past 361 follows the attacker's motion, by a formula that is not public. Such a blow has no path and no kill percent.",
            "361 より大きい角度は攻撃側の動きで決まり、その式は不明です。軌道と撃墜%は出しません。"
        );
        notes.add(Note::assumed("special-angle", text));
    }
    notes
}
