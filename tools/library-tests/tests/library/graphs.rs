//! Graphs, real costs and named moves, against edge lists that are searched by relaxing.

use boj::{Graph, PushIf, Real, Search, Signed};
use itertools::{iproduct, Itertools};
use library_tests::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

type Edges = Vec<(usize, usize, u32)>;

/// The first vertex, the one after the last, and the edges.
fn graphs() -> impl Strategy<Value = (usize, usize, Edges)> {
    (0..2usize, 1..7usize).prop_flat_map(|(first, count)| {
        let vertex = first..first + count;
        (
            Just(first),
            Just(first + count),
            vec((vertex.clone(), vertex, 0..9u32), 0..12),
        )
    })
}

fn least_costs(end: usize, edges: &Edges, start: usize) -> Vec<Option<u32>> {
    let mut least = vec![None; end];
    least[start] = Some(0);
    for (_, &(from, to, cost)) in iproduct!(0..end, edges) {
        least[to] = [least[to], least[from].map(|so_far| so_far + cost)]
            .into_iter()
            .flatten()
            .min();
    }
    least
}

proptest! {
    #![proptest_config(seeded::cases(1000))]

    #[test]
    fn a_graph_is_its_list_of_edges((first, end, edges) in graphs()) {
        let turned = edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect_vec();
        let both = edges.iter().interleave(&turned).copied().collect_vec();
        let (directed, undirected) = (Graph::directed(first..end, &edges), Graph::undirected(first..=end - 1, &edges));
        for (graph, edges) in [(directed.reversed(), turned), (directed, edges), (undirected.reversed(), both.clone()), (undirected, both)] {
            let unit = edges.iter().map(|&(from, to, _)| (from, to, 1)).collect_vec();
            let bare = Graph::directed(first..end, edges.iter().map(|&(from, to, _)| (from, to)));
            for (start, goal) in iproduct!(graph.vertices(), graph.vertices()) {
                let leaving = edges.iter().filter(|edge| edge.0 == start);
                prop_assert!(graph.edges_from(start).eq(leaving.map(|edge| (edge.1, edge.2))));
                let found = graph.search([start]).until(|at| at == goal).with_routes().dijkstra();
                prop_assert_eq!(found.goal_cost(), least_costs(end, &edges, start)[goal]);
                let cheapest = |(a, b)| graph.edges_from(a).filter(|edge| edge.0 == b).map(|edge| edge.1).min().unwrap();
                prop_assert_eq!(found.route().map(|route| route.into_iter().tuple_windows().map(cheapest).sum()), found.goal_cost());

                let found = bare.search([start]).with_routes().bfs();
                prop_assert_eq!(found.cost(goal), least_costs(end, &unit, start)[goal]);
                let named = |from| edges.iter().enumerate().filter(move |(_, edge)| edge.0 == from).map(|(name, edge)| (name, edge.1));
                let moves = found.moves_to(goal, named);
                prop_assert_eq!(moves.as_ref().map(|moves| moves.len() as u32), found.cost(goal));
                if let Some(moves) = moves {
                    let follow = |at, &name: &usize| (edges[name].0 == at).then_some(edges[name].1);
                    prop_assert_eq!(moves.iter().try_fold(start, follow), Some(goal));
                }
            }
        }
    }

    #[test]
    fn real_costs_add_up_as_quarters_do((first, end, edges) in graphs()) {
        let quarters = edges.iter().map(|&(from, to, cost)| (from, to, Real(f64::from(cost) / 4.0)));
        let found = Graph::directed(first..end, quarters).search([first]).dijkstra();
        for (vertex, least) in least_costs(end, &edges, first).into_iter().enumerate().skip(first) {
            prop_assert_eq!(found.cost(vertex), least.map(|cost| Real(f64::from(cost) / 4.0)));
        }
    }

    #[test]
    fn moves_are_pushed_alike_in_both_searches((first, end, edges) in graphs()) {
        let search = Search::new(first..end, [first]);
        let by_steps = search.bfs(|at, _, next| {
            next.extend_from_slice(&[first]);
            next.push_if(false, end + 1000);
            edges.iter().for_each(|edge| next.push_if(edge.0 == at, edge.1));
        });
        let by_costs = search.dijkstra(|at, _, next| {
            next.extend_from_slice(&[(first, 1)]);
            edges.iter().for_each(|edge| next.push_if(edge.0 == at, (edge.1, 1)));
        });
        prop_assert!((first..end).all(|vertex| by_steps.cost(vertex) == by_costs.cost(vertex)));
    }

    #[test]
    fn a_triple_is_a_nested_pair(a in 1..4usize, b in 1..4usize, c in 0..3i32) {
        use boj::Space;
        let (triple, pairs) = ((0..a, 1..=b, Signed::new(-c..=c)), ((0..a, 1..=b), Signed::new(-c..=c)));
        prop_assert_eq!(triple.size(), pairs.size());
        prop_assert!(iproduct!(0..a, 1..=b, -c..=c).map(|state| triple.number(state)).eq(0..triple.size()));
    }
}

#[test]
fn mistakes_are_named() {
    let mistakes: [(fn(), &str); 10] = [
        (
            || drop(Graph::directed(1..=3, [(1, 0)])),
            "vertex 0 is outside the graph's 1..=3",
        ),
        (
            || drop(Graph::undirected(0..3, [(3, 1, 5)])),
            "vertex 3 is outside the graph's 0..=2",
        ),
        (
            || drop(Graph::directed(0..2, [(0, 1)]).search([2])),
            "vertex 2 is outside",
        ),
        (
            || {
                drop(
                    Graph::directed(0..2, [(0, 1, Real(f64::NAN))])
                        .search([0])
                        .dijkstra(),
                )
            },
            "cost is NaN",
        ),
        (
            || {
                drop(
                    Graph::directed(0..2, [(0, 1, Real(-0.5))])
                        .search([0])
                        .dijkstra(),
                )
            },
            "a negative cost",
        ),
        (
            || assert!(Search::new(0..2, [0]).fewest_steps(|_, _, _| {}).is_none()),
            "`until`",
        ),
        (
            || {
                assert!(Search::new(0..2, [0])
                    .least_worst(|n| n, |_, _, _| {})
                    .is_none())
            },
            "`until`",
        ),
        (
            || {
                assert!(Search::new(0..2, [0])
                    .with_routes()
                    .bfs(|_, _, _| {})
                    .route()
                    .is_none())
            },
            "`until`",
        ),
        (
            || drop(Search::new(Signed::new(-9..=9), [10]).bfs(|_, _, _| {})),
            "10 is outside its space, -9..=9",
        ),
        (
            || drop(Search::new(Signed::new(-9..9), [9]).bfs(|_, _, _| {})),
            "9 is outside its space, -9..9",
        ),
    ];
    // The last three are found in a debug build alone.
    for (mistake, phrase) in &mistakes[..if cfg!(debug_assertions) { 10 } else { 7 }] {
        let panic = std::panic::catch_unwind(mistake).expect_err(phrase);
        let message = panic.downcast_ref::<String>().map(String::as_str);
        assert!(
            message
                .or(panic.downcast_ref().copied())
                .unwrap()
                .contains(phrase),
            "{phrase}"
        );
    }
}
