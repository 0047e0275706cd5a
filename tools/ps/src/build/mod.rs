//! From a source file to its two executables.
//!
//! | file | job |
//! |---|---|
//! | `solution` | makes both builds side by side |
//! | `judges` | the judge's build: a bundle that is known to compile |
//! | `editions` | fits older crates into a bundle of a newer edition |
//! | `checked`, `copies`, `published` | the checked build, the copies that it is made from, and the crates that Cargo builds for it |
//! | `mixed_output` | finds `println!` beside `Io` |
//! | `crates`, `credits` | the crates that a solution can use, and what a bundle says of them |
//! | `messages`, `places` | read rustc's messages, and point them at the solver's files |

mod checked;
mod copies;
mod crates;
mod credits;
mod editions;
mod judges;
pub mod messages;
mod mixed_output;
mod places;
mod published;
mod solution;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::Arc;

use anstream::{eprint, eprintln};
use anyhow::{anyhow, bail, Result};
use judge::cache::Kept;
use judge::compilers::Compilers;
use judge::helper::{Build, Executable};
use judge::rustc::{CompileError, Rustc};
use judge::sources::Sources;

use crate::paths::shown;
use crate::problem::Problem;
use crate::workspace::Workspace;
use crate::{hints, store};
pub use checked::{CheckedBuild, Overflow};
use crates::Crates;
pub use judges::JudgesBuild;
pub use solution::{spawn_builder, Program, Started, STACK_BYTES};

/// Builds one problem's solution and helpers.
#[derive(Clone)]
pub struct Builder {
    pub workspace: Workspace,
    /// The compiler that stands in for the judge's.
    pub rustc: Rustc,
    /// Every file that has been read for this problem.
    pub sources: Sources,
    crates: Crates,
    /// Where the problem's helpers are kept once they are built.
    helper_folder: PathBuf,
    /// Where `testlib.h` is looked for.
    header_folders: Vec<PathBuf>,
    /// A folder of other people's helpers, which know nothing of the solver's package.
    foreign_folder: Option<PathBuf>,
    /// What an overflow does in a bundle. Only a reference is built otherwise than on the judge.
    overflow: Overflow,
    /// Set once nobody waits for the build any more, so that no further compiler is started for it.
    is_abandoned: Arc<AtomicBool>,
}

impl Builder {
    pub fn new(problem: &Problem, sources: &Sources) -> Result<Builder> {
        sources.note(problem.source());
        let workspace = problem.solution.workspace.clone();
        let rustc = Rustc::judges(workspace.folder_for_toolchain(problem.source()))?;
        let builder = Builder {
            crates: Crates::resolve(&workspace, rustc.platform(), sources)?,
            sources: sources.clone(),
            helper_folder: workspace.home_of(&problem.samples_folder),
            header_folders: vec![problem.header_folder()],
            foreign_folder: None,
            overflow: Overflow::Wraps,
            is_abandoned: Arc::default(),
            workspace,
            rustc,
        };
        if builder.is_news("compiler") {
            eprintln!("using {}", builder.rustc.version());
        }
        Ok(builder)
    }

    /// Whether this workspace has not yet been told of `topic` under this compiler. The answer is
    /// yes only once.
    pub fn is_news(&self, topic: &str) -> bool {
        let file = self.workspace.tool_folder().join(format!("told-{topic}"));
        let version = self.rustc.version();
        if fs::read_to_string(&file).is_ok_and(|told| told == version) {
            return false;
        }
        // If the file cannot be written, the solver is only told again.
        let _ = store::replace(&file, version.as_bytes());
        true
    }

    /// The solver's helpers may also use the headers in this folder.
    pub fn add_foreign_folder(&mut self, folder: &Path) {
        self.header_folders.push(folder.to_owned());
        self.foreign_folder = Some(folder.to_owned());
    }

    /// Fails if a file that was read has been saved since, as a verdict or a bundle would then be of a
    /// text that is gone. A fault of the machine voids them too.
    pub fn ensure_results_hold(&self) -> Result<()> {
        judge::machine::ensure_no_fault()?;
        for source in self.sources.all() {
            if !source.is_as_saved() {
                bail!(
                    "{} has changed meanwhile; run this again",
                    shown(&source.path)
                );
            }
        }
        Ok(())
    }

    pub fn edition(&self) -> u16 {
        self.crates.edition()
    }

    /// A program that does nothing, compiled as on the judge.
    pub fn empty_program(&self) -> Result<Kept<String>> {
        let home = self
            .workspace
            .tool_folder()
            .join(format!("empty-{}", self.edition()));
        self.compile(&home, "fn main() {}", &[])
    }

    /// The compilers for generators, references, checkers and interactors.
    pub fn compilers(&self) -> Compilers<'_> {
        let build_rust = |source: &Path, build: &Build| -> Result<Box<dyn Executable>> {
            let mut builder = self.clone();
            if *build == Build::StopsAtOverflow {
                builder.overflow = Overflow::Stops;
            }
            if source.parent() == self.foreign_folder.as_deref() {
                builder.crates = Crates::of_loose_file();
            }
            // A helper's compile error is no verdict on the solution, so it loses its type here.
            let build = builder
                .judges_build(source)
                .map_err(|error| anyhow!("{error:#}"))?;
            build.say_if_compiled();
            eprint!("{}", build.warnings());
            Ok(Box::new(build))
        };
        Compilers {
            folder: self.helper_folder.clone(),
            header_folders: self.header_folders.clone(),
            sources: self.sources.clone(),
            rust: Box::new(build_rust),
        }
    }

    fn hints_on(&self, errors: &[String], own_files: &[String]) -> String {
        hints::on_compile_errors(&errors.concat(), own_files, &self.workspace.root)
    }
}

fn compile_error(source: &Path, errors: Vec<String>, advice: String) -> CompileError {
    CompileError {
        message: format!("{} does not compile:", shown(source)),
        errors,
        advice,
    }
}
