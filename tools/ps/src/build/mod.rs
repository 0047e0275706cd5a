//! From a source file to a bundle that is known to compile, and to its two executables.

mod checked;
mod crates;
mod messages;
mod mixed_output;
mod places;

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::thread;

use anstream::{eprint, eprintln};
use anyhow::{anyhow, bail, ensure, Result};
use bundler::{Bundle, Text};
use judge::cache::{self, Kept};
use judge::facts::{EDITION, SOURCE_LIMIT_BYTES};
use judge::helper::{Compilers, Executable};
use judge::rustc::{CompileError, Rustc, ONLY_CHECK};

use crate::hints;
use crate::paths::shown;
use crate::problem::Problem;
use crate::workspace::Workspace;
pub use checked::Overflow;
use crates::Crates;
pub use messages::first_place;

pub struct Program {
    pub source: PathBuf,
    pub edition: u16,
    pub bundle: Bundle,
    /// The bundle, compiled as on the judge. Each build has what rustc said.
    judges: Kept<String>,
    pub checked: Option<Kept<String>>,
}

impl Executable for Program {
    fn path(&self) -> PathBuf {
        self.judges.path()
    }

    fn explain(&self, stderr: &str) -> String {
        places::in_own_files(stderr, &self.bundle.text)
    }
}

pub struct Builder {
    pub workspace: Workspace,
    pub rustc: Rustc,
    crates: Crates,
    /// Where the solver's `testlib.h` is looked for.
    header_folder: PathBuf,
}

impl Builder {
    /// For this solution and its helpers.
    pub fn new(problem: &Problem) -> Result<Builder> {
        static SAID: Once = Once::new();
        let workspace = problem.solution.workspace.clone();
        let rustc = Rustc::judges()?;
        SAID.call_once(|| eprintln!("using {}", rustc.version()));
        let crates = Crates::resolve(&workspace, rustc.platform())?;
        Ok(Builder {
            header_folder: header_folder(problem),
            workspace,
            rustc,
            crates,
        })
    }

    /// [`build`](Self::build), and shows the compiler's warnings about its own files.
    pub fn solution(&self, source: &Path, checks: bool) -> Result<Program> {
        let program = self.build(source, checks)?;
        // The checked build quotes the files as they are, and sees the code for debugging too.
        let said = &program.checked.as_ref().unwrap_or(&program.judges).value;
        for warning in messages::warnings(said).map(|warning| program.explain(&warning)) {
            let place = messages::first_place(&warning).unwrap_or_default();
            if program
                .bundle
                .own_files
                .iter()
                .any(|file| place.starts_with(file))
            {
                eprint!("{warning}");
            }
        }
        Ok(program)
    }

    /// With `checks`, the checked build is made at the same time as the judge's.
    pub fn build(&self, source: &Path, checks: bool) -> Result<Program> {
        thread::scope(|scope| {
            let checked =
                checks.then(|| scope.spawn(|| self.checked_build(source, Overflow::Panics)));
            let bundle = self.bundle(source)?;
            for warning in &bundle.warnings {
                eprintln!("warning: {warning}");
            }
            Ok(Program {
                source: source.to_owned(),
                edition: self.crates.program(source).edition,
                judges: self.judges_build(source, &bundle.text)?,
                bundle,
                checked: checked
                    .map(|thread| thread.join().expect("no panic"))
                    .transpose()?,
            })
        })
    }

    pub fn checked_build(&self, source: &Path, overflow: Overflow) -> Result<Kept<String>> {
        checked::build(&self.workspace, &self.crates, source, overflow).map_err(|error| {
            let trouble =
                "the bundle compiles, but the checked build does not (--no-checks skips it)";
            anyhow!(CompileError(format!(
                "{trouble}:\n{}",
                messages::errors(&format!("{error:#}"))
            )))
        })
    }

    /// A program that does nothing, compiled as on the judge.
    pub fn empty_program(&self) -> Result<Kept<String>> {
        self.compile(
            &self.workspace.tool_folder().join("empty"),
            "fn main() {}",
            EDITION,
            &[],
            || {},
        )
    }

    /// For generators, references, checkers and interactors.
    pub fn compilers(&self) -> Compilers<'_> {
        let rust = |source: &Path| -> Result<Box<dyn Executable>> {
            // Its compile error is no verdict on the solution.
            let program = self
                .build(source, false)
                .map_err(|error| anyhow!("{error:#}"))?;
            Ok(Box::new(program))
        };
        Compilers {
            folder: self.workspace.tool_folder(),
            samples: self.header_folder.clone(),
            rust: Box::new(rust),
        }
    }

    fn bundle(&self, source: &Path) -> Result<Bundle> {
        let (home, program) = (self.workspace.home_of(source), self.crates.program(source));
        let unused_arms = |code: &str| {
            let arguments = [
                ONLY_CHECK,
                messages::AS_JSON,
                "--cap-lints=warn",
                "--force-warn=unused_macro_rules",
            ];
            let said = self.compile(&home.join("arms"), code, program.edition, &arguments, || {});
            said.map_or(Vec::new(), |said| {
                messages::offsets_of("unused_macro_rules", &said.value)
            })
        };
        let make = |_: &Path, sources: &mut Vec<PathBuf>| {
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
        Ok(cache::keep(&home.join("bundle"), (&self.rustc, &self.crates), make)?.value)
    }

    /// If the pruned text does not compile and the whole one does, the bundle takes that.
    fn made_to_compile(&self, source: &Path, mut bundle: Bundle) -> Result<Bundle> {
        let (name, size, limit) = (
            shown(source),
            bundle.text.code.len(),
            SOURCE_LIMIT_BYTES >> 10,
        );
        ensure!(
            size <= SOURCE_LIMIT_BYTES,
            CompileError(format!(
                "the bundle has {size} bytes ({}), and the judge takes at most {limit} KiB",
                bundle.sizes()
            ))
        );
        let errors_in = |text: &Text| -> Result<Option<String>> {
            let Err(error) = self.judges_build(source, text) else {
                return Ok(None);
            };
            let CompileError(said) = error.downcast()?;
            Ok(Some(places::in_own_files(&messages::errors(&said), text)))
        };
        let Some(mut errors) = errors_in(&bundle.text)? else {
            return Ok(bundle);
        };
        let whole = bundle.unpruned()?;
        if whole.code.len() <= SOURCE_LIMIT_BYTES && whole.code != bundle.text.code {
            let Some(better) = errors_in(&whole)? else {
                let first = errors
                    .split("\nerror")
                    .next()
                    .unwrap_or_default()
                    .trim_end();
                bundle.warnings.push(format!(
                    "{name} does not compile when pruned, so unused code stays in. The first error:\n{first}"
                ));
                bundle.text = whole;
                return Ok(bundle);
            };
            // These win: with all the code there, rustc can suggest the right name.
            errors = better;
        }
        let advice = hints::on_compile_errors(
            &bundle,
            &self.crates.program(source),
            &self.workspace.root,
            &errors,
        );
        bail!(CompileError(format!(
            "{name} does not compile:\n{}\n{advice}",
            errors.trim_end()
        )))
    }

    fn judges_build(&self, source: &Path, text: &Text) -> Result<Kept<String>> {
        let (home, edition) = (
            self.workspace.home_of(source).join("judges"),
            self.crates.program(source).edition,
        );
        let tell = || eprintln!("compiled {}", shown(source));
        self.compile(&home, &text.code, edition, &[messages::AS_JSON], tell)
    }

    /// With the judge's command, unless `home` has the same text compiled already.
    fn compile(
        &self,
        home: &Path,
        code: &str,
        edition: u16,
        extra: &[&str],
        when_new: impl Fn(),
    ) -> Result<Kept<String>> {
        cache::keep(
            home,
            (&self.rustc, code, edition),
            |folder: &Path, _: &mut Vec<PathBuf>| {
                self.rustc
                    .as_the_judge(code, edition, folder, extra)
                    .inspect(|_| when_new())
            },
        )
    }
}

/// The root's `samples` if that has a `testlib.h`, or else the one that the problem's folder is in.
fn header_folder(problem: &Problem) -> PathBuf {
    let in_root = problem.solution.workspace.root.join("samples");
    if in_root.join("testlib.h").exists() {
        return in_root;
    }
    let folder = &problem.samples_folder;
    folder.parent().unwrap_or(folder).to_owned()
}
