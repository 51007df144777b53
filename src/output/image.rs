//! Pixels as a PNG file, for the pictures, pages and models that embed one.

use crate::base::diagnostic::{Error, ErrorKind, Result};
use crate::model::mesh::Image;

pub fn png(image: &Image) -> Result<Vec<u8>> {
    let failed = |error: png::EncodingError| Error::new(ErrorKind::Io, format!("the PNG cannot be made: {error}"));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    // The usual level makes these little smaller, and takes a sixth of a site's time.
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(image.rgba.as_flattened()).map_err(failed)?;
    writer.finish().map_err(failed)?;
    Ok(bytes)
}

/// The same as a `data:` address.
#[cfg(feature = "plot")]
pub fn address(image: &Image) -> Result<String> {
    use base64::prelude::{BASE64_STANDARD, Engine};
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png(image)?)))
}
