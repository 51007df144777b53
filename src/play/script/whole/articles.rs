//! The projectiles and other articles that a whole move sets off.
//!
//! As players count, an article's frame 1 is the frame on which it is made or let go.

use std::sync::Arc;

use super::Joiner;
use crate::base::catalog::moves;
use crate::base::catalog::slots::SlotKind;
use crate::base::diagnostic::Result;
use crate::base::limits;
use crate::base::order::Order;
use crate::base::units::{Vec2, rounded};
use crate::model::fighter::Move;
use crate::model::rules::{ArticleRow, Lack, Value};
use crate::model::script::BoxSpec;
use crate::play::script::frame_data::{box_runs, spans};
use crate::play::script::interpreter::Start;
use crate::play::script::timeline::Signal;
use crate::play::script::{BoxRun, Moment, Span, Timeline};

/// An article's timer of n runs for this many frames less.
const TIMER_LOSS: usize = 2;

/// A frame on which an article may begin.
#[derive(Clone, Copy)]
pub(super) enum Launch<'a> {
    /// A script makes one or lets one go. Where the part's row names an article, that is what it means.
    Scripted { frame: usize, signal: Signal, is_overruled: bool },
    /// Code does it.
    Coded { frame: usize, article: &'a str },
}

/// How a projectile moves, as far as the params tell. It meets no floor or wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Flight {
    /// In game units a frame.
    pub speed: Option<f32>,
    /// What it loses of that speed each frame.
    pub brake: Option<f32>,
    /// In degrees, up from straight ahead.
    pub angle: Option<f32>,
    /// In game units a frame, each frame.
    pub gravity: Option<f32>,
}

impl Flight {
    /// How far forward and up it has gone after this many frames.
    pub fn after(&self, frames: usize) -> Vec2 {
        let speed = self.speed.unwrap_or(0.0);
        let brake = self.brake.unwrap_or(0.0).max(0.0);
        let time = frames as f32;
        let moving = if brake > 0.0 { time.min(speed.abs() / brake) } else { time };
        let distance = (speed.abs() * moving - brake * moving * moving / 2.0).copysign(speed);
        let (up, forward) = self.angle.unwrap_or(0.0).to_radians().sin_cos();
        Vec2::new(forward * distance, up * distance - self.gravity.unwrap_or(0.0) * time * time / 2.0)
    }
}

/// An article that a move sets off. Its frames are on the move's clock.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Projectile {
    /// Its folder and script, such as `fireball/Regular`; for an item, a name alone.
    pub article: String,
    /// Its own frame 1.
    pub frame: usize,
    /// Its timer, as the params state it.
    pub life: Option<usize>,
    /// Its last frame if it hits nothing; `None` if no file says.
    pub last: Option<usize>,
    /// The greatest on its first frame that hits.
    pub damage: Option<f32>,
    /// The frames on which it can hurt or grab a fighter.
    pub active: Vec<Span>,
    /// Each of its boxes, for as long as it is unchanged.
    pub boxes: Vec<BoxRun>,
    /// It acts with its owner, and does not fly.
    pub attached: bool,
    /// How it moves.
    pub flight: Flight,
    /// One for each of its frames.
    pub(crate) moments: Vec<Moment>,
}

impl Projectile {
    /// How far forward it gets in its life, if its speed and its life are known.
    pub fn range(&self) -> Option<f32> {
        self.flight.speed?;
        Some(self.flight.after(self.last? - self.frame).x).filter(|range| range.abs() > 1e-3)
    }

    /// An item has no script to say when it hurts, so it is taken to from the start.
    pub(crate) fn startup(&self) -> Option<usize> {
        if self.article.contains('/') { self.active.first().map(|span| span.first) } else { Some(self.frame) }
    }

    /// Its boxes on a frame of the move.
    pub(crate) fn specs(&self, frame: usize) -> impl Iterator<Item = &Arc<BoxSpec>> {
        frame.checked_sub(self.frame).and_then(|age| self.moments.get(age)).into_iter().flat_map(Moment::specs)
    }
}

impl<'a> Joiner<'a> {
    /// `key` is `folder/Script`. `None` if the dump lacks that script.
    pub(super) fn article_timeline(&self, key: &str, start: Start) -> Result<Option<Timeline>> {
        let Some((folder, script)) = key.split_once('/') else { return Ok(None) };
        let Some(article) = self.fighter.articles().iter().find(|article| article.part().eq_ignore_ascii_case(folder))
        else {
            return Ok(None);
        };
        let scripts = article.scripts()?;
        let custom = moves::hash_with(script, self.fighter.rules().custom_ending(self.whole.variant.custom));
        let is_listed = scripts.motions.contains(&custom) && !script.starts_with("0x");
        let hash = if is_listed { custom } else { moves::parse_hash(script) };
        if !scripts.has(hash) && !scripts.motions.contains(&hash) {
            return Ok(None);
        }
        let motion = Move::of_article(self.fighter.name(), article.part(), key, hash);
        article.script_timeline(&motion, self.choices, Start { is_left: true, ..start }).map(Some)
    }

    /// Each article that begins, with its frame. A numbered one waits to be let go, if the move ever lets it go.
    fn beginnings(&self) -> Vec<(usize, &'a str)> {
        let articles = &self.fighter.rules().articles;
        let numbered =
            |number| articles.iter().find(|(_, row)| row.number == Some(number)).map(|(key, _)| key.as_str());
        let is_let_go = |number| {
            self.launches
                .iter()
                .any(|launch| matches!(launch, Launch::Scripted { signal, .. } if *signal == Signal::LetGo(number)))
        };
        let beginning = |launch: &Launch<'a>| match *launch {
            Launch::Coded { frame, article } => Some((frame, article)),
            Launch::Scripted { is_overruled: true, .. } => None,
            Launch::Scripted { frame, signal: Signal::Make(number), .. } if !is_let_go(number) => {
                Some((frame, numbered(number)?))
            }
            Launch::Scripted { frame, signal: Signal::LetGo(number), .. } => Some((frame, numbered(number)?)),
            Launch::Scripted { .. } => None,
        };
        let mut all: Vec<_> = self.launches.iter().filter_map(beginning).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    pub(super) fn projectiles(&mut self) -> Result<Vec<Projectile>> {
        /// A damaged script must not set off thousands.
        const MOST: usize = 64;
        let mut all = Vec::new();
        for (frame, key) in self.beginnings().into_iter().take(MOST) {
            if let Some(row) = self.fighter.rules().articles.get(key) {
                all.extend(self.projectile(frame, key, row)?);
            }
        }
        all.order_by_key(|projectile| projectile.frame);
        Ok(all)
    }

    fn value(&mut self, value: Option<Value>) -> Option<f32> {
        let found = self.lookup.value(value?, self.share);
        if found.is_none() {
            self.lacks.insert(Lack::Params);
        }
        found.map(|value| rounded(value, 4) as f32)
    }

    fn timer(&mut self, value: Option<Value>) -> Option<usize> {
        self.value(value).map(|frames| (frames as usize).min(limits::SCRIPT_FRAMES.most))
    }

    fn projectile(&mut self, launched: usize, key: &str, row: &ArticleRow) -> Result<Option<Projectile>> {
        let fuse = self.timer(row.fuse).unwrap_or(0).saturating_sub(TIMER_LOSS);
        // An attached article starts its own motion on the frame after.
        let frame = launched + fuse + if row.attached { 1 } else { 0 };
        let life = self.timer(row.life);
        let plays_a_motion = self.parts.iter().any(|part| part.hash.is_some());
        let frames = match life {
            Some(life) => Some(life.saturating_sub(TIMER_LOSS).max(1)),
            None if row.attached && plays_a_motion => Some((self.timeline.length() + 1).saturating_sub(frame).max(1)),
            None => None,
        };
        let flight = Flight {
            speed: self.value(row.speed),
            brake: self.value(row.brake),
            angle: self.value(row.angle),
            gravity: self.value(row.gravity),
        };
        let mut projectile = Projectile {
            article: key.to_owned(),
            frame,
            life,
            last: frames.map(|frames| frame + frames - 1),
            damage: self.value(row.damage),
            active: Vec::new(),
            boxes: Vec::new(),
            attached: row.attached,
            flight,
            moments: Vec::new(),
        };
        if !key.contains('/') {
            return Ok(Some(projectile));
        }

        let start = Start {
            least_frames: frames.unwrap_or(0),
            charge: Some(self.share),
            fixed_damage: projectile.damage,
            damage_factor: if self.whole.slot.kind == SlotKind::Smash && row.attached {
                self.smash_factor()?
            } else {
                1.0
            },
            ..Start::default()
        };
        let Some(mut timeline) = self.article_timeline(key, start)? else {
            self.lacks.insert(Lack::Motion);
            return Ok(None);
        };
        timeline.moments.truncate(frames.unwrap_or_else(|| timeline.length()));
        self.timeline.notes.merge(&timeline.notes);
        projectile.take_moments(timeline.moments);
        Ok(Some(projectile))
    }
}

impl Projectile {
    fn take_moments(&mut self, moments: Vec<Moment>) {
        let before = self.frame - 1;
        let shifted = |span: Span| Span::new(before + span.first, before + span.last);
        let strikes = |moment: &Moment| moment.specs().any(|spec| spec.strikes());
        self.active = spans(&moments, strikes).into_iter().map(shifted).collect();
        self.boxes = box_runs(&moments).into_iter().map(|run| BoxRun { span: shifted(run.span), ..run }).collect();
        let first_hits = moments.iter().find(|moment| strikes(moment)).into_iter().flat_map(Moment::specs);
        self.damage = first_hits.filter(|spec| spec.strikes()).filter_map(|spec| spec.damage).reduce(f32::max);
        self.moments = moments;
    }
}
