//! What is compiled, when, and by which compiler.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;

use crate::sandbox::{std_program, Said, Sandbox, SUM};

pub fn script(sandbox: &Sandbox, path: &str, body: &str) -> std::path::PathBuf {
    sandbox.write(path, format!("#!/bin/sh\n{body}"));
    let path = sandbox.root.join(path);
    std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
    path
}

fn built_files(sandbox: &Sandbox) -> String {
    Said::by(&mut sandbox.command(
        "find",
        &["target/judge", "-name", "*.rlib", "-o", "-name", "Main"],
    ))
    .stdout
}

#[test]
fn nothing_is_compiled_again_unless_its_text_has_changed() {
    let sandbox = Sandbox::with_problem(&std_program(&format!(
        "one::f(); two::f(); boj::f(); {SUM}"
    )));
    sandbox.write("src/lib.rs", "pub fn f() {}\n");
    for name in ["one", "two"] {
        sandbox.write(
            &format!("../{name}/Cargo.toml"),
            format!("[package]\nname = '{name}'\nedition = '2021'"),
        );
        sandbox.write(&format!("../{name}/src/lib.rs"), "pub fn f() {}");
    }
    sandbox.depend_on("one = { path = '../one' }\ntwo = { path = '../two' }");
    sandbox
        .ps(&["test", "1"])
        .expect(0, &["compiled src/bin/p1.rs"]);
    // Each build gets a new folder.
    let before = built_files(&sandbox);
    sandbox.ps(&["test", "1"]).expect(0, &[]);
    assert_eq!(
        (before.lines().count(), built_files(&sandbox)),
        (6, before.clone())
    );
    sandbox.add_to_library("pub fn unused() {}");
    sandbox
        .ps(&["test", "1"])
        .expect(0, &[])
        .without("compiled");
}

#[test]
fn the_checked_build_uses_cargos_compiler() {
    let sandbox = Sandbox::with_problem(
        "fn main() { proconio::input! { a: u8, b: u8 } print!(\"{}\", a + b) }",
    )
    .with_empty_library();
    let real = Said::by(&mut sandbox.command("rustc", &["--print=sysroot"])).stdout;
    let real = format!("{}/bin/rustc", real.trim());
    let broken = script(&sandbox, "bin/rustc", "exit 1");
    let path = format!(
        "{}:{}",
        broken.parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut tool = sandbox.tool(&["test", "1"]);
    tool.env_remove("RUSTC")
        .env("PATH", path)
        .env("BOJ_RUSTC", &real)
        .env("CARGO_BUILD_RUSTC", &real);
    Said::by(&mut tool).expect(0, &["AC "]);
}

#[test]
fn a_bare_command_is_looked_for_on_path_first() {
    let sandbox = Sandbox::with_problem(&std_program(SUM));
    for path in ["rustc", "samples/p1/sh"] {
        script(&sandbox, path, "exit 9");
    }
    script(&sandbox, "samples/p1/my-check", "grep -q 3 \"$2\"");
    for checker in ["sh my-check", "my-check"] {
        sandbox.write("samples/p1/problem.toml", format!("checker = '{checker}'"));
        Said::by(sandbox.tool(&["test", "1"]).env("BOJ_RUSTC", "rustc")).expect(0, &["AC "]);
    }
}
