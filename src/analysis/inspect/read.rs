//! Telling a file's kind, and finding the files round it that explain it.

use std::path::Path;

use super::mesh::{MaterialAnimation, MaterialPack, Mesh, Textures};
use super::params::{CommonParams, EtcParams, ItemParams, OtherParams, RawParams, Roster};
use super::rig::{Clip, JointTable, Model, Pack, Skeleton};
use super::scripts::{AttackData, MotionTable, Scripts};
use super::shapes::{FighterParams, Rig};
use super::{Answer, Contents, ModIndex, Question, Scenario};
use crate::analysis::Answer as _;
use crate::analysis::machine::Summary;
use crate::analysis::traverse::StageContents;
use crate::base::blob::Blob;
use crate::base::diagnostic::{Context, Notes, Result};
use crate::base::text;
use crate::format::acmd::Acmd;
use crate::format::jtb::Jtb;
use crate::format::param::ParamFile;
use crate::format::settings::has_key;
use crate::format::vbn::Vbn;
use crate::format::{self, Kind};
use crate::import::dump::Dump;
use crate::import::params::{self, ParamKind};
use crate::import::rig::GltfModel;
use crate::import::source::{child, folder_of};
use crate::model::fighter::Fighter;
use crate::model::params::Vl;
use crate::model::skeleton;
use crate::play::sim::scenario;

/// A TOML file that has any of these keys is a rig's.
const RIG_KEYS: [&str; 7] = ["model", "scale", "forward", "ecb", "hurtbox", "hitbox", "clips"];

/// Why a file needs a dump.
#[derive(Clone, Copy)]
pub enum Need {
    /// It is a vl file, which can do without one.
    Skeleton,
    /// It is a scenario, which cannot.
    Fighters,
}

struct Inspector<'q, 'a> {
    question: &'q Question<'a>,
    dump: &'q dyn Fn(Need) -> Result<Option<&'a Dump>>,
    path: &'q Path,
    name: String,
    notes: Notes,
}

pub(super) fn answer<'a>(question: &Question<'a>, dump: &dyn Fn(Need) -> Result<Option<&'a Dump>>) -> Result<Answer> {
    let path = &question.file;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut inspector = Inspector { question, dump, path, name, notes: Notes::default() };
    let contents = inspector.contents(Blob::open(path)?).in_file(path.display())?;
    let mut answer = Answer { name: inspector.name, contents, facing: question.facing, notes: Notes::default() };
    answer.notes_mut().merge(&inspector.notes);
    Ok(answer)
}

fn read_skeleton(bytes: &[u8]) -> Result<skeleton::Skeleton> {
    skeleton::Skeleton::from_vbn(&Vbn::parse(bytes)?)
}

fn pack(blob: Blob) -> Result<Contents> {
    match MaterialPack::read(&blob)? {
        Some(materials) => Ok(Contents::MaterialPack(materials)),
        None => Pack::read(blob).map(Contents::Pack),
    }
}

impl Inspector<'_, '_> {
    fn contents(&mut self, blob: Blob) -> Result<Contents> {
        // A pack is large, and is never read whole.
        let start = blob.range(0..blob.len().min(4))?;
        if Kind::of(&start) == Some(Kind::Pack) {
            return pack(blob);
        }
        let bytes = &*blob.bytes()?;
        let kind = Kind::of_file(&self.name, bytes);
        if matches!(kind, Some(Kind::ScriptText | Kind::MotionList)) {
            self.notes.extend(text::encoding_note(&blob.name, bytes));
        }
        match kind {
            Some(Kind::Params) => self.params(ParamFile::parse(bytes)?),
            Some(Kind::Skeleton) => {
                let table = self.beside("model.jtb", Jtb::parse);
                Skeleton::of(read_skeleton(bytes)?, table.as_ref(), &mut self.notes).map(Contents::Skeleton)
            }
            Some(Kind::Joints) => {
                let skeleton = self.beside("model.vbn", read_skeleton);
                Ok(Contents::JointTable(JointTable::of(&Jtb::parse(bytes)?, skeleton.as_ref(), &mut self.notes)))
            }
            Some(Kind::Clip) => Clip::read(bytes).map(Contents::Clip),
            Some(Kind::Mesh) => Mesh::read(self.path, bytes).map(Contents::Mesh),
            Some(Kind::Textures) => Textures::read(bytes, &mut self.notes).map(Contents::Textures),
            Some(Kind::MaterialAnimation) => MaterialAnimation::read(bytes).map(Contents::MaterialAnimation),
            Some(Kind::Scripts) => self.scripts(Scripts::compiled(bytes)?),
            Some(Kind::ScriptText) => self.scripts(Scripts::from_text(bytes, &self.name)?),
            Some(Kind::MotionTable) => {
                let endian = self.beside("game.bin", Acmd::parse).map(|scripts| scripts.endian);
                MotionTable::compiled(bytes, endian).map(Contents::MotionTable)
            }
            Some(Kind::MotionList) => MotionTable::from_text(bytes).map(Contents::MotionTable),
            Some(Kind::AttackData) => AttackData::read(bytes).map(Contents::AttackData),
            Some(Kind::ModIndex) => self.mod_index(),
            Some(Kind::Glb) => self.model(),
            Some(Kind::Json) if format::gltf::is_gltf_text(bytes) => self.model(),
            Some(Kind::Xml | Kind::Json) => self.machine(bytes),
            Some(Kind::Stage) => self.stage(bytes),
            Some(Kind::Toml) => self.settings(bytes),
            _ => Err(format::wrong_kind(bytes, "a file that ecb reads")),
        }
    }

    /// A file of this name beside ours, if there is a sound one.
    fn beside<T>(&self, name: &str, parse: impl FnOnce(&[u8]) -> Result<T>) -> Option<T> {
        let path = child(folder_of(self.path), name)?;
        Blob::open(&path).ok()?.parse(parse).ok()
    }

    fn params(&mut self, file: ParamFile) -> Result<Contents> {
        if self.question.raw {
            return Ok(Contents::RawParams(RawParams::of(file)));
        }
        params::check_last_group(&file)?;
        let mut kind = ParamKind::of(&file);
        // A file that is nothing we know, under the name of one that we do, is most likely cut.
        if kind == ParamKind::Other && !params::is_early_layout(&file) {
            kind = ParamKind::promised_by(&self.name).unwrap_or(kind);
        }
        let notes = &mut self.notes;
        match kind {
            ParamKind::Fighter => {
                let vl = Vl::read(&file)?;
                let owner = params::owner_of(self.path, || (self.dump)(Need::Skeleton))?;
                FighterParams::of(vl, owner, self.question.stand_in, notes).map(Contents::FighterParams)
            }
            ParamKind::Roster => Roster::read(&file).map(Contents::Roster),
            ParamKind::Common => CommonParams::read(&file).map(Contents::CommonParams),
            ParamKind::Etc => EtcParams::read(&file, notes).map(Contents::EtcParams),
            ParamKind::Items => ItemParams::read(&file, notes).map(Contents::ItemParams),
            ParamKind::Other => Ok(Contents::OtherParams(OtherParams::of(&file, notes))),
        }
    }

    fn scripts(&mut self, mut scripts: Scripts) -> Result<Contents> {
        if let Some(name) = &self.question.the_move {
            scripts.keep_only(name)?;
        }
        for script in &scripts.scripts {
            self.notes.merge(script.notes());
        }
        Ok(Contents::Scripts(scripts))
    }

    fn mod_index(&self) -> Result<Contents> {
        let dump = Dump::open(folder_of(self.path))?;
        Ok(Contents::ModIndex(ModIndex { files: dump.source().game_files().collect() }))
    }

    fn model(&mut self) -> Result<Contents> {
        let model = GltfModel::open(self.path)?;
        self.notes.merge(&model.notes);
        Ok(Contents::Model(Model::of(&model)))
    }

    fn machine(&self, bytes: &[u8]) -> Result<Contents> {
        Ok(Contents::Machine(Box::new(Summary::of(self.path, bytes)?)))
    }

    fn stage(&self, bytes: &[u8]) -> Result<Contents> {
        Ok(Contents::Stage(Box::new(StageContents::read(self.path, bytes)?)))
    }

    /// Our own TOML files are told apart by their keys.
    fn settings(&mut self, bytes: &[u8]) -> Result<Contents> {
        if has_key(bytes, "collision") {
            self.stage(bytes)
        } else if has_key(bytes, "state") {
            self.machine(bytes)
        } else if has_key(bytes, "fighter") {
            self.scenario(bytes)
        } else if RIG_KEYS.iter().any(|key| has_key(bytes, key)) {
            Rig::of(Fighter::from_rig(self.path)?, &mut self.notes).map(Contents::Rig)
        } else {
            self.stage(bytes)
        }
    }

    fn scenario(&mut self, bytes: &[u8]) -> Result<Contents> {
        let dump = (self.dump)(Need::Fighters)?.cloned().unwrap_or_else(Dump::sample);
        let scenario = scenario::Scenario::read(bytes, folder_of(self.path), &dump, Ok)?;
        self.notes.extend(text::encoding_note(&self.name, bytes));
        self.notes.merge(&scenario.notes()?);
        Ok(Contents::Scenario(Scenario {
            stage: scenario.stage.name.clone(),
            frames: scenario.frames,
            fighters: scenario.fighters.iter().map(|fighter| fighter.name().to_owned()).collect(),
        }))
    }
}
