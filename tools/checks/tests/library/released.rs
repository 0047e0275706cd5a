//! Programs that compiled on an earlier release, and that an innocent change would break.

use std::io::Write;
use std::rc::Rc;
use std::str::FromStr;

use boj::{Found, Grid, Io, Next, Number, Search, Shape, Space};

#[test]
fn types_are_inferred_as_before() {
    let grid = Grid::filled(Shape::new(1, 1), b'7');
    let is_digit = |at| grid[at].is_ascii_digit();
    assert!(is_digit(grid.shape().pos(0, 0)));
    let found = Search::new(0..64, [0]).bfs(|n, _, next| next.push(n.saturating_add(1).min(63)));
    assert_eq!(found.cost(63), Some(63));
}

#[test]
fn code_may_be_generic_over_spaces() {
    fn stay<S: Space>(next: &mut Next<S>, state: S::State) {
        next.extend([state, state]);
    }
    fn search<S: Space>(space: S, start: S::State) -> Found<S, u32> {
        Search::new(space, [start]).bfs(|state, _, next| stay(next, state))
    }
    assert_eq!(search(0..1, 0).cost(0), Some(0));
}

#[test]
fn no_bound_has_been_added() {
    struct NotClone(u8);
    fn read<T: FromStr>(io: &mut Io) -> T {
        proconio::read_value!(from io.source(), Number<T>)
    }
    fn answer(io: &mut Io, n: u8) {
        match n {
            0 => writeln!(io, "none"),
            _ => writeln!(io, "{n}"),
        }
    }
    let grid = Rc::new(Grid::filled(Shape::new(1, 1), 1).map(NotClone));
    let printed = boj::run_on("2", move |io| {
        let n = read::<u8>(io) + grid[grid.shape().pos(0, 0)].0;
        answer(io, n);
        io.flush().unwrap();
    });
    assert_eq!(printed.unwrap(), "3\n");
}
