//! One blow's kill percents against one defender.

use serde::{Serialize, Serializer};

use super::search::Trial;
use super::{BlastLine, BlowKind};
use crate::analysis::knockback::Path;
use crate::analysis::knockback::blows::Source;
use crate::analysis::knockback::setting::Counting;
use crate::base::catalog::words;
use crate::base::diagnostic::Phrase;
use crate::base::exact::exact;
use crate::base::units::Vec2;
use crate::model::fighter::Fighter;
use crate::play::script::Span;

/// One blow against one defender. Each percent is the lowest whole one before the hit, or `None` if none up to 999 kills.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The folder name.
    pub defender: String,
    /// The name that players know.
    #[serde(skip)]
    pub defenders_title: Phrase,
    /// What deals it.
    pub kind: BlowKind,
    /// The projectile, if the boxes are not the body's.
    pub article: Option<String>,
    /// Of all the boxes that do.
    pub ids: Vec<i32>,
    /// They are a throw's boxes that pass through the one who is held, and hit only others.
    pub for_bystanders: bool,
    /// Those of the first such box, or a throw's release.
    pub frames: Option<Span>,
    /// In percent, before any staleness.
    #[serde(serialize_with = "exact")]
    pub damage: f32,
    /// As the script has it.
    pub angle: i32,
    /// The figure that players quote: the defender's position crosses a line before hitstun ends.
    pub percent_in_hitstun: Option<usize>,
    /// At that percent.
    pub knockback_in_hitstun: Option<f32>,
    /// The line that is crossed at that percent.
    #[serde(serialize_with = "in_words")]
    pub blast_line_in_hitstun: Option<BlastLine>,
    /// The stick that the defender holds at that percent; of the best DI, the last one to save it.
    pub stick: Option<[f32; 2]>,
    /// A side line also counts after hitstun, until the launch is spent. The defender does nothing.
    pub percent_carried: Option<usize>,
    /// It has a `percent`.
    pub kills: bool,
    /// Every line counts until the launch is spent, by the hip, and the defender drifts with the stick that it holds.
    pub percent: Option<usize>,
    /// At `percent`.
    pub knockback: Option<f32>,
    /// The line that is crossed at `percent`.
    #[serde(serialize_with = "in_words")]
    pub blast_line: Option<BlastLine>,
    /// At `percent`, from the hit, with its hitlag.
    pub frames_to_ko: Option<usize>,
    /// The defender's way at `percent_in_hitstun`.
    #[serde(skip)]
    pub path: Path,
    /// From left to right, if [`across_stage`](super::Question::across_stage) was asked for.
    #[serde(skip)]
    pub across_stage: Vec<FromPlace>,
}

/// A blow's `percent_in_hitstun` from another place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FromPlace {
    /// Where the defender is hit.
    pub at: Vec2,
    /// `None` if none kills.
    pub percent: Option<usize>,
}

fn in_words<S: Serializer>(line: &Option<BlastLine>, serializer: S) -> Result<S::Ok, S::Error> {
    line.map(|line| words::phrase(line.word())).serialize(serializer)
}

impl Row {
    pub(super) fn new(defender: &Defender, source: &Source, trial: &Trial) -> Self {
        let in_hitstun = trial.lowest(source, Counting::InHitstun);
        let held = trial.lowest(source, Counting::Held);
        let path = in_hitstun.map(|kill| Path::of(trial.flight(source, &kill.launch), Some(trial.zone), trial.common));
        Self {
            defender: defender.name.clone(),
            defenders_title: defender.title.clone(),
            kind: source.kind,
            article: source.article.clone(),
            ids: source.ids(),
            for_bystanders: source.for_bystanders,
            frames: source.frames(),
            damage: source.blow.damage,
            angle: source.blow.angle,
            percent_in_hitstun: in_hitstun.map(|kill| kill.percent),
            knockback_in_hitstun: in_hitstun.map(|kill| kill.launch.knockback),
            blast_line_in_hitstun: in_hitstun.map(|kill| kill.line),
            stick: in_hitstun.map(|kill| kill.stick.into()),
            percent_carried: trial.lowest(source, Counting::Carried).map(|kill| kill.percent),
            kills: held.is_some(),
            percent: held.map(|kill| kill.percent),
            knockback: held.map(|kill| kill.launch.knockback),
            blast_line: held.map(|kill| kill.line),
            frames_to_ko: held.map(|kill| kill.launch.hitlag + kill.frame),
            path: path.unwrap_or_default(),
            across_stage: Vec::new(),
        }
    }
}

/// Whom a row is about.
#[derive(Clone, Debug)]
pub struct Defender {
    name: String,
    title: Phrase,
}

impl Defender {
    pub fn of(fighter: &Fighter) -> Self {
        Self { name: fighter.name().to_owned(), title: fighter.title() }
    }
}
