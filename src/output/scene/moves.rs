//! Scenes of one fighter playing one move.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::strength::Strengths;
use super::{Film, Layer, Layers, Run, Scene, Shot, Strip, StripPart, Tag, actor};
use crate::analysis::Stream;
use crate::base::diagnostic::{Phrase, Result, say};
use crate::base::limits;
use crate::base::order::Order;
use crate::base::units::{BoneNumber, Vec3, rounded};
use crate::model::fighter::Body;
use crate::model::rules::WindowKind;
use crate::model::script::{HurtState, Role};
use crate::play::frame::{Frame, Playback, Shaper};
use crate::play::script::{BoxRun, FrameData, Span};

fn caption(frame: &Frame) -> Phrase {
    let number = frame.number;
    let time = rounded(frame.time, 2);
    if time == (number - 1) as f64 {
        say!("Frame {number}", "{number}F")
    } else {
        say!("Frame {number} (clip {time})", "{number}F (クリップ {time})")
    }
}

impl Strip {
    /// Adds as much of the span as lies on the strip.
    fn add(&mut self, tag: Tag, span: Span) {
        if span.first <= self.frames {
            self.runs.push(Run { tag, span: Span::new(span.first, span.last.min(self.frames)) });
        }
    }
}

/// Those of the body, then those of its projectiles.
fn box_runs(data: &FrameData) -> impl Iterator<Item = &BoxRun> {
    data.boxes.iter().chain(data.projectiles.iter().flat_map(|projectile| &projectile.boxes))
}

fn strip(data: &FrameData, strengths: &Strengths, frames: usize) -> Strip {
    let mut strip = Strip { frames, ..Strip::default() };
    if let Some(faf) = data.faf {
        strip.add(Tag::Actionable, Span::new(faf, frames));
    }
    for (first, last) in &data.autocancel {
        strip.add(Tag::Autocancel, Span::new(*first, last.unwrap_or(frames)));
    }
    for window in &data.windows {
        let tag = match window.kind {
            WindowKind::Intangible => Tag::Hurt(HurtState::Intangible),
            WindowKind::Invincible => Tag::Hurt(HurtState::Invincible),
            kind => Tag::Window(kind),
        };
        strip.add(tag, Span::new(window.first, window.last));
    }

    // Where several boxes are out, the one that matters most is drawn last, and so shows.
    let counts = |run: &&BoxRun| run.spec.strikes() || run.spec.role() == Role::Wind;
    let mut boxes: Vec<_> = box_runs(data).filter(counts).map(|run| (strengths.tag(&run.spec), run.span)).collect();
    boxes.order_by(|a, b| b.cmp(a));
    boxes.dedup();
    for (tag, span) in boxes {
        strip.add(tag, span);
    }

    for part in data.parts.iter().filter(|_| data.parts.len() > 1) {
        if let Some(first) = part.first.filter(|first| *first <= frames) {
            let span = Span::new(first, part.last.unwrap_or(frames).clamp(first, frames));
            strip.parts.push(StripPart { name: part.name.clone(), span });
        }
    }
    strip
}

/// Up to `count` of the frames, evenly spaced from the first to the last.
fn spread(frames: impl IntoIterator<Item = usize>, count: usize) -> Vec<usize> {
    let frames: Vec<_> = frames.into_iter().collect();
    if frames.len() <= count {
        return frames;
    }
    (0..count).map(|step| frames[step * (frames.len() - 1) / (count - 1).max(1)]).collect()
}

/// Adds a spread of the candidates, until there are `most` frames.
fn top_up(frames: &mut BTreeSet<usize>, candidates: Vec<usize>, most: usize) {
    let fresh = candidates.into_iter().filter(|frame| !frames.contains(frame));
    let more = spread(fresh, most.saturating_sub(frames.len()));
    frames.extend(more);
}

/// Up to `most` frames that tell the move: the start of each hit, then of each other box and window, then other
/// active frames, then an even spread.
pub fn key_frames(playback: &Playback, most: usize, only_active: bool) -> Vec<usize> {
    let data = FrameData::new("", &playback.timeline);
    let length = playback.length();
    let firsts = |striking| {
        let runs = box_runs(&data).filter(move |run| run.spec.strikes() == striking);
        runs.map(|run| run.span.first).filter(|first| *first <= length)
    };
    let starts: BTreeSet<_> = firsts(true).collect();
    let mut lesser_starts: BTreeSet<_> = firsts(false).collect();
    if !only_active {
        lesser_starts.extend(data.windows.iter().map(|window| window.first).filter(|first| *first <= length));
    }
    let (active, inactive) = (1..=length).partition(|frame| playback.has_boxes(*frame));

    let most_active = if only_active { most } else { most * 2 / 3 };
    let mut frames = BTreeSet::from_iter(spread(starts, most_active));
    top_up(&mut frames, Vec::from_iter(lesser_starts), most_active);
    top_up(&mut frames, active, most_active);
    if !only_active {
        top_up(&mut frames, inactive, most);
    }
    frames.into_iter().collect()
}

/// With `travels`, the fighter moves as the clip carries it; otherwise it stays at the origin, as in the tables.
pub fn shot(
    body: &Body,
    frame: &Frame,
    state: Option<String>,
    layers: &Layers,
    travels: bool,
    ball: Option<BoneNumber>,
) -> Shot {
    let caption = match state {
        Some(state) => Phrase::join([&caption(frame), &Phrase::same(state)], " · "),
        None => caption(frame),
    };
    let at = if travels { frame.root } else { Vec3::zeros() };
    Shot { frame: frame.number, caption, shapes: actor(body, frame, at, layers, ball) }
}

fn shot_of(playback: &Playback, frame: usize, layers: &Layers, travels: bool) -> Result<Shot> {
    let ball = playback.fighter.vl().ok().and_then(|vl| vl.ball_bone());
    Ok(shot(playback.shaper.body, &playback.frame(frame)?, None, layers, travels, ball))
}

/// All but the shots, for `count` of them that end on frame `last`. The layers learn the strengths of the move's boxes.
fn setting(playback: &Playback, count: usize, last: usize, layers: &mut Layers) -> Result<Scene> {
    limits::PICTURE_FRAMES.check(count)?;
    let mut scene = Scene { title: playback.title(), notes: playback.notes.clone(), ..Scene::default() };
    if layers.has(Layer::Ecb) && !playback.shaper.points.is_empty() {
        scene.notes.add(Shaper::diamond_note());
    }
    let data = FrameData::new(&playback.the_move.name, &playback.timeline);
    let strengths = Strengths::of(box_runs(&data).map(|run| &*run.spec));
    let strip = strip(&data, &strengths, playback.length().max(last));
    scene.legend = strengths.legend();
    layers.strengths = Some(strengths);
    if count > 1 || strip.runs.iter().any(|run| run.tag != Tag::Actionable) {
        scene.strip = Some(strip);
    }
    Ok(scene)
}

pub fn scene(playback: &Playback, frames: &[usize], layers: &Layers, travels: bool) -> Result<Scene> {
    let mut layers = layers.clone();
    let mut scene = setting(playback, frames.len(), frames.last().copied().unwrap_or(0), &mut layers)?;
    for frame in frames {
        scene.shots.push(shot_of(playback, *frame, &layers, travels)?);
    }
    Ok(scene)
}

pub fn film<'a>(
    playback: &'a Playback,
    frames: RangeInclusive<usize>,
    layers: &Layers,
    travels: bool,
) -> Result<Film<'a>> {
    let count = frames.end().saturating_add(1).saturating_sub(*frames.start());
    let mut layers = layers.clone();
    let setting = setting(playback, count, *frames.end(), &mut layers)?;
    let shot = move |frame| shot_of(playback, frame, &layers, travels);
    Ok(Film { setting, shots: Stream::new(move || frames.clone().map(shot.clone())) })
}
