//! A move's boxes as the wiki groups and names them: Early and Late within a hit, and Hits 2-7 for a hit that repeats.

use std::collections::BTreeSet;

use super::wikitext::ranges;
use crate::base::order::Order;
use crate::model::script::{BoxSpec, Role};
use crate::play::script::{BoxRun, FrameData, Span};

/// An endless script has thousands of boxes, which no page could hold.
const MOST_RUNS: usize = 400;
const MOST_PHASES: usize = 40;

const ROLES: [Role; 6] = [Role::Hit, Role::Grab, Role::Wind, Role::Detector, Role::Search, Role::Masked];

/// What carries some boxes.
#[derive(Clone, Copy, PartialEq)]
pub enum Source<'a> {
    Body,
    Landing,
    /// By its folder and script.
    Article(&'a str),
}

/// Frames on which the boxes stay the same.
struct Phase<'a> {
    span: Span,
    boxes: Vec<&'a BoxSpec>,
}

/// One set of boxes, with every time that it comes out.
pub struct Group<'a> {
    /// Empty if its track has no other.
    name: String,
    pub boxes: Vec<&'a BoxSpec>,
    pub spans: Vec<Span>,
}

/// The boxes of one role from one source.
pub struct Track<'a> {
    pub source: Source<'a>,
    pub role: Role,
    pub groups: Vec<Group<'a>>,
    /// Its later boxes are left out.
    pub is_cut: bool,
}

/// `fireball/Regular` is Fireball. Any other script is named too, since one article may have several.
pub fn article_name(article: &str) -> String {
    let (folder, script) = article.split_once('/').unwrap_or((article, "Regular"));
    let name = capitalized(&folder.replace('_', " "));
    if matches!(script, "Regular" | "Fly") || script.starts_with("0x") { name } else { format!("{name} ({script})") }
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn noun(role: Role) -> &'static str {
    match role {
        Role::Hit => "Hit",
        Role::Grab => "Grab",
        Role::Wind => "Windbox",
        Role::Detector => "Detector",
        Role::Search => "Search box",
        Role::Masked => "Non-fighter hitbox",
    }
}

impl Track<'_> {
    /// What its row of a strip is called.
    pub fn name(&self) -> String {
        self.titled(if self.role == Role::Hit { "" } else { noun(self.role) })
    }

    /// What one of its groups is called in tables.
    pub fn title(&self, group: &Group) -> String {
        match (self.role, group.name.is_empty()) {
            (_, true) => self.name(),
            (Role::Hit, false) => self.titled(&group.name),
            (role, false) => self.titled(&format!("{}, {}", noun(role), group.name.to_lowercase())),
        }
    }

    fn titled(&self, own: &str) -> String {
        let source = match self.source {
            Source::Body if own.is_empty() => return "Hitboxes".to_owned(),
            Source::Body => return own.to_owned(),
            Source::Landing => "Landing".to_owned(),
            Source::Article(article) => article_name(article),
        };
        if own.is_empty() { source } else { format!("{source}: {}", own.to_lowercase()) }
    }
}

fn phases<'a>(runs: &[&'a BoxRun]) -> Vec<Phase<'a>> {
    let changes: BTreeSet<_> = runs.iter().flat_map(|run| [run.span.first, run.span.last + 1]).collect();
    let mut phases = Vec::new();
    for (&first, &next) in changes.iter().zip(changes.iter().skip(1)) {
        let mut boxes: Vec<_> = runs.iter().filter(|run| run.span.contains(first)).map(|run| &*run.spec).collect();
        boxes.order_by_key(|spec| spec.id);
        if !boxes.is_empty() {
            phases.push(Phase { span: Span::new(first, next - 1), boxes });
        }
    }
    phases
}

/// A target is hit again after a gap, or by boxes that are all of other parts.
fn is_one_hit(before: &Phase, after: &Phase) -> bool {
    let shares_part = |spec: &&BoxSpec| before.boxes.iter().any(|earlier| earlier.part() == spec.part());
    before.span.last + 1 == after.span.first && after.boxes.iter().any(shares_part)
}

/// Hits that have the same boxes in the same order.
struct Repeat<'p, 'a> {
    /// Their places among the move's hits, from 1.
    numbers: Vec<Span>,
    hits: Vec<&'p [Phase<'a>]>,
}

impl Repeat<'_, '_> {
    fn is_like(&self, hit: &[Phase]) -> bool {
        self.hits[0].iter().map(|phase| &phase.boxes).eq(hit.iter().map(|phase| &phase.boxes))
    }

    fn name(&self) -> String {
        let word = if self.hits.len() == 1 { "Hit" } else { "Hits" };
        format!("{word} {}", ranges(&self.numbers))
    }
}

fn repeats<'p, 'a>(hits: &[&'p [Phase<'a>]]) -> Vec<Repeat<'p, 'a>> {
    let mut repeats: Vec<Repeat> = Vec::new();
    for (number, &hit) in (1..).zip(hits) {
        let Some(repeat) = repeats.iter_mut().find(|repeat| repeat.is_like(hit)) else {
            repeats.push(Repeat { numbers: vec![Span::new(number, number)], hits: vec![hit] });
            continue;
        };
        repeat.hits.push(hit);
        match repeat.numbers.last_mut() {
            Some(numbers) if numbers.last + 1 == number => numbers.last = number,
            _ => repeat.numbers.push(Span::new(number, number)),
        }
    }
    repeats
}

/// The name of the phase at `place`, from 0, in a hit of `count` phases.
fn stage(place: usize, count: usize) -> String {
    match (place, count) {
        (_, 1) => String::new(),
        (0, 2 | 3) => "Early".to_owned(),
        (1, 3) => "Clean".to_owned(),
        (_, 2 | 3) => "Late".to_owned(),
        _ => format!("Phase {}", place + 1),
    }
}

fn groups<'a>(hits: &[&[Phase<'a>]], role: Role) -> Vec<Group<'a>> {
    let repeats = repeats(hits);
    let is_numbered = repeats.len() > 1 || role == Role::Hit && hits.len() > 1;
    let mut groups = Vec::new();
    for repeat in &repeats {
        let first_hit = repeat.hits[0];
        for (place, phase) in first_hit.iter().enumerate() {
            let stage = stage(place, first_hit.len());
            let name = match (is_numbered, stage.is_empty()) {
                (false, _) => stage,
                (true, true) => repeat.name(),
                (true, false) => format!("{} ({})", repeat.name(), stage.to_lowercase()),
            };
            let spans = repeat.hits.iter().map(|hit| hit[place].span).collect();
            groups.push(Group { name, boxes: phase.boxes.clone(), spans });
        }
    }
    groups
}

/// `copies` has the boxes of each copy of the source, since a move may fire one article several times.
pub fn tracks_of<'a>(source: Source<'a>, copies: &[&'a [BoxRun]]) -> Vec<Track<'a>> {
    let mut tracks = Vec::new();
    for role in ROLES {
        let mut is_cut = false;
        let mut phases_of_each = Vec::new();
        for copy in copies {
            let mut runs: Vec<_> = copy.iter().filter(|run| run.spec.role() == role).collect();
            is_cut |= runs.len() > MOST_RUNS;
            runs.truncate(MOST_RUNS);
            phases_of_each.push(phases(&runs));
        }
        let hits: Vec<_> = phases_of_each.iter().flat_map(|phases| phases.chunk_by(is_one_hit)).collect();
        let mut groups = groups(&hits, role);
        is_cut |= groups.len() > MOST_PHASES;
        groups.truncate(MOST_PHASES);
        if !groups.is_empty() {
            tracks.push(Track { source, role, groups, is_cut });
        }
    }
    tracks
}

/// Those of the body, and then those of each article.
pub fn tracks(data: &FrameData) -> Vec<Track<'_>> {
    let mut tracks = tracks_of(Source::Body, &[&data.boxes]);
    let mut seen = BTreeSet::new();
    for article in data.projectiles.iter().map(|projectile| projectile.article.as_str()) {
        if seen.insert(article) {
            let copies = data.projectiles.iter().filter(|projectile| projectile.article == article);
            let copies: Vec<_> = copies.map(|projectile| &projectile.boxes[..]).collect();
            tracks.extend(tracks_of(Source::Article(article), &copies));
        }
    }
    tracks
}
