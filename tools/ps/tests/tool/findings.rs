//! A finding is evidence: what the other commands make of it, and how the solver sets it aside.
#![cfg(unix)]

use crate::collection::{fetched, saved, stress, GENERATOR, WRONG_FROM_6};
use crate::own_repository::ps;
use crate::sandbox::{std_program, Said, Sandbox, SUM};

/// It prints 0 for each multiple of 4.
const WRONG_REFERENCE: (&str, &str) = (
    "correct.py",
    "a, b = map(int, input().split())\nprint(a + b if a % 4 else 0)",
);

fn dismiss(sandbox: &Sandbox) -> Said {
    ps(sandbox, "", &["stress", "1000", "--runs", "7", "--dismiss"])
}

#[test]
fn a_finding_fails_test_but_stops_no_submission_until_it_is_renamed() {
    let Some(sandbox) = fetched(SUM, &[GENERATOR, WRONG_REFERENCE]) else {
        return;
    };
    stress(&sandbox).expect(1, &["created samples/p1000/found-1.in"]);
    let still_fails =
        "1 of 1 passed (guessed limit of 2 s and 256 MB): AC, but found-1 still fails: WA\n";
    ps(&sandbox, "", &["test", "1000"])
        .expect(
            1,
            &[
                "found-1 (its answer is a reference's)",
                "--dismiss",
                still_fails,
            ],
        )
        .without("not used");
    ps(&sandbox, "", &["submit", "1000"])
        .expect(0, &[still_fails, "Paste it"])
        .without("diff from");

    // No reference is examined on a finding, so correcting it costs none its vote.
    sandbox.write("samples/p1000/found-1.out", "5");
    stress(&sandbox).expect(1, &["created samples/p1000/found-2.in"]);
    for ending in ["in", "out"] {
        let file = |name: &str| sandbox.root.join(format!("samples/p1000/{name}.{ending}"));
        std::fs::rename(file("found-2"), file("2")).unwrap();
    }
    ps(&sandbox, "", &["submit", "1000"]).expect(1, &["nothing copied"]);
}

#[test]
fn a_dismissal_is_a_file_that_hides_no_other_mistake() {
    let Some(sandbox) = fetched(SUM, &[GENERATOR, WRONG_REFERENCE]) else {
        return;
    };
    dismiss(&sandbox).expect(1, &["none is dismissed", "seed 4"]);
    dismiss(&sandbox).expect(0, &["1 passed over: like a finding that you dismissed"]);
    assert_eq!(
        saved(&sandbox),
        "1.in 1.out found-1.dismissed found-1.in found-1.out"
    );
    ps(&sandbox, "", &["test", "1000"])
        .expect(0, &[])
        .without("found-1");

    sandbox.write("1000.rs", std_program(WRONG_FROM_6));
    stress(&sandbox).expect(1, &["seed 6", "created samples/p1000/found-2.in"]);
    sandbox.write("1000.rs", std_program(SUM));
    std::fs::remove_file(sandbox.root.join("samples/p1000/found-1.dismissed")).unwrap();
    ps(&sandbox, "", &["test", "1000"]).expect(1, &["found-1 still fails"]);
}

#[test]
fn a_dismissed_panic_stays_so_when_its_line_moves() {
    let Some(sandbox) = fetched(&format!("assert!(a < 4);\n{SUM}"), &[GENERATOR]) else {
        return;
    };
    stress(&sandbox).expect(1, &["fails: RE"]);
    dismiss(&sandbox).expect(0, &["4 passed over: like a finding"]);
    sandbox.replace("1000.rs", "assert!", "assert!(a != 9);\nassert!");
    stress(&sandbox).expect(1, &["5 passed over: like a finding", "seed 9"]);
}

#[test]
fn a_finding_from_a_generator_that_has_been_mended_fails_no_search() {
    let Some(sandbox) = fetched(SUM, &[]) else {
        return;
    };
    sandbox.write("samples/p1000/gen.py", "import sys\nprint(sys.argv[1])");
    stress(&sandbox).expect(1, &["fails: RE"]);
    sandbox.write("samples/p1000/gen.py", "import sys\nprint(sys.argv[1], 1)");
    stress(&sandbox).expect(
        0,
        &[
            "found-1.in still fails, but was found with other",
            "delete it",
        ],
    );
}

#[test]
fn a_failure_shows_a_few_lines_of_its_input() {
    let long = ("singlegen.py", "print('9 1' + '\\n0' * 500)");
    let Some(sandbox) = fetched("assert!(a < 9); print!(\"3\");", &[long]) else {
        return;
    };
    let said = stress(&sandbox).expect(1, &["      ...\n"]);
    assert_eq!(said.stdout.matches("      0\n").count(), 7);
}
