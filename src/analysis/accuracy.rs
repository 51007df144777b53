//! Our hitboxes against the game's own record of where each attack reaches (`attack_data.bin`).

use serde::{Serialize, Serializer};

use super::answer;
use crate::base::diagnostic::{Error, Note, Notes, Result};
use crate::base::geometry::Rect;
use crate::base::order::Order;
use crate::format::atkd::Reach;
use crate::model::fighter::{Fighter, Move};
use crate::model::script::BoxKind;
use crate::play::frame::PlayOptions;
use crate::play::script::Span;

const NORMALS: [&str; 8] =
    ["Attack1", "AttackS3", "AttackHi3", "AttackLw3", "AttackS4", "AttackHi4", "AttackLw4", "AttackAir"];

/// How far are our hitboxes from the game's record of them? Every jab, tilt, smash and aerial is compared that has a
/// clip, a hitbox and an entry in the game's file. Rapid jabs never end, so they are left out.
#[non_exhaustive]
pub struct Question {
    /// Each is dropped when it is done.
    pub fighters: Vec<Fighter>,
    /// Say nothing of a fighter that lacks the files, as most of a dump's do.
    pub pass_over_lacking: bool,
}

/// The distances are between our edges and the game's, in game units.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Four for each move.
    pub edges: usize,
    /// Over all edges.
    pub median_distance: f32,
    /// Over all edges.
    pub mean_distance: f32,
    /// The share of the edges that are within one unit, from 0 to 1.
    pub within_one: f32,
    /// The worst first.
    pub moves: Vec<Comparison>,
    /// One for each fighter that was skipped.
    pub notes: Notes,
}

answer!(Answer, notes);

/// One move, as we place it and as the game records it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The folder name.
    pub fighter: String,
    /// The game's name.
    #[serde(rename = "move")]
    pub the_move: String,
    /// The greatest of the four distances.
    pub worst_edge: f32,
    /// Round all its hitboxes, with its travel.
    #[serde(serialize_with = "as_edges")]
    pub our_edges: Rect,
    /// The same by the game's file.
    #[serde(serialize_with = "as_edges")]
    pub games_edges: Rect,
    /// From the first active frame to the last.
    pub our_frames: Span,
    /// The same by the game's file.
    pub games_frames: Span,
}

fn as_edges<S: Serializer>(rect: &Rect, serializer: S) -> Result<S::Ok, S::Error> {
    rect.edges().serialize(serializer)
}

fn distances(ours: Rect, games: Rect) -> impl Iterator<Item = f32> {
    ours.edges().into_iter().zip(games.edges()).map(|(ours, games)| (ours - games).abs())
}

impl Question {
    /// About these fighters.
    pub fn new(fighters: Vec<Fighter>) -> Self {
        Self { fighters, pass_over_lacking: false }
    }

    /// It fails if not one move can be compared.
    pub fn ask(self) -> Result<Answer> {
        let mut moves = Vec::new();
        let mut notes = Notes::default();
        for fighter in self.fighters {
            match compare_fighter(&fighter) {
                Ok(comparisons) => moves.extend(comparisons),
                Err(error) if error.is_missing() && self.pass_over_lacking => {}
                Err(error) => notes.add(Note::skipped(&error)),
            }
        }
        if moves.is_empty() {
            let error = Error::missing("no fighter has a skeleton, clips, scripts and script/ai/attack_data.bin");
            let skipped = notes.first().map(|note| format!(" ({})", note.text.en)).unwrap_or_default();
            return Err(error.hint(format!("give --dump{skipped}")));
        }
        moves.order_by(|a, b| b.worst_edge.total_cmp(&a.worst_edge));

        let mut all: Vec<_> = moves.iter().flat_map(|one| distances(one.our_edges, one.games_edges)).collect();
        all.order_by(f32::total_cmp);
        let edges = all.len();
        Ok(Answer {
            edges,
            median_distance: all[edges / 2],
            mean_distance: all.iter().sum::<f32>() / edges as f32,
            within_one: all.iter().filter(|distance| **distance <= 1.0).count() as f32 / edges as f32,
            moves,
            notes,
        })
    }
}

fn is_compared(the_move: &Move) -> bool {
    let name = &the_move.name;
    the_move.clip.is_some() && NORMALS.iter().any(|start| name.starts_with(start)) && !name.starts_with("Attack100")
}

fn compare_fighter(fighter: &Fighter) -> Result<Vec<Comparison>> {
    let mut all = Vec::new();
    for reach in fighter.reader().attack_data()? {
        let hash = fighter.scripts()?.motions.get(usize::from(reach.motion));
        let the_move = fighter.moves()?.iter().find(|the_move| Some(&the_move.hash) == hash);
        if let Some(the_move) = the_move.filter(|the_move| is_compared(the_move)) {
            all.extend(compare_move(fighter, the_move, &reach)?);
        }
    }
    Ok(all)
}

/// `None` if the move has no hitbox.
fn compare_move(fighter: &Fighter, the_move: &Move, reach: &Reach) -> Result<Option<Comparison>> {
    let playback = fighter.play(the_move, &PlayOptions::default())?;
    let mut extents = Vec::new();
    let mut our_frames: Option<Span> = None;
    for frame in playback.active_frames() {
        let frame = frame?;
        for hitbox in frame.hitboxes.iter().filter(|hitbox| hitbox.spec.kind == BoxKind::Hit) {
            extents.push(hitbox.swept().moved(frame.root).extent());
            our_frames.get_or_insert(Span::new(frame.number, frame.number)).last = frame.number;
        }
    }
    let (Some(our_edges), Some(our_frames)) = (Rect::over(extents), our_frames) else { return Ok(None) };

    // The game's file is in the facing that the move ends with, and counts frames from 0.
    let [left, right, bottom, top] = reach.edges;
    let games_edges = if playback.timeline.reversed {
        Rect::new(-right, -left, bottom, top)
    } else {
        Rect::new(left, right, bottom, top)
    };
    let [first, last] = reach.frames.map(|frame| usize::from(frame) + 1);
    Ok(Some(Comparison {
        fighter: fighter.name().to_owned(),
        the_move: the_move.name.clone(),
        worst_edge: distances(our_edges, games_edges).fold(0.0, f32::max),
        our_edges,
        games_edges,
        our_frames,
        games_frames: Span::new(first, last),
    }))
}
