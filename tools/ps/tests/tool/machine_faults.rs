//! A fault of the machine is an error, and never a verdict.
#![cfg(target_os = "linux")]

use crate::collection::{fetched, saved, stress, GENERATOR, REFERENCE};
use crate::own_repository::{ps, repository};
use crate::sandbox::{std_program, Said, SUM};

const TOOL: &str = env!("CARGO_BIN_EXE_boj-ps");

#[test]
fn a_full_disk_or_a_dead_watcher_blames_no_program() {
    // The tool tries the disk with the file `room` beside the output, and this one is always full.
    let fills_the_disk = "folder = os.path.dirname(os.readlink('/proc/self/fd/1'))
    os.symlink('/dev/full', folder + '/room')";
    for (deed, phrase) in [
        (fills_the_disk, "cannot write on the disk of"),
        ("os.kill(os.getppid(), 9)", "has died; run this again"),
    ] {
        let helper = format!(
            "import os\na, b = map(int, input().split())\nif a == 5:\n    {deed}\nelse: print(a + b)"
        );
        for name in ["correct_0.py", "validator.py"] {
            let Some(sandbox) = fetched(SUM, &[GENERATOR, REFERENCE, (name, &helper)]) else {
                return;
            };
            stress(&sandbox).expect(2, &[phrase]).without("failed on");
            assert_eq!(saved(&sandbox), "1.in 1.out");
        }
    }
}

#[test]
fn a_flood_on_stderr_costs_later_runs_no_memory() {
    let floods =
        format!("if a > 1 {{ eprintln!(\"{{}}\", \"x\".repeat(25 << 20)); panic!() }} {SUM}");
    let sandbox = repository(&[("1000.rs", &std_program(&floods))]);
    for (name, input) in [("2", "2 1"), ("3", "2 1"), ("4", "2 1"), ("5", "1 2")] {
        sandbox.write(&format!("samples/p1000/{name}.in"), input);
        sandbox.write(&format!("samples/p1000/{name}.out"), "3");
    }
    let said = ps(&sandbox, "", &["test", "1000", "--no-checks"]).expect(1, &[]);
    let line = said.stdout.lines().find(|line| line.ends_with("p1000/5"));
    let megabytes = line.unwrap().split_whitespace().nth(3).unwrap();
    assert!(megabytes.parse::<f64>().unwrap() < 15.0, "{megabytes}");
}

#[test]
fn a_full_stdout_is_an_error() {
    let sandbox = repository(&[("1000.rs", &std_program(SUM))]);
    for command in ["stress", "test"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        Said::by(sandbox.command(TOOL, &[command, "1000"]).stdout(full))
            .expect(2, &["error: cannot write to stdout"])
            .without("panicked");
    }
}
