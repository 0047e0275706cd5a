//! Makes a test of each sample, judged as `cargo ps test` judges it but without the limits.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fs};

use anyhow::{ensure, Result};
use judge::diff::excerpt;
use judge::referee::Referee;
use judge::runner::{Launch, Limits};
use judge::samples::{self, Sample};
use judge::settings::Settings;
use judge::unused;
use judge::verdict::Verdict;
use libtest_mimic::Trial;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Where a set of programs and their samples are, from the root.
#[derive(Clone, Copy)]
pub struct Programs {
    pub sources: &'static str,
    pub samples: &'static str,
    pub executable: fn(&str) -> Result<PathBuf>,
}

impl Programs {
    /// `extra` is a second folder of samples, which shares the first one's settings.
    pub fn trials(self, extra: Option<PathBuf>) -> Result<Vec<Trial>> {
        let mut sets = vec![("", Path::new(ROOT).join(self.samples))];
        sets.extend(extra.map(|extra| ("extra::", extra)));
        let (names, mut trials) = (self.names()?, Vec::new());
        let mut untested = names.clone();
        for (prefix, set) in sets {
            for problem in samples::visible_entries(&set)? {
                let folder = set.join(&problem);
                if !folder.is_dir() {
                    continue;
                }
                for sample in samples::list(&folder)? {
                    untested.remove(&problem);
                    let name = format!("{problem}::{prefix}{}", sample.name);
                    let (exists, problem) = (names.contains(&problem), problem.clone());
                    let check = move || self.check(&problem, exists, &sample);
                    trials.push(Trial::test(name, move || {
                        check().map_err(|error| format!("{error:#}").into())
                    }));
                }
                for (file, advice) in unused::files(&folder)? {
                    trials.push(ignored(
                        format!("{problem}::{prefix}{file} is not used"),
                        advice,
                    ));
                }
            }
        }
        for problem in untested {
            trials.push(ignored(
                format!("{problem}::has_no_samples"),
                "add a sample with `cargo ps add`",
            ));
        }
        Ok(trials)
    }

    /// From the sources, since the target folder keeps the binaries of deleted solutions.
    fn names(self) -> Result<BTreeSet<String>> {
        let folder = Path::new(ROOT).join(self.sources);
        let program = |entry: String| match entry.strip_suffix(".rs") {
            Some(name) => Some(name.to_owned()),
            None => folder
                .join(&entry)
                .join("main.rs")
                .exists()
                .then_some(entry),
        };
        Ok(samples::visible_entries(&folder)?
            .into_iter()
            .filter_map(program)
            .collect())
    }

    fn check(self, problem: &str, exists: bool, sample: &Sample) -> Result<()> {
        let file = sample.input_path.display();
        ensure!(
            exists,
            "{file} has no solution {}/{problem}.rs",
            self.sources
        );
        let settings = Settings::load(&Path::new(ROOT).join(self.samples).join(problem))?;
        let case = sample.load_for(&settings)?;
        // A debug build is slow and large. Only a deadlock has to be ended.
        let limits = Limits {
            processor: Duration::MAX,
            clock: settings
                .interactor
                .as_ref()
                .map_or(Duration::MAX, |_| Limits::of(&settings).clock),
            memory_bytes: u64::MAX,
            stack_bytes: None,
        };
        let mut referee = Referee::in_this_process(&settings, Some(&build_helper))?;
        let mut launch = Launch::new([(self.executable)(problem)?], limits);
        launch
            .variables
            .push(("RUST_BACKTRACE".to_owned(), env::var("RUST_BACKTRACE").ok()));
        referee.begin(launch, &case.input)?;
        let run = referee.finish()?;
        let judged = referee.judge(&run, Some(&case))?;
        let (details, stderr) = (
            anstream::adapter::strip_str(&judged.details),
            excerpt("stderr", &run.stderr),
        );
        ensure!(
            judged.verdict == Verdict::Accepted,
            "{file}: {}\n{details}{stderr}",
            judged.verdict.code()
        );
        Ok(())
    }
}

fn ignored(name: String, advice: &'static str) -> Trial {
    Trial::test(name, move || Err(advice.into())).with_ignored_flag(true)
}

/// Compiles a checker or an interactor once for all its samples. Only one that uses the library
/// needs the tool, which is slow to build.
fn build_helper(source: &Path) -> Result<PathBuf> {
    static BUILT: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap();
    if let Some(executable) = built.get(source) {
        return Ok(executable.clone());
    }
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let draft = scratch.path().join(judge::facts::PROGRAM);
    let compile = |source: &Path| {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args([
            "--edition=2021",
            "--crate-name=helper",
            "-O",
            "-Cstrip=debuginfo",
            "-o",
        ]);
        rustc.args([&draft, source]).output()
    };
    let mut output = compile(source)?;
    if !output.status.success() {
        let bundle = scratch.path().join(judge::facts::SOURCE_FILE);
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["ps", "bundle", "-o"]).args([&bundle, source]);
        output = cargo.current_dir(ROOT).output()?;
        if output.status.success() {
            output = compile(&bundle)?;
        }
    }
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let name = source
        .strip_prefix(ROOT)
        .unwrap_or(source)
        .to_string_lossy()
        .replace(['/', '\\', ':'], "-");
    let executable = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name + ".exe");
    fs::rename(draft, &executable)?;
    built.insert(source.to_owned(), executable.clone());
    Ok(executable)
}
