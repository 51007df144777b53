//! Scripts kept outside the game's layout: `.acm` text, and the flat folder that FITC compiles it into.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::audit::Ledger;
use super::unused::{self, Unused};
use crate::base::blob::{Blob, metadata};
use crate::base::catalog::{fighters, moves};
use crate::base::diagnostic::{Context, Error, Note, Result, say};
use crate::base::order::Order;
use crate::base::text;
use crate::format;
use crate::format::acm;
use crate::format::acmd::{self, Acmd};
use crate::import::source::{child, lower_name, walk, whole};
use crate::model::fighter::Fighter;
use crate::model::script::{NamedScript, ScriptText};

/// The scripts of one body, as one run of FITD or FITC leaves them.
pub(super) struct ScriptFolder {
    /// Such as `out`, for `out/animcmd/tilts/AttackS3.acm`.
    pub home: PathBuf,
    /// Deepest first, so that of two definitions the nearer is the last.
    pub texts: Vec<PathBuf>,
    /// A `game.bin` in `home` itself, over which the text is laid.
    pub compiled: Option<PathBuf>,
    /// Those in its `weapon` folder, each with a home that is named after the article.
    pub articles: Vec<ScriptFolder>,
}

const MOTION_LIST: &str = "fighter.mlist";

/// A folder on the way from a fighter's own down to its scripts.
pub(super) fn is_layout_folder(folder: &Path) -> bool {
    matches!(&*lower_name(folder), "script" | "animcmd" | "body")
}

fn is_text(file: &Path) -> bool {
    lower_name(file).ends_with(".acm")
}

fn names_fighter(folder: &Path) -> bool {
    fighters::by_name(&lower_name(folder)).is_some()
}

/// The `weapon` folder below `top` that a file is in, if it is an article's.
fn weapon_folder<'a>(file: &'a Path, top: &Path) -> Option<&'a Path> {
    file.ancestors().skip(1).take_while(|folder| *folder != top).find(|folder| lower_name(folder) == "weapon")
}

/// The folder to whose scripts a file of text, or a `weapon` folder, below `top` belongs. `top_is_home` says that the
/// folders in `top` only sort its files.
fn home<'a>(file: &'a Path, top: &'a Path, top_is_home: bool) -> &'a Path {
    // Nearest first, and without `top`.
    let above: Vec<_> = file.ancestors().skip(1).take_while(|folder| *folder != top).collect();
    // FITC compiles every file at any depth below `animcmd`.
    let home = match above.iter().position(|folder| lower_name(folder) == "animcmd" || names_fighter(folder)) {
        Some(nearest) => above[nearest..].iter().find(|folder| !is_layout_folder(folder)),
        None if top_is_home => None,
        None => above.last(),
    };
    home.copied().unwrap_or(top)
}

/// The one of `folders` that has this home, which is added if need be.
fn folder_at<'a>(folders: &'a mut Vec<ScriptFolder>, home: &Path) -> &'a mut ScriptFolder {
    let place = folders.iter().rposition(|folder| folder.home == home).unwrap_or(folders.len());
    if place == folders.len() {
        folders.push(ScriptFolder::at(home));
    }
    &mut folders[place]
}

/// Sorts the `.acm` files of a ledger into their folders, the nearest first.
pub(super) fn script_folders(ledger: &mut Ledger) -> Vec<ScriptFolder> {
    let top = ledger.folder().to_owned();
    // An article may have a list of motions and no script.
    let is_wanted =
        |file: &Path| is_text(file) || lower_name(file) == MOTION_LIST && weapon_folder(file, &top).is_some();
    let mut files: Vec<_> = ledger.files().filter(|file| is_wanted(file) && *file != top).map(Path::to_owned).collect();
    files.order_by_key(|file| Reverse(file.components().count()));
    let top_is_home = files.iter().any(|file| file.parent() == Some(&top))
        || is_layout_folder(&whole(&top))
        || names_fighter(&whole(&top));

    let mut folders = Vec::new();
    for file in files {
        let Some(weapon) = weapon_folder(&file, &top) else {
            folder_at(&mut folders, home(&file, &top, top_is_home)).texts.push(file);
            continue;
        };
        let Some(article) = file.ancestors().skip(1).find(|folder| folder.parent() == Some(weapon)) else {
            ledger.leave(&file, None, Unused::NoArticle);
            continue;
        };
        let owner = folder_at(&mut folders, home(weapon, &top, top_is_home));
        let article = folder_at(&mut owner.articles, article);
        if is_text(&file) {
            article.texts.push(file);
        }
    }
    folders.order_by_key(|folder| (folder.home.components().count(), folder.home.clone()));
    folders
}

impl ScriptFolder {
    fn at(home: &Path) -> Self {
        Self { home: home.to_owned(), texts: Vec::new(), compiled: None, articles: Vec::new() }
    }

    /// A folder with a `game.bin` directly in it.
    pub fn compiled(folder: &Path) -> Option<Self> {
        Some(Self { compiled: Some(child(folder, "game.bin")?), ..Self::at(folder) })
    }

    pub fn leave(&self, ledger: &mut Ledger, fighter: Option<&str>, reason: &Unused) {
        for file in self.compiled.iter().chain(&self.texts) {
            ledger.leave(file, fighter, reason.clone());
        }
        for article in &self.articles {
            article.leave(ledger, fighter, reason);
        }
    }

    pub fn read(&self, ledger: &mut Ledger) -> Result<ScriptText> {
        let mut all = match &self.compiled {
            Some(file) => self.read_compiled(file, ledger)?,
            None => ScriptText::default(),
        };
        // Where each script was last defined.
        let mut places = HashMap::new();
        for file in &self.texts {
            let blob = Blob::open(file)?;
            let bytes = blob.bytes()?;
            all.notes.extend(text::encoding_note(&blob.name, &bytes));
            let definitions = text::read(&bytes).and_then(|text| acm::definitions(&text, &blob.name));
            let definitions = definitions.in_file(&blob.name)?;
            if definitions.is_empty() {
                ledger.leave(file, None, Unused::NoMove);
            }
            ledger.settle(file);
            for mut definition in definitions {
                let place = format!("{}:{}", blob.name, definition.line);
                if let Some(earlier) = places.insert(definition.text.hash, place.clone()) {
                    let section = definition.is_given.iter().position(|is_given| *is_given).unwrap_or(0);
                    let note = defined_twice(&definition.text.name, &earlier, &place);
                    definition.text.sections[section].notes.push(note);
                }
                all.scripts.push(NamedScript::from_text(definition, &blob.name));
            }
        }
        for article in &self.articles {
            let mut text = article.read(ledger)?;
            all.notes.merge(&std::mem::take(&mut text.notes));
            all.articles.entry(lower_name(&article.home)).or_default().extend(text);
        }
        if let Some(list) = self.motion_list() {
            all.motions = Some(Blob::open(&list)?.parse(|bytes| {
                all.notes.extend(text::encoding_note(&list.display().to_string(), bytes));
                format::motions(bytes, None)
            })?);
            ledger.settle(&list);
        }
        Ok(all)
    }

    /// `fighter.mlist` lies with the text, in the folder above it, or further up toward `home`.
    fn motion_list(&self) -> Option<PathBuf> {
        let Some(nearest) = self.texts.last() else {
            return child(&self.home, MOTION_LIST).filter(|_| self.compiled.is_none());
        };
        let depth = nearest.components().count().saturating_sub(self.home.components().count());
        nearest.ancestors().skip(1).take(depth.max(2)).find_map(|folder| child(folder, MOTION_LIST))
    }

    fn read_compiled(&self, game: &Path, ledger: &mut Ledger) -> Result<ScriptText> {
        let file = Blob::open(game)?.parse(Acmd::parse)?;
        ledger.settle(game);
        let mut all = ScriptText::default();
        if let Some(table) = child(&self.home, "motion.mtable") {
            all.motions = Some(Blob::open(&table)?.parse(|bytes| format::motions(bytes, Some(file.endian)))?);
            ledger.settle(&table);
        }
        // A motion that the file has no script for gets an empty one, which hides the dump's.
        let mut hashes: Vec<_> = file.scripts.iter().map(|(hash, _)| *hash).collect();
        hashes.extend(all.motions.iter().flatten().filter(|hash| file.range(**hash).is_none()));
        for hash in hashes {
            let script: acmd::Script = file.script(hash).unwrap_or_default();
            let script = Arc::new(script.into());
            all.scripts.push(NamedScript { name: moves::known_name(hash), hash, script, written: None });
        }
        Ok(all)
    }
}

fn defined_twice(name: &str, earlier: &str, later: &str) -> Note {
    let text = say!(
        "{name} is defined at {earlier} and again at {later}. The second is used here, but FITC refuses to build both.",
        "{name} は {earlier} と {later} の 2 か所で定義されています。ここでは後者を使いますが、FITC ではビルドできません。"
    );
    Note::warning("move-twice", text)
}

/// Reads one `.acm` file, or a folder of them as FITD leaves it, or else the `game.bin` that FITC made of one. Its notes
/// name the files in it that are not used.
pub fn script_folder(folder: &Path) -> Result<ScriptText> {
    let is_file = !metadata(folder).in_file(folder.display())?.is_dir();
    let mut ledger = Ledger::new(folder, if is_file { Vec::new() } else { walk(folder, &[]) });
    let mut others = script_folders(&mut ledger);
    let chosen = if is_file {
        ScriptFolder { texts: vec![folder.to_owned()], ..ScriptFolder::at(folder) }
    } else if others.first().is_some_and(|nearest| nearest.home == folder) {
        others.remove(0)
    } else {
        ScriptFolder::compiled(folder).ok_or_else(|| no_text(folder, &others))?
    };

    let mut text = chosen.read(&mut ledger)?;
    for other in others {
        other.leave(&mut ledger, None, &Unused::OtherText(chosen.home.clone()));
    }
    text.notes.merge(&unused::warnings(&ledger.close(&[])));
    Ok(text)
}

fn no_text(folder: &Path, inside: &[ScriptFolder]) -> Error {
    let hint = match inside.first() {
        Some(first) => format!("give one fighter's folder, such as {}", first.home.display()),
        None => "give the folder that FITD wrote".to_owned(),
    };
    Error::missing("this folder has no .acm files").hint(hint).in_file(folder.display())
}

impl Fighter {
    /// This fighter with a folder of `.acm` text laid over its scripts.
    pub fn with_scripts(self, folder: impl AsRef<Path>) -> Result<Self> {
        Ok(self.with_text(script_folder(folder.as_ref())?))
    }
}
