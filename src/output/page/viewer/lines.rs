//! Shots as lines of JSON.
//!
//! Shots mostly have the same shapes in other places, so a list of shapes is given once, as a layout, and then by its
//! number. Layouts and forecasts begin afresh in each chunk, so that a browser can unpack any chunk alone.

use std::collections::HashMap;
use std::io::Write;

use serde::Serialize;

use super::cast::Cast;
use super::digits::{Series, hundredths, place_numbers};
use super::key::Look;
use super::pose;
use crate::base::diagnostic::Result;
use crate::base::units::Vec3;
use crate::output::page::markup::write_json;
use crate::output::render::clay_factors;
use crate::output::scene::{Form, Shape, Shot, Tag};
use crate::output::table::escape::printable;
use crate::play::skin::Figure;

/// The shots in a chunk.
pub const CHUNK: usize = 128;

/// For each shape: tag, form, label, detail, the place of its radius among the numbers, its count of points, and the
/// place of each point.
type Layout = Vec<u32>;

#[derive(Serialize)]
#[serde(untagged)]
enum LayoutName {
    /// It takes the next number.
    New(Layout),
    Known(usize),
}

/// It is an array, since field names on every line would add a tenth to the site.
#[derive(Serialize)]
struct Line<'a>(
    /// The caption in English.
    &'a str,
    /// The same in Japanese.
    &'a str,
    LayoutName,
    /// The digits of the shapes.
    String,
    /// The place of each body's look.
    Vec<usize>,
    /// The digits of the bodies' poses.
    String,
    /// The markup of the readout.
    &'a str,
);

#[derive(Default)]
struct Chunk {
    layouts: HashMap<Layout, usize>,
    shapes: Series,
    poses: Series,
}

/// Writes lines, and keeps what their numbers stand for, each in the order that it was first met.
#[derive(Default)]
pub struct Lines {
    pub tags: Vec<Tag>,
    pub texts: Vec<String>,
    pub looks: Vec<Look>,
    text_places: HashMap<String, u32>,
    /// That of the empty text, which most shapes have. It is kept apart, since `memcmp` can be slow on empty texts.
    blank_place: Option<u32>,
    chunk: Chunk,
}

/// `None` for what is no flat shape.
fn form_number(form: &Form) -> Option<u32> {
    match form {
        Form::Capsule(_) => Some(0),
        Form::Polygon(_) => Some(1),
        Form::Lines(_) => Some(2),
        Form::Dot(_) => Some(3),
        Form::Arrow(..) => Some(4),
        Form::Place(_) => Some(5),
        Form::Body(_) | Form::Lacking(_) => None,
    }
}

/// A skeleton names each joint several times, so a point that came a little earlier is not stored again.
fn add_points(points: &[Vec3], layout: &mut Layout, numbers: &mut Vec<i64>) {
    const LOOK_BACK: usize = 64;
    let start = layout.len();
    for (index, point) in points.iter().enumerate() {
        let is_same = |other: &Vec3| other.x == point.x && other.y == point.y && other.z == point.z;
        match (index.saturating_sub(LOOK_BACK)..index).find(|earlier| is_same(&points[*earlier])) {
            Some(earlier) => layout.push(layout[start + earlier]),
            None => {
                layout.push(numbers.len() as u32);
                numbers.extend(place_numbers(*point));
            }
        }
    }
}

/// It is added at the end if it is new.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    let place = list.iter().position(|known| *known == item).unwrap_or(list.len());
    if place == list.len() {
        list.push(item);
    }
    place
}

impl Lines {
    pub fn begin_chunk(&mut self) {
        self.chunk = Chunk::default();
    }

    pub fn tag(&mut self, tag: Tag) -> u32 {
        place_in(&mut self.tags, tag) as u32
    }

    fn text(&mut self, text: Option<&str>) -> u32 {
        let text = text.unwrap_or_default();
        let known = if text.is_empty() { self.blank_place } else { self.text_places.get(text).copied() };
        if let Some(place) = known {
            return place;
        }
        let place = self.texts.len() as u32;
        self.texts.push(printable(text).into_owned());
        if text.is_empty() {
            self.blank_place = Some(place);
        } else {
            self.text_places.insert(text.to_owned(), place);
        }
        place
    }

    fn name(&mut self, layout: Layout) -> LayoutName {
        let layouts = &mut self.chunk.layouts;
        if let Some(number) = layouts.get(&layout) {
            return LayoutName::Known(*number);
        }
        layouts.insert(layout.clone(), layouts.len());
        LayoutName::New(layout)
    }

    fn add_shape(&mut self, shape: &Shape, layout: &mut Layout, numbers: &mut Vec<i64>) {
        let Some(form) = form_number(&shape.form) else { return };
        let points = shape.points();
        layout.extend([
            self.tag(shape.tag),
            form,
            self.text(shape.label.as_deref()),
            self.text(shape.detail.as_deref()),
            numbers.len() as u32,
            points.len() as u32,
        ]);
        if matches!(shape.form, Form::Capsule(_)) {
            numbers.push(hundredths(shape.radius()));
        }
        add_points(&points, layout, numbers);
    }

    /// Gives the place of its look.
    fn add_body(&mut self, figure: &Figure, cast: &mut Cast, numbers: &mut Vec<i64>) -> usize {
        let model = cast.number(&figure.mesh);
        pose::add_numbers(figure, &cast.members[model].pivots, numbers);
        let look = Look {
            model,
            joints: figure.joints.len(),
            shown: figure.shown.iter().map(|is_shown| if *is_shown { '1' } else { '0' }).collect(),
            is_mirrored: figure.is_mirrored,
            tint: figure.tint.map(|color| clay_factors(color).into()),
        };
        place_in(&mut self.looks, look)
    }

    pub fn write(&mut self, shot: &Shot, readout: &str, cast: &mut Cast, out: &mut dyn Write) -> Result<()> {
        let mut layout = Layout::new();
        let mut numbers = Vec::new();
        let mut looks = Vec::new();
        let mut poses = Vec::new();
        for shape in &shot.shapes {
            match &shape.form {
                Form::Body(figure) => looks.push(self.add_body(figure, cast, &mut poses)),
                Form::Lacking(note) => cast.faults.add(note.clone()),
                _ => self.add_shape(shape, &mut layout, &mut numbers),
            }
        }
        let en = printable(&shot.caption.en);
        let ja = printable(&shot.caption.ja);
        let layout = self.name(layout);
        let shapes = self.chunk.shapes.next(numbers);
        let poses = self.chunk.poses.next(poses);
        write_json(&Line(&en, &ja, layout, shapes, looks, poses, readout), out)?;
        Ok(writeln!(out)?)
    }
}
