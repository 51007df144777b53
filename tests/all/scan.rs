//! `scan`: two kernels, any count of threads, and damaged fighters.

use serde_json::Value;

#[cfg(unix)]
use crate::support::capped::Desk;
use crate::support::common::*;
use crate::support::edit::*;

const EDGES: [&str; 4] = ["left", "right", "bottom", "top"];

fn kernels_agree(arguments: &[&str]) -> Value {
    let arguments = [&["scan", "--show", "ecb,hurt", "--format", "json"], arguments].concat();
    let fast = parsed(&ecb(&arguments));
    let plain = parsed(&output(command(&arguments).env("ECB_SIMD", "off")));
    assert_eq!(column(&fast, "motion"), column(&plain, "motion"));
    for (fast, plain) in list(&fast).iter().zip(list(&plain)) {
        assert_eq!(numbers(plain).len(), 9, "{plain}");
        assert_near(fast, &numbers(plain), 0.01);
    }
    fast
}

#[test]
fn the_kernels_agree_on_the_sample() {
    for facing in ["right", "left"] {
        assert!(list(&kernels_agree(&["--facing", facing])).len() > 20);
    }
}

#[test]
fn the_kernels_agree_on_every_clip_of_the_corpus_and_with_another_reader() {
    let Some(corpus) = corpus() else { return };
    let rows = kernels_agree(&["--dump", &path(&corpus, "game")]);
    for fighter in COMPLETE {
        let own: Value = list(&rows).iter().filter(|row| row["fighter"] == fighter).cloned().collect();
        let pack = json(&["inspect", &path(&corpus, &format!("game/fighter/{fighter}/motion/body/main.pac"))]);
        assert_eq!(list(&own).len(), list(&pack["clips"]).len(), "{fighter}");
        let expected = read_json(corpus.join(format!("expected/geometry/{fighter}.json")));
        for (clip, frames) in expected["ecb_box"].as_object().unwrap() {
            let found = row(&own, "motion", clip.as_str());
            assert_eq!(found["frames"], list(frames).len());
            for (at, edge) in EDGES.iter().enumerate() {
                let values = list(frames).iter().map(|frame| frame[at].as_f64().unwrap());
                let extreme = values.reduce(if at % 2 == 0 { f64::min } else { f64::max }).unwrap();
                assert_near(&found[format!("ecb_{edge}")], &[extreme], 0.01);
            }
        }
    }
}

#[test]
fn a_hitbox_extent_is_its_centre_and_radius() {
    let scripts = folder();
    put(&scripts, "AttackAirF.acm", script("FRAME(3); HIT; WAIT(2); CLEAR"));
    let rows = json(&["scan", "reed", "--scripts", &path(&scripts, "")]);
    let fair = row(&rows, "motion", "AttackAirF");
    assert_near(&EDGES.map(|edge| fair[format!("hit_{edge}")].clone()).into(), &[3.0, 9.0, 5.0, 11.0], 1e-3);
}

#[test]
fn the_count_of_threads_changes_no_byte() {
    let same = |arguments: &[&str]| {
        let [one, more @ ..] =
            ["1", "2", "7"].map(|count| ok(&[arguments, &["--format", "csv", "--threads", count]].concat()));
        assert!(one.lines().count() > 2 && more.iter().all(|text| *text == one), "{arguments:?}");
    };
    same(&["scan"]);
    same(&["rank", "fair"]);
    let Some(corpus) = corpus() else { return };
    same(&["scan", "--show", "ecb", "--dump", &path(&corpus, "game")]);
}

#[test]
fn a_damaged_fighter_costs_only_its_own_rows() {
    let whole = json(&["scan", "brick"]);
    for file in [REED_SKELETON, REED_PACK, REED_VL] {
        let dump = sample();
        change(&dump, file, |bytes| bytes.truncate(41));
        let output = ecb(&["scan", "--dump", &path(&dump, ""), "--format", "json"]);
        assert_eq!(
            list(&parsed(&output)).iter().map(numbers).collect::<Vec<_>>(),
            list(&whole).iter().map(numbers).collect::<Vec<_>>()
        );
        assert_says(&output.stderr, &[file.rsplit('/').next().unwrap()]);
    }
}

/// Changes a big-endian word of Reed's first clip, which is found by its place in the clip.
fn change_first_clip(bytes: &mut [u8], at: usize, edit: impl FnOnce(u32) -> u32) {
    let clip = bytes.windows(4).position(|magic| magic == b"OMO ").unwrap();
    let word: &mut [u8; 4] = bytes[clip + at..].first_chunk_mut().unwrap();
    *word = edit(u32::from_be_bytes(*word)).to_be_bytes();
}

/// The count of its tracks, and where its constants start.
fn first_clip_layout(bytes: &[u8]) -> (usize, usize) {
    let clip = &bytes[bytes.windows(4).position(|magic| magic == b"OMO ").unwrap()..];
    (usize::from(clip[0x0F]), u32::from_be_bytes(*clip[0x18..].first_chunk().unwrap()) as usize)
}

#[test]
fn a_clip_whose_constants_lie_at_odd_offsets_gives_the_same_row() {
    let dump = sample();
    change(&dump, REED_PACK, |bytes| {
        let (tracks, _) = first_clip_layout(bytes);
        change_first_clip(bytes, 0x18, |constants_at| constants_at - 1);
        for track in 0..tracks {
            change_first_clip(bytes, 32 + 16 * track + 8, |offset| offset + 1);
        }
    });
    let moved = kernels_agree(&["reed", "--dump", &path(&dump, "")]);
    assert_near(&moved[0], &numbers(&kernels_agree(&["reed"])[0]), 0.001);
}

#[test]
fn a_constant_that_is_too_large_costs_its_clip_and_is_told() {
    let dump = sample();
    change(&dump, REED_PACK, |bytes| {
        let (_, constants_at) = first_clip_layout(bytes);
        change_first_clip(bytes, constants_at, |_| 2e9f32.to_bits());
    });
    let rows = kernels_agree(&["reed", "--dump", &path(&dump, "")]);
    assert_eq!(list(&column(&rows, "motion"))[..], list(&column(&json(&["scan", "reed"]), "motion"))[1..]);
    let output = ecb(&["scan", "reed", "--format", "csv", "--dump", &path(&dump, "")]);
    assert_says(&output.stderr, &["main.pac", "track 0", "not a usable number"]);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_in_place_of_a_file_is_told_and_not_waited_for() {
    let output = Desk::new().run_after(&format!("rm {REED_PACK}; mkfifo {REED_PACK}"), "scan reed");
    assert_eq!(output.code, 2);
    assert_says(&output.stderr, &["main.pac", "a device or pipe"]);
}
