//! The site's first page: every fighter's portrait, then the rankings.

use maud::html;

use super::address::{self, link};
use super::doubts::Footnotes;
use super::markup::{heading, notes, text};
use super::rankings;
use super::shell::{Page, Section};
use super::site::Summary;
use crate::base::diagnostic::{Notes, Result, fold, say};
use crate::base::order::Order;

pub fn page(all: &[Summary], faults: &Notes) -> Result<Page> {
    let mut footnotes = Footnotes::default();
    let tabs = rankings::tabs(all, &mut footnotes);
    let mut by_name: Vec<_> = all.iter().collect();
    by_name.order_by_key(|fighter| fold(&fighter.title.en));
    let body = html! {
        nav.roster {
            @for fighter in by_name {
                a href=(link(&address::of_fighter(&fighter.name))) {
                    (fighter.portrait.markup(""))
                    b { (text(&fighter.title)) }
                }
            }
        }
        (Section::new("rankings", say!("Rankings", "ランキング"), tabs))
        (Section::new("notes", heading("notes"), html! { (footnotes) }))
        (Section::new("faults", say!("What could not be shown", "表示できなかったもの"), notes(faults)?).folded())
    };
    Ok(Page { title: say!("Frame data", "フレームデータ"), body, ..Page::default() })
}
