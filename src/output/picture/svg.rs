//! A drawing as SVG. Shapes and text stay what they are, and bodies are embedded as PNG images between two layers.

use maud::{PreEscaped, html};
use plotters::prelude::{IntoDrawingArea, SVGBackend};

use super::pen::Pen;
use super::{Drawing, Paper, Size};
use crate::base::diagnostic::Result;
use crate::base::text::printable;
use crate::output::image;

/// Plotters' coordinates are whole numbers, so the view box is this much finer than the pixels.
const FINE: u32 = 4;
/// A body has this many pixels along each of the picture's, so that it is sharp on a dense screen.
const DENSITY: u32 = 2;

fn layer(size: Size, draw: impl FnOnce(&Pen<SVGBackend>) -> Result<()>) -> Result<PreEscaped<String>> {
    let mut text = String::new();
    let backend = SVGBackend::with_string(&mut text, (FINE * size.width, FINE * size.height));
    draw(&Pen::for_shapes(backend.into_drawing_area(), FINE as f32))?;
    Ok(PreEscaped(text))
}

pub fn svg(drawing: &impl Drawing) -> Result<String> {
    svg_on(Paper::White, drawing)
}

pub fn svg_on(paper: Paper, drawing: &impl Drawing) -> Result<String> {
    let size = drawing.size().checked()?;
    let ground = layer(size, |pen| drawing.draw_ground(pen))?;
    let shapes = layer(size, |pen| drawing.draw(pen))?;
    let step = (FINE / DENSITY) as usize;
    let view_box = format!("0 0 {} {}", FINE * size.width, FINE * size.height);
    let picture = html! {
        svg width=(size.width) height=(size.height) viewBox=(view_box) stroke-linejoin="round"
            xmlns="http://www.w3.org/2000/svg" {
            @for note in drawing.unprinted_notes() {
                desc { (printable(&note)) }
            }
            @if paper == Paper::White {
                rect width="100%" height="100%" fill="#FFFFFF" {}
            }
            (ground)
            @for sprite in drawing.bodies(DENSITY as f32) {
                image x=(sprite.area.left * step as i32) y=(sprite.area.top * step as i32)
                    width=(sprite.image.width * step) height=(sprite.image.height * step)
                    href=(image::address(&image::quick_png(&sprite.image)?)) {}
            }
            (shapes)
        }
    };
    Ok(picture.into_string() + "\n")
}
