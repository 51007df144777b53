//! The part of the stage that the viewer's camera takes in.

use serde::Serialize;

use crate::base::units::Vec3;
use crate::output::scene::{Shape, Shot, Tag};

/// How far from its fighter a box is kept in sight, in game units. With all of a laser's flight the fighter is a speck.
const REACH: f32 = 36.0;
/// A body costs more to measure than all the other shapes, and changes little in this many frames.
const BODY_STRIDE: usize = 3;

#[derive(Clone, Copy, Serialize)]
struct Corner {
    x: f32,
    y: f32,
    z: f32,
}

/// A box whose sides lie along the stage's axes.
#[derive(Clone, Copy, Serialize)]
pub struct Bounds {
    least: Corner,
    most: Corner,
}

#[derive(Clone, Copy)]
struct Extent {
    least: Vec3,
    most: Vec3,
}

/// Gathers what the shots cover.
#[derive(Default)]
pub struct Surveyor {
    shots: usize,
    fighters: Option<Extent>,
    boxes: Option<Extent>,
}

fn widen(extent: &mut Option<Extent>, shape: &Shape) {
    let radius = shape.radius();
    for point in shape.points() {
        let &[x, y, z] = point.as_ref();
        if !(x * x + y * y + z * z + radius).is_finite() {
            continue;
        }
        let Extent { least, most } = extent.get_or_insert(Extent { least: point, most: point });
        *least = Vec3::new(least.x.min(x - radius), least.y.min(y - radius), least.z.min(z - radius));
        *most = Vec3::new(most.x.max(x + radius), most.y.max(y + radius), most.z.max(z + radius));
    }
}

impl Surveyor {
    pub fn add(&mut self, shot: &Shot) {
        for shape in &shot.shapes {
            match shape.tag {
                Tag::Body if !self.shots.is_multiple_of(BODY_STRIDE) => {}
                Tag::Sweep | Tag::Pale | Tag::Original | Tag::Axis(_) | Tag::Carry => widen(&mut self.boxes, shape),
                tag if tag.is_box() => widen(&mut self.boxes, shape),
                _ => widen(&mut self.fighters, shape),
            }
        }
        self.shots += 1;
    }

    pub fn bounds(&self) -> Bounds {
        let room_for_one = Extent { least: Vec3::new(-10.0, 0.0, -10.0), most: Vec3::new(10.0, 20.0, 10.0) };
        let Extent { mut least, mut most } = self.fighters.or(self.boxes).unwrap_or(room_for_one);
        if let Some(boxes) = self.boxes {
            least = least.inf(&boxes.least).sup(&least.add_scalar(-REACH));
            most = most.sup(&boxes.most).inf(&most.add_scalar(REACH));
        }
        let corner = |place: Vec3| Corner { x: place.x, y: place.y, z: place.z };
        Bounds { least: corner(least), most: corner(most) }
    }
}
