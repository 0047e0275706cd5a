//! One test for each `examples/samples/pNNNN/NAME.in`.

use library_tests::programs::{build, ROOT};

fn main() -> std::process::ExitCode {
    let examples = judge::harness::Suite {
        root: ROOT,
        scratch: env!("CARGO_TARGET_TMPDIR"),
        sources: "examples",
        samples: "examples/samples",
    };
    examples.test(|| Ok(build("--examples")), None)
}
