//! `--threads`, and a progress bar on a terminal.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::analysis::Workers;

/// Quicker work would only flash a bar.
const QUIET: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct WorkerArgs {
    /// How many threads to use; the output is the same for any count [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}").expect("the template is sound");
    ProgressBar::no_length().with_style(style)
}

impl WorkerArgs {
    pub fn is_given(&self) -> bool {
        self.threads.is_some()
    }

    pub fn workers(&self) -> Workers {
        let bar: OnceLock<ProgressBar> = OnceLock::new();
        let start = Instant::now();
        let progress = move |done: usize, total: usize| {
            if done == total {
                if let Some(bar) = bar.get() {
                    bar.finish_and_clear();
                }
            } else if start.elapsed() > QUIET {
                let bar = bar.get_or_init(new_bar);
                if bar.is_finished() {
                    bar.reset();
                }
                bar.set_length(total as u64);
                bar.set_position(done as u64);
            }
        };
        Workers { threads: self.threads.map(usize::from), progress: Some(Arc::new(progress)) }
    }
}
