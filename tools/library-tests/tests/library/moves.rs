//! Indexes, headings and resumed floods, against rows and columns.

use boj::{Dir, Dir8, Dirs, Flood, Flow, Grid, Headings8, Jump, Shape, Space};
use itertools::{iproduct, Itertools};
use library_tests::rows::{grid_of, maps};
use library_tests::seeded;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn a_grid_is_a_vector_of_rows(mut map in maps(5, 0..9)) {
        let (rows, cols, mut grid) = (map.len(), map[0].len(), grid_of(&map));
        for (row, col) in iproduct!(0..rows, 0..cols) {
            grid[row][col] ^= grid[(rows - 1 - row, col / 2)] + 1;
            map[row][col] ^= map[rows - 1 - row][col / 2] + 1;
            grid[(row, 0)] /= 2;
            map[row][0] /= 2;
        }
        prop_assert!((0..rows).all(|row| grid[row] == map[row]) && grid == grid_of(&map));
        grid.iter_mut().zip(0..).for_each(|(cell, n)| *cell ^= n);
        map.iter_mut().flatten().zip(0..).for_each(|(cell, n)| *cell ^= n);
        prop_assert!(grid.iter().eq(map.iter().flatten()));
    }

    #[test]
    fn a_jump_adds_rows_and_columns(rows in 1..5usize, cols in 1..5usize, down in -5..5i32, right in -5..5i32) {
        let shape = Shape::new(rows, cols);
        for (row, col) in iproduct!(0..rows, 0..cols) {
            let to = (row.wrapping_add_signed(down as isize), col.wrapping_add_signed(right as isize));
            let found = shape.jump(shape.pos(row, col), Jump::by(down, right));
            prop_assert_eq!(found.map(|at| shape.row_col(at)), (to.0 < rows && to.1 < cols).then_some(to));
            prop_assert!(shape.jumps(shape.pos(row, col), [(down, right)]).eq(found));
            let around = |line: usize, by: i32, lines: usize| (line as i32 + by).rem_euclid(lines as i32) as usize;
            let wrapped = shape.wrap(shape.pos(row, col), (down, right));
            prop_assert_eq!(shape.row_col(wrapped), (around(row, down, rows), around(col, right, cols)));
        }
    }
}

#[test]
fn a_grid_has_no_cell_off_the_map() {
    let grid = Grid::filled(Shape::new(2, 3), 0);
    for (row, col) in [(2, 0), (0, 3), (usize::MAX, 0)] {
        assert!(std::panic::catch_unwind(|| grid[row][col]).is_err());
        assert!(std::panic::catch_unwind(|| grid[(row, col)]).is_err());
    }
}

#[test]
fn eight_headings_go_clockwise_from_up() {
    let steps = [
        (-1, 0),
        (-1, 1),
        (0, 1),
        (1, 1),
        (1, 0),
        (1, -1),
        (0, -1),
        (-1, -1),
    ];
    for (index, (dir, (down, right))) in Dir8::ALL.into_iter().zip(steps).enumerate() {
        assert_eq!(
            (Jump::from(dir), Headings8.number(dir)),
            (Jump::by(down, right), index)
        );
        assert_eq!(Jump::from(dir.reversed()), Jump::by(-down, -right));
        assert_eq!(
            (dir.turn_right(), dir.turn_right().turn_left()),
            (Dir8::ALL[(index + 1) % 8], dir)
        );
    }
    assert!(Dir::ALL
        .map(Jump::from)
        .into_iter()
        .eq(Dir8::ALL.map(Jump::from).into_iter().step_by(2)));
}

#[test]
fn headings_collect_into_a_set() {
    for dirs in Dir::ALL.into_iter().powerset() {
        let set: Dirs = dirs.iter().chain(&dirs).copied().collect();
        assert!(Dir::ALL
            .into_iter()
            .all(|dir| set.has(dir) == dirs.contains(&dir)));
    }
}

#[test]
fn each_stop_is_resumed_once_however_often_it_is_pushed() {
    let shape = Shape::new(1, 3);
    let (door, mut flood) = (
        shape.pos(0, 1),
        Flood::new(&Grid::filled(shape, ()), Jump::SIDES, |_| true),
    );
    for stops in 1..4 {
        let mut visits = 0;
        flood.spread([shape.pos(0, 0)], |at, resume| {
            visits += usize::from(at == door);
            resume.extend(if visits > 0 { vec![door, door] } else { vec![] });
            if at == door && visits <= stops {
                Flow::Stop
            } else {
                Flow::Through
            }
        });
        assert_eq!(visits, stops + 1);
        flood.reset();
    }
}
