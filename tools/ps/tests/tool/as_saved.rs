//! A verdict and a bundle come from the files as they are saved, whatever happened during a build.
#![cfg(unix)]

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::languages::has_languages;
use crate::own_repository::{ps, repository, PACKAGE};
use crate::rebuilding::script;
use crate::sandbox::{std_program, Said, Sandbox, SUM};
use crate::short_cuts::QUICK_RUSTC;

/// Stands for a compiler. Once, when its arguments match the pattern in `when`, it runs `before`,
/// then the compiler, and then `after`.
const DISTURBED: &str = r#"case "$*" in $(cat "$SANDBOX/../when"))
    if mv "$SANDBOX/../before" "$SANDBOX/../taken" 2>/dev/null; then
        (cd "$SANDBOX" && sh ../taken); REAL "$@"; code=$?; (cd "$SANDBOX" && sh ../after); exit $code
    fi;;
esac
exec REAL "$@""#;

const CHECKED_BUILD: &str = "*emit=link*opt-level*";
const JUDGES_BUILD: &str = "*Main.rs*";
const CALLS: [&str; 5] = [
    CHECKED_BUILD,
    JUDGES_BUILD,
    "*opt-level*",
    "*-E *",
    "*Main.i*",
];

fn disturb(sandbox: &Sandbox, when: &str, before: &str, after: &str) {
    sandbox.write("../when", when);
    sandbox.write("../after", after);
    sandbox.write("../before", before);
}

fn with_compilers(sandbox: &Sandbox, cache: &str, args: &[&str]) -> Said {
    let mut tool = sandbox.command(env!("CARGO_BIN_EXE_boj-ps"), args);
    let rustc = judge::command::quoted(QUICK_RUSTC);
    for (variable, real, command) in [
        ("RUSTC", "rustc", &*rustc),
        ("BOJ_RUSTC", "rustc", &rustc),
        ("CC", "cc", "cc"),
    ] {
        let path = sandbox.root.join(format!("../{real}"));
        if !path.exists() {
            script(
                sandbox,
                &format!("../{real}"),
                &DISTURBED.replace("REAL", command),
            );
        }
        tool.env(variable, path);
    }
    Said::by(tool.env("XDG_CACHE_HOME", sandbox.root.with_file_name(cache)))
}

/// Each version of a file has a mark such as `<part7>`, which reaches the failure of the sample.
fn version(file: &str, number: usize) -> String {
    match file {
        "1000.rs" => format!(
            r#"mod part; fn main() {{
                let text = format!("<main{number}> {{}}", part::MARK);
                if cfg!(debug_assertions) {{ eprintln!("{{}}", text.replace('<', "<checked")) }}
                println!("{{text}}") }}"#
        ),
        "part.rs" => format!(r#"pub const MARK: &str = "<part{number}>";"#),
        _ => format!(r#"#define MARK "<header{number}>""#),
    }
}

fn outcome(sandbox: &Sandbox, cache: &str) -> (Option<i32>, BTreeSet<String>, String) {
    let said = with_compilers(sandbox, cache, &["test", "1000"]);
    let words = said.stdout.split('<').skip(1);
    let marks = words.filter_map(|rest| Some(rest.split_once('>')?.0.to_owned()));
    let bundle = with_compilers(sandbox, cache, &["bundle", "1000", "-o", "-"]);
    (said.code, marks.collect(), bundle.stdout)
}

#[test]
fn after_any_edits_the_cache_changes_no_verdict_and_no_bundle() {
    if !has_languages() {
        return;
    }
    let files = ["1000.rs", "part.rs", "samples/p1000/mark.h"];
    let checker = "#include <stdio.h>\n#include \"mark.h\"\nint main(int n, char **files) {
        if (fgetc(fopen(files[2], \"r\")) == '3') return 0; puts(MARK); return 1; }";
    let sandbox = repository(&[("samples/p1000/checker.c", checker), ("part/notes.md", "")]);
    for file in files {
        sandbox.write(file, version(file, 0));
    }
    let mut rng = Rng::with_seed(35);
    for step in 1..=18 {
        let file = files[step % files.len()];
        sandbox.write("../other", version(file, step));
        // Every version is old, and has the size of most others.
        let swap = format!("touch -t 200001010000 ../other {file}; mv {file} ../spare; mv ../other {file}; mv ../spare ../other");
        let shell = |line: &str| Said::by(&mut sandbox.command("sh", &["-c", line])).expect(0, &[]);
        let when = CALLS[step % CALLS.len()];
        match rng.usize(..5) {
            0 => drop(shell(&swap)),
            1 => {
                shell("cp ../other part/mod.rs");
                assert_eq!(outcome(&sandbox, "cache").0, Some(1));
                shell("mv part.rs part/mod.rs");
                assert_eq!(outcome(&sandbox, "cache").1.len(), 5);
                shell("mv part/mod.rs part.rs");
            }
            kind => {
                // An edit makes the builds start. The file is then swapped, and perhaps swapped back.
                sandbox.write(file, version(file, 100 + step));
                let (before, after) = [(&*swap, ""), ("", &*swap), (&*swap, &*swap)][kind - 2];
                disturb(&sandbox, when, before, after);
                with_compilers(&sandbox, "cache", &["test", "1000"]);
                disturb(&sandbox, "never", "", "");
            }
        }
        let from_nothing = outcome(&sandbox, &format!("empty{step}"));
        assert_eq!(from_nothing.1.len(), 5, "{from_nothing:?}");
        assert_eq!(outcome(&sandbox, "cache"), from_nothing, "step {step}");
    }
}

#[test]
fn a_file_that_is_swapped_and_restored_during_the_checked_build_leaves_no_trace() {
    let hidden_panic = std_program(&format!("debug_assert!(a > b); {SUM}"));
    let sandbox = repository(&[("1000.rs", &hidden_panic), ("../right", &std_program(SUM))]);
    let (swap, restore) = (
        "mv 1000.rs ../own; cp ../right 1000.rs",
        "mv ../own 1000.rs",
    );
    disturb(&sandbox, CHECKED_BUILD, swap, restore);
    with_compilers(&sandbox, "cache", &["test", "1000"]).without("1 of 1 passed");
    assert!(sandbox.has("../taken"));
    with_compilers(&sandbox, "cache", &["test", "1000"]).expect(1, &["RE ", "1000.rs:5"]);
}

#[test]
fn a_file_that_is_replaced_during_a_build_is_neither_accepted_nor_submitted() {
    for command in ["test", "bundle", "submit"] {
        let sandbox = repository(&[
            ("1000.rs", &std_program(SUM)),
            ("../wrong", &std_program("print!(\"{}\", a - b);")),
        ]);
        disturb(&sandbox, JUDGES_BUILD, "mv ../wrong 1000.rs", "");
        with_compilers(&sandbox, "cache", &[command, "1000"])
            .expect(2, &["1000.rs has changed"])
            .without("of 1 passed")
            .without("wrote");
        with_compilers(&sandbox, "cache", &["submit", "1000"]).expect(1, &["WA "]);
        with_compilers(&sandbox, "cache", &["bundle", "1000", "-o", "-"]).expect(0, &["a - b"]);
    }
}

#[test]
fn a_module_behind_an_absolute_path_or_an_odd_name_is_followed() {
    let sandbox = repository(&[]);
    for (file, path) in [
        ("part.rs", sandbox.root.join("part.rs")),
        (r"a\#1 b.rs", r"a\#1 b.rs".into()),
    ] {
        let module = format!("#[path = {path:?}] mod part;");
        sandbox.write(
            "1000.rs",
            std_program(&format!("part::check(); {SUM}")) + &module,
        );
        for (holds, code) in [(false, 1), (true, 0)] {
            sandbox.write(file, format!("pub fn check() {{ debug_assert!({holds}) }}"));
            ps(&sandbox, "", &["test", "1000"]).expect(code, &[]);
        }
    }
}

#[test]
fn a_crate_that_cargo_builds_is_not_judged_by_its_time() {
    let manifest = format!("{PACKAGE}[dependencies]\nmade = {{ path = 'made' }}");
    let sandbox = repository(&[
        ("Cargo.toml", &manifest),
        (
            "src/bin/p1000.rs",
            &std_program(&format!("made::check(); {SUM}")),
        ),
        ("made/Cargo.toml", &PACKAGE.replace("mine", "made")),
        ("made/build.rs", "fn main() {}"),
    ]);
    for (holds, code) in [(true, 0), (false, 1)] {
        sandbox.write(
            "made/src/lib.rs",
            format!("pub fn check() {{ debug_assert!({holds}) }}"),
        );
        Said::by(&mut sandbox.command("touch", &["-t", "200001010000", "made/src/lib.rs"]));
        ps(&sandbox, "", &["test", "1000"]).expect(code, &[]);
    }
}
