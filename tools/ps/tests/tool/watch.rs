//! The `watch` command.
#![cfg(target_os = "linux")]

use std::fs::Permissions;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{symlink, PermissionsExt};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::own_repository::{repository, PACKAGE};
use crate::rebuilding::script;
use crate::sandbox::{std_program, Sandbox, SUM};
use crate::verdicts::on_linux::{all_end, eventually, FORKS};

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(sandbox: &Sandbox, args: &[&str]) -> Watch {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = sandbox.tool(&[&["watch"], args].concat());
        let child = command
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        let watch = Watch { child, lines };
        watch.until("watching");
        watch
    }

    /// All that is printed from now on, up to a line with `phrase`.
    #[track_caller]
    fn until(&self, phrase: &str) -> String {
        let mut text = String::new();
        while !text.contains(phrase) {
            match self.lines.recv_timeout(Duration::from_secs(120)) {
                Ok(line) => text += &format!("{line}\n"),
                Err(_) => panic!("no {phrase:?} in:\n{text}"),
            }
        }
        text
    }

    /// Waits for `phrase`, which exactly one run must have led to.
    #[track_caller]
    fn one_run(&self, phrase: &str) {
        let text = self.until(phrase);
        assert_eq!(text.matches(", samples in ").count(), 1, "{text}");
        assert!(!text.contains('\x1b'), "{text}");
    }

    /// Fails if a run starts within five seconds, which is three looks at the repository.
    #[track_caller]
    fn stays_idle(&self) {
        while let Ok(line) = self.lines.recv_timeout(Duration::from_secs(5)) {
            assert!(!line.contains(", samples in "), "{line}");
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn it_tests_what_is_saved_and_outlives_every_failure() {
    let sandbox = repository(&[("1000.rs", ""), ("part.rs", "pub const N: i64 = 0;")]);
    let watch = Watch::start(&sandbox, &["--no-checks"]);
    let source = std_program(r#"println!("{}", a + b + part::N);"#) + "mod part;";
    sandbox.write("1000.rs", "fn main( {");
    sandbox.write("1000.rs~", "");
    sandbox.write(".1000.rs.new", &source);
    std::fs::rename(
        sandbox.root.join(".1000.rs.new"),
        sandbox.root.join("1000.rs"),
    )
    .unwrap();
    watch.one_run("p1000: 1 of 1 passed");

    sandbox.write("part.rs", "pub const N: i64 = 1;");
    watch.one_run("p1000: 0 of 1 passed");
    sandbox.write("new/folder/1001.rs", std_program(SUM));
    watch.one_run("p1001: no samples");
    sandbox.write("samples/p1000/1.out", "4");
    watch.one_run("p1000: 1 of 1 passed");
    sandbox.write("samples/p1000/problem.toml", "broken");
    watch.one_run("problem.toml");
    std::fs::remove_file(sandbox.root.join("1000.rs")).unwrap();
    watch.until("no problem");
    sandbox.write("samples/p1001/1.in", "1 1");
    sandbox.write("samples/p1001/1.out", "2");
    watch.one_run("p1001: 1 of 1 passed");
}

#[test]
fn a_named_problem_is_kept_and_the_tools_own_files_start_no_run() {
    let sandbox = Sandbox::with_problem(r#"fn main() { println!("{}", boj::N) }"#);
    sandbox.write("src/lib.rs", "pub const N: u8 = 3;");
    sandbox.write("samples/p1/2.in", "");
    sandbox.write(
        "samples/p1/problem.toml",
        r#"checker = "sh -c 'date > log; cmp $1 $2'""#,
    );
    let watch = Watch::start(&sandbox, &["1", "--sample", "1"]);
    watch.one_run("p1: 1 of 1 passed");
    sandbox.write("src/bin/p2.rs", "fn main() {}");
    sandbox.write("samples/p2/1.in", "");
    watch.stays_idle();
    sandbox.replace("src/lib.rs", "u8 = 3", "u8 = 4");
    watch.one_run("p1: 0 of 1 passed");
}

#[test]
fn a_new_save_and_the_end_of_the_watch_leave_no_process() {
    let endless = std_program(&format!("{FORKS} loop {{}}"));
    let sandbox = repository(&[
        ("1000.rs", &endless),
        ("samples/p1000/problem.toml", "time_limit_seconds = 3600"),
    ]);
    let watch = Watch::start(&sandbox, &["1000", "--no-checks"]);
    assert!(eventually(|| sandbox.has("pids")));
    sandbox.write("1000.rs", std_program(SUM));
    watch.until("1 of 1 passed");
    assert!(all_end(&sandbox));

    std::fs::remove_file(sandbox.root.join("pids")).unwrap();
    sandbox.write("1000.rs", &endless);
    assert!(eventually(|| sandbox.has("pids")));
    drop(watch);
    assert!(all_end(&sandbox));
}

const USES_PART: &str = r#"println!("{}", a + b + part::N);"#;

/// The documentation has a `main`, as examples often do.
fn part(n: u8) -> String {
    format!("/// fn main() {{}}\npub const N: i64 = {n};")
}

#[test]
fn it_follows_links_and_modules_wherever_they_are() {
    let source = std_program(USES_PART) + "#[path = \"../../part.rs\"] mod part;";
    let sandbox = repository(&[
        ("../real.rs", &source),
        ("../part.rs", &part(0)),
        ("solved/notes.md", ""),
    ]);
    symlink("../../real.rs", sandbox.root.join("solved/1000.rs")).unwrap();
    symlink("solved", sandbox.root.join("today")).unwrap();
    for args in [&["1000"][..], &[]] {
        let watch = Watch::start(&sandbox, args);
        if args.is_empty() {
            sandbox.write("today/1000.rs", format!("{source} "));
        }
        watch.one_run("1 of 1 passed");
        sandbox.write("../part.rs", part(1));
        watch.one_run("0 of 1 passed");
        // This save keeps the file's size and time.
        let time = sandbox
            .root
            .join("../part.rs")
            .metadata()
            .unwrap()
            .modified()
            .unwrap();
        sandbox.write("../new", part(0));
        let new = std::fs::File::open(sandbox.root.join("../new")).unwrap();
        new.set_modified(time).unwrap();
        std::fs::rename(sandbox.root.join("../new"), sandbox.root.join("../part.rs")).unwrap();
        watch.one_run("1 of 1 passed");
    }
}

#[test]
fn a_module_calls_for_its_solution_and_a_manifest_for_the_last() {
    let sandbox = repository(&[
        ("Cargo.toml", PACKAGE),
        (
            "src/bin/p1000/main.rs",
            &(std_program(USES_PART) + "mod part;"),
        ),
        ("src/bin/p1000/part.rs", &part(0)),
    ]);
    let watch = Watch::start(&sandbox, &[]);
    sandbox.write("src/bin/p1000/part.rs", part(1));
    watch.one_run("p1000: 0 of 1 passed");
    sandbox.write("Cargo.toml", PACKAGE.replace("2021", "2018"));
    watch.one_run("p1000: 0 of 1 passed");
}

#[test]
fn a_failure_among_several_saves_is_what_stays() {
    let save_three = |wrong: &str, right: &str| {
        let sandbox = repository(&[("samples/p9000/1.in", "1 2"), ("samples/p9000/1.out", "3")]);
        let watch = Watch::start(&sandbox, &["--no-checks"]);
        sandbox.write(
            &format!("{wrong}.rs"),
            std_program("print!(\"{}\", a - b);"),
        );
        sandbox.write(&format!("{right}.rs"), std_program(SUM));
        sandbox.write("1001.rs", "fn main() {}");
        watch.until(&format!("p{wrong}: 0 of 1 passed"));
        watch.stays_idle();
    };
    // Both orders mostly wait, so they do that together.
    std::thread::scope(|scope| {
        scope.spawn(|| save_three("1000", "9000"));
        save_three("9000", "1000");
    });
}

#[test]
fn a_checker_without_an_ending_is_followed_and_what_it_writes_is_not() {
    let sandbox = repository(&[
        ("samples/p1000/problem.toml", "checker = './check'"),
        (".gitignore", "private"),
        ("private/1001.rs", ""),
    ]);
    std::fs::set_permissions(sandbox.root.join("private"), Permissions::from_mode(0o000)).unwrap();
    script(
        &sandbox,
        "samples/p1000/check",
        "date +%N > a.out; grep -q 3 \"$2\"",
    );
    let watch = Watch::start(&sandbox, &["--no-checks"]);
    sandbox.write("1000.rs", std_program(SUM));
    watch.one_run("1 of 1 passed");
    sandbox.write("node_modules/a/1002.rs", "fn main() {}");
    sandbox.write("1003/target/main.rs", "fn main() {}");
    watch.stays_idle();
    script(&sandbox, "samples/p1000/check", "exit 7");
    watch.one_run("no verdict");
    std::fs::set_permissions(sandbox.root.join("private"), Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_new_sample_and_a_header_start_a_run() {
    if !crate::languages::has_languages() {
        return;
    }
    let sandbox = repository(&[
        ("1000.rs", &std_program(SUM)),
        ("samples/p1000/checker.c", "#include <stdio.h>\n#include <first.h>\nint main(int n, char **files) { return fgetc(fopen(files[2], \"r\")) < FIRST; }"),
        ("samples/first.h", "#define FIRST '3'"),
    ]);
    let watch = Watch::start(&sandbox, &["1000", "--no-checks"]);
    watch.one_run("1 of 1 passed");
    sandbox.write("samples/p1000/2.out", "4");
    sandbox.write("samples/p1000/2.in", "2 2");
    watch.until("2 of 2 passed");
    sandbox.write("samples/first.h", "#define FIRST '4'");
    watch.one_run("rejects the expected answer");
}
