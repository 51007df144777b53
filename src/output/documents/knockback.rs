//! Launches.

use crate::analysis::knockback::{self, Answer, BlowKind};
use crate::analysis::sim::{Status, StatusKind};
use crate::base::catalog::words;
use crate::base::diagnostic::{Phrase, Result, say};
use crate::base::units::rounded;
use crate::output::print::Tabulate;
use crate::output::table::{Cell, Document, Format, Row, Table, row};

const FOR_PROGRAMS: &str = "kind article ids frames stick:x,y damage knockback script_angle angle launch_speed tumble \
    hitlag hitstun airdodge_frame aerial_frame shieldstun shield_hitlag shield_damage end:x,y ko ko_frame \
    landing_frame status status_frames for_bystanders";
const FOR_PEOPLE: &str = "blow frames stick damage knockback angle launch_speed tumble hitlag hitstun airdodge_frame \
    aerial_frame shieldstun end outcome";

/// As in "box 0, 1", "throw" or "fireball/Regular 0".
pub fn blow_name(kind: BlowKind, article: Option<&str>, ids: &[i32], for_bystanders: bool) -> Phrase {
    let ids = ids.iter().map(i32::to_string).collect::<Vec<_>>().join(", ");
    let name = match (kind, article) {
        (BlowKind::Throw, _) => words::phrase("throw"),
        (BlowKind::Hitbox, Some(article)) => Phrase::same(format!("{article} {ids}")),
        (BlowKind::Hitbox, None) => say!("box {ids}", "判定 {ids}"),
    };
    if for_bystanders { Phrase::join([&name, &bystanders_mark()], " ") } else { name }
}

pub fn bystanders_mark() -> Phrase {
    say!("(bystanders)", "(巻き込み)")
}

pub fn stick_cell(stick: [f32; 2]) -> Cell {
    Cell::stored(&stick.map(|axis| rounded(axis, 2) as f32))
}

fn status_word(status: Status) -> &'static str {
    match status.kind {
        StatusKind::Sleep => "sleep",
        StatusKind::Bury => "bury",
        StatusKind::Paralysis => "paralysis",
    }
}

/// What comes of a launch, in a few words.
pub fn outcome(launch: &knockback::Row) -> Phrase {
    let mut parts = Vec::new();
    if let Some(status) = launch.status {
        let Phrase { en, ja } = words::phrase(status_word(status));
        parts.push(say!("{en} for {} frames", "{ja} {}F", status.frames));
    }
    if let Some(frame) = launch.path.landing_frame {
        parts.push(say!("lands on {frame}", "{frame}F に着地"));
    }
    if let (Some(line), Some(frame)) = (launch.path.ko, launch.path.ko_frame) {
        let Phrase { en, ja } = words::phrase(line.word());
        parts.push(if frame <= launch.hitstun {
            say!("KO ({en}) on {frame}", "{frame}F に撃墜 ({ja})")
        } else {
            say!("carried out ({en}) on {frame}", "硬直後の {frame}F に場外 ({ja})")
        });
    }
    Phrase::join(&parts, ", ")
}

fn for_programs(launch: &knockback::Row) -> Row {
    row![
        Cell::Word(launch.kind.word()),
        launch.article.as_ref(),
        Cell::list(launch.ids.iter().copied()),
        launch.frames,
        Cell::list(launch.stick),
        Cell::Stored(launch.damage),
        launch.knockback,
        launch.script_angle,
        launch.angle,
        launch.launch_speed,
        launch.tumble,
        launch.hitlag,
        launch.hitstun,
        launch.airdodge_frame,
        launch.aerial_frame,
        launch.shieldstun,
        launch.shield_hitlag,
        launch.shield_damage,
        launch.end.map(Cell::list),
        launch.path.ko.map(|line| Cell::Word(line.word())),
        launch.path.ko_frame,
        launch.path.landing_frame,
        launch.status.map(|status| Cell::Word(status_word(status))),
        launch.status.map(|status| status.frames),
        launch.for_bystanders,
    ]
}

fn for_people(launch: &knockback::Row) -> Row {
    row![
        blow_name(launch.kind, launch.article.as_deref(), &launch.ids, launch.for_bystanders),
        launch.frames,
        stick_cell(launch.stick),
        Cell::Stored(rounded(launch.damage, 2) as f32),
        Cell::Figure(launch.knockback, 1),
        launch.angle.map(|angle| Cell::Figure(angle, 1)),
        launch.launch_speed,
        launch.tumble,
        launch.hitlag,
        launch.hitstun,
        launch.airdodge_frame,
        launch.aerial_frame,
        launch.shieldstun,
        launch.end.map(|end| Cell::list(end.map(|axis| Cell::Figure(axis, 1)))),
        outcome(launch),
    ]
}

impl Tabulate for Answer<'_> {
    const IS_BARE_ARRAY: bool = true;

    fn document(&self, format: Format) -> Result<Document<'_>> {
        let rows = &self.launches.rows;
        let table = if format.is_data() {
            Table::new("launches", FOR_PROGRAMS, rows.iter().map(for_programs))
        } else {
            let has_sticks = rows.iter().any(|launch| launch.stick != [0.0; 2]);
            let has_outcomes = rows.iter().any(|launch| !outcome(launch).en.is_empty());
            Table::new("launches", FOR_PEOPLE, rows.iter().map(for_people)).keeping(|key| match key {
                "stick" => has_sticks,
                "outcome" => has_outcomes,
                _ => true,
            })
        };
        Ok(Document::titled(self.title.clone()).table(table))
    }
}
