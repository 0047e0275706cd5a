//! From a source file to a bundle that is known to compile, and to its two executables.

mod checked;
mod compiler;
pub mod places;
mod stack;

use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, thread};

use anstream::eprintln;
use anyhow::{bail, Context, Result};
use judge::facts::SOURCE_LIMIT_BYTES;
use judge::runner::Runner;

use crate::bundle::{self, Bundle, Crates, Text};
use crate::cache::{self, Inputs};
use crate::store;
use crate::workspace::{shown, Problem, Workspace};
use compiler::{Compiled, Compiler};

pub struct Program {
    pub bundle: Bundle,
    /// The bundle, compiled as on the judge.
    pub executable: PathBuf,
    pub checked: Option<PathBuf>,
    /// Variables that the code names and that are set here. The judge has none of them.
    pub hidden_variables: Vec<String>,
}

/// The solution's fault, unlike other errors.
#[derive(Debug)]
pub struct CompileError(pub String);

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.trim_end())
    }
}

impl std::error::Error for CompileError {}

pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub compiler: Compiler,
    crates: OnceCell<Crates>,
    /// Its scratch folder holds our executables, where another command's build cannot replace them.
    keeper: Runner,
    kept: Cell<usize>,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Self> {
        let keeper = workspace.runner()?;
        let compiler = Compiler::find(&workspace.tool_folder())?;
        eprintln!("using {}", compiler.version());
        Ok(Builder {
            workspace,
            compiler,
            crates: OnceCell::new(),
            keeper,
            kept: Cell::new(0),
        })
    }

    /// For a generator, a reference, a checker or an interactor.
    pub fn helper(&self, source: &Path) -> Result<Program> {
        // Its compile error is no verdict on the solution.
        let program = self.build(&self.workspace.program_at(source), false);
        program.map_err(|error| anyhow::anyhow!("{error:#}"))
    }

    /// With `checks`, Cargo's checked build is made at the same time as the judge's.
    pub fn build(&self, problem: &Problem, checks: bool) -> Result<Program> {
        let home = format!(
            "{}-{:08x}",
            problem.name,
            cache::hash(&problem.source) as u32
        );
        let home = self.workspace.tool_folder().join(home);
        let _lock = store::lock(&home)?;
        let checked_build = |hidden: &[String]| {
            let target = problem.cargo_target.as_ref().filter(|_| checks)?;
            Some(checked::command(
                self.workspace,
                target,
                &self.compiler.link_arguments,
                hidden,
            ))
        };
        // Cargo starts before the bundle can tell which variables to hide, so guess them.
        let guessed = variables_named_in(&fs::read_to_string(&problem.source).unwrap_or_default());
        let (judges, mut checked) = thread::scope(|scope| {
            let checked =
                checked_build(&guessed).map(|cargo| scope.spawn(|| checked::build(cargo)));
            let judges = self.judges_build(problem, &home);
            (
                judges,
                checked.map(|thread| thread.join().expect("no panic")),
            )
        });
        let (bundle, executable) = judges?;
        let hidden_variables = variables_named_in(&bundle.text.code);
        if hidden_variables != guessed {
            checked = checked_build(&hidden_variables).map(checked::build);
        }
        for warning in &bundle.warnings {
            eprintln!("warning: {warning}");
        }
        Ok(Program {
            bundle,
            executable,
            checked: checked.map(|built| self.keep(&built?)).transpose()?,
            hidden_variables,
        })
    }

    /// Neither bundles nor compiles again what `home` holds already.
    fn judges_build(&self, problem: &Problem, home: &Path) -> Result<(Bundle, PathBuf)> {
        let (record, key) = (home.join("bundle.json"), self.compiler.key());
        let (mut bundle, inputs) = match cache::load(&record, key) {
            Some(bundle) => (bundle, None),
            None => self
                .bundle(&problem.source)
                .map(|(bundle, inputs)| (bundle, Some(inputs)))?,
        };
        let executable = self.compile(problem, &mut bundle, home)?;
        if let Some(inputs) = inputs {
            cache::save(&record, key, &inputs, &bundle)?;
        }
        Ok((bundle, self.keep(&executable)?))
    }

    fn bundle(&self, source: &Path) -> Result<(Bundle, Inputs)> {
        let crates = match self.crates.get() {
            Some(crates) => crates,
            None => {
                let crates = Crates::resolve(self.workspace, self.compiler.platform())?;
                self.crates.get_or_init(|| crates)
            }
        };
        let mut inputs = crates.manifests.clone();
        match bundle::bundle(crates, source, &self.workspace.root, &mut inputs) {
            Ok(bundle) => Ok((bundle, inputs)),
            Err(error) => bail!(CompileError(format!("{error:#}"))),
        }
    }

    /// If the pruned text does not compile and the whole one does, `bundle` takes that.
    fn compile(&self, problem: &Problem, bundle: &mut Bundle, home: &Path) -> Result<PathBuf> {
        let attempt = |text: &Text| -> Result<Result<PathBuf, String>> {
            Ok(
                match self.compiler.compile(
                    &text.code,
                    home,
                    self.keeper.scratch(),
                    &variables_named_in(&text.code),
                )? {
                    Compiled::Rejected(errors) => Err(places::in_own_files(&errors, text)),
                    Compiled::Cached(executable) => Ok(executable),
                    Compiled::Fresh(executable) => {
                        eprintln!("compiled {}", problem.name);
                        Ok(executable)
                    }
                },
            )
        };
        let size = bundle.text.code.len();
        if size > SOURCE_LIMIT_BYTES {
            let limit = SOURCE_LIMIT_BYTES >> 10;
            let crates = bundle.crate_names();
            let crates = if crates.is_empty() {
                crates
            } else {
                format!(". It has to inline {crates}")
            };
            bail!(CompileError(format!(
                "the bundle has {size} bytes, and the judge takes at most {limit} KiB{crates}"
            )));
        }
        let unpruned = bundle.unpruned.take();
        let mut errors = match attempt(&bundle.text)? {
            Ok(executable) => return Ok(executable),
            Err(errors) => errors,
        };
        if let Some(whole) = unpruned.filter(|whole| whole.code.len() <= SOURCE_LIMIT_BYTES) {
            match attempt(&whole)? {
                Ok(executable) => {
                    let first = errors
                        .split("\nerror")
                        .next()
                        .unwrap_or_default()
                        .trim_end();
                    bundle.warnings.push(format!(
                        "{} does not compile when pruned, so unused code stays in. The first error:\n{first}",
                        problem.name
                    ));
                    bundle.text = whole;
                    return Ok(executable);
                }
                // These win: with all the code there, rustc can suggest the right name.
                Err(better) => errors = better,
            }
        }
        let (source, advice) = (shown(&problem.source), bundle.advice_on(&errors));
        let errors = errors.trim_end();
        bail!(CompileError(format!(
            "{source} does not compile as one file:\n{errors}\n{advice}"
        )))
    }

    fn keep(&self, executable: &Path) -> Result<PathBuf> {
        let name = format!(
            "program{}{}",
            self.kept.replace(self.kept.get() + 1),
            env::consts::EXE_SUFFIX
        );
        let own = self.keeper.scratch().join(name);
        let kept =
            fs::hard_link(executable, &own).or_else(|_| fs::copy(executable, &own).map(drop));
        kept.with_context(|| format!("cannot copy {}", shown(executable)))?;
        Ok(own)
    }
}

/// As in `option_env!("LOCAL")` or `env::var("LOCAL")`.
fn variables_named_in(code: &str) -> Vec<String> {
    const NEEDED_TO_COMPILE: [&str; 4] = ["PATH", "HOME", "TMP", "TEMP"];
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let names = names.filter(|name| !NEEDED_TO_COMPILE.contains(&name.as_str()));
    names
        .filter(|name| code.contains(&format!("\"{name}\"")))
        .collect()
}
