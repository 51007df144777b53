//! Loose files on the disk, in the layouts that people keep them in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Layer;
use super::memory::name_inside;
use super::paths::{Lookup, as_spelled, child, descend, folders, look_up, lower_name, names, whole};
use crate::base::blob::{Blob, metadata};
use crate::base::catalog::fighters;
use crate::base::diagnostic::{Context, Error, Result};

/// How far below the given folder the files may start. `workspace/content/patch/data` needs four.
const DEPTH: usize = 5;
/// Folders looked at before giving up, so that `--dump /` ends at once.
const FOLDERS: usize = 2000;
const GIVE_THE_ROOT: &str = "give the folder that holds `fighter/` and `param/`";

/// Paths of the game, each with a place below a root where people keep it, best first.
const LAYOUTS: [(&str, &str); 10] = [
    ("fighter", "fighter"),
    ("param", "param"),
    ("param/fighter", "fighter"),
    ("param/fighter", "param"),
    ("param/fighter", ""),
    ("param/item/item_common_param.bin", "param/item_common_param.bin"),
    ("param/item/item_common_param.bin", "param/fighter/item_common_param.bin"),
    ("param/item/item_common_param.bin", "item/item_common_param.bin"),
    ("param/item/item_common_param.bin", "item_common_param.bin"),
    ("stage", "stage"),
];

/// What a folder stands for when it is only a part of a tree, such as `fighter/mario` or `param`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The whole tree, since a question about one fighter needs the files beside it.
    Around,
    /// Only what is in it.
    Inside,
}

/// A path of the game, and the place on the disk that holds it.
struct Mount {
    game: String,
    disk: PathBuf,
}

struct Loose {
    /// The folder in which game files were found.
    root: PathBuf,
    /// Best first.
    mounts: Vec<Mount>,
}

/// The layers of the nearest folder that holds game files, lowest first.
pub(super) fn discover(folder: &Path, scope: Scope) -> Result<Vec<Arc<dyn Layer>>> {
    if !metadata(folder).in_file(folder.display())?.is_dir() {
        return Err(Error::request("this is a file, not a folder").hint(GIVE_THE_ROOT).in_file(folder.display()));
    }
    if scope == Scope::Inside
        && let Some(game) = path_in_fighter(folder)
    {
        let mounts = vec![Mount { game, disk: folder.to_owned() }];
        return Ok(vec![Arc::new(Loose { root: folder.to_owned(), mounts })]);
    }
    let mut level = vec![folder.to_owned()];
    for _ in 0..=DEPTH {
        let roots: Vec<_> = level.iter().map(PathBuf::as_path).filter(|root| holds_game_files(root)).collect();
        if !roots.is_empty() {
            return layers_of(&roots, scope).in_file(folder.display());
        }
        level = level.iter().flat_map(|parent| folders(parent)).take(FOLDERS).collect();
    }
    let error = if child(folder, "dt00").is_some() || child(folder, "ls").is_some_and(|ls| ls.is_file()) {
        Error::missing("these are the disc's archives (`dt00`, `ls`), which ecb cannot read")
            .hint("extract them with Sm4shExplorer or DTLS")
    } else {
        Error::missing("no game files were found in this folder or below it").hint(GIVE_THE_ROOT)
    };
    Err(error.in_file(folder.display()))
}

/// `data` lies over its regional copies, such as `data(us_en)`. Unrelated roots side by side are ambiguous.
fn layers_of(roots: &[&Path], scope: Scope) -> Result<Vec<Arc<dyn Layer>>> {
    let family: Vec<_> = roots.iter().filter(|root| roots.len() == 1 || is_data(root)).collect();
    if family.is_empty() || family.iter().any(|root| root.parent() != family[0].parent()) {
        let names: Vec<_> = roots.iter().take(4).map(|root| root.display().to_string()).collect();
        let cause = format!("several folders hold game files: {}", names.join(", "));
        return Err(Error::request(cause).hint("name one of them"));
    }
    let mut layers: Vec<Arc<dyn Layer>> = Vec::new();
    for root in family.into_iter().rev() {
        layers.push(Arc::new(Loose::at(root, scope)?));
    }
    Ok(layers)
}

fn is_data(root: &Path) -> bool {
    let name = lower_name(root);
    name == "data" || name.starts_with("data(")
}

fn holds_game_files(folder: &Path) -> bool {
    let is_of_the_game = |name: &String| {
        let lower = name.to_lowercase();
        let path = folder.join(name);
        let is_top_folder = matches!(&*lower, "fighter" | "param" | "stage") && !path.is_file();
        is_top_folder || is_loose_param(&lower) || is_fighter(&path)
    };
    names(folder).iter().take(FOLDERS).any(is_of_the_game) || is_fighter(folder)
}

fn is_loose_param(name: &str) -> bool {
    name.starts_with("fighter_param") && name.ends_with(".bin")
}

fn is_fighter(folder: &Path) -> bool {
    const PARTS: [(&str, &str); 3] = [("script", "animcmd"), ("motion", "body"), ("model", "body")];
    let has_part = |name: &String| {
        let part = PARTS.iter().find(|(outer, _)| name.eq_ignore_ascii_case(outer));
        part.is_some_and(|(_, inner)| descend(&folder.join(name), inner).is_some())
    };
    names(folder).iter().any(has_part)
}

/// The game's path for the fighter that a folder is named after.
fn fighter_path(folder: &Path) -> Option<String> {
    let name = lower_name(&whole(folder));
    let own_name = if name == "common" { "common" } else { fighters::by_name(&name)?.folder };
    Some(format!("fighter/{own_name}"))
}

/// The game's path for a folder below a fighter's, such as `mario/script/animcmd`.
fn path_in_fighter(folder: &Path) -> Option<String> {
    /// That of `script/animcmd/weapon/fireball`.
    const DEEPEST: usize = 4;
    let whole = whole(folder);
    let mut below = String::new();
    for part in whole.ancestors().take(DEEPEST) {
        let name = lower_name(part);
        below = format!("/{name}{below}");
        if matches!(&*name, "script" | "motion" | "model")
            && let Some(fighter) = part.parent().filter(|fighter| is_fighter(fighter))
            && !holds_game_files(folder)
        {
            return Some(fighter_path(fighter)? + &below);
        }
    }
    None
}

/// The game's own `fighter` or `param`, and not a dump that its owner has given one of those names.
fn is_inner_folder(folder: &Path) -> bool {
    let name = lower_name(&whole(folder));
    matches!(&*name, "fighter" | "param") && child(folder, "param").is_none() && child(folder, &name).is_none()
}

fn parent(folder: &Path) -> PathBuf {
    match folder.parent() {
        Some(parent) if folder.file_name().is_some() && parent != Path::new("") => parent.to_owned(),
        _ => std::fs::canonicalize(folder.join("..")).unwrap_or_default(),
    }
}

impl Loose {
    fn at(root: &Path, scope: Scope) -> Result<Self> {
        let mut loose = Self { root: root.to_owned(), mounts: Vec::new() };
        let mut top = root.to_owned();
        if is_fighter(root) {
            let Some(game) = fighter_path(root) else {
                let cause =
                    format!("this is one fighter's folder, but `{}` is no fighter's name", lower_name(&whole(root)));
                return Err(Error::request(cause)
                    .hint("name it after its fighter; for a new fighter, give the folder above it"));
            };
            loose.mounts.push(Mount { game, disk: root.to_owned() });
            if scope == Scope::Around {
                top = parent(root);
            }
        }
        while scope == Scope::Around && is_inner_folder(&top) {
            loose.mount("param/fighter", &top, "");
            top = parent(&top);
        }

        // Looking for what is absent is slow, as it may be there in another letter case.
        let present = names(&top);
        for (game, below) in LAYOUTS {
            let first = below.split('/').next().unwrap_or_default();
            if first.is_empty() || present.iter().any(|name| name.eq_ignore_ascii_case(first)) {
                loose.mount(game, &top, below);
            }
        }
        if folders(&top).iter().take(FOLDERS).any(|folder| is_fighter(folder)) {
            loose.mount("fighter", &top, "");
        }
        Ok(loose)
    }

    fn mount(&mut self, game: &str, top: &Path, below: &str) {
        if let Some(disk) = descend(top, below) {
            self.mounts.push(Mount { game: game.to_owned(), disk });
        }
    }

    fn each_place<'a>(&'a self, path: &'a str) -> impl Iterator<Item = PathBuf> + 'a {
        self.mounts.iter().filter_map(move |mount| mount.place(path))
    }
}

impl Mount {
    /// The rest of a path of the game, if this holds its start.
    fn rest<'a>(&self, path: &'a str) -> Option<&'a str> {
        let (head, rest) = path.split_at_checked(self.game.len())?;
        let is_inside = head.eq_ignore_ascii_case(&self.game) && (rest.is_empty() || rest.starts_with('/'));
        is_inside.then_some(rest)
    }

    fn open(&self, path: &str) -> Option<Result<Blob>> {
        let exact = as_spelled(&self.disk, self.rest(path)?);
        Blob::open_if_there(&exact).or_else(|| self.place(path).map(|place| Blob::open(&place)))
    }

    /// Where a path of the game is, or else where the way to it is blocked.
    fn place(&self, path: &str) -> Option<PathBuf> {
        match look_up(&self.disk, self.rest(path)?) {
            Lookup::At(place) | Lookup::Blocked(place) => Some(place),
            Lookup::Absent => None,
        }
    }
}

impl Layer for Loose {
    fn list(&self, folder: &str) -> Vec<String> {
        let mut all: Vec<_> = self.each_place(folder).flat_map(|place| names(&place)).collect();
        // Loose params share their folder with other things.
        if folder == "param/fighter" {
            all.retain(|name| is_loose_param(&name.to_lowercase()));
        }
        all.extend(self.mounts.iter().filter_map(|mount| name_inside(folder, &mount.game)).map(str::to_owned));
        all
    }

    fn open(&self, path: &str) -> Option<Result<Blob>> {
        self.mounts.iter().find_map(|mount| mount.open(path))
    }

    fn places(&self, path: &str) -> Vec<PathBuf> {
        self.each_place(path).collect()
    }

    fn roots(&self) -> Vec<PathBuf> {
        vec![self.root.clone()]
    }
}
