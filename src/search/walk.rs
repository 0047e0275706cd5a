//! Breadth-first search over (cell, heading), with each cell's exits handled as one bit set.
//!
//! A state is the step that entered a cell, so each exit of a cell leads to a state of its own.
//! "Is this state new?" thus becomes "has this exit been taken?", and four bits for each cell
//! answer it for all exits at once. One level of the search goes in batches, in three passes:
//!
//! 1. Drop the states whose cell has no exit left (`without_dead_ends`).
//! 2. Ask the rule for the exits that each state allows. This only reads the map, so the
//!    processor can wait for many cache misses at once.
//! 3. Take the allowed exits that are still unused, and queue their states. A `Fan` has them
//!    ready for every set of exits, so this needs no branch: copy four, and count the real ones.

use std::collections::HashMap;
use std::iter::successors;
use std::mem;

use crate::grid::{Dir, Dirs, Grid, Jump, Pos, Shape};

/// Where a [`Walk`] stands, and how it came there.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// The cell it stands on.
    pub at: Pos,
    /// The cell it has just left; `None` at the start.
    pub previous: Option<Pos>,
    /// The heading of its last step; `None` at the start.
    pub heading: Option<Dir>,
}

impl Arrival {
    /// Every heading but straight back.
    pub fn onward(self) -> Dirs {
        // There is one set for each heading, which lacks the bit of that heading's reverse.
        const ONWARD: [Dirs; 4] = [Dirs(0b1011), Dirs(0b0111), Dirs(0b1110), Dirs(0b1101)];
        self.heading
            .map_or(Dirs::ALL, |heading| ONWARD[heading as usize])
    }

    /// The headings whose next cell in `grid` satisfies `may_enter`. `grid` must have the walk's
    /// shape. Headings that leave the map may be among them; the walk never takes those.
    #[inline(always)]
    pub fn exits<T: Copy>(self, grid: &Grid<T>, may_enter: impl Fn(T) -> bool) -> Dirs {
        let at = self.at.slot();
        let stride = grid.shape().stride();
        // This slice runs from the cell above to the cell below, so one bounds check covers all four.
        let near = &grid.slots[at - stride..][..=2 * stride];
        let mut cells = [
            near[0],
            near[stride + 1],
            near[2 * stride],
            near[stride - 1],
        ];
        // At the edge some of those are padding, which may hold a value that no cell has any more.
        if grid.has_changed && is_at_edge(grid.shape(), self.at) {
            cells = neighbours_or_itself(grid, self.at);
        }
        let open = |dir: Dir| u8::from(may_enter(cells[dir as usize]));
        Dirs(open(Dir::Up) + 2 * open(Dir::Right) + 4 * open(Dir::Down) + 8 * open(Dir::Left))
    }
}

#[inline(always)]
fn is_at_edge(shape: Shape, at: Pos) -> bool {
    let [up, right, down, left] = shape.has_neighbours(at);
    !(up && right && down && left)
}

#[cold]
#[inline(never)]
fn neighbours_or_itself<T: Copy>(grid: &Grid<T>, at: Pos) -> [T; 4] {
    Dir::ALL.map(|dir| grid[grid.shape().step(at, dir).unwrap_or(at)])
}

/// The shortest walk between two cells when the allowed steps depend on the step before.
///
/// It answers what [`Search::bfs`](super::Search::bfs) over `(shape, Headings)` does, several
/// times faster and in one byte a cell. Its rule returns the headings that may be taken next.
///
/// ```
/// use boj::{Arrival, Dirs, Shape, Walk};
///
/// // Every step must turn, so two cells to the right take four steps.
/// let zigzag = |here: Arrival| here.heading.map_or(Dirs::ALL, |dir| here.onward().without(dir));
/// let shape = Shape::new(2, 3);
/// let walk = Walk::new(shape, shape.pos(0, 0), shape.pos(0, 2));
/// assert_eq!(walk.fewest_steps(zigzag), Some(4));
/// assert_eq!(walk.route(zigzag).unwrap().len(), 5);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    shape: Shape,
    start: Pos,
    goal: Pos,
}

/// A slot times four, plus the heading that entered it.
type State = u32;
const HEADINGS: u32 = 4;
/// How many sets of headings there are.
const EXIT_SETS: usize = 1 << HEADINGS;

fn slot_of(state: State) -> u32 {
    state / HEADINGS
}

/// The state with the same cell and heading 0, to which a fan's moves are added.
fn without_heading(state: State) -> State {
    state - state % HEADINGS
}

/// The passes take this many states at a time, so that what one pass has read is still in the cache
/// for the next.
const BATCH: usize = 64;

impl Walk {
    /// # Panics
    /// In a debug build, if `start` or `goal` is not on the map.
    #[track_caller]
    pub fn new(shape: Shape, start: Pos, goal: Pos) -> Walk {
        shape.debug_check(start);
        shape.debug_check(goal);
        Walk { shape, start, goal }
    }

    /// The length of a shortest walk, if there is one. Linear in the cells.
    pub fn fewest_steps(self, rule: impl Fn(Arrival) -> Dirs) -> Option<u32> {
        if self.start == self.goal {
            return Some(0);
        }
        let (steps, _) = self.explore(&mut self.exits_on_the_map(), rule, |_, _| {})?;
        Some(steps)
    }

    /// The cells of a shortest walk, start and goal included. Linear in the cells, but several
    /// times slower and larger than [`fewest_steps`](Self::fewest_steps).
    pub fn route(self, rule: impl Fn(Arrival) -> Dirs) -> Option<Vec<Pos>> {
        if self.start == self.goal {
            return Some(vec![self.start]);
        }
        let mut parents: HashMap<State, State> = HashMap::new();
        let (steps, last) =
            self.explore(&mut self.exits_on_the_map(), rule, |parent, children| {
                parents.extend(children.iter().map(|&child| (child, parent)));
            })?;
        // The steps are counted, since a walk that returns to the start gives that a parent too.
        let states =
            successors(Some(last), |state| parents.get(state).copied()).take(steps as usize);
        let mut route: Vec<Pos> = states
            .map(|state| self.shape.at_slot(slot_of(state)))
            .collect();
        route.push(self.start);
        route.reverse();
        Some(route)
    }

    /// Returns the steps to the goal and the state that arrives there. `unused` holds the exits
    /// that have not been taken, and `link` is told each state's children.
    fn explore(
        self,
        unused: &mut [u8],
        rule: impl Fn(Arrival) -> Dirs,
        mut link: impl FnMut(State, &[State]),
    ) -> Option<(u32, State)> {
        let offsets = Jump::SIDES.map(|jump| self.shape.offset(jump));
        let fans: [Fan; EXIT_SETS] =
            std::array::from_fn(|exits| Fan::new(Dirs(exits as u8), offsets));
        // Only the first `count` states of a level are real. The rest is room to write into.
        let mut level: Vec<State> = vec![self.start.slot * HEADINGS];
        let mut count = 1;
        let mut next_level: Vec<State> = Vec::new();
        let mut allowed = [Dirs::NONE; BATCH];
        let mut steps = 0;
        while count > 0 {
            if next_level.len() < 4 * count {
                next_level.resize(4 * count, 0);
            }
            let next = &mut next_level[..];
            let mut filled: u32 = 0;
            // A level is taken from its end, which the level before has touched last and so cached.
            for mut batch in level[..count].rchunks_mut(BATCH) {
                if batch.len() == BATCH {
                    batch = without_dead_ends(batch, unused);
                }
                // Pass 2.
                let allowed = &mut allowed[..batch.len()];
                for (&state, allowed) in batch.iter().zip(&mut *allowed) {
                    let arrival = self.arrival(state, steps == 0, offsets);
                    if arrival.at == self.goal {
                        return Some((steps, state));
                    }
                    *allowed = rule(arrival);
                }
                // Pass 3.
                for (&state, &allowed) in batch.iter().zip(&*allowed).rev() {
                    let room = &mut next[filled as usize..filled as usize + 4];
                    let children = take_exits(state, allowed, unused, &fans, room);
                    link(state, children);
                    filled += children.len() as u32;
                }
            }
            mem::swap(&mut level, &mut next_level);
            count = filled as usize;
            steps += 1;
        }
        None
    }

    #[inline(always)]
    fn arrival(self, state: State, is_start: bool, offsets: [u32; 4]) -> Arrival {
        let at = self.shape.at_slot(slot_of(state));
        let step_back = offsets[(state % HEADINGS) as usize].wrapping_neg();
        Arrival {
            at,
            previous: (!is_start).then_some(at.moved(step_back)),
            heading: (!is_start).then_some(Dir::numbered(state)),
        }
    }

    /// For each slot, the exits that do not leave the map.
    fn exits_on_the_map(self) -> Vec<u8> {
        let mut exits = Grid::filled(self.shape, Dirs::ALL.0);
        let rows = self.shape.rows();
        let cols = self.shape.cols();
        let mut close = |row: usize, col: usize, dir: Dir| {
            exits[self.shape.pos(row, col)] &= Dirs::ALL.without(dir).0;
        };
        for row in 0..rows {
            close(row, 0, Dir::Left);
            close(row, cols - 1, Dir::Right);
        }
        for col in 0..cols {
            close(0, col, Dir::Up);
            close(rows - 1, col, Dir::Down);
        }
        exits.slots
    }
}

/// Pass 1: keeps the states whose cell still has an exit. On open ground half of them have none, so
/// this saves 27% on 27453's open maps.
#[inline]
fn without_dead_ends<'a>(batch: &'a mut [State], unused: &[u8]) -> &'a mut [State] {
    // A loop that only reads the map can wait for many cache misses at once.
    let mut is_alive = [false; BATCH];
    for (is_alive, &state) in is_alive.iter_mut().zip(&*batch) {
        *is_alive = unused[slot_of(state) as usize] != 0;
    }
    let mut kept = 0;
    for i in 0..BATCH {
        batch[kept % BATCH] = batch[i];
        kept += usize::from(is_alive[i]);
    }
    &mut batch[..kept]
}

/// Takes the exits that are allowed and still unused. Writes four states into `room`, and returns
/// the real ones among them.
#[inline(always)]
fn take_exits<'a>(
    state: State,
    allowed: Dirs,
    unused: &mut [u8],
    fans: &[Fan; EXIT_SETS],
    room: &'a mut [State],
) -> &'a [State] {
    let unused = &mut unused[slot_of(state) as usize];
    let exits = allowed.0 & *unused;
    *unused ^= exits;
    // The `%` and the `min` change no value. They show the compiler that no bounds check is needed.
    let fan = &fans[usize::from(exits) % EXIT_SETS];
    let mut children = fan.moves;
    for child in &mut children {
        *child = child.wrapping_add(without_heading(state));
    }
    room.copy_from_slice(&children);
    &room[..fan.count.min(4) as usize]
}

/// The moves for one set of exits, packed to the front, so that all are queued by one copy.
struct Fan {
    moves: [State; 4],
    count: u32,
}

impl Fan {
    fn new(exits: Dirs, offsets: [u32; 4]) -> Fan {
        let mut moves = [0; 4];
        let mut count = 0;
        for dir in Dir::ALL.into_iter().filter(|&dir| exits.has(dir)) {
            moves[count as usize] = offsets[dir as usize].wrapping_mul(HEADINGS) + dir as u32;
            count += 1;
        }
        Fan { moves, count }
    }
}
