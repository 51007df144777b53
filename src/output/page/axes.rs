//! The hitbox-axis report as a page: one move and one frame at a time, with each box's axes in words.

use std::io::Write;

use maud::{Markup, html};

use super::doubts;
use super::single::ViewerPage;
use super::viewer::{self, Show};
use crate::analysis::Stream;
use crate::analysis::axes::{Answer, Direction, frames_with_boxes};
use crate::base::catalog::moves::label;
use crate::base::catalog::words::word;
use crate::base::diagnostic::{Error, Lang, Phrase, Result, say};
use crate::base::order::Order;
use crate::base::units::{Vec3, rounded};
use crate::output::Picture;
use crate::output::documents::axes::reading_note;
use crate::output::scene::axes::{self, Arrows, LETTERS};
use crate::output::scene::{Film, Tag};
use crate::output::table::escape::printable;
use crate::play::frame::{Hitbox, Playback};

/// An axis that has less than this share along a direction, about 17 degrees off, is not said to go that way.
const LEAST_SHARE: f32 = 0.3;
/// A lesser direction is only "a little" under this share, which is 30 degrees.
const LITTLE: f32 = 0.5;

fn way(direction: Direction) -> Phrase {
    match direction {
        Direction::Right => say!("right", "右"),
        Direction::Left => say!("left", "左"),
        Direction::Up => say!("up", "上"),
        Direction::Down => say!("down", "下"),
        Direction::Near => say!("toward the camera", "手前"),
        Direction::Far => say!("away from the camera", "奥"),
        Direction::Nowhere => say!("nowhere", "なし"),
    }
}

/// Which way a box goes as the number on this axis grows.
fn motion(axis: Vec3) -> Phrase {
    if Direction::of(axis) == Direction::Nowhere {
        return say!("does not move it, as the bone is scaled to nothing", "ボーンの大きさが 0 のため動きません");
    }
    let mut shares: Vec<_> = (0..3).map(|index| Vec3::ith(index, axis[index])).collect();
    shares.retain(|share| share.norm() >= LEAST_SHARE);
    shares.order_by(|a, b| b.norm().total_cmp(&a.norm()));
    let mut ways = Phrase::default();
    for (place, share) in shares.iter().enumerate() {
        if place > 0 {
            ways.en += if place + 1 == shares.len() { " and " } else { ", " };
            ways.ja += "・";
        }
        if share.norm() < LITTLE {
            ways.en += "a little ";
            ways.ja += "少し";
        }
        let Phrase { en, ja } = way(Direction::of(*share));
        ways.en += &en;
        ways.ja += &ja;
    }
    let Phrase { en, ja } = ways;
    say!("more moves it {en}", "増やすと{ja}へ動きます")
}

fn vector(vector: Vec3) -> String {
    let [x, y, z] = <[f32; 3]>::from(vector).map(|value| rounded(value, 2));
    format!("({x:.2}, {y:.2}, {z:.2})")
}

fn axis_line(index: usize, stored: f32, axis: Vec3, lang: Lang) -> Markup {
    let carry = vector(axis * stored);
    let figures = say!("axis {}, carries it by {carry}", "軸 {}、移動量 {carry}", vector(axis));
    html! {
        span {
            em style=(viewer::background(Tag::Axis(index as u8).style().color)) { (LETTERS[index]) }
            b { (stored) } " · " (motion(axis).get(lang))
            small { (figures.get(lang)) }
        }
    }
}

/// A button, which picks the box whose arrows are drawn.
fn card(playback: &Playback, hitbox: &Hitbox, lang: Lang) -> Markup {
    let spec = &hitbox.spec;
    let carrier = hitbox.article.as_deref().or(playback.fighter.bone_name(spec.bone)).unwrap_or_default();
    let size = say!("centre {}, radius {}", "中心 {}、半径 {}", vector(hitbox.shape.from), spec.radius);
    html! {
        button.box-axes data-pick=(printable(&axes::box_key(hitbox))) {
            b { (word(spec.kind.word(), lang)) " " (spec.id) }
            " · " (printable(carrier)) " (" (spec.bone) ")"
            @if let Some(damage) = spec.damage { " · " (damage) "%" }
            small { (size.get(lang)) }
            @for (index, axis) in hitbox.axes().into_iter().enumerate() {
                (axis_line(index, spec.offset[index], axis, lang))
            }
        }
    }
}

/// A card for each box on one frame.
pub fn readout(playback: &Playback, hitboxes: &[Hitbox], lang: Lang) -> Markup {
    html! {
        @for hitbox in hitboxes { (card(playback, hitbox, lang)) }
        @if hitboxes.is_empty() {
            p.notes { (say!("No box is out on this frame.", "このフレームに判定はありません。").get(lang)) }
        }
    }
}

fn add_move(page: &mut ViewerPage, playback: &Playback, frames: &[usize], picture: &Picture) -> Result<()> {
    let lang = picture.lang;
    let mut scene = axes::scene(playback, frames, &picture.layers_or(axes::USUAL_LAYERS), Arrows::EachBox)?;
    // Every shot has a box, and the timeline's colours are not those of the picture.
    scene.strip = None;
    let film = Film::of(&scene);
    let of_frame = move |frame: &usize| Ok(readout(playback, &playback.frame(*frame)?.hitboxes, lang));
    page.add(&Show {
        name: Some(playback.the_move.name.clone()),
        title: Some(playback.the_move.title().get(lang).to_owned()),
        view: picture.first_view(),
        readouts: Some(Stream::new(move || frames.iter().map(of_frame))),
        footer: doubts::list(&scene.notes, lang),
        ..Show::new(&film)
    })
}

pub fn no_box_error() -> Error {
    Error::request("there is no box to draw").hint("`ecb plot` draws any frame")
}

pub fn write(answer: &Answer, picture: &Picture, out: &mut dyn Write) -> Result<()> {
    let intro = say!(
        "A box's three numbers count along the axes of its bone, which turn as the fighter moves. Choose a frame and a box.",
        "判定の 3 つの数値はボーンの軸に沿った距離で、軸はファイターの動きとともに回ります。フレームと判定を選んでください。"
    );
    let mut page = ViewerPage::begin(&answer.title, html! { p { (intro.get(picture.lang)) } }, picture.lang, out)?;
    // The moves that players have names for come first.
    let mut playbacks: Vec<_> = answer.playbacks.iter().collect();
    playbacks.order_by_key(|playback| label(&playback.the_move.name).map_or(usize::MAX, |(place, _)| place));
    let mut has_boxes = false;
    for playback in playbacks {
        let frames = frames_with_boxes(playback, answer.frames);
        if !frames.is_empty() {
            add_move(&mut page, playback, &frames, picture)?;
            has_boxes = true;
        }
    }
    if !has_boxes {
        return Err(no_box_error());
    }
    let mut notes = answer.fighters_notes.clone();
    notes.add(reading_note());
    page.finish(Markup::default(), &notes)
}
