//! Graphs that are given as a list of edges.

use std::ops::{Bound, Range, RangeBounds};

use super::{Cost, Found, NoRoutes, Routes, Search, Trail};

/// What a [`Graph`] is made of: `(from, to)` or `(from, to, cost)`, or a reference to one.
pub trait Edge: Copy {
    /// The type of its cost, which is `()` if it has none.
    type Cost: Copy;

    /// Where the edge starts, where it ends, and its cost.
    fn parts(self) -> (usize, usize, Self::Cost);
}

impl Edge for (usize, usize) {
    type Cost = ();

    fn parts(self) -> (usize, usize, ()) {
        (self.0, self.1, ())
    }
}

impl<C: Copy> Edge for (usize, usize, C) {
    type Cost = C;

    fn parts(self) -> Self {
        self
    }
}

impl<E: Edge> Edge for &E {
    type Cost = E::Cost;

    fn parts(self) -> (usize, usize, E::Cost) {
        (*self).parts()
    }
}

/// A graph whose edges cost a `C` each. Making one takes time and memory linear in its vertices
/// and edges. Every method panics if it is given a vertex that the graph does not have.
///
/// ```
/// let roads = boj::Graph::undirected(1..=4, [(1, 2, 7), (1, 3, 1), (3, 2, 2)]);
/// assert!(roads.neighbours(2).eq([1, 3]));
/// assert_eq!(roads.search([1]).bfs().cost(2), Some(1));
///
/// let found = roads.search([1]).until(|town| town == 2).with_routes().dijkstra();
/// assert_eq!((found.goal_cost(), found.route()), (Some(3), Some(vec![1, 3, 2])));
/// ```
#[derive(Clone)]
pub struct Graph<C = ()> {
    vertices: Range<usize>,
    /// Where the arcs of each vertex begin in `arcs`, and after that where the last ones end.
    bounds: Vec<u32>,
    arcs: Vec<Arc<C>>,
    /// In a directed graph, the vertex at which each edge of the input starts. With these,
    /// `reversed` can keep the order of the input.
    tails: Option<Vec<u32>>,
}

/// One direction of an edge.
#[derive(Clone, Copy)]
struct Arc<C> {
    to: u32,
    cost: C,
}

impl<C: Copy> Graph<C> {
    /// A graph whose edges go one way. `vertices` is a range such as `0..n` or `1..=n`.
    #[track_caller]
    pub fn directed(
        vertices: impl RangeBounds<usize>,
        edges: impl IntoIterator<Item = impl Edge<Cost = C>>,
    ) -> Self {
        Self::of(vertices, &Vec::from_iter(edges), false)
    }

    /// Like [`directed`](Self::directed), but with each edge in both directions.
    #[track_caller]
    pub fn undirected(
        vertices: impl RangeBounds<usize>,
        edges: impl IntoIterator<Item = impl Edge<Cost = C>>,
    ) -> Self {
        Self::of(vertices, &Vec::from_iter(edges), true)
    }

    /// A copy with every edge turned round.
    pub fn reversed(&self) -> Self {
        let Some(tails) = &self.tails else {
            return self.clone();
        };
        let mut unread = Vec::from_iter(self.vertices().map(|from| self.edges_from(from)));
        let turned = tails.iter().filter_map(|&from| {
            let (to, cost) = unread[from as usize - self.vertices.start].next()?;
            Some((to, from as usize, cost))
        });
        Self::directed(self.vertices(), turned)
    }

    /// All vertices, in order.
    pub fn vertices(&self) -> Range<usize> {
        self.vertices.clone()
    }

    /// Where the edges from `vertex` lead, in the order of the input.
    #[track_caller]
    pub fn neighbours(
        &self,
        vertex: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + '_ {
        self.arcs_from(vertex).iter().map(|arc| arc.to as usize)
    }

    /// The [`neighbours`](Self::neighbours), each with the cost of its edge.
    #[track_caller]
    pub fn edges_from(
        &self,
        vertex: usize,
    ) -> impl DoubleEndedIterator<Item = (usize, C)> + ExactSizeIterator + '_ {
        self.arcs_from(vertex)
            .iter()
            .map(|arc| (arc.to as usize, arc.cost))
    }

    /// A [`Search`] from `starts` whose moves are the edges.
    #[track_caller]
    pub fn search(&self, starts: impl IntoIterator<Item = usize>) -> GraphSearch<'_, C> {
        let search = Search::new(self.vertices(), starts);
        for &start in &search.starts {
            // This call panics for a vertex that the graph does not have.
            index_in(&self.vertices, start);
        }
        GraphSearch {
            graph: self,
            search,
        }
    }

    #[track_caller]
    fn arcs_from(&self, vertex: usize) -> &[Arc<C>] {
        let index = index_in(&self.vertices, vertex);
        &self.arcs[self.bounds[index] as usize..self.bounds[index + 1] as usize]
    }

    /// Sorts the arcs by the vertex that they leave, by counting.
    #[track_caller]
    fn of(range: impl RangeBounds<usize>, edges: &[impl Edge<Cost = C>], both_ways: bool) -> Self {
        let vertices = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(&first), Bound::Included(&last)) => first..last + 1,
            (Bound::Included(&first), Bound::Excluded(&end)) => first..end,
            _ => panic!("a graph needs a range such as 0..n or 1..=n"),
        };
        assert!(
            vertices.end.max(edges.len()) < 1 << 31,
            "the graph is too large"
        );
        // The count of vertex v goes into `bounds[v + 2]`. After summing, `bounds[v + 1]` is where
        // its arcs start. Adding them moves that on to where they end, which is the final value.
        let mut bounds = vec![0; vertices.len() + 2];
        for edge in edges {
            let (from, to, _) = edge.parts();
            bounds[index_in(&vertices, from) + 2] += 1;
            bounds[index_in(&vertices, to) + 2] += u32::from(both_ways);
        }
        for index in 1..bounds.len() {
            bounds[index] += bounds[index - 1];
        }
        let mut arcs: Vec<Arc<C>> = Vec::new();
        if let Some(edge) = edges.first() {
            // A cost has no default, so the first edge's fills the places until they are written.
            let (_, _, cost) = edge.parts();
            arcs = vec![Arc { to: 0, cost }; bounds[bounds.len() - 1] as usize];
        }
        let mut add = |from: usize, to: usize, cost: C| {
            let free = &mut bounds[from - vertices.start + 1];
            arcs[*free as usize] = Arc {
                to: to as u32,
                cost,
            };
            *free += 1;
        };
        for (from, to, cost) in edges.iter().map(|edge| edge.parts()) {
            add(from, to, cost);
            if both_ways {
                add(to, from, cost);
            }
        }
        let mut tails = None;
        if !both_ways {
            tails = Some(edges.iter().map(|edge| edge.parts().0 as u32).collect());
        }
        Graph {
            vertices,
            bounds,
            arcs,
            tails,
        }
    }
}

#[inline]
#[track_caller]
fn index_in(vertices: &Range<usize>, vertex: usize) -> usize {
    let first = vertices.start;
    let last = vertices.end as isize - 1;
    assert!(
        vertices.contains(&vertex),
        "vertex {vertex} is outside the graph's {first}..={last}"
    );
    vertex - first
}

/// What [`Graph::search`] returns: a [`Search`] that needs no rule.
pub struct GraphSearch<'a, C, G = fn(usize) -> bool, T = NoRoutes> {
    graph: &'a Graph<C>,
    search: Search<Range<usize>, G, T>,
}

impl<'a, C: Copy, G: Fn(usize) -> bool, T: Trail<usize>> GraphSearch<'a, C, G, T> {
    /// Stops at a goal, as [`Search::until`] does.
    pub fn until<H: Fn(usize) -> bool>(self, is_goal: H) -> GraphSearch<'a, C, H, T> {
        GraphSearch {
            graph: self.graph,
            search: self.search.until(is_goal),
        }
    }

    /// Remembers routes, as [`Search::with_routes`] does.
    pub fn with_routes(self) -> GraphSearch<'a, C, G, Routes<usize>> {
        GraphSearch {
            graph: self.graph,
            search: self.search.with_routes(),
        }
    }

    /// Counts edges, as [`Search::bfs`] does.
    pub fn bfs(&self) -> Found<Range<usize>, u32, T> {
        self.search
            .bfs(|from, _, next| next.extend(self.graph.neighbours(from)))
    }

    /// Adds up the edges' costs, as [`Search::dijkstra`] does.
    pub fn dijkstra(&self) -> Found<Range<usize>, C, T>
    where
        C: Cost,
    {
        self.search
            .dijkstra(|from, _, next| next.extend(self.graph.edges_from(from)))
    }
}
