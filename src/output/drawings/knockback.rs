//! The picture of `ecb knockback`: the path of the throw, or else of the strongest blow, for each stick.

use crate::analysis::knockback::{Answer, BlowKind, Row};
use crate::base::diagnostic::{Error, Note, Phrase, Result, say};
use crate::base::units::{Vec2, rounded};
use crate::output::documents::knockback::blow_name;
use crate::output::scene::Tag;
use crate::output::scene::launch::{self, Fan, Trail};
use crate::output::{Draw, Picture, PictureKind, View};

fn stick_name(stick: [f32; 2]) -> Phrase {
    let stick = Vec2::from(stick);
    let eighths = stick.y.atan2(stick.x) / std::f32::consts::FRAC_PI_4;
    let is_full = (stick.norm() - 1.0).abs() < 0.02 && (eighths - eighths.round()).abs() < 0.01;
    match (eighths.round() as i32).rem_euclid(8) {
        _ if stick == Vec2::zeros() => say!("no DI", "入力なし"),
        _ if !is_full => Phrase::same(format!("{}, {}", rounded(stick.x, 2), rounded(stick.y, 2))),
        0 => say!("right", "右"),
        1 => say!("up right", "右上"),
        2 => say!("up", "上"),
        3 => say!("up left", "左上"),
        4 => say!("left", "左"),
        5 => say!("down left", "左下"),
        6 => say!("down", "下"),
        _ => say!("down right", "右下"),
    }
}

/// The rows of one blow. A stick that changes nothing is not drawn over the first.
fn fan(rows: &[Row]) -> Fan<'_> {
    let first = &rows[0];
    let mut trails = Vec::new();
    let mut colors = 0..=u8::MAX;
    for (index, row) in rows.iter().enumerate() {
        // The floor's look is a bold black line.
        let tag = if row.stick == [0.0; 2] { Tag::Floor } else { Tag::Series(colors.next().unwrap_or(0)) };
        if index > 0 && row.path.points == first.path.points {
            continue;
        }
        let is_ko = row.path.ko_frame.is_some_and(|frame| frame <= row.hitstun);
        let label = if is_ko { say!("KO", "撃墜") } else { Phrase::default() };
        trails.push(Trail { tag, name: stick_name(row.stick), points: &row.path.points, hitstun: row.hitstun, label });
    }
    let damage = rounded(first.damage, 2);
    let knockback = rounded(first.knockback, 1);
    let figures = say!("{damage}%, knockback {knockback}", "{damage}%、ふっとび値 {knockback}");
    Fan {
        caption: Phrase::join(
            [&blow_name(first.kind, first.article.as_deref(), &first.ids, first.for_bystanders), &figures],
            ": ",
        ),
        trails,
    }
}

impl Draw for Answer<'_> {
    fn draw(&self, picture: &Picture) -> Result<()> {
        let mut blows: Vec<_> = self.launches.rows.chunks(self.sticks.max(1)).collect();
        blows.retain(|rows| !rows[0].path.points.is_empty());
        let all = blows.len();
        // A throw's boxes are often for bystanders, and may launch the other way.
        let is_throw = |rows: &&[Row]| rows[0].kind == BlowKind::Throw;
        if blows.iter().any(is_throw) {
            blows.retain(is_throw);
        }
        let Some(strongest) = blows.iter().rev().max_by(|a, b| a[0].knockback.total_cmp(&b[0].knockback)) else {
            return Err(Error::request("no blow of this move has a path to draw"));
        };
        let mut notes = self.launches.notes.clone();
        notes.add(launch::note());
        if blows.len() < all {
            let text = say!(
                "This is the throw itself; choose one of its boxes with --frame.",
                "投げそのものの軌道です。攻撃判定は --frame で選べます。"
            );
            notes.add(Note::info("throw-drawn", text));
        } else if all > 1 {
            let text = say!(
                "This is the strongest of {all} blows; choose another with --id or --frame.",
                "{all} 種類の判定のうち最も強いものです。他は --id や --frame で選べます。"
            );
            notes.add(Note::info("strongest-drawn", text));
        }
        let fan = fan(strongest);
        let scene = match picture.kind {
            PictureKind::Gif => launch::replay(&self.title, self.stage, &fan, &notes, picture.lang),
            _ => launch::paths(&self.title, self.stage, &fan, &notes, picture.lang),
        };
        picture.scene(&scene, &[View::Side])
    }
}
