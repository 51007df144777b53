//! `ecb frames` and `ecb plot`, which differ only in that `plot` needs a picture.

use super::picture::PictureArgs;
use super::session::Session;
use super::values::{self, BranchArgs};
use crate::diagnostic::{Error, Result};
use crate::frame::{EcbPoints, PlayOptions};
use crate::present::frames::{Detail, Reel};
use crate::scene::{Layer, Layers, View, moves};

/// Frames on a sheet, unless a range is asked for.
const SHEET: usize = 12;

/// List the ECB, hurtboxes and hitboxes on every frame of a move
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ecb frames reed fair\n  ecb frames brick jab --frame 3 --bones --format json")]
pub struct FramesArgs {
    #[command(flatten)]
    shared: Shared,
}

/// Draw one frame, a sheet of frames or an animation of a move
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ecb plot reed fair -o fair.gif\n  ecb plot brick fsmash --frame 18 --view side,front,top -o fsmash.png"
)]
pub struct PlotArgs {
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
struct Shared {
    fighter: String,
    /// The game's name (AttackAirF), a player's (fair, 空前), a hash, or a clip's name
    #[arg(value_name = "MOVE")]
    the_move: String,
    /// One game frame or a range, from 1 [default: all; a sheet picks the telling ones]
    #[arg(long, visible_alias = "frames", value_name = "N|A..B", value_parser = values::frames)]
    frame: Option<[usize; 2]>,
    /// Play the clip alone, a stored frame each game frame
    #[arg(long)]
    no_script: bool,
    /// List every bone's position too
    #[arg(long)]
    bones: bool,
    /// List ECB points and hurtboxes for a range of frames, as for a single one
    #[arg(long)]
    all: bool,
    /// Which points make Pac-Man's ECB
    #[arg(long, value_enum, default_value_t)]
    points: EcbPoints,
    #[command(flatten)]
    branches: BranchArgs,
    #[command(flatten)]
    picture: PictureArgs,
    /// What to draw [default: ecb,hurt,hit,sweep,bones]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    show: Vec<Layer>,
    /// Draw the fighter where the clip carries it, not at the origin
    #[arg(long)]
    travel: bool,
}

impl FramesArgs {
    pub fn run(self, session: &Session) -> Result<()> {
        self.shared.run(session)
    }
}

impl PlotArgs {
    pub fn run(self, session: &Session) -> Result<()> {
        self.shared
            .picture
            .output
            .as_ref()
            .ok_or_else(|| Error::request("`plot` needs a file to draw to").hint("add -o move.png or -o move.gif"))?;
        self.shared.run(session)
    }
}

impl Shared {
    fn run(self, session: &Session) -> Result<()> {
        let fighter = session.fighter(&self.fighter)?;
        let options =
            PlayOptions { no_script: self.no_script, points: self.points, ..self.branches.options(session.facing) };
        let playback = fighter.play(fighter.find_move(&self.the_move)?, &options)?;
        let [first, last] = self.frame.unwrap_or([1, playback.length()]);
        playback.check_frame(first)?;
        // A range may run past the end, as in `--frame 10..999`.
        let last = if playback.check_frame(last).is_ok() { last } else { playback.length().max(first) };
        let layers = if self.show.is_empty() { Layers::default() } else { Layers(self.show) };
        self.picture.draw(session, &[View::Side], |picture| {
            let all = picture.moves() || self.frame.is_some();
            let frames = if all { (first..=last).collect() } else { moves::key_frames(&playback, SHEET, false) };
            moves::scene(&playback, &frames, &layers, self.travel)
        })?;
        let reel = Reel {
            title: playback.title(),
            body: playback.shaper.body,
            ball: fighter.vl().ok().and_then(|vl| vl.ball_bone()),
            numbers: first..=last,
            frame: &|number| playback.frame(number),
            notes: playback.notes.clone(),
        };
        session.print(reel.document(session.format, Detail { all_shapes: self.all, bones: self.bones }))
    }
}
