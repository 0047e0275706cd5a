//! `cargo bench`. The benchmark is the package `bench`, so that `cargo test` builds none of it.

use std::env;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--release", "--package", "bench", "--"]);
    cargo.args(["--folder", env!("CARGO_TARGET_TMPDIR")]);
    cargo.args(
        env::args_os()
            .skip(1)
            .filter(|argument| argument != "--bench"),
    );
    let status = cargo.status().expect("Cargo runs");
    ExitCode::from(status.code().unwrap_or(1) as u8)
}
