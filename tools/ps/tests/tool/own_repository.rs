//! The tool in a repository that is not ours.

use std::path::Path;

use crate::sandbox::{in_our_build_folder, std_program, Said, Sandbox, OURS, SUM};

pub const PACKAGE: &str = "[package]\nname = 'mine'\nedition = '2021'\n";

/// With the sample `1 2` → `3` for problem 1000.
pub fn repository(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(".git/HEAD", "");
    sandbox.write("samples/p1000/1.in", "1 2");
    sandbox.write("samples/p1000/1.out", "3");
    files
        .iter()
        .for_each(|(path, content)| sandbox.write(path, content));
    sandbox
}

/// As if it were installed, in a folder of the sandbox.
pub fn ps(sandbox: &Sandbox, folder: &str, args: &[&str]) -> Said {
    let mut tool = sandbox.command(env!("CARGO_BIN_EXE_boj-ps"), args);
    Said::by(
        tool.env_remove("CARGO_PKG_NAME")
            .current_dir(sandbox.root.join(folder)),
    )
    .without("cargo ps")
}

fn all_files(folder: &Path) -> Vec<String> {
    let walk = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .sort_by_file_name(Ord::cmp)
        .build();
    walk.flatten()
        .map(|entry| entry.path().display().to_string())
        .collect()
}

#[test]
fn a_number_finds_a_loose_file_and_nothing_is_added_beside_it() {
    let sum = std_program(SUM);
    for path in [
        "1000 - A+B.rs",
        "2024/q1000.rs",
        "01000_sum.rs",
        "-1000.rs",
        "백준/Bronze/1000.\u{2005}A＋B/A＋B.rs",
    ] {
        let sandbox = repository(&[
            (path, &sum),
            (".gitignore", "drafts/"),
            ("drafts/1000.rs", &sum),
            ("x/target/1000.rs", &sum),
            ("samples/p1000/ref.rs", &sum),
            ("11000.rs", &sum),
        ]);
        let before = all_files(&sandbox.root);
        ps(&sandbox, "drafts", &["submit", "1000"])
            .expect(0, &["AC ", "/submit/1000", "Rust 2021"]);
        assert_eq!(all_files(&sandbox.root), before);
        // Only the checked build sees this edit.
        sandbox.write(path, std_program(&format!("debug_assert!(a > b); {SUM}")));
        ps(&sandbox, "", &["test", "--", path]).expect(1, &["RE ", &format!("{path}:5")]);
    }
}

#[test]
fn two_files_that_fit_are_both_named() {
    let sum = std_program(SUM);
    let sandbox = repository(&[
        ("1000.rs", &sum),
        ("old/p1000.rs", &sum),
        ("2000 b.rs", &sum),
    ]);
    ps(&sandbox, "", &["test", "1000"]).expect(2, &["\n1000.rs", "old/p1000.rs"]);
    ps(&sandbox, "", &["test", "2000"]).expect(1, &["boj-ps add '2000 b.rs'"]);
    ps(&sandbox, "", &["new", "2000"]).expect(2, &["2000 b.rs exists"]);
}

#[test]
fn new_needs_no_template() {
    for (files, created) in [
        (&[][..], "created p7.rs"),
        (
            &[("Cargo.toml", PACKAGE), ("src/main.rs", "")],
            "created src/bin/p7.rs",
        ),
    ] {
        let sandbox = repository(files);
        ps(&sandbox, "", &["new", "7"]).expect(0, &[created, "boj-ps test p7"]);
        assert_eq!(
            ps(&sandbox, "", &["run", "7", "samples/p1000/1.in"])
                .expect(0, &[])
                .stdout,
            "1\n"
        );
    }
}

#[test]
fn a_package_needs_no_library_and_its_old_samples_are_found() {
    let sandbox = repository(&[
        ("Cargo.toml", PACKAGE),
        ("src/bin/1000.rs", &std_program(SUM)),
    ]);
    ps(&sandbox, "src", &["test", "1000"]).expect(0, &["1 of 1 passed"]);
    std::fs::rename(
        sandbox.root.join("samples/p1000"),
        sandbox.root.join("samples/1000"),
    )
    .unwrap();
    ps(&sandbox, "", &["test"]).expect(0, &["1 of 1 passed"]);
    assert!(!sandbox.has("Cargo.lock"));
}

#[test]
fn each_problem_may_have_a_package_with_its_own_modules_crates_and_edition() {
    let chain = r#"if let Some(sum) = part::sum(a, b) && sum > 0 { println!("{sum}") }"#;
    let sandbox = repository(&[
        (
            "1000/Cargo.toml",
            &(PACKAGE.replace("2021", "2024") + "[dependencies]\nitertools = '0.16'"),
        ),
        ("1000/src/main.rs", &(std_program(chain) + "mod part;")),
        (
            "1000/src/part.rs",
            "pub fn sum(a: i64, b: i64) -> Option<i64> { itertools::max([a + b]) }",
        ),
        ("1001/Cargo.toml", &PACKAGE.replace("2021", "2018")),
        (
            "1001/src/main.rs",
            "fn main() { let _: &u8 = [1].into_iter().next().unwrap(); }",
        ),
    ]);
    ps(&sandbox, "", &["submit", "1000"]).expect(0, &["AC ", "Rust 2024"]);
    ps(&sandbox, "", &["test", "1001/src/main.rs"]).expect(1, &["p1001: no samples"]);
    ps(&sandbox, "1001", &["submit", "1001", "--force"]).expect(0, &["Rust 2018", "/submit/1001"]);
}

#[test]
fn a_binarys_name_gives_its_number_wherever_its_file_is() {
    let manifest = format!("{PACKAGE}[[bin]]\nname = 'p1000'\npath = '2024/sum.rs'");
    let sandbox = repository(&[
        ("Cargo.toml", &manifest),
        ("2024/sum.rs", &std_program(SUM)),
    ]);
    ps(&sandbox, "", &["submit", "1000"]).expect(0, &["AC ", "/submit/1000"]);
}

#[test]
fn an_error_in_a_crate_inside_the_repository_names_its_edition() {
    let sandbox = repository(&[
        (
            "Cargo.toml",
            &format!("{PACKAGE}[dependencies]\nnew = {{ path = 'new' }}"),
        ),
        ("src/main.rs", "fn main() { new::chain(None) }"),
        (
            "new/Cargo.toml",
            "[package]\nname = 'new'\nedition = '2024'",
        ),
        (
            "new/src/lib.rs",
            "pub fn chain(x: Option<u8>) { if let Some(x) = x && x > 0 {} }",
        ),
    ]);
    ps(&sandbox, "", &["bundle", "mine"]).expect(1, &["inside new 0.0.0. That is of edition 2024"]);
}

#[test]
fn a_flag_gives_main_rs_its_number() {
    let sandbox = repository(&[
        ("Cargo.toml", PACKAGE),
        ("src/main.rs", &std_program(SUM)),
        ("page", crate::pages::PAGE),
    ]);
    ps(
        &sandbox,
        "",
        &["submit", "src/main.rs", "--problem", "1000"],
    )
    .expect(0, &["AC ", "/submit/1000"]);
    ps(&sandbox, "", &["test", "--problem", "1001"]).expect(1, &["boj-ps add mine --problem 1001"]);
    ps(&sandbox, "", &["new", "src/main.rs", "--page", "page"])
        .expect(0, &["created samples/p77/1.in", "test mine --problem 77"]);
    assert!(!sandbox.has("src/bin"));
}

#[test]
fn a_number_finds_none_of_this_workspaces_examples() {
    let sandbox = Sandbox::new();
    sandbox.copy_ours("examples/p7576.rs", "examples/p7576.rs");
    sandbox.ps(&["test", "7576"]).expect(2, &["no problem"]);
}

#[test]
#[ignore = "needs git, and builds the tool anew"]
fn the_installed_tool_bundles_our_solutions_in_a_package_of_2024() {
    let ours = Path::new(OURS);
    let (published, sandbox) = (Sandbox::with_tools(), Sandbox::empty());
    let url = published.publish();
    let cargo = |args: &[&str]| Said::by(&mut sandbox.command(env!("CARGO"), args)).expect(0, &[]);
    let mut install = sandbox.command(
        env!("CARGO"),
        &["install", "--locked", "--git", &url, "boj-ps"],
    );
    // With the settings of the tests, Cargo need not build the tool's crates again.
    install.args([
        "--root=../tool",
        "--debug",
        "--config=profile.dev.debug=false",
    ]);
    install.arg("--config").arg(ours.join(".cargo/config.toml"));
    Said::by(in_our_build_folder(&mut install)).expect(0, &[]);
    cargo(&[
        "init",
        "--name",
        "mine",
        "--edition",
        "2024",
        "--vcs",
        "none",
    ]);
    cargo(&["add", "--git", &url, "boj"]);
    cargo(&["add", "proconio@0.6", "itertools@0.16"]);
    for name in judge::folder::visible_entries(&ours.join("src/bin")).unwrap() {
        let name = name.trim_end_matches(".rs");
        for path in [format!("src/bin/{name}.rs"), format!("samples/{name}")] {
            sandbox.copy_ours(&path, &path);
        }
        let tool = sandbox.root.with_file_name("tool/bin/boj-ps");
        let mut submit = sandbox.command(tool.to_str().unwrap(), &["submit", name]);
        Said::by(submit.env_remove("CARGO_PKG_NAME"))
            .expect(0, &["AC ", "Rust 2024"])
            .without("warning");
    }
}
