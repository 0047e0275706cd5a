//! The `bundle` command, and the bundles of the real solutions.

use std::fs::File;
use std::process::Command;

use judge::settings::Settings;
use judge::verdict::{judge, Verdict};

use crate::sandbox::{std_program, Said, Sandbox, SUM};

const MARKER: &str = "// Bundled by `cargo ps`. Edit the solution, not this file.\n";

#[test]
fn every_solution_passes_its_samples_under_bare_rustc() {
    let sandbox = Sandbox::new();
    let entries = judge::samples::visible_entries(&sandbox.root.join("src/bin")).unwrap();
    assert!(!entries.is_empty());
    for problem in entries.iter().map(|entry| entry.trim_end_matches(".rs")) {
        let (code, program) = sandbox.compile(problem);
        if ["p9328", "p27453", "p1445"].contains(&problem) {
            assert!(code.len() <= 64 << 10, "{problem}: {} bytes", code.len());
        }
        let folder = sandbox.root.join("samples").join(problem);
        for sample in judge::samples::list(&folder).unwrap() {
            let case = sample.load().unwrap();
            sandbox.write("input", &case.input);
            let input = File::open(sandbox.root.join("input")).unwrap();
            let said = Said::by(Command::new(&program).stdin(input)).expect(0, &[]);
            let judged = judge(
                &Settings::load(&folder).unwrap(),
                &case,
                said.stdout.as_bytes(),
            );
            assert_eq!(
                judged.unwrap().verdict,
                Verdict::Accepted,
                "{problem}/{}",
                sample.name
            );
        }
    }
}

#[test]
fn a_bundle_is_the_solution_then_what_it_uses_with_credits() {
    let sandbox = Sandbox::new();
    sandbox
        .ps(&["bundle", "9328"])
        .expect(0, &["using rustc 1.", "target/submit/p9328.rs"]);
    let code = sandbox.read("target/submit/p9328.rs");
    let solution = sandbox.read("src/bin/p9328.rs").replace("\r\n", "\n");
    assert!(code
        .replace("crate::__bundled::", "")
        .starts_with(&solution));
    assert!(code.ends_with(MARKER));
    for credit in [
        "// proconio 0.6",
        "// itertools 0.16",
        "Authors: bluss",
        "Copyright 2019 statiolake",
        "Permission is hereby granted",
    ] {
        assert!(code.contains(credit), "{credit}");
    }
    for unused in [
        "fn dijkstra",
        "fn bfs",
        "struct Walk",
        "struct Components",
        "struct Picture",
        "KNIGHT",
        "fn permutations",
    ] {
        assert!(!code.contains(unused), "{unused}");
    }

    let elsewhere = Sandbox::new();
    let mut from_subfolder = elsewhere.tool(&["bundle", "p9328", "-o", "-"]);
    let said = Said::by(from_subfolder.current_dir(elsewhere.root.join("xtask/src")));
    assert_eq!(said.stdout, code);
}

#[test]
fn a_solution_on_std_alone_gains_only_the_marker() {
    let source = format!(
        "// 합\n#[cfg(test)]\nuse itertools as _;\n{}",
        std_program(SUM)
    );
    let plain = format!("#![forbid(unsafe_code)]\n{}", std_program(SUM));
    assert_eq!(Sandbox::with_problem(&plain).compile("1").0, plain + MARKER);
    assert!(!Sandbox::with_problem(&source)
        .compile("1")
        .0
        .contains("mod __bundled"));
}

#[test]
fn only_bundles_are_overwritten() {
    let sandbox = Sandbox::with_problem(&std_program(SUM));
    for _ in 0..2 {
        sandbox
            .ps(&["bundle", "1", "-o", "out/a b.rs"])
            .expect(0, &["wrote out/a b.rs"]);
    }
    for content in [
        "mine".to_owned(),
        String::new(),
        format!("{MARKER}fn mine() {{}}"),
    ] {
        sandbox.write("target/submit/p1.rs", &content);
        sandbox.ps(&["bundle", "1"]).expect(2, &["not a bundle"]);
        assert_eq!(sandbox.read("target/submit/p1.rs"), content);
    }
    sandbox
        .ps(&["bundle", "1", "-o", "src"])
        .expect(2, &["not a bundle"]);
}

#[test]
fn wrong_use_exits_with_2() {
    let sandbox = Sandbox::new();
    for command in ["bundle", "submit", "test", "add"] {
        sandbox
            .ps(&[command, "7"])
            .expect(2, &["no problem \"7\"", "p1445", "p9328", "p27453"]);
    }
    sandbox
        .ps(&["bundle"])
        .expect(2, &["Usage: cargo ps bundle"]);
    let mut tool = sandbox.tool(&["bundle", "9328"]);
    Said::by(tool.env("BOJ_RUSTC", "no-such-rustc")).expect(2, &["BOJ_RUSTC", "no-such-rustc"]);
}

#[test]
fn mistakes_are_reported_in_their_own_files_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "src/bin/p1/main.rs",
        "mod part;\n\nfn main() {\n    let _: u8 = part::f();\n}\n",
    );
    for (part, places) in [
        (
            "\npub fn f() -> bool {\n    1\n}\n",
            &[
                "src/bin/p1/part.rs:3",
                "src/bin/p1/main.rs:4",
                "\n4 |     let _: u8",
            ][..],
        ),
        (
            "pub fn f() -> u8 {\n    let = 1;\n}\n",
            &["src/bin/p1/part.rs:2"],
        ),
        (
            "pub fn f() -> u8 {\n    proconio::input! { v: [u8; -1.5] }\n    1\n}\n",
            &["--> src/bin/p1/part.rs:2"],
        ),
        (
            "\n\npub fn f() -> u8 {\n",
            &["src/bin/p1/part.rs:3", "unmatched"],
        ),
        (
            "\nmod missing;\npub fn f() -> u8 { 1 }\n",
            &["src/bin/p1/part.rs:2", "missing"],
        ),
        ("#[path = \"part.rs\"]\nmod again;\n", &["includes itself"]),
        (
            "pub fn f() -> u8 {\n    include!(\"../../../one\")\n}\n",
            &["`include!` at src/bin/p1/part.rs:2"],
        ),
    ] {
        sandbox.write("src/bin/p1/part.rs", part);
        sandbox.ps(&["bundle", "1"]).expect(1, places);
        assert!(!sandbox.has("target/submit/p1.rs"));
    }
}

#[test]
fn a_bundle_past_the_source_limit_is_refused() {
    let sandbox = Sandbox::with_problem(&format!("//{}\nfn main() {{}}", "x".repeat(512 << 10)));
    sandbox.ps(&["bundle", "1"]).expect(1, &["at most 512 KiB"]);
}
