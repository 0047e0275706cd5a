//! Generators, references, checkers and interactors: commands, or source files that we build.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use crate::cache::{self, Kept};
use crate::command::{self, from_words, run_chosen};
use crate::facts::PROGRAM;
use crate::runner::{Launch, Limits};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
    C,
    Python,
}

impl Language {
    pub fn of(file: &Path) -> Option<Language> {
        match file.extension()?.to_str()? {
            "rs" => Some(Language::Rust),
            "cpp" | "cc" | "cxx" => Some(Language::Cpp),
            "c" => Some(Language::C),
            "py" => Some(Language::Python),
            _ => None,
        }
    }
}

/// A program that has been built. It lasts as long as this value does.
pub trait Executable: Send + Sync {
    fn path(&self) -> PathBuf;

    /// What it wrote to stderr, with places in the files that it was built from.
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
    pub built: Option<Box<dyn Executable>>,
}

pub struct Compilers<'a> {
    /// Where built programs are kept.
    pub folder: PathBuf,
    /// For a `.rs` file. It may need the bundler, which is not ours.
    pub rust: Box<BuildRust<'a>>,
}

type BuildRust<'a> = dyn Fn(&Path) -> Result<Box<dyn Executable>> + Sync + 'a;

impl Compilers<'_> {
    /// `line` is a command that runs in `folder`. Its first word may be a source file.
    pub fn helper(&self, role: &str, line: &str, folder: &Path) -> Result<Helper> {
        let name = format!("the {role} `{line}`");
        let unusable = || format!("{name} cannot be used");
        let mut words = command::split(line, folder).with_context(unusable)?;
        let source = folder.join(&words[0]);
        let built = match Language::of(&source).filter(|_| !is_a_script(&source)) {
            None => None,
            Some(Language::Python) => {
                words.splice(..0, python_for(&source).with_context(unusable)?);
                None
            }
            Some(Language::Rust) => Some((self.rust)(&source).with_context(unusable)?),
            Some(language) => Some(self.compile(language, &source).with_context(unusable)?),
        };
        if let Some(built) = &built {
            words[0] = built.path().display().to_string();
        }
        let mut launch = Launch::new(words, Limits::HELPER);
        launch.folder = Some(folder.into());
        Ok(Helper {
            name,
            launch,
            built,
        })
    }

    fn compile(&self, language: Language, source: &Path) -> Result<Box<dyn Executable>> {
        let (variable, default) = match language {
            Language::C => ("CC", if cfg!(windows) { "gcc" } else { "cc" }),
            _ => ("CXX", if cfg!(windows) { "g++" } else { "c++" }),
        };
        let mut words = command::chosen_by(variable, default)?;
        if language == Language::Cpp && !words.iter().any(|word| word.starts_with("-std")) {
            // C++20, by the name that older compilers know too.
            words.push("-std=gnu++2a".to_owned());
        }
        let home = self
            .folder
            .join(format!("helper-{:x}", cache::hash(source)));
        let built = cache::keep(
            &home,
            &words,
            |folder: &Path, sources: &mut Vec<PathBuf>| {
                let mut compiler = from_words(&words);
                compiler.args(["-O2", "-MMD", "-MF", "rule", "-o", PROGRAM, "-I"]);
                compiler.args(source.parent()).arg(source).arg("-lm");
                let output = run_chosen(compiler.current_dir(folder), variable)?;
                let errors = String::from_utf8_lossy(&output.stderr);
                ensure!(output.status.success(), "it does not compile:\n{errors}");
                *sources = cache::files_in_rule(&fs::read_to_string(folder.join("rule"))?, folder);
                Ok(())
            },
        )?;
        Ok(Box::new(built))
    }
}

/// The interpreter's words, once it has found no syntax error: that would pass for a rejection.
fn python_for(source: &Path) -> Result<Vec<String>> {
    const CHECK: &str = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
    let words = command::chosen_by("PYTHON", if cfg!(windows) { "python" } else { "python3" })?;
    let output = run_chosen(from_words(&words).args(["-c", CHECK]).arg(source), "PYTHON")?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "it does not compile:\n{errors}");
    Ok(words)
}

/// Whether the file names its own interpreter, and may be run.
fn is_a_script(file: &Path) -> bool {
    command::is_executable(file) && fs::read(file).is_ok_and(|code| code.starts_with(b"#!/"))
}
