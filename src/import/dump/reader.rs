//! Where a fighter's params, skeleton, clips and scripts lie in a dump, and the files that all fighters share.

use std::sync::{Arc, OnceLock};

use crate::base::blob::Blob;
use crate::base::catalog::fighters;
use crate::base::diagnostic::{Context, Error, Note, Result, say};
use crate::format::acmd::Acmd;
use crate::format::jtb::Jtb;
use crate::format::param::ParamFile;
use crate::format::vbn::Vbn;
use crate::format::{self, atkd};
use crate::import::mesh::Wardrobe;
use crate::import::params::Roster;
use crate::import::source::Source;
use crate::model::clip::{Library, Pack, Packs};
use crate::model::fighter::{Body, Reader, cached};
use crate::model::mesh::Mesh;
use crate::model::params::{Attributes, Common, Vl};
use crate::model::script::{Script, ScriptSet, ScriptText};
use crate::model::skeleton::{Joints, Skeleton};

const ROSTER: &str = "param/fighter/fighter_param.bin";
const COMMON_PARAMS: &str = "param/fighter/fighter_param_common.bin";
const COMMON_SCRIPTS: &str = "fighter/common/script/animcmd/game.bin";
pub(super) const USUAL_COSTUME: &str = "c00";

/// A source, with the files that every fighter needs read once.
#[derive(Default)]
pub struct Files {
    pub source: Source,
    roster: OnceLock<Result<Roster>>,
    common: OnceLock<Result<Option<Common>>>,
    common_scripts: OnceLock<Result<Arc<Acmd>>>,
}

impl Files {
    pub fn new(source: Source) -> Arc<Self> {
        Arc::new(Self { source, ..Self::default() })
    }

    fn roster(&self) -> Result<&Roster> {
        cached(&self.roster, || self.source.parse(ROSTER, Roster::parse))
    }

    fn common_scripts(&self) -> Result<Arc<Acmd>> {
        cached(&self.common_scripts, || self.source.parse(COMMON_SCRIPTS, Acmd::parse).map(Arc::new)).cloned()
    }
}

/// The path of a fighter's own params.
pub fn vl_path(fighter: &str) -> String {
    format!("param/fighter/fighter_param_vl_{fighter}.bin")
}

/// One fighter of a dump, or one of its articles.
pub struct DumpReader {
    files: Arc<Files>,
    fighter: String,
    article: Option<String>,
}

impl DumpReader {
    pub fn new(files: Arc<Files>, fighter: &str) -> Self {
        Self { files, fighter: fighter.to_owned(), article: None }
    }

    /// Its folder under `model` or `motion`.
    fn folder(&self, kind: &str) -> String {
        format!("fighter/{}/{kind}/{}", self.fighter, self.article.as_deref().unwrap_or("body"))
    }

    fn script_folder(&self) -> String {
        match &self.article {
            Some(article) => format!("fighter/{}/script/animcmd/weapon/{article}", self.fighter),
            None => format!("fighter/{}/script/animcmd/body", self.fighter),
        }
    }

    /// The skeleton of the usual costume, or failing that of the first that has one, with that costume's name.
    fn open_skeleton(&self, models: &str) -> Result<(Blob, String)> {
        let source = &self.files.source;
        let open = |costume: &str| -> Result<_> {
            Ok((source.open(&format!("{models}/{costume}/model.vbn"))?, costume.to_owned()))
        };
        match open(USUAL_COSTUME) {
            Err(error) if error.is_missing() => {
                let first = source.list(models).iter().find_map(|costume| open(costume).optional().transpose());
                first.unwrap_or(Err(error))
            }
            opened => opened,
        }
    }
}

fn pack_names(source: &Source, folder: &str) -> Vec<String> {
    source.list(folder).into_iter().filter(|name| name.to_lowercase().ends_with(".pac")).collect()
}

impl Reader for DumpReader {
    fn vl(&self) -> Result<Vl> {
        self.files.source.parse(&vl_path(&self.fighter), Vl::parse)
    }

    fn attributes(&self) -> Result<Attributes> {
        let roster = self.files.roster()?;
        let entry = fighters::by_folder(&self.fighter).and_then(|entry| roster.attributes(entry.kind));
        entry.unwrap_or_else(|| Err(Error::missing(format!("it has no entry for `{}`", self.fighter)))).in_file(ROSTER)
    }

    fn body(&self) -> Result<Body> {
        let models = self.folder("model");
        let (blob, costume) = self.open_skeleton(&models)?;
        let skeleton = blob.parse(|bytes| Skeleton::from_vbn(&Vbn::parse(bytes)?))?;
        let path = format!("{models}/{costume}/model.jtb");
        let table = self.files.source.parse(&path, Jtb::parse).optional()?;
        let joints = match &table {
            Some(table) => Joints::from_jtb(table, &skeleton),
            None => Joints::by_standard_names(&skeleton),
        };

        let mut body = Body::new(skeleton, joints, self.library());
        if table.is_none() {
            let text = say!(
                "{path} is missing. The standard bones are found by name, and bones from 1000 up cannot be.",
                "{path} がありません。標準ボーンは名前で探しましたが、1000 番以降のボーンは分かりません。"
            );
            body.notes.add(Note::missing("no-joint-table", text));
        }
        if !costume.eq_ignore_ascii_case(USUAL_COSTUME) {
            let text = say!(
                "{models}/c00 has no skeleton, so that of {costume} is used.",
                "{models}/c00 にスケルトンがないため、{costume} のものを使いました。"
            );
            body.notes.add(Note::missing("other-costume", text));
        }
        Ok(body)
    }

    fn mesh(&self, body: &Body, costume: Option<u8>) -> Result<Mesh> {
        let wardrobe = Wardrobe { source: &self.files.source, fighter: &self.fighter, models: self.folder("model") };
        wardrobe.mesh(body, costume)
    }

    /// `main.pac` is opened at once, and the rest when they are needed.
    fn library(&self) -> Result<Library> {
        let source = self.files.source.clone();
        let folder = self.folder("motion");
        let mut main_name = "main.pac".to_owned();
        // An article with one pack may call it anything.
        if self.article.is_some()
            && let [only] = &pack_names(&source, &folder)[..]
        {
            main_name.clone_from(only);
        }
        let main = Pack::open(source.open(&format!("{folder}/{main_name}"))?)?;
        let open_parts = move || {
            let parts = pack_names(&source, &folder).into_iter().filter(|name| !name.eq_ignore_ascii_case(&main_name));
            parts.map(|name| Pack::open(source.open(&format!("{folder}/{name}"))?)).collect()
        };
        Ok(Library::Packed(Box::new(Packs::new(main, open_parts))))
    }

    fn scripts(&self, text: &ScriptText) -> Result<ScriptSet> {
        let source = &self.files.source;
        let folder = self.script_folder();
        let own = source.parse(&format!("{folder}/game.bin"), Acmd::parse).optional()?;
        let endian = own.as_ref().map(|own| own.endian);
        let motions = source.parse(&format!("{folder}/motion.mtable"), |bytes| format::motions(bytes, endian));
        let motions = motions.optional()?;
        let common = self.files.common_scripts().optional()?;

        let has_scripts = own.is_some() || !text.scripts.is_empty() || text.motions.is_some();
        let hashes = own.iter().flat_map(|own| &own.scripts).map(|(hash, _)| *hash).collect();
        let decode = move |hash| own.iter().chain(common.as_deref()).find_map(|file| file.script(hash));
        let mut scripts = ScriptSet::new(hashes, move |hash| decode(hash).map(Script::from));
        if !has_scripts {
            let text = say!(
                "{folder}/game.bin is missing, so there are no hitboxes, and clips play at normal speed.",
                "{folder}/game.bin がないため、攻撃判定はなく、クリップは等速で再生します。"
            );
            scripts.notes.add(Note::missing("no-scripts", text));
        } else if motions.is_none() && text.motions.is_none() && self.article.is_none() {
            let text = say!(
                "{folder}/motion.mtable is missing, so FAF and dodge frames cannot be looked up in the params.",
                "{folder}/motion.mtable がないため、FAF と無敵フレームをパラメータから引けません。"
            );
            scripts.notes.add(Note::missing("no-motion-table", text));
        }
        scripts.motions = motions.unwrap_or_default();
        Ok(scripts)
    }

    fn articles(&self) -> Vec<(String, Arc<dyn Reader>)> {
        if self.article.is_some() {
            return Vec::new();
        }
        let article = |name: String| {
            let reader = Self { article: Some(name.clone()), ..Self::new(Arc::clone(&self.files), &self.fighter) };
            (name, Arc::new(reader) as Arc<dyn Reader>)
        };
        let names = self.files.source.list(&format!("fighter/{}/script/animcmd/weapon", self.fighter));
        names.into_iter().map(article).collect()
    }

    fn param_file(&self) -> Result<ParamFile> {
        self.files.source.parse(&vl_path(&self.fighter), format::params)
    }

    fn etc_file(&self) -> Result<ParamFile> {
        self.files.source.parse("param/fighter/fighter_param_etc.bin", format::params)
    }

    fn common(&self) -> Result<Option<Common>> {
        let read = || self.files.source.parse(COMMON_PARAMS, |bytes| Common::read(&format::params(bytes)?));
        Ok(cached(&self.files.common, read).optional()?.cloned().flatten())
    }

    fn sibling(&self, fighter: &str) -> Option<Arc<dyn Reader>> {
        Some(Arc::new(Self::new(Arc::clone(&self.files), fighter)))
    }

    fn attack_data(&self) -> Result<Vec<atkd::Reach>> {
        self.files.source.parse(&format!("fighter/{}/script/ai/attack_data.bin", self.fighter), atkd::parse)
    }
}
