//! Compiles C and C++ in two steps. The preprocessor's output holds the source with all its headers,
//! so it is the cache's key, and it is also what gets compiled.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{bail, Context, Result};

use crate::cache::{self, Kept};
use crate::command;
use crate::facts::{C_DEFINES, PROGRAM};
use crate::languages::Language;
use crate::sources::{self, Sources};

/// C++20, by the name that older compilers know too.
const CPP_STANDARD: &str = "-std=gnu++2a";
const DEFAULT_C: &str = if cfg!(windows) { "gcc" } else { "cc" };
const DEFAULT_CPP: &str = if cfg!(windows) { "g++" } else { "c++" };
/// With the second flag GCC drops unused functions before it optimises them. A checker on testlib
/// then compiles in 2.3 s, against 5.5 s with `-O2`. Clang ignores that flag.
const OPTIMISATION: [&str; 2] = ["-O1", "-fwhole-program"];
/// Without this, a validator on testlib would ask for CRLF on Windows.
const FOR_LINUX: &str = "-DFOR_LINUX";

pub const TESTLIB: &str = "testlib.h";

pub struct Compiler<'a> {
    source: &'a Path,
    /// Where headers are looked for after the source's own folder. The first is the solver's.
    header_folders: &'a [PathBuf],
    words: Vec<String>,
    /// The environment variable that chooses the compiler.
    variable: &'static str,
    /// By this file's ending the compiler knows that the text is preprocessed.
    preprocessed_file: &'static str,
}

impl<'a> Compiler<'a> {
    pub fn new(source: &'a Path, header_folders: &'a [PathBuf]) -> Result<Compiler<'a>> {
        let is_c = Language::of(source) == Some(Language::C);
        let (variable, default, preprocessed_file) = if is_c {
            ("CC", DEFAULT_C, "Main.i")
        } else {
            ("CXX", DEFAULT_CPP, "Main.ii")
        };
        let mut words = command::chosen_by(variable, default)?;
        if !is_c && !words.iter().any(|word| word.starts_with("-std")) {
            words.push(CPP_STANDARD.to_owned());
        }
        words.extend(OPTIMISATION.map(String::from));
        Ok(Compiler {
            source,
            header_folders,
            words,
            variable,
            preprocessed_file,
        })
    }

    /// Compiles, unless `home` has the same text compiled already.
    pub fn build(&self, home: &Path, sources: &Sources) -> Result<Kept<()>> {
        let text = self.preprocess()?;
        let mut code: Vec<u8> = Vec::new();
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            // The marks only say where the lines were, so a helper that is moved keeps its key.
            if !is_line_mark(line) {
                code.extend_from_slice(line);
            } else if let Some(file) = own_file_in(line) {
                sources.note(&self.folder().join(file));
            }
        }
        let key = (&self.words, sources::fingerprint(&code));
        cache::keep(home, key, |folder: &Path| self.compile(&text, folder))
    }

    fn preprocess(&self) -> Result<Vec<u8>> {
        let name = self.source.file_name().context("it has no name")?;
        let mut compiler = self.command();
        compiler.args(["-E", "-I.", FOR_LINUX]).args(C_DEFINES);
        for folder in self.header_folders {
            compiler.arg("-I").arg(folder);
        }
        // The name may start with a dash.
        compiler.arg(Path::new(".").join(name));
        self.stdout_of(compiler)
    }

    fn compile(&self, text: &[u8], folder: &Path) -> Result<()> {
        eprintln!(
            "compiling {}",
            self.source.file_name().unwrap_or_default().display()
        );
        let file = folder.join(self.preprocessed_file);
        fs::write(&file, text)?;
        let mut compiler = self.command();
        compiler.arg("-o").arg(folder.join(PROGRAM));
        compiler.arg(&file).arg("-lm");
        self.stdout_of(compiler)?;
        Ok(fs::remove_file(file)?)
    }

    fn folder(&self) -> &Path {
        self.source.parent().unwrap_or(self.source)
    }

    fn command(&self) -> Command {
        let mut compiler = command::from_words(&self.words);
        compiler.current_dir(self.folder());
        compiler
    }

    fn stdout_of(&self, mut compiler: Command) -> Result<Vec<u8>> {
        let output = command::run_chosen(&mut compiler, self.variable)?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let errors = String::from_utf8_lossy(&output.stderr);
        let mut folders = self.header_folders.iter().map(PathBuf::as_path);
        let has_testlib = folders.any(|folder| folder.join(TESTLIB).exists());
        if errors.contains(TESTLIB) && !has_testlib && !self.folder().join(TESTLIB).exists() {
            let place = self.header_folders[0].join(TESTLIB);
            bail!(
                "it needs testlib. Save that library's header as {}, for all problems",
                place.display()
            );
        }
        // This is Clang's wording. GCC always has the header.
        if errors.contains("'bits/stdc++.h' file not found") {
            bail!("it includes <bits/stdc++.h>, which only GCC has. Install GCC and name it in CXX, as in CXX=g++-15");
        }
        bail!("it does not compile:\n{errors}")
    }
}

/// A mark is `# LINE "FILE" FLAGS`.
fn is_line_mark(line: &[u8]) -> bool {
    matches!(line, [b'#', b' ', b'0'..=b'9', ..])
}

/// The file that a mark enters, unless it is the system's. The flag 1 stands for entering, and a
/// system's header has further flags.
fn own_file_in(mark: &[u8]) -> Option<String> {
    let mark = String::from_utf8_lossy(mark);
    let (_, rest) = mark.split_once('"')?;
    let file = rest.trim_end().strip_suffix("\" 1")?;
    Some(file.replace(r"\\", r"\"))
}
