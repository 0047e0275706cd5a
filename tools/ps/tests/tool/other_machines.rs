//! Other compilers, odd environments, and the tool's own files.
#![cfg(unix)]

use std::process::Stdio;

use crate::collection::{collection, fetched, saved, stress, GENERATOR, REFERENCE, WRONG_FROM_6};
use crate::own_repository::{ps, repository};
use crate::rebuilding::script;
use crate::sandbox::{std_program, Said, Sandbox, SUM};

const TOOL: &str = env!("CARGO_BIN_EXE_boj-ps");
const STRESS: [&str; 4] = ["stress", "1000", "--runs", "7"];

fn compiler() -> String {
    std::env::var("CXX").unwrap_or("c++".to_owned())
}

fn stress_with(sandbox: &Sandbox, cxx: &str) -> Said {
    Said::by(sandbox.command(TOOL, &STRESS).env("CXX", cxx))
}

#[test]
fn references_that_were_written_for_gcc_compile() {
    let whole = "#include <bits/stdc++.h>\nstatic_assert(__cplusplus > 201703L, \"\");\nusing namespace std;\nint main() { int a, b; cin >> a >> b; assert(a > 0); cout << a + __gcd(b, b) + __lg(1); }";
    let parts = "#include <algorithm>\n#include <iostream>\nint main() { int64_t a, b; std::cin >> a >> b; assert(a > 0); std::cout << a + std::__gcd(b, b); }";
    let pinned = "static_assert(__cplusplus == 201402L, \"\");\n#include <cstdio>\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", a + b); }";
    let files = [
        GENERATOR,
        ("correct_1.cpp", whole),
        ("correct_2.cpp", parts),
        ("correct_3.cpp", pinned),
        ("correct_4.cpp", "#include <boost/no_such_part.hpp>"),
        ("correct_5.cpp", "#include <ext/no_such_part.hpp>"),
        (
            "metadata.yaml",
            "codes:\n  correct_3.cpp: cpp14\n  a.py: pypy3",
        ),
    ];
    let Some(sandbox) = fetched(WRONG_FROM_6, &files) else {
        return;
    };
    stress(&sandbox)
        .expect(
            1,
            &["compiling correct_3.cpp", "it needs Boost", "only GCC has"],
        )
        .without("does not compile");
}

#[test]
fn the_solvers_optimisation_counts_and_the_key_is_what_is_compiled() {
    let Some(sandbox) = fetched(SUM, &[GENERATOR]) else {
        return;
    };
    let reference = "#include <iostream>\n#ifdef __OPTIMIZE__\n#error optimised\n#endif
        int main() { int a, b; std::cin >> a >> b; std::cout << a + b + R\"(\n# 3\n)\"[3] - '3'; }";
    sandbox.write("samples/p1000/ref.cpp", reference);
    let cxx = compiler() + " -O0";
    stress_with(&sandbox, &cxx).expect(0, &["no difference"]);
    sandbox.replace("samples/p1000/ref.cpp", "# 3", "# 4");
    stress_with(&sandbox, &cxx).expect(2, &["failed on the sample 1"]);
}

#[test]
fn on_windows_a_helper_gets_a_large_stack() {
    let reference =
        "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }";
    let Some(sandbox) = fetched(WRONG_FROM_6, &[GENERATOR, ("correct.cpp", reference)]) else {
        return;
    };
    let body = format!(
        r#"case "$*" in
        *-dumpmachine*) exec echo x86_64-w64-mingw32;;
        esac
        for word; do
            shift
            case "$word" in -Wl,--stack,*) echo "$word" > "$SANDBOX/stack";; *) set -- "$@" "$word";; esac
        done
        exec {} "$@""#,
        compiler()
    );
    script(&sandbox, "mingw", &body);
    stress_with(&sandbox, "./mingw").expect(1, &["fails: WA"]);
    assert_eq!(sandbox.read("stack"), "-Wl,--stack,0x20000000\n");
}

#[test]
fn fetch_is_quiet_in_a_pipe_and_leaves_the_solvers_repository_alone() {
    let sandbox = Sandbox::empty();
    sandbox.write("notes.md", "");
    sandbox.publish();
    let collection = collection(&[REFERENCE]);
    let address = collection.publish();
    let listing = || {
        Said::by(&mut sandbox.command("sh", &["-c", "find .git -type f | sort | xargs cksum"]))
            .stdout
    };
    let before = listing();
    for (variable, value) in [
        ("GIT_COMMON_DIR", sandbox.root.join(".git")),
        ("GIT_OBJECT_DIRECTORY", sandbox.root.join(".git/objects")),
        ("GIT_CONFIG", sandbox.root.join(".git/config")),
        ("GIT_GLOB_PATHSPECS", "1".into()),
    ] {
        let mut fetch = sandbox.command(TOOL, &["fetch", "--from", &address]);
        let said = Said::by(fetch.env(variable, value)).expect(0, &["has 2 problems"]);
        assert_eq!(said.stderr.lines().count(), 1, "{}", said.stderr);
        assert_eq!(listing(), before, "{variable}");
    }
}

#[test]
fn a_repository_may_be_renamed() {
    let in_package = Sandbox::with_problem(&std_program(SUM));
    let loose = repository(&[("1000.rs", &std_program(SUM))]);
    for (mut sandbox, source, arguments, bundle) in [
        (
            in_package,
            "src/bin/p1.rs",
            &["bundle", "1"][..],
            "target/submit/p1.rs",
        ),
        (
            loose,
            "1000.rs",
            &["bundle", "1000.rs", "-o", "out.rs"],
            "out.rs",
        ),
    ] {
        sandbox.ps(arguments).expect(0, &[]);
        let renamed = sandbox.root.with_file_name("renamed");
        std::fs::rename(&sandbox.root, &renamed).unwrap();
        sandbox.root = renamed;
        sandbox.replace(source, "a + b", "b + a");
        sandbox.ps(arguments).expect(0, &[]);
        sandbox.replace(bundle, "b + a", "b + a + 0");
        sandbox.ps(arguments).expect(2, &["not a bundle"]);
    }
}

#[test]
fn a_cached_program_that_has_vanished_is_built_again() {
    let Some(sandbox) = fetched(SUM, &[]) else {
        return;
    };
    sandbox.write("samples/p1000/checker.c", "#include <stdio.h>\nint main(int n, char **files) { return getc(fopen(files[2], \"r\")) != '3'; }");
    ps(&sandbox, "", &["test", "1000"]).expect(0, &[]);
    let scanner = [
        "../cache", "-type", "f", "-perm", "-u+x", "-print", "-delete",
    ];
    Said::by(&mut sandbox.command("find", &scanner)).expect(0, &["Main"]);
    ps(&sandbox, "", &["test", "1000"]).expect(0, &["compiling checker.c", ": AC"]);
}

#[test]
fn nothing_is_left_if_the_tool_is_killed_while_a_checker_runs() {
    let sandbox = repository(&[("1000.rs", &std_program(SUM))]);
    script(
        &sandbox,
        "samples/p1000/check",
        "touch \"$SANDBOX/started\"; sleep 25",
    );
    sandbox.write("samples/p1000/problem.toml", "checker = './check'");
    let temporary = sandbox.root.with_file_name("temporary");
    std::fs::create_dir(&temporary).unwrap();
    let mut tool = sandbox.command(TOOL, &["test", "1000"]);
    tool.env("TMPDIR", &temporary)
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let mut child = tool.spawn().unwrap();
    while !sandbox.has("started") {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_ne!(std::fs::read_dir(&temporary).unwrap().count(), 0);
    child.kill().unwrap();
    // The watchers share the tool's stderr, so this waits for them.
    child.wait_with_output().unwrap();
    assert_eq!(std::fs::read_dir(&temporary).unwrap().count(), 0);
}

#[test]
fn two_searches_at_once_save_the_same_files() {
    let checker = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
    let files = [
        GENERATOR,
        REFERENCE,
        ("checker.py", checker),
        ("metadata.yaml", "timeLimitMs: 9000"),
    ];
    let Some(sandbox) = fetched(&format!("assert!(a < 6); {SUM}"), &files) else {
        return;
    };
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| stress(&sandbox).expect(1, &["fails: RE\n"]));
        }
    });
    assert_eq!(
        saved(&sandbox),
        "1.in 1.out checker.py found-1.in found-1.out metadata.yaml"
    );
}

#[test]
fn new_goes_on_without_broken_metadata() {
    let files = [
        ("metadata.yaml", "timeLimitMs: soon"),
        ("sample_1.in", "1"),
        ("sample_1.out", "1"),
    ];
    let sandbox = Sandbox::empty();
    crate::collection::fetch(&sandbox, &collection(&files));
    ps(&sandbox, "", &["new", "1000"])
        .expect(0, &["without testcase-ac's metadata.yaml", "1 sample"]);
}
