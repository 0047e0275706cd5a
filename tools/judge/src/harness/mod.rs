//! Makes a test of each sample, judged as `cargo ps test` judges it but under wider limits.

mod arguments;
mod executables;
mod problem;
mod suite;

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{ensure, Result};
use clap::Parser;
use libtest_mimic::Trial;

use crate::folder::visible_entries;
use crate::{runner, samples};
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
        let mut names: BTreeSet<String> = visible_entries(&own)?;
        names.retain(|name| own.join(name).is_dir());
        names.extend(executables.keys().cloned());

        let mut trials: Vec<Trial> = Vec::new();
        for name in names {
            let executable = executables.get(&name);
            let problem = Arc::new(Problem::new(self, &name, executable.cloned()));
            let mut folders = vec![(format!("{name}::"), own.join(&name))];
            // Samples from elsewhere may be for a solution that the solver has deleted.
            if let (Some(extra), Some(_)) = (extra, executable) {
                folders.push((format!("{name}::extra::"), extra.join(&name)));
            }
            let mut of_samples: Vec<Trial> = Vec::new();
            for (prefix, folder) in &folders {
                of_samples.extend(sample_trials(&problem, prefix, folder)?);
                trials.extend(unused_file_trials(prefix, folder)?);
            }
            if of_samples.is_empty() && executable.is_some() {
                let title = format!("{name}::has_no_samples");
                trials.push(ignored(title, "add a sample with `cargo ps add`"));
            }
            trials.extend(of_samples);
        }
        Ok(trials)
    }
}

fn sample_trials(problem: &Arc<Problem>, prefix: &str, folder: &Path) -> Result<Vec<Trial>> {
    let mut trials: Vec<Trial> = Vec::new();
    for sample in samples::list(folder)? {
        let title = format!("{prefix}{}", sample.name);
        let problem = Arc::clone(problem);
        trials.push(Trial::ignorable_test(title, move || {
            let completion = problem.check(&sample);
            completion.map_err(|error| format!("{error:#}").into())
        }));
    }
    Ok(trials)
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
