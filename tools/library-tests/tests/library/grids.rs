//! Grids and their readers, against `Vec<Vec<_>>`.

use std::collections::HashSet;

use boj::{Arrival, Components, Count, Dir, Flood, Grid, Io, Jump, Map, Number, Shape};
use itertools::Itertools;
use library_tests::rows::{grid_of, maps};
use library_tests::seeded;
use proconio::{input, read_value};
use proptest::prelude::*;

fn rows_of(grid: &Grid<u8>) -> Vec<Vec<u8>> {
    grid.each_row().map(<[u8]>::to_vec).collect()
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn turns_flips_and_rings(map in maps(5, 0..9)) {
        let (grid, rows, cols) = (grid_of(&map), map.len(), map[0].len());
        let table = |rows: usize, cols: usize, cell: &dyn Fn(usize, usize) -> u8| {
            (0..rows).map(|r| (0..cols).map(|c| cell(r, c)).collect_vec()).collect_vec()
        };
        prop_assert_eq!(rows_of(&grid.rotated_right()), table(cols, rows, &|r, c| map[rows - 1 - c][r]));
        prop_assert_eq!(rows_of(&grid.rotated_left()), table(cols, rows, &|r, c| map[c][cols - 1 - r]));
        prop_assert_eq!(rows_of(&grid.transposed()), table(cols, rows, &|r, c| map[c][r]));
        prop_assert_eq!(rows_of(&grid.flipped_up_down()), table(rows, cols, &|r, c| map[rows - 1 - r][c]));
        prop_assert_eq!(rows_of(&grid.flipped_left_right()), table(rows, cols, &|r, c| map[r][cols - 1 - c]));
        let ringed = |r: usize, c: usize| Some(*map.get(r.checked_sub(1)?)?.get(c.checked_sub(1)?)?);
        prop_assert_eq!(rows_of(&grid.with_ring(9)), table(rows + 2, cols + 2, &|r, c| ringed(r, c).unwrap_or(9)));
        prop_assert_eq!(format!("{grid:?}"), format!("{map:?}"));
        let zeros = (0..rows).cartesian_product(0..cols).filter(|&(r, c)| map[r][c] == 0);
        prop_assert!(grid.find_all(0).map(|at| grid.shape().row_col(at)).eq(zeros));
    }

    /// `grid_of` and `from_fn` leave different paddings.
    #[test]
    fn grids_compare_and_hash_by_their_cells(a in maps(2, 0..2), b in maps(2, 0..2)) {
        let other = Grid::from_fn(Shape::new(b.len(), b[0].len()), |row, col| b[row][col]);
        prop_assert_eq!(grid_of(&a) == other, a == b);
        prop_assert_eq!(HashSet::from([grid_of(&a), other]).len(), if a == b { 1 } else { 2 });
    }

    #[test]
    fn no_closure_sees_the_padding(map in maps(5, 0..4), by_rows: bool) {
        let shape = grid_of(&map).shape();
        let mut grid = Grid::filled(shape, 99);
        for (at, &value) in shape.cells().zip(map.iter().flatten()) {
            let (row, col) = shape.row_col(at);
            *if by_rows { &mut grid.row_mut(row)[col] } else { grid.cell_mut(row, col) } = value;
        }
        let is_odd = |cell: u8| [false, true, false, true][usize::from(cell)];
        Flood::new(&grid, Jump::KING, is_odd);
        Components::new(&grid, Jump::KING, is_odd);
        Components::joined(&grid, Jump::KING, |a, b| is_odd(a) == is_odd(b));
        let odd = grid.map(is_odd);
        for (at, dir) in shape.cells().cartesian_product(Dir::ALL) {
            let exits = Arrival { at, previous: None, heading: None }.exits(&grid, is_odd);
            prop_assert!(shape.step(at, dir).is_none_or(|to| exits.has(dir) == odd[to]));
        }
    }
}

#[test]
fn boards_are_printed_in_one_call() {
    let mut grid = grid_of(&[b"ab".to_vec(), b"cd".to_vec()]);
    grid.swap(grid.shape().pos(0, 0), grid.shape().pos(1, 1));
    let printed = boj::run_on("", |io| {
        io.put_map(&grid);
        io.put_grid(&grid, " ");
        io.put_grid(&grid.map(char::from), "");
    });
    assert_eq!(printed.unwrap(), "db\nca\n100 98\n99 97\ndb\nca\n");
    assert_eq!(format!("{grid:#?}"), "[\n    [100, 98],\n    [99, 97],\n]");
}

fn echoed(input: &str, map: Map<'_>) -> String {
    let echo = |io: &mut Io| {
        input! { from io.source(), _n: Count, map: with map, last: Number<u8> }
        io.put_map(&map);
        io.put(last);
    };
    boj::run_on(input, echo).unwrap_or_else(|bad| bad.to_string())
}

#[test]
fn rows_may_hold_blanks_and_cells_may_stand_apart() {
    let (blanks, apart) = (
        || Map::new(3, 3, "#").with_blanks(),
        || Map::new(2, 2, "XS").spaced(),
    );
    let long_end = " ".repeat(99);
    for (input, map, expected) in [
        ("0\n# #\n   \n  #\n7", blanks(), "# #\n   \n  #\n7"),
        ("0 \r\n#\r\n\r\n\u{A0}#\u{A0}\t \r\n7", blanks(), "#  \n   \n # \n7"),
        (&format!("0\n# #\n###\n###\n7{long_end}"), blanks(), "# #\n###\n###\n7"),
        ("0\n# #\n ###\n", blanks(), "line 3: expected row 2 of 3 with 3 cells, found 4"),
        ("0\n# #\n x\n", blanks(), "line 3, column 2: expected one of [#], found 'x'"),
        ("0\n# #\n", Map::new(1, 3, "# "), "line 2: expected row 1 of 1 with 3 cells, found 1 (rows that hold blanks need `.with_blanks()`)"),
        ("0\nX S\nS  X\n7", apart(), "XS\nSX\n7"),
        ("0\nX S\nSX\n", apart(), "line 3: expected a cell of row 2, 1 character long, found 2"),
        ("99999999999 1 2", apart(), "line 1: expected a count from 0 to 25000000, found \"99999999999\""),
    ] {
        assert_eq!(echoed(input, map), expected);
    }
    let mark = boj::run_on("X X\nX S", |io| {
        let (map, [at]) =
            read_value!(from io.source(), with Map::new(2, 2, "X").spaced().marked(b"S"));
        write!(io, "{:?}", map.shape().row_col(at));
    });
    assert_eq!(mark.unwrap(), "(1, 1)");
}

#[test]
fn a_dash_is_itself_unless_it_joins_letters_or_digits() {
    for (symbols, accepted, refused) in [
        (".-|", ".-|", "#"),
        (".|-+1234MZ", ".|-+14MZ", ","),
        ("-a", "-a", "b"),
        ("a-|", "a-|", "#"),
        ("z-+", "z-+", ","),
        ("a-c0-2", "abc012", "-"),
        ("+-0-9", "+-059", "a"),
        ("!-~", "!Aa-~", "가"),
    ] {
        let read = |row: &str| {
            echoed(
                &format!("0 {row} 7"),
                Map::new(1, row.chars().count(), symbols),
            )
        };
        assert_eq!(read(accepted), format!("{accepted}\n7"));
        assert!(read(refused).contains("expected one of"), "{symbols}");
    }
}

#[test]
#[cfg(debug_assertions)]
fn a_position_shows_its_row_and_column() {
    assert_eq!(
        format!("{:?}", Shape::new(4, 7).pos(3, 6)),
        "(row 3, column 6)"
    );
}
