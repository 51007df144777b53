//! A Havok behaviour graph as a definition, joined with the files that it refers to.

mod machine;
mod node;
mod reader;

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::load::References;
use crate::base::blob::Blob;
use crate::base::diagnostic::{Error, Note, Result, say};
use crate::base::order::Order;
use crate::base::text;
use crate::format::havok::Packfile;
use crate::import::source::files_ending;
use crate::model::machine::names::stem;
use crate::model::machine::nodes::{Definition, NodeId, NodeKind};

pub fn import(name: &str, file: &Packfile, references: References) -> Result<Definition> {
    let mut definition = Definition::new("");
    definition.root = reader::read(&mut definition, name, file)?;
    let roots = HashMap::from([(key(name), definition.root)]);
    let mut joiner = Joiner { definition, references, beside: OnceCell::new(), roots };
    // Each file that is read adds nodes, which this loop then reaches.
    let mut id = 0;
    while id < joiner.definition.nodes.len() {
        if let NodeKind::Reference { path, .. } = &joiner.definition.nodes[id].kind {
            let path = path.clone();
            let root = joiner.resolve(&path)?;
            joiner.definition.nodes[id].kind = NodeKind::Reference { path, root };
        }
        id += 1;
    }
    Ok(joiner.definition)
}

struct Joiner<'a> {
    definition: Definition,
    references: References<'a>,
    /// The folder's XML files by their keys, listed when first needed.
    beside: OnceCell<HashMap<String, PathBuf>>,
    /// Those of the files that have been read, by their keys.
    roots: HashMap<String, NodeId>,
}

impl Joiner<'_> {
    /// The root of the file that a reference means. If that is not read, a note says why.
    fn resolve(&mut self, path: &str) -> Result<Option<NodeId>> {
        let note = match (self.file_for(path), self.references) {
            (Some(file), References::Follow(_)) => return self.root_of(&file).map(Some),
            (Some(_), _) => not_followed(),
            (None, _) => absent(path),
        };
        self.definition.notes.add(note);
        Ok(None)
    }

    fn file_for(&self, path: &str) -> Option<PathBuf> {
        let (References::Follow(folder) | References::Check(folder)) = self.references else { return None };
        self.beside.get_or_init(|| xml_files(folder)).get(&key(path)).cloned()
    }

    fn root_of(&mut self, path: &Path) -> Result<NodeId> {
        let name = file_name(path);
        if let Some(root) = self.roots.get(&key(&name)) {
            return Ok(*root);
        }
        let root = Blob::open(path)?.parse(|bytes| {
            let text = text::read(bytes)?;
            self.definition.notes.extend(text::encoding_note(&name, bytes));
            reader::read(&mut self.definition, &name, &Packfile::parse(&text)?)
        })?;
        self.roots.insert(key(&name), root);
        Ok(root)
    }
}

/// What a reference and the XML file for it have in common.
fn key(path: &str) -> String {
    let stem = stem(path).to_lowercase();
    stem.strip_prefix("nemesis_").unwrap_or(&stem).to_owned()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Of two files with one key, the one without the prefix wins.
fn xml_files(folder: &Path) -> HashMap<String, PathBuf> {
    let mut files = files_ending(folder, ".xml");
    files.order_by_key(|path| (Reverse(path.as_os_str().len()), path.clone()));
    files.into_iter().map(|path| (key(&file_name(&path)), path)).collect()
}

fn not_followed() -> Note {
    let text = say!(
        "The files that this one refers to were not read, so nothing of theirs is shown.",
        "参照先のファイルは読んでいないため、その内容は含まれません。"
    );
    Note::info("references-not-read", text)
}

fn absent(path: &str) -> Note {
    let text = say!(
        "`{path}` is referred to, but there is no {}.xml beside this file, so it plays nothing.",
        "`{path}` を参照していますが、同じフォルダに {}.xml がないため何も再生しません。",
        stem(path)
    );
    Note::missing("missing-behavior", text)
}

pub fn no_graph() -> Error {
    Error::invalid("this Havok file has no behaviour graph; it may be a project, a character or a skeleton")
        .hint("give a file from the `behaviors` folder; `ecb inspect` shows what this one holds")
}
