//! The `new` and `add` commands.

use judge::settings::Settings;

use crate::sandbox::Sandbox;

#[test]
fn a_new_problem_compiles_and_its_title_stays_text() {
    let sandbox = Sandbox::new();
    let title = "미로 \"탐색\" ''' \\ */\r\ncompile_error!(\"\");\u{202E}\ntolerance = 1";
    let limits = ["--time-limit", "60.5", "--memory-limit", "192"];
    let said = sandbox.ps(&[&["new", "p1", "--title", title], &limits[..]].concat());
    said.expect(
        0,
        &["created src/bin/p1.rs", "created samples/p1/problem.toml"],
    );
    let settings = Settings::load(&sandbox.root.join("samples/p1")).unwrap();
    assert_eq!((settings.title.as_str(), settings.tolerance), (title, None));
    assert_eq!((settings.seconds(), settings.megabytes()), (60.5, 192));
    assert_eq!(sandbox.output_of("", "5"), "5\n");
}

#[test]
fn new_refuses_and_overwrites_nothing() {
    let sandbox = Sandbox::with_problem("mine");
    sandbox.write("src/bin/p2/main.rs", "mine");
    sandbox.write("samples/p3/problem.toml", "# mine");
    sandbox
        .ps(&["new", "1"])
        .expect(2, &["src/bin/p1.rs exists"]);
    sandbox
        .ps(&["new", "2"])
        .expect(2, &["src/bin/p2/main.rs exists"]);
    sandbox
        .ps(&["new", "3"])
        .expect(0, &["kept samples/p3/problem.toml"]);
    assert_eq!(
        sandbox.read("src/bin/p1.rs") + &sandbox.read("samples/p3/problem.toml"),
        "mine# mine"
    );
    for name in ["../4", "a four", "04", "0", "+4", ""] {
        sandbox.ps(&["new", name]).expect(2, &["such as 2178"]);
    }
    sandbox
        .ps(&["new", "4", "--time-limit", "0"])
        .expect(2, &["above 0"]);
    assert!(!sandbox.has("src/bin/p4.rs") && !sandbox.has("src/bin/p2.rs"));
}

#[test]
fn a_problem_may_have_any_name() {
    let sandbox = Sandbox::new();
    let address = "https://www.acmicpc.net/problem/1000";
    for (typed, name, ending) in [
        (address, "p1000", "/submit/1000"),
        ("p1000_v2", "p1000_v2", "/submit/1000"),
        ("abc300_a", "abc300_a", "no page is opened"),
    ] {
        sandbox
            .ps(&["new", typed, "--tolerance", "1e-6"])
            .expect(0, &[&format!("created src/bin/{name}.rs")]);
        let folder = name.trim_end_matches("_v2");
        let settings = Settings::load(&sandbox.root.join("samples").join(folder));
        assert_eq!(settings.unwrap().tolerance, Some(1e-6));
        sandbox.write(&format!("src/bin/{name}.rs"), "fn main() {}");
        sandbox
            .ps(&["submit", typed, "--force"])
            .expect(0, &[ending]);
    }
    for name in ["p1445", "p9328", "p27453"] {
        sandbox.write(&format!("src/bin/{name}.rs"), "");
    }
    let said = sandbox
        .ps(&["test", "9382"])
        .expect(2, &["the nearest are: p9328, "]);
    assert_eq!(said.stderr.matches(", ").count(), 4);
}

#[test]
fn add_takes_the_next_free_name_once() {
    let sandbox = Sandbox::with_problem("");
    sandbox.write("samples/p1/2.out", "mine");
    sandbox.write("in.txt", "\u{FEFF}  a\r\n\r\n b");
    sandbox.write("out.txt", " *\r\n");
    let add = ["add", "1", "--in", "in.txt", "--out", "out.txt"];
    sandbox.ps(&add).expect(0, &["created samples/p1/3.in"]);
    assert_eq!(sandbox.read("samples/p1/3.in"), "  a\n\n b\n");
    assert_eq!(sandbox.read("samples/p1/3.out"), " *\n");
    sandbox.ps(&add).expect(0, &["nothing added"]);
    sandbox.ps(&add[..4]).expect(2, &["--out"]);
    sandbox.ps(&add[..2]).expect(2, &["no terminal"]);
    sandbox
        .ps(&["add", "1", "--in", "in.txt", "--out", "gone"])
        .expect(2, &["cannot read gone"]);
    assert!(!sandbox.has("samples/p1/4.in"));
    assert_eq!(sandbox.read("samples/p1/2.out"), "mine");
}

#[cfg(unix)]
#[test]
fn add_reads_two_pastes_from_a_terminal() {
    let sandbox = Sandbox::with_problem("");
    for (output, reply) in [("", "the output is empty"), (" 7\n", "2.out")] {
        let mut command = sandbox.tool(&["add", "1"]);
        command.stdin(std::process::Stdio::inherit());
        let mut terminal = rexpect::session::spawn_command(command, Some(120_000)).unwrap();
        for (prompt, paste) in [("the input", "  3\n\n4\n"), ("the expected output", output)] {
            terminal.exp_string(prompt).unwrap();
            terminal.send(paste).unwrap();
            terminal.send_control('d').unwrap();
        }
        assert!(terminal.exp_eof().unwrap().contains(reply));
    }
    assert_eq!(sandbox.read("samples/p1/2.in"), "  3\n\n4\n");
    assert_eq!(sandbox.read("samples/p1/2.out"), " 7\n");
}

#[cfg(unix)]
#[test]
fn a_paste_keeps_long_lines_and_forgives_extra_keys() {
    let sandbox = Sandbox::with_problem("");
    let long = "7".repeat(6000);
    for (number, end_keys) in [(2, "\n\x04\n"), (3, "\n\x1A\n"), (4, "\x04\x04")] {
        let mut command = sandbox.tool(&["add", "1"]);
        command.stdin(std::process::Stdio::inherit());
        let mut terminal = rexpect::session::spawn_command(command, Some(120_000)).unwrap();
        terminal.exp_string("the input").unwrap();
        terminal
            .send(&format!("{long}가\x7F{number}{end_keys} 5\n"))
            .unwrap();
        terminal.send_control('d').unwrap();
        terminal.exp_eof().unwrap();
        let saved = ["in", "out"].map(|side| sandbox.read(&format!("samples/p1/{number}.{side}")));
        assert_eq!(saved, [format!("{long}{number}\n"), " 5\n".to_owned()]);
    }
}

#[test]
fn a_second_solution_shares_the_firsts_samples_and_starts_as_the_solvers_template() {
    let sandbox = Sandbox::with_problem("");
    sandbox.write(
        "samples/p1/problem.toml",
        "time_limit_seconds = 7\nchecker = 'tools/check.py'",
    );
    sandbox.write("samples/p1/tools/check.py", "pass");
    sandbox.write("template.rs", "\u{FEFF}// mine\r\n");
    sandbox
        .ps(&["new", "p1_v2", "--memory-limit", "9"])
        .expect(0, &["set in samples/p1/problem.toml"]);
    let settings = Settings::load(&sandbox.root.join("samples/p1")).unwrap();
    assert_eq!((settings.seconds(), settings.megabytes()), (7.0, 9));
    assert!(settings.checker.is_some() && !sandbox.has("samples/p1_v2"));
    assert!(sandbox.read("src/bin/p1_v2.rs").ends_with("\n\n// mine\n"));
    sandbox
        .ps(&["new", "https://www.acmicpc.net/contest/problem/7/2"])
        .expect(2, &["Type that number"]);
}
