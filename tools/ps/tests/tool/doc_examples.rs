//! Every documentation example of itertools and proconio, read from Cargo's copy of them.
//! Takes minutes: `cargo test -p boj-ps --profile ps doc_examples -- --ignored --nocapture`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::thread;

use crate::sandbox::{Said, Sandbox};

struct Example {
    place: String,
    /// What follows the opening fence, such as `no_run`.
    flags: String,
    code: String,
}

fn examples_in(path: &Path, examples: &mut Vec<Example>) {
    if path.is_dir() {
        for name in judge::folder::visible_entries(path).unwrap() {
            examples_in(&path.join(name), examples);
        }
        return;
    }
    let mut open: Option<Example> = None;
    for (number, line) in fs::read_to_string(path).unwrap().lines().enumerate() {
        let line = line.trim_start();
        let Some(line) = line.strip_prefix("///").or(line.strip_prefix("//!")) else {
            // A block may also end with its comment.
            examples.extend(open.take());
            continue;
        };
        let line = line.strip_prefix(' ').unwrap_or(line);
        match (line.trim_start().strip_prefix("```"), &mut open) {
            (Some(_), Some(_)) => examples.extend(open.take()),
            (Some(flags), None) => {
                let place = format!("{}:{}", path.display(), number + 1);
                open = Some(Example {
                    place,
                    flags: flags.into(),
                    code: String::new(),
                });
            }
            (None, Some(example)) => {
                let hidden = line.trim_start().strip_prefix("# ");
                example.code += hidden.unwrap_or(if line.trim() == "#" { "" } else { line });
                example.code += "\n";
            }
            (None, None) => {}
        }
    }
}

/// As rustdoc makes a program of it.
fn program(code: &str) -> String {
    if code.contains("fn main") {
        return code.to_owned();
    }
    let is_header = |line: &&str| line.contains("extern crate") || line.starts_with("#!");
    let (header, body): (Vec<&str>, Vec<&str>) = code.lines().partition(is_header);
    format!(
        "{}\nfn main() {{\n{}\n}}\n",
        header.join("\n"),
        body.join("\n")
    )
}

fn passes(sandbox: &Sandbox, example: &Example) -> bool {
    sandbox.write("src/bin/p1.rs", program(&example.code));
    let check = || {
        let must_panic = example.flags.contains("should_panic");
        // As under rustdoc: one example relies on an overflow.
        let executable = sandbox.compile_with("1", &["-Coverflow-checks"]).1;
        if !example.flags.contains("no_run") {
            let code = if must_panic { 101 } else { 0 };
            Said::by(Command::new(executable).stdin(Stdio::null())).expect(code, &[]);
        }
    };
    std::panic::catch_unwind(check).is_ok()
}

#[test]
#[ignore = "takes minutes"]
fn all_pass_in_edition_2021() {
    all_bundle_compile_and_run_when_pruned(|_| {});
}

#[test]
#[ignore = "takes minutes"]
fn all_pass_in_edition_2024() {
    all_bundle_compile_and_run_when_pruned(Sandbox::use_edition_2024);
}

fn all_bundle_compile_and_run_when_pruned(prepare: fn(&Sandbox)) {
    let metadata = cargo_metadata::MetadataCommand::new()
        .current_dir("..")
        .exec()
        .unwrap();
    let library = metadata.workspace_default_packages()[0];
    let mut examples = Vec::new();
    for dependency in &library.dependencies {
        if ["itertools", "proconio"].contains(&dependency.name.as_str()) {
            let mut packages = metadata.packages.iter();
            let package =
                packages.find(|p| *p.name == dependency.name && dependency.req.matches(&p.version));
            let sources = package.unwrap().manifest_path.with_file_name("src");
            examples_in(sources.as_std_path(), &mut examples);
        }
    }
    let blocks = examples.len();
    examples.retain(|example| {
        let mut flags = example.flags.split(',').map(str::trim);
        flags.all(|flag| ["", "rust", "no_run", "should_panic"].contains(&flag))
    });
    let programs = examples.len();
    examples.retain(|example| !example.code.contains("feature = \"derive\""));
    let total = examples.len();
    println!(
        "{blocks} code blocks: {programs} programs, {total} without proconio's derive feature"
    );
    assert!(total > 200);

    let (todo, failed) = (Mutex::new(examples), Mutex::new(Vec::new()));
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                let sandbox = Sandbox::new();
                prepare(&sandbox);
                let next = || todo.lock().unwrap().pop();
                while let Some(example) = next() {
                    if !passes(&sandbox, &example) {
                        println!("failed: {}", example.place);
                        failed.lock().unwrap().push(example.place);
                    }
                }
            });
        }
    });
    let failed = failed.into_inner().unwrap();
    println!("{} of {total} examples passed", total - failed.len());
    assert!(failed.is_empty(), "{failed:#?}");
}
