//! `knockback` and `kill`: against Sm4sh-Calculator's tables in the corpus, and against arithmetic on the sample.

use std::collections::HashMap;
use std::path::Path;

use ecb::knockback::{BlowKind, Queue, Stance};
use ecb::{Dump, Facing, Vec2, kill, knockback};
use serde_json::{Value, json};

use crate::support::common::{assert_near, corpus, ecb, json, list, numbers, ok, path, refused, sample};
use crate::support::edit::{self, assert_says, column, on, whole};
use crate::support::workshop::Workshop;

/// One row of a table of expected values.
#[derive(Debug)]
struct Case(HashMap<String, String>);

impl Case {
    fn all(corpus: &Path, name: &str) -> Vec<Self> {
        let mut reader = csv::Reader::from_path(corpus.join("expected/combat").join(name)).unwrap();
        reader.deserialize().map(|row| Self(row.unwrap())).collect()
    }

    fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    fn number(&self, column: &str) -> f32 {
        self.text(column).parse().unwrap()
    }

    /// `None` for an empty cell.
    fn count(&self, column: &str) -> Option<usize> {
        self.text(column).parse().ok()
    }

    fn stick(&self) -> Vec2 {
        Vec2::new(self.number("stick_x"), self.number("stick_y"))
    }

    fn queue(&self) -> Option<Queue> {
        match self.text("stale") {
            "" => None,
            "fresh" => Some(Queue::default()),
            places => Some(places.replace(' ', ",").parse().unwrap()),
        }
    }

    /// The tables launch to the right.
    fn facing(&self) -> Facing {
        if self.text("script") == "AttackAirB" { Facing::Left } else { Facing::Right }
    }

    fn is_dealt_by(&self, kind: BlowKind, ids: &[i32], angle: i32) -> bool {
        let is_throw = self.text("kind") == "throw";
        is_throw == (kind == BlowKind::Throw)
            && ids.contains(&(self.number("id") as i32))
            && angle as f32 == self.number("angle")
    }

    #[track_caller]
    fn check(&self, column: &str, found: f32, tolerance: f32) {
        assert!((found - self.number(column)).abs() <= tolerance, "{column} is {found} in {self:?}");
    }
}

#[test]
fn every_launch_of_the_calculators_table_agrees() {
    let Some(corpus) = corpus() else { return };
    let dump = Dump::open(corpus.join("game")).unwrap();
    let fighters: HashMap<_, _> = dump.fighters().into_iter().map(|one| (one.name().to_owned(), one)).collect();
    let cases = Case::all(&corpus, "launches.csv");
    assert_eq!(cases.len(), 152);
    for case in cases {
        let attacker = &fighters[case.text("attacker")];
        let the_move = attacker.find_move(case.text("script")).unwrap();
        let victim = &fighters[case.text("victim")];
        let mut question = knockback::Question::new(&dump, attacker, the_move, victim, case.number("percent"));
        question.airborne = case.text("airborne") == "1";
        question.stance = match case.text("state") {
            "crouch" => Stance::Crouching,
            "charging" => Stance::Charging,
            _ => Stance::Plain,
        };
        question.facing = case.facing();
        question.sticks = vec![case.stick()];
        question.rage = Some(case.number("rage_percent"));
        question.queue = case.queue();
        let rows = question.ask().unwrap().launches.rows;
        let is_its = |row: &&knockback::Row| {
            case.is_dealt_by(row.kind, &row.ids, row.script_angle) && (row.damage - case.number("dealt")).abs() < 1e-3
        };
        let row = rows.iter().find(is_its).unwrap_or_else(|| panic!("no row for {case:?}"));

        case.check("knockback", row.knockback, 0.01);
        case.check("launch_angle", row.angle.unwrap(), 0.01);
        case.check("launch_speed", row.launch_speed.unwrap(), 1e-3);
        case.check("tumble", row.tumble.into(), 0.0);
        case.check("hitstun", row.hitstun as f32, 0.0);
        case.check("airdodge_frame", row.airdodge_frame as f32, 0.0);
        case.check("aerial_frame", row.aerial_frame as f32, 0.0);
        assert_eq!(row.shieldstun, case.count("shieldstun"), "{case:?}");
        assert_eq!(row.shield_hitlag, case.count("shield_hitlag"), "{case:?}");
        assert!(case.count("hitlag").is_none_or(|hitlag| hitlag == row.hitlag), "hitlag {} in {case:?}", row.hitlag);
        if !case.text("x").is_empty() {
            case.check("x", row.end.unwrap()[0], 0.05);
            case.check("y", row.end.unwrap()[1], 0.05);
        }
    }
}

#[test]
fn every_kill_of_the_calculators_table_agrees() {
    let Some(corpus) = corpus() else { return };
    let dump = Dump::open(corpus.join("game")).unwrap();
    let fighters: HashMap<_, _> = dump.fighters().into_iter().map(|one| (one.name().to_owned(), one)).collect();
    let stage = dump.usual_stage().unwrap();
    let cases = Case::all(&corpus, "kills.csv");
    assert_eq!(cases.len(), 61);
    for case in cases {
        let attacker = &fighters[case.text("attacker")];
        let the_move = attacker.find_move(case.text("script")).unwrap();
        let mut question = kill::Question::new(&dump, attacker, the_move, &fighters[case.text("victim")], &stage);
        question.at = Vec2::new(case.number("x"), case.number("y"));
        question.stick = case.stick();
        question.rage = Some(case.number("rage_percent"));
        question.queue = case.queue();
        let rows = question.ask().unwrap().kills.rows;
        let is_its =
            |row: &&kill::Row| case.is_dealt_by(row.kind, &row.ids, row.angle) && row.damage == case.number("damage");
        let row = rows.iter().find(is_its).unwrap_or_else(|| panic!("no row for {case:?}"));

        assert_eq!(row.percent_in_hitstun, case.count("percent"), "{case:?}");
        assert_eq!(row.percent_carried, case.count("percent_carried"), "{case:?}");
        case.check("knockback", row.knockback_in_hitstun.unwrap(), 0.01);
        assert_eq!(json!(row)["blast_line_in_hitstun"], case.text("line"), "{case:?}");
        assert_eq!(row.path.ko_frame, case.count("ko_frame"), "{case:?}");
    }
}

#[test]
fn back_throws_and_back_airs_launch_backward() {
    let Some(corpus) = corpus() else { return };
    let dump = Dump::open(corpus.join("game")).unwrap();
    let mario = dump.fighter("mario").unwrap();
    let goes_back = |fighter: &str, name: &str, kind: BlowKind| {
        let attacker = dump.fighter(fighter).unwrap();
        let question = knockback::Question::new(&dump, &attacker, attacker.find_move(name).unwrap(), &mario, 100.0);
        let rows = question.ask().unwrap().launches.rows;
        rows.iter().find(|row| row.kind == kind).map(|row| row.end.unwrap()[0] < 0.0)
    };
    let names: Vec<_> =
        edit::published(&corpus).iter().map(|one| one["fighter"].as_str().unwrap().to_owned()).collect();
    let throws: Vec<_> =
        names.iter().filter_map(|name| Some((name, goes_back(name, "bthrow", BlowKind::Throw)?))).collect();
    assert!(throws.len() >= 57 && throws.iter().all(|(_, is_back)| *is_back), "{throws:?}");
    assert_eq!(goes_back("marth", "bair", BlowKind::Hitbox), Some(true));
    assert_eq!(goes_back("marth", "fair", BlowKind::Hitbox), Some(false));
    assert_eq!(on(corpus.join("game"), &["kill", "mario:bthrow", "mario"])[1]["blast_line"], "left");
}

#[test]
fn a_throws_picture_is_of_the_throw_though_a_box_for_bystanders_is_stronger() {
    let Some(corpus) = corpus() else { return };
    let shop = Workshop::new();
    let file = shop.path("launch.svg");
    let game = path(&corpus, "game");
    let drawn = |more: &[&str]| {
        ok(&[&["knockback", "mario:bthrow", "marth", "--percent", "100", "--dump", &game, "-o", &file], more].concat());
        std::fs::read_to_string(&file).unwrap()
    };
    assert_says(&drawn(&[]), &["throw: 11%", "the throw itself"]);
    assert_says(&drawn(&["--frame", "20"]), &["box 0 (bystanders): 8%"]);
}

/// The box of Meta Knight's landing would kill a hundred percent sooner than his up throw does.
#[test]
fn a_box_for_bystanders_is_marked_and_is_not_the_throws_kill_percent() {
    let Some(corpus) = corpus() else { return };
    let game = path(&corpus, "game");
    let blows = on(&game, &["kill", "metaknight:uthrow", "mario"]);
    let percent = |for_bystanders: bool| {
        let alike = list(&blows).iter().filter(|blow| blow["for_bystanders"] == for_bystanders);
        alike.filter_map(|blow| blow["percent_in_hitstun"].as_u64()).min().unwrap()
    };
    assert!(percent(true) + 50 < percent(false));

    let ranked = ok(&["rank", "uthrow", "--by", "kill", "--format", "csv", "--dump", &game]);
    let mut ranked = csv::Reader::from_reader(ranked.as_bytes());
    let rows: Vec<HashMap<String, String>> = ranked.deserialize().map(Result::unwrap).collect();
    let own = rows.iter().find(|row| row["fighter"] == "metaknight").unwrap();
    assert_eq!(own["kill"], percent(false).to_string());

    assert!(ok(&["kill", "metaknight:uthrow", "mario", "--dump", &game]).contains("(bystanders)"));
    assert!(!ok(&["kill", "metaknight:uthrow", "all", "--dump", &game]).contains("(bystanders)"));
}

#[test]
fn the_best_di_outlives_any_other_and_the_roster_has_58() {
    let Some(corpus) = corpus() else { return };
    let game = corpus.join("game");
    let tipper = |more: &[&str]| on(&game, &[&["kill", "marth:fsmash", "mario"], more].concat())[1].take();
    let best = tipper(&["--di", "best"]);
    // Holding in kills from 84, by the Calculator.
    assert!(whole(&best["percent_in_hitstun"]) >= 84);
    let stick = numbers(&best["stick"]);
    assert_eq!(
        tipper(&["--di", &format!("{},{}", stick[0], stick[1])])["percent_in_hitstun"],
        best["percent_in_hitstun"]
    );
    assert_eq!(tipper(&["--at", "ledge"]), tipper(&["--at", "86.9,0"]));

    let from = |x: &str| whole(&tipper(&["--at", &format!("{x},0")])["percent_in_hitstun"]);
    assert!(from("-86.9").abs_diff(from("-86")) <= 1, "the wall under the far ledge is not in the way");

    let all = on(&game, &["kill", "marth:fsmash", "all"]);
    assert_eq!(list(&all).len(), 2 * 58);
    assert_eq!(list(&all).iter().rfind(|row| row["defender"] == "koopa").unwrap()["percent_in_hitstun"], 88);
}

/// The launches of Reed's forward air, made of these lines, against Brick, who weighs 104 and has a gravity of 0.1.
fn launch(dump: &Path, lines: &str, words: &str) -> Value {
    let scripts = edit::folder();
    edit::put(&scripts, "AttackAirF.acm", edit::script(&format!("FRAME(3); {lines}; FRAME(5); CLEAR")));
    let words: Vec<_> = words.split_whitespace().collect();
    on(dump, &[&["knockback", "reed:fair", "brick", "--scripts", &path(&scripts, "")], &words[..]].concat())
}

/// A 10% hitbox whose knockback is `base` at any percent.
fn blow(angle: i32, base: i32, element: i32) -> String {
    format!("Hitbox(0, 0, 0, 10, {angle}, 0, 0, {base}, 3, 0, 8, 6, {element}, 0, 1, 1, 1, 1, 0, 1, 1, 3, 1, 4)")
}

#[test]
fn a_mods_constants_come_through() {
    const COMMON: &str = "param/fighter/fighter_param_common.bin";
    const ETC: &str = "param/fighter/fighter_param_etc.bin";
    // Knockback 100 straight up is a speed of 3, and the gravity boost adds 5 × (0.1 - 0.075).
    let level = 1.5f64.sqrt() * 3f64.sqrt();
    let diagonal = level.hypot(level + 0.125);
    let cases = [
        (COMMON, "rage_most=1.5", 90, "--rage 150", "knockback", 150.0),
        (COMMON, "rage_from=0 rage_to=100", 90, "--rage 50", "knockback", 107.5),
        (COMMON, "crouch_knockback=0.5", 90, "--crouch", "knockback", 50.0),
        (COMMON, "crouch_hitlag=0.5", 90, "--crouch", "hitlag", 3.0),
        (COMMON, "charging_knockback=2", 90, "--charging", "knockback", 200.0),
        (COMMON, "di_radians=0.5", 90, "--stick -1,0", "angle", 90.0 + 0.5f64.to_degrees()),
        (COMMON, "boost_factor=10 boost_gravity=0", 90, "", "launch_speed", 4.0),
        (COMMON, "lsi_up=1.5", 45, "--stick 0,1", "launch_speed", 1.5 * diagonal),
        (COMMON, "lsi_down=0.5", 45, "--stick 0,-1", "launch_speed", 0.5 * diagonal),
        (COMMON, "airdodge_cancel_frames=5 launch_decay=0.1", 90, "", "airdodge_frame", 8.0),
        (COMMON, "aerial_cancel_frames=20 aerial_cancel_speed=3", 90, "", "aerial_frame", 21.0),
        (COMMON, "shield_stun_factor=1 shield_stun_base=6", 90, "", "shieldstun", 14.0),
        (COMMON, "shield_damage_factor=2", 90, "", "shield_damage", 20.0),
        (ETC, "group[3][0]=0.5", 90, "--stale 0", "damage", 15.0),
        (ETC, "group[3][4]=0.5", 90, "--stale-at 1,4", "damage", 4.2),
    ];
    let dump = sample();
    for (file, edits, angle, words, key, wanted) in cases {
        let modded = edit::folder();
        let edits: Vec<_> = edits.split(' ').collect();
        ok(&[&["set", &path(&dump, file), "-o", &path(&modded, file)], &edits[..]].concat());
        let rows = launch(dump.path(), &blow(angle, 100, 0), &format!("{words} --mod {}", path(&modded, "")));
        assert!(
            (numbers(&rows[0][key])[0] - wanted).abs() < 2e-3,
            "{edits:?}: {key} is {}, not {wanted}",
            rows[0][key]
        );
    }
}

#[test]
fn the_dead_zone_the_sakurai_angle_and_the_side() {
    let dump = sample();
    let angles = |lines: &str, words: &str| column(&launch(dump.path(), lines, words), "angle");
    let turn = 0.21 * 0.17f64.to_degrees();
    assert_near(&angles(&blow(90, 100, 0), "--stick 0.2,0 --stick 0.21,0"), &[90.0, 90.0 - turn], 1e-3);
    assert_near(&angles(&blow(361, 59, 0), ""), &[0.0], 1e-3);
    assert_near(&angles(&blow(361, 67, 0), ""), &[1.0 + 40.0 * 7.0 / 28.0], 1e-3);
    assert_near(&angles(&format!("Reverse_Direction(); {}", blow(30, 50, 0)), ""), &[150.0], 1e-3);
    assert_near(&angles(&blow(30, 50, 0), "--facing left"), &[150.0], 1e-3);
    assert_eq!(angles(&blow(366, 50, 0), ""), json!([null]));
}

#[test]
fn set_weight_and_the_elements_that_hold() {
    let dump = sample();
    let growing = "Hitbox(0, 0, 0, 10, 90, 100, 0, 0, 3, 0, 8, 6, 0, 0, 1, 1, 1, 1, 0, 1, 1, 3, 1, 4)";
    let set = launch(dump.path(), &format!("{growing}; unk_853CD75E(1)"), "--percent 90");
    let knockback = (10.0 + 50.0) * 1.4 + 18.0;
    assert_near(&set[0]["knockback"], &[knockback], 1e-3);
    assert_near(&set[0]["launch_speed"], &[0.03 * knockback], 1e-3);

    let status = |element| launch(dump.path(), &blow(90, 20, element), "--percent 30")[0]["status"].take();
    assert_eq!(status(9), json!({ "kind": "sleep", "frames": 70 + 40 + 25 * 20 }));
    assert_eq!(status(11), json!({ "kind": "bury", "frames": 55 + 20 + 30 }));
    assert_eq!(status(20), json!({ "kind": "paralysis", "frames": 8 }));
}

#[test]
fn a_box_that_is_not_there_is_refused_with_those_that_are() {
    assert_says(&refused(&["knockback", "reed:fair", "brick", "--percent", "50", "--id", "9"]), &["id 0 on"]);
    assert_says(&refused(&["knockback", "reed:fair", "brick", "--percent", "1000"]), &["999"]);
    assert_says(&refused(&["kill", "reed:fair", "brick", "--stale-at", "0,10"]), &["last 9"]);
    assert_says(&ecb(&["kill", "reed:grab", "brick"]).stdout, &["no hitbox or throw"]);
}

fn flat_stage(shop: &Workshop, vertices: usize) -> String {
    let step = 1800.0 / (vertices - 1) as f64;
    let points: Vec<_> = (0..vertices).map(|index| format!("[{}, 0]", step * index as f64 - 900.0)).collect();
    let zone = "blast_zone = { left = -200, right = 200, top = 180, bottom = -99 }";
    shop.write(
        &format!("flat{vertices}.toml"),
        format!("{zone}\ncollision = [{{ vertices = [{}] }}]", points.join(", ")),
    )
}

#[test]
fn a_slide_kills_once_traction_lets_it_reach_the_line() {
    let shop = Workshop::new();
    let hitbox = "hitbox = [{ clip = 'a', frames = '1..9', radius = 9, damage = 10, angle = 0, base_knockback = 40 }]";
    let attack = shop.block("cannon", 2.0, hitbox, "") + ":a";
    let target = shop.block("target", 2.0, "", "weight = 100\nground_friction = 0.07");
    let stage = flat_stage(&shop, 2);
    for (options, room, rage) in [
        (&[][..], 200.0, 1.0),
        (&["--at", "80,0"], 120.0, 1.0),
        (&["--rage", "150"], 200.0, 1.15),
        (&["--at", "80,0", "--facing", "left"], 280.0, 1.0),
    ] {
        let knockback = |percent: i32| (f64::from(percent + 10) * 0.6 * 1.4 + 58.0) * rage;
        let speed = |percent, frame: i32| (0.03 * knockback(percent) - 0.07 * f64::from(frame)).max(0.0);
        let slide = |percent, frames| (0..frames).map(|frame| speed(percent, frame)).sum::<f64>();
        let lowest = |kills: &dyn Fn(i32) -> bool| (0..999).find(|percent| kills(*percent)).unwrap();
        // The target faces the attacker, so its hip trails by 2.5.
        let by_hip = lowest(&|percent| slide(percent, 999) - 2.5 > room);

        let rows = json(&[&["kill", &attack, &target, "--stage", &stage], options].concat());
        assert_eq!((list(&rows).len(), &rows[0]["percent"]), (1, &by_hip.into()), "{options:?}");
        assert_near(&rows[0]["knockback"], &[knockback(by_hip)], 0.01);
        assert_eq!(rows[0]["percent_carried"], lowest(&|percent| slide(percent, 999) > room));
        let in_hitstun = lowest(&|percent| slide(percent, (0.4 * knockback(percent)) as i32) > room);
        assert_eq!(rows[0]["percent_in_hitstun"], in_hitstun);
    }
}

#[test]
fn a_floor_of_many_pieces_gives_the_percents_of_a_whole_one() {
    let shop = Workshop::new();
    let percents = |vertices| {
        let rows = json(&["kill", "brick:fsmash", "reed", "--stage", &flat_stage(&shop, vertices)]);
        [column(&rows, "percent_in_hitstun"), column(&rows, "percent")]
    };
    assert_eq!(percents(901), percents(2));
}

#[test]
fn a_kill_percent_is_the_first_whose_launch_is_a_ko_in_hitstun() {
    let dump = Dump::sample();
    let stage = dump.usual_stage().unwrap();
    let reed = dump.fighter("reed").unwrap();
    let brick = dump.fighter("brick").unwrap();
    for name in ["fsmash", "utilt", "fair"] {
        for at in [Vec2::zeros(), Vec2::new(-95.0, -30.0)] {
            let the_move = brick.find_move(name).unwrap();
            let mut kills = kill::Question::new(&dump, &brick, the_move, &reed, &stage);
            kills.at = at;
            let is_ko = |percent: usize| {
                let mut launch = knockback::Question::new(&dump, &brick, the_move, &reed, percent as f32);
                launch.stage = Some(&stage);
                launch.at = Some(knockback::Place::At(at));
                let row = &launch.ask().unwrap().launches.rows[0];
                row.path.ko_frame.is_some_and(|frame| frame <= row.hitstun)
            };
            let found = kills.ask().unwrap().kills.rows[0].percent_in_hitstun.unwrap();
            assert!(is_ko(found) && !(0..found).rev().take(25).any(is_ko), "{name} at {at}: {found}");
        }
    }
}

#[test]
fn the_sample_that_the_release_wrote_has_the_usual_constants() {
    let Some(corpus) = corpus() else { return };
    let words = ["knockback", "brick:fsmash", "reed", "--percent", "80", "--rage", "100", "--stick", "-0.7,0.7"];
    assert_eq!(on(corpus.join("../release/1a8df6a"), &words), json(&words));
}
