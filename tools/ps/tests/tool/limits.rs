//! The inputs that `stress` makes from a validator.
#![cfg(unix)]

use crate::languages::has_languages;
use crate::own_repository::{ps, repository};
use crate::sandbox::{Said, Sandbox};

/// As much of testlib as these validators use.
const TESTLIB: &str = r#"#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>
#include <vector>
inline void ensuref(bool holds, const char*) { if (!holds) std::exit(3); }
inline void registerValidation(int, char**) {}
struct {
    int readInt(int low, int high, const char*) { int n; ensuref(scanf("%d", &n) == 1 && low <= n && n <= high, ""); return n; }
    std::string readToken(const char*, const char*) { static char word[9999]; ensuref(scanf("%9998s", word) == 1, ""); return word; }
    void readSpace() { ensuref(getchar() == ' ', ""); }
    void readEoln() { ensuref(getchar() == '\n', ""); }
    void readEof() { ensuref(getchar() == EOF, ""); }
} inf;"#;

const LIST: &str = r#"int n = inf.readInt(1, 20000, "N"); inf.readEoln();
    for (int i = 0; i < n; i++) { inf.readInt(1, 1000000, "a"); inf.readEoln(); }"#;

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

fn stress(sandbox: &Sandbox, flags: &[&str]) -> Said {
    ps(
        sandbox,
        "",
        &[&["stress", "1000", "--runs", "5"], flags].concat(),
    )
}

#[test]
fn a_validator_alone_reaches_the_limits_and_a_failure_comes_short() {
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
        .expect(0, &["N = 50 of 20000", "no large input was tried"])
        .without("at the limits");

    sandbox.replace("1000.rs", "sum::<i64>()", "sum::<i64>() as i32");
    stress(&sandbox, &[]).expect(1, &["(N = 10000)", "your ref.rs ", "fails: WA"]);
    sandbox.replace(
        "1000.rs",
        "as i32",
        "- i64::from(v[0] > 1 && v[1] == 1000000)",
    );
    let _ = std::fs::remove_dir_all(sandbox.root.with_file_name("cache"));
    stress(&sandbox, &[]).expect(1, &["created samples/p1000/found-1.in"]);
    assert!(sandbox.read("samples/p1000/found-1.in").len() < 60);
}

#[test]
fn trees_come_as_a_path_and_as_a_star() {
    let tree = r#"int n = inf.readInt(2, 3000, "N"); inf.readEoln();
        std::vector<int> up(n + 1);
        auto top = [&](int at) { while (up[at]) at = up[at]; return at; };
        for (int i = 1; i < n; i++) {
            int a = inf.readInt(1, n, "u"); inf.readSpace();
            int b = inf.readInt(1, n, "v"); inf.readEoln();
            ensuref(top(a) != top(b), "a cycle");
            up[top(b)] = top(a);
        }"#;
    let degrees =
        "let mut degrees = vec![0; 3001]; for &end in &v[1..] { degrees[end as usize] += 1 }
        let most = *degrees.iter().max().unwrap(); assert!(v[0] < 3000 || most != 2);";
    let Some(sandbox) = with_validator(tree, degrees) else {
        return;
    };
    stress(&sandbox, &[]).expect(1, &["(N = 3000)", "fails: RE"]);
    sandbox.replace("1000.rs", "most != 2", "most != 2999");
    stress(&sandbox, &[]).expect(1, &["(N = 3000)", "fails: RE"]);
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
    for seed in ["1", "2", "3"] {
        stress(&sandbox, &["--seed", seed]).expect(1, &["(N = 60)", "fails: RE"]);
        std::fs::remove_file(sandbox.root.join("samples/p1000/found-1.in")).unwrap();
    }
}

#[test]
fn cases_come_few_and_large_and_many_and_small_and_alike_for_a_seed() {
    let cases = r#"int t = inf.readInt(1, 500, "T"); inf.readEoln();
        for (int sum = 0; t--;) {
            sum += inf.readToken("[a-z]{1,5000}", "s").size(); inf.readEoln();
            ensuref(sum <= 5000, "the sum");
        }"#;
    let log = r#"use std::io::Write; let path = std::env::var("SANDBOX").unwrap() + "/log";
        std::fs::File::options().append(true).create(true).open(path).unwrap().write_all(text.as_bytes()).unwrap();"#;
    let Some(sandbox) = with_validator(
        cases,
        &log.replace("\"SANDBOX\"", "[\"SAND\", \"BOX\"].concat()"),
    ) else {
        return;
    };
    let inputs_of = |seed: &str| {
        sandbox.write("log", "");
        stress(&sandbox, &["--no-checks", "--seed", seed])
            .expect(0, &["T = 1 of 500, |s| = 5000", "T = 500, |s| ="]);
        sandbox.read("log")
    };
    let first = inputs_of("1");
    assert!(first.contains(&"a".repeat(5000)));
    assert!(first == inputs_of("1") && first != inputs_of("2"));
}

#[test]
fn the_ending_says_when_no_input_could_be_made() {
    for (reads, phrase) in [
        (
            r#"ensuref(inf.readInt(1, 1000000000, "N") == 123456789, "");"#,
            "no legal input could be made",
        ),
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
        stress(&sandbox, &[]).expect(2, &[phrase, "no input could be made: no verdict"]);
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
