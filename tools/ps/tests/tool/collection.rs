//! `fetch`, and what `stress` and `new` take from the collection. Each test makes a small one.
#![cfg(unix)]

use crate::languages::has_languages;
use crate::own_repository::{ps, repository};
use crate::rebuilding::script;
use crate::sandbox::{std_program, Said, Sandbox, SUM};

pub const WRONG_FROM_6: &str = r#"println!("{}", a.min(5) + b);"#;
pub const GENERATOR: (&str, &str) = (
    "generator_1.py",
    "import sys\n[seed] = sys.argv[1:]\nprint(seed, 1)",
);
pub const REFERENCE: (&str, &str) = ("correct_1.py", "print(sum(map(int, input().split())))");
pub const METADATA: (&str, &str) = (
    "metadata.yaml",
    "title: \"A+B\"\ntimeLimitMs: 500\nmemoryLimitMb: 64\nisSpecialJudge: false",
);
/// It stands in for testlib.
const HEADER: &str = "#include <stdio.h>\nint number(char *file) { int n = 0; fscanf(fopen(file, \"r\"), \"%d\", &n); return n; }";
const CHECKER: (&str, &str) = ("checker.c", "#include \"testlib.h\"\nint main(int n, char **files) { return number(files[2]) != number(files[3]); }");

/// With these files for problem 1000.
pub fn collection(files: &[(&str, &str)]) -> Sandbox {
    let collection = Sandbox::empty();
    collection.write("third_party/testlib/testlib.h", HEADER);
    collection.write("testcase/boj/1001/metadata.yaml", "");
    collection.write("testcase/boj/type_metadata.yaml", "");
    for (name, content) in files {
        collection.write(&format!("testcase/boj/1000/{name}"), content);
    }
    collection
}

pub fn fetch(sandbox: &Sandbox, collection: &Sandbox) -> Said {
    ps(sandbox, "", &["fetch", "--from", &collection.publish()]).expect(0, &[])
}

/// A repository with a solution of 1000, after a fetch.
pub fn fetched(body: &str, files: &[(&str, &str)]) -> Option<Sandbox> {
    if !has_languages() {
        return None;
    }
    let sandbox = repository(&[("1000.rs", &std_program(body))]);
    fetch(&sandbox, &collection(files));
    Some(sandbox)
}

/// The checked build would only run each input a second time.
pub fn stress(sandbox: &Sandbox) -> Said {
    ps(
        sandbox,
        "",
        &["stress", "1000", "--runs", "12", "--no-checks"],
    )
}

pub fn saved(sandbox: &Sandbox) -> String {
    let names = judge::folder::visible_entries(&sandbox.root.join("samples/p1000")).unwrap();
    Vec::from_iter(names).join(" ")
}

#[test]
fn after_a_fetch_one_command_finds_and_saves_the_counterexample() {
    if !has_languages() {
        return;
    }
    let sandbox = repository(&[("1000.rs", &std_program(WRONG_FROM_6))]);
    stress(&sandbox).expect(2, &["no generator", "boj-ps fetch`"]);
    let said = fetch(&sandbox, &collection(&[GENERATOR, REFERENCE, METADATA]));
    assert!(said.stdout.ends_with("has 2 problems\n"), "{}", said.stdout);
    ps(&sandbox, "", &["stress", "1000"]).expect(
        1,
        &[
            "using testcase-ac's generator_1.py, correct_1.py\n",
            "of 0.5 s",
            "WA ",
            "testcase-ac's correct_1.py  7\n",
            "boj-ps stress 1000.rs --dismiss\n",
        ],
    );
    assert_eq!(saved(&sandbox), "1.in 1.out found-1.in found-1.out");
    assert_eq!(
        sandbox.read("samples/p1000/found-1.in") + &sandbox.read("samples/p1000/found-1.out"),
        "6 1\n7\n"
    );
}

#[test]
fn a_fetch_that_fails_or_is_killed_leaves_the_last_copy_and_a_good_one_replaces_it() {
    let Some(sandbox) = fetched(WRONG_FROM_6, &[GENERATOR, REFERENCE]) else {
        return;
    };
    let other = Sandbox::empty();
    other.write("README.md", "");
    for (address, phrase) in [
        ("file:///no/such/place", "could not clone"),
        (&other.publish(), "no folder testcase/boj"),
    ] {
        ps(&sandbox, "", &["fetch", "--from", address]).expect(2, &[phrase]);
    }
    let killer = script(&sandbox, "../bin/git", "kill -9 $PPID");
    for (path, code) in [
        (killer.parent().unwrap(), None),
        ("/no/such/place".as_ref(), Some(2)),
    ] {
        let mut tool = sandbox.command(
            env!("CARGO_BIN_EXE_boj-ps"),
            &["fetch", "--from", "file:///x"],
        );
        let said = Said::by(tool.env("PATH", path));
        assert_eq!(
            (said.code, said.stderr.contains("cannot run git")),
            (code, code.is_some())
        );
    }
    stress(&sandbox).expect(1, &["WA "]);

    sandbox.write("1000.rs", std_program(SUM));
    fetch(&sandbox, &collection(&[]));
    stress(&sandbox).expect(2, &["testcase-ac has none for this problem", "gen.py"]);
    let clones = std::fs::read_dir(sandbox.root.join("../cache/boj-ps/testcase-ac/clone")).unwrap();
    assert_eq!(
        clones
            .filter(|entry| entry.as_ref().unwrap().path().is_dir())
            .count(),
        1
    );
}

#[test]
fn a_language_that_we_cannot_run_is_named() {
    let Some(sandbox) = fetched(SUM, &[GENERATOR, ("correct.kt", "")]) else {
        return;
    };
    stress(&sandbox).expect(
        0,
        &["nothing was compared", "has only correct.kt", "ref.py"],
    );
}

#[test]
fn an_input_that_the_validator_rejects_is_no_counterexample() {
    let up_to = |most: u8| format!("assert int(input().split()[0]) <= {most}, 'too large'");
    let Some(sandbox) = fetched(
        WRONG_FROM_6,
        &[GENERATOR, REFERENCE, ("validator.py", &up_to(5))],
    ) else {
        return;
    };
    stress(&sandbox).expect(
        0,
        &[
            "5 passed",
            "7 rejected by the validator",
            "`validator.py` rejects generator_1.py, seed 6",
        ],
    );
    // The solver's generator is held to the same rule, and is at fault.
    sandbox.write("samples/p1000/gen.py", "import sys\nprint(sys.argv[1], 2)");
    stress(&sandbox).expect(
        2,
        &[
            "rejects gen.py, seed 6",
            "too large",
            "a helper of yours is at fault",
        ],
    );
    assert_eq!(saved(&sandbox), "1.in 1.out gen.py");
    sandbox.write("samples/p1000/validator.py", up_to(6));
    stress(&sandbox).expect(1, &["created samples/p1000/found-1.in"]);
}

#[test]
fn references_that_disagree_prove_nothing_and_are_built_only_for_a_difference() {
    let wrong = (
        "correct_0.py",
        "a, b = map(int, input().split())\nprint(min(a, 5) + b)",
    );
    let broken = [("correct_2.py", "no Python"), ("correct_00.py", "print(0)")];
    let Some(sandbox) = fetched(SUM, &[GENERATOR, wrong, REFERENCE, broken[0], broken[1]]) else {
        return;
    };
    ps(&sandbox, "", &["stress", "1000", "--runs", "5"])
        .expect(0, &[])
        .without("`correct_2.py`");
    stress(&sandbox).expect(
        0,
        &[
            "7 passed over: the references differ",
            "testcase-ac's correct_0.py  6\n",
            "`correct_00.py` failed on the sample 1: WA",
        ],
    );
    assert_eq!(saved(&sandbox), "1.in 1.out");
}

#[test]
fn a_special_judge_without_a_checker_is_not_compared_by_text() {
    let special = ("metadata.yaml", "isSpecialJudge: true");
    let Some(sandbox) = fetched(
        r#"println!("{}{}", a + b, if b == 1 { ".0" } else { "" });"#,
        &[GENERATOR, REFERENCE, special],
    ) else {
        return;
    };
    stress(&sandbox).expect(2, &["cannot be judged", "Set `tolerance` or `checker`"]);
    sandbox.write("samples/p1000/problem.toml", "tolerance = 1e-9");
    stress(&sandbox).expect(0, &["no difference"]);
}

#[test]
fn what_is_saved_is_judged_the_same_without_the_collection() {
    if !has_languages() {
        return;
    }
    let collection = collection(&[GENERATOR, REFERENCE, METADATA]);
    collection.write("testcase/boj/1001/checker.c", CHECKER.1);
    std::os::unix::fs::symlink(
        "../1001/checker.c",
        collection.root.join("testcase/boj/1000/checker.c"),
    )
    .unwrap();
    let body =
        r#"if a > 5 { std::hint::black_box(vec![1u8; 100 << 20]); } println!("+{}", a + b);"#;
    let sandbox = repository(&[("1000.rs", &std_program(body))]);
    fetch(&sandbox, &collection);
    stress(&sandbox).expect(
        1,
        &["compiling checker.c", "MLE", "created samples/testlib.h"],
    );
    assert_eq!(
        saved(&sandbox),
        "1.in 1.out checker.c found-1.in found-1.out metadata.yaml"
    );
    stress(&sandbox).expect(1, &["MB  samples/p1000/found-1.in"]);
    stress(&sandbox).without("compil");

    std::fs::remove_dir_all(sandbox.root.with_file_name("cache")).unwrap();
    ps(&sandbox, "", &["test", "1000"])
        .expect(1, &["1 of 1 passed: AC, but found-1 still fails: MLE"]);
}

#[test]
fn no_name_or_link_leads_out_of_the_collection() {
    if !has_languages() {
        return;
    }
    let sandbox = repository(&[("../secret", "SECRET")]);
    let escapes = [
        (r"..\sample_3.in", ""),
        ("problem.toml", "checker = '../../x'"),
        ("sample_1.out", ""),
        ("sample_2.out", ""),
    ];
    let collection = collection(&escapes);
    let link = |to: &std::path::Path, name: &str| {
        std::os::unix::fs::symlink(to, collection.root.join("testcase/boj/1000").join(name))
            .unwrap()
    };
    link(&sandbox.root.with_file_name("secret"), "sample_1.in");
    link("../../../../../../../../../secret".as_ref(), "sample_2.in");
    fetch(&sandbox, &collection);
    std::fs::remove_dir_all(sandbox.root.join("samples")).unwrap();
    ps(&sandbox, "", &["new", "1000"]).expect(0, &["0 samples"]);
    let taken = Said::by(&mut sandbox.command(
        "find",
        &[
            "../cache/boj-ps/testcase-ac/1000",
            "-name",
            "*.in",
            "-o",
            "-name",
            "*.toml",
        ],
    ));
    assert_eq!(
        (
            taken.expect(0, &[]).stdout.as_str(),
            saved(&sandbox).as_str()
        ),
        ("", "problem.toml")
    );
}

#[test]
fn new_takes_the_title_the_limits_the_samples_and_the_checker() {
    let files = [
        METADATA,
        CHECKER,
        REFERENCE,
        ("sample_1.in", "2 2\n"),
        ("sample_1.out", "4\n"),
        ("additional_1.in", ""),
    ];
    let sandbox = Sandbox::empty();
    fetch(&sandbox, &collection(&files));
    ps(&sandbox, "", &["new", "1000", "--memory-limit", "32"])
        .expect(0, &["found A+B in testcase-ac: 0.5 s, 64 MB, 1 sample"]);
    assert_eq!(saved(&sandbox), "1.in 1.out checker.c problem.toml");
    let settings = judge::settings::Settings::load(&sandbox.root.join("samples/p1000")).unwrap();
    assert_eq!(
        (
            settings.title.as_str(),
            settings.seconds(),
            settings.megabytes()
        ),
        ("A+B", 0.5, 32)
    );
    assert!(
        sandbox.read("p1000.rs").starts_with("// 1000 A+B:") && sandbox.has("samples/testlib.h")
    );
    ps(&sandbox, "", &["new", "1000"]).expect(2, &["exists already"]);
    ps(&sandbox, "", &["new", "1002"])
        .expect(0, &[])
        .without("testcase-ac");
}

#[test]
fn a_problem_without_input_or_time_limit_gets_one_run() {
    let metadata = ("metadata.yaml", "timeLimitMs: 0\noutputOnly: true");
    let Some(sandbox) = fetched(
        "",
        &[
            metadata,
            ("correct.rs", "fn main() { let gen = 3; print!(\"{gen}\") }"),
        ],
    ) else {
        return;
    };
    sandbox.write(
        "1000.rs",
        r#"fn main() { print!("{}", 4 - std::io::stdin().lines().count()) }"#,
    );
    stress(&sandbox).expect(1, &["the empty input", "- 3↵"]);
    assert_eq!(sandbox.read("samples/p1000/found-1.in"), "");
}

#[test]
fn stored_and_large_inputs_are_tried_too() {
    let files = [
        GENERATOR,
        REFERENCE,
        ("testcase_1.txt", "50 1"),
        ("singlegen_0.py", "broken"),
        ("singlegen_1.py", "print(900, 1)"),
    ];
    let Some(sandbox) = fetched(r#"println!("{}", a.min(99) + b);"#, &files) else {
        return;
    };
    stress(&sandbox).expect(
        1,
        &["singlegen_1.py\n", "- 901↵", "`singlegen_0.py` failed"],
    );
    sandbox.replace("1000.rs", "a.min(99)", "a - i64::from(a == 50)");
    stress(&sandbox).expect(1, &["testcase_1.txt\n", "- 51↵"]);
}

#[test]
fn a_reference_need_not_pass_a_sample_that_is_illegal() {
    let reference = (
        "correct.py",
        "print(sum(map(abs, map(int, input().split()))))",
    );
    let validator = ("validator.py", "assert '-' not in input()");
    let Some(sandbox) = fetched(WRONG_FROM_6, &[GENERATOR, reference, validator]) else {
        return;
    };
    sandbox.write("samples/p1000/mine.in", "-1 2");
    sandbox.write("samples/p1000/mine.out", "1");
    stress(&sandbox).expect(1, &["created samples/p1000/found-1.in"]);
    // If every sample is illegal, nothing shows that the reference is right.
    for name in ["1.in", "1.out", "found-1.in", "found-1.out"] {
        std::fs::remove_file(sandbox.root.join("samples/p1000").join(name)).unwrap();
    }
    stress(&sandbox).expect(
        0,
        &["failed on the sample mine", "but nothing was compared"],
    );
}
