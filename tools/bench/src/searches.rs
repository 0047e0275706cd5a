//! The library's BFS and Dijkstra beside the `pathfinding` crate's, from a corner to the cell
//! that is farthest from it.

use anyhow::Result;
use boj::{Grid, Search, Shape};
use pathfinding::prelude::{bfs, dijkstra};

use crate::inputs::Layout;
use crate::stopwatch::{Contender, Stopwatch};
use crate::Options;

/// Four million cells: as many states as 27453 has.
const SIDE: usize = 1999;
const WALL: u8 = 0;

type Spot = (u32, u32);

pub fn time(options: &Options, stopwatch: &mut Stopwatch) -> Result<()> {
    let rng = &mut fastrand::Rng::with_seed(options.seed);
    for layout in [Layout::Open, Layout::Rubble, Layout::Maze] {
        let cells = layout
            .draw(rng, (SIDE, SIDE), WALL, &[1, 2, 3, 4, 5, 6, 7, 8, 9])
            .concat();
        let shape = Shape::new(SIDE, SIDE);
        let mut grid = Grid::filled(shape, WALL);
        for (at, &cost) in shape.cells().zip(&cells) {
            grid[at] = cost;
        }
        let (grid, cells) = (&grid, &cells);

        let ways = |at| shape.neighbours(at).filter(move |&to| grid[to] != WALL);
        let search = Search::new(shape, [shape.pos(0, 0)]);
        let all = search.bfs(|at, _, next| next.extend(ways(at)));
        let goal = shape
            .cells()
            .max_by_key(|&at| all.cost(at))
            .expect("a map has cells");
        let search = search.until(|at| at == goal);
        let our_bfs = || {
            let found = search.bfs(|at, _, next| {
                for to in shape.neighbours(at) {
                    next.push_if(grid[to] != WALL, to);
                }
            });
            found.goal_cost()
        };
        let our_dijkstra = || {
            let found = search.dijkstra(|at, _, next| {
                for to in shape.neighbours(at) {
                    if grid[to] != WALL {
                        next.push((to, u32::from(grid[to])));
                    }
                }
            });
            found.goal_cost()
        };

        // Their side gets the same flat map, small states and no allocation per cell.
        let side = SIDE as u32;
        let cost = move |(row, col): Spot| u32::from(cells[(row * side + col) as usize]);
        let (row, col) = shape.row_col(goal);
        let is_goal = |&at: &Spot| at == (row as u32, col as u32);
        let ways = |&(row, col): &Spot| {
            let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            let around = [(up, col), (row, col + 1), (row + 1, col), (row, left)];
            around
                .into_iter()
                .filter(move |&to| to.0 < side && to.1 < side && cost(to) != 0)
        };
        let their_bfs = || bfs(&(0, 0), ways, is_goal).map(|route| route.len() as u32 - 1);
        let their_dijkstra = || {
            let priced = |at: &Spot| ways(at).map(move |to| (to, cost(to)));
            dijkstra(&(0, 0), priced, is_goal).map(|(_, cost)| cost)
        };

        for (algorithm, pair) in [
            (
                "bfs",
                [
                    contender("ours", our_bfs),
                    contender("pathfinding", their_bfs),
                ],
            ),
            (
                "dijkstra",
                [
                    contender("ours", our_dijkstra),
                    contender("pathfinding", their_dijkstra),
                ],
            ),
        ] {
            let row = format!("search-{algorithm}-{}", layout.name());
            if row.contains(&options.filter) {
                stopwatch.race(&row, &pair)?;
            }
        }
    }
    Ok(())
}

fn contender<'a>(name: &str, search: impl Fn() -> Option<u32> + 'a) -> Contender<'a> {
    Contender {
        name: name.to_owned(),
        job: Box::new(move || Ok(format!("{:?}", search()))),
    }
}
