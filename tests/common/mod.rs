//! Runs the binaries that Cargo built for the tests.

use std::env;
use std::io::{Seek, Write};
use std::process::{Command, Output};

/// Found by its place beside the test's own folder, so that no list of problems is needed.
pub fn command(problem: &str) -> Command {
    let test = env::current_exe().unwrap();
    Command::new(test.parent().unwrap().with_file_name(problem))
}

pub fn run(problem: &str, input: impl AsRef<[u8]>) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    command(problem).stdin(file).output().unwrap()
}
