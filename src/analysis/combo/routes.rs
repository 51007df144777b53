//! Where an attacker can be on each frame after it is free, and by which inputs.
//!
//! A route is followed here on a level floor with no one else about, by the same formulas as the world's, at a small
//! share of the cost. It only proposes: the world then plays the inputs, and has the last word.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::base::geometry::Rect;
use crate::base::units::{Facing, Vec2};
use crate::play::script::Span;
use crate::play::sim::controls::Control;
use crate::play::sim::movement::Movement;

/// The frames after the attacker is free within which a follow-up must hit.
pub const HORIZON: usize = 60;
/// Of the routes that end in one cell of this size, only the one that can attack soonest is kept.
const CELL: Vec2 = Vec2::new(1.0, 0.5);
/// The sticks tried in the air.
const STEERS: [f32; 5] = [0.0, 1.0, -1.0, 0.5, -0.5];
/// The light touch of the stick that turns a fighter round.
const TURN: f32 = 0.3;

/// How the attacker is as it becomes free.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    pub facing: Facing,
    /// `None` on the ground.
    pub air: Option<AirStart>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AirStart {
    pub velocity: Vec2,
    /// Above the floor.
    pub height: f32,
    pub has_jump: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Gait {
    #[default]
    Stand,
    Walk(Facing),
    Dash(Facing),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub press: u8,
    pub is_short: bool,
}

/// The inputs before a follow-up. Frame 1 is the first on which the attacker is free.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Route {
    /// The frames of standing still, and then of the gait.
    pub wait: u8,
    pub gait: Gait,
    pub gait_frames: u8,
    /// The way that it turns to on the frame after those.
    pub turn: Option<Facing>,
    pub jump: Option<Jump>,
    /// The stick's x in the air.
    pub steer: f32,
    pub air_jump: Option<u8>,
    pub fast_fall: Option<u8>,
}

impl Route {
    /// On the world's frames, if the attacker is first free on `free` and steers until `last`.
    pub fn controls<'a>(&self, free: usize, last: usize, movement: &Movement) -> Vec<Control<'a>> {
        let frame = |own: u8| free + usize::from(own) - 1;
        let mut controls = Vec::new();
        if let Gait::Walk(way) | Gait::Dash(way) = self.gait {
            let mut control = Control::new(Span::new(frame(self.wait + 1), frame(self.wait + self.gait_frames)));
            control.stick = Some(Vec2::x() * way.sign());
            control.run = self.gait == Gait::Dash(way);
            controls.push(control);
        }
        if let Some(way) = self.turn {
            let at = frame(self.wait + self.gait_frames + 1);
            controls.push(Control { stick: Some(Vec2::x() * TURN * way.sign()), ..Control::new(Span::new(at, at)) });
        }
        let mut airborne_from = free;
        if let Some(Jump { press, is_short }) = self.jump {
            airborne_from = frame(press) + movement.squat_frames.max(1);
            let held_to = if is_short { frame(press) } else { airborne_from };
            controls.push(Control { jump: true, ..Control::new(Span::new(frame(press), held_to)) });
        }
        if self.steer != 0.0 {
            controls
                .push(Control { stick: Some(Vec2::x() * self.steer), ..Control::new(Span::new(airborne_from, last)) });
        }
        if let Some(at) = self.air_jump.map(frame) {
            controls.push(Control { jump: true, ..Control::new(Span::new(at, at)) });
        }
        if let Some(at) = self.fast_fall.map(frame) {
            controls.push(Control { stick: Some(Vec2::new(self.steer, -1.0)), ..Control::new(Span::new(at, at)) });
        }
        controls
    }
}

/// Where a route has the attacker on one frame.
#[derive(Clone, Copy)]
pub struct Spot {
    /// From where it became free.
    pub at: Vec2,
    pub facing: Facing,
    /// The first frame on which an attack can begin without spoiling the route.
    pub ready: u8,
    pub route: Route,
}

/// The places in the air on one frame, from the lowest up.
pub struct Spots {
    all: Vec<Spot>,
    extent: Option<Rect>,
}

/// A number for the spot's row, column and facing, which sorts them in that order.
fn cell(spot: &Spot) -> u64 {
    // No route goes this many cells from its start.
    const FARTHEST: f32 = (1 << 20) as f32;
    let place = |cells: f32| (cells.floor().clamp(-FARTHEST, FARTHEST) + FARTHEST) as u64;
    let &[x, y] = spot.at.as_ref();
    (place(y / CELL.y) << 32) | (place(x / CELL.x) << 1) | u64::from(spot.facing == Facing::Left)
}

impl Spots {
    /// Of those in one cell that are ready as soon, the first is kept.
    fn new(spots: &[Spot]) -> Self {
        let mut by_cell = Vec::with_capacity(spots.len());
        for (index, spot) in spots.iter().enumerate() {
            by_cell.push((u128::from(cell(spot)) << 64) | (u128::from(spot.ready) << 32) | index as u128);
        }
        // One number sorts twice as fast as a tuple of the three.
        by_cell.sort_unstable();
        by_cell.dedup_by_key(|key| *key >> 64);
        let all: Vec<_> = by_cell.iter().map(|key| spots[*key as u32 as usize]).collect();
        Self { extent: Rect::around(all.iter().map(|spot| spot.at)), all }
    }

    pub fn within(&self, area: Rect) -> impl Iterator<Item = &Spot> {
        let mut rows = &self.all[..0];
        if self.extent.is_some_and(|extent| extent.touches(area)) {
            let first = self.all.partition_point(|spot| spot.at.y < area.bottom - CELL.y);
            let end = self.all.partition_point(|spot| spot.at.y <= area.top + CELL.y);
            rows = &self.all[first..end.max(first)];
        }
        rows.iter().filter(move |spot| (area.left..=area.right).contains(&spot.at.x))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Ground,
    Turned,
    Squat { take_off: u8 },
    Air { has_jump: bool },
}

/// A route that is being followed.
#[derive(Clone, Copy)]
struct Runner {
    spot: Spot,
    velocity: Vec2,
    phase: Phase,
}

/// Every route, as far as they have been followed.
struct Frontier {
    frame: u8,
    runners: Vec<Runner>,
}

/// All routes from one start. Each frame's are worked out when they are first asked for.
pub struct Routes {
    pub start: Start,
    movement: Movement,
    frames: Vec<OnceLock<Spots>>,
    frontier: Mutex<Frontier>,
}

impl Routes {
    pub fn new(start: Start, movement: &Movement) -> Self {
        let spot = Spot { at: Vec2::zeros(), facing: start.facing, ready: 1, route: Route::default() };
        let mut runners = Vec::new();
        if let Some(AirStart { velocity, has_jump, .. }) = start.air {
            for steer in STEERS {
                let spot = Spot { route: Route { steer, ..spot.route }, ..spot };
                runners.push(Runner { spot, velocity, phase: Phase::Air { has_jump } });
            }
        } else {
            runners.push(Runner { spot, velocity: Vec2::zeros(), phase: Phase::Ground });
        }
        let frames = (0..HORIZON).map(|_| OnceLock::new()).collect();
        Self { start, movement: movement.clone(), frames, frontier: Mutex::new(Frontier { frame: 0, runners }) }
    }

    /// `frame` is from 1 to [`HORIZON`].
    pub fn in_air(&self, frame: usize) -> &Spots {
        let wanted = &self.frames[frame - 1];
        if let Some(spots) = wanted.get() {
            return spots;
        }
        let mut frontier = self.frontier.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            if let Some(spots) = wanted.get() {
                return spots;
            }
            frontier.frame += 1;
            frontier.runners = self.advanced(&frontier.runners, frontier.frame);
            let airborne = frontier.runners.iter().filter(|runner| matches!(runner.phase, Phase::Air { .. }));
            let spots: Vec<_> = airborne.map(|runner| runner.spot).collect();
            self.frames[usize::from(frontier.frame) - 1].get_or_init(|| Spots::new(&spots));
        }
    }

    /// Each runner after one more frame, with every choice that it has on that frame.
    fn advanced(&self, runners: &[Runner], frame: u8) -> Vec<Runner> {
        let mut next = Vec::with_capacity(runners.len() * 2);
        for runner in runners {
            match runner.phase {
                Phase::Ground => self.on_ground(runner, frame, &mut next),
                Phase::Turned => next.push(self.squatting(runner, frame)),
                Phase::Squat { take_off } if frame < take_off => next.push(self.slowed(*runner)),
                Phase::Squat { .. } => self.take_off(runner, frame, &mut next),
                Phase::Air { has_jump } => self.fly(runner, has_jump, frame, &mut next),
            }
        }
        let floor = -self.start.air.map_or(0.0, |air| air.height);
        for runner in &mut next {
            runner.spot.at += runner.velocity;
        }
        next.retain(|runner| runner.spot.at.y >= floor);
        next
    }

    fn on_ground(&self, runner: &Runner, frame: u8, next: &mut Vec<Runner>) {
        let movement = &self.movement;
        next.push(self.squatting(runner, frame));

        let mut turned = Runner { phase: Phase::Turned, ..*runner };
        let way = Facing::toward(-runner.spot.facing.sign());
        turned.spot.facing = way;
        turned.spot.route.turn = Some(way);
        turned.velocity.x = movement.walk.next(runner.velocity.x, TURN * way.sign());
        next.push(turned);

        let mut onward = *runner;
        onward.spot.route.gait_frames = frame;
        if let Gait::Dash(way) = runner.spot.route.gait {
            onward.velocity.x = movement.run.next(runner.velocity.x, way.sign());
        }
        next.push(onward);
        for way in [Facing::Right, Facing::Left].into_iter().filter(|_| frame == 1) {
            onward.spot.route.gait = Gait::Dash(way);
            onward.spot.facing = way;
            onward.velocity.x = movement.dash * way.sign();
            next.push(onward);
        }
    }

    fn slowed(&self, mut runner: Runner) -> Runner {
        runner.velocity.x = self.movement.walk.slowed(runner.velocity.x);
        runner
    }

    fn squatting(&self, runner: &Runner, frame: u8) -> Runner {
        let mut runner = self.slowed(*runner);
        runner.phase = Phase::Squat { take_off: frame + self.movement.squat_frames.clamp(1, HORIZON) as u8 };
        runner.spot.route.jump = Some(Jump { press: frame, is_short: false });
        runner
    }

    fn take_off(&self, runner: &Runner, frame: u8, next: &mut Vec<Runner>) {
        let movement = &self.movement;
        for is_short in [false, true] {
            for steer in STEERS {
                let mut jumper = Runner { phase: Phase::Air { has_jump: movement.jumps > 1 }, ..*runner };
                jumper.spot.ready = frame;
                jumper.spot.route.steer = steer;
                jumper.spot.route.jump = runner.spot.route.jump.map(|jump| Jump { is_short, ..jump });
                jumper.velocity.x = movement.jump_forward(runner.velocity.x, steer);
                jumper.velocity.y = if is_short { movement.short_hop } else { movement.full_jump };
                next.push(self.drifted(jumper));
            }
        }
    }

    fn fly(&self, runner: &Runner, has_jump: bool, frame: u8, next: &mut Vec<Runner>) {
        let movement = &self.movement;
        next.push(self.drifted(*runner));
        let route = runner.spot.route;
        // The button must be let go for a frame after a full jump.
        if has_jump && (route.jump.is_none() || frame > runner.spot.ready + 1) {
            let mut jumper = Runner { phase: Phase::Air { has_jump: false }, ..*runner };
            jumper.spot.ready = frame;
            jumper.spot.route.air_jump = Some(frame);
            jumper.velocity = Vec2::new(route.steer * movement.air_jump_forward, movement.air_jump);
            next.push(self.drifted(jumper));
        }
        let has_just_peaked = runner.velocity.y < 0.0 && (frame == 1 || runner.velocity.y >= -movement.gravity);
        if has_just_peaked && route.air_jump.is_none() && route.fast_fall.is_none() {
            let mut faller = Runner { phase: Phase::Air { has_jump: false }, ..*runner };
            faller.spot.route.fast_fall = Some(frame);
            next.push(self.drifted(faller));
        }
    }

    fn drifted(&self, mut runner: Runner) -> Runner {
        let movement = &self.movement;
        let route = runner.spot.route;
        runner.velocity.x = movement.drift.next(runner.velocity.x, route.steer);
        runner.velocity.y =
            if route.fast_fall.is_some() { -movement.fast_fall } else { movement.fallen(runner.velocity.y) };
        runner
    }

    /// The places on the ground of a move that begins on frame `begin`, after it has slid for `frames` frames.
    pub fn on_floor(&self, begin: usize, frames: usize, may_walk: bool, may_dash: bool) -> Vec<Spot> {
        let mut spots = Vec::new();
        if self.start.air.is_some() {
            return spots;
        }
        let ready = begin as u8;
        if may_walk {
            spots.push(Spot { at: Vec2::zeros(), facing: self.start.facing, ready, route: Route::default() });
        }
        let movement = &self.movement;
        for is_dash in [false, true].into_iter().filter(|is_dash| if *is_dash { may_dash } else { may_walk }) {
            let mut speed = 0.0;
            let mut gone = 0.0;
            for gait_frames in 1..ready {
                speed = match is_dash {
                    true if gait_frames == 1 => movement.dash,
                    true => movement.run.next(speed, 1.0),
                    false => movement.walk.next(speed, 1.0),
                };
                gone += speed;
                let slide = movement.walk.slide(speed, frames);
                for facing in [Facing::Right, Facing::Left] {
                    let gait = if is_dash { Gait::Dash(facing) } else { Gait::Walk(facing) };
                    let route = Route { wait: ready - 1 - gait_frames, gait, gait_frames, ..Route::default() };
                    spots.push(Spot { at: Vec2::x() * (gone + slide) * facing.sign(), facing, ready, route });
                }
            }
        }
        spots
    }
}
