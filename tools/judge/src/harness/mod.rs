//! Makes a test of each sample, judged as `cargo ps test` judges it but under wider limits.

mod arguments;
mod executables;
mod problem;
mod suite;

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{ensure, Result};
use clap::Parser;
use libtest_mimic::Trial;

use crate::folder::visible_entries;
use crate::samples::{self, Sample};
use crate::{number, runner};
pub use executables::Executables;
use problem::Problem;
pub use suite::Suite;

/// The `main` of the test of `src/bin`. `$BOJ_EXTRA_SAMPLES` is a second folder of samples.
pub fn test_solutions(root: &'static str, scratch: &'static str) -> ExitCode {
    let suite = Suite {
        root,
        scratch,
        sources: "src/bin",
        samples: "samples",
    };
    let extra = match env::var_os("BOJ_EXTRA_SAMPLES") {
        Some(folder) if !folder.is_empty() => Some(PathBuf::from(folder)),
        _ => None,
    };
    let sources = Path::new(root).join(suite.sources);
    suite.test(|| executables::solutions(&sources), extra)
}

impl Suite {
    /// `extra` is a second folder of samples, which shares the first one's settings.
    pub fn test(
        self,
        executables: impl FnOnce() -> Result<Executables>,
        extra: Option<PathBuf>,
    ) -> ExitCode {
        runner::watch_if_asked();
        let arguments = arguments::Arguments::parse();
        match executables().and_then(|executables| self.trials(&executables, extra.as_deref())) {
            Ok(trials) => arguments.run(trials),
            Err(error) => {
                eprintln!("error: {error:#}");
                ExitCode::FAILURE
            }
        }
    }

    fn trials(self, executables: &Executables, extra: Option<&Path>) -> Result<Vec<Trial>> {
        if let Some(extra) = extra {
            ensure!(extra.is_dir(), "BOJ_EXTRA_SAMPLES: no folder {extra:?}");
        }
        let own = Path::new(self.root).join(self.samples);
        let mut unclaimed: BTreeSet<String> = visible_entries(&own)?;
        unclaimed.retain(|name| own.join(name).is_dir());
        let mut problems: BTreeMap<String, Problem> = BTreeMap::new();
        for (name, executable) in executables {
            let mut folders: Vec<PathBuf> = Vec::new();
            for folder in folder_names(name) {
                unclaimed.remove(&folder);
                folders.push(own.join(folder));
            }
            folders.retain(|folder| folder.is_dir());
            let problem = Problem::new(self, name, Some(executable.clone()), folders);
            problems.insert(name.clone(), problem);
        }
        for name in unclaimed {
            let problem = Problem::new(self, &name, None, vec![own.join(&name)]);
            problems.insert(name, problem);
        }

        let mut trials: Vec<Trial> = Vec::new();
        for problem in problems.into_values() {
            trials.extend(trials_of(&Arc::new(problem), extra)?);
        }
        Ok(trials)
    }
}

/// The folders that a binary's samples may be in, the problem's first.
fn folder_names(binary: &str) -> Vec<String> {
    let Some(number) = number::in_program_name(binary) else {
        return vec![binary.to_owned()];
    };
    let mut names = Vec::from(number::usual_names(number));
    names.extend(number::names_of_variant(binary));
    names
}

fn trials_of(problem: &Arc<Problem>, extra: Option<&Path>) -> Result<Vec<Trial>> {
    let name = &problem.name;
    let mut groups = vec![(format!("{name}::"), problem.folders.clone())];
    // Samples from elsewhere may be for a solution that the solver has deleted.
    if let (Some(extra), Some(_)) = (extra, &problem.executable) {
        groups.push((format!("{name}::extra::"), vec![extra.join(name)]));
    }
    let mut trials: Vec<Trial> = Vec::new();
    let mut has_samples = false;
    for (prefix, folders) in &groups {
        for folder in folders {
            trials.extend(unused_file_trials(prefix, folder)?);
        }
        for sample in samples::list_all(folders)? {
            has_samples = true;
            trials.push(sample_trial(Arc::clone(problem), prefix, sample));
        }
    }
    if !has_samples && problem.executable.is_some() {
        let title = format!("{name}::has_no_samples");
        trials.push(ignored(title, "add a sample with `cargo ps add`"));
    }
    Ok(trials)
}

fn sample_trial(problem: Arc<Problem>, prefix: &str, sample: Sample) -> Trial {
    Trial::ignorable_test(format!("{prefix}{}", sample.name), move || {
        let completion = problem.check(&sample);
        completion.map_err(|error| format!("{error:#}").into())
    })
}

fn unused_file_trials(prefix: &str, folder: &Path) -> Result<Vec<Trial>> {
    let mut trials: Vec<Trial> = Vec::new();
    for path in samples::unused_files(folder)? {
        let file = path.file_name().unwrap_or_default().display();
        trials.push(ignored(
            format!("{prefix}{file} is not used"),
            samples::UNUSED,
        ));
    }
    Ok(trials)
}

/// A test that is listed as ignored, and that fails with `advice` if it is run all the same.
fn ignored(title: String, advice: &'static str) -> Trial {
    Trial::test(title, move || Err(advice.into())).with_ignored_flag(true)
}
