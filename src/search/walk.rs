//! Breadth-first search over (cell, heading), with each cell's exits handled as one bit set.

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
        let back = self.heading.map(Dir::reversed);
        back.map_or(Dirs::ALL, |back| Dirs::ALL.without(back))
    }

    /// The headings whose next cell in `grid` satisfies `may_enter`. `grid` must have the walk's
    /// shape. Headings that leave the map may be among them; the walk never takes those.
    #[inline(always)]
    pub fn exits<T: Copy>(self, grid: &Grid<T>, may_enter: impl Fn(T) -> bool) -> Dirs {
        let (at, stride) = (self.at.slot(), grid.shape().stride());
        let open = |slot: usize, dir: Dir| u8::from(may_enter(grid.slots[slot])) << dir as u8;
        Dirs(
            open(at + stride, Dir::Down)
                | open(at - stride, Dir::Up)
                | open(at + 1, Dir::Right)
                | open(at - 1, Dir::Left),
        )
    }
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
        self.explore(rule, |_, _| {}).map(|(steps, _)| steps)
    }

    /// The cells of a shortest walk, start and goal included. Linear in the cells, but several
    /// times slower and larger than [`fewest_steps`](Self::fewest_steps).
    pub fn route(self, rule: impl Fn(Arrival) -> Dirs) -> Option<Vec<Pos>> {
        if self.start == self.goal {
            return Some(vec![self.start]);
        }
        let mut parents: HashMap<State, State> = HashMap::new();
        let (_, last) = self.explore(rule, |parent, children| {
            parents.extend(children.iter().map(|&child| (child, parent)));
        })?;
        let states = successors(Some(last), |state| parents.get(state).copied());
        let mut route: Vec<Pos> = states.map(|state| Pos(state / 4)).collect();
        route.push(self.start);
        route.reverse();
        Some(route)
    }

    /// Returns the steps to the goal and the state that arrives there.
    fn explore(
        self,
        rule: impl Fn(Arrival) -> Dirs,
        mut link: impl FnMut(State, &[State]),
    ) -> Option<(u32, State)> {
        let offsets = Jump::SIDES.map(|jump| self.shape.offset(jump));
        let fans: [Fan; 16] = std::array::from_fn(|exits| Fan::new(Dirs(exits as u8), offsets));
        let mut unused = self.exits_on_the_map();
        let unused = &mut unused.slots[..];
        let mut leave = |here: Arrival, room: &mut [State]| -> usize {
            let exits = rule(here).0 & unused[here.at.slot()];
            unused[here.at.slot()] ^= exits;
            let fan = &fans[usize::from(exits % 16)];
            room.copy_from_slice(&fan.moves.map(|step| step.wrapping_add(here.at.0 * 4)));
            fan.count
        };

        let (mut level, mut next_level): (Vec<State>, Vec<State>) = (vec![0; 4], Vec::new());
        let start = Arrival {
            at: self.start,
            previous: None,
            heading: None,
        };
        let mut count = leave(start, &mut level);
        let mut steps = 1;
        while count > 0 {
            if next_level.len() < 4 * count {
                next_level.resize(4 * count, 0);
            }
            let mut filled = 0;
            for &state in &level[..count] {
                let (at, heading) = (Pos(state / 4), Dir::numbered(state));
                if at == self.goal {
                    return Some((steps, state));
                }
                let here = Arrival {
                    at,
                    previous: Some(Pos(at.0.wrapping_sub(offsets[heading as usize]))),
                    heading: Some(heading),
                };
                let room = &mut next_level[filled..filled + 4];
                let added = leave(here, room);
                link(state, &room[..added]);
                filled += added;
            }
            mem::swap(&mut level, &mut next_level);
            (count, steps) = (filled, steps + 1);
        }
        None
    }

    fn exits_on_the_map(self) -> Grid<u8> {
        let mut exits = Grid::filled(self.shape, Dirs::ALL.0);
        for at in self.shape.edge() {
            for dir in Dir::ALL {
                if self.shape.step(at, dir).is_none() {
                    exits[at] = Dirs(exits[at]).without(dir).0;
                }
            }
        }
        exits
    }
}

/// The moves for one set of exits, packed to the front, so that all are queued by one copy.
struct Fan {
    moves: [State; 4],
    count: usize,
}

impl Fan {
    fn new(exits: Dirs, offsets: [u32; 4]) -> Fan {
        let (mut moves, mut count) = ([0; 4], 0);
        for dir in Dir::ALL.into_iter().filter(|&dir| exits.has(dir)) {
            moves[count] = offsets[dir as usize].wrapping_mul(4) + dir as u32;
            count += 1;
        }
        Fan { moves, count }
    }
}
