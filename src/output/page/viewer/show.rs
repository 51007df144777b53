//! One film as a script element: a line for the backdrop, one for each shot, and then the key. So no shot is held once
//! it is written.

use std::io::Write;

use maud::{Markup, PreEscaped, html};

use super::bounds::Surveyor;
use super::cast::Cast;
use super::key::{Curves, Happening, Key, PartData, RunData, Showing, TagData, Turn};
use super::lines::{CHUNK, Lines};
use crate::analysis::Stream;
use crate::base::diagnostic::Result;
use crate::base::order::Order;
use crate::output::page::markup::write_json;
use crate::output::scene::{Film, Shot, Tag, View};
use crate::output::table::escape::printable;
use crate::play::script::Span;

/// A film, and how the viewer presents it. A viewer with several shows offers a menu of them.
pub struct Show<'a, 'f> {
    pub film: &'a Film<'f>,
    /// What the address calls it, among several.
    pub name: Option<String>,
    /// What the menu calls it.
    pub title: Option<String>,
    /// The one that it opens in.
    pub view: View,
    /// With none, the viewer offers no facing.
    pub turn: Option<Turn>,
    /// The camera follows the shapes from frame to frame, and play is at the game's speed.
    pub follows: bool,
    /// What stands beside each shot. A button in it with a `data-pick` chooses which axes are drawn.
    pub readouts: Option<Stream<'a, Markup>>,
    /// In order of frame.
    pub events: Vec<Happening>,
    pub curves: Option<Curves>,
    /// What goes under the viewer while it plays this show.
    pub footer: Markup,
}

fn add_frame(spans: &mut Vec<Span>, frame: usize) {
    match spans.last_mut() {
        Some(span) if span.last + 1 == frame => span.last = frame,
        _ => spans.push(Span::new(frame, frame)),
    }
}

fn view_name(view: View) -> &'static str {
    match view {
        View::Side => "side",
        View::Front => "front",
        View::Top => "top",
    }
}

impl<'a, 'f> Show<'a, 'f> {
    /// The film needs at least one shot, and its shots go in order of frame.
    pub fn new(film: &'a Film<'f>) -> Self {
        Self {
            film,
            name: None,
            title: None,
            view: View::Side,
            turn: None,
            follows: false,
            readouts: None,
            events: Vec::new(),
            curves: None,
            footer: Markup::default(),
        }
    }

    /// Its meshes join the cast, whose scripts the page must also have.
    pub fn write(&self, cast: &mut Cast, out: &mut dyn Write) -> Result<()> {
        let name = self.name.as_deref().map(printable);
        let title = self.title.as_deref().map(printable);
        let opening = html! { script type="application/jsonl" data-name=[name] data-title=[title]; };
        out.write_all(opening.0.as_bytes())?;

        let mut lines = Lines::default();
        let backdrop = Shot { shapes: self.film.setting.backdrop.clone(), ..Shot::default() };
        lines.write(&backdrop, "", cast, out)?;

        let mut frames = Vec::new();
        let mut surveyor = Surveyor::default();
        let mut readouts = self.readouts.iter().flat_map(Stream::iter);
        for (index, shot) in self.film.shots.iter().enumerate() {
            let shot = shot?;
            if index.is_multiple_of(CHUNK) {
                lines.begin_chunk();
            }
            let readout = readouts.next().transpose()?.unwrap_or_default();
            lines.write(&shot, &readout.0, cast, out)?;
            add_frame(&mut frames, shot.frame);
            surveyor.add(&shot);
        }
        write_json(&self.key(&mut lines, &frames, &surveyor), out)?;
        Ok(writeln!(out, "</script>")?)
    }

    /// The same, for a page that is held whole.
    pub fn markup(&self, cast: &mut Cast) -> Result<Markup> {
        let mut bytes = Vec::new();
        self.write(cast, &mut bytes)?;
        Ok(PreEscaped(String::from_utf8_lossy(&bytes).into_owned()))
    }

    fn showing(&self, tag: Tag) -> Showing {
        // A viewer that can turn its fighter has every layer, for the reader to choose from.
        let has_every_layer = self.turn.is_some();
        match tag {
            Tag::Axis(_) | Tag::Carry if self.readouts.is_some() => Showing::Picked,
            Tag::Axis(_) | Tag::RawBox if has_every_layer => Showing::Hidden,
            Tag::Bone if has_every_layer => Showing::StandsIn,
            _ => Showing::Shown,
        }
    }

    /// A move opens on its first box, since its first frame says little.
    fn opening_frame(&self) -> usize {
        let boxes = self.film.setting.runs().iter().filter(|run| run.tag.is_box() && run.tag != Tag::Wind);
        boxes.map(|run| run.span.first).min().unwrap_or(1)
    }

    fn key<'b>(&'b self, lines: &'b mut Lines, frames: &'b [Span], surveyor: &Surveyor) -> Key<'b> {
        let setting = &self.film.setting;
        let drawn_tags = lines.tags.len();
        let mut runs = Vec::new();
        for run in setting.runs() {
            let Span { first, last } = run.span;
            runs.push(RunData { tag: lines.tag(run.tag), first, last, below: run.is_below() });
        }
        let mut parts = Vec::new();
        for part in setting.strip.iter().flat_map(|strip| &strip.parts) {
            let Span { first, last } = part.span;
            parts.push(PartData { name: printable(&part.name).into_owned(), first, last });
        }
        let mut tags = Vec::new();
        for (place, tag) in lines.tags.iter().enumerate() {
            tags.push(TagData::new(*tag, setting, place < drawn_tags, self.showing(*tag)));
        }
        let mut legend: Vec<_> = (0..tags.len()).collect();
        legend.order_by_key(|place| lines.tags[*place]);
        Key {
            chunk: CHUNK,
            frames,
            opening: self.opening_frame(),
            bounds: surveyor.bounds(),
            tags,
            legend,
            texts: &lines.texts,
            looks: &lines.looks,
            runs,
            parts,
            events: &self.events,
            curves: self.curves.as_ref(),
            turn: self.turn,
            view: view_name(self.view),
            follows: self.follows,
            has_readouts: self.readouts.is_some(),
            footer: &self.footer.0,
        }
    }
}
