//! The recipes of docs/recipes.md, used as that page says.

use crate::sandbox::Sandbox;

/// Each solution, with the text that introduces it.
fn recipes(sandbox: &Sandbox) -> Vec<(String, String)> {
    let page = sandbox.read("docs/recipes.md").replace('\r', "");
    let pieces: Vec<&str> = page.split("```").collect();
    let recipe = |pair: &[&str]| {
        let (code, _) = pair
            .get(1)?
            .strip_prefix("rust")?
            .split_once("assert_eq!(boj::run_on")?;
        Some((
            pair[0].to_owned(),
            format!("{code}fn main() {{ boj::run(solve); }}"),
        ))
    };
    pieces.chunks(2).filter_map(recipe).collect()
}

#[test]
fn every_recipe_bundles_when_pruned() {
    let sandbox = Sandbox::new();
    let recipes = recipes(&sandbox);
    assert!(recipes.len() >= 14);
    for (_, source) in recipes {
        sandbox.write("src/bin/p1.rs", source);
        sandbox
            .ps(&["bundle", "1"])
            .expect(0, &[])
            .without("warning");
    }
}

#[test]
fn eleven_million_states_fit_in_64_mb() {
    let sandbox = Sandbox::new();
    let mut recipes = recipes(&sandbox).into_iter();
    let (_, source) = recipes
        .find(|(text, _)| text.contains("14442, a counter"))
        .unwrap();
    sandbox.write("src/bin/p1.rs", source);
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
