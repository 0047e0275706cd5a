//! The library's BFS and Dijkstra beside the `pathfinding` crate's, from corner to corner.

use anyhow::Result;
use boj::{Grid, Search, Shape};
use pathfinding::prelude::{bfs, dijkstra};

use crate::inputs::Layout;
use crate::stopwatch::{Contender, Stopwatch};
use crate::Options;

const SIDE: usize = 999;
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

        let goal = shape.pos(SIDE - 1, SIDE - 1);
        let search = Search::new(shape, [shape.pos(0, 0)]).until(|at| at == goal);
        let ways = |at| shape.neighbours(at).filter(move |&to| grid[to] != WALL);
        let our_bfs = || search.bfs(|at, _, next| next.extend(ways(at))).goal_cost();
        let our_dijkstra = || {
            let priced = |to| (to, u32::from(grid[to]));
            search
                .dijkstra(|at, _, next| next.extend(ways(at).map(priced)))
                .goal_cost()
        };

        // Their side gets the same flat map, small states and no allocation per cell.
        let side = SIDE as u32;
        let cost = move |(row, col): Spot| u32::from(cells[(row * side + col) as usize]);
        let is_goal = |&at: &Spot| at == (side - 1, side - 1);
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
    (
        name.to_owned(),
        Box::new(move || Ok(format!("{:?}", search()))),
    )
}
