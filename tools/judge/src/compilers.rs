//! Makes a [`Helper`] of a command, and builds it first if it names a source file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use crate::c_family;
use crate::command::{self, from_words, run_chosen};
use crate::folder::visible_entries;
use crate::helper::{Build, Executable, Helper};
use crate::languages::{Language, ProgramFile};
use crate::runner::{Launch, Limits};
use crate::sources::Sources;

const DEFAULT_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// Every helper gets these, since any command may start Python. Korean Windows would have it read
/// and print CP949, and its cache of modules goes by the times of files.
const PYTHON_VARIABLES: [(&str, &str); 3] = [
    ("PYTHONUTF8", "1"),
    ("PYTHONIOENCODING", "utf-8"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
];

pub struct Compilers<'a> {
    /// Where one problem's helpers are kept once they are built.
    pub folder: PathBuf,
    /// Where headers such as `testlib.h` are looked for. The first is the solver's.
    pub header_folders: Vec<PathBuf>,
    /// Gets the files that the helpers are made from.
    pub sources: Sources,
    /// Builds a `.rs` file. That may take the bundler, which this crate does not have.
    pub rust: Box<BuildRust<'a>>,
}

type BuildRust<'a> = dyn Fn(&Path, &Build) -> Result<Box<dyn Executable>> + Sync + 'a;

impl Compilers<'_> {
    /// `line` is a command that runs in `folder`. Its first word may be a source file.
    pub fn helper(&self, role: &str, line: &str, folder: &Path) -> Result<Helper> {
        let file = ProgramFile {
            folder: folder.to_owned(),
            name: line.to_owned(),
        };
        self.helper_from(role, &file, &Build::Plain)
    }

    pub fn helper_from(&self, role: &str, file: &ProgramFile, build: &Build) -> Result<Helper> {
        let name = format!("the {role} `{}`", file.name);
        let helper = self.prepare(name.clone(), &file.name, &file.folder, build);
        helper.with_context(|| format!("{name} cannot be used"))
    }

    fn prepare(&self, name: String, line: &str, folder: &Path, build: &Build) -> Result<Helper> {
        let mut words = command::split(line, folder)?;
        let source = folder.join(&words[0]);
        // In `sh check`, the solver's program is the second word. A later file may be its log.
        let mut files = words.iter().map(|word| folder.join(word));
        let program = files.find(|file| file.is_file());
        self.sources.note(program.as_ref().unwrap_or(&source));

        let mut built: Option<Box<dyn Executable>> = None;
        match Language::of(&source) {
            None => {}
            Some(_) if names_its_interpreter(&source) => {}
            Some(Language::Python) => words = [self.python_for(&source)?, words].concat(),
            Some(Language::Rust) => built = Some((self.rust)(&source, build)?),
            Some(Language::C | Language::Cpp) => built = Some(self.compile(&source, build)?),
        }
        if let Some(built) = &built {
            words[0] = built.path().display().to_string();
        }
        let mut launch = Launch::new(words, Limits::HELPER);
        launch.folder = Some(folder.into());
        for (variable, value) in PYTHON_VARIABLES {
            launch.set(variable, value);
        }
        Ok(Helper {
            name,
            launch,
            built,
        })
    }

    fn compile(&self, source: &Path, build: &Build) -> Result<Box<dyn Executable>> {
        ensure!(source.is_file(), "cannot read {}", source.display());
        let compiler = c_family::Compiler::new(source, &self.header_folders, build)?;
        let built = compiler.build(&self.folder, &self.sources)?;
        Ok(Box::new(built))
    }

    /// The interpreter's command. It first checks the syntax, since Python exits with 1 on a syntax
    /// error, and that would pass for a checker's rejection.
    fn python_for(&self, source: &Path) -> Result<Vec<String>> {
        const CHECK: &str =
            "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
        self.note_scripts_beside(source)?;
        let words = command::chosen_by("PYTHON", DEFAULT_PYTHON)?;
        let mut python = from_words(&words);
        python.envs(PYTHON_VARIABLES);
        let output = run_chosen(python.args(["-c", CHECK]).arg(source), "PYTHON")?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "it does not compile:\n{errors}");
        Ok(words)
    }

    /// A script may import any script beside it.
    fn note_scripts_beside(&self, script: &Path) -> Result<()> {
        for name in visible_entries(script.parent().unwrap_or(script))? {
            if Language::of(name.as_ref()) == Some(Language::Python) {
                self.sources.note(&script.with_file_name(name));
            }
        }
        Ok(())
    }
}

fn names_its_interpreter(file: &Path) -> bool {
    command::is_executable(file) && fs::read(file).is_ok_and(|code| code.starts_with(b"#!/"))
}
