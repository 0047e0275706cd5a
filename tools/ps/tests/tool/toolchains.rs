//! A repository whose `rust-toolchain.toml` pins the judge's old compiler.

use crate::own_repository::{repository, PACKAGE};
use crate::sandbox::{std_program, Said, Sandbox};

/// Pins the toolchain of `BOJ_RUSTC`, and runs the tool as if it were installed.
fn under_pin(sandbox: &Sandbox, args: &[&str]) -> Said {
    let words = judge::command::chosen_by("BOJ_RUSTC", "rustc").unwrap();
    let sysroot = Said::by(judge::command::from_words(&words).arg("--print=sysroot")).stdout;
    sandbox.write(
        "rust-toolchain.toml",
        format!("[toolchain]\npath = {:?}", sysroot.trim()),
    );
    let mut tool = sandbox.command(env!("CARGO_BIN_EXE_boj-ps"), args);
    for name in [
        "BOJ_RUSTC",
        "CARGO",
        "RUSTC",
        "RUSTUP_TOOLCHAIN",
        "LD_LIBRARY_PATH",
    ] {
        tool.env_remove(name);
    }
    // Only rustup reads the pin.
    Said::by(tool.env("PATH", std::env::var_os("PATH").unwrap()))
}

#[test]
#[ignore = "needs rustup, and Rust 1.73 in BOJ_RUSTC"]
fn the_compiler_that_is_named_compiles_a_loose_file() {
    let source = std_program(r#"println!("{}", (a + b).pow(2).isqrt());"#);
    let sandbox = repository(&[("1000.rs", &source)]);
    for command in ["test", "bundle"] {
        under_pin(&sandbox, &[command, "1000"]).expect(1, &["rustc 1.73", "isqrt"]);
    }
}

#[test]
#[ignore = "needs rustup, and Rust 1.73 in BOJ_RUSTC"]
fn a_pinned_package_may_have_a_dependency() {
    let sandbox = repository(&[
        (
            "Cargo.toml",
            &format!("{PACKAGE}version = '0.1.0'\n[dependencies]\nsums = {{ path = 'sums' }}"),
        ),
        (
            "src/bin/p1000.rs",
            &std_program(r#"println!("{}", sums::of(a, b));"#),
        ),
        (
            "sums/Cargo.toml",
            &(PACKAGE.replace("mine", "sums") + "version = '0.1.0'"),
        ),
        // With a build script, the crate is Cargo's to build, as a published one is.
        ("sums/build.rs", "fn main() {}"),
        (
            "sums/src/lib.rs",
            "pub fn of(a: i64, b: i64) -> i64 { a + b }",
        ),
    ]);
    under_pin(&sandbox, &["test", "1000"]).expect(0, &["using rustc 1.73", "AC "]);
}
