//! Faults in a dump or mod, each with a stable code.

mod costumes;
mod fighter;
mod files;
mod finding;
mod mesh;
mod scripts;

use std::collections::HashSet;

use serde::Serialize;

pub(crate) use fighter::of_scripts;
pub use finding::{Code, Finding, Severity};

use super::{Listing, Workers, answer};
use crate::base::diagnostic::{Error, Note, Notes, Result, say};
use crate::base::order::Order;
use crate::import::dump::Dump;
use crate::model::fighter::Fighter;

/// What is wrong with these fighters, and with the files that all fighters share?
#[non_exhaustive]
pub struct Question<'a> {
    /// With any mods laid over it.
    pub dump: &'a Dump,
    /// Each is dropped when it is done.
    pub fighters: Vec<Fighter>,
    /// The same without the mods. The game has scripts that are never played, and this tells them from a mod's.
    pub original: Option<&'a Dump>,
    /// Leave out the findings that `original` has too.
    pub only_mod: bool,
    /// List each call to a missing script. Otherwise they are one finding, since the game itself has hundreds.
    pub every_call: bool,
    /// How the fighters are shared out.
    pub workers: Workers,
}

/// Everything that can be told from the files that are there.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Answer {
    /// Errors first.
    pub findings: Listing<Vec<Finding>>,
}

answer!(Answer, findings.notes);

impl Answer {
    /// How many of the findings are errors.
    pub fn errors(&self) -> usize {
        self.findings.rows.iter().filter(|finding| finding.severity == Severity::Error).count()
    }
}

/// What came of one fighter.
struct Checked {
    findings: Vec<Finding>,
    lacks_skeleton: bool,
}

impl<'a> Question<'a> {
    /// About these fighters of this dump, such as all of [`Dump::fighters`].
    pub fn new(dump: &'a Dump, fighters: Vec<Fighter>) -> Self {
        Self { dump, fighters, original: None, only_mod: false, every_call: false, workers: Workers::default() }
    }

    /// A damaged file is a finding, and no failure.
    pub fn ask(mut self) -> Result<Answer> {
        if self.only_mod && self.original.is_none() {
            return Err(Error::request("a mod's own findings cannot be told without the dump below it"));
        }
        let fighters = std::mem::take(&mut self.fighters);
        let names: Vec<_> = fighters.iter().map(|fighter| fighter.name().to_owned()).collect();
        let mut findings = self.brought_in(files::shared(self.dump), files::shared);
        let all = self.workers.map(fighters, |fighter| self.check_fighter(&fighter))?;

        let mut notes = Notes::default();
        let count = all.len();
        let lacking = all.iter().filter(|checked| checked.lacks_skeleton).count();
        if lacking > 0 {
            let text = say!(
                "{lacking} of the {count} fighters have no model.vbn, so their bone numbers and packs are not fully checked.",
                "{count} 体のうち {lacking} 体は model.vbn がないため、ボーン番号とパックを十分に検査していません。"
            );
            notes.add(Note::missing("not-checked", text));
        }

        findings.extend(all.into_iter().flat_map(|checked| checked.findings));
        let unused = self.brought_in(files::unused(self.dump, &names), |dump| files::unused(dump, &names));
        files::add_untold(&mut findings, unused);
        findings.order_by_key(|finding| finding.severity);
        if !self.every_call {
            sum_up_missing_scripts(&mut findings);
        }
        Ok(Answer { findings: Listing { rows: findings, notes } })
    }

    /// For `only_mod`, leaves out the findings that the same `check` makes of the original.
    fn brought_in(&self, mut findings: Vec<Finding>, check: impl FnOnce(&Dump) -> Vec<Finding>) -> Vec<Finding> {
        if let Some(original) = self.original
            && self.only_mod
            && !findings.is_empty()
        {
            let known: HashSet<_> = check(original).iter().map(Finding::unplaced).collect();
            findings.retain(|finding| !known.contains(&finding.unplaced()));
        }
        findings
    }

    fn check_fighter(&self, fighter: &Fighter) -> Checked {
        let original = self.original.map(|dump| dump.fighter_in(fighter.name()));
        let findings = fighter::findings(fighter, self.dump, original.as_ref());
        let check_in = |dump: &Dump| fighter::findings(&dump.fighter_in(fighter.name()), dump, None);
        Checked {
            findings: self.brought_in(findings, check_in),
            lacks_skeleton: fighter.body().is_err_and(|error| error.is_missing()),
        }
    }
}

/// Puts one finding at the end in place of all the calls to missing scripts.
fn sum_up_missing_scripts(findings: &mut Vec<Finding>) {
    let calls: Vec<_> = findings.extract_if(.., |finding| finding.code == Code::MissingScript).collect();
    let [first, _, ..] = &calls[..] else {
        findings.extend(calls);
        return;
    };
    let is_of_one_fighter = calls.iter().all(|call| call.fighter == first.fighter);
    let fighter = if is_of_one_fighter { first.fighter.as_deref() } else { None };
    let message = say!(
        "{} calls go to scripts that are not there; --all lists them.",
        "存在しないスクリプトの呼び出しが {} 件あります。--all で一覧できます。",
        calls.len()
    );
    findings.push(Finding::new(Code::MissingScript, fighter, message));
}
