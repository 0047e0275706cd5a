//! Makes a [`Helper`] of a command, and builds it first if it names a source file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};

use crate::cache;
use crate::command::{self, from_words, run_chosen};
use crate::facts::{C_DEFINES, PROGRAM};
use crate::helper::{Executable, Helper};
use crate::languages::Language;
use crate::runner::{Launch, Limits};

/// C++20, by the name that older compilers know too.
const CPP_STANDARD: &str = "-std=gnu++2a";
const DEFAULT_C: &str = if cfg!(windows) { "gcc" } else { "cc" };
const DEFAULT_CPP: &str = if cfg!(windows) { "g++" } else { "c++" };
const DEFAULT_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub struct Compilers<'a> {
    /// Where built programs are kept.
    pub folder: PathBuf,
    /// Where the solver's `testlib.h` is.
    pub header_folder: PathBuf,
    /// Builds a `.rs` file. That may take the bundler, which this crate does not have.
    pub rust: Box<BuildRust<'a>>,
}

type BuildRust<'a> = dyn Fn(&Path) -> Result<Box<dyn Executable>> + Sync + 'a;

impl Compilers<'_> {
    /// `line` is a command that runs in `folder`. Its first word may be a source file.
    pub fn helper(&self, role: &str, line: &str, folder: &Path) -> Result<Helper> {
        let name = format!("the {role} `{line}`");
        let helper = self.prepare(name.clone(), line, folder);
        helper.with_context(|| format!("{name} cannot be used"))
    }

    fn prepare(&self, name: String, line: &str, folder: &Path) -> Result<Helper> {
        let mut words = command::split(line, folder)?;
        let source = folder.join(&words[0]);
        let mut built: Option<Box<dyn Executable>> = None;
        match Language::of(&source) {
            None => {}
            Some(_) if names_its_interpreter(&source) => {}
            Some(Language::Python) => words = [python_for(&source)?, words].concat(),
            Some(Language::Rust) => built = Some((self.rust)(&source)?),
            Some(language) => built = Some(self.compile(language, &source)?),
        }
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

    /// Compiles C or C++, unless the source and its headers are unchanged.
    fn compile(&self, language: Language, source: &Path) -> Result<Box<dyn Executable>> {
        let (variable, default) = match language {
            Language::C => ("CC", DEFAULT_C),
            _ => ("CXX", DEFAULT_CPP),
        };
        let mut words = command::chosen_by(variable, default)?;
        if language == Language::Cpp && !words.iter().any(|word| word.starts_with("-std")) {
            words.push(CPP_STANDARD.to_owned());
        }
        let make = |folder: &Path, sources: &mut Vec<PathBuf>| {
            let mut compiler = from_words(&words);
            compiler.current_dir(folder);
            compiler.args(["-O2", "-MMD", "-MF", "rule", "-o", PROGRAM]);
            compiler.arg("-I").args(source.parent());
            compiler.arg("-I").arg(&self.header_folder);
            compiler.args(C_DEFINES).arg(source).arg("-lm");
            let output = run_chosen(&mut compiler, variable)?;
            if !output.status.success() {
                bail!("{}", self.explain(&String::from_utf8_lossy(&output.stderr)));
            }
            let rule = fs::read_to_string(folder.join("rule"))?;
            *sources = cache::files_in_rule(&rule, folder);
            Ok(())
        };
        let home = self
            .folder
            .join(format!("helper-{:x}", cache::hash(source)));
        Ok(Box::new(cache::keep(&home, &words, make)?))
    }

    fn explain(&self, errors: &str) -> String {
        let testlib = self.header_folder.join("testlib.h");
        if errors.contains("testlib.h") && !testlib.exists() {
            let place = testlib.display();
            return format!(
                "it needs testlib. Save that library's header as {place}, for all problems"
            );
        }
        // This is Clang's wording. GCC always has the header.
        if errors.contains("'bits/stdc++.h' file not found") {
            return "it includes <bits/stdc++.h>, which only GCC has. Install GCC and name it in CXX, as in CXX=g++-15".to_owned();
        }
        format!("it does not compile:\n{errors}")
    }
}

/// The interpreter's command. It first checks the syntax, since Python exits with 1 on a syntax
/// error, and that would pass for a checker's rejection.
fn python_for(source: &Path) -> Result<Vec<String>> {
    const CHECK: &str = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
    let words = command::chosen_by("PYTHON", DEFAULT_PYTHON)?;
    let output = run_chosen(from_words(&words).args(["-c", CHECK]).arg(source), "PYTHON")?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "it does not compile:\n{errors}");
    Ok(words)
}

fn names_its_interpreter(file: &Path) -> bool {
    command::is_executable(file) && fs::read(file).is_ok_and(|code| code.starts_with(b"#!/"))
}
