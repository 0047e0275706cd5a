//! Which file, which number and which samples a command chooses.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::own_repository::{ps, repository, PACKAGE};
use crate::pages::PAGE;
use crate::sandbox::{std_program, Said, Sandbox, SUM};

const MAIN: &str = "fn main() {}";

/// The file, the number and the folder that `test` names, as if it ran in the root. It stops
/// before it compiles, since there is no such sample.
#[track_caller]
fn choice(sandbox: &Sandbox, folder: &str, typed: &[&str]) -> String {
    let args = [&["test", "--sample", "absent"], typed].concat();
    let said = ps(sandbox, folder, &args).expect(2, &["has no sample"]);
    let line = said.stderr.lines().find(|line| line.contains("samples in"));
    let (file, rest) = line.unwrap().split_once(": ").unwrap();
    let (number, samples) = rest.split_once(", samples in ").unwrap();
    let from_root = |path: &str| {
        let whole = sandbox.root.join(folder).join(path);
        let inside = whole.strip_prefix(&sandbox.root).unwrap();
        inside.display().to_string().replace('\\', "/")
    };
    format!("{} | {number} | {}", from_root(file), from_root(samples))
}

/// Adds a sample with the input `2 2` and this answer.
fn add(sandbox: &Sandbox, folder: &str, typed: &str, answer: &str) -> Said {
    sandbox.write("in.txt", "2 2");
    sandbox.write("out.txt", answer);
    let [input, output] = ["in.txt", "out.txt"].map(|name| sandbox.root.join(name));
    let [input, output] = [input.to_str().unwrap(), output.to_str().unwrap()];
    ps(
        sandbox,
        folder,
        &["add", typed, "--in", input, "--out", output],
    )
}

fn with_page(sandbox: &Sandbox, number: &str) {
    sandbox.write("page", PAGE.replace("77", number));
}

#[test]
fn a_file_has_one_number_and_one_folder_however_it_is_named_and_wherever_the_solver_stands() {
    // `#` stands for a problem's number.
    let numbered = [
        "#.rs",
        "Gold/#. title/title.rs",
        "2025/q#.rs",
        "old/# - 6174.rs",
        "#/a.rs",
        "#/src/main.rs",
        "rust/src/bin/boj#.rs",
    ];
    let unnumbered = [
        "a.rs",
        "abc300/a.rs",
        "abc300.a.rs",
        "plus/src/main.rs",
        "minus/src/main.rs",
        "cf/1607A.rs",
        "rust/src/bin/a.rs",
        "rust/a.rs",
    ];
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let sandbox = repository(&[("rust/Cargo.toml", PACKAGE), ("empty/notes.md", "")]);
        let mut files: Vec<(String, Option<u32>)> = Vec::new();
        for (form, number) in numbered.iter().zip(3001..) {
            files.push((form.replace('#', &number.to_string()), Some(number)));
        }
        files.extend(unnumbered.map(|path| (path.to_owned(), None)));
        let mut folders = vec!["", "empty", "samples/p1000"];
        for (path, _) in &files {
            sandbox.write(path, MAIN);
            folders.extend(path.rsplit_once('/').map(|(folder, _)| folder));
            match path.strip_suffix("src/main.rs") {
                Some(package) if rng.bool() => {
                    sandbox.write(&format!("{package}Cargo.toml"), PACKAGE)
                }
                _ => {}
            }
        }

        let mut samples_folders = BTreeSet::new();
        for (path, number) in &files {
            if rng.bool() {
                add(
                    &sandbox,
                    rng.choice(&folders).unwrap(),
                    sandbox.root.join(path).to_str().unwrap(),
                    "4",
                )
                .expect(0, &[]);
            }
            let expected = choice(&sandbox, "", &[path]);
            let shown = number.map_or("no number".to_owned(), |n| format!("problem {n}"));
            assert!(
                expected.starts_with(&format!("{path} | {shown} | ")),
                "{expected}"
            );
            assert!(
                samples_folders.insert(expected.rsplit(" | ").next().unwrap().to_owned()),
                "{expected}"
            );
            for _ in 0..3 {
                let folder = rng.choice(&folders).unwrap();
                let depth = std::path::Path::new(folder).iter().count();
                let mut names = vec![
                    "../".repeat(depth) + path,
                    sandbox.root.join(path).display().to_string(),
                ];
                if let Some(number) = number {
                    names.push(number.to_string());
                    names.push(format!("p{number}"));
                    names.push(format!("https://acmicpc.net/problem/{number}"));
                }
                let typed = rng.choice(names).unwrap();
                assert_eq!(
                    choice(&sandbox, folder, &[&typed]),
                    expected,
                    "seed {seed}: {typed} in {folder:?}"
                );
            }
        }
    }
}

#[test]
fn new_writes_only_into_what_is_the_problems() {
    let sandbox = repository(&[
        ("Cargo.toml", PACKAGE),
        ("src/bin/ucpc2023_a.rs", MAIN),
        ("samples/ucpc2023_a/problem.toml", "memory_limit_mb = 1024"),
        ("old/9047 - 6174.rs", MAIN),
        ("leetcode/1480.rs", MAIN),
    ]);
    with_page(&sandbox, "2023");
    ps(&sandbox, "", &["new", "--page", "page"])
        .expect(0, &["created src/bin/p2023.rs", "samples/p2023/1.in"]);
    assert_eq!(
        sandbox.read("samples/ucpc2023_a/problem.toml"),
        "memory_limit_mb = 1024"
    );
    assert!(!sandbox.has("samples/ucpc2023_a/1.in"));

    ps(&sandbox, "", &["submit", "6174"]).expect(2, &["no problem \"6174\""]);
    ps(&sandbox, "", &["new", "6174"]).expect(0, &["created src/bin/p6174.rs"]);

    ps(&sandbox, "", &["new", "1480"]).expect(2, &["leetcode/1480.rs exists", "`.ignore`"]);
    sandbox.write(".ignore", "leetcode");
    ps(&sandbox, "", &["new", "1480"]).expect(0, &["created src/bin/p1480.rs"]);
}

#[test]
fn new_uses_the_folder_that_exists() {
    let sandbox = repository(&[("samples/1001/1.in", "")]);
    ps(&sandbox, "", &["new", "1001"]).expect(0, &["created samples/1001/problem.toml"]);
    assert!(!sandbox.has("samples/p1001"));
    ps(&sandbox, "", &["new", "p1001_v2"]).expect(0, &["kept samples/1001/problem.toml"]);
    assert_eq!(
        choice(&sandbox, "", &["p1001_v2"]),
        "p1001_v2.rs | problem 1001 | samples/1001"
    );
}

#[test]
fn only_the_flag_gives_a_number_to_a_file_in_a_years_folder() {
    let sandbox = repository(&[("2025/plus.rs", MAIN), ("2025/minus.rs", MAIN)]);
    assert_eq!(
        choice(&sandbox, "", &["2025/plus.rs"]),
        "2025/plus.rs | no number | samples/2025.plus"
    );
    assert_eq!(
        choice(&sandbox, "2025", &["plus", "--problem", "1001"]),
        "2025/plus.rs | problem 1001 | samples/p1001"
    );
    ps(&sandbox, "", &["test", "16931"])
        .expect(2, &["has a problem's number in its path", "--problem"]);
}

#[test]
fn a_counterexample_counts_wherever_it_was_added() {
    let sandbox = repository(&[
        ("1000/Cargo.toml", &PACKAGE.replace("mine", "boj1000")),
        ("1000/src/main.rs", &std_program(SUM)),
    ]);
    add(&sandbox, "1000", "1000", "5").expect(0, &["samples/p1000/2.in"]);
    ps(&sandbox, "", &["submit", "1000"]).expect(
        1,
        &[
            "1000/src/main.rs: problem 1000, samples in samples/p1000",
            "WA ",
        ],
    );
    // An earlier release made this second folder.
    sandbox.write("1000/samples/boj1000/1.in", "");
    for folder in ["", "1000"] {
        ps(&sandbox, folder, &["submit", "1000"]).expect(2, &["samples/boj1000", "samples/p1000"]);
    }
}

#[test]
fn a_folder_with_a_files_bare_name_needs_that_file_to_be_the_only_one() {
    let sandbox = repository(&[("abc300/a.rs", MAIN), ("samples/a/1.in", "")]);
    assert_eq!(
        choice(&sandbox, "", &["a"]),
        "abc300/a.rs | no number | samples/a"
    );
    sandbox.write("1000/a.rs", MAIN);
    assert_eq!(
        choice(&sandbox, "", &["1000"]),
        "1000/a.rs | problem 1000 | samples/p1000"
    );
    assert_eq!(
        choice(&sandbox, "abc300", &["a.rs"]),
        "abc300/a.rs | no number | samples/abc300.a"
    );
    add(&sandbox, "", "abc300/a.rs", "4").expect(0, &["note: samples/a is not used"]);
}

#[test]
fn the_numbers_folder_wins_over_one_with_the_files_bare_name() {
    let sandbox = repository(&[("1000/sum.rs", MAIN), ("samples/sum/1.in", "")]);
    assert_eq!(
        choice(&sandbox, "", &["1000"]),
        "1000/sum.rs | problem 1000 | samples/p1000"
    );
}

#[test]
fn a_repository_of_one_problem_finds_the_samples_above_it() {
    let sandbox = Sandbox::empty();
    for path in ["p1000/.git/HEAD", "p1000/main.rs", "samples/p1000/1.in"] {
        sandbox.write(path, MAIN);
    }
    assert_eq!(
        choice(&sandbox, "p1000", &["1000"]),
        "p1000/main.rs | problem 1000 | samples/p1000"
    );
}

#[test]
fn the_flag_alone_means_the_only_program() {
    let loose = repository(&[("1000.rs", MAIN), ("main.rs", MAIN)]);
    ps(&loose, "", &["submit", "--problem", "1001"]).expect(2, &["which file is meant?"]);

    let package = repository(&[("Cargo.toml", PACKAGE), ("src/main.rs", MAIN)]);
    with_page(&package, "1001");
    ps(
        &package,
        "",
        &["new", "--problem", "1001", "--page", "page"],
    )
    .expect(0, &["kept src/main.rs", "created samples/p1001/1.in"]);
    assert!(!package.has("src/bin"));
}

#[test]
fn two_solutions_of_one_problem_share_samples_and_only_problems_with_samples_are_built() {
    let sandbox = repository(&[
        ("17409 - A.rs", &std_program(SUM)),
        ("17409 - B.rs", MAIN),
        ("1001.rs", "fn main( {"),
        ("1002.rs", MAIN),
        ("samples/p1002/checker.rs", "does not compile"),
    ]);
    add(&sandbox, "", "17409", "4").expect(0, &["created samples/p17409/1.in"]);
    ps(&sandbox, "", &["test"])
        .expect(
            1,
            &["failed: '17409 - B.rs'\n", "2 solutions have no samples"],
        )
        .without("1001")
        .without("1002");
    ps(&sandbox, "", &["test", "1002"])
        .expect(1, &["no samples"])
        .without("checker");
    sandbox.write("17409 - B.rs", std_program(SUM));
    ps(&sandbox, "", &["test"]).expect(0, &["total: 2 of 2"]);
}

#[test]
fn a_gitignore_above_the_repository_hides_nothing() {
    let sandbox = repository(&[("1000.rs", MAIN), ("../.gitignore", "*")]);
    assert_eq!(
        choice(&sandbox, "", &["1000"]),
        "1000.rs | problem 1000 | samples/p1000"
    );
}

#[test]
#[ignore = "needs git"]
fn answers_reach_a_clone_although_the_repository_ignores_them() {
    let sandbox = Sandbox::empty();
    sandbox.write("1000.rs", std_program(SUM));
    sandbox.write(".gitignore", "*.out\n*.in");
    let git =
        |line: &str| Said::by(sandbox.command("git", &[]).args(line.split(' '))).expect(0, &[]);
    git("init");
    add(&sandbox, "", "1000", "4").expect(0, &[]);
    git("add .");
    git("-c user.name=test -c user.email= -c commit.gpgsign=false commit -m test");
    git("clone . ../clone");
    ps(&sandbox, "../clone", &["test"]).expect(0, &["AC "]);
}

#[test]
fn a_manifest_that_cargo_refuses_does_not_stop_a_file_on_std_alone() {
    let sandbox = repository(&[
        ("Cargo.toml", PACKAGE),
        ("solve/1000.rs", &std_program(SUM)),
    ]);
    let said = ps(&sandbox, "", &["test", "1000"]).expect(0, &["AC ", "no targets"]);
    assert_eq!(said.stderr.matches("Cargo.toml is not used").count(), 1);
}

#[cfg(unix)]
#[test]
fn a_binary_that_is_a_link_to_another_keeps_its_own_number() {
    let sandbox = repository(&[("Cargo.toml", PACKAGE), ("src/bin/p1000.rs", MAIN)]);
    std::os::unix::fs::symlink("p1000.rs", sandbox.root.join("src/bin/p1001.rs")).unwrap();
    for number in ["1000", "1001"] {
        let file = format!("src/bin/p{number}.rs");
        let expected = format!("{file} | problem {number} | samples/p{number}");
        assert_eq!(choice(&sandbox, "", &[number]), expected);
        assert_eq!(choice(&sandbox, "", &[&file]), expected);
    }
}
