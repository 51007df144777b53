//! One blow's launch against one stick.

use serde::Serialize;

use super::blows::Source;
use super::{BlowKind, Path, Question};
use crate::base::diagnostic::{Note, Notes, Result, say};
use crate::base::exact::exact;
use crate::base::units::{Facing, Vec2, rounded};
use crate::model::params::Common;
use crate::play::script::{FrameData, Span};
use crate::play::sim::contact::Footing;
use crate::play::sim::knockback::{Factors, Flight, Flyer, Launch, Status, Terrain};
use crate::play::sim::shield::{Block, Meeting};

/// One blow against one stick. Frames count from the first after hitlag.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// What deals it.
    pub kind: BlowKind,
    /// The projectile, if the boxes are not the body's.
    pub article: Option<String>,
    /// Of all the boxes that deal it.
    pub ids: Vec<i32>,
    /// They are a throw's boxes that pass through the one who is held, and hit only others.
    pub for_bystanders: bool,
    /// The move's frames of the first such box, or a throw's release.
    pub frames: Option<Span>,
    /// What the defender holds.
    pub stick: [f32; 2],
    /// In percent, after charge and staleness.
    #[serde(serialize_with = "exact")]
    pub damage: f32,
    /// After every factor.
    pub knockback: f32,
    /// As the script has it.
    pub script_angle: i32,
    /// In degrees from the stage's +x, after the gravity boost and DI. `None` for an angle past 361.
    pub angle: Option<f32>,
    /// In units a frame, after the gravity boost and LSI. `None` for an angle past 361.
    pub launch_speed: Option<f32>,
    /// The defender tumbles, so it can DI.
    pub tumble: bool,
    /// The defender's.
    pub hitlag: usize,
    /// Frames until the defender can do anything.
    pub hitstun: usize,
    /// The first frame on which it can start an air dodge.
    pub airdodge_frame: usize,
    /// The first frame on which it can start an aerial.
    pub aerial_frame: usize,
    /// Had the blow met a plain shield. `None` for a throw.
    pub shieldstun: Option<usize>,
    /// The same.
    pub shield_hitlag: Option<usize>,
    /// The health that it would take from that shield.
    pub shield_damage: Option<f32>,
    /// Sleep, burying or paralysis.
    pub status: Option<Status>,
    /// Where hitstun ends, from where it is hit. Nothing is in the way but, for a grounded defender, a level floor.
    pub end: Option<[f32; 2]>,
    /// What comes of it on the stage.
    #[serde(flatten)]
    pub path: Path,
}

/// All that the rows share.
pub struct Hit<'q, 'a> {
    pub question: &'q Question<'a>,
    pub data: &'q FrameData,
    pub flyer: Flyer,
    pub common: Common,
    pub factors: Factors,
}

impl Hit<'_, '_> {
    /// Unless it is given a place or put in the air, it stands, whatever the stage has at its origin.
    fn footing(&self, source: &Source) -> Result<Footing> {
        let question = self.question;
        let Some(stage) = question.stage else {
            return Ok(Footing { at: Vec2::zeros(), floor: if question.airborne { None } else { Some(0) } });
        };
        let mut at = question.place().on(stage, source.heading())?;
        if question.airborne {
            return Ok(Footing { at, floor: None });
        }
        if question.at.is_none() {
            at = stage.floor_near(at, f32::INFINITY).map_or(at, |(_, place)| place);
        }
        Ok(Footing::near(stage, at))
    }

    pub fn row(&self, source: &Source, stick: Vec2, notes: &mut Notes) -> Result<Row> {
        let Question { percent, stance, .. } = *self.question;
        let footing = self.footing(source)?;
        let airborne = footing.floor.is_none();
        let victim = self.flyer.victim(percent, airborne, stance);
        let launch = source.blow.launch(victim, self.factors, source.side, &self.common).steered(stick, &self.common);
        let cancels = launch.cancels(&self.common);
        let block = self.block(source);
        let velocity = Some(launch.velocity).filter(|_| source.blow.has_known_angle());
        let flies = velocity.is_some() && !source.holds(airborne);
        if flies && !airborne && launch.velocity.y < 0.0 {
            notes.add(bounce_note());
        }
        Ok(Row {
            kind: source.kind,
            article: source.article.clone(),
            ids: source.ids(),
            for_bystanders: source.for_bystanders,
            frames: source.frames(),
            stick: stick.into(),
            damage: rounded(source.blow.damage * self.factors.staleness, 4) as f32,
            knockback: launch.knockback,
            script_angle: source.blow.angle,
            angle: velocity.map(|velocity| velocity.y.atan2(velocity.x).to_degrees().rem_euclid(360.0)),
            launch_speed: velocity.map(|velocity| velocity.norm()),
            tumble: launch.tumbles,
            hitlag: launch.hitlag,
            hitstun: launch.hitstun,
            airdodge_frame: cancels.airdodge,
            aerial_frame: cancels.aerial,
            shieldstun: block.map(|block| block.stun),
            shield_hitlag: block.map(|block| block.hitlag),
            shield_damage: block.map(|block| block.damage),
            status: launch.status,
            end: flies.then(|| self.end(&launch, source.side, airborne).into()),
            path: if flies { self.path(&launch, source.side, footing) } else { Path::default() },
        })
    }

    fn block(&self, source: &Source) -> Option<Block> {
        let is_flying =
            |article: &String| self.data.projectiles.iter().any(|one| one.article == *article && !one.attached);
        let is_projectile = self.data.is_projectile || source.article.as_ref().is_some_and(is_flying);
        let meeting = Meeting { staleness: self.factors.staleness, is_projectile, is_perfect: false };
        (source.kind == BlowKind::Hitbox).then(|| Block::of(&source.blow, meeting, &self.common))
    }

    fn without_stage(&self, launch: &Launch, side: Facing, airborne: bool) -> Flight<'_> {
        let terrain = if airborne { Terrain::Open } else { Terrain::Level };
        let footing = Footing { at: Vec2::zeros(), floor: if airborne { None } else { Some(0) } };
        Flight::new(&self.flyer, &self.common, terrain, footing, launch, side)
    }

    fn end(&self, launch: &Launch, side: Facing, airborne: bool) -> Vec2 {
        let mut flight = self.without_stage(launch, side, airborne);
        for _ in 0..launch.hitstun {
            flight.step();
        }
        flight.footing.at
    }

    fn path(&self, launch: &Launch, side: Facing, footing: Footing) -> Path {
        let Some(stage) = self.question.stage else {
            return Path::of(self.without_stage(launch, side, footing.floor.is_none()), None, &self.common);
        };
        let flight = Flight::new(&self.flyer, &self.common, Terrain::Stage(stage), footing, launch, side);
        Path::of(flight, stage.blast_zone, &self.common)
    }
}

fn bounce_note() -> Note {
    let text = say!(
        "A grounded victim who is struck downward bounces with 0.8 of that speed if it tumbles, and else stays on the floor. The angle and speed shown are from before that.",
        "地上で下向きにふっとばされた相手は、倒れふっとびなら 0.8 倍の速さで跳ね返り、それ以外は床に残ります。角度と速度は跳ね返る前の値です。"
    );
    Note::assumed("floor-bounce", text)
}
