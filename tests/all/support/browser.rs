//! Running a script in one of our pages, in headless Chromium, with no driver and no network.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

#[derive(Clone)]
pub struct Browser {
    program: OsString,
    /// Chromium's flags for graphics and the theme.
    flags: Vec<&'static str>,
}

pub struct Visit {
    /// What the snippet returned.
    pub result: Value,
    /// Everything that reached the console, uncaught errors included. Our pages log nothing.
    pub errors: Vec<String>,
}

/// With `let Some(browser) = browser() else { return };` a test is skipped without Chromium.
pub fn browser() -> Option<Browser> {
    // The first starts in a third of the time.
    let usual = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].map(OsString::from);
    let runs = |program: &OsString| Command::new(program).arg("--version").output().is_ok_and(|it| it.status.success());
    let found = std::env::var_os("CHROMIUM").into_iter().chain(usual).find(runs);
    if found.is_none() {
        crate::support::common::skip("Chromium (on the PATH, or named by CHROMIUM)");
    }
    found.map(|program| Browser { program, flags: vec!["--disable-gpu", "--disable-3d-apis"] })
}

/// Runs the snippet once the page has loaded, and leaves the outcome in an attribute, in hexadecimal.
const HARNESS: &str = r#"<script>
addEventListener("load", async () => {
  const pause = (milliseconds = 30) => new Promise((resume) => setTimeout(resume, milliseconds));
  const outcome = await pause().then(async () => { SNIPPET
  }).then((result) => ({ result }), (error) => ({ thrown: String(error?.stack ?? error) }));
  const bytes = [...new TextEncoder().encode(JSON.stringify(outcome))];
  document.documentElement.dataset.testOutcome = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
});
</script>"#;

pub fn harness(snippet: &str) -> String {
    HARNESS.replace("SNIPPET", snippet)
}

impl Browser {
    /// WebGL is drawn on the CPU, which is slow, so a browser has none unless it is asked for.
    pub fn with_webgl(self) -> Self {
        Self { flags: vec!["--use-angle=swiftshader", "--enable-unsafe-swiftshader"], ..self }
    }

    /// Opens `page` at `hash` (empty, or starting with `#`) and runs `snippet` as the body of an async function.
    /// The snippet may `await pause(milliseconds)`, and must not leave the page.
    pub fn visit(&self, page: impl AsRef<Path>, hash: &str, snippet: &str) -> Visit {
        let page = std::path::absolute(page).expect("the page has a path");
        let folder = page.parent().expect("the page is in a folder");
        // Beside the page, so that its relative links still hold.
        let copy = tempfile::Builder::new().suffix(".html").tempfile_in(folder).expect("the folder is writable");
        let text = std::fs::read_to_string(&page).expect("the page is there") + &harness(snippet);
        std::fs::write(&copy, text).expect("the copy is written");
        self.open(&(file_url(copy.path()) + hash))
    }

    /// Opens a page that already ends in a [`harness`]. No name is resolved, so it can reach only this machine.
    pub fn open(&self, address: &str) -> Visit {
        let profile = tempfile::tempdir().expect("a temporary folder");
        let output = Command::new(&self.program)
            .args(["--headless", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1400,900"])
            .args(&self.flags)
            .args(["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"])
            .args(["--enable-logging=stderr", "--virtual-time-budget=30000", "--dump-dom"])
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg(address)
            .output()
            .expect("Chromium starts");
        let dom = String::from_utf8_lossy(&output.stdout);
        let log = String::from_utf8_lossy(&output.stderr);
        let hex = dom.split("data-test-outcome=\"").nth(1).and_then(|rest| rest.split('"').next());
        let hex = hex.unwrap_or_else(|| panic!("the snippet did not finish:\n{log}"));
        let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).expect("the outcome is hexadecimal");
        let bytes: Vec<_> = (0..hex.len()).step_by(2).map(byte).collect();
        let mut outcome: Value = serde_json::from_slice(&bytes).expect("the outcome is JSON");
        assert!(outcome["thrown"].is_null(), "the snippet threw {}", outcome["thrown"]);
        let errors = log.lines().filter(|line| line.contains(":CONSOLE")).map(str::to_owned).collect();
        Visit { result: outcome["result"].take(), errors }
    }

    /// The result of a visit that must leave the console empty.
    pub fn run(&self, page: impl AsRef<Path>, hash: &str, snippet: &str) -> Value {
        let Visit { result, errors } = self.visit(page, hash, snippet);
        assert!(errors.is_empty(), "the console has {errors:#?}");
        result
    }
}

fn file_url(path: &Path) -> String {
    const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.');
    let path = path.to_string_lossy().replace('\\', "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ENCODED))
}
