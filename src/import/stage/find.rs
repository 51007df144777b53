//! A stage by its path, or by any name that it has in a dump.

use std::path::Path;

use crate::base::blob::Blob;
use crate::base::catalog::stages;
use crate::base::diagnostic::{Error, Phrase, Result, fold, say, unknown};
use crate::base::order::Order;
use crate::import::dump::Dump;
use crate::import::source::Source;
use crate::model::stage::Stage;

const ENDING: &str = ".lvd";

/// A folder under `stage/`, and what players call it.
struct Folder {
    name: String,
    is_omega: bool,
}

impl Folder {
    fn all(source: &Source) -> Vec<Self> {
        let usual = source.list("stage/melee").into_iter().map(|name| Self { name, is_omega: false });
        let omegas = source.list("stage/end").into_iter().map(|name| Self { name, is_omega: true });
        usual.chain(omegas).collect()
    }

    fn path(&self) -> String {
        let group = if self.is_omega { "end" } else { "melee" };
        format!("stage/{group}/{}/param", self.name)
    }

    /// The folder's, the English, the Japanese, and then any others.
    fn plain_names(&self) -> Vec<&str> {
        let listed = stages::all().find(|names| names[0].eq_ignore_ascii_case(&self.name));
        listed.unwrap_or_else(|| vec![&self.name; 3])
    }

    fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for name in self.plain_names() {
            if self.is_omega {
                names.extend([format!("{name} (Omega)"), format!("omega {name}"), format!("{name} (終点化)")]);
            } else {
                names.push(name.to_owned());
            }
        }
        names
    }

    fn is_called(&self, folded: &str) -> bool {
        self.names().iter().any(|name| fold(name) == folded)
    }

    fn title(&self) -> Phrase {
        let names = self.plain_names();
        let en = names[1];
        let ja = names[2];
        if self.is_omega { say!("{en} (Omega)", "{ja} (終点化)") } else { say!("{en}", "{ja}") }
    }

    /// The names of its stage files without the ending, the usual one first.
    fn files(&self, source: &Source) -> Vec<String> {
        let mut stems = Vec::new();
        for name in source.list(&self.path()) {
            if name.to_ascii_lowercase().ends_with(ENDING) {
                stems.push(name[..name.len() - ENDING.len()].to_owned());
            }
        }
        stems.order_by_key(|stem| !stem.ends_with("00"));
        stems
    }

    fn open(&self, source: &Source, stem: &str, title: Phrase) -> Result<Stage> {
        playable(title, &source.open(&format!("{}/{stem}{ENDING}", self.path()))?)
    }
}

impl Dump {
    /// A stage by its folder (`End_f`), a name that players use (`Final Destination`, `終点`), or the name of one of
    /// its files. It has at least one edge.
    pub fn stage(&self, name: &str) -> Result<Stage> {
        named(self.source(), name)
    }
}

impl Stage {
    /// Reads an `.lvd` or a stage in TOML, told by content. It has at least one edge.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        playable(Self::file_title(path), &Blob::open(path)?)
    }

    /// Whether `name` is meant as a file, from the folder `relative_to`, so that finding it needs no dump.
    pub(crate) fn is_path(name: &str, relative_to: &Path) -> bool {
        let lower = name.to_lowercase();
        lower.ends_with(ENDING)
            || lower.ends_with(".toml")
            || name.contains(['/', '\\'])
            || relative_to.join(name).is_file()
    }

    /// A file, from the folder `relative_to`, or else a stage of the dump.
    pub(crate) fn find(source: &Source, name_or_path: &str, relative_to: &Path) -> Result<Self> {
        if Self::is_path(name_or_path, relative_to) {
            Self::open(relative_to.join(name_or_path))
        } else {
            named(source, name_or_path)
        }
    }

    /// What to call the stage in a file that does not name itself.
    pub(crate) fn file_title(path: &Path) -> Phrase {
        Phrase::same(path.file_name().unwrap_or_default().to_string_lossy())
    }
}

fn named(source: &Source, name: &str) -> Result<Stage> {
    let wanted = fold(name);
    let folders = Folder::all(source);
    for folder in folders.iter().filter(|folder| folder.is_called(&wanted)) {
        if let Some(stem) = folder.files(source).first() {
            return folder.open(source, stem, folder.title());
        }
    }
    let mut known = Vec::new();
    for folder in &folders {
        let stems = folder.files(source);
        if let Some(stem) = stems.iter().find(|stem| fold(stem) == wanted) {
            return folder.open(source, stem, Phrase::same(stem));
        }
        if !stems.is_empty() {
            known.push(folder);
        }
    }
    Err(not_found(name, &known))
}

fn playable(title: Phrase, blob: &Blob) -> Result<Stage> {
    let stage = blob.parse(|bytes| Stage::read(title, bytes))?;
    if stage.edges.is_empty() {
        let hint = "use another of the stage's files; the usual one has a name that ends in 00";
        return Err(Error::invalid("this stage has no collision").hint(hint).in_file(&blob.name));
    }
    Ok(stage)
}

fn not_found(name: &str, known: &[&Folder]) -> Error {
    const LISTED: usize = 10;
    let titles: Vec<_> = known.iter().map(|folder| folder.title().en).collect();
    let wanted = fold(name);
    let is_wanted = |known: &&str| fold(known) == wanted;
    let cause = match stages::all().find(|names| names.iter().any(is_wanted)) {
        Some(names) => format!("the dump has no .lvd file in stage/melee/{}/param/", names[0]),
        None if known.is_empty() => format!("`{name}` is not a file, and the dump has no stages"),
        None => {
            let spellings = known.iter().flat_map(|folder| folder.names());
            return unknown("stage", name, titles.into_iter().chain(spellings));
        }
    };
    let mut hint = String::from("point --dump at the game's files, or give the path of an .lvd or .toml");
    if !titles.is_empty() {
        hint += &format!("; this dump has {}", titles[..titles.len().min(LISTED)].join(", "));
    }
    Error::missing(cause).hint(hint)
}
