//! Timing whole processes against each other, and printing the results as a Markdown table.

use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Instant;

#[derive(Clone)]
pub struct Job {
    line: Vec<String>,
    environment: Vec<(&'static str, &'static str)>,
}

/// It runs a copy, as `cargo install` makes one. The file that the linker wrote takes longer to start.
pub fn ecb(arguments: &[&str]) -> Job {
    static COPY: LazyLock<String> = LazyLock::new(|| {
        let copy = format!("{}/ecb{}", env!("CARGO_TARGET_TMPDIR"), std::env::consts::EXE_SUFFIX);
        std::fs::copy(env!("CARGO_BIN_EXE_ecb"), &copy).unwrap();
        copy
    });
    Job::new(&COPY, arguments)
}

/// The same arguments for the first release's binary, which `ECB_RELEASE` names.
pub fn release(arguments: &[&str]) -> Option<Job> {
    let Ok(program) = std::env::var("ECB_RELEASE") else {
        eprintln!("skipped the release's `{}`: it needs that binary (ECB_RELEASE)", arguments[0]);
        return None;
    };
    Some(Job::new(&program, arguments))
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// After a run of each to warm the cache, the two take turns, so that a slow spell of the machine hits both.
pub fn medians(jobs: [&dyn Fn() -> f64; 2]) -> [f64; 2] {
    let rounds = ((2.0 / (jobs[0]() + jobs[1]())) as usize).clamp(3, 101) | 1;
    let rounds: Vec<_> = (0..rounds).map(|_| jobs.map(|job| job())).collect();
    [0, 1].map(|job| {
        let mut times: Vec<_> = rounds.iter().map(|round| round[job]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

pub fn times(a: f64, b: f64) -> String {
    format!("{:.1} ms ÷ {:.1} ms", 1e3 * a, 1e3 * b)
}

impl Job {
    pub fn new(program: &str, arguments: &[&str]) -> Self {
        Self { line: [program].iter().chain(arguments).map(|&word| word.to_owned()).collect(), environment: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: &'static str) -> Self {
        self.environment.push((name, value));
        self
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.line[0]);
        command.args(&self.line[1..]).envs(self.environment.clone()).env_remove("ECB_DUMP");
        // Cargo adds its own folders to this, and every program would search them for each of its libraries.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    pub fn time(&self) -> f64 {
        let mut command = self.command();
        seconds(|| {
            assert!(command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success(), "{:?}", self.line)
        })
    }

    pub fn stdout(&self) -> String {
        String::from_utf8_lossy(&self.command().output().unwrap().stdout).into_owned()
    }

    /// The peak resident size, as GNU time reports it.
    pub fn megabytes(&self) -> f64 {
        let timed =
            Self { line: [vec!["time".into(), "-f".into(), "%M".into()], self.line.clone()].concat(), ..self.clone() };
        let output = timed.command().stdout(Stdio::null()).output().expect("GNU time is installed");
        String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
    }
}

pub struct Report {
    pub missed: usize,
}

impl Report {
    pub fn start() -> Self {
        println!("| Measure | Result | At most | Times |\n|---|--:|--:|---|");
        Self { missed: 0 }
    }

    pub fn row(&mut self, name: &str, value: f64, most: f64, detail: &str) {
        self.missed += usize::from(value > most);
        let places = if value < 0.1 { 3 } else { 2 - usize::from(value >= 10.0) };
        println!(
            "| {name} | {value:.places$}{} | {} | {detail} |",
            if value > most { " MISSED" } else { "" },
            (most * 100.0).round() / 100.0
        );
    }

    pub fn ratio(&mut self, name: &str, job: &Job, against: &Job, most: f64) {
        let [a, b] = medians([&|| job.time(), &|| against.time()]);
        self.row(name, a / b, most, &times(a, b));
    }

    pub fn memory(&mut self, name: &str, job: &Job, most: f64) {
        self.row(&format!("{name}: peak memory, MB"), job.megabytes(), most, "");
    }
}
