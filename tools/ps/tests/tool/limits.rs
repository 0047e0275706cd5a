//! The inputs that `stress` makes from a validator.
#![cfg(unix)]

use crate::languages::has_languages;
use crate::own_repository::{ps, repository};
use crate::sandbox::{Said, Sandbox};

/// As much of testlib as these validators use. A pattern is one class without ranges, and a length.
const TESTLIB: &str = r#"#ifndef _TESTLIB_H_
#define _TESTLIB_H_
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
inline void ensuref(bool holds, const char*) { if (!holds) std::exit(3); }
inline void registerValidation(int, char**) {}
struct {
    int readInt(int low, int high, const char*) { int n; ensuref(scanf("%d", &n) == 1 && low <= n && n <= high, ""); return n; }
    void readInts(int count, int low, int high, const char*) { for (int i = 0; i < count; i++) { if (i) readSpace(); readInt(low, high, ""); } }
    std::string readToken(const char* pattern, const char*) {
        char letters[99], word[9999];
        size_t least = 1, most = 9998;
        ensuref(sscanf(pattern, "[%98[^]]]{%zu,%zu}", letters, &least, &most) > 0, "");
        ensuref(scanf(("%9998[" + std::string(letters) + (letters[0] == '^' ? "\n]" : "]")).c_str(), word) == 1, "");
        ensuref(least <= std::string(word).size() && std::string(word).size() <= most, "");
        return word;
    }
    std::string readLine(const char* pattern, const char*) { std::string line = readToken(pattern, ""); readEoln(); return line; }
    bool eof() { return ungetc(getchar(), stdin) == EOF; }
    void readSpace() { ensuref(getchar() == ' ', ""); }
    void readEoln() { ensuref(getchar() == '\n', ""); }
    void readEof() { ensuref(getchar() == EOF, ""); }
} inf;
#endif"#;

const LIST: &str = r#"int n = inf.readInt(1, 20000, "N"); inf.readEoln();
    inf.readInts(n, 1, 1000000, "a"); inf.readEoln();"#;

/// `body` has the tokens as `words`, and those that are numbers as `v`.
fn program(body: &str) -> String {
    format!(
        "#![allow(unused)]\nfn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let words = Vec::from_iter(text.split_whitespace());
        let v: Vec<i64> = words.iter().flat_map(|word| word.parse()).collect(); {body} }}"
    )
}

fn with_validator(reads: &str, body: &str) -> Option<Sandbox> {
    if !has_languages() {
        return None;
    }
    let validator = format!(
        "#include \"testlib.h\"\nint main(int argc, char** argv) {{ registerValidation(argc, argv);\n{reads}\ninf.readEof(); }}"
    );
    let sandbox = repository(&[
        ("1000.rs", &program(body)),
        ("samples/testlib.h", TESTLIB),
        ("samples/p1000/validator.cpp", &validator),
    ]);
    for name in ["1.in", "1.out"] {
        std::fs::remove_file(sandbox.root.join("samples/p1000").join(name)).unwrap();
    }
    Some(sandbox)
}

/// The checked build would only run each input a second time.
fn stress(sandbox: &Sandbox, flags: &[&str]) -> Said {
    ps(
        sandbox,
        "",
        &[&["stress", "1000", "--runs", "5", "--no-checks"], flags].concat(),
    )
}

#[test]
fn a_validator_alone_reaches_the_limits_and_a_failure_is_shrunk() {
    let sum = r#"println!("{}", v[1..].iter().sum::<i64>());"#;
    let Some(sandbox) = with_validator(LIST, sum) else {
        return;
    };
    sandbox.write("samples/p1000/ref.rs", program(sum));
    stress(&sandbox, &[]).expect(
        0,
        &[
            "at the limits",
            "up to N = 20000\n",
            "no difference from ref.rs\n",
        ],
    );
    stress(&sandbox, &["--max-size", "50"])
        .expect(0, &["but the inputs came only to N = 50 of 20000\n"])
        .without("at the limits");

    // Once the shortest failure is dismissed, the shrinking of another must not end there.
    let wrong = "+ i64::from(v[0] > 500 && v[1] > 9 || v[..] == [1, 1])";
    sandbox.replace("1000.rs", "sum::<i64>()", &format!("sum::<i64>() {wrong}"));
    stress(&sandbox, &[]).expect(1, &["fails: WA"]);
    assert_eq!(sandbox.read("samples/p1000/found-1.in"), "1\n1\n");
    sandbox.replace(
        "1000.rs",
        "v[0] > 500 && v[1] > 9",
        "v[1..].iter().any(|&a| a > 900_000)",
    );
    sandbox.write(
        "samples/p1000/singlegen.py",
        "print(3000)\nprint(*range(999999, 996999, -1))",
    );
    stress(
        &sandbox,
        &["--dismiss", "--gen", "python3 samples/p1000/singlegen.py"],
    )
    .expect(1, &["shrunk from 21.0"]);
    assert!(sandbox.read("samples/p1000/found-2.in").starts_with("1\n9"));
}

#[test]
fn the_hunt_finds_a_shape_and_a_clean_run_keeps_its_slowest_input() {
    let Some(sandbox) = with_validator(LIST, "print!(\"0\");") else {
        return;
    };
    let hunt = |runs: &str| {
        ps(
            &sandbox,
            "",
            &["stress", "1000", "--runs", runs, "--no-checks"],
        )
    };
    let said = hunt("50").expect(
        0,
        &["% of the limit. To run it:", "all have the answer 0\n"],
    );
    let command = said
        .stdout
        .lines()
        .find(|line| line.ends_with("p1000-slowest.in"));
    ps(
        &sandbox,
        "",
        &["run", "1000", command.unwrap().rsplit(' ').next().unwrap()],
    )
    .expect(0, &[]);

    let fails_on_two_runs = "assert!(v[0] < 5000 || v[1..].chunk_by(|a, b| a == b).count() != 2);";
    sandbox.write("1000.rs", program(fails_on_two_runs));
    hunt("100000").expect(1, &["fails: RE"]);
}

#[test]
fn the_header_spells_lines_and_has_one_end_for_each_position() {
    let lines = r#"
        #include "most.h"
        int lines = 0;
        while (!inf.eof()) {
            ensuref(!inf.eof() && ++lines <= MOST, "");
            inf.readLine("[ab c]{2,7}", "line");
        }"#;
    let Some(sandbox) = with_validator(lines, "") else {
        return;
    };
    sandbox.write("samples/p1000/most.h", "const int MOST = 3e2;");
    stress(&sandbox, &[]).expect(0, &["at the limits", "up to records = 300, |line| = 7\n"]);
}

#[test]
fn the_header_has_the_rarer_parts_of_testlib() {
    if !has_languages() {
        return;
    }
    let sandbox = Sandbox::empty();
    sandbox.write("backwards.h", inputs::HEADER);
    let validator = r#"int main() {
            inf.setTestCase(1);
            inf.skipBlanks();
            inf.readUnsignedLong(7, 7, format("n%d", 1));
            inf.readSpace();
            inf.readTokens(2, "(ab|ab)x{2}", "words");
            ensure(inf.curChar() == inf.readChar());
            ensure(inf.eoln());
        }"#;
    sandbox.write("validator.cpp", validator);
    let compile = "${CXX:-c++} -std=c++14 -include backwards.h validator.cpp -o validator";
    Said::by(&mut sandbox.command("sh", &["-c", compile])).expect(0, &[]);
    let validator = inputs::Compiled(|stdin: &[u8]| {
        let said = sandbox.feed(&sandbox.root.join("validator"), stdin);
        Some(inputs::Output {
            stdout: said.stdout.into(),
            stderr: said.stderr.into(),
        })
    });
    let options = inputs::Options {
        seed: 1,
        max_size: None,
        guessed_limit: None,
    };
    let mut maker = inputs::Maker::new(&validator, &[b"7 abxx abxx!\n".into()], &options).unwrap();
    let text = maker.growing().next().unwrap().text;
    assert!(
        text.starts_with(b"7 abxx abxx") && text.ends_with(b"\n"),
        "{text:?}"
    );
}

#[test]
fn a_sample_teaches_the_letters_the_widths_and_the_last_line() {
    let mazes = r##"for (;;) {
            int h = inf.readInt(0, 40, "h"); inf.readSpace();
            int w = inf.readInt(0, 70, "w"); inf.readEoln();
            if (h == 0 && w == 0) break;
            std::string all;
            for (int row = 0; row < h; row++) { all += inf.readToken("[^ ]+", "row"); inf.readEoln(); }
            ensuref(int(all.size()) == h * w && all.find_first_not_of("S.#") == all.npos, "letters");
            ensuref(all.find('S') != all.npos && all.find('S') == all.rfind('S'), "one start");
        }"##;
    let Some(sandbox) = with_validator(mazes, "") else {
        return;
    };
    sandbox.write("samples/p1000/1.in", "2 4\n#S.#\n..#.\n0 0\n");
    stress(&sandbox, &[]).expect(0, &["at the limits", "h = 40", "w = 70"]);
}

#[test]
fn a_map_with_one_start_comes_full_of_each_kind_of_cell() {
    let map = r##"int n = inf.readInt(1, 60, "N"); inf.readEoln();
        std::string all;
        for (int row = 0; row < n; row++) { all += inf.readToken("[.#*S]{1,60}", "row"); inf.readEoln(); }
        ensuref(int(all.size()) == n * n, "widths");
        ensuref(all.find('S') != all.npos && all.find('S') == all.rfind('S'), "one start");"##;
    let fails_on_a_mix =
        r##"assert!(['.', '#', '*'].iter().any(|&cell| text.matches(cell).count() < 1000));"##;
    let Some(sandbox) = with_validator(map, fails_on_a_mix) else {
        return;
    };
    sandbox.write("samples/p1000/1.in", "4\n#S..\n..#.\n*#..\n**.#\n");
    stress(&sandbox, &[]).expect(1, &["(N = 60)", "fails: RE"]);
}

#[test]
fn the_ending_says_when_no_input_could_be_made() {
    for (reads, phrase) in [
        (
            r#"for (;;) { inf.readInt(1, 9, "N"); inf.readEoln(); }"#,
            "no legal input could be made",
        ),
        (
            r#"for (;;) { static volatile int n; n = 1; }"#,
            "was cut off",
        ),
    ] {
        let Some(sandbox) = with_validator(reads, "") else {
            return;
        };
        let mut tool = sandbox.command(env!("CARGO_BIN_EXE_boj-ps"), &["stress", "1000"]);
        Said::by(tool.env("BOJ_HELPER_SECONDS", "1"))
            .expect(2, &[phrase, "no input could be made: no verdict"]);
    }
}

#[test]
fn what_the_real_validator_rejects_does_not_count() {
    let Some(sandbox) = with_validator(LIST, "assert!(v[0] <= 100);") else {
        return;
    };
    sandbox.replace(
        "samples/testlib.h",
        "n <= high",
        "n <= high && (high > 20000 || n <= 100)",
    );
    stress(&sandbox, &[])
        .expect(0, &["rejected by the validator", "N = 100 of 20000"])
        .without("at the limits");
}

#[test]
fn an_input_proves_nothing_if_a_compiled_reference_is_over_the_limit_too() {
    let greedy = program("if v[0] > 10000 { std::hint::black_box(vec![1u8; 40 << 20]); }");
    let validator = format!("#include \"testlib.h\"\nint main() {{ {LIST} }}");
    let files = [
        ("validator.cpp", validator.as_str()),
        ("correct.rs", &greedy),
        ("metadata.yaml", "memoryLimitMb: 16\ntimeLimitMs: 300"),
    ];
    let Some(sandbox) = crate::collection::fetched("", &[]) else {
        return;
    };
    let collection = crate::collection::collection(&files);
    collection.write("third_party/testlib/testlib.h", TESTLIB);
    crate::collection::fetch(&sandbox, &collection);
    sandbox.write("1000.rs", &greedy);
    std::fs::remove_dir_all(sandbox.root.join("samples/p1000")).unwrap();
    stress(&sandbox, &[]).expect(0, &["at the limits were too hard for the reference too"]);
    // The reference is over the limit of memory, which is no excuse for a time-out.
    sandbox.write(
        "1000.rs",
        program("while v[0] > 10000 { std::hint::black_box(0); }"),
    );
    stress(&sandbox, &[]).expect(1, &["(N = 20000)", "correct.rs  takes", "fails: TLE"]);
}

#[test]
fn a_count_of_cases_that_the_collection_has_guessed_gives_no_time_out() {
    let cases = LIST.replace("20000, \"N\"", "100000, \"T\"");
    let validator = format!("#include \"testlib.h\"\nint main() {{ {cases} }}");
    let Some(sandbox) = crate::collection::fetched("", &[]) else {
        return;
    };
    let collection = crate::collection::collection(&[
        ("validator.cpp", &validator),
        ("metadata.yaml", "memoryLimitMb: 16"),
    ]);
    collection.write("third_party/testlib/testlib.h", TESTLIB);
    crate::collection::fetch(&sandbox, &collection);
    let greedy =
        "assert!(v[0] <= 100); if v[0] > 50 { std::hint::black_box(vec![1u8; 40 << 20]); }";
    sandbox.write("1000.rs", program(greedy));
    std::fs::remove_dir_all(sandbox.root.join("samples/p1000")).unwrap();
    stress(&sandbox, &[]).expect(0, &["T = 100 (a guess)", "the size is a guess"]);

    // The same header serves a validator of the solver's for a problem without a number.
    sandbox.write("abc.rs", program("assert!(v[0] <= 100);"));
    sandbox.write("samples/abc/validator.cpp", &validator);
    ps(&sandbox, "", &["stress", "abc.rs"]).expect(1, &["fails: RE"]);
}

#[test]
fn a_validator_that_rejects_what_is_legal_is_at_fault() {
    let Some(sandbox) = with_validator(LIST, "") else {
        return;
    };
    sandbox.write("samples/p1000/mine.in", "1\n0\n");
    stress(&sandbox, &[]).expect(2, &["`validator.cpp` rejects sample mine"]);
    std::fs::remove_file(sandbox.root.join("samples/p1000/mine.in")).unwrap();
    sandbox.replace("samples/testlib.h", "getchar() == EOF", "false");
    stress(&sandbox, &[]).expect(2, &["rejects a made input", "accepted no input at all"]);
}
