//! The judge's build: the bundle, compiled with the judge's command.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anstream::eprintln;
use anyhow::{bail, ensure, Result};
use bundler::{Bundle, Text};
use judge::cache::{self, Kept};
use judge::facts::SOURCE_LIMIT_BYTES;
use judge::helper::Executable;
use judge::rustc::{CompileError, ONLY_CHECK};

use super::{editions, messages, places, Builder};
use crate::hints;
use crate::paths::shown;

/// rustc reports the errors of one phase at a time, so adapting older crates may take some rounds.
const MOST_ADAPTATIONS: usize = 6;

pub struct JudgesBuild {
    pub source: PathBuf,
    pub bundle: Bundle,
    /// The executable, with what rustc said as its value.
    compiled: Kept<String>,
    /// Whether this command has run the compiler, and not found its result.
    is_new: bool,
}

impl JudgesBuild {
    /// Says what was compiled, and what the bundler warns of.
    pub fn announce(&self) {
        if self.is_new {
            eprintln!("compiled {}", shown(&self.source));
        }
        for warning in &self.bundle.warnings {
            eprintln!("warning: {warning}");
        }
    }

    /// The compiler's warnings about the solution's own files.
    pub fn own_warnings(&self) -> Vec<String> {
        let is_own = |warning: &String| {
            let place = messages::first_place(warning).unwrap_or_default();
            self.bundle
                .own_files
                .iter()
                .any(|file| place.starts_with(file))
        };
        let warnings = messages::warnings(&self.compiled.value).into_iter();
        warnings
            .map(|warning| self.explain(&warning))
            .filter(is_own)
            .collect()
    }
}

impl Executable for JudgesBuild {
    fn path(&self) -> PathBuf {
        self.compiled.path()
    }

    fn explain(&self, stderr: &str) -> String {
        places::in_own_files(stderr, &self.bundle.text)
    }
}

/// What came of compiling a text.
enum Attempt {
    /// The text, with whatever edits its older crates needed.
    Compiles(Text),
    /// The errors, with places in the solver's files.
    Fails(String),
}

impl Builder {
    pub(super) fn judges_build(&self, source: &Path) -> Result<JudgesBuild> {
        let last_folder = cache::last_folder(&self.judges_home(source));
        let bundle = self.bundle(source)?;
        let compiled = self.compile_bundle(source, &bundle.text)?;
        Ok(JudgesBuild {
            source: source.to_owned(),
            bundle,
            is_new: last_folder.as_ref() != Some(&compiled.folder),
            compiled,
        })
    }

    /// A bundle that is known to compile.
    fn bundle(&self, source: &Path) -> Result<Bundle> {
        let make = |_: &Path, sources: &mut Vec<PathBuf>| {
            let program = self.crates.program(source);
            let unused_arms = |code: &str| self.unused_arms(source, code);
            let bundle = bundler::bundle(
                &program,
                &self.crates.all,
                &self.workspace.root,
                unused_arms,
            );
            let bundle = bundle.map_err(|error| CompileError(format!("{error:#}")))?;
            sources.clone_from(&bundle.sources);
            self.made_to_compile(source, bundle)
        };
        let home = self.workspace.home_of(source).join("bundle");
        Ok(cache::keep(&home, (&self.rustc, &self.crates), make)?.value)
    }

    fn unused_arms(&self, source: &Path, code: &str) -> Vec<usize> {
        let home = self.workspace.home_of(source).join("arms");
        let arguments = [
            ONLY_CHECK,
            messages::AS_JSON,
            "--cap-lints=warn",
            "--force-warn=unused_macro_rules",
        ];
        match self.compile(&home, code, &arguments) {
            Ok(said) => messages::offsets_of("unused_macro_rules", &said.value),
            Err(_) => Vec::new(),
        }
    }

    /// If the pruned text does not compile and the whole one does, the bundle takes that.
    fn made_to_compile(&self, source: &Path, mut bundle: Bundle) -> Result<Bundle> {
        ensure_it_fits(&bundle)?;
        let mut errors = match self.attempt(source, &bundle.text)? {
            Attempt::Compiles(text) => return Ok(with_text(bundle, text)),
            Attempt::Fails(errors) => errors,
        };
        let whole = bundle.unpruned()?;
        if whole.code.len() <= SOURCE_LIMIT_BYTES && whole.code != bundle.text.code {
            match self.attempt(source, &whole)? {
                Attempt::Compiles(text) => {
                    bundle.warnings.push(warning_on_pruning(source, &errors));
                    return Ok(with_text(bundle, text));
                }
                // These errors win, since rustc can suggest the right name if all the code is there.
                Attempt::Fails(of_whole) => errors = of_whole,
            }
        }
        let mut advice = self.hints_on(&errors, &bundle.own_files);
        let program = self.crates.program(source);
        advice += &hints::on_errors_in_bundle(&errors, &bundle, &program, &self.workspace.root);
        bail!(super::compile_error(source, &errors, &advice))
    }

    fn attempt(&self, source: &Path, text: &Text) -> Result<Attempt> {
        let mut text = text.clone();
        let mut rounds_left = MOST_ADAPTATIONS;
        loop {
            let Err(error) = self.compile_bundle(source, &text) else {
                return Ok(Attempt::Compiles(text));
            };
            let CompileError(said) = error.downcast()?;
            match editions::adapted(&text, &said, &self.crates.all, self.edition()) {
                Some(adapted) if rounds_left > 0 => text = adapted,
                _ => {
                    return Ok(Attempt::Fails(places::in_own_files(
                        &messages::errors(&said),
                        &text,
                    )))
                }
            }
            rounds_left -= 1;
        }
    }

    fn judges_home(&self, source: &Path) -> PathBuf {
        self.workspace.home_of(source).join("judges")
    }

    fn compile_bundle(&self, source: &Path, text: &Text) -> Result<Kept<String>> {
        self.compile(&self.judges_home(source), &text.code, &[messages::AS_JSON])
    }

    /// Compiles with the judge's command, unless `home` has the same code compiled already.
    pub(super) fn compile(&self, home: &Path, code: &str, extra: &[&str]) -> Result<Kept<String>> {
        ensure!(
            !self.is_abandoned.load(Ordering::Relaxed),
            "the build is no longer wanted"
        );
        let edition = self.edition();
        let make = |folder: &Path, _: &mut Vec<PathBuf>| {
            self.rustc.as_the_judge(code, edition, folder, extra)
        };
        cache::keep(home, (&self.rustc, code, edition), make)
    }
}

fn with_text(mut bundle: Bundle, text: Text) -> Bundle {
    bundle.text = text;
    bundle
}

fn ensure_it_fits(bundle: &Bundle) -> Result<()> {
    let size = bundle.text.code.len();
    ensure!(
        size <= SOURCE_LIMIT_BYTES,
        CompileError(format!(
            "the bundle has {size} bytes ({}), and the judge takes at most {} KiB",
            bundle.sizes(),
            SOURCE_LIMIT_BYTES >> 10
        ))
    );
    Ok(())
}

fn warning_on_pruning(source: &Path, errors: &str) -> String {
    let first = errors.split("\nerror").next().unwrap_or_default();
    format!(
        "{} does not compile when pruned, so unused code stays in. The first error:\n{}",
        shown(source),
        first.trim_end()
    )
}
