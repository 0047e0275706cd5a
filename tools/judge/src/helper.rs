//! Generators, references, checkers and interactors: commands, or source files that we build.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};

use crate::cache::{self, Kept};
use crate::command::{self, from_words, run_chosen};
use crate::diff::excerpt;
use crate::facts::{C_DEFINES, PROGRAM};
use crate::runner::{self, Launch, Limits, Run};
use crate::samples::visible_entries;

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

/// The endings of languages that we do not build, and what runs such a file.
const OTHER_LANGUAGES: [(&str, &str); 7] = [
    ("java", "java"),
    ("kt", "kotlin"),
    ("go", "go run"),
    ("js", "node"),
    ("cs", "dotnet run"),
    ("rb", "ruby"),
    ("sh", "sh"),
];

/// A command that may run the file, if it is in one of those.
pub fn command_for_other(file: &Path) -> Option<String> {
    let (_, runner) = OTHER_LANGUAGES
        .iter()
        .find(|(ending, _)| file.extension() == Some(ending.as_ref()))?;
    Some(format!(
        "{runner} {}",
        shell_words::quote(&file.to_string_lossy())
    ))
}

/// The programs in `folder` whose names start in one of these ways, in that order: those that we
/// build, and the others.
pub fn named(folder: &Path, starts: &[&str]) -> Result<(Vec<String>, Vec<String>)> {
    let names = visible_entries(folder)?;
    let found = starts.iter().flat_map(|start| {
        names
            .iter()
            .filter(move |name| name.to_lowercase().starts_with(start))
    });
    let (ours, mut others): (Vec<String>, Vec<String>) = found
        .cloned()
        .partition(|name| Language::of(name.as_ref()).is_some());
    others.retain(|name| command_for_other(name.as_ref()).is_some());
    Ok((ours, others))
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

impl Helper {
    /// Its output, if it ends well. `occasion` is for the error.
    pub fn output(&self, arguments: &[u64], input: &[u8], occasion: &str) -> Result<Vec<u8>> {
        let run = self.run(arguments, input, occasion)?;
        match &run.failure {
            None => Ok(run.stdout),
            Some(failure) => Err(self.blame(occasion, &format!("it {failure}\n"), input, &run)),
        }
    }

    pub fn run(&self, arguments: &[u64], input: &[u8], occasion: &str) -> Result<Run> {
        let mut launch = self.launch.clone();
        launch
            .words
            .extend(arguments.iter().map(|number| number.to_string().into()));
        runner::run(&launch, input).with_context(|| format!("{} failed on {occasion}", self.name))
    }

    pub fn blame(&self, occasion: &str, reason: &str, input: &[u8], run: &Run) -> anyhow::Error {
        let (name, input, stderr) = (
            &self.name,
            excerpt("input", input),
            excerpt("stderr", &run.stderr),
        );
        let stderr = self
            .built
            .as_ref()
            .map_or(stderr.clone(), |built| built.explain(&stderr));
        anyhow!("{name} failed on {occasion}: {reason}{input}{stderr}")
    }
}

pub struct Compilers<'a> {
    /// Where built programs are kept.
    pub folder: PathBuf,
    /// Where the solver's `testlib.h` is.
    pub samples: PathBuf,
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
                compiler.args(source.parent()).arg("-I").arg(&self.samples);
                compiler.args(C_DEFINES).arg(source).arg("-lm");
                let output = run_chosen(compiler.current_dir(folder), variable)?;
                let errors = String::from_utf8_lossy(&output.stderr);
                let testlib = self.samples.join("testlib.h");
                ensure!(
                    output.status.success() || testlib.exists() || !errors.contains("testlib.h"),
                    "it needs testlib. Save that library's header as {}, for all problems",
                    testlib.display()
                );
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
