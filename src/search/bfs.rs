//! Breadth-first search.

use std::mem;

use super::{Found, Search, Space, Trail};

impl<S: Space, G: Fn(S::State) -> bool, T: Trail<S::State>> Search<S, G, T> {
    /// Counts moves. `rule` pushes the states one move away. O(states + moves).
    ///
    /// # Panics
    /// In a debug build, if a start or a pushed state is outside the space.
    pub fn bfs(&self, mut rule: impl FnMut(S::State, u32, &mut Vec<S::State>)) -> Found<S, u32, T> {
        let mut found = Found::<S, u32, T>::nothing(&self.space);
        let mut level = self.starts.clone();
        level.retain(|&start| found.settled.insert(self.space.number(start)));
        let (mut next_level, mut moves) = (Vec::new(), Vec::new());
        let mut steps = 0;
        while !level.is_empty() {
            for &state in &level {
                if self.stops_at(state) {
                    found.goal = Some(state);
                    return found;
                }
                moves.clear();
                rule(state, steps, &mut moves);
                for &to in &moves {
                    let number = self.space.number(to);
                    if found.settled.insert(number) {
                        found.costs[number] = steps + 1;
                        found.trail.link(number, state);
                        next_level.push(to);
                    }
                }
            }
            level.clear();
            mem::swap(&mut level, &mut next_level);
            steps += 1;
        }
        found
    }
}
