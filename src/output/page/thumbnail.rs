//! A small picture of a move at its most telling frame, for its row on the fighter's page.
//!
//! The boxes are SVG, so that they stay sharp. The body under them is a file of its own, and with no mesh it is the
//! hurtboxes.

use maud::{Markup, html};

use super::address::{self, link};
use super::doubts;
use super::fighter::FighterPages;
use crate::base::diagnostic::{Phrase, Result};
use crate::base::geometry::Rect;
use crate::base::order::Order;
use crate::base::units::Vec2;
use crate::output::image;
use crate::output::render::{Area, Camera, render};
use crate::output::scene::{Form, Layer, Layers, Shape, Tag, View, moves};
use crate::play::frame::Playback;
use crate::play::script::{FrameData, Span};

/// In pixels. A page shows it at half this size.
const WHOLE: Area = Area { left: 0, top: 0, right: 208, bottom: 136 };
/// The share of the picture that its shapes fill.
const FILLED: f32 = 0.94;

pub struct Thumbnail {
    pub markup: Markup,
    /// Why a shape of it may be out of place.
    pub doubts: Vec<Phrase>,
}

/// A little way into its strongest hit, since a swing's first frame is often still behind the fighter.
fn telling_frame(data: &FrameData, length: usize) -> usize {
    const INTO: usize = 2;
    let hits = data.phases.iter().rev().filter_map(|phase| Some((phase.damage()?, phase.span)));
    let strongest = hits.max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, span)| span);
    let window = data.windows.last().map(|window| Span::new(window.first, window.last));
    let frame = match strongest.or(data.striking_frames().first().copied()).or(window) {
        Some(span) => span.first + INTO.min((span.last - span.first) / 2),
        None => data.throws.iter().find_map(|throw| throw.frame).unwrap_or(length / 3),
    };
    frame.clamp(1, length.max(1))
}

fn camera(shapes: &[Shape]) -> Camera {
    let extent = Rect::over(shapes.iter().filter_map(|shape| shape.extent(View::Side))).unwrap_or_default();
    let size = Vec2::new(WHOLE.right as f32, WHOLE.bottom as f32);
    let scale = FILLED * (size.x / extent.width().max(1.0)).min(size.y / extent.height().max(1.0));
    let center = extent.center();
    Camera { turn: View::Side.turn(), scale, origin: size / 2.0 - Vec2::new(center.x, -center.y) * scale }
}

/// A capsule is a line with round ends.
fn capsule(shape: &Shape, camera: &Camera) -> Markup {
    let Form::Capsule(capsule) = &shape.form else { return Markup::default() };
    let [from, to] = [capsule.from, capsule.to].map(|end| camera.origin + Vec2::new(end.x, -end.y) * camera.scale);
    let [red, green, blue] = shape.tag.style().color;
    html! {
        path d=(format!("M{:.0} {:.0}L{:.0} {:.0}", from.x, from.y, to.x, to.y))
            stroke=(format!("#{red:02x}{green:02x}{blue:02x}"))
            stroke-width=(format!("{:.0}", 2.0 * shape.radius() * camera.scale)) {}
    }
}

impl Thumbnail {
    /// It writes the body's file.
    pub fn write(pages: &FighterPages, playback: &Playback, data: &FrameData) -> Result<Self> {
        let body = if pages.mesh.is_some() { Layer::Mesh } else { Layer::Hurt };
        let frame = telling_frame(data, playback.length());
        let scene = moves::scene(playback, &[frame], &Layers::of(&[body, Layer::Hit]), false)?;
        let mut shapes: Vec<_> = scene.shots.into_iter().flat_map(|shot| shot.shapes).collect();
        shapes.order_by_key(|shape| shape.tag);
        let camera = camera(&shapes);

        let file = address::move_picture(&playback.the_move.name);
        let sprite = render(shapes.iter().filter_map(Shape::figure), &camera, WHOLE);
        if let Some(sprite) = &sprite {
            pages.write_file(&file, image::quick_png(&sprite.image)?)?;
        }
        let (hurtboxes, boxes): (Vec<_>, Vec<_>) = shapes.iter().partition(|shape| matches!(shape.tag, Tag::Hurt(_)));
        let markup = html! {
            svg.thumbnail viewBox={ "0 0 " (WHOLE.right) " " (WHOLE.bottom) } aria-hidden="true" {
                @if let Some(sprite) = &sprite {
                    image href=(link(&file)) x=(sprite.area.left) y=(sprite.area.top)
                        width=(sprite.image.width) height=(sprite.image.height) {}
                }
                g.body { @for shape in hurtboxes { (capsule(shape, &camera)) } }
                g.boxes { @for shape in boxes { (capsule(shape, &camera)) } }
            }
        };
        Ok(Self { markup, doubts: doubts::about_places(playback.notes()) })
    }
}
