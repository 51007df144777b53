//! The text of one body or article.

use std::collections::{BTreeSet, HashMap};

use super::of_move::ScriptId;
use super::{Question, TextFile};
use crate::base::catalog::moves;
use crate::base::diagnostic::{Note, Notes, Result, say};
use crate::base::order::Order;
use crate::base::units::BoneNumber;
use crate::format::acm::MoveFile;
use crate::format::acmd::{CALL, Command, JUMP};
use crate::import::edit::{ScriptFiles, script_path, stored_arguments};
use crate::model::fighter::Fighter;

pub(super) struct Part<'a> {
    performer: &'a Fighter,
    files: ScriptFiles,
    /// Those of its scripts, and of the game scripts that a mod took away.
    hashes: BTreeSet<u32>,
    /// Those that its clips and its text give.
    names: HashMap<u32, &'a str>,
}

/// Whether a name can stand in a file's name, a heading and a comment.
fn is_plain(name: &str) -> bool {
    (1..=128).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn hashes_in(files: &ScriptFiles) -> impl Iterator<Item = u32> {
    files.sections.iter().flatten().flat_map(|scripts| scripts.keys().copied())
}

impl<'a> Part<'a> {
    pub fn read(question: &Question, performer: &'a Fighter) -> Result<Self> {
        let folder = script_path(performer.name(), performer.article());
        let mut files = ScriptFiles::read(question.dump.source(), &folder)?;
        files.lay_over(performer.text());
        let mut hashes: BTreeSet<_> = hashes_in(&files).collect();
        if let Some(original) = question.original {
            let [game, ..] = ScriptFiles::read(original.source(), &folder)?.sections;
            hashes.extend(game.unwrap_or_default().into_keys());
        }

        let mut names = HashMap::new();
        for the_move in performer.moves()? {
            let name = the_move.name.rsplit('/').next().unwrap_or_default();
            if is_plain(name) && moves::parse_hash(name) == the_move.hash {
                names.insert(the_move.hash, name);
            }
        }
        Ok(Self { performer, files, hashes, names })
    }

    fn name(&self, hash: u32) -> String {
        self.names.get(&hash).map_or_else(|| moves::name_or_hex(hash), |name| (*name).to_owned())
    }

    /// The name of a box's bone, or of a script that is called.
    fn remark(&self, command: &Command) -> Option<String> {
        if matches!(command.info.hash, CALL | JUMP) {
            let hash = command.arguments[0];
            return Some(self.name(hash)).filter(|name| *name != moves::hex(hash));
        }
        let bone = stored_arguments(command).into_iter().find(|argument| argument.key == "bone")?;
        let name = self.performer.bone_name(BoneNumber(command.int(bone.place)));
        // An article's bones are its own, so the standard names would mislead.
        let is_known = !self.performer.is_article() || self.performer.body().is_ok();
        name.filter(|name| is_known && is_plain(name)).map(|name| format!("on {name}"))
    }

    fn file(&self, name: &str, the_move: Option<String>, commands: usize, text: String) -> TextFile {
        let article = self.performer.article().map(str::to_owned);
        let path = article.as_ref().map_or_else(|| name.to_owned(), |article| format!("weapon/{article}/{name}"));
        TextFile { path, article, the_move, commands, text }
    }

    fn move_file(&self, hash: u32, notes: &mut Notes) -> TextFile {
        let name = self.name(hash);
        let sections = std::array::from_fn(|section| self.files.script(section, hash));
        let is_listed = self.files.motions.as_ref().is_none_or(|motions| motions.contains(&hash));
        let printed = MoveFile { name: &name, is_listed, sections }.print(&|command| self.remark(command));
        let commands = sections.iter().flatten().map(|script| script.commands.len()).sum();
        let file = self.file(&format!("animcmd/{name}.acm"), Some(name), commands, printed.text);
        if !printed.is_usual {
            let path = &file.path;
            let text = say!(
                "{path} has branches that blocks cannot show, or words that are no command. `ecb build` keeps them as they are, and FITC cannot.",
                "{path} にはブロックで表せない分岐か、コマンドでない語があります。`ecb build` ではそのまま残りますが、FITC ではビルドできません。"
            );
            notes.add(Note::info("plain-commands", text));
        }
        file
    }

    pub fn all_files(&self, notes: &mut Notes) -> Vec<TextFile> {
        let mut files: Vec<_> = self.hashes.iter().map(|hash| self.move_file(*hash, notes)).collect();
        files.order_by(|a, b| a.path.cmp(&b.path));
        if let Some(motions) = &self.files.motions {
            let list = motions.iter().map(|hash| self.name(*hash) + "\n").collect();
            files.push(self.file("fighter.mlist", None, 0, list));
        }
        files
    }

    pub fn some_files(&self, wanted: &BTreeSet<ScriptId>, notes: &mut Notes) -> Vec<TextFile> {
        let own = wanted.iter().filter(|id| id.part == self.performer.part() && self.hashes.contains(&id.hash));
        let mut files: Vec<_> = own.map(|id| self.move_file(id.hash, notes)).collect();
        files.order_by(|a, b| a.path.cmp(&b.path));
        files
    }
}
