//! What a defender can do after it has shielded a move: how soon each option hits, and whether it reaches.

mod blow;
mod defence;
mod exchange;
mod notes;
mod options;
mod reply;
mod swing;

use serde::{Serialize, Serializer};

#[cfg(feature = "plot")]
pub(crate) use defence::STEP;
pub use defence::{Defence, Outcome, Spacing, Verdict};
pub use options::{Choice, Margin, Margins, Options};

pub use super::knockback::Queue;
use super::{Workers, answer, losses, most_telling};
use crate::base::diagnostic::{Error, Notes, Phrase, Result, say};
use crate::base::order::Order;
use crate::base::units::Facing;
use crate::import::dump::Dump;
use crate::model::fighter::{Fighter, Move};
use crate::model::params::Common;
use crate::play::script::Choices;
use crate::play::sim::movement::Movement;
use crate::play::sim::push::{Lengthening, PushRule};
use crate::play::sim::shield::{Guard, Meeting};
use blow::{Blocked, Lag};
use defence::Posed;
use exchange::Pairing;
use reply::Reply;
use swing::Swing;

/// No aerial stays in the air for longer.
const MOST_LATE: usize = 200;

/// Is a move safe on shield? The margins need no skeleton; reach needs those of both fighters.
#[derive(Clone)]
#[non_exhaustive]
pub struct Question<'a> {
    /// It gives the constants of shields and of push-out.
    pub dump: &'a Dump,
    /// It starts at x = 0.
    pub attacker: &'a Fighter,
    /// One of the attacker's. A back air is done with its back to the defender.
    pub the_move: &'a Move,
    /// Each is tried alone. One that lacks its params is left out, with a note.
    pub defenders: Vec<&'a Fighter>,
    /// Between the two positions as the move begins. By default they stand as close as push-out lets them.
    pub distance: Option<f32>,
    /// The shield is a perfect one.
    pub perfect: bool,
    /// Frames from an aerial's hit to its landing.
    pub late: usize,
    /// The attacker's last hits, which switches staling on.
    pub queue: Option<Queue>,
    /// As in [`PlayOptions`](crate::PlayOptions).
    pub branches: Vec<(String, bool)>,
    /// How the defenders are shared out.
    pub workers: Workers,
}

/// Each defender's options. Its JSON is a row for each defender and option.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The move and the defender.
    pub title: Phrase,
    /// None if a shield blocks nothing of the move.
    pub defences: Vec<Defence>,
    /// What they rest on.
    pub notes: Notes,
}

answer!(Answer, notes);

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    outcome: &'a Outcome,
    #[serde(flatten)]
    defence: &'a Defence,
    notes: &'a [&'static str],
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let notes = &Notes::codes(&self.notes);
        let rows = self
            .defences
            .iter()
            .flat_map(|defence| defence.options.iter().map(move |outcome| Row { outcome, defence, notes }));
        serializer.collect_seq(rows)
    }
}

/// What every defender meets.
struct Attack {
    strongest: Blocked,
    lag: Lag,
    swing: Result<Swing>,
    meeting: Meeting,
    common: Common,
    push: PushRule,
}

/// One defender's part of the answer.
struct Share {
    defence: Defence,
    notes: Notes,
    /// The missing file for want of which its reach is not known.
    unposed: Option<Error>,
}

impl<'a> Question<'a> {
    /// On a plain shield, from as close as the two can stand.
    pub fn new(dump: &'a Dump, attacker: &'a Fighter, the_move: &'a Move, defenders: Vec<&'a Fighter>) -> Self {
        Self {
            dump,
            attacker,
            the_move,
            defenders,
            distance: None,
            perfect: false,
            late: 0,
            queue: None,
            branches: Vec::new(),
            workers: Workers::default(),
        }
    }

    /// It fails if not one defender has its params.
    pub fn ask(&self) -> Result<Answer> {
        if self.distance.is_some_and(|distance| !(0.0..=1e6).contains(&distance)) {
            return Err(Error::request("the distance must be 0 or more"));
        }
        if self.late > MOST_LATE {
            return Err(Error::request(format!("an aerial lands at most {MOST_LATE} frames after its hit")));
        }
        let mut answer = Answer { title: self.title(), defences: Vec::new(), notes: Notes::default() };
        let Some(attack) = self.attack(&mut answer.notes)? else {
            answer.notes.add(notes::unblockable(self.the_move));
            return Ok(answer);
        };
        let mut errors = Vec::new();
        let mut unposed = Vec::new();
        for share in self.workers.map(self.defenders.clone(), |defender| self.share(&attack, defender))? {
            match share {
                Ok(share) => {
                    answer.defences.push(share.defence);
                    answer.notes.merge(&share.notes);
                    unposed.extend(share.unposed);
                }
                Err(error) => errors.push(error),
            }
        }
        if answer.defences.is_empty() {
            return Err(most_telling(errors));
        }
        answer.notes.merge(&losses(&errors));
        answer.notes.extend(unposed.first().map(|error| notes::unposed(unposed.len(), error)));
        Ok(answer)
    }

    /// `None` if a shield blocks nothing of it.
    fn attack(&self, notes: &mut Notes) -> Result<Option<Attack>> {
        let timeline = self.attacker.timeline(self.the_move, &Choices(self.branches.clone()), true)?;
        let data = self.attacker.frame_data_of(self.the_move, &timeline)?;
        let common = self.dump.common(notes)?;
        let staleness = Queue::factor(self.queue, self.dump, notes)?;
        let meeting = Meeting { staleness, is_projectile: false, is_perfect: self.perfect };
        let name = self.the_move.usual_motion();
        let holds_target = name == "CatchAttack" || name.starts_with("Throw");
        let Some(strongest) = Blocked::strongest(&data, meeting, &common).filter(|_| !holds_target) else {
            return Ok(None);
        };
        notes.merge(&data.notes);

        // It comes down on the shield, so a plain landing is a heavy one.
        let plain_lag =
            self.attacker.attributes().ok().map(|attributes| Movement::new(attributes).heavy_landing_frames);
        let lag = Lag::of(&data, plain_lag, self.late).unwrap_or_else(|| {
            notes.add(notes::no_faf(self.the_move, timeline.length()));
            Lag::Until(timeline.length() + 1)
        });
        if matches!(lag, Lag::Landing(_)) {
            notes.add(notes::landing(self.late));
        }
        let swing = Swing::new(self.attacker, self.the_move, &self.branches, lag.clone(), notes);
        Ok(Some(Attack { strongest, lag, swing, meeting, common, push: PushRule::from_dump(self.dump)? }))
    }

    fn share(&self, attack: &Attack, defender: &Fighter) -> Result<Share> {
        let mut options = Options::of(defender)?;
        options.choices.order_by_key(|choice| choice.first_frame(self.perfect));
        let mut notes = options.notes.clone();
        let (posed, unposed) = match self.posed(attack, defender, &options, &mut notes) {
            Ok(posed) => (posed.defence(self.distance, attack.strongest), None),
            Err(error) if error.is_missing() => (None, Some(error)),
            Err(error) => return Err(error),
        };
        let defence =
            posed.unwrap_or_else(|| Defence::timed(defender, &options, attack.strongest, &attack.lag, self.perfect));
        if let (Some(false), Some(distance)) = (defence.blocked, defence.distance) {
            notes.add(notes::missed(defender.name(), distance));
        }
        Ok(Share { defence, notes, unposed })
    }

    fn posed<'p>(
        &self,
        attack: &'p Attack,
        defender: &'p Fighter,
        options: &'p Options,
        notes: &mut Notes,
    ) -> Result<Posed<'p>> {
        let swing = attack.swing.as_ref().map_err(Clone::clone)?;
        // A missing skeleton says more than the unknown clip that follows from it.
        defender.body()?;
        let common = &attack.common;
        let guard = Guard::of(defender, Facing::Left, common.shield_health, common, notes)?;
        let pairing = Pairing {
            swing,
            guards_area: Lengthening::of(defender, notes)?.area(guard.frame.ecb.extent(), Facing::Left),
            guard,
            guards_traction: defender.attributes()?.ground_friction.max(0.0),
            meeting: attack.meeting,
            common,
            push: &attack.push,
        };
        notes.add(notes::model());
        let replies =
            options.choices.iter().map(|choice| Reply::new(defender, choice, notes)).collect::<Result<_>>()?;
        Ok(Posed { defender, pairing, options, replies })
    }

    fn title(&self) -> Phrase {
        let attack = Phrase::join([&self.attacker.title(), &self.the_move.title()], ": ");
        let defender = match self.defenders[..] {
            [defender] => defender.title(),
            _ => say!("each fighter", "各ファイター"),
        };
        let shield = if self.perfect {
            say!("perfect shield", "ジャストシールド")
        } else {
            say!("shield", "シールド")
        };
        Phrase {
            en: format!("{} on the {} of {}", attack.en, shield.en, defender.en),
            ja: format!("{} 対 {}の{}", attack.ja, defender.ja, shield.ja),
        }
    }
}
