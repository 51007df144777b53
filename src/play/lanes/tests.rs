//! Poses against the world matrices that other programs give for the corpus's invented rig, and the vector kernel
//! against those poses.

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
fn plain_extent(skeleton: &Skeleton, poses: &[Pose], bone: usize, offsets: &[Vec3]) -> Rect {
    let mut places = Vec::new();
    for pose in poses {
        let matrix = skeleton.world(pose)[bone];
        for offset in offsets {
            let along = |axis: usize| matrix.column(axis).xyz().normalize() * offset[axis];
            let place = matrix.column(3).xyz() + along(0) + along(1) + along(2);
            places.push(Vec2::new(place.z, place.y));
        }
    }
    Rect::around(places).unwrap()
}

/// One point on a bone is carried along a limb, and two make the bone a part of the trunk.
fn check_each_bone(skeleton: &Skeleton, packs: &Packs) {
    let offsets = [Vec3::zeros(), Vec3::new(1.0, -2.0, 0.5)];
    for index in 0..packs.main.entries.len() {
        let clip = packs.clip(index, skeleton).unwrap();
        let poses: Vec<_> = (0..clip.frames).map(|frame| clip.sample(skeleton, AnimTime(frame as f32))).collect();
        for bone in 0..skeleton.bones().len() {
            for offsets in [&offsets[..1], &offsets[1..], &offsets] {
                let wanted = plain_extent(skeleton, &poses, bone, offsets).edges();
                let probes: Vec<_> =
                    offsets.iter().map(|at| (Anchor::Bone(BoneIndex(bone)), Probe::Point(*at))).collect();
                for level in [Level::new(), Level::baseline()] {
                    let plan = Plan::new(skeleton, None, 1.0, &probes);
                    let extents = Scanner::at_level(level, plan, packs).scan(index).unwrap();
                    let found = extents.groups[0].unwrap().edges();
                    let is_near = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= 0.01);
                    assert!(extents.is_sound && is_near, "clip {index}, bone {bone}: {found:?} is not {wanted:?}");
                }
            }
        }
    }
}

#[test]
fn the_vector_kernel_reads_every_encoding_with_wide_and_narrow_registers() {
    let Some(corpus) = corpus() else { return };
    let open = |name: &str| Blob::open(&corpus.join("rig").join(name)).unwrap();
    let skeleton = Skeleton::from_vbn(&open("model.vbn").parse(Vbn::parse).unwrap()).unwrap();
    let packs_of = |blob| Packs::new(Pack::open(blob).unwrap(), || Ok(Vec::new()));
    check_each_bone(&skeleton, &packs_of(open("main.pac")));

    // The rig's clips have no rotation that is stored as floats.
    const FRAMES: usize = 19;
    let mut tracks = Vec::new();
    for (place, bone) in skeleton.bones().iter().enumerate() {
        let turn = |frame: usize| {
            let (sine, cosine) = (0.1 * (frame + place) as f32).sin_cos();
            [0.48 * sine, 0.6 * sine, 0.64 * sine, cosine]
        };
        tracks.push(Keys { hash: bone.hash, rotation: (0..FRAMES).map(turn).collect(), ..Keys::default() });
    }
    let clip = omo::write(FRAMES, &tracks, Precision::Exact).unwrap();
    let pack = pac::write(Endian::Big, &[("Turn.omo".into(), clip)]);
    check_each_bone(&skeleton, &packs_of(Blob::from_bytes("turn.pac".into(), Arc::new(pack)).unwrap()));
}
