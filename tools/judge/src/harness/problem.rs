//! Judges the samples of one problem under `cargo test`. After a TLE, the others are passed over.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::OnceLock;

use anstream::adapter::strip_str;
use anyhow::{bail, Result};
use libtest_mimic::Completion;

use super::executables;
use super::suite::Suite;
use crate::compilers::Compilers;
use crate::diff::excerpt;
use crate::judging::Judge;
use crate::reference::{self, Reference};
use crate::runner::{Launch, Limits};
use crate::samples::{self, Sample};
use crate::settings::Settings;
use crate::sources::Sources;
use crate::verdict::Code;

/// How much slower and larger than the judge's build a debug build may be.
const SLOWER: u32 = 20;
const LARGER: u64 = 4;

pub struct Problem {
    suite: Suite,
    pub name: String,
    /// `None` if the samples have no solution.
    pub executable: Option<PathBuf>,
    /// The folders of its samples that exist.
    pub folders: Vec<PathBuf>,
    /// The helpers are made for the first sample that runs, since that may take a compiler.
    helpers: OnceLock<Result<Helpers>>,
    /// The time limit is long, so an endless loop gets it once and not for every sample.
    has_timed_out: AtomicBool,
}

struct Helpers {
    judge: Judge,
    reference: Option<Reference>,
}

impl Problem {
    pub fn new(
        suite: Suite,
        name: &str,
        executable: Option<PathBuf>,
        folders: Vec<PathBuf>,
    ) -> Problem {
        Problem {
            suite,
            name: name.to_owned(),
            executable,
            folders,
            helpers: OnceLock::new(),
            has_timed_out: AtomicBool::new(false),
        }
    }

    pub fn check(&self, sample: &Sample) -> Result<Completion> {
        let file = sample.input_path.display();
        let Some(executable) = &self.executable else {
            bail!(
                "{file} has no solution {}/{}.rs",
                self.suite.sources,
                self.name
            );
        };
        if self.has_timed_out.load(Ordering::Relaxed) {
            return Ok(Completion::ignored_with("another sample ran out of time"));
        }
        let Helpers { judge, reference } = match self.helpers.get_or_init(|| self.make_helpers()) {
            Ok(helpers) => helpers,
            Err(error) => bail!("{}", strip_str(&format!("{error:#}"))),
        };
        let case = reference::load_case(sample, &judge.settings, reference.as_ref())?;
        let limits = Limits::of(&judge.settings).widened(SLOWER, LARGER);
        let mut launch = Launch::new([executable], limits);
        if let Ok(style) = env::var("RUST_BACKTRACE") {
            launch.set("RUST_BACKTRACE", &style);
        }
        let run = judge.run(&launch, &case)?;
        let verdict = judge.verdict(&run, &case)?;
        if verdict.is_accepted() {
            return Ok(Completion::Completed);
        }
        if verdict.code == Code::Tle {
            self.has_timed_out.store(true, Ordering::Relaxed);
        }
        sample.blame_encoding()?;
        bail!(
            "{file}: {}\n{}{}This is a debug build under wide limits; `cargo ps test` applies the real ones.",
            verdict.code,
            strip_str(&verdict.details),
            excerpt("stderr", &run.stderr),
        )
    }

    fn make_helpers(&self) -> Result<Helpers> {
        let root = Path::new(self.suite.root);
        let scratch = Path::new(self.suite.scratch);
        let compilers = Compilers {
            folder: scratch.join(self.suite.sources).join(&self.name),
            header_folders: vec![root.join("samples"), root.join(self.suite.samples)],
            sources: Sources::default(),
            rust: Box::new(|source: &Path, _| executables::helper(source, root, scratch)),
        };
        let judge = Judge::new(Settings::load_all(&self.folders)?, &compilers)?;
        let samples = samples::list_all(&self.folders)?;
        let reference = Reference::if_needed(&samples, &judge, &compilers)?;
        Ok(Helpers { judge, reference })
    }
}
