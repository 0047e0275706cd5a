//! What `stress` concludes when its helpers are wrong, slow, broken or at odds.
#![cfg(unix)]

use crate::collection::{fetched, saved, stress, GENERATOR, REFERENCE, WRONG_FROM_6};
use crate::own_repository::ps;
use crate::sandbox::{std_program, SUM};

const READ: &str = "a, b = map(int, input().split())\n";
const PANICS_FROM_6: &str = r#"assert!(a < 6); println!("{}", a + b);"#;

fn python(body: &str) -> String {
    format!("{READ}{body}")
}

#[test]
fn a_reference_of_the_solvers_outvotes_nobody_and_one_of_the_collection_does() {
    let Some(sandbox) = fetched(SUM, &[GENERATOR, REFERENCE]) else {
        return;
    };
    sandbox.write("samples/p1000/brute.py", python("print(min(a, 5) + b)"));
    stress(&sandbox).expect(
        0,
        &[
            "7 passed over: the references differ",
            "your solution               7\n",
            "testcase-ac's correct_1.py  the same as your solution\n",
            "your brute.py               6\n",
        ],
    );
    assert_eq!(saved(&sandbox), "1.in 1.out brute.py");
    sandbox.write("1000.rs", std_program(WRONG_FROM_6));
    stress(&sandbox).expect(1, &["your brute.py               the same as"]);
    assert_eq!(sandbox.read("samples/p1000/found-1.out"), "7\n");
}

#[test]
fn a_reference_has_no_vote_where_it_overflows_unless_it_does_so_on_a_sample() {
    let in_cpp = |body: &str| {
        format!("#include <iostream>\nint main() {{ int a, b; std::cin >> a >> b; {body} }}")
    };
    let shifts = in_cpp("std::cout << a + b + (1 << a / 6 * 100) / 2 + a / 6;");
    let wraps = std_program("println!(\"{}\", (a as u8 * 50 / 50) as i64 + b);");
    let files = [
        GENERATOR,
        ("correct_1.cpp", &shifts),
        ("correct_2.rs", &wraps),
    ];
    let Some(sandbox) = fetched(SUM, &files) else {
        return;
    };
    let both = [
        "`correct_1.cpp` overflows",
        "`correct_2.rs` overflows",
        "7 of them not compared",
    ];
    stress(&sandbox).expect(0, &both);
    sandbox.write("1000.rs", &wraps);
    let checked = || ps(&sandbox, "", &["stress", "1000", "--runs", "12"]);
    checked().expect(0, &["7 passed over: the references overflow too"]);

    let hashes = in_cpp("volatile int hash = 2147483647; hash = hash + a; std::cout << a + b;");
    sandbox.write("samples/p1000/ref.cpp", hashes);
    checked().expect(1, &["- 7↵", "correct_1.cpp  overflows, and so has no vote"]);
}

#[test]
fn helpers_of_the_solvers_hide_nothing_that_the_collection_finds() {
    let large = ("singlegen_1.py", "print(900, 1)");
    let Some(sandbox) = fetched(WRONG_FROM_6, &[GENERATOR, REFERENCE, large]) else {
        return;
    };
    sandbox.write("samples/p1000/gen.py", "import sys\nprint(1, sys.argv[1])");
    sandbox.write("samples/p1000/singlegen_mine.py", "print(2, 2)");
    sandbox.write("samples/p1000/ref.py", python("print(min(a, 5) + b)"));
    let few_runs = ["stress", "1000", "--runs", "3", "--max-size", "9"];
    ps(&sandbox, "", &few_runs).expect(1, &["singlegen_1.py\n", "no --max-size"]);
    sandbox.replace("1000.rs", "a.min(5)", "a - i64::from(a == 12)");
    stress(&sandbox).expect(1, &["generator_1.py, seed 12"]);
}

#[test]
fn white_space_is_mended_for_the_validator() {
    let strict = "import re, sys\nassert re.fullmatch(r'\\d+ \\d+\\n', sys.stdin.read())";
    for input in [
        ("generator.py", "import sys\nprint(sys.argv[1], '1 ')"),
        ("additional_1.in", "6 1"),
    ] {
        let Some(sandbox) = fetched(WRONG_FROM_6, &[input, REFERENCE, ("validator.py", strict)])
        else {
            return;
        };
        stress(&sandbox).expect(1, &["fails: WA\n"]);
        assert_eq!(sandbox.read("samples/p1000/found-1.in"), "6 1\n");
    }
}

#[test]
fn a_validator_without_a_vote_is_named_and_rejects_nothing() {
    for validator in [
        "no Python".to_owned(),
        python("import os\nif a > 5: os.kill(os.getpid(), 9)"),
    ] {
        let files = [GENERATOR, REFERENCE, ("validator.py", &validator)];
        let Some(sandbox) = fetched(WRONG_FROM_6, &files) else {
            return;
        };
        stress(&sandbox).expect(
            1,
            &["- 7↵", "note: the testcase-ac validator `validator.py`"],
        );
    }
}

#[test]
fn a_reference_has_no_vote_where_it_is_slow_or_crashes() {
    let crashes = python("assert a < 5\nprint(a + b)");
    let Some(sandbox) = fetched(WRONG_FROM_6, &[GENERATOR, ("correct_2.py", &crashes)]) else {
        return;
    };
    sandbox.write(
        "samples/p1000/ref.py",
        python("while a == 2: pass\nprint(a + b)"),
    );
    sandbox.write("samples/p1000/brute.py", &crashes);
    stress(&sandbox).expect(
        1,
        &[
            "seed 6",
            "created samples/p1000/found-1.out",
            "`brute.py` failed",
        ],
    );
}

#[test]
fn a_large_counterexample_stays_out_of_git_and_is_tried_first() {
    let files = [
        ("singlegen_1.py", "print(900, 1, '0 ' * 40000)"),
        ("singlegen_1.py.out", "901"),
    ];
    let Some(sandbox) = fetched(WRONG_FROM_6, &files) else {
        return;
    };
    sandbox.write(
        "samples/p1000/ref.py",
        "a, b = map(int, input().split())\nprint(a + b)",
    );
    stress(&sandbox).expect(1, &["- 901↵", "boj-ps run ", "p1000-stress.in"]);
    assert_eq!(saved(&sandbox), "1.in 1.out ref.py");
    stress(&sandbox)
        .expect(1, &["the last large finding\n"])
        .without("MB  singlegen_1.py");
    sandbox.write("samples/p1000/ref.py", REFERENCE.1);
    stress(&sandbox).expect(1, &["MB  singlegen_1.py"]);
    ps(&sandbox, "", &["stress", "1000", "--dismiss"]).expect(0, &["1 passed over: like a"]);
    assert_eq!(saved(&sandbox), "1.in 1.out found-1.dismissed ref.py");
}

#[test]
fn a_reference_may_pad_its_lines() {
    let padded = (
        "correct.py",
        "a, b = map(int, input().split())\nprint(a + b, '  \\n0')",
    );
    let Some(sandbox) = fetched(r#"println!("{}\n0", a.min(5) + b);"#, &[GENERATOR, padded]) else {
        return;
    };
    sandbox.write("samples/p1000/1.out", "3\n0\n");
    stress(&sandbox).expect(1, &["seed 6", "fails: WA\n"]);
    assert_eq!(sandbox.read("samples/p1000/found-1.out"), "7\n0\n");
}

#[test]
fn one_of_several_right_answers_is_not_saved() {
    let special = ("metadata.yaml", "isSpecialJudge: true");
    let Some(sandbox) = fetched(PANICS_FROM_6, &[GENERATOR, REFERENCE, special]) else {
        return;
    };
    stress(&sandbox).expect(1, &["fails: RE\n", "found-1.in"]);
    assert!(!sandbox.has("samples/p1000/found-1.out"));
}
