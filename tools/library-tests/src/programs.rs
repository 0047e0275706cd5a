//! Builds programs of the root package, and runs programs.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use cargo_metadata::Message;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// By name, the executables of `targets`, such as `--examples`, from one run of Cargo.
pub fn build(targets: &str) -> BTreeMap<String, PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--profile=test", targets]);
    cargo.arg("--message-format=json-render-diagnostics");
    let output = cargo
        .current_dir(ROOT)
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(output.status.success(), "Cargo cannot build {targets}");
    let executable = |message: Message| match message {
        Message::CompilerArtifact(built) => Some((built.target.name, built.executable?.into())),
        _ => None,
    };
    Message::parse_stream(&output.stdout[..])
        .flatten()
        .filter_map(executable)
        .collect()
}

/// With `input` in a file, as `program < file` has it.
pub fn run(program: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    program.stdin(file).output().unwrap()
}
