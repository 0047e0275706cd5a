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
fn the_solvers_references_are_seen_to_disagree_in_either_order() {
    let Some(sandbox) = fetched(SUM, &[GENERATOR]) else {
        return;
    };
    sandbox.write("samples/p1000/ref.py", python("print(min(a, 5) + b)"));
    sandbox.write("samples/p1000/brute.py", REFERENCE.1);
    for body in [SUM, WRONG_FROM_6] {
        sandbox.write("1000.rs", std_program(body));
        stress(&sandbox).expect(2, &["`brute.py` (+) disagrees with the reference `ref.py`"]);
    }
    sandbox.write("1000.rs", std_program(PANICS_FROM_6));
    stress(&sandbox).expect(1, &["fails: RE\n", "p1000-stress.in"]);
    assert_eq!(saved(&sandbox), "1.in 1.out brute.py ref.py");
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
    stress(&sandbox).expect(2, &["`correct_1.py` (+) disagrees", "--ref"]);
    std::fs::remove_file(sandbox.root.join("samples/p1000/ref.py")).unwrap();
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
        assert_eq!(sandbox.read("samples/p1000/2.in"), "6 1\n");
    }
}

#[test]
fn a_failure_is_unconfirmed_if_the_validator_has_no_vote() {
    for validator in [
        "no Python".to_owned(),
        python("import os\nif a > 5: os.kill(os.getpid(), 9)"),
        python("while a == 6: pass\nassert a < 6"),
    ] {
        let files = [GENERATOR, REFERENCE, ("validator.py", &validator)];
        let Some(sandbox) = fetched(WRONG_FROM_6, &files) else {
            return;
        };
        stress(&sandbox).expect(2, &["unconfirmed", "WA ", "- 7↵", ": no verdict\n"]);
        assert_eq!(saved(&sandbox), "1.in 1.out");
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
        &["seed 6", "created samples/p1000/2.out", "`brute.py` failed"],
    );
}

#[test]
fn an_empty_answer_takes_two_references() {
    let silent = python("if a < 6: print(a + b)");
    let body = r#"println!("{}", if a < 6 { a + b } else { 0 });"#;
    let Some(sandbox) = fetched(body, &[GENERATOR]) else {
        return;
    };
    sandbox.write("samples/p1000/ref.py", &silent);
    stress(&sandbox).expect(2, &["`ref.py` printed nothing"]);
    sandbox.write("samples/p1000/brute.py", &silent);
    stress(&sandbox).expect(1, &["fails: WA\n"]);
    assert_eq!(sandbox.read("samples/p1000/2.out"), "");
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
    sandbox.write("samples/p1000/ref.py", REFERENCE.1);
    stress(&sandbox)
        .expect(1, &["the last failure\n"])
        .without("MB  singlegen_1.py");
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
    assert_eq!(sandbox.read("samples/p1000/2.out"), "7\n0\n");
}

#[test]
fn one_of_several_right_answers_is_not_saved() {
    let special = ("metadata.yaml", "isSpecialJudge: true");
    let Some(sandbox) = fetched(PANICS_FROM_6, &[GENERATOR, REFERENCE, special]) else {
        return;
    };
    stress(&sandbox).expect(1, &["fails: RE\n", "p1000-stress.in"]);
    assert!(!sandbox.has("samples/p1000/2.in"));
}
