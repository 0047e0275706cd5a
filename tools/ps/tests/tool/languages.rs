//! Generators, references, checkers and interactors in C++, C and Python.

use std::io::Write;
use std::process::Command;

use crate::sandbox::{std_program, Said, Sandbox, SUM};
use crate::short_cuts;

const NEEDS: &str = "needs a C++ compiler and Python";

pub fn has_languages() -> bool {
    let runs = |compiler: &str| Command::new(compiler).arg("--version").output().is_ok();
    let has_all = runs("c++") && runs("cc") && short_cuts::VARIABLES.contains_key("PYTHON");
    assert!(has_all || std::env::var_os("CI").is_none(), "CI {NEEDS}");
    if !has_all {
        // The test runner hides what `eprintln!` writes, but not this.
        let line = format!("a test is passed over, since it {NEEDS}\n");
        std::io::stderr().write_all(line.as_bytes()).unwrap();
    }
    has_all
}

#[test]
fn stress_takes_the_programs_beside_the_samples() {
    if !has_languages() {
        return;
    }
    let sandbox = Sandbox::with_problem(&std_program(r#"println!("{}", a + b.min(7));"#));
    // This test alone leaves the choice of Python to the tool.
    let stress = || {
        Said::by(
            sandbox
                .tool(&["stress", "1", "--runs", "6"])
                .env_remove("PYTHON"),
        )
    };
    stress().expect(2, &["no generator", "samples/p1", "gen.py"]);
    sandbox.write("samples/p1/second.h", "#define SECOND 7");
    sandbox.write(
        "samples/p1/generator_a.cpp",
        "#include <iostream>\n#include <second.h>\nstatic_assert(__cplusplus > 201703L, \"C++20\");\nint main(int, char** words) { std::cout << words[1] << ' ' << SECOND; }",
    );
    sandbox.write(
        "samples/p1/gen b.c",
        "#include <stdio.h>\nint main(void) { puts(\"1 1\"); }",
    );
    sandbox.write("samples/p1/general notes.md", "");
    sandbox.write(
        "samples/p1/correct.py",
        "print(sum(map(int, input().split())))",
    );
    stress()
        .expect(
            0,
            &[
                "using your gen b.c, generator_a.cpp, correct.py",
                "4 passed",
                "no difference",
            ],
        )
        .without("notes");
    sandbox.write("samples/p1/second.h", "#define SECOND 8");
    stress().expect(1, &["WA ", "seed 2,", "created samples/p1/found-1.out"]);

    sandbox.write("src/bin/p1.rs", std_program(SUM));
    let mut without_compiler = sandbox.tool(&["stress", "1"]);
    Said::by(without_compiler.env("CXX", "no-such-compiler"))
        .expect(2, &["no-such-compiler", "CXX"]);
    sandbox.write("samples/p1/second.h", "");
    stress().expect(
        2,
        &[
            "`generator_a.cpp` cannot be used",
            "does not compile",
            "SECOND",
        ],
    );
}

#[test]
fn a_broken_checker_is_not_the_solutions_fault() {
    if !has_languages() {
        return;
    }
    let sandbox = Sandbox::with_problem(&std_program(SUM));
    sandbox.write(
        "samples/p1/check.py",
        "import sys\nassert int(open(sys.argv[3]).read()) == 3",
    );
    sandbox.write("samples/p1/check.cpp", "#include <fstream>\nint main(int, char** files) { int n = 0; std::ifstream(files[3]) >> n; return n != 3; }");
    sandbox.write("samples/p1/typo.py", "def (");
    for (checker, code, phrase) in [
        ("check.py", 0, "AC "),
        ("check.cpp", 0, "AC "),
        ("typo.py", 2, "SyntaxError"),
        ("python3 typo.py", 2, "rejects the expected answer itself"),
        ("python3 none.py", 2, "rejects the expected answer itself"),
    ] {
        sandbox.write(
            "samples/p1/problem.toml",
            format!("checker = '{checker}'\nchecker_protocol = 'boj'"),
        );
        sandbox.ps(&["test", "1"]).expect(code, &[phrase]);
    }
    // The checker knows only the sample's answer, so it rejects the reference's too.
    sandbox.write(
        "samples/p1/problem.toml",
        "checker = 'check.cpp'\nchecker_protocol = 'boj'",
    );
    sandbox.write("samples/p1/gen.py", "import sys\nprint(5, sys.argv[1])");
    sandbox.write(
        "samples/p1/brute.py",
        "print(float(sum(map(int, input().split()))))",
    );
    sandbox.ps(&["stress", "1", "--runs", "3"]).expect(
        2,
        &[
            "rejects the expected answer too",
            "an output could not be judged",
        ],
    );
    sandbox.write("samples/p1/missing.py", "import no_such_module");
    sandbox.write("samples/p1/1.out", "3.0");
    for (role, command) in [
        ("checker", "test"),
        ("interactor", "test"),
        ("interactor", "stress"),
    ] {
        sandbox.write("samples/p1/problem.toml", format!("{role} = 'missing.py'"));
        sandbox
            .ps(&[command, "1"])
            .expect(2, &["`missing.py` failed", "no_such_module"]);
    }
    assert!(!sandbox.has("samples/p1/found-1.in"));
}

#[test]
fn a_testlib_interactor_writes_a_file_that_a_checker_may_judge() {
    if !has_languages() {
        return;
    }
    let sandbox = Sandbox::with_problem(
        r#"fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();
            println!("{}", line.split(' ').flat_map(str::parse::<u8>).sum::<u8>()) }"#,
    );
    sandbox.write(
        "samples/p1/talk.py",
        "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nreply = input()\n\
         open(sys.argv[2], 'w').write(reply)\nsys.exit({'4': 1, '5': 2, '6': 3}.get(reply, 0))",
    );
    sandbox.write(
        "samples/p1/check.py",
        "import sys\nsys.exit(open(sys.argv[2]).read().strip() != '3')",
    );
    let alone = "interactor = 'talk.py'\ninteractor_protocol = 'testlib'\n";
    let checked = format!("{alone}checker = 'check.py'\nchecker_protocol = 'testlib'");
    for (settings, input, code, phrase) in [
        (alone, "1 1", 0, "AC "),
        (alone, "1 3", 1, "WA "),
        (alone, "1 4", 1, "PE "),
        (alone, "1 5", 2, "the interactor `talk.py` failed"),
        (&checked, "1 2", 0, "AC "),
        (&checked, "1 1", 1, "WA "),
    ] {
        sandbox.write("samples/p1/problem.toml", settings);
        sandbox.write("samples/p1/1.in", input);
        sandbox.ps(&["test", "1"]).expect(code, &[phrase]);
    }
    // The checker also judges where the sample has no answer.
    std::fs::remove_file(sandbox.root.join("samples/p1/1.out")).unwrap();
    sandbox.ps(&["test", "1"]).expect(1, &["WA "]);

    // A checker needs no setting here either, and one that cannot take part is named.
    sandbox.write("samples/p1/checker.py", sandbox.read("samples/p1/check.py"));
    sandbox.write("samples/p1/problem.toml", alone);
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["WA "])
        .without("not used");
    sandbox.write("samples/p1/problem.toml", &checked);
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["samples/p1/checker.py is not used"]);
}

#[test]
fn a_folder_of_testcase_ac_works_as_it_is() {
    if !has_languages() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/p1.rs", std_program(r#"println!("+{}", a + b);"#));
    for (name, content) in [
        ("sample_1.in", "1 2"),
        ("sample_1.out", "3"),
        ("additional_1.in", "4 5"),
        ("metadata.yaml", ""),
        ("a.out", ""),
        ("validator.cpp", "int main() {}"),
        ("generator_large.kt", ""),
        ("generator.cpp", "#include \"testlib.h\"\nint main(int, char** words) { std::cout << words[1] << \" 1\"; }"),
        ("checker.cpp", "#include \"testlib.h\"\nint main(int, char** files) { return number(files[2]) == number(files[3]) ? 0 : 2; }"),
        ("correct.cpp", "#include <iostream>
            int depth(int n) { volatile char frame[100] = {}; return n ? depth(n - 1) + frame[n % 100] : 0; }
            int main() {
            #if !defined ONLINE_JUDGE || !defined BOJ
                std::cout << 77;
            #endif
                int a, b; std::cin >> a >> b; std::cout << a + b + depth(300000); }"),
    ] {
        sandbox.write(&format!("samples/p1/{name}"), content);
    }
    sandbox
        .ps(&["test", "1"])
        .expect(2, &["`checker.cpp`", "samples/testlib.h"]);
    sandbox.write("samples/testlib.h", "#include <fstream>\n#include <iostream>\nint number(char* file) { int n = 0; std::ifstream(file) >> n; return n; }");
    sandbox
        .ps(&["test", "1"])
        .expect(0, &["2 of 2 passed"])
        .without("warning");
    let stress = || sandbox.ps(&["stress", "1", "--runs", "5"]);
    stress().expect(0, &["generator_large.kt", "--gen", "no difference"]);
    sandbox.replace("src/bin/p1.rs", "a + b", "a.min(3) + b");
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["PE ", "p1/additional_1", "1 of 2 passed"]);
}
