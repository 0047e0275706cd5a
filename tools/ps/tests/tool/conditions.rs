//! The judge's stack, clock and environment, and commands that are disturbed.

use crate::sandbox::{std_program, Said, Sandbox, SUM};

const RECURSION: &str = "fn depth(n: i64) -> i64 {
    let frame = std::hint::black_box([n; 8]);
    if n == 0 { 0 } else { 1 + std::hint::black_box(depth(frame[0] - 1)) }
}";

#[cfg(unix)]
fn in_shell(sandbox: &Sandbox, first: &str, args: &[&str]) -> Said {
    let script = format!("{first}; exec \"$@\"");
    let tool = sandbox.tool(args);
    Said::by(
        sandbox
            .command("sh", &["-c", &script, "sh"])
            .arg(tool.get_program())
            .args(args),
    )
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let sandbox =
        Sandbox::with_problem(&(std_program(&format!("depth(a * 1_000_000); {SUM}")) + RECURSION));
    let soft = "ulimit -S -s 4096";
    in_shell(&sandbox, soft, &["test", "1"])
        .expect(0, &["AC "])
        .without("note");
    // Without -S the limit cannot be raised again.
    in_shell(&sandbox, "ulimit -s 4096", &["test", "1"]).expect(
        1,
        &[
            "stack of 4 MB",
            "hard limit",
            "gives 256 MB",
            "boj::run_deep",
        ],
    );
    sandbox.write("samples/p1/problem.toml", "memory_limit_mb = 32");
    in_shell(&sandbox, soft, &["test", "1"])
        .expect(1, &["stack of 32 MB", "boj::run_deep"])
        .without("hard limit");
}

#[test]
fn run_deep_needs_no_help_from_the_tool() {
    let source =
        format!("{RECURSION} fn main() {{ boj::run_deep(|io| io.put(depth(1_000_000))); }}");
    assert_eq!(Sandbox::new().output_of(&source, "unread"), "1000000");
}

#[test]
fn waiting_is_not_charged_but_is_ended() {
    let sleeps = |seconds: f64| {
        std_program(&format!(
            "std::thread::sleep(std::time::Duration::from_secs_f64({seconds:?})); {SUM}"
        ))
    };
    let sandbox = Sandbox::with_problem(&sleeps(0.6));
    sandbox.write("samples/p1/problem.toml", "time_limit_seconds = 0.5");
    sandbox.ps(&["test", "1"]).expect(0, &["AC "]);
    sandbox.write("src/bin/p1.rs", sleeps(600.0));
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["TLE", "still waiting after 2.5s"])
        .without("both sides");
}

#[test]
fn variables_that_the_code_names_are_hidden() {
    let body = r#"assert!(option_env!("LOCAL").is_none() && part::unset() && std::env::var("LOCAL").is_err());"#;
    let sandbox = Sandbox::with_problem(
        &(std_program(&format!("{body} {SUM}")) + "#[path = \"../../part.rs\"] mod part;"),
    );
    sandbox.write(
        "part.rs",
        r#"pub fn unset() -> bool { option_env!("MINE").is_none() }"#,
    );
    Said::by(
        sandbox
            .tool(&["test", "1"])
            .env("LOCAL", "1")
            .env("MINE", "1"),
    )
    .expect(0, &["AC "]);
}

#[test]
fn an_edit_anywhere_is_noticed() {
    let sandbox = Sandbox::with_problem(r#"fn main() { println!("{}", boj::answer::N); }"#);
    sandbox.write("src/lib.rs", "pub mod answer;");
    sandbox.write(
        "src/answer.rs",
        "pub const N: u8 = if cfg!(feature = \"show\") { 5 } else { 3 };",
    );
    let test = ["test", "1", "--no-checks"];
    sandbox.ps(&test).expect(0, &[]);
    sandbox.replace("src/answer.rs", "{ 3 }", "{ 4 }");
    sandbox.ps(&test).expect(1, &["+ 4"]);
    sandbox.replace(
        "Cargo.toml",
        "[features]",
        "[features]\ndefault = [\"show\"]",
    );
    sandbox.ps(&test).expect(1, &["+ 5"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_leaves_no_file() {
    let sandbox =
        Sandbox::with_problem(&format!("// {}\n{}", "x".repeat(20_000), std_program(SUM)));
    sandbox.ps(&["bundle", "1", "-o", "-"]).expect(0, &[]);
    let add = [
        "add",
        "1",
        "--in",
        "samples/p1/1.out",
        "--out",
        "src/bin/p1.rs",
    ];
    for args in [&["bundle", "1"][..], &add] {
        assert_ne!(in_shell(&sandbox, "ulimit -f 8", args).code, Some(0));
    }
    assert!(!sandbox.has("target/submit/p1.rs") && !sandbox.has("samples/p1/2.in"));
    sandbox.ps(&["bundle", "1"]).expect(0, &["wrote"]);
}

#[test]
fn a_rebuild_does_not_break_a_running_test() {
    let wait = r#"std::env::set_current_dir(std::env::var(concat!("SAND", "BOX")).unwrap()).unwrap();
        std::fs::write("running", "").unwrap(); while !std::path::Path::new("go").exists() { std::thread::sleep(std::time::Duration::from_millis(20)) }"#;
    let sandbox = Sandbox::with_problem(&std_program(&format!("{wait} {SUM}")));
    sandbox.write("samples/p1/problem.toml", "time_limit_seconds = 120");
    sandbox.write("samples/p1/2.in", "2 2");
    sandbox.write("samples/p1/2.out", "4");
    std::thread::scope(|scope| {
        let first = scope.spawn(|| sandbox.ps(&["test", "1"]));
        while !sandbox.has("running") && !first.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        sandbox.write("src/bin/p1.rs", std_program("println!(\"0\");"));
        let second = sandbox.ps(&["test", "1"]);
        sandbox.write("go", "");
        second.expect(1, &["0 of 2 passed"]);
        let first = first.join().unwrap();
        assert_eq!(first.stdout.matches("AC ").count(), 2, "{}", first.stdout);
        first.expect(2, &["p1.rs has changed"]).without("passed");
    });
}

#[test]
fn a_target_that_cannot_be_written_is_no_compile_error() {
    let sandbox = Sandbox::with_problem(&std_program(SUM));
    sandbox.write("target/judge", "a file, which not even root can write into");
    sandbox
        .ps(&["test", "1"])
        .expect(2, &["cannot write in", "target/judge"])
        .without("CE ");
}

#[test]
fn cargos_own_variables_reach_neither_build() {
    let sandbox = Sandbox::with_problem(&std_program(&format!(
        r#"assert!(option_env!("LOCAL").is_none() && !boj::IS_LOCAL); {SUM}"#
    )));
    let own = r#"pub const IS_LOCAL: bool = option_env!("MINE").is_some();"#;
    sandbox.write("src/lib.rs", own);
    sandbox.write(".cargo/config.toml", "[env]\nLOCAL = '1'\nMINE = '1'");
    // As `cargo ps` passes them on.
    Said::by(
        sandbox
            .tool(&["test", "1"])
            .envs([("LOCAL", "1"), ("MINE", "1")]),
    )
    .expect(0, &["AC "]);
}

#[test]
fn the_overflow_of_another_threads_stack_has_no_size() {
    let body = "std::thread::spawn(move || depth(a * 1_000_000)).join().unwrap();";
    Sandbox::with_problem(&(std_program(&format!("{body} {SUM}")) + RECURSION))
        .ps(&["test", "1", "--no-checks"])
        .expect(
            1,
            &["RE ", "the stack of a thread that it started", "stack_size"],
        )
        .without("stack of 256 MB");
}
