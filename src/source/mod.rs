//! Listing, reading and writing files. The size cap, zlib, letter case and text encodings are dealt with here, once.
//!
//! A [`Source`] is a stack of layers. Each answers to the game's own paths (`fighter/mario/...`) in any letter case,
//! wherever its files really are.

mod blob;
mod disk;
mod memory;
pub mod text;
pub mod write;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub use blob::{Blob, Window};
pub use disk::{child, files_ending};
pub use memory::Memory;

use crate::diagnostic::{Error, Result};

/// One place that holds game files.
pub trait Layer: Send + Sync {
    /// The names directly inside a folder.
    fn list(&self, folder: &str) -> Vec<String>;
    /// The file at a path, or `None` if this layer does not have it.
    fn open(&self, path: &str) -> Option<Result<Blob>>;
}

/// Layers of game files; a later one hides the same file of an earlier one.
#[derive(Clone, Default)]
pub struct Source {
    layers: Vec<(String, Arc<dyn Layer>)>,
}

impl Source {
    /// Finds the game's files in or below `folder`, in any of the layouts that people keep them in.
    pub fn folder(folder: &Path) -> Result<Self> {
        let name = folder.display().to_string();
        Ok(Self { layers: disk::discover(folder)?.into_iter().map(|layer| (name.clone(), layer)).collect() })
    }

    pub fn single(name: &str, layer: impl Layer + 'static) -> Self {
        Self { layers: vec![(name.to_owned(), Arc::new(layer))] }
    }

    /// This source with another laid over it.
    pub fn under(&self, top: &Self) -> Self {
        Self { layers: [&self.layers[..], &top.layers].concat() }
    }

    /// The names inside a folder over all layers, sorted, each once whatever its case.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let names = self.layers.iter().flat_map(|(_, layer)| layer.list(folder));
        names.map(|name| (name.to_lowercase(), name)).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    pub fn open(&self, path: &str) -> Result<Blob> {
        self.layers.iter().rev().find_map(|(_, layer)| layer.open(path)).unwrap_or_else(|| {
            Err(Error::missing(format!("`{path}` is not in the dump"))
                .hint("add that file, or point --dump at a fuller dump"))
        })
    }

    /// Reads a whole file and parses it, naming the file in any error.
    pub fn parse<T>(&self, path: &str, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        self.open(path)?.parse(parse)
    }
}
