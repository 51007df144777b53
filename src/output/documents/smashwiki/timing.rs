//! The tables of frames, and of how projectiles fly.

use std::collections::BTreeSet;

use super::hits::{Group, Track, article_name, capitalized};
use super::wikitext::{Facts, Page, range, ranges};
use crate::analysis::moves::{Entry, ProjectileRow};
use crate::base::catalog::bones;
use crate::base::order::Order;
use crate::base::units::rounded;
use crate::model::rules::{Ending, WindowKind};
use crate::model::script::HurtState;
use crate::output::table::escape::mediawiki;
use crate::play::script::{FrameData, Span};

/// An endless script's windows go on for ever.
const MOST_SPANS: usize = 40;

fn some_ranges(spans: &[Span]) -> String {
    if spans.len() > MOST_SPANS { ranges(&spans[..MOST_SPANS]) + ", …" } else { ranges(spans) }
}

fn frames_of(group: &Group) -> String {
    let rehits: BTreeSet<_> = group.boxes.iter().filter_map(|spec| spec.attack()).map(|attack| attack.rehit).collect();
    let rehits: Vec<_> = rehits.iter().filter(|rate| **rate > 0).map(i32::to_string).collect();
    let frames = some_ranges(&group.spans);
    if rehits.is_empty() { frames } else { format!("{frames} (rehit: {})", rehits.join(", ")) }
}

fn add_tracks(facts: &mut Facts, tracks: &[Track]) {
    let mut groups = Vec::new();
    for track in tracks {
        groups.extend(track.groups.iter().map(|group| (track, group)));
    }
    groups.order_by_key(|(_, group)| group.spans[0].first);
    for (track, group) in groups {
        facts.add(&track.title(group), frames_of(group));
    }
}

fn window_name(kind: WindowKind) -> &'static str {
    match kind {
        WindowKind::Intangible => "Intangibility",
        WindowKind::Invincible => "Invincibility",
        WindowKind::Armor => "Armor",
        WindowKind::Counter => "Counter window",
        WindowKind::Reflect => "Reflection",
        WindowKind::Absorb => "Absorption",
    }
}

fn add_windows(facts: &mut Facts, data: &FrameData) {
    for windows in data.windows.chunk_by(|a, b| a.kind == b.kind) {
        let spans: Vec<_> = windows.iter().map(|window| Span::new(window.first, window.last)).collect();
        facts.add(window_name(windows[0].kind), some_ranges(&spans));
    }
}

/// Bones that are protected together.
pub struct Shelter<'a> {
    /// Such as `Head`.
    pub bones: String,
    pub state: HurtState,
    pub frames: &'a [Span],
}

pub fn shelters<'a>(entry: &'a Entry) -> Vec<Shelter<'a>> {
    let mut shelters = Vec::new();
    let rows: Vec<_> = entry.protection().filter(|row| row.bone.is_some()).collect();
    for together in rows.chunk_by(|a, b| a.state == b.state && a.frames == b.frames) {
        let mut names = Vec::new();
        for row in together {
            let Some(bone) = row.bone else { continue };
            names.push(match (bones::standard(bone), row.name) {
                (Some(standard), _) => standard.part.en.clone(),
                (None, Some(name)) => mediawiki(name),
                (None, None) => format!("bone {bone}"),
            });
        }
        shelters.push(Shelter {
            bones: capitalized(&names.join(", ")),
            state: together[0].state,
            frames: together[0].frames,
        });
    }
    shelters
}

/// The two frames between which an uncharged move may be held. The second is the one that lets it wait.
pub fn charge_interval(entry: &Entry) -> Option<Span> {
    let frame = entry.data.charge_frame.filter(|_| entry.the_move.variant().charge == 0)?;
    Some(Span::new(frame.saturating_sub(1).max(1), frame))
}

pub fn write(page: &mut Page, entry: &Entry, tracks: &[Track]) {
    let data = &entry.data;
    let mut facts = Facts::default();
    for &(first, last) in data.autocancel.iter().take(MOST_SPANS) {
        let heading = if first == 1 { "Initial autocancel" } else { "Autocancel" };
        facts.add_known(heading, last.map(|last| range(Span::new(first, last))));
    }
    facts.add_known("Charges between", charge_interval(entry).map(range));
    add_windows(&mut facts, data);
    for Shelter { bones, state, frames } in shelters(entry) {
        facts.add(&format!("{bones} {}", state.word()), some_ranges(frames));
    }
    add_tracks(&mut facts, tracks);
    for projectile in data.projectiles.iter().filter(|projectile| projectile.boxes.is_empty()) {
        facts.add(&format!("{} appears", article_name(&projectile.article)), projectile.frame);
    }
    let release = data.throws.iter().filter(|throw| throw.spec.id == 0).find_map(|throw| throw.frame);
    facts.add_known("Throw release", release);
    if let Some((first, None)) = data.autocancel.last() {
        facts.add("Ending autocancel", format!("{first}-"));
    }
    facts.add_known("Interruptible", data.faf);
    if data.ending == Some(Ending::Helpless) {
        facts.add("Ends in", "[[Helpless]] fall");
    }
    facts.add_known("Animation length", data.animation_length);
    page.facts(facts);
}

pub fn write_landing(page: &mut Page, lag: usize, tracks: &[Track]) {
    let mut facts = Facts::default();
    add_tracks(&mut facts, tracks);
    facts.add("Animation length", lag);
    page.facts(facts);
}

fn flight(projectile: &ProjectileRow) -> Facts {
    let mut facts = Facts::default();
    facts.add_known("Lifetime", projectile.life.map(|life| format!("{life} frames")));
    facts.add_known("Initial speed", projectile.speed);
    facts.add_known("Initial angle", projectile.angle.map(|angle| format!("{}°", rounded(angle, 1))));
    facts.add_known("Gravity", projectile.gravity);
    facts.add_known("Range", projectile.range.map(|range| format!("{}u", rounded(range, 1))));
    facts
}

pub fn write_flights(page: &mut Page, entry: &Entry) {
    let mut seen = BTreeSet::new();
    for projectile in entry.projectiles() {
        let facts = flight(&projectile);
        if !facts.is_empty() && seen.insert(projectile.article) {
            page.heading(&format!("{} parameters", article_name(projectile.article)));
            page.facts(facts);
        }
    }
}
