//! The picture of `ecb push FIGHTER all`: a bar for each resting gap, the widest first.

use crate::analysis::push::Roster;
use crate::base::diagnostic::{Phrase, Result, say};
use crate::base::order::Order;
use crate::output::picture::BarsPage;
use crate::output::scene::chart::Bars;
use crate::output::{Draw, Picture};

impl Draw for Roster {
    fn draw(&self, picture: &Picture) -> Result<()> {
        let mut bars = Vec::new();
        for (rest, title) in self.summary.iter().zip(&self.rival_titles) {
            if let Some(gap) = rest.resting_gap {
                bars.push((title.clone(), gap));
            }
        }
        bars.order_by(|(_, one), (_, other)| other.total_cmp(one));
        let title = Phrase::join([&self.title, &say!("resting gap", "静止時の間隔")], ": ");
        let bars = Bars { title, bars, notes: self.notes.clone() };
        picture.still(&bars.title, &BarsPage::new(&bars, picture.lang))
    }
}
