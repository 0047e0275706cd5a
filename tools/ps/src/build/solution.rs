//! Makes a solution's two builds side by side. The checked build is ready long before the judge's,
//! so its errors and its verdicts can be shown first.

use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::Arc;
use std::thread::{self, JoinHandle, Scope, ScopedJoinHandle};

use anstream::eprint;
use anyhow::{bail, Result};
use judge::rustc::CompileError;

use super::checked::{self, CheckedBuild, Overflow};
use super::judges::JudgesBuild;
use super::{compile_error, messages, Builder};

/// The bundler recurses as deep as a solver's brackets go.
pub const STACK_BYTES: usize = 256 << 20;

const NOTE_ON_CHECKS: &str =
    "note: if the bundle compiles and only the checked build does not, `--no-checks` skips that\n";

/// Starts a thread that may bundle a program, and so needs a large stack.
pub fn spawn_builder<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> ScopedJoinHandle<'scope, T> {
    let thread = thread::Builder::new().stack_size(STACK_BYTES);
    let started = thread.spawn_scoped(scope, work);
    started.expect("the system starts a thread")
}

pub struct Program {
    pub judges: JudgesBuild,
    /// `None` under `--no-checks`.
    pub checked: Option<CheckedBuild>,
}

impl Program {
    /// The warnings that [`Started::warnings`] could not yet give.
    pub fn warnings(&self) -> String {
        let mut warnings = self.judges.warnings();
        if self.checked.is_none() {
            warnings.extend(self.judges.own_warnings());
        }
        warnings
    }
}

/// A [`Program`] whose judge's build may still be on its way.
pub struct Started {
    judges: JoinHandle<Result<JudgesBuild>>,
    pub checked: Option<CheckedBuild>,
}

impl Started {
    pub fn is_finished(&self) -> bool {
        self.judges.is_finished()
    }

    /// The compiler's warnings about the solution's own files. The checked build quotes the files as
    /// they are, and sees the code for debugging too.
    pub fn warnings(&self) -> String {
        let checked = self.checked.iter();
        checked.flat_map(CheckedBuild::own_warnings).collect()
    }

    /// Waits for the judge's build.
    pub fn finish(self) -> Result<Program> {
        let judges = self.judges.join().expect("no panic")?;
        Ok(Program {
            judges,
            checked: self.checked,
        })
    }
}

impl Builder {
    /// Makes both builds, and shows the compiler's warnings about the solution's own files.
    pub fn solution(&self, source: &Path, checks: bool) -> Result<Program> {
        let started = self.start(source, checks)?;
        eprint!("{}", started.warnings());
        let program = started.finish()?;
        program.judges.say_if_compiled();
        eprint!("{}", program.warnings());
        Ok(program)
    }

    /// Returns as soon as the checked build is ready, or has failed.
    pub fn start(&self, source: &Path, checks: bool) -> Result<Started> {
        let mut background = self.clone();
        background.is_abandoned = Arc::default();
        let is_abandoned = Arc::clone(&background.is_abandoned);
        let own_source = source.to_owned();
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        let judges = thread.spawn(move || background.judges_build(&own_source))?;
        if !checks {
            return Ok(Started {
                judges,
                checked: None,
            });
        }
        match self.checked_build(source, Overflow::Stops) {
            Ok(checked) => Ok(Started {
                judges,
                checked: Some(checked),
            }),
            Err(error) if error.is::<CompileError>() => {
                is_abandoned.store(true, Ordering::Relaxed);
                Err(error)
            }
            // Cargo or the system has failed. If that also stops the judge's build, it is no verdict.
            Err(error) => {
                judges.join().expect("no panic")?;
                bail!(CompileError::new(format!(
                    "the bundle compiles, but the checked build does not (--no-checks skips it):\n{error:#}"
                )))
            }
        }
    }

    pub fn checked_build(&self, source: &Path, overflow: Overflow) -> Result<CheckedBuild> {
        let compiler = checked::Compiler::new(self, source, overflow);
        // An error in a library may be in a part that the bundle does not have.
        let compiler = compiler.map_err(|error| self.explained(error, source, true))?;
        compiler
            .build()
            .map_err(|error| self.explained(error, source, false))
    }

    /// Puts rustc's JSON into words, and adds hints. Any other error is returned as it is.
    fn explained(&self, error: anyhow::Error, source: &Path, is_in_library: bool) -> anyhow::Error {
        let Some(CompileError { message: said, .. }) = error.downcast_ref() else {
            return error;
        };
        let errors = messages::errors(said);
        let root = &self.workspace.root;
        let mut files = messages::files_with_errors(said);
        files.insert(
            source
                .strip_prefix(root)
                .unwrap_or(source)
                .display()
                .to_string(),
        );
        let files = Vec::from_iter(files);
        // A build that fails lists no files, and one of these has to change for it to pass.
        for file in &files {
            self.sources.note(&root.join(file));
        }
        let mut advice = self.hints_on(&errors, &files);
        let has_code_for_debugging = |file: &String| {
            fs::read_to_string(root.join(file)).is_ok_and(|code| code.contains("debug_assertions"))
        };
        if is_in_library || files.iter().any(has_code_for_debugging) {
            advice += NOTE_ON_CHECKS;
        }
        compile_error(source, errors, advice).into()
    }
}
