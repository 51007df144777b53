//! The axis report, the push page, the replay and the overlay.

use serde_json::json;

use super::{Page, snippet};
use crate::support::browser::browser;
use crate::support::common::*;
use crate::support::edit::*;

#[test]
fn the_axis_page_keeps_to_its_frames_and_says_which_way_each_number_goes() {
    let Some(browser) = browser() else { return };
    let scripts = folder();
    let second = hitbox(1, 22, [0.0; 3]);
    put(&scripts, "fair.acm", script(&format!("FRAME(3); HIT; {second}; WAIT(6); CLEAR")));
    let page =
        Page::of(&["axes", "reed", "fair", "--scripts", &path(&scripts, ""), "--frame", "5..6", "--view", "top"]);
    let body = r##"
        const letters = () => texts().filter((it) => /[XYZ]/.test(it.text));
        const before = letters();
        const card = one(".box-axes").innerText;
        all(".box-axes")[1].click();
        return {
          frames: all(".ruler button").map((it) => it.textContent),
          view: one(".row [aria-pressed=true]").id,
          letters: before.map((it) => it.text).sort(),
          moved: JSON.stringify(letters()) !== JSON.stringify(before),
          card,
        };"##;
    let mut found = browser.run(&page.file, "", &snippet(body));
    // Bone 0's axes point far, up and right, and the box is 8 up and 6 forward.
    let lines = ["0 · more moves it away from the camera", "8 · more moves it up", "6 · more moves it right"];
    assert_says(found["card"].take().as_str().unwrap(), &lines);
    let wanted = json!({"frames": ["5", "6"], "view": "top", "letters": ["X", "Y", "Z"], "moved": true, "card": null});
    assert_eq!(found, wanted);
}

#[test]
fn a_fighters_axis_page_shows_one_move_at_a_time() {
    let Some(browser) = browser() else { return };
    let page = Page::of(&["axes", "reed"]);
    let body = r##"
        const opened = [one("#move").value, caption()];
        one("#move").value = "AttackAirF";
        one("#move").dispatchEvent(new Event("change"));
        await pause(300);
        return [...opened, location.hash, document.body.scrollHeight < 1200];"##;
    let wanted = json!(["AttackS3", "Frame 9", "#move=AttackAirF&frame=7", true]);
    assert_eq!(browser.run(&page.file, "#move=AttackS3&frame=9", &snippet(body)), wanted);
    assert_says(&refused(&["axes", "reed", "fair", "--frame", "1..2", "-o", &page.file]), &["no box"]);
}

#[test]
fn the_push_page_has_each_frames_figures_and_no_name_covers_another() {
    let Some(browser) = browser() else { return };
    let crowd = ["push", "reed@0", "reed@0", "reed@0.5", "brick@1", "--model", "constant"];
    let page = Page::of(&crowd);
    let body = r##"
        const names = texts().filter((it) => !it.isGrid);
        const covers = (a, b) => a !== b && Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < 14;
        return {
          names: names.map((it) => it.text).sort(),
          covered: names.some((a) => names.some((b) => covers(a, b))),
          colors: new Set(all(".readout i").map((it) => it.style.background)).size,
          first: [...all(".readout tr")[1].cells].slice(1).map((it) => Number(it.textContent)),
          legend: one(".legend").innerText,
          charts: all(".curves canvas").length,
        };"##;
    let found = browser.run(&page.file, "#frame=1", &snippet(body));
    assert_eq!(found["names"], json!(["Brick", "Reed (1)", "Reed (2)", "Reed (3)"]));
    assert_eq!(json!([found["covered"], found["colors"], found["charts"]]), json!([false, 4, 1]));
    assert_says(found["legend"].as_str().unwrap(), &["overlap"]);
    // The first is pushed left at the cap, and its neighbour, who is pushed from both sides, stays at 0.
    let first = &json(&crowd)["frames"][0]["fighters"][0];
    let cap = first["cap"].as_f64().unwrap();
    assert_near(&found["first"], &[-cap, first["z"].as_f64().unwrap(), -cap, cap, cap], 0.006);
}

#[test]
fn the_replay_lists_every_event_and_its_camera_follows() {
    let Some(browser) = browser() else { return };
    let out = folder();
    let scenario = "stage = 'arena'\nframes = 60\n\
        [[fighter]]\nname = 'reed'\nat = [-6, 0]\npercent = 120\nfacing = 'left'\ninputs = [{ frames = 2, move = 'jab' }]\n\
        [[fighter]]\nname = 'brick'\nat = [6, 0]\nfacing = 'left'\ninputs = [{ frames = 2, move = 'fsmash' }]\n";
    let scenario = put(&out, "duel.toml", scenario);
    let events = &json(&["sim", &scenario])["events"];
    let page = Page::of(&["sim", &scenario]);
    let body = r##"
        const links = all(".events a");
        links.find((it) => it.dataset.frame === "2").click();
        const together = [caption(), all(".events [aria-current]").length];
        const width = () => grid().x(stage.clientWidth) - grid().x(0);
        const close = width();
        one("#follow").click();
        return { together, events: links.map((it) => it.innerText), isCloser: close < 0.8 * width() };"##;
    let found = browser.run(&page.file, "", &snippet(body));
    assert_eq!(list(&found["events"]).len(), list(events).len());
    assert_says(&found["events"].to_string(), &["Brick hits Reed"]);
    assert_says(found["together"][0].as_str().unwrap(), &["Frame 2", "Reed", "Brick"]);
    assert_eq!(json!([found["together"][1], found["isCloser"]]), json!([2, true]));
}

#[test]
fn the_replay_draws_projectiles_and_shields() {
    let Some(browser) = browser() else { return };
    let out = folder();
    let scenario = "stage = 'arena'\nframes = 20\n\
        [[fighter]]\nname = 'reed'\nat = [-25, 0]\ninputs = [{ frames = 1, move = 'neutralb' }]\n\
        [[fighter]]\nname = 'brick'\nat = [25, 0]\ninputs = [{ frames = '1..20', shield = true }]\n";
    let page = Page::of(&["sim", &put(&out, "zoning.toml", scenario)]);
    let found = browser.run(&page.file, "#frame=20", &snippet("return tips(8);"));
    assert_says(found.as_str().unwrap(), &["gust/Regular", "shield\n"]);
}

#[test]
fn the_originals_boxes_outlast_a_shortened_move() {
    let Some(browser) = browser() else { return };
    let scripts = folder();
    put(&scripts, "fair.acm", script("Set_Frame_Duration(0.1); HIT; FRAME(20); CLEAR"));
    let arguments = ["reed", "fair", "--scripts", &path(&scripts, "")];
    assert!(list(&json(&[&["frames"], &arguments[..]].concat())["frames"]).len() < 12);
    let page = Page::of(&[&["diff"], &arguments[..]].concat());
    let body = r##"
        dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
        return caption() + tips(20);"##;
    // data/sample/reed.acm has its last box on frame 12.
    assert_says(browser.run(&page.file, "", &snippet(body)).as_str().unwrap(), &["Frame 12 · ", "original: ID 0"]);
}

#[test]
fn a_single_pages_notes_are_sentences_under_their_kind_and_name_no_file() {
    let dump = sample();
    std::fs::remove_file(dump.path().join("fighter/reed/model/body/c00/model.jtb")).unwrap();
    let dump = path(&dump, "");
    for question in [&["axes", "reed", "fair"][..], &["push", "brick@0", "reed@2"]] {
        let page = std::fs::read_to_string(Page::of(&[question, &["--dump", &dump]].concat()).file).unwrap();
        assert_says(&page, &["What is missing", "li>Boxes on a weapon"]);
        for log_line in ["li>missing:", "li>assumed:", "model.jtb"] {
            assert!(!page.contains(log_line), "{question:?} has `{log_line}`");
        }
    }
}
