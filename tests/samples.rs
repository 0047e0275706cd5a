//! One test for each `samples/pNNNN/NAME.in`, and for each under `$BOJ_EXTRA_SAMPLES`.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use judge::diff::excerpt;
use judge::samples::{self, Sample};
use judge::settings::Settings;
use judge::verdict::{self, Verdict};
use libtest_mimic::{Arguments, Trial};

mod common;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> Result<()> {
    let mut sets = vec![("", Path::new(ROOT).join("samples"))];
    if let Some(extra) = env::var_os("BOJ_EXTRA_SAMPLES").filter(|extra| !extra.is_empty()) {
        let extra = PathBuf::from(extra);
        ensure!(extra.is_dir(), "BOJ_EXTRA_SAMPLES: no folder {extra:?}");
        sets.push(("extra::", extra));
    }

    let mut untested = binaries()?;
    let mut trials = Vec::new();
    for (prefix, set) in sets {
        for problem in samples::visible_entries(&set)? {
            if !set.join(&problem).is_dir() {
                continue;
            }
            for sample in samples::list(&set.join(&problem))? {
                untested.remove(&problem);
                let name = format!("{problem}::{prefix}{}", sample.name);
                let problem = problem.clone();
                trials.push(Trial::test(name, move || {
                    check(&problem, &sample).map_err(|error| format!("{error:#}").into())
                }));
            }
        }
    }
    for problem in untested {
        let fail = || Err("add a sample with `cargo ps add`".into());
        trials
            .push(Trial::test(format!("{problem}::has_no_samples"), fail).with_ignored_flag(true));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

/// From the sources, since the target folder keeps the binaries of deleted solutions.
fn binaries() -> Result<BTreeSet<String>> {
    let folder = Path::new(ROOT).join("src/bin");
    let binary = |entry: String| match entry.strip_suffix(".rs") {
        Some(name) => Some(name.to_owned()),
        None => folder
            .join(&entry)
            .join("main.rs")
            .exists()
            .then_some(entry),
    };
    let entries = samples::visible_entries(&folder)?;
    Ok(entries.into_iter().filter_map(binary).collect())
}

fn check(problem: &str, sample: &Sample) -> Result<()> {
    let file = sample.input_path.display();
    let has_binary = binaries()?.contains(problem);
    ensure!(has_binary, "{file} has no solution src/bin/{problem}.rs");
    let settings = Settings::load(&Path::new(ROOT).join("samples").join(problem))?;
    let case = sample.load()?;
    let run = common::run(problem, &case.input);
    let stderr = excerpt("stderr", &run.stderr);
    ensure!(run.status.success(), "{file}: RE, {}\n{stderr}", run.status);
    let judged = verdict::judge(&settings, &case, &run.stdout)?;
    let details = anstream::adapter::strip_str(&judged.details);
    ensure!(
        judged.verdict == Verdict::Accepted,
        "{file}: {}\n{details}{stderr}",
        judged.verdict.code()
    );
    Ok(())
}
