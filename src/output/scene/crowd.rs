//! Push-out as an animation, and as a chart of the gaps, the pushes and the positions.

use super::chart::{Chart, Panel};
use super::{Film, Form, Layer, Layers, Scene, Shape, Shot, Tag, actor, entrants};
use crate::analysis::Stream;
use crate::analysis::push::{Answer, Moment, Place};
use crate::base::diagnostic::{Lang, Note, Phrase, Result, say};
use crate::base::limits;
use crate::base::order::Order;
use crate::base::units::{Vec2, Vec3, rounded};
use crate::play::sim::crowd::Role;

pub const USUAL_LAYERS: &[Layer] = &[Layer::Mesh, Layer::Ecb];

/// How far above its head a name is written, in game units.
const LABEL_LIFT: f32 = 3.0;
/// From one row of figures under the floor to the next.
const ROW: f32 = 2.0;
/// On each side of a row's middle.
const HALF_ROW: f32 = 9.0;

pub fn names(answer: &Answer) -> Vec<Phrase> {
    entrants::distinct(answer.question.entrants.iter().map(|entrant| entrant.who.title()).collect())
}

fn title(names: &[Phrase]) -> Phrase {
    Phrase::join([&say!("Push-out", "押し合い"), &Phrase::join(names, ", ")], ": ")
}

fn position(place: &Place) -> Vec3 {
    Vec3::new(place.x, place.y, place.z)
}

/// For each entrant, the distance along x to the next on its right. Of two on one spot, the later is on the right.
pub fn gaps(xs: &[f32]) -> Vec<Option<f32>> {
    let mut order: Vec<_> = (0..xs.len()).collect();
    order.order_by(|a, b| xs[*a].total_cmp(&xs[*b]));
    let mut gaps = vec![None; xs.len()];
    for [left, right] in order.array_windows() {
        gaps[*left] = Some(xs[*right] - xs[*left]);
    }
    gaps
}

pub fn xs(moment: &Moment) -> Vec<f32> {
    moment.fighters.iter().map(|place| place.x).collect()
}

fn overlaps(places: &[Place]) -> Vec<Shape> {
    let area = |place: &Place| place.area.moved(position(place).xy());
    let mut shapes = Vec::new();
    for (index, one) in places.iter().enumerate() {
        for other in &places[..index] {
            let common = area(one).overlap(area(other));
            if common.width() > 0.0 && common.height() > 0.0 {
                shapes.push(Shape::flat(Tag::Overlap, common.corners(), Vec3::z() * (one.z + other.z) / 2.0));
            }
        }
    }
    shapes
}

/// A row of figures for each entrant, under the floor, for a picture that has no table beside it.
fn figures(places: &[Place], lang: Lang) -> Vec<Shape> {
    let middle = places.iter().map(|place| place.x).sum::<f32>() / places.len() as f32;
    let mut shapes = Vec::new();
    for (index, place) in places.iter().enumerate() {
        let x = rounded(place.x, 2);
        let push = rounded(place.dx, 3);
        let text = match place.cap {
            Some(cap) => say!("x {x:.2} · push {push:+.3} · cap {cap}", "x {x:.2}・押し {push:+.3}・上限 {cap}"),
            None => say!("x {x:.2} · no push", "x {x:.2}・押しなし"),
        };
        let at = Vec3::new(middle, -ROW * (index + 1) as f32, 0.0);
        shapes.push(entrants::label(index, at, text.get(lang)));
        shapes.push(Shape::new(Tag::Text, Form::Place(at - Vec3::x() * HALF_ROW)));
        shapes.push(Shape::new(Tag::Text, Form::Place(at + Vec3::x() * HALF_ROW)));
    }
    shapes
}

fn caption(moment: &Moment) -> Phrase {
    let frame = moment.frame;
    match &moment.fighters[..] {
        [a, b] => say!("Frame {frame} · gap {:.2}", "{frame}F · 間隔 {:.2}", (a.x - b.x).abs()),
        _ => say!("Frame {frame}", "{frame}F"),
    }
}

/// How the shots are taken.
#[derive(Clone)]
pub struct Style {
    pub layers: Layers,
    /// Each position, push and cap is written in the picture.
    pub has_figures: bool,
    pub lang: Lang,
}

fn shot(answer: &Answer, moment: &Moment, names: &[Phrase], style: &Style) -> Result<Shot> {
    let mut shapes = overlaps(&moment.fighters);
    for (index, (member, place)) in answer.crowd.members.iter().zip(&moment.fighters).enumerate() {
        let at = position(place);
        let mut height = place.area.top;
        shapes.push(Shape::flat(entrants::tag(index), place.area.corners(), at));
        match &member.role {
            Role::Item { shape, .. } => shapes.push(Shape::flat(Tag::Item, shape.diamond(), at)),
            Role::Fighter(poser) => {
                let frame = poser.frame(moment.frame)?;
                let mut own = actor(poser.playback.shaper.body, &frame, at, &style.layers, None);
                entrants::tint(index, &mut own);
                shapes.extend(own);
                height = height.max(frame.height());
            }
        }
        let above = at + Vec3::y() * (height + LABEL_LIFT);
        shapes.push(entrants::label(index, above, names[index].get(style.lang)));
    }
    if style.has_figures {
        shapes.extend(figures(&moment.fighters, style.lang));
    }
    Ok(Shot { frame: moment.frame, caption: caption(moment), shapes })
}

pub fn film<'a>(answer: &'a Answer, style: &'a Style) -> Result<Film<'a>> {
    limits::PICTURE_FRAMES.check(answer.question.frames)?;
    let names = names(answer);
    let mut setting = Scene { title: title(&names), notes: answer.notes.clone(), ..Scene::default() };
    for (index, Phrase { en, ja }) in names.iter().enumerate() {
        setting.legend.push((entrants::tag(index), say!("push area of {en}", "{ja}の押し合い判定")));
    }
    let to_shot = move |moment: Result<Moment>| shot(answer, &moment?, &names, style);
    Ok(Film { setting, shots: Stream::new(move || answer.frames.iter().map(to_shot.clone())) })
}

/// A line for each entrant, of frames and values.
pub type Traces = Vec<Vec<Vec2>>;

/// What a chart keeps of a run. Frame 0 is the start.
pub struct Record {
    /// To the next entrant on the right.
    pub gaps: Traces,
    pushes: Traces,
    xs: Traces,
    zs: Traces,
    /// Each that was ever in force.
    caps: Vec<f32>,
}

impl Record {
    pub fn of(answer: &Answer) -> Result<Self> {
        /// More points than a chart has pixels add nothing.
        const POINTS: usize = 2000;
        let stride = answer.question.frames / POINTS + 1;
        let starts: Vec<_> = answer.question.entrants.iter().map(|entrant| entrant.at.x).collect();
        let mut record = Self {
            gaps: vec![Vec::new(); starts.len()],
            pushes: vec![Vec::new(); starts.len()],
            xs: starts.iter().map(|x| vec![Vec2::new(0.0, *x)]).collect(),
            zs: vec![vec![Vec2::zeros()]; starts.len()],
            caps: Vec::new(),
        };
        record.add_gaps(0.0, &starts);
        for moment in answer.frames.iter() {
            let moment = moment?;
            // The start, where the pushing is, keeps every frame.
            if moment.frame < POINTS || moment.frame.is_multiple_of(stride) {
                record.add(&moment);
            }
        }
        Ok(record)
    }

    fn add_gaps(&mut self, frame: f32, xs: &[f32]) {
        for (line, gap) in self.gaps.iter_mut().zip(gaps(xs)) {
            if let Some(gap) = gap {
                line.push(Vec2::new(frame, gap));
            }
        }
    }

    fn add(&mut self, moment: &Moment) {
        let frame = moment.frame as f32;
        self.add_gaps(frame, &xs(moment));
        for (index, place) in moment.fighters.iter().enumerate() {
            self.pushes[index].push(Vec2::new(frame, place.dx));
            self.xs[index].push(Vec2::new(frame, place.x));
            self.zs[index].push(Vec2::new(frame, place.z));
            if let Some(cap) = place.cap.filter(|cap| !self.caps.contains(cap)) {
                self.caps.push(cap);
            }
        }
    }

    pub fn chart(self, answer: &Answer) -> Chart {
        let mut notes = answer.notes.clone();
        if !self.caps.is_empty() {
            let caps: Vec<_> = self.caps.iter().map(f32::to_string).collect();
            let text = say!("The cap in force, in units a frame: {}.", "押しの上限 (1F あたり): {}。", caps.join(", "));
            notes.add(Note::info("push-cap", text));
        }
        let panel = |y_label, lines| Panel { x_label: "frame", y_label, lines };
        let panels = vec![
            panel("gap_to_next", self.gaps),
            panel("frames_push", self.pushes),
            panel("x", self.xs),
            panel("z", self.zs),
        ];
        let names = names(answer);
        Chart { title: title(&names), names, panels, notes }
    }
}
