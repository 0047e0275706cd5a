//! One test for each `samples/pNNNN/NAME.in`. Tests of your own can stand beside this file.

fn main() -> std::process::ExitCode {
    judge::harness::test_solutions(env!("CARGO_MANIFEST_DIR"), env!("CARGO_TARGET_TMPDIR"))
}
