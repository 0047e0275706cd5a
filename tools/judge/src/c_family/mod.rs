//! Compiles C and C++ in two steps. The preprocessor's output holds the source with all its headers,
//! so it is the cache's key, and it is also what gets compiled.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{bail, Context, Result};

use crate::cache::{self, Kept};
use crate::command;
use crate::facts::{C_DEFINES, PROGRAM};
use crate::helper::Build;
use crate::languages::Language;
use crate::metadata::Metadata;
use crate::rustc::linker_flag_for_stack;
use crate::sources::{self, Sources};

/// C++20, by the name that older compilers know too.
const CPP_STANDARD: &str = "-std=gnu++2a";
const DEFAULT_C: &str = if cfg!(windows) { "gcc" } else { "cc" };
const DEFAULT_CPP: &str = if cfg!(windows) { "g++" } else { "c++" };
/// With the second flag GCC drops unused functions before it optimises them. A checker on testlib
/// then compiles in 2.3 s, against 5.5 s with `-O2`. Clang ignores that flag.
const OPTIMISATION: [&str; 2] = ["-O1", "-fwhole-program"];
/// These stop a program at an overflow or an index out of range, under GCC and Clang, and need no library.
const TRAPS: [&str; 2] = [
    "-fsanitize=signed-integer-overflow,shift,bounds",
    "-fsanitize-undefined-trap-on-error",
];
/// Without this, a validator on testlib would ask for CRLF on Windows.
const FOR_LINUX: &str = "-DFOR_LINUX";
/// A helper may be built while a line shows progress. This erases that line, and is dropped in a pipe.
const OVER_PROGRESS: &str = "\x1b[2K\x1b[G";

pub const TESTLIB: &str = "testlib.h";
const PRELUDE: &str = "boj-prelude.h";
/// These let a program that was written for the judge's GCC compile with any compiler.
const OUR_HEADERS: [(&str, &str); 2] = [
    (PRELUDE, include_str!("boj-prelude.h")),
    ("bits/stdc++.h", include_str!("stdc++.h")),
];

pub struct Compiler<'a> {
    source: &'a Path,
    /// Where headers are looked for after the source's own folder. The first is the solver's.
    header_folders: &'a [PathBuf],
    words: Vec<String>,
    is_c: bool,
    build: &'a Build,
}

impl<'a> Compiler<'a> {
    pub fn new(
        source: &'a Path,
        header_folders: &'a [PathBuf],
        build: &'a Build,
    ) -> Result<Compiler<'a>> {
        let is_c = Language::of(source) == Some(Language::C);
        let default = if is_c { DEFAULT_C } else { DEFAULT_CPP };
        let mut words = command::chosen_by(variable_for(is_c), default)?;
        if !words.iter().any(|word| word.starts_with("-O")) {
            words.extend(OPTIMISATION.map(String::from));
        }
        if *build == Build::StopsAtOverflow {
            words.extend(TRAPS.map(String::from));
        }
        // Of two standards the later counts, so the one that is pinned wins over the variable's.
        if let Some(standard) = Metadata::standard_of(source)? {
            words.push(format!("-std={standard}"));
        } else if !is_c && !words.iter().any(|word| word.starts_with("-std=")) {
            words.push(CPP_STANDARD.to_owned());
        }
        Ok(Compiler {
            source,
            header_folders,
            words,
            is_c,
            build,
        })
    }

    /// Compiles, unless `folder` has the same text compiled already.
    pub fn build(&self, folder: &Path, sources: &Sources) -> Result<Kept<()>> {
        let our_headers = cache::keep(&folder.join("headers"), OUR_HEADERS, write_our_headers)?;
        let text = self.preprocess(&our_headers.folder)?;
        for file in text.split(|&byte| byte == b'\n').filter_map(own_file_in) {
            sources.note(&self.folder().join(file));
        }
        let name = cache::hash((self.source.file_name(), self.build));
        let home = folder.join(format!("helper-{name:x}"));
        let key = (&self.words, sources::fingerprint(&text));
        cache::keep(&home, key, |folder| self.compile(&text, folder))
    }

    fn preprocess(&self, our_headers: &Path) -> Result<Vec<u8>> {
        let name = self.source.file_name().context("it has no name")?;
        let mut compiler = self.command();
        compiler.args(["-E", "-I.", FOR_LINUX]).args(C_DEFINES);
        for folder in self.header_folders {
            compiler.arg("-I").arg(folder);
        }
        if !self.is_c {
            compiler.arg("-isystem").arg(our_headers);
            compiler.args(["-include", PRELUDE]);
        }
        if let Build::WithHeader(header) = self.build {
            compiler.arg("-include").arg(header);
        }
        // The name may start with a dash.
        compiler.arg(Path::new(".").join(name));
        self.stdout_of(compiler)
    }

    fn compile(&self, text: &[u8], folder: &Path) -> Result<()> {
        let name = |file: &Path| file.file_name().unwrap_or_default().display().to_string();
        let mut names = name(self.source);
        if let Build::WithHeader(header) = self.build {
            names += &format!(" with {}", name(header));
        }
        anstream::eprintln!("{OVER_PROGRESS}compiling {names}");
        // By this file's ending the compiler knows that the text is preprocessed.
        let file = folder.join(if self.is_c { "Main.i" } else { "Main.ii" });
        fs::write(&file, text)?;
        let platform = self.ask(&["-dumpmachine".as_ref()])?;
        let mut compiler = self.command();
        command::keep_temporary_files_in(folder, &mut compiler);
        compiler.arg("-o").arg(folder.join(PROGRAM));
        compiler.arg(&file).arg("-lm");
        if let Some(flag) = linker_flag_for_stack(platform.trim()) {
            compiler.arg(format!("-Wl,{}", flag.trim_start_matches("-Wl,")));
        }
        self.stdout_of(compiler)?;
        Ok(fs::remove_file(file)?)
    }

    fn folder(&self) -> &Path {
        self.source.parent().unwrap_or(self.source)
    }

    fn command(&self) -> Command {
        let mut compiler = command::from_words(&self.words);
        compiler.current_dir(self.folder());
        // Warnings would only stand in front of an error.
        compiler.arg("-w");
        compiler
    }

    fn ask(&self, arguments: &[&Path]) -> Result<String> {
        let mut compiler = self.command();
        compiler.args(arguments);
        Ok(String::from_utf8_lossy(&self.stdout_of(compiler)?).into_owned())
    }

    fn stdout_of(&self, mut compiler: Command) -> Result<Vec<u8>> {
        let output = command::run_chosen(&mut compiler, variable_for(self.is_c))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let errors = String::from_utf8_lossy(&output.stderr);
        // Both GCC and Clang name a missing header in a fatal error.
        let fatal = errors
            .split_once("fatal error: ")
            .map_or("", |(_, rest)| rest);
        let missing = fatal.trim_start_matches('\'');
        if missing.starts_with(TESTLIB) {
            let place = self.header_folders[0].join(TESTLIB);
            bail!(
                "it needs testlib. Save that library's header as {}, for all problems",
                place.display()
            );
        }
        if missing.starts_with("boost/") {
            bail!("it needs Boost. Install that library, such as the package libboost-dev or boost, and add any -I that it needs to CXX");
        }
        if missing.starts_with("ext/") || missing.starts_with("bits/") {
            bail!("it includes a header that only GCC has. Install GCC and name it in CXX, as in CXX=g++-15");
        }
        bail!("it does not compile:\n{errors}")
    }
}

/// The environment variable that chooses the compiler.
fn variable_for(is_c: bool) -> &'static str {
    if is_c {
        "CC"
    } else {
        "CXX"
    }
}

fn write_our_headers(folder: &Path) -> Result<()> {
    fs::create_dir(folder.join("bits"))?;
    for (name, text) in OUR_HEADERS {
        fs::write(folder.join(name), text)?;
    }
    Ok(())
}

/// The file that a line of the form `# LINE "FILE" FLAGS` enters, unless it is the system's. The flag 1
/// stands for entering, and a system's header has further flags.
fn own_file_in(line: &[u8]) -> Option<String> {
    let mark = String::from_utf8_lossy(line.strip_prefix(b"# ")?);
    let (_, rest) = mark.split_once('"')?;
    let file = rest.trim_end().strip_suffix("\" 1")?;
    Some(file.replace(r"\\", r"\"))
}
