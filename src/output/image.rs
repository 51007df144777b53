//! Pixels as a PNG file, for the pictures, pages and models that embed one.

use crate::base::diagnostic::{Error, ErrorKind, Result};
use crate::model::mesh::Image;

pub fn png(image: &Image) -> Result<Vec<u8>> {
    png_at_level(image, 6)
}

/// A little larger, and made in a third of the time. It is for the hundreds of pictures that a site draws.
#[cfg(feature = "plot")]
pub fn quick_png(image: &Image) -> Result<Vec<u8>> {
    png_at_level(image, 3)
}

fn png_at_level(image: &Image, level: u8) -> Result<Vec<u8>> {
    let failed = |error: png::EncodingError| Error::new(ErrorKind::Io, format!("the PNG cannot be made: {error}"));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(level));
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(image.rgba.as_flattened()).map_err(failed)?;
    writer.finish().map_err(failed)?;
    Ok(bytes)
}

/// A PNG as a `data:` address.
#[cfg(feature = "plot")]
pub fn address(png: &[u8]) -> String {
    use base64::prelude::{BASE64_STANDARD, Engine};
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}
