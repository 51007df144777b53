//! Looking round the disk: names in any letter case, and every file below a folder.

use std::collections::{HashSet, VecDeque};
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use crate::base::blob::metadata;
use crate::base::diagnostic::{Error, Result};
use crate::base::limits;

/// A file that a walk came upon, or a place that it could not look into.
pub struct Found {
    pub path: PathBuf,
    pub fault: Option<Error>,
}

/// The sorted names in a folder, without hidden files such as the `._` twins that macOS leaves in archives.
fn entries(folder: &Path) -> Result<Vec<OsString>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        if !name.as_encoded_bytes().starts_with(b".") && name != "__MACOSX" {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}

/// The names in a folder that could be the game's. A folder that cannot be read has none; [`walk`] reports it.
pub(super) fn names(folder: &Path) -> Vec<String> {
    entries(folder).unwrap_or_default().into_iter().filter_map(|name| name.into_string().ok()).collect()
}

/// The folders directly in `folder`.
pub fn folders(folder: &Path) -> Vec<PathBuf> {
    let paths = entries(folder).unwrap_or_default().into_iter().map(|name| folder.join(name));
    paths.filter(|path| path.is_dir()).collect()
}

/// The files directly in `folder` whose names end so, in any letter case.
pub fn files_ending(folder: &Path, ending: &str) -> Vec<PathBuf> {
    names(folder).iter().filter(|name| name.to_lowercase().ends_with(ending)).map(|name| folder.join(name)).collect()
}

/// The entry of `folder` with this name, in any letter case. A link counts even if it leads nowhere.
pub fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.symlink_metadata().is_ok() {
        return Some(exact);
    }
    let other = names(folder).into_iter().find(|other| other.eq_ignore_ascii_case(name))?;
    Some(folder.join(other))
}

pub(super) enum Lookup {
    At(PathBuf),
    /// A broken link or a closed folder is in the way. Opening this path gives the error.
    Blocked(PathBuf),
    Absent,
}

fn names_of(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|name| !name.is_empty())
}

/// Where `path` is below `folder` if its letter case is the disk's.
pub(super) fn as_spelled(folder: &Path, path: &str) -> PathBuf {
    let mut exact = PathBuf::with_capacity(folder.as_os_str().len() + 1 + path.len());
    exact.push(folder);
    exact.extend(names_of(path));
    exact
}

/// Follows `path`, whose names have `/` between them, in any letter case.
pub(super) fn look_up(folder: &Path, path: &str) -> Lookup {
    let exact = as_spelled(folder, path);
    if exact.exists() {
        return Lookup::At(exact);
    }

    let mut at = folder.to_owned();
    for name in names_of(path) {
        match child(&at, name) {
            Some(next) => at = next,
            None if is_denied(&at.join(name)) => return Lookup::Blocked(at.join(name)),
            None if !at.exists() => return Lookup::Blocked(at),
            None => return Lookup::Absent,
        }
    }
    Lookup::At(at)
}

fn is_denied(path: &Path) -> bool {
    path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
}

/// What is at `path` below `folder`, if it can be seen.
pub(super) fn descend(folder: &Path, path: &str) -> Option<PathBuf> {
    match look_up(folder, path) {
        Lookup::At(found) => Some(found),
        Lookup::Blocked(_) | Lookup::Absent => None,
    }
}

/// The path from the top of the disk, with no `..`. Links keep the names by which the user knows them.
pub fn whole(path: &Path) -> PathBuf {
    let goes_up = path.components().any(|part| part == Component::ParentDir);
    let whole = if goes_up { path.canonicalize() } else { std::path::absolute(path) };
    whole.unwrap_or_else(|_| path.to_owned())
}

/// The last name of a path, in lower case.
pub fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Every file in or below `start`, nearest first, but those in the `skipped` folders.
pub fn walk(start: &Path, skipped: &[PathBuf]) -> Vec<Found> {
    // A link may lead back to a folder that was seen, or to one above the start.
    let real_start = start.canonicalize().unwrap_or_default();
    let mut visited: HashSet<_> = real_start.ancestors().skip(1).map(Path::to_owned).collect();
    let mut pending = VecDeque::from([start.to_owned()]);
    let mut found = Vec::new();
    while let Some(path) = pending.pop_front() {
        if let Err(error) = limits::MOD_FILES.check(visited.len() + found.len() + pending.len()) {
            found.push(Found { path: start.to_owned(), fault: Some(error) });
            break;
        }
        if skipped.contains(&path) {
            continue;
        }
        match inside(&path, &mut visited) {
            Ok(Some(names)) => pending.extend(names.iter().map(|name| path.join(name))),
            Ok(None) => found.push(Found { path, fault: None }),
            Err(error) => found.push(Found { path, fault: Some(error) }),
        }
    }
    found
}

/// The names that are yet to be seen in a folder, or `None` for a file.
fn inside(path: &Path, visited: &mut HashSet<PathBuf>) -> Result<Option<Vec<OsString>>> {
    if !metadata(path)?.is_dir() {
        return Ok(None);
    }
    let is_new = visited.insert(path.canonicalize()?);
    Ok(Some(if is_new { entries(path)? } else { Vec::new() }))
}
