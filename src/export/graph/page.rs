//! The body of the page that browses a graph. Its script only moves, shows and lights what is drawn here.

use serde_json::{Value, json};

use super::{Diagram, Sheet};
use crate::behavior::model::{EventId, Flags, State, Transition};
use crate::catalog::words::phrase;
use crate::diagnostic::{Lang, Phrase};
use crate::table::escape::{html, printable};
use crate::units::rounded;

pub const SCRIPT: &str = include_str!("../../../data/web/graph.js");
const STYLE: &str = include_str!("../../../data/web/graph.css");

/// The keys of the words that the script shows.
const WORDS: &str = "any_state clips comes_from global_wildcard goes_to machines_inside matches no_match on_enter on_exit \
    priority search_hint states used_in wildcards";

/// Both languages; the style shows the one that the page is set to.
fn both(text: &Phrase) -> String {
    format!("<span lang=\"en\">{}</span><span lang=\"ja\">{}</span>", html(&text.en), html(&text.ja))
}

fn button(id: &str) -> String {
    format!("<button id=\"{id}\" type=\"button\">{}</button>", both(&phrase(id)))
}

fn items(lines: impl IntoIterator<Item = Phrase>) -> String {
    lines.into_iter().map(|line| format!("<li>{}</li>\n", both(&line))).collect()
}

pub fn body(diagram: &Diagram) -> String {
    let (mut drawings, mut sheets) = (String::new(), Vec::new());
    for sheet in &diagram.sheets {
        let drawing = diagram.draw(*sheet);
        drawings += &format!("<g class=\"sheet\">\n{}</g>\n", drawing.markup);
        sheets.push(diagram.sheet_data(*sheet, drawing.size));
    }
    let words: Value = WORDS.split_whitespace().map(|key| (key, json!(phrase(key)))).collect();
    // With no `<` in it, the data cannot end its element.
    let data = json!({ "sheets": sheets, "words": words }).to_string().replace('<', "\\u003c");
    let buttons = ["zoom_out", "zoom_in", "zoom_fit", "other_language", "other_theme"].map(button).concat();
    let legend =
        items(["legend_mouse", "legend_start", "legend_nested", "legend_cause", "legend_wildcard"].map(phrase));
    let notes = diagram.graph.notes.digest();
    let notes = items(notes.iter().map(|note| Phrase { en: note.line(Lang::En), ja: note.line(Lang::Ja) }));
    format!(
        "<style>\n{STYLE}</style>\n<div id=\"graph\">\n\
         <div id=\"tools\"><nav id=\"trail\"></nav><input id=\"search\" type=\"search\">{buttons}</div>\n\
         <svg id=\"canvas\" tabindex=\"0\"><g id=\"view\">\n{drawings}</g></svg>\n\
         <aside id=\"panel\" aria-live=\"polite\"></aside>\n\
         <footer><ul id=\"legend\" class=\"notes\">\n{legend}</ul>\n<ul class=\"notes\">\n{notes}</ul></footer>\n</div>\n\
         <script id=\"data\" type=\"application/json\">{data}</script>\n"
    )
}

impl Diagram<'_> {
    fn sheet_data(&self, sheet: Sheet, size: [f32; 2]) -> Value {
        let path = self.graph.path_to(sheet.id);
        let parent = path.last().and_then(|(machine, state)| Some([self.places[*machine]?, *state]));
        let transitions = sheet.transitions().map(|(from, transition)| self.transition_data(sheet, from, transition));
        json!({
            "name": printable(&sheet.node.name),
            "object": printable(&sheet.node.object),
            "file": printable(&self.graph.files[sheet.node.file].name),
            "size": size.map(|length| length.ceil() as u64),
            "parent": parent,
            "states": sheet.machine.states.iter().map(|state| self.state_data(state)).collect::<Value>(),
            "transitions": transitions.collect::<Value>(),
        })
    }

    fn state_data(&self, state: &State) -> Value {
        let contents = self.contents(state);
        let names =
            |events: &[EventId]| events.iter().map(|id| printable(self.graph.events.name(*id))).collect::<Value>();
        json!({
            "name": printable(&state.name),
            "object": printable(&state.object),
            "id": state.id,
            "nested": self.nested(&contents),
            "clips": contents.clips.iter().map(|clip| printable(clip)).collect::<Value>(),
            "enter": names(&state.on_enter),
            "exit": names(&state.on_exit),
        })
    }

    fn transition_data(&self, sheet: Sheet, from: Option<usize>, transition: &Transition) -> Value {
        json!({
            "from": from,
            "to": transition.target,
            "label": printable(&self.label(sheet, transition)),
            "seconds": rounded(self.graph.initial(transition.fade.seconds), 3),
            "priority": transition.priority,
            "global": from.is_none() && transition.flags.has(Flags::GLOBAL),
        })
    }
}
