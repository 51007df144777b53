//! A page that holds its own style and script, and loads nothing.

use crate::diagnostic::{Lang, Phrase};
use crate::table::escape::html;

pub const STYLE: &str = include_str!("../../data/web/site.css");

pub fn standalone(title: &Phrase, body: &str, script: &str, lang: Lang) -> String {
    let (title, code) = (html(title.get(lang)), if lang == Lang::Ja { "ja" } else { "en" });
    let script = if script.is_empty() { String::new() } else { format!("<script>\n{script}</script>\n") };
    format!(
        "<!doctype html>\n<html lang=\"{code}\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" href=\"data:,\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<main>\n<h1>{title}</h1>\n{body}</main>\n{script}</html>\n"
    )
}
