//! Runs the binaries that Cargo built for the tests.

use std::env;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

/// Looked for, so that no list of problems is needed. Binaries stand beside the test's own
/// folder, unless `build.build-dir` is set; Cargo puts their folder on the library path too.
pub fn executable(problem: &str) -> PathBuf {
    let name = format!("{problem}{}", env::consts::EXE_SUFFIX);
    let test = env::current_exe().unwrap();
    let beside = test.parent().unwrap().with_file_name(&name);
    let paths = ["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "PATH"].map(env::var_os);
    let folders = paths.iter().flatten().flat_map(env::split_paths);
    let profile = beside.parent().unwrap().file_name();
    let of_profile = folders.filter(|folder| folder.file_name() == profile);
    let found = of_profile
        .map(|folder| folder.join(&name))
        .find(|path| path.is_file());
    found.unwrap_or(beside)
}

pub fn command(problem: &str) -> Command {
    Command::new(executable(problem))
}

pub fn run(problem: &str, input: impl AsRef<[u8]>) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    command(problem).stdin(file).output().unwrap()
}
