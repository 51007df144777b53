//! Poses against the world matrices that other programs give for the corpus's invented rig, and the vector kernel
//! against those poses.

use std::path::Path;
use std::sync::Arc;

use binrw::Endian;
use fearless_simd::Level;
use serde_json::Value;

use super::{Plan, Probe, Scanner};
use crate::base::blob::Blob;
use crate::base::geometry::Rect;
use crate::base::units::{AnimTime, BoneIndex, Vec2, Vec3};
use crate::format::jtb::Jtb;
use crate::format::omo::{self, Keys, Precision};
use crate::format::pac;
use crate::format::tests::corpus;
use crate::format::vbn::Vbn;
use crate::model::clip::{Pack, Packs};
use crate::model::skeleton::{Anchor, Pose, Skeleton};

fn check(skeleton: &Skeleton, pose: &Pose, wanted: &Value, what: &str) {
    let wanted: Vec<[f32; 12]> = serde_json::from_value(wanted.clone()).unwrap();
    assert_eq!(wanted.len(), skeleton.bones().len());
    for ((found, wanted), bone) in skeleton.world(pose).iter().zip(wanted).zip(skeleton.bones()) {
        let worst = (0..12).map(|at| (found[(at / 4, at % 4)] - wanted[at]).abs()).max_by(f32::total_cmp).unwrap();
        assert!(worst <= 0.001, "{what}: {} is {worst} off", bone.name);
    }
}

#[test]
fn the_rig_is_posed_as_expected_in_both_byte_orders() {
    let Some(corpus) = corpus() else { return };
    let open = |name: &str| Blob::open(&corpus.join("rig").join(name)).unwrap();
    let expected: Value = serde_json::from_slice(&open("expected.json").bytes().unwrap()).unwrap();
    for [vbn, jtb, pack] in [["model.vbn", "model_le.jtb", "main_le.pac"], ["model_be.vbn", "model.jtb", "main.pac"]] {
        assert_eq!(serde_json::json!(open(jtb).parse(Jtb::parse).unwrap().tables), expected["joint_tables"]);
        let skeleton = Skeleton::from_vbn(&open(vbn).parse(Vbn::parse).unwrap()).unwrap();
        check(&skeleton, &skeleton.rest(), &expected["rest"], vbn);
        let library = Packs::new(Pack::open(open(pack)).unwrap(), || Ok(Vec::new()));
        for wanted in expected["clips"].as_array().unwrap() {
            let index = (0..library.main.entries.len())
                .find(|index| wanted["name"] == library.main.entry_name(*index))
                .unwrap();
            let clip = library.clip(index, &skeleton).unwrap();
            assert_eq!(wanted["frame_count"], clip.frames);
            let between = Some(&wanted["between"]).filter(|between| !between.is_null());
            for frame in wanted["frames"].as_array().unwrap().iter().chain(between) {
                let time = frame["frame"].as_f64().unwrap() as f32;
                check(
                    &skeleton,
                    &clip.sample(&skeleton, AnimTime(time)),
                    &frame["world"],
                    &format!("{} at {time}", wanted["name"]),
                );
            }
        }
    }
}

/// The rectangle round points on one bone, from the plain kernel's matrices.
fn plain_extent(skeleton: &Skeleton, poses: &[Pose], root: Option<BoneIndex>, bone: usize, offsets: &[Vec3]) -> Rect {
    let mut places = Vec::new();
    for pose in poses {
        let world = skeleton.world(pose);
        let matrix = world[bone];
        let travel = root.map_or(Vec3::zeros(), |root| world[root.0].column(3).xyz());
        for offset in offsets {
            let along = |axis: usize| matrix.column(axis).xyz().normalize() * offset[axis];
            let place = matrix.column(3).xyz() + along(0) + along(1) + along(2) - travel;
            places.push(Vec2::new(place.z, place.y));
        }
    }
    Rect::around(places).unwrap()
}

/// One scanner goes through all the clips, so that nothing may be left of one in the next.
fn check_points(skeleton: &Skeleton, packs: &Packs, root: Option<BoneIndex>, bone: usize, offsets: &[Vec3]) {
    let probes: Vec<_> = offsets.iter().map(|at| (Anchor::Bone(BoneIndex(bone)), Probe::Point(*at))).collect();
    let mut scanners = [Level::new(), Level::baseline()]
        .map(|level| Scanner::at_level(level, Plan::new(skeleton, root, 1.0, &probes), packs));
    for index in 0..packs.main.entries.len() {
        let clip = packs.clip(index, skeleton).unwrap();
        let poses: Vec<_> = (0..clip.frames).map(|frame| clip.sample(skeleton, AnimTime(frame as f32))).collect();
        let wanted = plain_extent(skeleton, &poses, root, bone, offsets).edges();
        for scanner in &mut scanners {
            let found = scanner.scan(index).unwrap().groups[0].unwrap().edges();
            let is_near = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= 0.01);
            assert!(is_near, "clip {index}, bone {bone}, root {root:?}: {found:?} is not {wanted:?}");
        }
    }
}

/// One point on a bone is carried along a limb, and two make the bone a part of the trunk. The first bone is above
/// all the points, and the third is above only some.
fn check_each_bone(skeleton: &Skeleton, packs: &Packs) {
    let offsets = [Vec3::zeros(), Vec3::new(1.0, -2.0, 0.5)];
    for root in [None, Some(BoneIndex(0)), Some(BoneIndex(2))] {
        for bone in 0..skeleton.bones().len() {
            for offsets in [&offsets[..1], &offsets[1..], &offsets] {
                check_points(skeleton, packs, root, bone, offsets);
            }
        }
    }
}

fn read_skeleton(file: &Path) -> Skeleton {
    Skeleton::from_vbn(&Blob::open(file).unwrap().parse(Vbn::parse).unwrap()).unwrap()
}

/// Of clips that each have a name, a count of frames and tracks.
fn pack_of(precision: Precision, clips: &[(&str, usize, Vec<Keys>)]) -> Pack {
    let mut entries = Vec::new();
    for (name, frames, tracks) in clips {
        entries.push((format!("{name}.omo"), omo::write(*frames, tracks, precision).unwrap()));
    }
    let bytes = pac::write(Endian::Big, &entries);
    Pack::open(Blob::from_bytes("made.pac".into(), Arc::new(bytes)).unwrap()).unwrap()
}

/// A track for each bone, which turns it and slides it by so much a frame.
fn moving_tracks(skeleton: &Skeleton, frames: usize, speed: f32) -> Vec<Keys> {
    let mut tracks = Vec::new();
    for (place, bone) in skeleton.bones().iter().enumerate() {
        let mut keys = Keys { hash: bone.hash, ..Keys::default() };
        for frame in 0..frames {
            let (sine, cosine) = (speed * (frame + place) as f32).sin_cos();
            keys.rotation.push([0.48 * sine, 0.6 * sine, 0.64 * sine, cosine]);
            keys.translation.push([1.0, speed * frame as f32, sine]);
        }
        tracks.push(keys);
    }
    tracks
}

#[test]
fn the_vector_kernel_reads_every_encoding_with_wide_and_narrow_registers() {
    let Some(corpus) = corpus() else { return };
    let skeleton = read_skeleton(&corpus.join("rig/model.vbn"));
    let rig = Pack::open(Blob::open(&corpus.join("rig/main.pac")).unwrap()).unwrap();
    // The rig's clips have no rotation that is stored as floats.
    let floats = pack_of(Precision::Exact, &[("Turn", 19, moving_tracks(&skeleton, 19, 0.1))]);
    for pack in [rig, floats] {
        check_each_bone(&skeleton, &Packs::new(pack, || Ok(Vec::new())));
    }
}

#[test]
fn a_bone_takes_its_first_track_in_any_pack_or_else_its_rest_pose() {
    let Some(corpus) = corpus() else { return };
    let plain = read_skeleton(&corpus.join("rig/model.vbn"));
    let mut bones = plain.bones().to_vec();
    bones[1].rest.scale = Vec3::new(1.5, 0.5, 1.0);
    let stretched = Skeleton::new(bones, |_, cause| panic!("{cause}")).unwrap();

    let slow = moving_tracks(&plain, 19, 0.02);
    let fast = moving_tracks(&plain, 19, 0.05);
    let short = moving_tracks(&plain, 5, 0.04);
    let scaled = |scale: &[[f32; 3]]| slow.iter().map(|keys| Keys { scale: scale.into(), ..keys.clone() }).collect();
    let main = [
        ("Growing", 19, scaled(&[[1.0; 3], [1.1, 1.2, 0.9]])),
        ("Twice", 19, [&slow[..], &fast].concat()),
        ("Unscaled", 19, scaled(&[[1.0; 3]])),
        ("Shared", 19, slow[..2].to_vec()),
        ("Large", 19, scaled(&[[1.1; 3]])),
        ("Alone", 19, slow[1..3].to_vec()),
    ];
    let parts = [[("Shared", 5, short[..4].to_vec())], [("Shared", 19, fast[..fast.len() - 1].to_vec())]];
    let open_parts = move || Ok(parts.iter().map(|clips| pack_of(Precision::Compact, clips)).collect());
    let packs = Packs::new(pack_of(Precision::Compact, &main), open_parts);
    check_each_bone(&plain, &packs);
    check_each_bone(&stretched, &packs);
}

/// The plain kernel would give the same rows, and so hide it.
#[test]
fn the_vector_kernel_leaves_none_of_the_games_clips_to_the_plain_one() {
    let Some(corpus) = corpus() else { return };
    let mut scanned = 0;
    for fighter in std::fs::read_dir(corpus.join("game/fighter")).unwrap() {
        let folder = fighter.unwrap().path();
        let Ok(files) = std::fs::read_dir(folder.join("motion/body")) else { continue };
        let skeleton = read_skeleton(&folder.join("model/body/c00/model.vbn"));
        let probe = |bone| (Anchor::Bone(BoneIndex(bone)), Probe::Point(Vec3::x()));
        let probes: Vec<_> = (0..skeleton.bones().len()).map(probe).collect();
        for file in files {
            let file = file.unwrap().path();
            let packs = Packs::new(Pack::open(Blob::open(&file).unwrap()).unwrap(), || Ok(Vec::new()));
            let mut scanner = Scanner::new(Plan::new(&skeleton, None, 1.0, &probes), &packs);
            for index in 0..packs.main.entries.len() {
                assert!(scanner.scan(index).is_some(), "{file:?}, clip {index}");
                scanned += 1;
            }
        }
    }
    assert!(scanned > 10_000, "{scanned}");
}
