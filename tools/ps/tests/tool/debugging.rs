//! The library's help with the usual mistakes, as the tool shows it.

use crate::sandbox::{io_program, Sandbox};

#[test]
fn a_failed_read_names_the_solvers_line() {
    let sandbox = Sandbox::with_problem("");
    for read in [
        "let c: i64 = io.read();",
        "let c = io.read_map(1, 1, \".\").rows() as i64;",
        "proconio::input! { from io.source(), c: boj::Number<i64> }",
    ] {
        sandbox.write(
            "src/bin/p1.rs",
            io_program(&format!("{read}\nio.put_line(a + b + c);")),
        );
        sandbox
            .ps(&["test", "1"])
            .expect(
                1,
                &[
                    "RE ",
                    "bad input: line",
                    "the read that failed is at src/bin/p1.rs:3",
                ],
            )
            .without("backtrace");
    }
    assert!(!sandbox.compile("1").0.contains("Backtrace"));
}

#[test]
fn a_board_is_shown_by_test_and_is_not_submitted() {
    let source = "use boj::*;\nfn main() { run(|io| {
        let map = io.read_map(2, 3, \".#\");
        let found = Search::new(map.shape(), map.find(b'.')).with_routes().bfs(|at, _, next| {
            next.extend(map.neighbours(at).filter(|&to| map[to] == b'.'));
        });
        let goal = map.shape().pos(0, 2);
        show!(map);
        show!(&found);
        show!(Picture::route(&map, found.route_to(goal).unwrap()));
        io.put_line_or(found.cost(goal), -1);
    }) }";
    let sandbox = Sandbox::with_problem(source);
    sandbox.write("samples/p1/1.in", ".#.\n...");
    sandbox.write("samples/p1/1.out", "4");
    let pictures = [
        "map at line 8\n      .#.\n      ...",
        "0 - 4\n      1 2 3",
        "route of 4 steps",
    ];
    sandbox.ps(&["test", "1"]).expect(0, &pictures);
    sandbox
        .ps(&["submit", "1"])
        .expect(0, &["AC "])
        .without("warning")
        .without("at line");
    assert!(!sandbox
        .read("target/submit/p1.rs")
        .contains("struct Picture"));

    sandbox.replace(
        "src/bin/p1.rs",
        "show!(map)",
        "Picture::cells(&map, [goal]).show()",
    );
    sandbox
        .ps(&["submit", "1"])
        .expect(1, &["Remove it from src/bin/p1.rs:8"]);
}

#[test]
fn a_list_of_numbers_is_not_written_as_bytes() {
    let sandbox = Sandbox::with_problem("");
    for list in ["&vec![0; 3]", "[0, 2, 0]", "&vec![1u8][..]"] {
        sandbox.write(
            "src/bin/p1.rs",
            io_program(&format!("io.put_line({list});")),
        );
        sandbox
            .ps(&["test", "1", "--no-checks"])
            .expect(1, &["CE ", "hint: write a list with `io.put_list"]);
    }
    sandbox.write(
        "src/bin/p1.rs",
        io_program("io.put_line(a.checked_add(b));"),
    );
    sandbox
        .ps(&["test", "1", "--no-checks"])
        .expect(1, &["CE "])
        .without("put_list");
}
