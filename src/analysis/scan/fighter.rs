//! The scan of one fighter.

use super::Shapes;
use super::rows::{Measures, Rows};
use crate::analysis::reach;
use crate::base::diagnostic::{Note, Notes, Result};
use crate::base::geometry::Rect;
use crate::base::units::{AnimTime, Facing};
use crate::model::clip::Library;
use crate::model::fighter::{Fighter, Move};
use crate::model::script::HurtState;
use crate::play::frame::{EcbPoints, PlayOptions, Playback, Shaper};
use crate::play::lanes::{Extents, Plan, Probe, Scanner};
use crate::play::script::{Choices, Moment};

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub shapes: &'a [Shapes],
    pub facing: Facing,
    pub plain: bool,
}

pub struct Scan {
    pub rows: Rows,
    pub notes: Notes,
}

/// The reference: the ordinary frame record, made for each stored frame.
fn plain_extents(shaper: &Shaper, library: &Library, index: usize) -> Result<Extents> {
    let skeleton = &shaper.body.skeleton;
    let moment = Moment::default();
    let clip = library.clip(index, skeleton)?;
    let mut ecb = None;
    let mut hurt = None;
    for stored in 0..clip.frames {
        let frame =
            shaper.frame(stored + 1, &clip.sample(skeleton, AnimTime(stored as f32)), &moment, Facing::Right)?;
        ecb = Rect::over(ecb.into_iter().chain(frame.ecb.raw));
        hurt = Rect::over(hurt.into_iter().chain(frame.present_hurtboxes().map(|hurtbox| hurtbox.shape.extent())));
    }
    Ok(Extents { frames: clip.frames, groups: [ecb, hurt] })
}

fn plan(shaper: &Shaper) -> Plan {
    let points = shaper.points.iter().map(|point| (point.anchor, Probe::Point(point.spec.offset)));
    let present = shaper.hurtboxes.iter().filter(|hurtbox| hurtbox.spec.state != HurtState::Off);
    let capsules = present.map(|hurtbox| (hurtbox.anchor, Probe::Capsule(hurtbox.spec.shape)));
    let probes: Vec<_> = points.chain(capsules).collect();
    Plan::new(&shaper.body.skeleton, shaper.body.root, shaper.body.scale, &probes)
}

/// For each clip, the first move with a script that plays it.
fn scripted_moves(fighter: &Fighter, clips: usize) -> Result<Vec<Option<&Move>>> {
    let mut scripted = vec![None; clips];
    for the_move in fighter.moves()?.iter().filter(|the_move| the_move.has_script) {
        if let Some(clip) = &the_move.clip {
            scripted[clip.index].get_or_insert(the_move);
        }
    }
    Ok(scripted)
}

struct ClipScanner<'a> {
    fighter: &'a Fighter,
    shaper: &'a Shaper<'a>,
    library: &'a Library,
    /// The vector kernel, which reads only packs.
    fast: Option<Scanner<'a>>,
    facing: Facing,
    rows: Rows,
    notes: Notes,
}

impl ClipScanner<'_> {
    fn add_clip(&mut self, index: usize, the_move: Option<&Move>) -> Result<()> {
        let extents = match self.fast.as_mut().and_then(|scanner| scanner.scan(index)) {
            Some(extents) => extents,
            None => plain_extents(self.shaper, self.library, index)?,
        };
        let [ecb, hurt] = extents.groups;
        let mut measures = Measures {
            frames: extents.frames as u32,
            ecb: ecb.map(|rect| rect.facing(self.facing)),
            hurt: hurt.map(|rect| rect.facing(self.facing)),
            hit: None,
        };
        let mut codes = Vec::new();
        if let Some(the_move) = the_move {
            codes = self.add_hitboxes(the_move, &mut measures)?;
        }
        self.rows.push(self.library.name(index), measures, codes);
        Ok(())
    }

    /// Gives the codes of the notes that they rest on.
    fn add_hitboxes(&mut self, the_move: &Move, measures: &mut Measures) -> Result<Vec<&'static str>> {
        let timeline = self.fighter.timeline(the_move, &Choices::default(), true)?;
        if timeline.specs().next().is_none() {
            return Ok(Vec::new());
        }
        let playback = Playback::new(self.fighter, the_move, timeline, &PlayOptions::default())?;
        let mut extents = Vec::new();
        for frame in playback.active_frames() {
            extents.extend(reach::striking_extent(&frame?));
        }
        measures.hit = Rect::over(extents).map(|rect| rect.facing(self.facing));
        self.notes.merge(&playback.notes);
        Ok(Notes::codes(&playback.notes))
    }
}

/// A damaged clip costs its own row, and leaves a note.
pub fn scan(fighter: &Fighter, Settings { shapes, facing, plain }: Settings) -> Result<Scan> {
    let mut shaper = Shaper::new(fighter, EcbPoints::All)?;
    if !shapes.contains(&Shapes::Ecb) {
        shaper.points.clear();
    }
    if !shapes.contains(&Shapes::Hurt) {
        shaper.hurtboxes.clear();
    }
    let library = shaper.body.library()?;
    let mut notes = shaper.notes.clone();
    notes.merge(&shaper.unanimated_notes(None, std::iter::empty())?);
    let mut scripted = vec![None; library.count()];
    if shapes.contains(&Shapes::Hit) {
        notes.merge(&fighter.scripts()?.notes);
        scripted = scripted_moves(fighter, library.count())?;
    }

    let mut scanner = ClipScanner {
        fighter,
        shaper: &shaper,
        library,
        fast: library.packs().filter(|_| !plain).map(|packs| Scanner::new(plan(&shaper), packs)),
        facing,
        rows: Rows::new(fighter.name(), Notes::codes(&notes), library.count()),
        notes,
    };
    for (index, the_move) in scripted.into_iter().enumerate() {
        if let Err(error) = scanner.add_clip(index, the_move) {
            scanner.notes.add(Note::skipped(&error));
        }
    }
    Ok(Scan { rows: scanner.rows, notes: scanner.notes })
}
