//! The pictures of `ecb kill`: for a roster a bar chart, and for one defender its percents across the stage, or else each
//! blow's path at its kill percent.

use crate::analysis::kill::{Answer, Row};
use crate::base::diagnostic::{Error, Phrase, Result, say};
use crate::base::order::Order;
use crate::base::units::Vec2;
use crate::output::documents::knockback::blow_name;
use crate::output::picture::{BarsPage, ChartPage};
use crate::output::scene::Tag;
use crate::output::scene::chart::{Bars, Chart, Panel};
use crate::output::scene::launch::{self, Fan, Trail};
use crate::output::{Draw, Picture, PictureKind, View};

/// As many as there are colours.
const MOST_BLOWS: usize = 8;

fn trail(index: u8, blow: &Row) -> Option<Trail<'_>> {
    let label = Phrase::same(format!("{}%", blow.percent_in_hitstun?));
    let name =
        Phrase::join([&blow_name(blow.kind, blow.article.as_deref(), &blow.ids, blow.for_bystanders), &label], ": ");
    Some(Trail { tag: Tag::Series(index), name, points: &blow.path.points, hitstun: usize::MAX, label })
}

/// A line for each blow.
fn across_stage(answer: &Answer, blows: &[&Row]) -> Chart {
    let line = |blow: &&Row| {
        blow.across_stage.iter().filter_map(|place| Some(Vec2::new(place.at.x, place.percent? as f32))).collect()
    };
    let panel =
        Panel { x_label: "place_of_hit", y_label: "percent_in_hitstun", lines: blows.iter().map(line).collect() };
    let names = blows
        .iter()
        .map(|blow| blow_name(blow.kind, blow.article.as_deref(), &blow.ids, blow.for_bystanders))
        .collect();
    Chart { title: answer.title.clone(), names, panels: vec![panel], notes: answer.kills.notes.clone() }
}

impl Draw for Answer {
    fn draw(&self, picture: &Picture) -> Result<()> {
        let earliest = self.earliest();
        if earliest.iter().all(|blow| blow.percent_in_hitstun.is_none()) {
            return Err(
                Error::request("this move kills at no percent, so there is nothing to draw").hint("leave out -o")
            );
        }
        let caption = say!("kill percent in hitstun", "硬直中の撃墜%");
        if earliest.len() > 1 {
            let bar = |blow: &&Row| Some((blow.defenders_title.clone(), blow.percent_in_hitstun? as f32));
            let title = Phrase::join([&self.title, &caption], " · ");
            let bars = Bars { title, bars: earliest.iter().filter_map(bar).collect(), notes: self.kills.notes.clone() };
            return picture.still(&bars.title, &BarsPage::new(&bars, picture.lang));
        }
        let mut blows: Vec<_> = self.kills.rows.iter().filter(|blow| blow.percent_in_hitstun.is_some()).collect();
        blows.order_by_key(|blow| blow.percent_in_hitstun);
        blows.truncate(MOST_BLOWS);
        if picture.kind != PictureKind::Gif && blows.iter().all(|blow| !blow.across_stage.is_empty()) {
            return picture.still(&self.title, &ChartPage::new(&across_stage(self, &blows), picture.lang));
        }
        let trails = (0..).zip(blows).filter_map(|(index, blow)| trail(index, blow)).collect();
        let fan = Fan { caption, trails };
        let stage = Some(&self.stage);
        let scene = match picture.kind {
            PictureKind::Gif => launch::replay(&self.title, stage, &fan, &self.kills.notes, picture.lang),
            _ => launch::paths(&self.title, stage, &fan, &self.kills.notes, picture.lang),
        };
        picture.scene(&scene, &[View::Side])
    }
}
