//! One victim in one place, against which any number of moves are measured.

use super::row::Defender;
use super::search::Trial;
use super::{Row, blast_zone};
use crate::analysis::knockback::blows;
use crate::analysis::knockback::setting::Counting;
use crate::base::diagnostic::{Error, Note, Notes, Phrase, Result};
use crate::base::geometry::Rect;
use crate::base::units::{Facing, Vec2};
use crate::import::dump::Dump;
use crate::model::fighter::{Fighter, Move};
use crate::model::params::Common;
use crate::model::stage::Stage;
use crate::play::script::FrameData;
use crate::play::sim::contact::Footing;
use crate::play::sim::knockback::{Factors, Flyer, Stance};

const AT_REST: [Vec2; 1] = [Vec2::new(0.0, 0.0)];

/// A fighter that stands at a stage's origin and does not DI, with no rage or staling against it. It poses nothing, so
/// it is the cheap way to the kill percents of a whole roster's moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dummy {
    /// Who and where, as in "Mario on Final Destination".
    pub title: Phrase,
    /// What its figures rest on.
    pub notes: Notes,
    defender: Defender,
    flyer: Flyer,
    common: Common,
    stage: Stage,
    zone: Rect,
}

impl Dummy {
    /// Mario, or else the dump's first fighter that has attributes, on its [usual stage](Dump::usual_stage).
    pub fn usual(dump: &Dump) -> Result<Self> {
        let has_attributes = |fighter: &Fighter| fighter.attributes().is_ok();
        let mario = dump.fighter("mario").ok().filter(has_attributes);
        let defender = mario.or_else(|| dump.fighters().into_iter().find(has_attributes));
        let defender = defender.ok_or_else(|| Error::missing("no fighter has attributes in fighter_param.bin"))?;
        Self::new(dump, &defender, dump.usual_stage()?)
    }

    /// The stage must have blast lines.
    pub fn new(dump: &Dump, defender: &Fighter, stage: Stage) -> Result<Self> {
        let name = defender.title();
        let title =
            Phrase { en: format!("{} on {}", name.en, stage.name.en), ja: format!("{} ({})", name.ja, stage.name.ja) };
        let mut notes = Notes::default();
        let text = Phrase {
            en: format!(
                "Kill percents are for {}, from its middle, during hitstun, with no DI, rage or staling.",
                title.en
            ),
            ja: format!(
                "撃墜%は中央の{}が、ベクトル変更・ほかほか補正・相殺なしで被弾硬直中に撃墜される値です。",
                title.ja
            ),
        };
        notes.add(Note::assumed("kill-dummy", text));
        let common = dump.common(&mut notes)?;
        let zone = blast_zone(&stage)?;
        Ok(Self {
            title,
            notes,
            defender: Defender::of(defender),
            flyer: Flyer::unposed(defender)?,
            common,
            stage,
            zone,
        })
    }

    fn trial(&self) -> Trial<'_> {
        Trial {
            flyer: &self.flyer,
            common: &self.common,
            stage: &self.stage,
            zone: self.zone,
            footing: Footing::near(&self.stage, Vec2::zeros()),
            stance: Stance::Plain,
            factors: Factors { staleness: 1.0, rage: 1.0 },
            sticks: &AT_REST,
        }
    }

    /// A row for each of a move's distinct blows, given its [frame data](Fighter::frame_data).
    pub fn kills(&self, the_move: &Move, data: &FrameData) -> Vec<Row> {
        let trial = self.trial();
        let sources = blows::sources(the_move, data, Facing::Right);
        sources.iter().map(|source| Row::new(&self.defender, source, &trial)).collect()
    }

    /// The least [`percent_in_hitstun`](Row::percent_in_hitstun) of those rows that are not
    /// [for bystanders](Row::for_bystanders), for a third of their cost.
    pub fn lowest(&self, the_move: &Move, data: &FrameData) -> Option<usize> {
        let trial = self.trial();
        let mut sources = blows::sources(the_move, data, Facing::Right);
        sources.retain(|source| !source.for_bystanders);
        sources.iter().filter_map(|source| trial.lowest(source, Counting::InHitstun)).map(|kill| kill.percent).min()
    }
}
