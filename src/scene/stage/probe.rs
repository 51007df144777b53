//! The traversal probe: its columns, the body's sweeps, and the way that the feet go.

use std::f32::consts::PI;

use super::{backdrop, lines};
use crate::catalog::words::{phrase, word};
use crate::diagnostic::{Lang, Notes, Phrase, say};
use crate::geometry::Capsule;
use crate::scene::{Form, Scene, Shape, Shot, Tag};
use crate::sim::traverse::{Probe, Runner, Sweep, Traversal};
use crate::stage::Stage;
use crate::units::Vec2;

/// Tags lent for their colours; the legend renames them.
const BODY: Tag = Tag::Ecb;
const CLEAR: Tag = Tag::LedgeBox;
const FEET: Tag = Tag::Axis(0);

fn capsule(tag: Tag, [from, to]: [Vec2; 2], radius: f32) -> Shape {
    Shape::new(tag, Form::Capsule(Capsule::new(from.push(0.0), to.push(0.0), radius)))
}

fn dot(tag: Tag, at: Vec2) -> Shape {
    Shape::new(tag, Form::Dot(at.push(0.0)))
}

struct Body {
    radius: f32,
    half_height: f32,
}

impl Body {
    fn standing(&self, feet: Vec2) -> Shape {
        capsule(BODY, [self.radius, 2.0 * self.half_height - self.radius].map(|y| feet + Vec2::y() * y), self.radius)
    }

    /// All that it passes over: in each direction, the farthest point of the body at whichever end lies that way.
    fn swept(&self, tag: Tag, [from, to]: [Vec2; 2]) -> Shape {
        const STEPS: usize = 96;
        let outline = (0..STEPS).map(|step| {
            let angle = 2.0 * PI * (step as f32 + 0.5) / STEPS as f32;
            let way = Vec2::new(angle.cos(), angle.sin());
            let center = if way.dot(&(to - from)) > 0.0 { to } else { from };
            (center + Vec2::y() * (self.half_height - self.radius).copysign(way.y) + way * self.radius).push(0.0)
        });
        Shape::new(tag, Form::Polygon(outline.collect()))
    }
}

fn findings(traversal: &Traversal, body: &Body, probe: &Probe, lang: Lang) -> Vec<Shape> {
    let radius = traversal.settings.step.0 * traversal.scale / 2.0;
    let mut shapes: Vec<_> = probe.columns.iter().map(|column| capsule(Tag::Probe, column.path, radius)).collect();
    // The way down is meant to end on a floor.
    for (sweep, can_block) in [(probe.rise, true), (probe.cross, true), (probe.descent, false)] {
        let Some(Sweep { path, contact }) = sweep else { continue };
        let tag = if can_block && contact.is_some() { Tag::Blocked } else { CLEAR };
        shapes.push(body.swept(tag, path));
        shapes.extend(contact.map(|at| dot(tag, at)));
    }
    shapes.extend(probe.columns.iter().filter_map(|column| Some(dot(Tag::Probe, column.contact?))));
    shapes.extend(probe.outcome.iter().filter_map(|travel| lines(FEET, travel.corners.array_windows().copied())));
    let ledges = [(probe.back_ledge, "back_ledge"), (probe.front_ledge, "front_ledge")];
    shapes.extend(ledges.into_iter().filter_map(|(at, key)| Some(dot(Tag::Text, at?).labelled(word(key, lang)))));
    shapes
}

/// One shot of all that the probe did; or, if it `plays` and there is an action, a shot for each of its frames.
pub fn probe(stage: &Stage, traversal: &Traversal, runner: &Runner, probe: &Probe, plays: bool, lang: Lang) -> Scene {
    let (settings, scale) = (&traversal.settings, traversal.scale);
    let body = Body { radius: settings.radius.0 * scale, half_height: settings.half_height.0 * scale };
    let found = findings(traversal, &body, probe, lang);
    // Room round the body, so that even a probe that did nothing shows where it stood.
    let room =
        [-1.0, 2.0].map(|side| runner.position + Vec2::new(runner.facing.sign(), 0.5) * side * 1.5 * body.half_height);
    let shot = |frame: usize, caption: Phrase, feet: Vec2| {
        let room = room.map(|corner| Shape::new(Tag::Text, Form::Place(corner.push(0.0))));
        Shot { frame, caption, shapes: found.iter().cloned().chain(room).chain([body.standing(feet)]).collect() }
    };
    let shots = match &probe.outcome {
        Ok(travel) if plays => (1..=travel.frames)
            .map(|frame| shot(frame, say!("Frame {frame}", "{frame}F"), travel.position(frame)))
            .collect(),
        _ => vec![shot(0, phrase(settings.mode.word()), runner.position)],
    };
    let outcome = probe.outcome.as_ref().map_or_else(|failure| failure.word(), |travel| travel.action.word());
    let mut backdrop = backdrop(stage);
    backdrop.retain(|shape| shape.tag != Tag::BlastLine);
    Scene {
        title: Phrase::join([&stage.name, &phrase(outcome)], ": "),
        shots,
        backdrop,
        legend: [(BODY, "probe_body"), (CLEAR, "clear_sweep"), (FEET, "feet_path")]
            .map(|(tag, key)| (tag, phrase(key)))
            .into(),
        notes: traversal.notes.iter().chain(&*stage.notes).cloned().collect::<Notes>(),
        strip: None,
    }
}
