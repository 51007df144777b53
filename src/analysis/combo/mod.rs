//! True combos and kill confirms, found by search.
//!
//! The first hit is played in the simulator at each percent, and the defender is followed until it is safe. The
//! attacker's routes then propose inputs, and a follow-up counts only once the simulator has played them and it has hit.
//!
//! ```
//! use ecb::{Dump, combo};
//!
//! let dump = Dump::sample();
//! let stage = dump.stage("arena")?;
//! let brick = dump.fighter("brick")?;
//! let reed = dump.fighter("reed")?;
//! let mut question = combo::Question::new(&dump, &brick, brick.find_move("dthrow")?, vec![&reed], &stage);
//! question.then = Some(brick.find_move("uair")?);
//! question.percents = combo::Percents::new(40, 42);
//! assert_eq!(question.ask()?.combos.rows[0].from, Some(40));
//! # Ok::<(), ecb::Error>(())
//! ```

mod chase;
mod example;
mod follow_up;
mod lethal;
mod matchup;
mod opening;
mod routes;
mod row;
mod search;

use std::cmp::Reverse;
use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use serde::Serialize;

pub use self::example::Example;
use self::example::Names;
use self::follow_up::FollowUp;
use self::lethal::Judge;
use self::matchup::Matchup;
use self::opening::Opening;
pub use self::row::{Percents, Row};
use self::search::{Atlas, Goal};
use super::{Listing, Workers, answer, losses, most_telling, sim};
use crate::base::diagnostic::{Error, Note, Notes, Phrase, Result, say};
use crate::base::order::Order;
use crate::base::units::Vec2;
use crate::import::dump::Dump;
use crate::model::fighter::{Fighter, Move};
use crate::model::stage::Stage;
use crate::play::sim::knockback::{Factors, Flyer, MOST_PERCENT};
use crate::play::sim::world::{Kind, Rules, check_own_skeleton, check_stick};

/// The places of the two among a world's actors.
const ATTACKER: usize = 0;
const DEFENDER: usize = 1;
/// A thread takes this many percents at a time.
const BATCH: usize = 16;

/// What the defender does with its stick, on both hits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Di {
    /// Nothing.
    #[default]
    None,
    /// It holds it here. The attacker faces right.
    Held(Vec2),
    /// It tries none and eight directions on each hit, and the attacker must have an answer to all.
    Best,
}

impl Di {
    fn sticks(self) -> Vec<Vec2> {
        const D: f32 = FRAC_1_SQRT_2;
        const ALL: [[f32; 2]; 9] =
            [[1., 0.], [-1., 0.], [D, -D], [-D, -D], [D, D], [-D, D], [0., -1.], [0., 1.], [0., 0.]];
        match self {
            Self::None => vec![Vec2::zeros()],
            Self::Held(stick) => vec![stick],
            Self::Best => ALL.map(Vec2::from).to_vec(),
        }
    }
}

/// What does this move combo into, at which percents, and from when does that kill?
#[derive(Clone)]
#[non_exhaustive]
pub struct Question<'a> {
    /// Its constants are the rules'.
    pub dump: &'a Dump,
    /// It faces right, and needs its skeleton and `main.pac`.
    pub attacker: &'a Fighter,
    /// The first hit. A throw comes after a grab, and an aerial out of a short hop.
    pub the_move: &'a Move,
    /// Of several, those that lack their files are left out.
    pub defenders: Vec<&'a Fighter>,
    /// Where it happens.
    pub stage: &'a Stage,
    /// The follow-up. By default every normal, aerial, special and grab is tried, and those that work are ranked.
    pub then: Option<&'a Move>,
    /// The defender's, before the first hit; 0 to 300 by default.
    pub percents: Percents,
    /// The attacker's percent, for rage.
    pub rage: Option<f32>,
    /// None by default.
    pub di: Di,
    /// Where the attacker stands; the stage's origin by default.
    pub at: Vec2,
    /// How far ahead of it the defender stands. By default, in the middle of the distances at which the move connects.
    pub distance: Option<f32>,
    /// What a scenario is to call the stage; by default the name that it shows.
    pub stage_name: Option<String>,
    /// The path of the attacker's rig file, for a scenario to name it by.
    pub attackers_file: Option<String>,
    /// The same for a single defender.
    pub defenders_file: Option<String>,
    /// How the percents are shared out.
    pub workers: Workers,
}

/// The combos. Its JSON is their rows.
#[derive(Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Answer<'a> {
    /// The move, the defender and the stage.
    #[serde(skip)]
    pub title: Phrase,
    /// By defender, and for each the best first.
    pub combos: Listing<Vec<Row>>,
    /// The run of the first row that has an example.
    #[serde(skip)]
    pub replay: Option<sim::Question<'a>>,
}

answer!(Answer<'_>, combos.notes);

/// What all the defenders' searches share.
struct Shared<'a> {
    rules: Rules,
    follow_ups: Vec<FollowUp<'a>>,
    sticks: Vec<Vec2>,
    atlas: Atlas,
}

impl<'a> Question<'a> {
    /// For every follow-up, with no DI and no rage.
    pub fn new(
        dump: &'a Dump,
        attacker: &'a Fighter,
        the_move: &'a Move,
        defenders: Vec<&'a Fighter>,
        stage: &'a Stage,
    ) -> Self {
        Self {
            dump,
            attacker,
            the_move,
            defenders,
            stage,
            then: None,
            percents: Percents::new(0, 300),
            rage: None,
            di: Di::None,
            at: Vec2::zeros(),
            distance: None,
            stage_name: None,
            attackers_file: None,
            defenders_file: None,
            workers: Workers::default(),
        }
    }

    /// Runs the search. The answer is the same for any number of threads.
    pub fn ask(&self) -> Result<Answer<'a>> {
        self.check()?;
        let mut rules = Rules::from_dump(self.dump)?;
        rules.di = true;
        rules.rage = true;
        let shared =
            Shared { rules, follow_ups: self.follow_ups()?, sticks: self.di.sticks(), atlas: Atlas::default() };

        let mut answer =
            Answer { title: self.title(), combos: Listing { rows: Vec::new(), notes: Notes::default() }, replay: None };
        answer.combos.notes.add(method_note());
        let mut errors = Vec::new();
        for (index, defender) in self.defenders.iter().enumerate() {
            if let Err(error) = self.add_defender(&mut answer, &shared, index, defender) {
                errors.push(error);
            }
        }
        if errors.len() == self.defenders.len() {
            return Err(most_telling(errors));
        }
        answer.combos.notes.merge(&losses(&errors));
        if answer.replay.is_none() {
            let text =
                say!("No follow-up is true at these percents.", "この蓄積ダメージの範囲で確定する追撃はありません。");
            answer.combos.notes.add(Note::info("no-combo", text));
        }
        Ok(answer)
    }

    fn check(&self) -> Result<()> {
        check_own_skeleton(self.attacker)?;
        if self.percents.from > self.percents.to || self.percents.to as f32 > MOST_PERCENT {
            return Err(Error::request(format!("the percents go from the lower to the higher, up to {MOST_PERCENT}")));
        }
        if let Di::Held(stick) = self.di {
            check_stick(stick)?;
        }
        if let Some(then) = self.then.filter(|then| Kind::of(then) == Kind::InHold) {
            return Err(
                Error::request(format!("{} needs a grab first", then.name)).hint("ask for the grab with --then grab")
            );
        }
        if let Some(then) = self.then
            && self.attacker.frame_data(then)?.startup().is_none()
        {
            return Err(Error::request(format!("{} has no hitbox or grab box, so it follows up nothing", then.name)));
        }
        Ok(())
    }

    fn follow_ups(&self) -> Result<Vec<FollowUp<'a>>> {
        // A pivot grab comes out of a turning run, which the world does not have.
        let is_tried = |the_move: &&Move| the_move.usual_motion() != "CatchTurn";
        let moves = match self.then {
            Some(then) => vec![then],
            None => self.attacker.whole_moves()?.iter().filter(is_tried).collect(),
        };
        moves.into_iter().map(|the_move| FollowUp::new(self.attacker, the_move)).collect()
    }

    fn add_defender(
        &self,
        answer: &mut Answer<'a>,
        shared: &Shared<'a>,
        index: usize,
        defender: &'a Fighter,
    ) -> Result<()> {
        let common = &shared.rules.common;
        let factors = Factors { staleness: 1.0, rage: common.rage(self.rage.unwrap_or(0.0)) };
        let matchup = Matchup {
            opening: Opening::find(self, defender, &shared.rules)?,
            atlas: &shared.atlas,
            judge: Judge { stage: self.stage, common, flyer: Flyer::of(defender)?, factors, sticks: &shared.sticks },
            follow_ups: &shared.follow_ups,
        };
        let percents: Vec<_> = (self.percents.from..=self.percents.to).collect();
        let batches = self.workers_for(index).map(percents.chunks(BATCH).collect(), |batch| matchup.outcomes(batch))?;
        let by_percent = batches.into_iter().collect::<Result<Vec<_>>>()?.concat();

        let mut rows = Vec::new();
        for (place, follow_up) in shared.follow_ups.iter().enumerate() {
            let outcomes: Vec<_> = by_percent.iter().map(|all| all.get(place).copied().unwrap_or_default()).collect();
            let row = Row::new(defender, follow_up.the_move, &outcomes, self.percents.from);
            if row.from.is_some() || self.then.is_some() {
                rows.push((row, follow_up));
            }
        }
        rows.order_by_key(|(row, _)| Reverse(row.worth()));
        answer.combos.notes.merge(&matchup.opening.world(0).notes());
        for (mut row, follow_up) in rows {
            answer.combos.notes.merge(&follow_up.notes);
            self.add_example(answer, &matchup, follow_up, &mut row)?;
            answer.combos.rows.push(row);
        }
        Ok(())
    }

    fn add_example(
        &self,
        answer: &mut Answer<'a>,
        matchup: &Matchup<'_, 'a>,
        follow_up: &FollowUp<'a>,
        row: &mut Row,
    ) -> Result<()> {
        let Some(percent) = row.middle_percent() else { return Ok(()) };
        let goal = if row.kills_from.is_some() { Goal::Kill } else { Goal::Hit };
        let Some(found) = matchup.example(follow_up, percent, goal)? else { return Ok(()) };
        let names = Names {
            stage: self.stage_name.as_deref().unwrap_or(&self.stage.name.en),
            attacker: self.attackers_file.as_deref().unwrap_or(self.attacker.name()),
            defender: self.defenders_file.as_deref().unwrap_or(&row.defender),
        };
        let mut run = example::replay(&matchup.opening, &found, percent);
        row.example = Some(Example::new(&matchup.opening, &found, &run, percent, &names));
        let first = self.the_move.label().unwrap_or_else(|| Phrase::same(&self.the_move.name));
        run.name = Some(Phrase::join([&first, &row.follow_ups_title], " → "));
        answer.replay.get_or_insert(run);
        Ok(())
    }

    /// Progress counts the batches of all the defenders together.
    fn workers_for(&self, defender: usize) -> Workers {
        let mut workers = self.workers.clone();
        if let Some(progress) = workers.progress.take() {
            let defenders = self.defenders.len();
            workers.progress = Some(Arc::new(move |done, each| progress(defender * each + done, defenders * each)));
        }
        workers
    }

    fn title(&self) -> Phrase {
        let attack = Phrase::join([&self.attacker.title(), &self.the_move.title()], ": ");
        let defender = match self.defenders[..] {
            [defender] => defender.title(),
            _ => say!("every fighter", "全ファイター"),
        };
        let di = match self.di {
            Di::None => say!("no DI", "ベクトル変更なし"),
            Di::Held(stick) => say!("DI {}, {}", "ベクトル変更 {}, {}", stick.x, stick.y),
            Di::Best => say!("the best DI", "最善のベクトル変更"),
        };
        let stage = &self.stage.name;
        Phrase {
            en: format!("{} against {} on {}, with {}", attack.en, defender.en, stage.en, di.en),
            ja: format!("{} 対 {} ({}、{})", attack.ja, defender.ja, stage.ja, di.ja),
        }
    }
}

fn method_note() -> Note {
    let text = say!(
        "A combo is true if it hits before the defender's air dodge, tech or shield protects it, and it kills if the KO comes in hitstun. The attacker's inputs are frame-perfect and it knows the DI. Left out: SDI, mashing, staleness, pummels, and escapes by a jump or a move.",
        "相手の空中回避・受け身・シールドが間に合う前に当たれば確定とし、ふっとび硬直中の撃墜だけを数えます。攻撃側の入力は最速で、相手のベクトル変更を知っているものとします。ヒットストップずらし・レバガチャ・ワンパターン相殺・つかみ攻撃・ジャンプやワザによる脱出は扱いません。"
    );
    Note::assumed("combo-model", text)
}
