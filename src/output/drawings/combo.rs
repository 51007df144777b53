//! The pictures of `ecb combo`: the best combo as a replay, or the percents of each as a chart.

use crate::analysis::combo::{Answer, Percents, Row};
use crate::base::diagnostic::{Error, Phrase, Result, say};
use crate::base::order::Order;
use crate::output::picture::{Band, BandRow, Bands, BandsPage};
use crate::output::scene::Tag;
use crate::output::{Draw, Picture, PictureKind};

const HITS: Tag = Tag::Series(0);
const KILLS: Tag = Tag::Series(1);

/// Each whole percent is one unit wide, from its own mark.
fn bands(combo: &Row, name: Phrase) -> BandRow {
    let remark = match (combo.from.zip(combo.to), combo.kills_from.zip(combo.kills_to)) {
        (_, Some((from, to))) => say!("kills at {from}–{to}%", "{from}–{to}% で撃墜"),
        (Some((from, to)), None) => Phrase::same(format!("{from}–{to}%")),
        (None, None) => say!("never true", "確定しない"),
    };
    let mut row = BandRow { name, bands: Vec::new(), remark };
    for percent in combo.ranges.iter().flat_map(|run| run.from..=run.to) {
        let kills = |run: &Percents| (run.from..=run.to).contains(&percent);
        let tag = if combo.kill_ranges.iter().any(kills) { KILLS } else { HITS };
        row.add(Band { from: percent as f32, to: percent as f32 + 1.0, tag });
    }
    row
}

impl Answer<'_> {
    fn chart(&self) -> Bands {
        let mut combos: Vec<_> = self.combos.rows.iter().collect();
        let is_one_follow_up = combos.iter().all(|combo| combo.then == combos[0].then);
        let is_roster = self.has_several_defenders();
        let name = |combo: &Row| match (is_roster, is_one_follow_up) {
            (false, _) => combo.follow_ups_title.clone(),
            (true, true) => combo.defenders_title.clone(),
            (true, false) => Phrase::join([&combo.defenders_title, &combo.follow_ups_title], ": "),
        };
        let mut title = self.title.clone();
        if is_roster && is_one_follow_up {
            title = Phrase::join([&title, &combos[0].follow_ups_title], " → ");
            combos.order_by_key(|combo| (combo.kills_from.unwrap_or(usize::MAX), combo.to));
        }
        Bands {
            title,
            rows: combos.iter().map(|combo| bands(combo, name(combo))).collect(),
            axis: say!("the defender's percent before the first hit", "初段を当てる前の相手の蓄積ダメージ"),
            marked: None,
            legend: vec![(HITS, say!("true combo", "確定")), (KILLS, say!("true, and kills", "確定して撃墜"))],
            notes: self.combos.notes.clone(),
        }
    }
}

impl Draw for Answer<'_> {
    fn draw(&self, picture: &Picture) -> Result<()> {
        let Some(replay) = &self.replay else {
            return Err(Error::request("no follow-up is true at these percents, so there is nothing to draw")
                .hint("try other percents or another DI, or leave out -o"));
        };
        if matches!(picture.kind, PictureKind::Png | PictureKind::Svg) {
            let chart = self.chart();
            return picture.still(&chart.title, &BandsPage::new(&chart, picture.lang));
        }
        let mut run = replay.clone().ask()?;
        run.notes.merge(&self.combos.notes);
        run.draw(picture)
    }
}
