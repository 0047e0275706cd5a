//! Packages and systems that the README allows, and that differ from ours.

use crate::own_repository::{ps, repository, PACKAGE};
use crate::sandbox::{std_program, Said, Sandbox, SUM};

#[test]
fn a_solution_on_std_alone_builds_no_crate_and_no_broken_target_stops_any() {
    let manifest = format!(
        "{PACKAGE}[dependencies]\nmade = {{ path = 'made' }}\n\
         [[bench]]\nname = 'a'\npath = 'gone.rs'\n[[bin]]\nname = 'a'\npath = 'gone.rs'"
    );
    let sandbox = repository(&[
        ("Cargo.toml", &manifest),
        (
            "src/bin/p1000.rs",
            &std_program(&format!("let made = a; let a = made; {SUM}")),
        ),
        ("made/Cargo.toml", &PACKAGE.replace("mine", "made")),
        ("made/build.rs", "fn main() {}"),
        ("made/src/lib.rs", "pub fn f() {}"),
    ]);
    ps(&sandbox, "", &["test", "1000"]).expect(0, &["AC "]);
    assert!(!sandbox.has("target/checked"));
    sandbox.write(
        "src/bin/p1000.rs",
        std_program(&format!("made::f(); {SUM}")),
    );
    ps(&sandbox, "", &["test", "1000"]).expect(0, &["AC "]);
    assert!(sandbox.has("target/checked"));
}

#[cfg(target_os = "linux")]
#[test]
fn three_thousand_binaries_fit_in_little_memory() {
    let sandbox = repository(&[("Cargo.toml", PACKAGE)]);
    for number in 2000..5000 {
        sandbox.write(&format!("src/bin/p{number}.rs"), "fn main() {}");
    }
    for (typed, code, phrase) in [
        ("", 1, "3000 solutions have no"),
        ("99999", 2, "the nearest"),
    ] {
        // The tool reserves 256 MB for its stack, which counts as data.
        let line = format!("ulimit -d {}; exec \"$0\" test {typed}", (256 + 200) << 10);
        let tool = env!("CARGO_BIN_EXE_boj-ps");
        Said::by(&mut sandbox.command("sh", &["-c", &line, tool])).expect(code, &[phrase]);
    }
}

#[test]
fn a_date_in_a_binarys_name_is_not_its_number() {
    let sandbox = repository(&[
        ("Cargo.toml", PACKAGE),
        ("src/bin/2024-01-15_1000.rs", &std_program(SUM)),
    ]);
    ps(&sandbox, "", &["test", "1000"]).expect(0, &["problem 1000,"]);
}

/// The sandbox's own path is Korean. On Korean Windows, MinGW writes names in CP949 and ends lines
/// with CRLF, and Python uses CP949 unless it is told otherwise.
#[cfg(unix)]
#[test]
fn helpers_work_as_on_korean_windows() {
    use crate::rebuilding::script;

    if !crate::languages::has_languages() {
        return;
    }
    let sandbox = repository(&[
        ("1000.rs", "fn main() { println!(\"짝수\") }"),
        ("samples/p1000/1.out", "짝수"),
        ("samples/p1000/2.in", "가"),
        ("samples/p1000/ref.py", "input()\nprint('짝수')"),
        ("samples/p1000/checker.c", "#include <stdio.h>\n#include <정답.h>\nint main(int n, char **files) { return fgetc(fopen(files[2], \"r\")) != FIRST; }"),
        ("samples/정답.h", "#define FIRST 0xEC"),
    ]);
    let to_cp949 = r#"import sys; sys.stdout.buffer.write(sys.stdin.buffer.read().decode().replace("\n", "\r\n").encode("cp949", "replace"))"#;
    let mingw = format!(
        "case \"$*\" in *' -E '*) cc \"$@\" | python3 -c '{to_cp949}';; *) exec cc \"$@\";; esac"
    );
    let python = "[ \"$PYTHONUTF8\" = 1 ] || export PYTHONIOENCODING=cp949\nexec python3 \"$@\"";
    let compilers = [
        ("CC", script(&sandbox, "../gcc", &mingw)),
        ("PYTHON", script(&sandbox, "../python", python)),
    ];
    let test = || {
        let mut tool = sandbox.command(env!("CARGO_BIN_EXE_boj-ps"), &["test", "1000"]);
        Said::by(tool.envs(compilers.clone()))
    };
    test().expect(0, &["2 of 2 passed"]);
    sandbox.write("samples/정답.h", "#define FIRST 0");
    test().expect(2, &["rejects the expected answer"]);
}

#[test]
fn an_output_of_79_mb_is_within_the_limit() {
    let sandbox = repository(&[(
        "1000.rs",
        r#"fn main() { println!("3{}", " ".repeat(79 << 20)) }"#,
    )]);
    ps(&sandbox, "", &["test", "1000", "--no-checks"]).expect(0, &["AC "]);
}

#[test]
fn metadata_is_read_or_refused_whatever_its_aliases_or_depth() {
    let mut aliases = String::from("a0: &a0 [x, x, x, x, x, x, x, x, x]\n");
    for level in 1..12 {
        let below = vec![format!("*a{}", level - 1); 9].join(", ");
        aliases += &format!("a{level}: &a{level} [{below}]\n");
    }
    let sandbox = Sandbox::empty();
    for content in [
        aliases,
        format!("a: {}", "[".repeat(50_000)),
        format!("a:\n{}x", "- ".repeat(30_000)),
        "# long\n".repeat(10_000),
    ] {
        sandbox.write("metadata.yaml", content);
        let error = judge::settings::Settings::load(&sandbox.root).unwrap_err();
        assert!(format!("{error:#}").contains("metadata.yaml"));
    }
    sandbox.write(
        "metadata.yaml",
        "a: &limit 64\nmemoryLimitMb: *limit\ntimeLimitMs: 0",
    );
    let settings = judge::settings::Settings::load(&sandbox.root).unwrap();
    assert_eq!(
        (settings.time_limit_seconds, settings.megabytes()),
        (None, 64)
    );
}
