//! Every format read back from what it writes, and the corpus's files read whole.

use std::io::Write;
use std::path::{Path, PathBuf};

use binrw::Endian;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::acmd::{self, Acmd, Command, END, Script};
use super::jtb::Jtb;
use super::omo::{self, Keys, Omo, Precision};
use super::param::{ParamFile, Value};
use super::vbn::{BoneRecord, Rest, Vbn};
use super::{Kind, acm, bytes, pac};
use crate::base::catalog::commands;

/// The corpus folder. Without it a test says that it is skipped, which in CI is a failure.
pub fn corpus() -> Option<PathBuf> {
    let folder = std::env::var_os("ECB_CORPUS").map(PathBuf::from);
    if folder.is_none() {
        assert!(std::env::var_os("CI").is_none(), "CI needs the corpus (ECB_CORPUS)");
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        writeln!(std::io::stderr(), "skipped {test}: it needs the corpus (ECB_CORPUS)").unwrap();
    }
    folder
}

/// Every file below a folder that starts with one of these magics, with its bytes.
fn files(at: &Path, magics: &[&[u8]]) -> Vec<(PathBuf, Vec<u8>)> {
    if at.is_dir() {
        return std::fs::read_dir(at).unwrap().flat_map(|entry| files(&entry.unwrap().path(), magics)).collect();
    }
    let bytes = std::fs::read(at).unwrap();
    if magics.iter().any(|magic| bytes.starts_with(magic)) { vec![(at.to_owned(), bytes)] } else { Vec::new() }
}

fn entries(pack: &[u8]) -> Vec<(String, Vec<u8>)> {
    let directory = pac::directory(pack.len(), |size| Ok(pack[..size].to_vec())).unwrap();
    directory.into_iter().map(|entry| (entry.name, pack[entry.range].to_vec())).collect()
}

fn through_text(script: &Script) -> Script {
    let [game, ..] = acm::parse(&acm::listing(&script.commands).join("\n"), "listing.acm").unwrap().remove(0).sections;
    game
}

/// The commands, with each jump aimed where it ends up: a jump onto an `Else` goes on to that one's target.
fn flow(script: &Script) -> Vec<(u32, Vec<u32>)> {
    let onward = |word: &usize| script.commands.iter().find(|c| c.word == *word && c.info.hash == acmd::ELSE)?.target();
    let arguments = |command: &Command| match std::iter::successors(command.target(), onward).take(99).last() {
        Some(word) => vec![word as u32],
        None => command.arguments.clone(),
    };
    script.commands.iter().map(|command| (command.info.hash, arguments(command))).collect()
}

#[test]
fn every_param_file_is_written_back_byte_for_byte() {
    let Some(corpus) = corpus() else { return };
    let all = files(&corpus, &[&super::param::MAGIC]);
    assert!(all.len() >= 75, "{}", all.len());
    for (path, bytes) in all {
        assert!(ParamFile::parse(&bytes).unwrap().to_bytes() == bytes, "{path:?}");
    }
}

#[test]
fn every_skeleton_and_joint_table_is_written_back_byte_for_byte() {
    let Some(corpus) = corpus() else { return };
    let all = files(&corpus, &[b"VBN ", b" NBV"]);
    assert!(all.len() >= 11, "{}", all.len());
    for (path, bytes) in all {
        assert!(Vbn::parse(&bytes).unwrap().to_bytes() == bytes, "{path:?}");
        let table = std::fs::read(path.with_file_name("model.jtb")).unwrap();
        assert_eq!(Jtb::parse(&table).unwrap().to_bytes(), table, "{path:?}");
    }
}

#[test]
fn every_clip_decodes_to_unit_rotations() {
    let Some(corpus) = corpus() else { return };
    let mut clips = 0;
    for (path, pack) in files(&corpus, &[b"KCAP", b"PACK"]) {
        for (name, bytes) in entries(&pack).iter().filter(|(name, bytes)| name.ends_with(".omo") && !bytes.is_empty()) {
            let clip = Omo::parse(bytes).unwrap();
            for track in (0..clip.layout.tracks).map(|index| clip.track(index).unwrap()) {
                clip.check_keys(&track).unwrap();
                let records = (0..clip.layout.frames).map(|frame| clip.layout.record(bytes, frame));
                for q in records.filter_map(|record| track.rotation.quaternion(record)) {
                    assert!((nalgebra::Vector4::from(q).norm() - 1.0).abs() < 0.01, "{path:?} {name} {q:?}");
                }
            }
            clips += 1;
        }
    }
    assert!(clips > 10_000, "{clips}");
}

#[test]
fn every_script_walks_to_its_end_and_reads_back_from_its_listing() {
    let Some(corpus) = corpus() else { return };
    let mut scripts = 0;
    for (path, bytes) in ["game", "mod", "3ds"].iter().flat_map(|name| files(&corpus.join(name), &[b"ACMD"])) {
        let file = Acmd::parse(&bytes).unwrap();
        for (hash, _) in &file.scripts {
            let script = file.script(*hash).unwrap();
            assert!(script.notes.is_empty() && script.commands.last().unwrap().info.hash == END, "{path:?} {hash:08X}");
            assert_eq!(flow(&through_text(&script)), flow(&script), "{path:?} {hash:08X}");
            scripts += 1;
        }
    }
    assert!(scripts > 11_279, "{scripts}");
}

#[test]
fn every_motion_table_is_told_from_its_name_and_content() {
    let Some(corpus) = corpus() else { return };
    let mut tables = 0;
    for (scripts, _) in files(&corpus.join("game"), &[b"ACMD"]) {
        let Ok(bytes) = std::fs::read(scripts.with_file_name("motion.mtable")) else { continue };
        assert_eq!(Kind::of_file("motion.mtable", &bytes), Some(Kind::MotionTable), "{scripts:?}");
        assert_eq!(super::motions(&bytes, None).unwrap().len(), bytes.len() / 4, "{scripts:?}");
        tables += 1;
    }
    assert!(tables >= 58 + 256, "{tables}");
}

fn endian() -> impl Strategy<Value = Endian> {
    prop_oneof![Just(Endian::Big), Just(Endian::Little)]
}

fn value() -> impl Strategy<Value = Value> {
    prop_oneof![
        any::<i8>().prop_map(Value::I8),
        any::<u8>().prop_map(Value::U8),
        any::<i16>().prop_map(Value::I16),
        any::<u16>().prop_map(Value::U16),
        any::<i32>().prop_map(Value::I32),
        any::<u32>().prop_map(Value::U32),
        any::<f32>().prop_map(Value::F32),
        (prop_oneof![Just(8), Just(10)], vec(any::<u8>(), 0..9)).prop_map(|bytes| Value::Bytes(Box::new(bytes))),
        (0..3_u32).prop_map(Value::Group),
    ]
}

fn bone() -> impl Strategy<Value = (BoneRecord, Rest)> {
    ("[A-Za-z]{1,63}", 0..4_u32, any::<[u32; 2]>(), any::<[[f32; 3]; 3]>()).prop_map(
        |(name, kind, [parent, hash], [translation, angles, scale])| {
            (BoneRecord { name: bytes::padded(&name), kind, parent, hash }, Rest { translation, angles, scale })
        },
    )
}

/// Rotations about every axis, or about z alone, which has an encoding of its own.
fn keys() -> impl Strategy<Value = Keys> {
    let vectors = |most: f32| vec([-most..most, -most..most, -most..most], 0..5);
    (any::<u32>(), vectors(50.0), vectors(3.2), any::<bool>(), vectors(3.0)).prop_map(
        |(hash, translation, angles, only_z, scale)| {
            let turn = |[x, y, z]: [f32; 3]| {
                let [x, y] = if only_z { [0.0; 2] } else { [x, y] };
                nalgebra::UnitQuaternion::from_euler_angles(x, y, z).coords.into()
            };
            Keys { hash, translation, rotation: angles.into_iter().map(turn).collect(), scale }
        },
    )
}

/// Any named commands but branches and loops, with any words for arguments.
fn script() -> impl Strategy<Value = Script> {
    let is_plain = |hash| ![END, acmd::IF_TRUE, acmd::IF_FALSE, acmd::ELSE, acmd::LOOP, acmd::LOOP_END].contains(&hash);
    let known = commands::all_names().filter_map(|name| commands::by_name(name, 0)).filter(|info| is_plain(info.hash));
    vec((prop::sample::select(known.collect::<Vec<_>>()), vec(any::<u32>(), 49)), 0..8).prop_map(|picked| {
        let mut script = Script::default();
        for (info, words) in picked.into_iter().chain([(commands::by_hash(END).unwrap(), Vec::new())]) {
            let word = script.commands.last().map_or(0, Command::end);
            script.commands.push(Command { info, arguments: words[..info.types.len()].to_vec(), word });
        }
        script
    })
}

#[test]
fn a_clips_constant_must_be_a_usable_number() {
    let keys = Keys { translation: vec![[1.0, 2.0, 3.0]], ..Keys::default() };
    let sound = omo::write(1, &[keys], Precision::Compact).unwrap();
    let constants_at = u32::from_be_bytes(sound[0x18..0x1C].try_into().unwrap()) as usize;
    for axis in 0..3 {
        let is_read = |value: f32| {
            let mut bytes = sound.clone();
            bytes[constants_at + 4 * axis..][..4].copy_from_slice(&value.to_be_bytes());
            Omo::parse(&bytes).unwrap().track(0).is_ok()
        };
        for value in [0.0, 1e-40, 9.9e8] {
            assert!(is_read(value) && is_read(-value), "{value}");
        }
        for value in [1e9, f32::INFINITY, f32::NAN] {
            assert!(!is_read(value) && !is_read(-value), "{value}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn params_read_back(tokens in vec(value(), 1..40), header: Option<[u8; 4]>) {
        let file = ParamFile { header, tokens };
        prop_assert_eq!(ParamFile::parse(&file.to_bytes()).unwrap(), file);
    }

    #[test]
    fn skeletons_read_back(endian in endian(), bones in vec(bone(), 0..6)) {
        let file = Vbn::new(endian, bones);
        prop_assert_eq!(Vbn::parse(&file.to_bytes()).unwrap(), file);
    }

    #[test]
    fn joint_tables_read_back(endian in endian(), tables in vec(vec(1..200_u16, 1..40), 1..=2)) {
        let file = Jtb { endian, tables };
        prop_assert_eq!(Jtb::parse(&file.to_bytes()).unwrap(), file);
    }

    #[test]
    fn packs_read_back(endian in endian(), all in vec(("[A-Za-z0-9.]{1,60}", vec(any::<u8>(), 0..40)), 0..6)) {
        prop_assert_eq!(entries(&pac::write(endian, &all)), all);
    }

    #[test]
    fn clips_read_back(frames in 4..7_usize, tracks in vec(keys(), 0..4), exact: bool) {
        let bytes = omo::write(frames, &tracks, if exact { Precision::Exact } else { Precision::Compact }).unwrap();
        let clip = Omo::parse(&bytes).unwrap();
        prop_assert_eq!((clip.layout.frames, clip.layout.tracks), (frames, tracks.len()));
        for (index, keys) in tracks.iter().enumerate() {
            let track = clip.track(index).unwrap();
            prop_assert_eq!(clip.hash(index), keys.hash);
            for frame in 0..frames {
                let record = clip.layout.record(&bytes, frame);
                for (channel, values) in [(track.translation, &keys.translation), (track.scale, &keys.scale)] {
                    let found = channel.vector(record);
                    let wanted = values.get(frame).or(values.last());
                    prop_assert_eq!(found.is_some(), wanted.is_some());
                    // Half a 16-bit step of a span of 100.
                    prop_assert!(found.iter().flatten().zip(wanted.into_iter().flatten()).all(|(a, b)| (a - b).abs() < 8e-4));
                }
                let found = track.rotation.quaternion(record);
                let wanted = keys.rotation.get(frame).or(keys.rotation.last());
                prop_assert_eq!(found.is_some(), wanted.is_some());
                if let Some([a, b]) = found.zip(wanted).map(|(a, b)| [a, *b].map(nalgebra::Vector4::from)) {
                    prop_assert!((a - b).norm().min((a + b).norm()) < 1e-3);
                }
            }
        }
    }

    #[test]
    fn scripts_read_back_compiled_and_as_text(endian in endian(), all in btree_map(any::<u32>(), script(), 0..4)) {
        let all: Vec<_> = all.into_iter().collect();
        let file = Acmd::parse(&acmd::write(endian, &all)).unwrap();
        prop_assert_eq!((file.endian, file.scripts.len()), (endian, all.len()));
        for (hash, script) in all {
            prop_assert_eq!(&through_text(&script), &script);
            prop_assert_eq!(file.script(hash), Some(script));
        }
    }
}

#[test]
fn a_track_is_not_given_constants_that_start_inside_a_word() {
    let keys = Keys { translation: vec![[1.0, 2.0, 3.0]], ..Keys::default() };
    let mut bytes = omo::write(1, &[keys.clone(), keys], Precision::Compact).unwrap();
    let given = |bytes: &[u8]| {
        let clip = Omo::parse(bytes).unwrap();
        let mut track = omo::Track::EMPTY;
        clip.give_track(0, clip.constants(&mut Vec::new()).unwrap(), omo::Wanted::All, &mut track)?;
        Some(track.translation)
    };
    assert_eq!(given(&bytes), Some(omo::Channel::Fixed([1.0, 2.0, 3.0])));
    // The last byte of the first track's offset to its constants.
    bytes[32 + 11] = 2;
    assert_eq!(given(&bytes), None);
}
