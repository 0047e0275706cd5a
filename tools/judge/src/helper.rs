//! Generators, references, checkers and interactors: commands, or source files that we build.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{ensure, Context, Result};

use crate::cache::{self, Inputs, Kept};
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

pub struct Helper {
    /// As in "the checker `check.py`".
    pub name: String,
    pub launch: Launch,
    _built: Option<Kept<()>>,
}

pub struct Workshop<'a> {
    /// Where built programs are kept.
    pub folder: PathBuf,
    /// Gives the executable of a `.rs` file. It may need the bundler, which is not ours.
    pub build_rust: &'a dyn Fn(&Path) -> Result<PathBuf>,
}

impl Workshop<'_> {
    /// `line` is a command that runs in `folder`. Its first word may be a source file.
    pub fn helper(&self, role: &str, line: &str, folder: &Path) -> Result<Helper> {
        let name = format!("the {role} `{line}`");
        let prepared = command::split(line, folder).and_then(|words| self.prepare(words, folder));
        let (words, built) = prepared.with_context(|| format!("{name} cannot be used"))?;
        let mut launch = Launch::new(words, Limits::HELPER);
        launch.folder = Some(folder.into());
        Ok(Helper {
            name,
            launch,
            _built: built,
        })
    }

    fn prepare(
        &self,
        mut words: Vec<String>,
        folder: &Path,
    ) -> Result<(Vec<String>, Option<Kept<()>>)> {
        let (source, mut built) = (folder.join(&words[0]), None);
        match Language::of(&source).filter(|_| !is_a_script(&source)) {
            None => {}
            Some(Language::Rust) => words[0] = (self.build_rust)(&source)?.display().to_string(),
            Some(Language::Python) => drop(words.splice(..0, python_for(&source)?)),
            Some(language) => {
                let kept = built.insert(self.compile(language, &source)?);
                words[0] = kept.folder.join(PROGRAM).display().to_string();
            }
        }
        Ok((words, built))
    }

    fn compile(&self, language: Language, source: &Path) -> Result<Kept<()>> {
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
        cache::keep(&home, &words, |folder: &Path, inputs: &mut Inputs| {
            let (mut compiler, started) = (from_words(&words), SystemTime::now());
            compiler.args(["-O2", "-MMD", "-MF", "rule", "-o", PROGRAM, "-I"]);
            compiler.args(source.parent()).arg(source).arg("-lm");
            let output = run_chosen(compiler.current_dir(folder), variable)?;
            let errors = String::from_utf8_lossy(&output.stderr);
            ensure!(output.status.success(), "it does not compile:\n{errors}");
            inputs.add(source);
            inputs.add_rule(&fs::read_to_string(folder.join("rule"))?, folder, started);
            Ok(())
        })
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
    #[cfg(unix)]
    let may_run = |file: fs::Metadata| std::os::unix::fs::MetadataExt::mode(&file) & 0o111 != 0;
    #[cfg(not(unix))]
    let may_run = |_: fs::Metadata| false;
    fs::metadata(file).is_ok_and(may_run)
        && fs::read(file).is_ok_and(|code| code.starts_with(b"#!/"))
}
