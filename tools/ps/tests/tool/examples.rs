//! The programs of `examples`, copied into `src/bin` as a solver would.

use std::path::Path;

use judge::folder::visible_entries;

use crate::sandbox::{read_ours, Said, Sandbox, OURS};

/// Tests the example as a bundle, and returns the size of that.
fn size_if_it_passes(sandbox: &Sandbox, name: &str) -> usize {
    sandbox
        .ps(&["test", name, "--no-checks"])
        .expect(0, &["AC "])
        .without("warning");
    let code = sandbox
        .ps(&["bundle", name, "-o", "-"])
        .expect(0, &[])
        .stdout;
    assert!(judge::facts::refused_texts(&code).is_empty(), "{name}");
    assert!(code.lines().all(|line| line.len() <= 200), "{name}");
    code.len()
}

fn sizes_of(names: &[String]) -> Vec<usize> {
    let sandbox = Sandbox::new();
    sandbox.copy_ours("examples/samples", "samples");
    let mut sizes = Vec::new();
    for name in names {
        sandbox.copy_ours(
            &format!("examples/{name}.rs"),
            &format!("src/bin/{name}.rs"),
        );
        sizes.push(size_if_it_passes(&sandbox, name));
    }
    sizes
}

#[test]
fn every_example_passes_as_a_pruned_bundle() {
    let names = Vec::from_iter(visible_entries(&Path::new(OURS).join("examples/samples")).unwrap());
    assert!(names.len() >= 28);
    // This is the longest test, so it takes two cores.
    let (first, second) = names.split_at(names.len() / 2);
    let mut sizes = std::thread::scope(|scope| {
        let of_first = scope.spawn(|| sizes_of(first));
        [sizes_of(second), of_first.join().unwrap()].concat()
    });
    sizes.sort();
    println!("the median bundle has {} bytes", sizes[sizes.len() / 2]);
    // This bound notices a pruner that keeps too much. It is no reason to write the library tersely.
    assert!(sizes[sizes.len() / 2] <= 27 << 10);
}

#[test]
fn eleven_million_states_fit_in_64_mb() {
    let sandbox = Sandbox::new();
    // With `bfs`, which keeps every state's cost.
    let source = read_ours("examples/p14442.rs").replace(".fewest_steps(", ".bfs(");
    sandbox.write(
        "src/bin/p1.rs",
        source.replace("steps.map(", "steps.goal_cost().map("),
    );
    // Ten walls by the start spread every count over the map; a thick wall hides the goal.
    let row = |row: usize| match row {
        0 => format!("0{}{}\n", "1".repeat(10), "0".repeat(989)),
        988.. => format!("{}{}\n", "0".repeat(988), "1".repeat(12)),
        _ => "0".repeat(1000) + "\n",
    };
    sandbox.write(
        "samples/p1/1.in",
        format!("1000 1000 10\n{}", String::from_iter((0..1000).map(row))),
    );
    sandbox.write("samples/p1/1.out", "-1");
    sandbox.write(
        "samples/p1/problem.toml",
        "time_limit_seconds = 120\nmemory_limit_mb = 64",
    );
    // Without optimisation, the search would take longer than the compiler.
    let said = Said::by(
        sandbox
            .tool(&["test", "1", "--no-checks"])
            .env_remove("BOJ_RUSTC"),
    );
    println!("{}", said.expect(0, &["AC "]).stdout);
}

#[test]
fn a_bundle_is_lean_and_minds_no_byte_that_it_does_not_read() {
    let sum =
        "fn main() { boj::run(|io| { let (a, b): (i32, i32) = io.read(); io.put_line(a + b) }) }";
    let sandbox = Sandbox::with_problem(sum);
    let (code, program) = sandbox.compile("1");
    assert!(code.len() <= 10_600 && !code.contains("cargo_ps"), "{code}");
    for input in [
        &b"1 2\n\xA0"[..],
        b"1 2 \xEA\xB0",
        b"1 2\x1A",
        b"1\n2\n\xFF\xFE 7\n",
    ] {
        assert_eq!(sandbox.feed(&program, input).expect(0, &[]).stdout, "3\n");
    }
    for input in [&b"1 \xA0 2\n"[..], b"1 2\xA0\n", b"1 2\xEA"] {
        sandbox
            .feed(&program, input)
            .expect(2, &["expected UTF-8 text"]);
    }

    sandbox.replace(
        "src/bin/p1.rs",
        "io.put_line(a + b)",
        "io.put_line(a + b + io.read::<i32>())",
    );
    sandbox
        .ps(&["test", "1", "--no-checks"])
        .expect(1, &["E0499", "Read first"]);
}
