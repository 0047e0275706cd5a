//! The `bundle` command.

use crate::sandbox::{io_program, std_program, Said, Sandbox, SUM};

const MARKER: &str = "// Bundled by `cargo ps`. Edit the solution, not this file.\n";

const FLOOD: &str = r#"use boj::{Flood, Flow, Jump, Map, Size};
fn main() {
    boj::run(|io| {
        proconio::input! { from io.source(), n: Size, map: with Map::new(n, n, ".#") }
        Flood::new(&map, Jump::SIDES, |cell| cell == b'.').spread(itertools::chain!(map.shape().edge(), []), |_, _| Flow::Through);
    });
}
"#;

#[test]
fn a_bundle_is_the_solution_then_what_it_uses_with_credits() {
    let sandbox = Sandbox::with_problem(FLOOD);
    let phrases = [
        "using rustc 1.",
        "target/submit/p1.rs",
        "KiB): the solution 0.",
        ", boj ",
        ", proconio ",
    ];
    sandbox.ps(&["bundle", "1"]).expect(0, &phrases);
    let (code, solution) = (
        sandbox.read("target/submit/p1.rs"),
        FLOOD.replace("\r\n", "\n"),
    );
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
        assert_eq!(code.matches(credit).count(), 1, "{credit}");
    }
    for unused in [
        "fn dijkstra",
        "fn bfs",
        "struct Walk",
        "struct Components",
        "struct Picture",
        "KNIGHT",
        "fn permutations",
        "encoding_rs",
        "ignored text",
        "LineSource",
        "@tuple",
        "trait Get",
    ] {
        assert!(!code.contains(unused), "{unused}");
    }

    let elsewhere = Sandbox::with_problem(FLOOD);
    let mut from_subfolder = elsewhere.tool(&["bundle", "p1", "-o", "-"]);
    let said = Said::by(from_subfolder.current_dir(elsewhere.root.join("src/io")));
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
    let edited = sandbox.read("out/a b.rs").replace("a + b", "b + a");
    for path in ["out/a b.rs", "src/bin/p2.rs"] {
        sandbox.write(path, &edited);
        sandbox
            .ps(&["bundle", "1", "-o", path])
            .expect(2, &["not a bundle"]);
        assert_eq!(sandbox.read(path), edited);
    }
    sandbox
        .ps(&["bundle", "1", "-o", "src"])
        .expect(2, &["not a bundle"]);
}

#[test]
fn wrong_use_exits_with_2() {
    let sandbox = Sandbox::with_problem("");
    for command in ["bundle", "submit", "test", "add"] {
        sandbox
            .ps(&[command, "7"])
            .expect(2, &["no problem \"7\"", "nearest are: p1"]);
    }
    sandbox
        .ps(&["bundle"])
        .expect(2, &["Usage: cargo ps bundle"]);
    let mut tool = sandbox.tool(&["bundle", "1"]);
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

#[test]
fn a_bundle_that_reads_through_io_has_no_proconio_and_loses_nothing_at_exit() {
    let sandbox = Sandbox::with_problem(
        "fn main() { boj::run(|io| { let map = io.read_map(1, 2, \".\"); io.put_map(&map); std::process::exit(0) }) }",
    );
    let (code, program) = sandbox.compile("1");
    assert!(!code.contains("proconio"));
    assert_eq!(sandbox.feed(&program, "..").expect(0, &[]).stdout, "..\n");
}

#[test]
fn a_bundle_reads_what_a_judges_data_holds() {
    let sandbox = Sandbox::with_problem(&io_program(
        r#"let (c, word): (u8, String) = io.read();
        let lines = Vec::from_iter(std::iter::from_fn(|| io.line()));
        write!(io, "{} {} {}", a + b + i64::from(c), word.chars().count(), lines.join("|"));"#,
    ));
    let program = sandbox.compile("1").1;
    let (text, answer) = ("1 +30\n\n 4 word\na b\n\nc\n", "35 4 a b||c");
    let wide = |order: fn(u16) -> [u8; 2]| {
        "\u{FEFF}"
            .encode_utf16()
            .chain(text.encode_utf16())
            .flat_map(order)
            .collect()
    };
    let saved: [Vec<u8>; 8] = [
        text.trim_end().into(),
        text.replace("30\n", "30 \t\n").into(),
        format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        text.replacen(' ', "\t\u{3000}", 3).into(),
        format!("{}\x1A", text.trim_end()).into(),
        format!("{text}\x1A\r\n").into(),
        format!("{text}\0\0").into(),
        text.replace('w', "\u{1}").into(),
    ];
    for input in saved {
        assert_eq!(
            sandbox.feed(&program, &input).expect(0, &[]).stdout,
            answer,
            "{input:?}"
        );
    }
    let refused: [Vec<u8>; 7] = [
        b"1 2 3 a\xFFb\nc\n".into(),
        // This one ends inside a character.
        b"1 2 3 a\xEA\xB0".into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
        // What a bundle does not clean, it does not misread either.
        text.replace('4', "4\u{200B}0").into(),
        text.replace('4', "4\x000").into(),
        format!("1 2 {}", "1".repeat(26_000_000)).into(),
    ];
    for input in refused {
        sandbox
            .feed(&program, input)
            .expect(2, &["bad input: expected "]);
    }
    // Reads end inside its characters.
    let korean = format!("1 2 3 {}\n나 다", "가".repeat(50_000));
    assert_eq!(sandbox.feed(&program, korean).stdout, "6 50000 나 다");
    for bad in ["1 2", "1 2 x y", "1 2 256 y", "1 2 -0 y"] {
        let said = sandbox
            .feed(&program, bad)
            .expect(2, &["bad input: expected a number that fits u8"]);
        assert_eq!(said.stderr.lines().count(), 1);
    }
}

#[test]
fn a_bundle_reads_as_a_model_does_whatever_the_pieces() {
    let sandbox = Sandbox::with_problem(include_str!("reader_model.rs.in"));
    let program = sandbox.compile("1").1;
    assert_eq!(
        sandbox.feed(&program, "").expect(0, &[]).stdout,
        "20000 agree\n"
    );
}

#[test]
fn an_old_submission_is_a_solution_like_any_other() {
    let sandbox = Sandbox::with_problem(&io_program("io.put_line(a + b);"));
    let old = sandbox.compile("1").0;
    let edited = old.replace(
        "(a + b)",
        "(proconio::read_value!(from proconio::source::once::OnceSource::from(\"0\"), i64) + a + b)",
    );
    for source in [
        old,
        edited,
        "mod __bundled { pub mod x {} } fn main() { println!(\"3\") }".to_owned(),
    ] {
        sandbox.write("src/bin/p1.rs", source);
        sandbox
            .ps(&["test", "1"])
            .expect(0, &["AC "])
            .without("pruned");
    }
}

#[test]
fn no_file_makes_the_tool_panic() {
    let sandbox = Sandbox::new();
    let deep = format!("fn main() {{ {}{} x }}", "{".repeat(300), "}".repeat(300));
    let odd = "|use|use boj|mod|impl|trait T|#[cfg]|#[cfg(not())] mod m;|macro_rules! m|macro_rules!|use {};|\
        extern crate|use boj::{self, *}; proconio::input!(:)|#![|\u{0}|#[fastout]|use boj::*; => {}|pub|::";
    for source in odd.split('|').chain([deep.as_str()]) {
        sandbox.write("src/bin/p1.rs", source);
        sandbox
            .ps(&["bundle", "1"])
            .expect(1, &["error"])
            .without("panicked");
    }
}

#[test]
fn slips_with_input_get_a_hint() {
    let sandbox = Sandbox::with_problem("");
    for (body, phrases) in [
        (
            "proconio::input! { from io.source(), n: u8\nm: u8 }",
            ["p1.rs does not compile:", "p1.rs:4: in `input!`, a comma"],
        ),
        (
            "proconio::input! { from io.source(), m: boj::Map::new(1, 1, \".\") }",
            [
                "CE ",
                "p1.rs:3: in `input!`, a reader with arguments needs `with`",
            ],
        ),
        (
            "boj::Search::new(0..2, [0]).dijkstra(|_, _, next| next.push((1, 0.5)));",
            ["CE ", "`boj::Real(x)`"],
        ),
        (
            "proconio::input! { _c: u8 }",
            ["RE ", "p1.rs:3: this `input!` does not share"],
        ),
    ] {
        sandbox.write("src/bin/p1.rs", io_program(body));
        sandbox
            .ps(&["test", "1", "--no-checks"])
            .expect(1, &phrases);
    }
    sandbox.write("src/bin/p1.rs", io_program("proconio::input! { from io.source(), mut v: [(u8, boj::Size); 2], m: with boj::Map::new(1, 1, \".\") } 1"));
    sandbox
        .ps(&["bundle", "1"])
        .expect(1, &["mismatched"])
        .without("hint:");
}

#[test]
fn a_bundle_refuses_rows_with_blanks_from_another_source() {
    let source =
        r##"fn main() { proconio::input! { _map: with boj::Map::new(1, 1, "#").with_blanks() } }"##;
    let sandbox = Sandbox::with_problem(source);
    let program = sandbox.compile("1").1;
    sandbox
        .feed(&program, "#\n")
        .expect(101, &["need `from io.source()`"]);
}
