//! A way in to each parser for the fuzzer in `fuzz/`. It is no part of the library's API.
//!
//! A target may return an error. A panic, a hang or too much memory is a finding.

mod seeds;

use std::hint::black_box;
use std::sync::{Arc, LazyLock};

use crate::base::blob::Blob;
use crate::base::diagnostic::{Error, Notes, Phrase, Result};
use crate::base::text;
use crate::format::acmd::Acmd;
use crate::format::gltf::Gltf;
use crate::format::gltf::surface::Surface;
use crate::format::havok::{self, Packfile};
use crate::format::jtb::Jtb;
use crate::format::mta::Mta;
use crate::format::nud::Nud;
use crate::format::nut::Nut;
use crate::format::omo::{Omo, Track, Wanted};
use crate::format::param::ParamFile;
use crate::format::rig_file::RigFile;
use crate::format::scenario::Scenario;
use crate::format::settings::Settings;
use crate::format::trace::Trace;
use crate::format::vbn::Vbn;
use crate::format::{self, Kind, acm, atkd, resource};
use crate::import::edit::{self, Assignment};
use crate::import::machine::MachineFile;
use crate::import::params::{self, ParamKind, Roster};
use crate::model::clip::Pack;
use crate::model::machine::condition::{Condition, Term};
use crate::model::params::{Common, PushTable, Vl};
use crate::model::script::Script;
use crate::model::skeleton::Skeleton;
use crate::model::stage::Stage;
use crate::play::sim::push::PushModel;
use crate::play::sim::traverse;
use Input::{Any, Binary, Text};

/// What a target's inputs are made into. One that is plainly of another kind would spend its run on being told so.
#[derive(Clone, Copy)]
pub enum Input {
    /// Valid UTF-8. Decoding has a target of its own.
    Text,
    /// Bytes that start with the magic of a seed.
    Binary,
    Any,
}

/// One parser, and the inputs to start from.
pub struct Target {
    pub name: &'static str,
    pub input: Input,
    pub run: fn(&[u8]) -> Result<()>,
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: &[Target] = &[
    Target { name: "acm", input: Text, run: script_text, seeds: seeds::script_text },
    Target { name: "acmd", input: Binary, run: scripts, seeds: || seeds::files("game.bin") },
    Target { name: "assignment", input: Text, run: assignment, seeds: seeds::assignments },
    Target { name: "attack_data", input: Binary, run: attack_data, seeds: seeds::attack_data },
    Target { name: "condition", input: Text, run: condition, seeds: seeds::condition },
    Target { name: "glb", input: Binary, run: gltf, seeds: || vec![seeds::gltf().binary] },
    Target { name: "gltf", input: Text, run: gltf, seeds: || vec![seeds::gltf().text] },
    Target { name: "gltf_mesh", input: Text, run: gltf_mesh, seeds: seeds::gltf_mesh },
    Target { name: "godot", input: Text, run: machine, seeds: || seeds::files("menu.json") },
    Target { name: "havok", input: Text, run: machine, seeds: || seeds::files("door.xml") },
    Target { name: "havok_skeleton", input: Text, run: havok_skeleton, seeds: seeds::havok_skeleton },
    Target { name: "jtb", input: Any, run: joint_table, seeds: || seeds::files(".jtb") },
    Target { name: "lvd", input: Binary, run: compiled_stage, seeds: || seeds::files(".lvd") },
    Target { name: "machine", input: Text, run: machine, seeds: seeds::machine_table },
    Target { name: "mta", input: Binary, run: visibility, seeds: seeds::visibility },
    Target { name: "mtable", input: Any, run: motions, seeds: seeds::motions },
    Target { name: "nud", input: Binary, run: mesh, seeds: seeds::mesh },
    Target { name: "nut", input: Binary, run: textures, seeds: seeds::textures },
    Target { name: "omo", input: Binary, run: clip, seeds: seeds::clips },
    Target { name: "pac", input: Binary, run: pack, seeds: seeds::pack },
    Target { name: "params", input: Binary, run: param_file, seeds: || seeds::files("_param") },
    Target { name: "rig", input: Text, run: rig, seeds: || seeds::files("dummy.toml") },
    Target { name: "scenario", input: Text, run: scenario, seeds: || seeds::files("scenarios/") },
    Target { name: "sd_index", input: Binary, run: sd_index, seeds: seeds::sd_index },
    Target { name: "sniff", input: Any, run: sniff, seeds: seeds::start_of_each },
    Target { name: "stage", input: Text, run: stage, seeds: || seeds::files("stages/") },
    Target { name: "text", input: Any, run: decoding, seeds: seeds::encodings },
    Target { name: "trace", input: Text, run: trace, seeds: seeds::trace },
    Target { name: "vbn", input: Binary, run: skeleton, seeds: || seeds::files(".vbn") },
];

/// Keeps the compiler from leaving out work whose result nothing reads.
fn keep<T>(value: T) {
    black_box(value);
}

fn script_text(bytes: &[u8]) -> Result<()> {
    for the_move in acm::parse(&text::read(bytes)?, "Attack11.acm")? {
        for script in the_move.sections {
            keep(Script::from(script));
        }
    }
    Ok(())
}

fn scripts(bytes: &[u8]) -> Result<()> {
    let file = Acmd::parse(bytes)?;
    // Entries may share their bytes, so that decoding them all would take long and try nothing new.
    for script in file.scripts.iter().take(4).filter_map(|(hash, _)| file.script(*hash)) {
        keep(acm::listing(&script.commands));
        keep(Script::from(script));
    }
    Ok(())
}

/// An argument of `set`, tried on a script file and on a param file. It is sound if either takes it.
fn assignment(bytes: &[u8]) -> Result<()> {
    static SCRIPTS: LazyLock<Vec<u8>> = LazyLock::new(seeds::one_script);
    static PARAMS: LazyLock<Vec<u8>> = LazyLock::new(|| seeds::files("_etc.bin").remove(0));
    let assignments = [Assignment::parse(&String::from_utf8_lossy(bytes))?];
    let notes = &mut Notes::default();
    let in_scripts = edit::set_arguments(&mut SCRIPTS.clone(), &assignments, notes);
    let in_params = edit::set_params(&mut ParamFile::parse(&PARAMS)?, &assignments, &[], notes);
    in_scripts.or(in_params).map(keep)
}

fn attack_data(bytes: &[u8]) -> Result<()> {
    atkd::parse(bytes).map(keep)
}

fn condition(bytes: &[u8]) -> Result<()> {
    let condition = Condition::parse(&String::from_utf8_lossy(bytes), &|_| Ok(Term::Number(1.0)))?;
    keep(condition.holds(&[]));
    Ok(())
}

fn gltf(bytes: &[u8]) -> Result<()> {
    Gltf::parse(bytes, &|_| Err(Error::missing("no other file is read"))).map(keep)
}

fn gltf_mesh(bytes: &[u8]) -> Result<()> {
    Surface::parse(bytes, &|_| Err(Error::missing("no other file is read"))).map(keep)
}

fn mesh(bytes: &[u8]) -> Result<()> {
    Nud::parse(bytes).map(keep)
}

fn textures(bytes: &[u8]) -> Result<()> {
    for texture in Nut::parse(bytes)?.textures.iter().take(2) {
        let pixels = texture.decode(bytes)?;
        assert!(pixels.rgba.len() == pixels.width * pixels.height, "a texture has all its pixels");
    }
    Ok(())
}

fn visibility(bytes: &[u8]) -> Result<()> {
    Mta::parse(bytes).map(keep)
}

fn machine(bytes: &[u8]) -> Result<()> {
    MachineFile::parse("machine", bytes).map(keep)
}

fn havok_skeleton(bytes: &[u8]) -> Result<()> {
    havok::skeletons(&Packfile::parse(&text::read(bytes)?)?).map(keep)
}

fn joint_table(bytes: &[u8]) -> Result<()> {
    assert!(Jtb::parse(bytes)?.to_bytes() == bytes, "a joint table is written back as it was");
    Ok(())
}

fn stage(bytes: &[u8]) -> Result<()> {
    Stage::read(Phrase::default(), bytes).map(keep)
}

fn compiled_stage(bytes: &[u8]) -> Result<()> {
    // Its magic is not at the start, where the fuzzer puts others back.
    let mut bytes = bytes.to_vec();
    if let Some(magic) = bytes.get_mut(6..10).filter(|magic| **magic != *b"1DVL") {
        magic.copy_from_slice(b"LVD1");
    }
    stage(&bytes)
}

fn motions(bytes: &[u8]) -> Result<()> {
    format::motions(bytes, None).map(keep)
}

fn clip(bytes: &[u8]) -> Result<()> {
    let clip = Omo::parse(bytes)?;
    let mut buffer = Vec::new();
    let constants = clip.constants(&mut buffer).unwrap_or_default();
    for index in 0..clip.layout.tracks {
        let mut given = Track::EMPTY;
        if clip.give_track(index, constants, Wanted::All, &mut given).is_some() {
            assert!(clip.track(index).is_ok_and(|track| track == given), "a track reads the same both ways");
        }
        let track = clip.track(index)?;
        clip.check_keys(&track)?;
        keep(clip.hash(index));
        if let Some(last) = clip.layout.frames.checked_sub(1) {
            let record = clip.layout.record(bytes, last);
            keep(track.translation.vector(record));
            keep(track.rotation.quaternion(record));
            keep(track.scale.vector(record));
        }
    }
    Ok(())
}

fn pack(bytes: &[u8]) -> Result<()> {
    Pack::open(Blob::from_bytes("main.pac".to_owned(), Arc::new(bytes.to_vec()))?).map(keep)
}

fn param_file(bytes: &[u8]) -> Result<()> {
    let file = ParamFile::parse(bytes)?;
    assert!(file.to_bytes() == bytes, "a param file is written back as it was");
    // A file is read as whatever its place in a dump makes it, so each reader gets every input.
    keep(ParamKind::of(&file));
    keep(Vl::read(&file));
    keep(Vl::parse(bytes));
    keep(Common::read(&file));
    keep(PushTable::read(&file));
    keep(params::item_shapes(&file));
    if let Ok(roster) = Roster::parse(bytes) {
        for kind in roster.kinds() {
            keep(roster.attributes(kind));
        }
    }
    Ok(())
}

fn rig(bytes: &[u8]) -> Result<()> {
    Settings::new(bytes).parse::<RigFile>().map(keep)
}

fn scenario(bytes: &[u8]) -> Result<()> {
    Settings::new(bytes).parse::<Scenario<PushModel, traverse::Settings>>().map(keep)
}

/// The input is an index with its body inflated.
fn sd_index(bytes: &[u8]) -> Result<()> {
    resource::header_size(bytes)?;
    resource::files(bytes, |_| true).map(keep)
}

fn sniff(bytes: &[u8]) -> Result<()> {
    keep(Kind::of(bytes));
    Ok(())
}

fn decoding(bytes: &[u8]) -> Result<()> {
    let text = text::read(bytes)?;
    keep(text::printable(&text::narrow(&text)));
    Ok(())
}

fn trace(bytes: &[u8]) -> Result<()> {
    Trace::parse(bytes).map(keep)
}

fn skeleton(bytes: &[u8]) -> Result<()> {
    Skeleton::from_vbn(&Vbn::parse(bytes)?).map(keep)
}
