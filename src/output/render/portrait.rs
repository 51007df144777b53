//! A fighter's face and shoulders, for a roster.

use nalgebra::{Matrix3, Rotation3};

use super::{Area, Camera, Triangles, fill};
use crate::base::diagnostic::{Context, Result};
use crate::base::limits;
use crate::base::units::{AnimTime, Facing, Vec2, Vec3};
use crate::model::fighter::Fighter;
use crate::model::skeleton::Anchor;
use crate::output::image;
use crate::play::skin::Figure;

/// How far the face is turned from the viewer toward the right, in radians.
const TURN: f32 = 0.55;
/// In game units. A lower fighter is mostly head, and is shown whole.
const TALL: f32 = 14.0;
/// Round the body, as a share of the picture.
const MARGIN: f32 = 0.05;

/// A square PNG with a clear background: the fighter standing, seen from three quarters. `None` with no mesh.
pub fn portrait(fighter: &Fighter, pixels: u16) -> Result<Option<Vec<u8>>> {
    limits::PIXELS.check(usize::from(pixels).pow(2))?;
    let Some(mesh) = &fighter.body().and_then(|body| body.mesh(None)).optional()? else { return Ok(None) };
    let body = fighter.body()?;
    let idle = fighter.lookup_move("idle").and_then(|idle| idle.clip.as_ref());
    let pose = match idle {
        Some(clip) => body.library()?.clip(clip.index, &body.skeleton)?.sample(&body.skeleton, AnimTime(0.0)),
        None => body.skeleton.rest(),
    };
    let posed = body.posed(&pose, Facing::Right)?;
    let figure = Figure::new(mesh, &posed, idle.map(|clip| clip.name.as_str()), AnimTime(0.0));

    let head = body.skeleton.named("HeadN");
    let head_joint = mesh.joints.iter().position(|joint| Some(joint.anchor) == head.map(Anchor::Bone));
    // A model rests facing +z, and some fighters stand with their backs to the side view.
    let gaze = head_joint.map_or(Vec3::x(), |joint| figure.joints[joint].column(2).into());
    let turn: Matrix3<f32> = Rotation3::new(Vec3::y() * (TURN - gaze.x.atan2(gaze.z))).into();
    let extent = figure.extent(|point| (turn * point).xy()).unwrap_or_default();
    let mut side = extent.width().max(extent.height());
    let mut center = extent.center();
    if let Some(head) = head.filter(|_| extent.height() > TALL) {
        let head = (turn * posed.bones[head.0].origin).xy();
        side = (2.2 * (extent.top - head.y)).max(0.4 * extent.height()).min(0.8 * extent.height());
        center = Vec2::new(head.x, extent.top - side / 2.0);
    }

    let size = pixels.max(1);
    let scale = f32::from(size) * (1.0 - 2.0 * MARGIN) / side.max(1e-3);
    let origin = Vec2::repeat(f32::from(size) / 2.0) - Vec2::new(center.x, -center.y) * scale;
    let area = Area { left: 0, top: 0, right: size.into(), bottom: size.into() };
    let mut triangles = Triangles::default();
    triangles.add(&figure, &Camera { turn, scale, origin }, area);
    image::quick_png(&fill(&triangles, area)).map(Some)
}
