//! A run's inputs, checked against one graph and handed to its runner frame by frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::inputs::{ClipLength, Inputs, Setting, check_frames};
use super::run::{Options, Runner};
use crate::base::diagnostic::{Note, Result, say};
use crate::base::order::Order;
use crate::model::machine::Graph;
use crate::model::machine::nodes::{EventId, VariableId};
use crate::play::script::Span;

struct Due {
    frame: usize,
    event: EventId,
}

pub struct Schedule {
    graph: Arc<Graph>,
    /// In the order of their frames.
    events: Vec<Due>,
    /// Each variable's settings, in the order of their first frames.
    variables: BTreeMap<VariableId, Vec<Setting>>,
    lengths: Vec<ClipLength>,
    seed: u64,
}

impl Schedule {
    pub fn new(graph: &Arc<Graph>, inputs: Inputs) -> Result<Self> {
        let mut events = Vec::new();
        for sent in &inputs.events {
            check_frames(Span::new(sent.frame, sent.frame)).map_err(|error| error.about(&sent.name))?;
            events.push(Due { frame: sent.frame, event: graph.find_event(&sent.name)? });
        }
        events.order_by_key(|due| due.frame);

        let mut variables = BTreeMap::<_, Vec<_>>::new();
        for setting in inputs.settings {
            setting.check()?;
            variables.entry(graph.find_variable(&setting.name)?).or_default().push(setting);
        }
        for settings in variables.values_mut() {
            settings.order_by_key(|setting| setting.frames.first);
        }
        Ok(Self { graph: Arc::clone(graph), events, variables, lengths: inputs.lengths, seed: inputs.seed })
    }

    /// A runner with the seed and the clip lengths, which has not yet started.
    pub fn runner(&self, options: Options) -> Result<Runner> {
        let mut runner = Runner::new(Arc::clone(&self.graph), Options { seed: self.seed, ..options });
        self.set_lengths(&mut runner)?;
        Ok(runner)
    }

    pub fn set_lengths(&self, runner: &mut Runner) -> Result<()> {
        for length in &self.lengths {
            runner.set_length(&length.clip, length.frames)?;
        }
        Ok(())
    }

    /// Applies the inputs of the runner's next frame, and runs that frame.
    pub fn step(&self, runner: &mut Runner) -> Result<()> {
        let frame = runner.frame() + 1;
        for (variable, settings) in &self.variables {
            // A variable is written only while a setting is at work, because the machine may write it too.
            if settings.iter().any(|setting| setting.is_at_work(frame)) {
                let latest = settings.iter().rev().find_map(|setting| setting.value_on(frame));
                runner.set(*variable, latest.unwrap_or(self.graph.variables[*variable].initial));
            }
        }
        let past = self.events.partition_point(|due| due.frame < frame);
        for due in self.events[past..].iter().take_while(|due| due.frame == frame) {
            runner.send(due.event);
        }
        runner.step()
    }

    /// Runs every frame up to this one.
    pub fn run_to(&self, runner: &mut Runner, frame: usize) -> Result<()> {
        while runner.frame() < frame {
            self.step(runner)?;
        }
        Ok(())
    }

    /// The last frame that has an input, and at least 1.
    pub fn last_frame(&self) -> usize {
        let events = self.events.iter().map(|due| due.frame);
        let settings = self.variables.values().flatten().map(|setting| setting.frames.last);
        events.chain(settings).max().unwrap_or(1)
    }

    /// A warning, if a run of this many frames ends before an event is sent.
    pub fn cut_short(&self, frames: usize) -> Option<Note> {
        let Due { frame, event } = self.events.iter().find(|due| due.frame > frames)?;
        let name = self.graph.events.name(*event);
        let text = say!(
            "The run ends on frame {frames}, so `{name}` on frame {frame} and any later event were not sent.",
            "フレーム {frames} で終了するため、フレーム {frame} の `{name}` 以降のイベントは送っていません。"
        );
        Some(Note::warning("event-not-sent", text))
    }
}
