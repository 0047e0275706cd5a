//! The edges of a connected graph without loops. No pair comes twice before all have come once.

use fastrand::Rng;

/// The tree that the first edges make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tree {
    Path,
    Star,
    Binary,
    Random,
}

/// Vertices count from 0. The lower one comes first, until every pair has come in that order.
pub fn edges(tree: Tree, vertices: u64, count: usize, rng: &mut Rng) -> Vec<[u64; 2]> {
    let vertices = vertices.clamp(2, u32::MAX.into());
    let mut edges: Vec<[u64; 2]> = Vec::new();
    for child in (1..vertices).take(count) {
        let parent = match tree {
            Tree::Path => child - 1,
            Tree::Star => 0,
            Tree::Binary => (child - 1) / 2,
            Tree::Random => rng.u64(..child),
        };
        edges.push([parent, child]);
    }
    // A stride without a factor of the vertices visits each cell of their table once.
    let cells = vertices * vertices;
    let mut stride = rng.u64(1..cells);
    while common_factor(stride, vertices) > 1 {
        stride += 1;
    }
    let mut cell: u64 = 0;
    let mut is_upwards = true;
    while edges.len() < count {
        cell = (cell + stride) % cells;
        is_upwards ^= cell == 0;
        let pair = [cell / vertices, cell % vertices];
        let [from, to] = pair;
        if is_upwards && from < to && edges[to as usize - 1] != pair || !is_upwards && from > to {
            edges.push(pair);
        }
    }
    edges
}

fn common_factor(a: u64, b: u64) -> u64 {
    if b == 0 {
        return a;
    }
    common_factor(b, a % b)
}

#[test]
fn every_pair_comes_once_and_a_tree_comes_first() {
    use itertools::Itertools;
    for tree in [Tree::Path, Tree::Star, Tree::Binary, Tree::Random] {
        for n in 2..14 {
            let all = edges(tree, n, (n * n - n) as usize, &mut Rng::with_seed(n));
            assert!(all.iter().all_unique());
            assert!(all[..all.len() / 2].iter().all(|[from, to]| from < to));
            assert!(all.iter().map(|[_, to]| *to).take(n as usize - 1).eq(1..n));
        }
    }
}
