//! Speed and memory, as ratios within one run. `docs/performance.md` has the method and today's figures.
//!
//! ```text
//! ECB_CORPUS=../shared/corpus cargo bench [-- WORD]
//! ```

mod fight;
mod measure;
mod pictures;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use measure::{Job, Report, ecb, release, seconds};

const COMPLETE: [&str; 9] = ["captain", "marth", "mario", "link", "pacman", "purin", "koopa", "pikachu", "ryu"];

struct Bench {
    corpus: PathBuf,
    game: String,
    scratch: tempfile::TempDir,
    report: Report,
}

fn copy_tree(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_tree(&entry.path(), &to.join(entry.file_name())),
            false => std::fs::write(to.join(entry.file_name()), std::fs::read(entry.path()).unwrap()).unwrap(),
        }
    }
}

fn bytes_in(folder: &Path) -> u64 {
    let size = |path: PathBuf| if path.is_dir() { bytes_in(&path) } else { path.metadata().unwrap().len() };
    std::fs::read_dir(folder).unwrap().map(|entry| size(entry.unwrap().path())).sum()
}

/// The most that any page in a folder loads: itself, and the scripts, styles and pictures that it names.
fn heaviest_page(folder: &Path) -> u64 {
    let mut heaviest = 0;
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|ending| ending != "html") {
            continue;
        }
        let page = std::fs::read_to_string(&path).unwrap();
        let quoted = page.split('"').filter(|text| [".js", ".css", ".png"].iter().any(|ending| text.ends_with(ending)));
        let loaded: BTreeSet<_> = quoted.collect();
        let sizes = loaded.into_iter().filter_map(|name| folder.join(name).metadata().ok()).map(|file| file.len());
        heaviest = heaviest.max(page.len() as u64 + sizes.sum::<u64>());
    }
    heaviest
}

impl Bench {
    fn path(&self, name: &str) -> String {
        self.scratch.path().join(name).display().to_string()
    }

    /// The complete fighters copied out to `count`, under the names of the roster and then under invented ones.
    fn roster(&self, count: usize) -> (String, Vec<String>) {
        let dump = self.path(&format!("roster{count}"));
        let game = Path::new(&self.game);
        let known = include_str!("../../data/fighters.csv")
            .lines()
            .skip(1)
            .map(|row| row.split(',').next().unwrap().to_owned());
        let params = Path::new(&dump).join("param/fighter");
        std::fs::create_dir_all(&params).unwrap();
        let copy =
            |from: &str, to: &str| std::fs::copy(game.join("param/fighter").join(from), params.join(to)).unwrap();
        copy("fighter_param.bin", "fighter_param.bin");
        let pack = |(name, from): (String, &&str)| {
            copy(&format!("fighter_param_vl_{from}.bin"), &format!("fighter_param_vl_{name}.bin"));
            copy_tree(&game.join("fighter").join(from), &Path::new(&dump).join("fighter").join(&name));
            format!("{dump}/fighter/{name}/motion/body/main.pac")
        };
        let packs =
            known.chain((0..).map(|n| format!("copy{n}"))).zip(COMPLETE.iter().cycle()).take(count).map(pack).collect();
        (dump, packs)
    }

    fn single_files(&mut self) {
        let version = ecb(&["--version"]);
        let vl = format!("{}/param/fighter/fighter_param_vl_captain.bin", self.game);
        let jobs = [
            ("`inspect` of a vl file", ecb(&["inspect", &vl]), 10.0, 50.0),
            (
                "`frames` of one clip, as JSON",
                ecb(&["frames", "captain", "fair", "--format", "json", "--dump", &self.game]),
                10.0,
                50.0,
            ),
            ("`axes` of a whole fighter", ecb(&["axes", "captain", "--dump", &self.game]), 50.0, 100.0),
        ];
        for (name, job, most, megabytes) in jobs {
            self.report.ratio(&format!("{name} ÷ `ecb --version`"), &job, &version, most);
            self.report.memory(name, &job, megabytes);
        }
        let whole = ["move", "mario", "--dump", &self.game];
        if let Some(released) = release(&whole) {
            self.report.ratio("`move` of a whole fighter ÷ the first release's", &ecb(&whole), &released, 2.0);
        }
    }

    /// Every script is compiled, one that is edited is checked, and each run writes all the files anew.
    fn build(&mut self) {
        let text = self.path("text");
        let built = self.path("built");
        ecb(&["script", "captain", "-o", &text, "--dump", &self.game]).time();
        let knee = Path::new(&text).join("animcmd/AttackAirF.acm");
        std::fs::write(&knee, std::fs::read_to_string(&knee).unwrap().replace("Damage=19", "Damage=20")).unwrap();
        let build = ecb(&["build", "captain", "--scripts", &text, "-o", &built, "--dump", &self.game]);
        let afresh = || {
            let taken = build.time();
            std::fs::remove_dir_all(&built).unwrap();
            taken
        };
        let [building, starting] = measure::medians([&afresh, &|| ecb(&["--version"]).time()]);
        let times = measure::times(building, starting);
        self.report.row("`build` of one fighter ÷ `ecb --version`", building / starting, 30.0, &times);
    }

    fn scan(&mut self) {
        let (dump, packs) = self.roster(30);
        let (tenfold, _) = self.roster(300);
        // Writing the copies out in the background would take one of the cores.
        Job::new("sync", &[]).time();
        let scan = |dump: &str, more: &[&str]| {
            ecb(&[&["scan", "--show", "ecb", "--format", "csv", "--dump", dump], more].concat())
        };
        let cat = Job::new("cat", &packs.iter().map(String::as_str).collect::<Vec<_>>());
        let one = scan(&dump, &["--threads", "1"]);
        self.report.ratio("`scan --show ecb` of 30 fighters ÷ `cat` of their main.pac", &scan(&dump, &[]), &cat, 2.0);
        if let Some(released) = release(&["scan", "--show", "ecb", "--format", "csv", "--dump", &dump]) {
            self.report.ratio("The same ÷ the first release's", &scan(&dump, &[]), &released, 1.0);
        }
        self.report.ratio(
            "The same on one thread ÷ the plain kernel",
            &one,
            &one.clone().with("ECB_SIMD", "off"),
            0.25,
        );
        self.report.ratio("`scan` of 300 fighters ÷ of 30", &scan(&tenfold, &[]), &scan(&dump, &[]), 10.0);
        self.report.memory("`scan` of 30 fighters", &scan(&dump, &[]), 200.0);
        self.report.memory("`scan` of 300 fighters", &scan(&tenfold, &[]), 200.0);
    }

    /// The frames are printed inside this process, so that starting thousands of processes does not flatter the site.
    fn site(&mut self) {
        let dump = ecb::Dump::open(&self.game).unwrap();
        let site = self.path("site");
        let build = |folder: &str| {
            ecb(&[&["report", "-o", folder, "--threads", "1", "--dump", &self.game][..], &COMPLETE].concat())
        };
        let building = build(&site).time();
        let mut printing = 0.0;
        for fighter in COMPLETE.map(|name| dump.fighter(name).unwrap()) {
            let page = |name: &str| {
                std::fs::read_to_string(format!("{site}/fighters/{}/{name}.html", fighter.name())).unwrap_or_default()
            };
            for the_move in
                fighter.moves().unwrap().iter().filter(|the_move| page(&the_move.name).contains("class=\"viewer\""))
            {
                let line = ["ecb", "frames", fighter.name(), &the_move.name, "--format", "json", "--dump", &self.game];
                printing += seconds(|| {
                    assert_eq!(ecb::cli::run(line.map(Into::into), &mut std::io::sink(), &mut std::io::sink()), 0)
                });
            }
        }
        self.report.row(
            "The site of nine fighters ÷ their frames as JSON",
            building / printing,
            3.0,
            &measure::times(building, printing),
        );
        self.report.memory("That site", &build(&self.path("site2")), 500.0);
        let largest =
            COMPLETE.iter().map(|name| bytes_in(Path::new(&format!("{site}/fighters/{name}")))).max().unwrap();
        self.report.row("Its largest fighter on disk, MB", largest as f64 / 1e6, 25.0, "");
        let heaviest = COMPLETE.iter().map(|name| heaviest_page(&Path::new(&site).join("fighters").join(name))).max();
        self.report.row("Its heaviest page, with all that it loads, MB", heaviest.unwrap() as f64 / 1e6, 5.0, "");
    }

    fn havok(&mut self) {
        let file = self.corpus.join("behavior/havok/Nemesis_mt_behavior.xml").display().to_string();
        let script = "import sys, time, xml.etree.ElementTree as E; t = time.perf_counter(); E.parse(sys.argv[1]); print(time.perf_counter() - t)";
        let ours = ecb(&["inspect", &file]);
        let python = Job::new("python3", &["-c", script, &file]);
        let [ours_takes, parse_takes] =
            measure::medians([&|| ours.time(), &|| python.stdout().trim().parse().unwrap()]);
        self.report.row(
            "`inspect` of the 6 MB Havok file ÷ ElementTree's parse alone",
            ours_takes / parse_takes,
            1.0 / 3.0,
            &measure::times(ours_takes, parse_takes),
        );
        self.report.memory("That `inspect`", &ours, 100.0);
    }

    fn sim(&mut self) {
        const FRAMES: usize = 20_000;
        let input = |round: usize, sign: i32| {
            let at = 1 + 200 * round;
            format!(
                "{{ frames = \"{at}..{}\", stick = [{sign}, 0] }}, {{ frames = {}, jump = true }}, {{ frames = \"{}..{}\", stick = [{}, 0] }},",
                at + 20,
                at + 40,
                at + 120,
                at + 140,
                -sign
            )
        };
        let fighter = |name: &str, x: i32, sign: i32| {
            format!(
                "[[fighter]]\nname = \"{name}\"\nat = [{x}, 0]\ninputs = [{}]\n",
                (0..FRAMES / 20).map(|round| input(round, sign)).collect::<String>()
            )
        };
        let scenario = self.path("two.toml");
        let stage = "[[collision]]\nvertices = [[-90, 90], [-90, 0], [90, 0], [90, 90]]\n";
        std::fs::write(self.path("pen.toml"), stage).unwrap();
        std::fs::write(
            &scenario,
            format!("stage = \"pen.toml\"\n{}{}", fighter("mario", -15, 1), fighter("marth", 15, -1)),
        )
        .unwrap();
        let sim = |frames: usize| {
            ecb(&["sim", &scenario, "--show", "events", "--frames", &frames.to_string(), "--dump", &self.game])
        };
        let fighters = ["mario", "marth"].map(|name| ecb::Dump::open(&self.game).unwrap().fighter(name).unwrap());
        let idle = fighters
            .each_ref()
            .map(|fighter| fighter.play(fighter.find_move("idle").unwrap(), &ecb::PlayOptions::default()).unwrap());
        let pose = || {
            (0..FRAMES).for_each(|n| {
                idle.iter().for_each(|each| drop(std::hint::black_box(each.frame(n % each.length() + 1))))
            })
        };
        let [running, posing] = measure::medians([&|| sim(FRAMES).time(), &|| seconds(pose)]);
        self.report.row(
            "A `sim` frame of two fighters ÷ posing both",
            running / posing,
            4.0,
            &measure::times(running, posing),
        );
        self.report.ratio("`sim` of 200,000 frames ÷ of 20,000", &sim(10 * FRAMES), &sim(FRAMES), 10.0);
        self.report.row("Their peak memory, likewise", sim(10 * FRAMES).megabytes() / sim(FRAMES).megabytes(), 1.1, "");
    }
}

fn main() -> std::process::ExitCode {
    let Some(corpus) = std::env::var_os("ECB_CORPUS").map(PathBuf::from) else {
        eprintln!("skipped the benchmarks: they need the corpus (ECB_CORPUS)");
        return std::process::ExitCode::SUCCESS;
    };
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let mut bench = Bench {
        game: corpus.join("game").display().to_string(),
        corpus,
        scratch: tempfile::tempdir().unwrap(),
        report: Report::start(),
    };
    let all = [
        ("files", Bench::single_files as fn(&mut Bench)),
        ("build", Bench::build),
        ("scan", Bench::scan),
        ("site", Bench::site),
        ("pictures", Bench::pictures),
        ("havok", Bench::havok),
        ("sim", Bench::sim),
        ("fight", Bench::fight),
    ];
    all.into_iter().filter(|(name, _)| name.contains(&wanted)).for_each(|(_, run)| run(&mut bench));
    u8::from(bench.report.missed > 0).into()
}
