//! `new` from a problem's page. The page is our own, in the site's form.

use judge::settings::Settings;

use crate::sandbox::Sandbox;

pub const PAGE: &str = include_str!("page.html");
const PLAIN: &str = "77번\n제출\n별 & 합 스페셜 저지\n시간 제한\t메모리 제한\t제출\n\
    0.5 초 (추가 시간 없음)\t8 MB (하단 참고)\t12\n문제\n별을 찍는다. 5번 문제와 같다.\n\n\
    예제 입력 1 복사\n2\na < b\n\n\tc\n예제 출력 1 복사\n  *  \n * *\n\
    예제 입력 2 복사\n예제 출력 2 복사\n0\n입력이 없으면 0을 출력한다.\n\n출처";

#[track_caller]
pub fn has_the_problem(sandbox: &Sandbox) {
    let settings = Settings::load(&sandbox.root.join("samples/p77")).unwrap();
    let limits = (settings.seconds(), settings.megabytes());
    assert_eq!((settings.title.as_str(), limits), ("별 & 합", (0.5, 8)));
    let samples =
        ["1.in", "1.out", "2.in", "2.out"].map(|name| sandbox.read(&format!("samples/p77/{name}")));
    assert_eq!(samples, ["2\na < b\n\n\tc\n", "  *  \n * *\n", "", "0\n"]);
    assert!(sandbox.has("src/bin/p77.rs") && !sandbox.has("samples/p77/3.in"));
}

#[test]
fn a_page_gives_the_same_problem_however_it_was_saved() {
    let copied = PAGE[PAGE.find("<ul>").unwrap()..]
        .replace(
            "href=\"",
            "style=\"color: red;\" href=\"https://acmicpc.net",
        )
        .replace("\">  *  \n", "\">\n&nbsp; <span>*</span>  <br>");
    let windows = format!(
        "\u{FEFF}{}",
        PAGE.replace("\r\n", "\n").replace('\n', "\r\n")
    );
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for page in [PAGE.into(), copied.into(), utf16, PLAIN.into()] {
        let sandbox = Sandbox::new();
        sandbox.write("page", &page);
        let said = sandbox.ps(&["new", "--page", "page"]);
        let said = said.expect(
            0,
            &["found 77 별 & 합: 0.5 s, 8 MB, 2 samples", "special judge"],
        );
        assert_eq!(said.stdout.contains("is a guess"), page == PLAIN.as_bytes());
        has_the_problem(&sandbox);
    }
}

#[test]
fn a_copied_sample_may_start_with_a_blank_line() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "page",
        PAGE.replace("-input-2\">", "-input-2\" style=\"color: red;\">\n x"),
    );
    sandbox.ps(&["new", "--page", "page"]).expect(0, &[]);
    assert_eq!(sandbox.read("samples/p77/2.in"), "\n x");
}

#[test]
fn for_a_problem_that_exists_only_missing_samples_are_added() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "page",
        PAGE.replace("-spj", "-interactive")
            .replace("0.5 초", "하단 참고"),
    );
    sandbox.write("src/bin/77.rs", "mine");
    sandbox.write("samples/77/mine.in", "");
    sandbox.write("samples/77/mine.out", "0");
    sandbox.ps(&["new", "--page", "page"]).expect(
        0,
        &["interactive", "no time limit", "created samples/77/1.in"],
    );
    assert_eq!(sandbox.read("src/bin/77.rs"), "mine");
    let limit = || {
        Settings::load(&sandbox.root.join("samples/77"))
            .unwrap()
            .megabytes()
    };
    assert_eq!(limit(), 8);
    sandbox
        .ps(&["new", "--page", "page", "--memory-limit", "9"])
        .expect(0, &["memory_limit_mb = 9 (it was 8)"]);
    assert_eq!(limit(), 9);
    assert!(!sandbox.has("samples/77/2.in") && !sandbox.has("src/bin/p77.rs"));
    sandbox
        .ps(&["new", "77"])
        .expect(2, &["src/bin/77.rs exists"]);
}

#[test]
fn limits_are_guessed_until_a_page_or_a_flag_gives_them() {
    let sandbox = Sandbox::new();
    sandbox.ps(&["new", "77"]).expect(0, &[]);
    assert!(!sandbox.read("samples/p77/problem.toml").contains("limit"));
    sandbox.write("samples/p77/mine.in", "5");
    sandbox.write("samples/p77/mine.out", "5");
    let test = || sandbox.ps(&["test", "77", "--sample", "mine", "--no-checks"]);
    test().expect(0, &["guessed limit of 2 s and 256 MB"]);

    let mine = "# above\ntime_limit_seconds = 2 # beside\ntolerance = 0.1\n# below\n";
    sandbox.write("samples/p77/problem.toml", mine);
    test().expect(0, &["guessed limit of 256 MB"]);
    sandbox.write("page", PAGE);
    sandbox.ps(&["new", "--page", "page"]).expect(
        0,
        &[
            "time_limit_seconds = 0.5 (it was 2)",
            "memory_limit_mb = 8 (it was not set)",
        ],
    );
    has_the_problem(&sandbox);
    test().expect(0, &[]).without("guess");
    sandbox
        .ps(&["new", "77", "--time-limit", "3"])
        .expect(0, &["(it was 0.5)"]);
    let file = sandbox.read("samples/p77/problem.toml");
    assert!(
        mine.replace("= 2", "= 3.0")
            .lines()
            .all(|line| file.contains(line)),
        "{file}"
    );
}

#[test]
fn what_is_not_the_problems_page_creates_nothing() {
    let sandbox = Sandbox::new();
    for (page, phrase) in [
        ("<html><pre>1 2</pre></html>", "not a problem's page"),
        (
            &PAGE[..PAGE.find("예제 출력 2").unwrap()],
            "sample 2 is incomplete",
        ),
        (
            &PAGE[..PAGE.find("-input-2\">").unwrap() + 10],
            "sample 2 is incomplete",
        ),
        (&PAGE.replace("77", "78"), "the page of 78, not of 77"),
        (&(PAGE.to_owned() + &" ".repeat(10 << 20)), "over 10 MB"),
    ] {
        sandbox.write("page", page);
        sandbox
            .ps(&["new", "77", "--page", "page"])
            .expect(2, &[phrase]);
    }
    sandbox
        .ps(&["new", "--page", "gone"])
        .expect(2, &["cannot use gone"]);
    assert!(!sandbox.has("src/bin/p77.rs") && !sandbox.has("samples/p77"));
}

#[test]
fn a_problem_that_is_no_rust_program_is_named() {
    let languages = |list: &str| {
        PAGE.replace(
            "<h2>출처",
            &format!("<section id=\"language_restrict\"><p>{list}</p></section><h2>출처"),
        )
    };
    for (page, is_named) in [
        (PAGE.replace("-spj", "-func"), true),
        (PAGE.replace("-spj", "-two-steps"), true),
        (PLAIN.replace("스페셜 저지", "함수 구현"), true),
        (languages("C++17, Text"), true),
        (format!("{PLAIN}\n제출할 수 있는 언어\nC++17"), true),
        (languages("C++17, Rust 2021"), false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("page", page);
        let said = sandbox.ps(&["new", "--page", "page"]).expect(0, &[]);
        assert_eq!(
            said.stdout.contains("cannot be solved as one Rust program"),
            is_named
        );
    }
}
