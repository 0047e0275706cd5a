//! Validators of the usual kinds.

use std::collections::HashSet;

use crate::model::{Inf, Model};

pub fn numbers(text: &[u8]) -> Vec<i64> {
    let words = str::from_utf8(text).unwrap().split_whitespace();
    words.flat_map(str::parse).collect()
}

pub const LIST: Model = Model(|inf| {
    for _ in 0..inf.int(1, 5000, "N", '\n')? {
        inf.int(0, 1_000_000_000, "a", '\n')?;
    }
    Some(())
});

pub const TREE: Model = Model(|inf| {
    let n = inf.int(2, 300, "N", '\n')?;
    let mut up = vec![0; n as usize + 1];
    for _ in 1..n {
        let mut ends =
            [inf.int(1, n, "u", ' ')?, inf.int(1, n, "v", '\n')?].map(|end| end as usize);
        for end in &mut ends {
            while up[*end] != 0 {
                *end = up[*end];
            }
        }
        inf.check(ends[0] != ends[1])?;
        up[ends[1]] = ends[0];
    }
    Some(())
});

pub const SIMPLE_GRAPH: Model = Model(|inf| {
    let n = inf.int(2, 40, "N", ' ')?;
    let mut seen = HashSet::new();
    for _ in 0..inf.int(1, 5000, "M", '\n')? {
        let (u, v) = (inf.int(1, n, "u", ' ')?, inf.int(1, n, "v", '\n')?);
        inf.check(u != v && seen.insert((u.min(v), u.max(v))))?;
    }
    Some(())
});

/// A walled map with one start.
fn maze(inf: &mut Inf, h: i64, w: i64) -> Option<()> {
    let mut starts = 0;
    for row in 1..=h {
        let cells = inf.word("#.S", "row")?;
        inf.check(cells.len() as i64 == w)?;
        let is_walled = cells.starts_with('#') && cells.ends_with('#');
        inf.check(is_walled && (row != 1 && row != h || !cells.contains(['.', 'S'])))?;
        starts += cells.matches('S').count();
    }
    inf.check(starts == 1)
}

pub const ONE_MAZE: Model = Model(|inf| {
    let (h, w) = (inf.int(3, 30, "h", ' ')?, inf.int(3, 40, "w", '\n')?);
    maze(inf, h, w)
});
pub const ONE_MAZE_EXAMPLE: &str = "4 5\n#####\n#..S#\n#.#.#\n#####\n";

/// They end at `0 0`.
pub const MAZES: Model = Model(|inf| loop {
    let (h, w) = (inf.int(0, 30, "h", ' ')?, inf.int(0, 40, "w", '\n')?);
    if (h, w) == (0, 0) {
        return Some(());
    }
    maze(inf, h, w)?;
});
pub const MAZE_EXAMPLE: &str = "3 4\n####\n#S.#\n####\n4 5\n#####\n#..S#\n#.#.#\n#####\n0 0\n";

pub const WORDS_WITH_A_SUM: Model = Model(|inf| {
    let mut sum = 0;
    for _ in 0..inf.int(1, 500, "T", '\n')? {
        sum += inf.word("abc", "s")?.len();
        inf.check(sum <= 3000)?;
    }
    Some(())
});

pub const LINES: Model = Model(|inf| {
    let mut lines = 0;
    while inf.has_more()? {
        inf.int(1, 99, "x", '\n')?;
        lines += 1;
        inf.check(lines <= 2500)?;
    }
    Some(())
});

pub const CASES: Model = Model(|inf| {
    for _ in 0..inf.int(1, 100_000, "T", '\n')? {
        for _ in 0..inf.int(1, 50, "N", '\n')? {
            inf.int(1, 1000, "a", '\n')?;
        }
    }
    Some(())
});

pub const TABLE: Model = Model(|inf| {
    let (n, m) = (inf.int(1, 60, "N", ' ')?, inf.int(1, 60, "M", '\n')?);
    for cell in 1..=n * m {
        inf.int(0, 9, "cell", if cell % m == 0 { '\n' } else { ' ' })?;
    }
    Some(())
});
