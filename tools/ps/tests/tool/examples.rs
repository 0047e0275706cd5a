//! The programs of `examples`, copied into `src/bin` as a solver would.

use judge::folder::visible_entries;

use crate::sandbox::Sandbox;

#[test]
fn every_example_passes_as_a_pruned_bundle() {
    let sandbox = Sandbox::new();
    let names = visible_entries(&sandbox.root.join("examples/samples")).unwrap();
    assert!(names.len() >= 28);
    std::fs::rename(
        sandbox.root.join("examples/samples"),
        sandbox.root.join("samples"),
    )
    .unwrap();
    let mut sizes = Vec::new();
    for name in &names {
        sandbox.write(
            &format!("src/bin/{name}.rs"),
            sandbox.read(&format!("examples/{name}.rs")),
        );
        sandbox
            .ps(&["test", name, "--no-checks"])
            .expect(0, &["AC "])
            .without("warning");
        let code = sandbox.ps(&["bundle", name, "-o", "-"]).stdout;
        assert!(judge::facts::refused_texts(&code).is_empty(), "{name}");
        assert!(code.lines().all(|line| line.len() <= 200), "{name}");
        sizes.push(code.len());
    }
    sizes.sort();
    println!("the median bundle has {} bytes", sizes[sizes.len() / 2]);
    // This bound notices a pruner that keeps too much. It is no reason to write the library tersely.
    assert!(sizes[sizes.len() / 2] <= 27 << 10);
}

#[test]
fn eleven_million_states_fit_in_64_mb() {
    let sandbox = Sandbox::new();
    // With `bfs`, which keeps every state's cost.
    let source = sandbox
        .read("examples/p14442.rs")
        .replace(".fewest_steps(", ".bfs(");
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
    println!("{}", sandbox.ps(&["test", "1"]).expect(0, &["AC "]).stdout);
}
