//! What a solver types before reading the manual.

use boj::*;

#[test]
fn grids_are_read_without_proconio() {
    let solve = |io: &mut Io| {
        let (map, mut sums) = (io.read_map(2, 3, ".#"), io.read_grid::<i32>(2, 2));
        sums[1][1] += sums[0][1] + sums[(1, 0)];
        let rooms = Components::new(&map, [(0, 1), (0, -1)], |cell| cell == b'.');
        io.put_list(map.shape().cells().map(|at| rooms.size(at)), "");
        io.put_line(sums.iter().sum::<i32>());
    };
    assert_eq!(run_on("..#\n.#.\n1 2\n3 4", solve).unwrap(), "220101\n15\n");
}

#[test]
fn both_ways_to_read_a_grid_give_one_message() {
    for input in ["1", "1 1\n1", "11\n1x", "111", "1 1 1 256"] {
        let said = |solve: fn(&mut Io)| run_on(input, solve).unwrap_err().to_string();
        assert_eq!(
            said(|io| drop(io.read_map(2, 2, "1"))),
            said(|io| drop(proconio::read_value!(from io.source(), with Map::new(2, 2, "1"))))
        );
        assert_eq!(
            said(|io| drop(io.read_grid::<u8>(2, 2))),
            said(|io| drop(proconio::read_value!(from io.source(), with Numbers::<u8>::new(2, 2))))
        );
    }
}

#[test]
fn bytes_arrays_floats_and_tuples_come_and_go() {
    let solve = |io: &mut Io| {
        let (word, [a, b]): (Vec<u8>, [[usize; 2]; 2]) = io.read();
        io.put_line((word, a[1], (b[0], 'x'), 1.5, -2f32));
    };
    assert_eq!(run_on("ab 1 2 3 4", solve).unwrap(), "ab 2 3 x 1.5 -2\n");
}

#[test]
fn headings_have_a_delta_and_a_multiple() {
    assert_eq!(Dir::ALL.map(Dir::delta), [(-1, 0), (0, 1), (1, 0), (0, -1)]);
    assert_eq!(Dir8::DownLeft.delta(), (1, -1));
    assert_eq!(Dir::Up * 3, Jump::by(-3, 0));
    assert_eq!((Dir8::DownLeft * 2 * -3).delta(), (-6, 6));
    let board = Shape::new(3, 4);
    assert_eq!(
        board.wrap(board.pos(2, 3), (i32::MAX, i32::MIN)),
        board.pos(0, 3)
    );
}
