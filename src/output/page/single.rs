//! A page that holds its own style and script, and loads nothing.

use std::io::Write;

use maud::{Markup, PreEscaped, html};

use super::viewer::{self, Cast, Show};
use super::{STYLE, doubts, markup};
use crate::base::diagnostic::{Lang, Note, Notes, Phrase, Result};
use crate::output::Picture;
use crate::output::scene::Film;
use crate::output::table::escape::printable;

/// All that comes before the body. It leaves `main` open.
fn opening(title: &Phrase, lang: Lang) -> Markup {
    html! {
        (markup::head(title, None, lang))
        style { (PreEscaped(STYLE)) }
        main;
        h1 { (printable(title.get(lang))) }
    }
}

fn closing(script: &'static str) -> Markup {
    html! {
        (PreEscaped("</main>"))
        @if !script.is_empty() {
            script { (PreEscaped(script)) }
        }
        (PreEscaped("</html>\n"))
    }
}

pub fn page(title: &Phrase, body: Markup, script: &'static str, lang: Lang) -> Markup {
    html! { (opening(title, lang)) (body) (closing(script)) }
}

/// A page round a viewer, which is written as its shots come.
pub struct ViewerPage<'a> {
    out: &'a mut dyn Write,
    lang: Lang,
    cast: Cast,
}

impl<'a> ViewerPage<'a> {
    /// `intro` goes between the title and the viewer.
    pub fn begin(title: &Phrase, intro: Markup, lang: Lang, out: &'a mut dyn Write) -> Result<Self> {
        let start = html! {
            (opening(title, lang))
            style { (PreEscaped(viewer::STYLE)) }
            (intro)
            div.viewer;
        };
        out.write_all(start.0.as_bytes())?;
        Ok(Self { out, lang, cast: Cast::default() })
    }

    pub fn add(&mut self, show: &Show) -> Result<()> {
        show.write(&mut self.cast, self.out)
    }

    /// `below` goes between the viewer and the notes, which those of the bodies join.
    pub fn finish(self, below: Markup, notes: &[Note]) -> Result<()> {
        let mut notes: Notes = notes.iter().cloned().collect();
        notes.merge(&self.cast.notes());
        let rest = html! {
            (PreEscaped("</div>"))
            (below)
            (doubts::list(&notes, self.lang))
            @for script in self.cast.scripts() {
                script { (PreEscaped(script?)) }
            }
            (closing(viewer::SCRIPT))
        };
        Ok(self.out.write_all(rest.0.as_bytes())?)
    }
}

/// A page of one show.
pub fn write_show(show: &Show, below: Markup, lang: Lang, out: &mut dyn Write) -> Result<()> {
    let setting = &show.film.setting;
    let mut page = ViewerPage::begin(&setting.title, Markup::default(), lang, out)?;
    page.add(show)?;
    page.finish(below, &setting.notes)
}

/// A film with nothing beside it.
pub fn write_replay(film: &Film, picture: &Picture, out: &mut dyn Write) -> Result<()> {
    let show = Show { view: picture.first_view(), ..Show::new(film) };
    write_show(&show, Markup::default(), picture.lang, out)
}
