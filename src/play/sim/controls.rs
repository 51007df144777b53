//! Inputs written down beforehand, as a scenario has them, and a world that is played by them.

use std::sync::Arc;

use super::event::{Event, EventKind};
use super::world::{Input, State, World};
use crate::base::diagnostic::Result;
use crate::base::order::Order;
use crate::base::units::Vec2;
use crate::model::fighter::Move;
use crate::play::script::Span;

/// What a fighter is told to do over a run of frames: one line of a scenario's `inputs`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Control<'a> {
    /// The world's frames on which it holds.
    pub frames: Span,
    /// Where controls overlap, the stick is that of the one that began last.
    pub stick: Option<Vec2>,
    /// The jump button is held.
    pub jump: bool,
    /// The stick dashes and runs, and does not walk.
    pub run: bool,
    /// The shield button is held.
    pub shield: bool,
    /// Done once, on the first of these frames on which the fighter can. If there is none, an event says why.
    pub the_move: Option<&'a Move>,
}

impl Control<'_> {
    /// One that does nothing yet on these frames.
    pub fn new(frames: Span) -> Self {
        Self { frames, stick: None, jump: false, run: false, shield: false, the_move: None }
    }
}

/// A control whose frames have begun and not ended.
#[derive(Clone)]
struct Held {
    index: usize,
    is_move_done: bool,
}

/// Turns one fighter's controls into an input for each frame.
#[derive(Clone)]
struct Player<'a> {
    /// In the order of their first frames.
    controls: Arc<[Control<'a>]>,
    /// How many of them have begun.
    begun: usize,
    held: Vec<Held>,
    /// The place in `held` of the control whose move the last input asked for.
    asking: Option<usize>,
}

impl<'a> Player<'a> {
    fn new(mut controls: Vec<Control<'a>>) -> Self {
        controls.order_by_key(|control| control.frames.first);
        Self { controls: controls.into(), begun: 0, held: Vec::new(), asking: None }
    }

    /// Frames must be asked for in order.
    fn input(&mut self, frame: usize) -> Input<'a> {
        while self.controls.get(self.begun).is_some_and(|control| control.frames.first <= frame) {
            self.held.push(Held { index: self.begun, is_move_done: false });
            self.begun += 1;
        }
        self.held.retain(|held| self.controls[held.index].frames.last >= frame);

        let mut input = Input::default();
        self.asking = None;
        for (place, held) in self.held.iter().enumerate() {
            let control = &self.controls[held.index];
            input.stick = control.stick.unwrap_or(input.stick);
            input.jump |= control.jump;
            input.run |= control.run;
            input.shield |= control.shield;
            if control.the_move.is_some() && !held.is_move_done && self.asking.is_none() {
                input.the_move = control.the_move;
                self.asking = Some(place);
            }
        }
        input
    }

    fn move_began(&mut self) {
        if let Some(place) = self.asking {
            self.held[place].is_move_done = true;
        }
    }

    /// The moves that have not begun, of controls whose frames end by `frame`.
    fn missed(&self, frame: usize) -> impl Iterator<Item = &'a Move> {
        let waiting = self.held.iter().filter(|held| !held.is_move_done).map(|held| &self.controls[held.index]);
        waiting.filter(move |control| control.frames.last <= frame).filter_map(|control| control.the_move)
    }
}

/// A world, and the controls that play it.
#[derive(Clone)]
pub struct Playthrough<'a> {
    pub world: World<'a>,
    players: Vec<Player<'a>>,
    /// The world's frame on which the run ends, and every control with it.
    last_frame: usize,
}

impl<'a> Playthrough<'a> {
    /// With a list of controls for each of the world's actors, for a run of this many frames.
    pub fn new(world: World<'a>, controls: Vec<Vec<Control<'a>>>, frames: usize) -> Self {
        Self { last_frame: world.frame() + frames, world, players: controls.into_iter().map(Player::new).collect() }
    }

    pub fn step(&mut self) -> Result<Vec<Event<'a>>> {
        let frame = self.world.frame() + 1;
        let inputs: Vec<_> = self.players.iter_mut().map(|player| player.input(frame)).collect();
        let mut events = self.world.step(&inputs)?;
        for event in &events {
            if let EventKind::Move(_) = event.kind {
                self.players[event.actor].move_began();
            }
        }
        let ended_by = if frame == self.last_frame { usize::MAX } else { frame };
        for (index, (player, actor)) in self.players.iter().zip(self.world.actors()).enumerate() {
            for the_move in player.missed(ended_by).filter(|_| actor.state != State::Ko) {
                let kind = EventKind::Refused { the_move, cause: actor.refusal(the_move)? };
                events.push(Event { frame, kind, actor: index, other: None, position: actor.position().xy() });
            }
        }
        Ok(events)
    }

    /// What `look` makes of the world and its events after each of the next frames. An error is the last item.
    pub fn watch<T>(
        mut self,
        frames: usize,
        mut look: impl FnMut(&World<'a>, Vec<Event<'a>>) -> Result<T>,
    ) -> impl Iterator<Item = Result<T>> {
        let mut has_failed = false;
        (0..frames).map_while(move |_| {
            if has_failed {
                return None;
            }
            let seen = self.step().and_then(|events| look(&self.world, events));
            has_failed = seen.is_err();
            Some(seen)
        })
    }
}
