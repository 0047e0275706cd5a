// 11725 Parents in a tree: the recursion is as deep as the tree, so `main` calls `run_deep`.

use boj::*;

fn adopt(node: usize, neighbours: &[Vec<usize>], parents: &mut [usize]) {
    for &child in &neighbours[node] {
        if child != parents[node] {
            parents[child] = node;
            adopt(child, neighbours, parents);
        }
    }
}

fn solve(io: &mut Io) {
    let n: usize = io.read();
    let mut neighbours: Vec<Vec<usize>> = vec![Vec::new(); n + 1];
    for (a, b) in io.read_vec::<(usize, usize)>(n - 1) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut parents = vec![0; n + 1];
    adopt(1, &neighbours, &mut parents);
    io.put_list(&parents[2..], "\n");
}

fn main() {
    run_deep(solve);
}
