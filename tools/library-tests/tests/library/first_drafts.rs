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
        io.put_line((boj::AsText(word), a[1], (b[0], 'x'), 1.5, -2f32));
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

#[test]
fn a_grid_has_what_a_vec_of_rows_suggests() {
    let mut room = Grid::from(vec![b".o.".to_vec(), b"o#.".to_vec()]);
    assert_eq!((room.rows(), room.cols()), (2, 3));
    assert_eq!(room.find(b'o'), Some(room.shape().pos(0, 1)));
    assert_eq!(room.find(b'x'), None);
    assert_eq!(
        (room.get(1, 1), room.get(1usize, 2i64)),
        (Some(&b'#'), Some(&b'.'))
    );
    for (row, col) in [(-1, 0), (0, -1), (2, 0), (0, 3)] {
        assert_eq!(room.get(row, col), None);
    }
    assert_eq!(room.get(0usize.wrapping_sub(1), 0), None);
    for to in room.neighbours(room.find(b'#').unwrap()) {
        room[to] = b'x';
    }
    assert_eq!(room, Grid::from(vec![b".x.".to_vec(), b"x#x".to_vec()]));
    room.fill(b'?');
    assert_eq!(room, Grid::filled(Shape::new(2, 3), b'?'));
}

#[test]
#[should_panic(expected = "row 2 has 1 cells, but row 0 has 2")]
fn rows_of_unequal_length_make_no_grid() {
    drop(Grid::from(vec![vec![1, 2], vec![3, 4], vec![5]]));
}

#[test]
fn neighbours_are_the_sides_however_they_are_walked() {
    for (rows, cols) in [(1, 1), (1, 4), (4, 1), (2, 2), (3, 7), (5, 64), (2, 70_000)] {
        let shape = Shape::new(rows, cols);
        for at in shape.cells() {
            let sides = Vec::from_iter(Dir::ALL.into_iter().filter_map(|dir| shape.step(at, dir)));
            assert!(shape.neighbours(at).eq(sides.iter().copied()));
            let mut rest = shape.neighbours(at);
            let mut folded = Vec::from_iter(rest.next());
            rest.for_each(|to| folded.push(to));
            assert_eq!(folded, sides);
        }
    }
}

#[test]
fn names_are_read_as_str_and_an_answer_may_be_missing() {
    let solve = |io: &mut Io| {
        let mut names = io.read_vec::<&str>(3);
        let (last, n): (&str, u32) = io.read();
        names.sort();
        io.put_list(names, " ");
        io.put_line_or(n.checked_sub(1), -1);
        io.put_line_or(n.checked_sub(2), -1);
        io.put_line_or(None::<u8>, last);
    };
    assert_eq!(run_on("b 가 a NO 1", solve).unwrap(), "a b 가\n0\n-1\nNO\n");
}
