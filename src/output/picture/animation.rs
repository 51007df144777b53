//! A film as a looping GIF.

use std::borrow::Cow;
use std::io::Write;

use rayon::prelude::*;
use tiny_skia::Pixmap;

use super::layout::{Framing, Layout};
use super::palette::{CLEAR, Census, Palette};
use super::sheet::Sheet;
use super::{Drawing, Paper, failed, ground, pen, skia};
use crate::base::diagnostic::{Lang, Notes, Result};
use crate::output::paint::Color;
use crate::output::scene::{Film, Scene, Shot, View};

/// Shots that are held and drawn at one time, over all threads, and the most pixels that they may have together.
const AT_ONCE: usize = 32;
const PIXELS_AT_ONCE: usize = 40_000_000;
/// On clear paper, a pixel with less alpha than this is left out. The faintest fill has more.
const LEAST_ALPHA: u8 = 28;

pub struct Animation<'a, 'film> {
    film: &'a Film<'film>,
    layout: Layout,
    /// Shots that have the colours of all.
    samples: Vec<Shot>,
    /// The scene's, and those of the bodies in it.
    pub notes: Notes,
}

/// Runs of one colour, which most of a picture is. A GIF's pixel is there or not, so one that is partly there is shown
/// as it would be on white.
fn runs(pixmap: &Pixmap) -> impl Iterator<Item = (Option<Color>, usize)> {
    let (pixels, _) = pixmap.data().as_chunks::<4>();
    pixels.chunk_by(|a, b| u32::from_ne_bytes(*a) == u32::from_ne_bytes(*b)).map(|run| {
        let [red, green, blue, alpha] = run[0];
        let lightened = |channel: u8| channel.saturating_add(u8::MAX - alpha);
        let on_white = [lightened(red), lightened(green), lightened(blue)];
        (if alpha < LEAST_ALPHA { None } else { Some(on_white) }, run.len())
    })
}

impl<'a, 'film> Animation<'a, 'film> {
    /// It goes through the film once, to find the scale.
    pub fn new(film: &'a Film<'film>, views: &[View], framing: Framing, lang: Lang) -> Result<Self> {
        let survey = film.survey(views)?;
        let layout = Layout::new(&survey, 1, framing, lang).checked(framing)?;
        Ok(Self { film, layout, notes: survey.notes.clone(), samples: survey.into_samples() })
    }

    /// It shows `fps` game frames each second.
    pub fn write(&self, paper: Paper, fps: u32, out: &mut dyn Write) -> Result<()> {
        let size = self.layout.size;
        let width = u16::try_from(size.width).map_err(|_| failed("it is too wide for a GIF"))?;
        let height = u16::try_from(size.height).map_err(|_| failed("it is too tall for a GIF"))?;
        let at_once = (PIXELS_AT_ONCE / (usize::from(width) * usize::from(height)).max(1)).clamp(1, AT_ONCE);
        let setting = &self.film.setting;
        let ground = ground(paper, &Sheet::showing(setting, &Shot::default(), self.layout.clone()))?;
        let camera = Camera { setting, layout: &self.layout, ground, paper, fps: fps as usize };
        let palette = camera.palette(&self.samples, at_once)?;

        let mut encoder = gif::Encoder::new(out, width, height, &palette.bytes()).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        for note in self.notes.digest().iter().filter(|_| self.layout.page.is_none()) {
            let line = note.line(self.layout.lang);
            encoder.write_raw_extension(gif::Extension::Comment.into(), &[line.as_bytes()]).map_err(failed)?;
        }
        let mut shots = self.film.shots.iter().enumerate().peekable();
        while shots.peek().is_some() {
            let batch: Vec<_> = shots.by_ref().take(at_once).collect();
            let frame = |(index, shot): (usize, Result<Shot>)| camera.frame(index, &shot?, &palette);
            for frame in batch.into_par_iter().map(frame).collect::<Vec<_>>() {
                encoder.write_lzw_pre_encoded_frame(&frame?).map_err(failed)?;
            }
        }
        encoder.into_inner().map_err(failed)?;
        Ok(())
    }
}

/// What the threads share.
struct Camera<'a> {
    setting: &'a Scene,
    layout: &'a Layout,
    /// All that stays the same from frame to frame.
    ground: Pixmap,
    paper: Paper,
    fps: usize,
}

impl Camera<'_> {
    fn picture(&self, shot: &Shot) -> Result<Pixmap> {
        let sheet = Sheet::showing(self.setting, shot, self.layout.clone());
        let mut pixmap = self.ground.clone();
        for mut sprite in sheet.bodies(1.0) {
            if self.paper == Paper::Clear {
                // A smoothed edge would be a white fringe on a dark page.
                for [.., alpha] in &mut sprite.image.rgba {
                    *alpha = if *alpha < 128 { 0 } else { u8::MAX };
                }
            }
            skia::lay(&mut pixmap, &sprite);
        }
        sheet.draw(&pen(&mut pixmap))?;
        Ok(pixmap)
    }

    fn palette(&self, samples: &[Shot], at_once: usize) -> Result<Palette> {
        let mut census = Census::new();
        for batch in samples.chunks(at_once) {
            for picture in batch.par_iter().map(|shot| self.picture(shot)).collect::<Vec<_>>() {
                for (color, count) in runs(&picture?) {
                    if let Some(color) = color {
                        census.add(color, count);
                    }
                }
            }
        }
        Ok(census.palette())
    }

    /// In hundredths of a second, with the rounding carried along from frame to frame.
    fn delay(&self, index: usize) -> u16 {
        ((index + 1) * 100 / self.fps - index * 100 / self.fps) as u16
    }

    fn frame(&self, index: usize, shot: &Shot, palette: &Palette) -> Result<gif::Frame<'static>> {
        let picture = self.picture(shot)?;
        let mut places = Vec::with_capacity(picture.pixels().len());
        for (color, count) in runs(&picture) {
            places.resize(places.len() + count, color.map_or(CLEAR, |color| palette.place_of(color)));
        }
        let mut frame = gif::Frame {
            width: picture.width() as u16,
            height: picture.height() as u16,
            delay: self.delay(index),
            buffer: Cow::Owned(compressed(&places)?),
            ..gif::Frame::default()
        };
        if self.paper == Paper::Clear {
            frame.transparent = Some(CLEAR);
            frame.dispose = gif::DisposalMethod::Background;
        }
        Ok(frame)
    }
}

/// Places in the palette as a GIF stores them: the bits in each, and then their LZW codes.
fn compressed(places: &[u8]) -> Result<Vec<u8>> {
    const BITS: u8 = 8;
    let mut bytes = vec![BITS];
    salzweg::encoder::GifStyleEncoder::encode(places, &mut bytes, BITS).map_err(failed)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    /// Codes grow by a bit, and their table starts anew, at lengths that depend on the picture.
    #[test]
    fn another_crate_reads_back_a_row_of_any_length() {
        let noise: Vec<_> = (0..4400u32).map(|place| crc32fast::hash(&place.to_le_bytes()).to_le_bytes()[1]).collect();
        for width in 1..=noise.len() {
            let buffer = super::compressed(&noise[..width]).unwrap().into();
            let frame = gif::Frame { width: width as u16, height: 1, buffer, ..gif::Frame::default() };
            let mut encoder = gif::Encoder::new(Vec::new(), frame.width, 1, &[0; 768]).unwrap();
            encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
            let file = encoder.into_inner().unwrap();

            let mut options = gif::DecodeOptions::new();
            options.check_lzw_end_code(true);
            let mut decoder = options.read_info(&file[..]).unwrap();
            assert_eq!(decoder.read_next_frame().unwrap().unwrap().buffer, &noise[..width], "{width}");
        }
    }
}
