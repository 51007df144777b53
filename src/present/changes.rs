//! A modder's answers: what `set` changed, what `diff` found, and what `check` found.

use crate::analysis::check::{Finding, MISSING_SCRIPT};
use crate::analysis::diff::{Difference, Differences};
use crate::catalog::{attributes, fighters, moves, words};
use crate::diagnostic::{Lang, Notes, Phrase, say};
use crate::edit::Change;
use crate::table::{Cell, Document, Format, Table, escape, heading, row};

pub fn set<'a>(title: Phrase, changes: &'a [Change], notes: Notes) -> Document<'a> {
    let rows = changes.iter().map(|change| row![&change.path, &change.old, &change.new, change.offset]);
    Document::list(title, Table::new("changes", "path old new file_offset", rows), notes)
}

pub fn diff_row(row: &Difference) -> crate::table::Row {
    row![row.fighter.as_ref(), row.the_move.as_ref(), &row.field, row.old.clone(), row.new.clone(), row.effect.clone()]
}

pub const DIFF_COLUMNS: &str = "fighter move field old new effect";

pub fn diff(all: &Differences) -> Document<'_> {
    Document::list(
        say!("Changes", "変更点"),
        Table::new("changes", DIFF_COLUMNS, all.rows.iter().map(diff_row)),
        all.notes.clone(),
    )
}

/// A field in words: `hitbox[0][1].damage` is "Hitbox 0 (2nd): damage".
fn field_words(field: &str, lang: Lang) -> (String, String) {
    let known = |key: &str| words::is_known(key).then(|| heading(key, lang));
    let attribute = || {
        attributes::ALL
            .iter()
            .find(|attribute| attribute.name == field)
            .map(|attribute| attribute.label.get(lang).to_owned())
    };
    let (head, last) = field.rsplit_once('.').unwrap_or((field, ""));
    match head.replace(']', "").split('[').collect::<Vec<_>>()[..] {
        [what @ ("hitbox" | "grab" | "search" | "throw"), id, ref run @ ..] => {
            let run = run
                .first()
                .and_then(|run| run.parse::<usize>().ok())
                .map(|run| say!(", phase {}", " ({} 段階目)", run + 1))
                .unwrap_or_default();
            let last = if words::is_known(last) { words::word(last, lang) } else { last };
            (format!("{} {id}{}", heading(what, lang), run.get(lang)), last.replace('_', " "))
        }
        _ => (attribute().or_else(|| known(field)).unwrap_or_else(|| field.to_owned()), String::new()),
    }
}

fn sentence(row: &Difference, lang: Lang) -> String {
    let [old, new] = [&row.old, &row.new].map(|cell| cell.text(Format::Markdown, lang));
    let change = match (&row.old, &row.new) {
        (Cell::Word(_), Cell::Word(_)) => new,
        (Cell::Empty, _) => say!("added ({new})", "追加 ({new})").get(lang).to_owned(),
        (_, Cell::Empty) => say!("removed (was {old})", "削除 (元は {old})").get(lang).to_owned(),
        _ => format!("{old} → {new}"),
    };
    let effect = row.effect.as_ref().map(|effect| format!(" ({})", effect.get(lang))).unwrap_or_default();
    format!("{} {change}{effect}", field_words(&row.field, lang).1).trim_start().to_owned()
}

/// A heading for each fighter and move, and a line for each thing that changed.
pub fn patch_notes(all: &Differences, lang: Lang) -> String {
    let mut text = format!("# {}\n", say!("Patch notes", "変更点").get(lang));
    text.extend(all.rows.is_empty().then(|| format!("\n{}\n", say!("No changes.", "変更はありません。").get(lang))));
    for of_fighter in all.rows.chunk_by(|a, b| a.fighter == b.fighter) {
        let name = of_fighter[0]
            .fighter
            .as_deref()
            .map_or_else(|| say!("All fighters", "全ファイター共通"), fighters::display_name);
        text += &format!("\n## {}\n", escape::markdown(name.get(lang)));
        for of_move in of_fighter.chunk_by(|a, b| a.the_move == b.the_move) {
            let title = |name: &String| {
                moves::label(name).map_or(name.clone(), |(_, label)| format!("{} ({name})", label.get(lang)))
            };
            text.extend(of_move[0].the_move.as_ref().map(|name| format!("\n### {}\n", escape::markdown(&title(name)))));
            text.push('\n');
            for line in of_move.chunk_by(|a, b| field_words(&a.field, lang).0 == field_words(&b.field, lang).0) {
                let changes: Vec<_> = line.iter().map(|row| sentence(row, lang)).collect();
                text += &format!(
                    "- {}\n",
                    escape::markdown(&format!("{}: {}", field_words(&line[0].field, lang).0, changes.join("; ")))
                );
            }
        }
    }
    text.extend((!all.notes.is_empty()).then_some("\n---\n\n"));
    text.extend(all.notes.digest().iter().map(|note| format!("- {}\n", escape::markdown(&note.line(lang)))));
    text
}

/// Errors first. Unless `every_call`, calls to missing scripts are one row, as the game itself has hundreds.
pub fn check(mut findings: Vec<Finding>, every_call: bool, notes: Notes) -> Document<'static> {
    let calls: Vec<_> = findings.extract_if(.., |finding| finding.code == MISSING_SCRIPT && !every_call).collect();
    findings.sort_by_key(|finding| !finding.is_error());
    if let [first, rest @ ..] = &calls[..] {
        let summed = Finding {
            fighter: first.fighter.clone().filter(|_| rest.iter().all(|call| call.fighter == first.fighter)),
            the_move: None,
            message: say!(
                "{} calls go to scripts that are not there; --all lists them.",
                "存在しないスクリプトの呼び出しが {} 件あります。--all で一覧できます。",
                calls.len()
            ),
            code: MISSING_SCRIPT,
        };
        findings.push(if rest.is_empty() { first.clone() } else { summed });
    }
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let title = say!("Errors: {errors}. Warnings: {}.", "エラー {errors} 件、警告 {} 件", findings.len() - errors);
    let row =
        |f: Finding| row![if f.is_error() { "error" } else { "warning" }, f.code, f.fighter, f.the_move, f.message];
    Document::list(
        title,
        Table::new("findings", "severity code fighter move message", findings.into_iter().map(row)),
        notes,
    )
}
