//! The judge's build: the bundle, compiled with the judge's command.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anstream::eprintln;
use anyhow::{bail, ensure, Result};
use bundler::{Bundle, Text};
use judge::cache::{self, Kept, Reader};
use judge::facts::SOURCE_LIMIT_BYTES;
use judge::helper::Executable;
use judge::rustc::{CompileError, ONLY_CHECK};

use super::{messages, places, Builder, Overflow};
use crate::hints;
use crate::paths::shown;

/// std ends each panic with this. Our runs take no such variable, and the checked build names the line.
const NOTE_ON_BACKTRACE: &str =
    "note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace\n";

pub struct JudgesBuild {
    pub source: PathBuf,
    pub bundle: Bundle,
    /// The executable, with what rustc said as its value.
    compiled: Kept<String>,
    /// Whether this command has run the compiler, and not found its result.
    is_new: bool,
}

impl JudgesBuild {
    pub fn say_if_compiled(&self) {
        if self.is_new {
            eprintln!("compiled {}", shown(&self.source));
        }
    }

    /// What the bundler warns of.
    pub fn warnings(&self) -> String {
        let warnings = self.bundle.warnings.iter();
        warnings
            .map(|warning| format!("warning: {warning}\n"))
            .collect()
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
        places::in_own_files(&stderr.replace(NOTE_ON_BACKTRACE, ""), &self.bundle.text)
    }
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
        let make = |_: &Path, reader: &Reader<'_>| self.new_bundle(source, reader);
        let home = self.workspace.home_of(source).join("bundle");
        let key = (&self.rustc, &self.crates);
        Ok(cache::keep_from_files(&home, key, &self.sources, make)?.value)
    }

    /// If the pruned text does not compile and the whole one does, the bundle takes that.
    fn new_bundle(&self, source: &Path, reader: &Reader<'_>) -> Result<Bundle> {
        let as_verdict = |error: anyhow::Error| CompileError::new(format!("{error:#}"));
        let program = self.crates.program(source);
        let root = &self.workspace.root;
        let read = |file: &Path| reader.read(file);
        let mut bundle =
            bundler::bundle(&program, &self.crates.all, root, &read).map_err(as_verdict)?;
        let pruned = self.fitted_to_edition(source, bundle.text)?;
        bundle.text = pruned.text;
        bundle
            .shrink(|code| self.unused_arms(source, code))
            .map_err(as_verdict)?;
        ensure_it_fits(&bundle)?;
        let Some(mut errors) = self.errors_of(source, &bundle.text)? else {
            bundle.warnings.extend(pruned.warnings);
            return Ok(bundle);
        };

        let whole = bundle.unpruned()?;
        if whole.code.len() <= SOURCE_LIMIT_BYTES && whole.code != bundle.text.code {
            let whole = self.fitted_to_edition(source, whole)?;
            let Some(of_whole) = self.errors_of(source, &whole.text)? else {
                bundle.warnings.push(warning_on_pruning(source, &errors));
                bundle.warnings.extend(whole.warnings);
                bundle.text = whole.text;
                return Ok(bundle);
            };
            // These errors win, since rustc can suggest the right name if all the code is there.
            errors = of_whole;
        }
        let mut advice = self.hints_on(&errors, &bundle.own_files);
        let places = Vec::from_iter(
            errors
                .iter()
                .filter_map(|error| messages::first_place(error)),
        );
        advice += &hints::on_errors_in_bundle(&places, &bundle, &program, root);
        advice += &format!(
            "note: the bundle was compiled by {}\n",
            self.rustc.version()
        );
        bail!(super::compile_error(source, errors, advice))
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

    /// The errors, with places in the solver's files, or `None` if the text compiles.
    fn errors_of(&self, source: &Path, text: &Text) -> Result<Option<Vec<String>>> {
        let Err(error) = self.compile_bundle(source, text) else {
            return Ok(None);
        };
        let error: CompileError = error.downcast()?;
        let errors = messages::errors(&error.message).into_iter();
        Ok(Some(
            errors
                .map(|error| places::in_own_files(&error, text))
                .collect(),
        ))
    }

    fn judges_home(&self, source: &Path) -> PathBuf {
        let name = format!("judges-{:?}", self.overflow);
        self.workspace.home_of(source).join(name)
    }

    fn compile_bundle(&self, source: &Path, text: &Text) -> Result<Kept<String>> {
        let mut arguments = vec![messages::AS_JSON];
        if self.overflow == Overflow::Stops {
            arguments.push("-Coverflow-checks=on");
        }
        self.compile(&self.judges_home(source), &text.code, &arguments)
    }

    /// Compiles with the judge's command, unless `home` has the same code compiled already.
    pub(super) fn compile(&self, home: &Path, code: &str, extra: &[&str]) -> Result<Kept<String>> {
        self.compile_in(self.edition(), home, code, extra)
    }

    pub(super) fn compile_in(
        &self,
        edition: u16,
        home: &Path,
        code: &str,
        extra: &[&str],
    ) -> Result<Kept<String>> {
        ensure!(
            !self.is_abandoned.load(Ordering::Relaxed),
            "the build is no longer wanted"
        );
        let make = |folder: &Path| self.rustc.as_the_judge(code, edition, folder, extra);
        cache::keep(home, (&self.rustc, code, edition, extra), make)
    }
}

fn ensure_it_fits(bundle: &Bundle) -> Result<()> {
    let size = bundle.text.code.len();
    ensure!(
        size <= SOURCE_LIMIT_BYTES,
        CompileError::new(format!(
            "the bundle has {size} bytes ({}), and the judge takes at most {} KiB",
            bundle.sizes(),
            SOURCE_LIMIT_BYTES >> 10
        ))
    );
    Ok(())
}

fn warning_on_pruning(source: &Path, errors: &[String]) -> String {
    let first = errors.first().map_or("", String::as_str);
    format!(
        "{} does not compile when pruned, so unused code stays in. The first error:\n{}",
        shown(source),
        first.trim_end()
    )
}
