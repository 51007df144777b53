//! Whole moves. Their figures are on the clock of the button press; their boxes stay with the scripts that make them.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::moves::{Performed, compare_reach};
use super::{Difference, Differences, Role, Rows, Sides, figures};
use crate::analysis::script::forms_of;
use crate::base::catalog::move_names;
use crate::base::diagnostic::{Phrase, Result, say};
use crate::base::order::Order;
use crate::model::fighter::{Fighter, Move, Variant};
use crate::play::script::FrameData;

/// One form of a whole move that both sides have.
pub(super) struct Form<'a> {
    pub moves: Sides<Performed<'a>>,
    pub data: Sides<FrameData>,
    /// The new side's plain form.
    plain: &'a Move,
}

impl<'a> Form<'a> {
    fn new(fighters: Sides<&'a Fighter>, plain: &'a Move, new: &'a Move) -> Result<Option<Self>> {
        let old_plain = new.slot().and_then(|slot| fighters.old.whole_move(slot));
        let Some(old_plain) = old_plain else { return Ok(None) };
        // The old side may lack the motions of a branch, whose new scripts then have rows of their own.
        let Ok(old) = fighters.old.variant(old_plain, &new.variant()) else { return Ok(None) };
        let data = Sides { old: fighters.old.frame_data(old)?, new: fighters.new.frame_data(new)? };
        let old = Performed { fighter: fighters.old, the_move: old };
        let new = Performed { fighter: fighters.new, the_move: new };
        Ok(Some(Self { moves: Sides { old, new }, data, plain }))
    }

    pub fn name(&self) -> &'a str {
        &self.moves.new.the_move.name
    }

    /// Its own name, and those of the scripts that it and its articles run on either side.
    pub fn names(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::from([self.name()]);
        for data in [&self.data.old, &self.data.new] {
            names.extend(data.parts.iter().map(|part| part.name.as_str()));
            names.extend(data.projectiles.iter().map(|shot| shot.article.as_str()));
        }
        names
    }

    fn rows(&self, has_changed_part: bool) -> Result<Vec<Difference>> {
        let mut found = Vec::new();
        let mut rows =
            Rows { all: &mut found, fighter: Some(self.moves.new.fighter.name()), the_move: Some(self.name()) };
        figures::compare(&mut rows, self.data.as_ref());
        // A projectile's range has a row of its own, and a normal of one motion has its reach from its script.
        let is_own_name = self.data.new.parts.iter().all(|part| part.name != self.name());
        if has_changed_part && is_own_name && !self.data.new.boxes.is_empty() && self.data.new.projectiles.is_empty() {
            compare_reach(&mut rows, self.moves)?;
        }
        Ok(found)
    }
}

/// The forms that a frame-data page shows, but for the branches of normals that are one script.
fn listed_forms<'a>(fighter: &'a Fighter, plain: &'a Move) -> Result<Vec<&'a Move>> {
    let is_special = plain.slot().is_some_and(|slot| slot.is_special());
    let has_parts = |form: &Move| form.whole.as_ref().is_some_and(|whole| whole.parts.len() > 1);
    let mut forms = forms_of(fighter, plain)?;
    forms.retain(|form| *form == plain || is_special || has_parts(form));
    Ok(forms)
}

/// The whole moves to compare: all of them, or `only` one. A script is a whole move if an input plays it alone.
pub(super) fn forms<'a>(fighters: Sides<&'a Fighter>, only: Option<&'a Move>) -> Result<Vec<Form<'a>>> {
    let mut all = Vec::new();
    for plain in fighters.new.whole_moves()? {
        let wanted = match only {
            None => listed_forms(fighters.new, plain)?,
            Some(only) if only.slot() == plain.slot() => vec![only],
            Some(only) if only.name == plain.name => vec![plain],
            Some(_) => continue,
        };
        for form in wanted {
            all.extend(Form::new(fighters, plain, form)?);
        }
    }
    Ok(all)
}

fn say_the_same(a: &[Difference], b: &[Difference]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.field == b.field && a.old == b.old && a.new == b.new)
}

/// Adds the rows of the forms to those of the scripts. A form that changed just as the plain one did is not repeated.
pub(super) fn compare(all: &mut Differences, forms: &[Form]) -> Result<()> {
    for of_input in forms.chunk_by(|a, b| a.plain == b.plain) {
        let mut of_first = None;
        for form in of_input {
            let names = form.names();
            let has_changed_part =
                all.rows.iter().any(|row| row.the_move.as_deref().is_some_and(|name| names.contains(name)));
            let mut rows = form.rows(has_changed_part)?;
            match &of_first {
                None => of_first = Some(rows.clone()),
                Some(first) if say_the_same(first, &rows) => continue,
                Some(_) => {}
            }
            rows.retain(|row| !all.rows.iter().any(|told| told.field == row.field && told.the_move == row.the_move));
            if !rows.is_empty() {
                all.rows.extend(rows);
                all.notes.merge(&form.data.old.notes);
                all.notes.merge(&form.data.new.notes);
            }
        }
    }
    Ok(())
}

/// Where a script or a form is listed, by places among the forms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// That of the first form of its input.
    input: usize,
    /// That of the first form that is it or runs it.
    form: usize,
    is_part: bool,
}

fn places<'a>(forms: &'a [Form]) -> HashMap<&'a str, Place> {
    let mut places = HashMap::new();
    let mut input = 0;
    for (index, form) in forms.iter().enumerate() {
        if form.plain != forms[input].plain {
            input = index;
        }
        for name in form.names() {
            places.entry(name).or_insert(Place { input, form: index, is_part: name != form.name() });
        }
    }
    places
}

/// What sets a form apart from the plain one, if anything does.
fn form_words(variant: &Variant) -> Option<Phrase> {
    let mut words = Vec::new();
    if variant.custom > 1 {
        words.push(say!("custom {}", "カスタム {}", variant.custom));
    }
    if let Some(branch) = &variant.branch {
        words.push(move_names::branch(branch));
    }
    if variant.air {
        words.push(move_names::branch("air"));
    }
    if variant.charge > 0 {
        words.push(say!("charged", "溜め"));
    }
    if words.is_empty() { None } else { Some(Phrase::join(&words, ", ")) }
}

fn role_in_form(name: &str, place: Place, forms: &[Form]) -> Role {
    let form = &forms[place.form];
    let data = &form.data.new;
    let has_box = |first: usize, last: usize| data.boxes.iter().any(|run| (first..=last).contains(&run.span.first));
    let mut hitting =
        data.parts.iter().filter(|part| has_box(part.first.unwrap_or(1), part.last.unwrap_or(usize::MAX)));
    let is_only_hitter = data.projectiles.is_empty() && hitting.all(|part| part.name == name);
    Role {
        title: form.plain.title(),
        form: form_words(&form.moves.new.the_move.variant()),
        forms: forms.iter().filter(|form| form.names().contains(name)).map(|form| form.name().to_owned()).collect(),
        is_part: place.is_part,
        is_one_of_several: place.is_part && !is_only_hitter,
        is_minor: false,
    }
}

/// `script` is `None` if the fighter no longer has it.
fn role_alone(name: &str, script: Option<&Move>) -> Role {
    let title = script.map_or_else(|| Phrase::same(name), Move::title);
    Role { title, is_minor: script.and_then(Move::label).is_none(), ..Role::default() }
}

/// Says of each row which whole move it is part of, and brings the rows of each together where its first script is.
/// The fighter's own values come first, and the moves that it no longer has last.
pub(super) fn gather(rows: &mut [Difference], forms: &[Form], fighter: &Fighter) -> Result<()> {
    let scripts = fighter.all_moves()?;
    let listed: HashMap<_, _> = scripts.iter().enumerate().map(|(index, script)| (&*script.name, index)).collect();
    let places = places(forms);
    let mut roles = HashMap::new();
    for row in rows.iter_mut() {
        let Some(name) = &row.the_move else { continue };
        let place = places.get(&**name).copied();
        let role = || match place {
            Some(place) => role_in_form(name, place, forms),
            None => role_alone(name, listed.get(&**name).map(|index| scripts[*index])),
        };
        row.role = Arc::clone(roles.entry(name.clone()).or_insert_with(|| Arc::new(role())));
        row.part_of = place.map(|place| forms[place.form].plain.name.clone()).filter(|plain| plain != name);
    }
    rows.order_by_key(|row| {
        let name = row.the_move.clone()?;
        let place = places.get(&*name).copied();
        let own = listed.get(&*name).copied().unwrap_or(usize::MAX);
        let of_input = place.map(|place| {
            let first_script = forms[place.input].data.new.parts.iter().find_map(|part| listed.get(&*part.name));
            first_script.copied().unwrap_or(usize::MAX)
        });
        Some((of_input.unwrap_or(own), place, own, name, row.field.rank()))
    });
    Ok(())
}
