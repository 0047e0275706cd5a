//! What the checked build adds to a verdict, and the `run` command.

use crate::sandbox::{io_program, std_program, Said, Sandbox, SUM};

#[test]
fn a_guard_in_the_library_fails_the_case_at_the_solutions_line() {
    let sandbox = Sandbox::with_problem("");
    for (body, phrases) in [
        (
            "boj::Search::new((0..9, 0..2), [(0, 0)]).bfs(|_, _, next| next.push((0, b as usize)));",
            ["RE ", "2 is outside its space, 0..2", "the judge's build passed"],
        ),
        (
            "std::hint::black_box(boj::Grid::filled(boj::Shape::new(5, 5), 0)[boj::Shape::new(3, 3).pos(1, 1)]);",
            ["RE ", "(row 1, column 1) is outside its space, a 5 x 5 map", "with 3 columns"],
        ),
        (
            "boj::Search::new(0..=100_000, [5]).bfs(|x, _, next| next.push(2 * x));",
            ["RE ", "163840 is outside its space, 0..=100000", "the judge's build got RE"],
        ),
    ] {
        sandbox.write("src/bin/p1.rs", std_program(&format!("{body}\n{SUM}")));
        let said = sandbox.ps(&["submit", "1"]).expect(1, &phrases);
        said.expect(1, &["the checked build panicked at src/bin/p1.rs:5: ", "nothing copied"]);
    }
    sandbox.write(
        "src/bin/p1.rs",
        std_program("boj::Shape::new(1, 1).pos(0, 1);"),
    );
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["RE ", "panicked at src/bin/p1.rs:5"]);

    // A move that is not allowed may leave the space.
    let search = "boj::Search::new((1..9, 0..2), [(8, 0)]).bfs(|(n, _), _, next| next.push_if(n < 8, (n - 8, 9999)));";
    sandbox.write("src/bin/p1.rs", std_program(&format!("{search} {SUM}")));
    sandbox
        .ps(&["test", "1"])
        .expect(0, &["AC "])
        .without("warning");

    sandbox.write(
        "src/bin/p1.rs",
        std_program(&format!("debug_assert!(a > b); {SUM}")),
    );
    sandbox
        .ps(&["test", "1", "--no-checks"])
        .expect(0, &["AC "]);
}

#[test]
fn an_overflow_is_a_warning_only_where_the_answer_is_right() {
    let sandbox = Sandbox::with_problem(&std_program(r#"println!("{}", a as i32 + b as i32);"#));
    sandbox.write("samples/p1/1.in", "2000000000 2000000000");
    let overflow = "panicked at src/bin/p1.rs:5: attempt to add with overflow";
    sandbox.write("samples/p1/1.out", "4000000000");
    sandbox.ps(&["test", "1"]).expect(1, &["WA ", overflow]);
    sandbox.write("samples/p1/1.out", "-294967296");
    sandbox
        .ps(&["test", "1"])
        .expect(0, &["AC ", "warning: ", overflow, "wrapping_add"]);
}

#[test]
fn the_builds_must_agree_unless_several_answers_are_right() {
    let body = r#"if cfg!(debug_assertions) { eprintln!("trace"); println!("3.0") } else { println!("{}", a + b) }"#;
    let sandbox = Sandbox::with_problem(&std_program(body));
    sandbox.ps(&["test", "1"]).expect(
        1,
        &[
            "the checked build got WA",
            "+ 3.0",
            "the judge's build passed",
        ],
    );
    sandbox
        .ps(&["run", "1", "samples/p1/1.in"])
        .expect(1, &["printed something else"]);
    sandbox.write("samples/p1/problem.toml", "tolerance = 1e-6");
    sandbox
        .ps(&["submit", "1"])
        .expect(0, &["AC "])
        .without("trace")
        .without("warning");
}

#[test]
fn a_slow_checked_build_is_a_note() {
    let sandbox = Sandbox::with_problem(&std_program(&format!(
        "while cfg!(debug_assertions) {{}} {SUM}"
    )));
    sandbox.write("samples/p1/problem.toml", "time_limit_seconds = 0.5");
    sandbox
        .ps(&["test", "1"])
        .expect(0, &["AC ", "note: the checked build used the processor"]);
}

#[test]
fn submit_stops_if_io_and_println_may_both_write() {
    let sandbox = Sandbox::with_problem("");
    for (body, code) in [
        ("out.put(a + b);\nif a > 9 { println!() }", 1),
        ("show(out, a + b);\nif a > 9 { std::print!(\"\") }", 1),
        (
            "out.put(a + b);\nif a > 9 { show(std::io::stdout(), a) }",
            1,
        ),
        (
            "out.put(a + b);\nuse std::io::Write; std::io::stdout().flush().unwrap();",
            0,
        ),
        ("show(&mut Vec::new(), a);\nprintln!(\"{}\", a + b);", 0),
        ("out.put(a + b); // println!()\n#[cfg(test)] println!();", 0),
    ] {
        sandbox.write(
            "src/bin/p1.rs",
            format!(
                "fn main() {{ boj::run(|out| {{ let (a, b): (u8, u8) = out.read(); {body} }}) }}
            fn show(mut to: impl std::io::Write, n: u8) {{ write!(to, \"{{n}}\").unwrap() }}"
            ),
        );
        let phrases = [
            ["AC ", "Rust 2021"],
            ["p1.rs:2: `println!`", "nothing copied"],
        ];
        sandbox
            .ps(&["submit", "1", "--no-checks"])
            .expect(code, &phrases[code as usize]);
        sandbox
            .ps(&["submit", "1", "--force"])
            .expect(0, &["Rust 2021"]);
    }
}

#[test]
fn what_the_site_may_not_take_gets_a_warning_and_println_beside_io_a_hint() {
    let sandbox = Sandbox::with_problem(&io_program("io.put_line(a + b);"));
    sandbox
        .ps(&["submit", "1"])
        .expect(0, &["AC "])
        .without("warning");
    sandbox.write("samples/p1/1.in", "1 2\nextra\n");
    let said = sandbox
        .ps(&["submit", "1"])
        .expect(0, &["line 2: ignored text", "left some input unread"]);
    said.without("stderr");
    sandbox.write(
        "src/bin/p1.rs",
        io_program("io.put_line(dbg!(a + b));\n// a --> b\n// Vec<Formula>\n// i < set.len()"),
    );
    let phrases = [
        "AC ",
        "[src/bin/p1.rs:3",
        "wrote to stderr",
        "p1.rs:4: the site",
        "p1.rs:5: the site",
        "p1.rs:6: the site reportedly refuses a source with `< set`, in any letter case. Rename",
    ];
    sandbox.ps(&["submit", "1"]).expect(0, &phrases);

    sandbox.write(
        "src/bin/p1.rs",
        io_program("write!(io, \"{}\", a + b);\nprintln!(\"0\");"),
    );
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["WA ", "hint: src/bin/p1.rs:4: `println!`"]);
}

#[test]
fn run_prints_the_output_alone_on_stdout() {
    let sandbox = Sandbox::with_problem(&std_program(&format!(
        r#"eprintln!("why"); {SUM} assert!(a < 9);"#
    )));
    let said = sandbox
        .ps(&["run", "1", "samples/p1/1.in"])
        .expect(0, &["why", " ms ", " MB"]);
    assert_eq!(said.stdout, "3\n");
    sandbox.write("input", "\u{FEFF}9 1\r\n");
    let input = std::fs::File::open(sandbox.root.join("input")).unwrap();
    let said =
        Said::by(sandbox.tool(&["run", "1"]).stdin(input)).expect(1, &["RE ", "src/bin/p1.rs:5"]);
    assert_eq!(said.stdout, "10\n");
    sandbox
        .ps(&["run", "1", "gone"])
        .expect(2, &["cannot read gone"]);
}

const WRONG_INDEX: &str = "std::hint::black_box(boj::Grid::filled(boj::Shape::new(3, 3), 0)[boj::Shape::new(2, 2).pos(1, 1)]);";
const WRAP: &str = "std::hint::black_box(std::hint::black_box(2usize) + !0);";

#[test]
fn the_checked_build_is_of_the_same_text_whatever_its_time_or_path() {
    let sandbox = Sandbox::with_problem(&std_program(&format!("boj::mine(); {SUM}")));
    sandbox.write("src/lib.rs", "pub fn mine() {}");
    sandbox.ps(&["test", "1"]).expect(0, &["AC "]);
    for (file, text, phrase) in [
        (
            "src/lib.rs",
            "pub fn mine() { debug_assert!(false) }".to_owned(),
            "assertion failed",
        ),
        (
            "src/bin/p1.rs",
            std_program(&format!("debug_assert!(a > b); {SUM}")),
            "failed: a > b",
        ),
    ] {
        sandbox.write(file, text);
        let file = std::fs::File::options()
            .write(true)
            .open(sandbox.root.join(file));
        file.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        sandbox.ps(&["test", "1"]).expect(1, &["RE ", phrase]);
    }
    sandbox.write("elsewhere/p1.rs", sandbox.read("src/bin/p1.rs"));
    for path in ["../../src/bin/p1.rs", "../../elsewhere/p1.rs"] {
        let mut tool = sandbox.tool(&["test", path]);
        Said::by(tool.current_dir(sandbox.root.join("samples/p1"))).expect(1, &["RE ", "p1.rs:5"]);
    }
    sandbox.write(
        "src/bin/p1.rs",
        std_program(&format!("#[cfg(debug_assertions)] missing(); {SUM}")),
    );
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["CE ", "the checked build does not", "missing"]);
}

#[test]
fn neither_a_wrap_nor_a_thread_hides_a_check() {
    let sandbox = Sandbox::with_problem("");
    let warning = "warning: the checked build panicked at src/bin/p1.rs:5: attempt to add";
    for (body, code, phrases) in [
        (
            format!("{WRAP}\n{WRONG_INDEX}"),
            1,
            ["RE ", warning, "p1.rs:6: (row 1, column 1) is outside"],
        ),
        // This one is in another crate's code.
        (
            format!(
                "itertools::Itertools::sum1::<u8>([255u8, a as u8].into_iter());\n{WRONG_INDEX}"
            ),
            1,
            ["RE ", warning, "p1.rs:6: (row 1, column 1) is outside"],
        ),
        (
            format!("std::thread::spawn(|| {{ {WRAP} }})\n.join().unwrap();"),
            0,
            ["AC ", warning, ""],
        ),
        (
            "let _ = std::thread::spawn(|| debug_assert!(false)).join();".to_owned(),
            1,
            ["RE ", "p1.rs:5: assertion failed", ""],
        ),
    ] {
        sandbox.write("src/bin/p1.rs", std_program(&format!("{body} {SUM}")));
        sandbox.ps(&["test", "1"]).expect(code, &phrases);
    }
}

#[test]
fn debug_prints_are_shown_by_run_and_under_a_failure() {
    let sandbox = Sandbox::with_problem(&std_program(&format!(
        r#"eprintln!("always"); if cfg!(debug_assertions) {{ eprintln!("trace {{}}", a + 6); }} {SUM}"#
    )));
    let said = sandbox
        .ps(&["run", "1", "samples/p1/1.in"])
        .expect(0, &["trace 7"]);
    assert_eq!(said.stderr.matches("always").count(), 1);
    sandbox.write("samples/p1/1.out", "4");
    sandbox.ps(&["test", "1"]).expect(1, &["WA ", "trace 7"]);
}

#[test]
fn a_checked_build_that_passes_under_its_wider_limits_says_nothing_on_a_tle_or_an_mle() {
    let sandbox = Sandbox::with_problem("");
    sandbox.write(
        "samples/p1/problem.toml",
        "time_limit_seconds = 0.3\nmemory_limit_mb = 16",
    );
    for (body, verdict) in [
        ("while !cfg!(debug_assertions) {}", "TLE"),
        ("std::hint::black_box(vec![1u8; 60 << 20]);", "MLE"),
    ] {
        sandbox.write("src/bin/p1.rs", std_program(&format!("{body} {SUM}")));
        sandbox
            .ps(&["test", "1"])
            .expect(1, &[verdict])
            .without("the checked build passed");
    }
}
