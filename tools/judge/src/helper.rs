//! A generator, a reference, a checker or an interactor that is ready to run.
//!
//! A broken helper must not pass for a bug in the solution, so each is tried before it is trusted:
//!
//! 1. Any helper has to compile, start, and end well within its limits. Its stack is as large as a
//!    solution's.
//! 2. A reference has to pass the samples. It may run out of time on some, or fail those that the
//!    validator rejects, if it passes another.
//! 3. The solver's generators must not print the same input for every seed.
//! 4. A checker has to reject an empty output, unless the answer is empty.
//! 5. Without `checker_protocol`, an output that a checker accepts also has to pass with output and
//!    answer exchanged, since it may be one of BOJ's.
//! 6. A checker has to accept the expected answer. If it rejects the output and the answer for
//!    different reasons, it has read both. The case then fails with a note, and nothing is saved.
//! 7. An interactor must not fail before the solution has said anything.

use std::path::PathBuf;

use anyhow::{anyhow, bail, Context, Result};
use tempfile::TempDir;

use crate::cache::Kept;
use crate::diff::excerpt;
use crate::facts::PROGRAM;
use crate::machine;
use crate::runner::{self, Failure, Launch, Run};
use crate::settings::Protocol;
use crate::verdict::{Code, Verdict};

/// How a helper's source is compiled.
#[derive(Clone, Hash, PartialEq)]
pub enum Build {
    Plain,
    StopsAtOverflow,
    /// C or C++, with this file before its first line.
    WithHeader(PathBuf),
}

/// Whether a program that was built with [`Build::StopsAtOverflow`] has stopped for that reason.
pub fn has_overflowed(run: &Run) -> bool {
    let is_rusts_panic = || String::from_utf8_lossy(&run.stderr).contains(" with overflow\n");
    run.has_trapped || run.failure.is_some() && is_rusts_panic()
}

/// A program that has been built. Its file lasts as long as this value does.
pub trait Executable: Send + Sync {
    fn path(&self) -> PathBuf;

    /// Turns the places in what the program wrote to stderr into places in its source files.
    fn explain(&self, stderr: &str) -> String {
        stderr.to_owned()
    }
}

impl<T: Send + Sync> Executable for Kept<T> {
    fn path(&self) -> PathBuf {
        self.folder.join(PROGRAM)
    }
}

pub struct Helper {
    /// As in "the checker `check.py`".
    pub name: String,
    pub launch: Launch,
    /// A command or a script has nothing built.
    pub built: Option<Box<dyn Executable>>,
}

/// A helper's command with files as its last arguments. The files last as long as the folder.
pub(crate) struct WithFiles {
    pub launch: Launch,
    pub folder: TempDir,
}

impl Helper {
    /// Runs the helper, which has to end well. An error names the `occasion`, as in "seed 3".
    pub fn output(&self, arguments: &[u64], input: &[u8], occasion: &str) -> Result<Vec<u8>> {
        let run = self.run(arguments, input, occasion)?;
        self.output_of(run, input, occasion)
    }

    /// What the helper printed in `run`, or an error if it failed there.
    pub fn output_of(&self, run: Run, input: &[u8], occasion: &str) -> Result<Vec<u8>> {
        match &run.failure {
            None => Ok(run.stdout),
            Some(failure) => Err(self.blame(occasion, &format!("it {failure}\n"), input, &run)),
        }
    }

    pub fn run(&self, arguments: &[u64], input: &[u8], occasion: &str) -> Result<Run> {
        let mut launch = self.launch.clone();
        for number in arguments {
            launch.words.push(number.to_string().into());
        }
        runner::run(&launch, input).with_context(|| format!("{} failed on {occasion}", self.name))
    }

    pub fn blame(&self, occasion: &str, reason: &str, input: &[u8], run: &Run) -> anyhow::Error {
        let input = excerpt("input", input);
        let mut stderr = excerpt("stderr", &run.stderr);
        if let Some(built) = &self.built {
            stderr = built.explain(&stderr);
        }
        anyhow!(
            "{} failed on {occasion}: {reason}{input}{stderr}",
            self.name
        )
    }

    /// `files` are pairs of a name and a content.
    pub(crate) fn with_files(&self, files: &[(&str, &[u8])]) -> Result<WithFiles> {
        let mut launch = self.launch.clone();
        let folder = runner::scratch_folder()?;
        for (name, content) in files {
            let path = folder.path().join(name);
            machine::write(&path, content)?;
            launch.words.push(path.into());
        }
        Ok(WithFiles { launch, folder })
    }

    /// The verdict that a checker or an interactor gives by the way in which it ends. An error
    /// means that the helper itself failed. `said` is what it wrote.
    pub(crate) fn ruling(
        &self,
        protocol: Option<Protocol>,
        run: &Run,
        said: String,
    ) -> Result<Verdict> {
        let Some(failure) = &run.failure else {
            return Ok(Verdict::ACCEPTED);
        };
        // A failed `assert` aborts in C++, and exits with 1 or 101 in other languages.
        let has_crashed = matches!(failure, Failure::Crash(_));
        let has_failed_assertion = protocol == Some(Protocol::Boj) && has_crashed;
        if run.exit_code == Some(1) || has_failed_assertion {
            return Ok(Verdict::new(Code::Wa, said));
        }
        // testlib's 4 is for text after the answer, and its 8 for an early end.
        if protocol == Some(Protocol::Testlib) && matches!(run.exit_code, Some(2 | 4 | 8)) {
            return Ok(Verdict::new(Code::Pe, said));
        }
        let name = &self.name;
        if protocol.is_none() {
            bail!("{name} failed: it {failure}, where 0 accepts and 1 rejects. For other rules, set checker_protocol or interactor_protocol\n{said}");
        }
        bail!("{name} failed: it {failure}\n{said}")
    }
}
