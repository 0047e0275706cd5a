//! Makes a test of each sample, judged as `cargo ps test` judges it but under wider limits.

mod arguments;
mod executables;

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::{bail, ensure, Context, Result};
use clap::Parser;
use libtest_mimic::{Completion, Trial};

use crate::diff::excerpt;
use crate::helper::Compilers;
use crate::judging::Judge;
use crate::reference::Reference;
use crate::runner::{self, Launch, Limits};
use crate::samples::{self, Sample};
use crate::settings::Settings;
use crate::verdict::Code;
pub use executables::Executables;

/// How much slower and larger than the judge's build a debug build may be.
const SLOWER: u32 = 20;
const LARGER: u64 = 4;

/// A set of programs and their samples.
#[derive(Clone, Copy)]
pub struct Suite {
    /// The workspace's.
    pub root: &'static str,
    /// For files of our own.
    pub scratch: &'static str,
    /// These two are folders in `root`.
    pub sources: &'static str,
    pub samples: &'static str,
}

/// The `main` of the test of `src/bin`. `$BOJ_EXTRA_SAMPLES` is a second folder of samples.
pub fn test_solutions(root: &'static str, scratch: &'static str) -> ExitCode {
    let (sources, samples) = ("src/bin", "samples");
    let suite = Suite {
        root,
        scratch,
        sources,
        samples,
    };
    let extra = env::var_os("BOJ_EXTRA_SAMPLES").filter(|extra| !extra.is_empty());
    suite.test(
        || executables::solutions(&Path::new(root).join(sources)),
        extra.map(PathBuf::from),
    )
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
        match executables().and_then(|executables| self.trials(&executables, extra)) {
            Ok(trials) => arguments.run(trials),
            Err(error) => {
                eprintln!("error: {error:#}");
                ExitCode::FAILURE
            }
        }
    }

    fn trials(self, executables: &Executables, extra: Option<PathBuf>) -> Result<Vec<Trial>> {
        let mut sets = vec![("", Path::new(self.root).join(self.samples))];
        if let Some(extra) = extra {
            ensure!(extra.is_dir(), "BOJ_EXTRA_SAMPLES: no folder {extra:?}");
            sets.push(("extra::", extra));
        }
        let mut untested = BTreeSet::from_iter(executables.keys());
        let (mut problems, mut trials) = (BTreeMap::new(), Vec::new());
        for (prefix, set) in sets {
            for name in samples::visible_entries(&set)? {
                let folder = set.join(&name);
                // Samples from elsewhere may be for a solution that the solver has deleted.
                if !folder.is_dir() || !prefix.is_empty() && !executables.contains_key(&name) {
                    continue;
                }
                let problem = problems.entry(name.clone()).or_insert_with(|| {
                    Arc::new(Problem {
                        suite: self,
                        name: name.clone(),
                        executable: executables.get(&name).cloned(),
                        judge: OnceLock::new(),
                        has_timed_out: AtomicBool::new(false),
                    })
                });
                for sample in samples::list(&folder)? {
                    untested.remove(&name);
                    let (title, problem) =
                        (format!("{name}::{prefix}{}", sample.name), problem.clone());
                    let check = move || {
                        problem
                            .check(&sample)
                            .map_err(|error| format!("{error:#}").into())
                    };
                    trials.push(Trial::ignorable_test(title, check));
                }
                for path in samples::unused_files(&folder)? {
                    let file = path.file_name().unwrap_or_default().display();
                    trials.push(ignored(
                        format!("{name}::{prefix}{file} is not used"),
                        samples::UNUSED,
                    ));
                }
            }
        }
        for name in untested {
            trials.push(ignored(
                format!("{name}::has_no_samples"),
                "add a sample with `cargo ps add`",
            ));
        }
        Ok(trials)
    }
}

struct Problem {
    suite: Suite,
    name: String,
    executable: Option<PathBuf>,
    /// Made for the first sample that runs, since that may build a checker and a reference.
    judge: OnceLock<Result<(Judge, Option<Reference>)>>,
    /// The limit is long, so an endless loop gets it once and not for every sample.
    has_timed_out: AtomicBool,
}

impl Problem {
    fn check(&self, sample: &Sample) -> Result<Completion> {
        let (file, sources) = (sample.input_path.display(), self.suite.sources);
        let executable = self.executable.as_ref();
        let executable = executable
            .with_context(|| format!("{file} has no solution {sources}/{}.rs", self.name))?;
        if self.has_timed_out.load(Ordering::Relaxed) {
            return Ok(Completion::ignored_with("another sample ran out of time"));
        }
        let (judge, reference) = match self.judge.get_or_init(|| self.judge()) {
            Ok(both) => both,
            Err(error) => bail!("{}", anstream::adapter::strip_str(&format!("{error:#}"))),
        };
        let case = sample.load(&judge.settings, reference.as_ref())?;
        let mut launch = Launch::new(
            [executable],
            Limits::of(&judge.settings).widened(SLOWER, LARGER),
        );
        launch
            .variables
            .push(("RUST_BACKTRACE".to_owned(), env::var("RUST_BACKTRACE").ok()));
        let run = judge.run(&launch, &case)?;
        let verdict = judge.verdict(&run, &case)?;
        if verdict.is_accepted() {
            return Ok(Completion::Completed);
        }
        self.has_timed_out
            .fetch_or(verdict.code == Code::Tle, Ordering::Relaxed);
        sample.blame_encoding()?;
        bail!(
            "{file}: {}\n{}{}This is a debug build under wide limits; `cargo ps test` applies the real ones.",
            verdict.code,
            anstream::adapter::strip_str(&verdict.details),
            excerpt("stderr", &run.stderr),
        )
    }

    fn judge(&self) -> Result<(Judge, Option<Reference>)> {
        let (root, scratch) = (Path::new(self.suite.root), Path::new(self.suite.scratch));
        let compilers = Compilers {
            folder: scratch.to_owned(),
            samples: root.join("samples"),
            rust: Box::new(|source: &Path| executables::helper(source, root, scratch)),
        };
        let settings = Settings::load(&root.join(self.suite.samples).join(&self.name))?;
        let judge = Judge::new(settings, &compilers)?;
        let reference = Reference::if_needed(&judge, &compilers)?;
        Ok((judge, reference))
    }
}

fn ignored(name: String, advice: &'static str) -> Trial {
    Trial::test(name, move || Err(advice.into())).with_ignored_flag(true)
}
