//! Notes as a reader of our pages meets them: plain sentences at the foot of a page, and a letter beside each figure that
//! one of them puts in doubt. The notes as the command line words them are in each move's folded tables.

use maud::{Markup, Render, html};

use super::figures::Figure;
use super::markup::text;
use crate::base::diagnostic::{Lang, Note, NoteKind, Notes, Phrase, say};
use crate::base::text::printable;
use crate::model::rules::Lack;

const TIMING: &[Figure] = &[Figure::Startup, Figure::Active, Figure::Faf, Figure::OnShield];
const ENDING: &[Figure] = &[Figure::Faf, Figure::OnShield];
const LATER_FRAMES: &[Figure] = &[Figure::Active, Figure::Faf, Figure::OnShield];
const POWER: &[Figure] = &[Figure::Damage, Figure::OnShield, Figure::OnLanding, Figure::Kill];
const HITS: &[Figure] = &[Figure::Startup, Figure::Active, Figure::Damage, Figure::Kill];

/// One sentence, and the figures that it is about.
#[derive(Clone, PartialEq)]
pub struct Doubt {
    pub sentence: Phrase,
    pub figures: &'static [Figure],
}

fn figures_of(code: &str) -> &'static [Figure] {
    match code {
        "faf-from-clip" | "no-params" | "no-motion-table" => ENDING,
        "never-removed" | "endless-script" | "projectile-life" | "unknown-life" => &[Figure::Active],
        "joined-parts" | "custom-parts" | "borrowed-clips" | "unknown-rate" | "loop-wait" => TIMING,
        "branch" | "delayed-boxes" | "masked-box" | "missing-script" | "bad-jump" | "no-scripts" => HITS,
        "aura" | "damage-factor" | "no-damage-factor" | "added-damage" | "multiplied-damage" | "blended-box" => POWER,
        "throw-weight" => &[Figure::Startup, Figure::Active, Figure::Release, Figure::Faf],
        "no-common-params" => &[Figure::OnShield, Figure::OnLanding],
        "landing-advantage" => &[Figure::OnLanding],
        _ => &[],
    }
}

/// A reader's sentence for each note that speaks of flags, files or variables. The rest read well as they are.
fn reworded(code: &str) -> Option<Phrase> {
    Some(match code {
        "branch" => say!(
            "This move depends on the state of the match. It is shown for the plainest case, with nothing charged, held or already out.",
            "このワザは試合の状況によって変わります。溜めやアイテムなどのない、最も基本的な場合を表示しています。"
        ),
        "faf-from-clip" => say!(
            "The game states no FAF here, so the end of the animation is taken for it.",
            "FAF の指定がないため、アニメーションの終わりを FAF としました。"
        ),
        "never-removed" => say!(
            "A hitbox stays out until the move ends. It is counted to the last frame that is known.",
            "攻撃判定はワザが終わるまで続きます。分かっている最後のフレームまで数えました。"
        ),
        "masked-box" => say!(
            "A hitbox that seems to pass through fighters is not counted as a hit.",
            "ファイターに当たらないとみられる攻撃判定は、攻撃として数えていません。"
        ),
        "added-damage" => say!(
            "The game changes this move's damage, as it does for a charge. Damage is shown without that.",
            "このワザのダメージは溜めなどで変化します。変化する前の値を表示しています。"
        ),
        "no-damage-factor" => say!(
            "This fighter's damage has a multiplier that was not found, so it is shown without one.",
            "このファイターのダメージ倍率が見つからないため、倍率なしの値を表示しています。"
        ),
        "missing-script" => say!(
            "Part of this move's script is missing, and was stepped over.",
            "このワザのスクリプトの一部がないため、その部分は飛ばしました。"
        ),
        "no-scripts" => say!(
            "This page was made without the fighter's scripts, so no hitboxes are shown.",
            "ファイターのスクリプトがないため、攻撃判定は表示されません。"
        ),
        "no-params" | "no-motion-table" => say!(
            "This page was made without some of the fighter's data, so FAF, dodge frames, landing lag or hurtboxes may be lacking.",
            "ファイターのデータの一部がないため、FAF・無敵・着地硬直・やられ判定が欠けていることがあります。"
        ),
        "no-common-params" => say!(
            "The rules of shields and launches are taken to be those of version 1.1.7.",
            "シールドやふっとびの計算には Ver. 1.1.7 の値を使いました。"
        ),
        "no-model-scale" => say!(
            "The fighter's size is not known, so the model is shown unscaled.",
            "ファイターの大きさが不明なため、モデルを等倍で表示しています。"
        ),
        "no-joint-table" => say!(
            "Boxes on a weapon or another bone of this fighter's own cannot be placed.",
            "武器など、このファイター固有のボーンに付く判定は配置できません。"
        ),
        "other-costume" => {
            say!("The fighter is shown in another costume than the first.", "1P 以外のカラーで表示しています。")
        }
        "stand-in-skeleton" => say!(
            "The shapes are placed on a stand-in body, so their sizes and places are not this fighter's.",
            "代用のスケルトンに配置しているため、大きさと位置はこのファイターのものではありません。"
        ),
        "no-clip" => say!(
            "An animation is missing and a still pose stands in for it, so boxes may be out of place.",
            "アニメーションがない部分は静止した姿勢で代用しています。判定の位置は正しくないことがあります。"
        ),
        "bone-not-animated" => say!(
            "A part of the body that carries a box has no animation here, so that box may be out of place.",
            "判定の付く部位の一部にアニメーションがないため、その判定の位置は正しくないことがあります。"
        ),
        "projectile-place" => say!(
            "Where a projectile starts, and any bounce or turn, is decided by the game's program. Its place in the picture is a guess.",
            "飛び道具の出る位置や跳ね返りはゲームのプログラムが決めるため、表示している位置は推定です。"
        ),
        "unknown-life" => say!(
            "How long the projectile lasts is not known, so it may be active for longer than is shown.",
            "飛び道具の寿命が分からないため、実際の持続は表示より長いことがあります。"
        ),
        "joined-parts" => say!(
            "This move is several motions in a row. The game's files do not say how they follow one another, so that is assumed.",
            "このワザは複数のモーションからなります。つながり方はゲームのファイルにないため、推定しています。"
        ),
        "no-textures" => say!(
            "A fighter whose textures are missing is drawn in one plain colour.",
            "テクスチャがないファイターは単色で表示しています。"
        ),
        "unreadable-texture" => {
            say!(
                "A texture could not be read, so part of the body is plain grey.",
                "読めないテクスチャの部分は単色で表示しています。"
            )
        }
        "no-visibility" | "switched-groups" => say!(
            "Some faces or props may be drawn on frames on which the game hides them.",
            "ゲームでは隠れる表情や小物が表示されていることがあります。"
        ),
        "mesh-bones" => say!(
            "The model does not fit the skeleton, so parts of it are out of place.",
            "モデルがスケルトンと合っていないため、一部の位置がずれています。"
        ),
        "no-mesh" => say!(
            "The character is not drawn, as its model could not be read.",
            "モデルを読めないため、キャラクターは表示していません。"
        ),
        "ball-points" => say!(
            "The ECB is drawn round the points of both the body and the ball.",
            "ECB は本体とボールの両方の点を囲んでいます。"
        ),
        "partial" => say!(
            "The game's files give only part of this move. Its page says what is lacking.",
            "ゲームのファイルから分かるのはこのワザの一部だけです。詳しくはワザのページをご覧ください。"
        ),
        _ => return None,
    })
}

impl Doubt {
    pub fn of_note(note: &Note) -> Self {
        Self { sentence: reworded(note.code).unwrap_or_else(|| note.text.clone()), figures: figures_of(note.code) }
    }

    pub fn of_lack(lack: Lack) -> Self {
        let sentence = match lack {
            Lack::Physics => say!(
                "How the move goes on depends on speed, gravity or a landing, so only its start is given.",
                "ワザの続きは速度・重力・着地で決まるため、始めの部分だけを示しています。"
            ),
            Lack::Input => say!(
                "How the move goes on depends on later presses, so only its start is given.",
                "ワザの続きはその後の入力で決まるため、始めの部分だけを示しています。"
            ),
            Lack::Item => say!(
                "The move makes an item, whose hits are not counted here.",
                "このワザはアイテムを出します。アイテムの攻撃は含めていません。"
            ),
            Lack::Code => say!(
                "The game's program decides some of the move's timing or damage, which its files do not show.",
                "タイミングやダメージの一部はゲームのプログラムが決めるため、ファイルからは分かりません。"
            ),
            Lack::Clip => say!(
                "One of the move's animations is missing, so what follows it is not known.",
                "ワザのアニメーションの一部がないため、その先は分かりません。"
            ),
            Lack::Motion | Lack::Params => say!(
                "Some of the move's data is missing, so its figures are partial.",
                "ワザのデータの一部がないため、数値は不完全です。"
            ),
        };
        let figures = match lack {
            Lack::Physics | Lack::Input | Lack::Clip => LATER_FRAMES,
            Lack::Item => HITS,
            Lack::Code | Lack::Motion | Lack::Params => &Figure::COLUMNS,
        };
        Self { sentence, figures }
    }
}

/// The sentences of one page, each once, in the order that they were first needed.
#[derive(Default)]
pub struct Footnotes(Vec<Phrase>);

/// Letters, since a raised digit after a figure would be read as part of it.
fn letters(place: usize) -> String {
    let letter = char::from(b'a' + (place % 26) as u8);
    letter.to_string().repeat(place / 26 + 1)
}

impl Footnotes {
    /// Its place among them.
    pub fn add(&mut self, sentence: &Phrase) -> usize {
        self.0.iter().position(|known| known == sentence).unwrap_or_else(|| {
            self.0.push(sentence.clone());
            self.0.len() - 1
        })
    }

    pub fn add_notes<'a>(&mut self, notes: impl IntoIterator<Item = &'a Note>) {
        for note in notes {
            self.add(&Doubt::of_note(note).sentence);
        }
    }

    /// The letters that lead to these sentences.
    pub fn marks(&mut self, sentences: &[Phrase]) -> Markup {
        let mut places: Vec<_> = sentences.iter().map(|sentence| self.add(sentence)).collect();
        places.sort_unstable();
        places.dedup();
        html! {
            @if !places.is_empty() {
                sup.doubt {
                    @for mark in places.into_iter().map(letters) { a href={ "#note-" (mark) } { (mark) } }
                }
            }
        }
    }
}

/// The sentences of those notes that are doubts, and not only worth knowing.
pub fn sentences<'a>(notes: impl IntoIterator<Item = &'a Note>) -> Vec<Phrase> {
    notes.into_iter().filter(|note| note.kind != NoteKind::Info).map(|note| Doubt::of_note(note).sentence).collect()
}

/// The sentences of those notes by which a hitbox or the body may be drawn in the wrong place.
pub fn about_places(notes: &[Note]) -> Vec<Phrase> {
    const CODES: [&str; 6] =
        ["projectile-place", "no-clip", "bone-not-animated", "no-joint-table", "no-model-scale", "stand-in-skeleton"];
    sentences(notes.iter().filter(|note| CODES.contains(&note.code)))
}

/// For a page that stands alone and has no figures to mark: the sentences, under a heading for each kind of note.
pub fn list(notes: &Notes, lang: Lang) -> Markup {
    let kinds = [
        (NoteKind::Warning, say!("Faults that were stepped over", "読み飛ばした問題")),
        (NoteKind::Missing, say!("What is missing", "不足しているもの")),
        (NoteKind::Assumed, say!("What is assumed", "推定していること")),
        (NoteKind::Info, say!("Good to know", "補足")),
    ];
    let notes = notes.digest();
    html! {
        @for (kind, title) in kinds {
            @let sentences = {
                let mut alike = Footnotes::default();
                alike.add_notes(notes.iter().filter(|note| note.kind == kind));
                alike.0
            };
            @if !sentences.is_empty() {
                h3.notes-title { (title.get(lang)) }
                ul.notes { @for sentence in &sentences { li { (printable(sentence.get(lang))) } } }
            }
        }
    }
}

impl Render for Footnotes {
    fn render(&self) -> Markup {
        html! {
            @if !self.0.is_empty() {
                ul.footnotes {
                    @for (place, sentence) in self.0.iter().enumerate() {
                        li id={ "note-" (letters(place)) } { b { (letters(place)) } p { (text(sentence)) } }
                    }
                }
            }
        }
    }
}
