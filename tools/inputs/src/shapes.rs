//! The shapes that are tried. A row of [`themes`] is tried at every size, and the parts below it are drawn at
//! random.

use fastrand::Rng;

use crate::edges::Tree;
use crate::pattern::Run::{self, *};
use crate::pattern::{always, Spot};
use crate::plan::Share;
use crate::validator::Choice::{self, *};

const LEAST: Choice = AboveLeast(0);
const LARGEST: Choice = BelowLargest(0);
const UNIFORM: Run = Random(LEAST, u64::MAX);
const RISING: Run = Ramp(LEAST, 1);
const FALLING: Run = Ramp(LARGEST, 1);
const LOW: Run = Random(LEAST, 3);

pub struct Theme {
    /// The places with numbers take these two in turn.
    pub numbers: [Run; 2],
    /// These are for two numbers with one range that are read in turn, as the ends of an edge are.
    pub pair: [Run; 2],
    pub letters: Run,
}

/// The first find most, and are tried even where inputs are huge.
#[rustfmt::skip]
pub fn themes() -> Vec<Theme> {
    let theme = |numbers: [Run; 2], pair: [Run; 2], letters: Run| Theme { numbers, pair, letters };
    let both = |run: Run| [run.clone(), run];
    vec![
        theme(both(UNIFORM),                  graph(Tree::Random),              UNIFORM),
        theme(both(always(LARGEST)),          graph(Tree::Path),                always(LEAST)),
        theme([always(LEAST), always(LARGEST)], [always(LEAST), always(LARGEST)], always(LARGEST)),
        theme(both(always(LEAST)),            graph(Tree::Path),                RISING),
        theme(both(FALLING),                  [Ramp(AboveLeast(1), 1), RISING], LOW),
        theme(both(RISING),                   graph(Tree::Star),                FALLING),
        theme(both(Shuffled),                 both(UNIFORM),                    Random(LEAST, 2)),
        theme([always(LARGEST), always(LEAST)], both(always(LARGEST)),          always(AboveLeast(1))),
        theme(both(Random(LARGEST, 3)),       [RISING, Laps],                   Repeat(vec![LEAST, LARGEST])),
        theme(both(LOW),                      graph(Tree::Binary),              UNIFORM),
    ]
}

fn graph(tree: Tree) -> [Run; 2] {
    [Edges(tree, 0), Edges(tree, 1)]
}

pub fn one_of<T, const N: usize>(options: [T; N], rng: &mut Rng) -> T {
    rng.choice(options).expect("there is an option")
}

pub fn favourites(rng: &mut Rng) -> Vec<Choice> {
    let mut few = vec![
        LEAST,
        LARGEST,
        one_of([AboveLeast(1), any_choice(&[], rng)], rng),
    ];
    rng.shuffle(&mut few);
    few.truncate(rng.usize(2..=3));
    few
}

pub fn any_choice(favourites: &[Choice], rng: &mut Rng) -> Choice {
    if let Some(favourite) = rng.choice(favourites) {
        return *favourite;
    }
    let any = AboveLeast(rng.u64(..));
    let near_ends = [AboveLeast(1), AboveLeast(1), AboveLeast(2), BelowLargest(1)];
    let near_end = one_of(near_ends, rng);
    one_of(
        [
            LEAST, LEAST, LEAST, LARGEST, LARGEST, near_end, near_end, any,
        ],
        rng,
    )
}

pub fn any_run(favourites: &[Choice], rng: &mut Rng) -> Run {
    // Long runs of one value are what most slow methods fear.
    if !favourites.is_empty() && rng.u8(..3) == 0 {
        return always(any_choice(favourites, rng));
    }
    let end = one_of([LEAST, LEAST, LARGEST], rng);
    let motif = Vec::from_iter((0..rng.usize(2..=4)).map(|_| any_choice(favourites, rng)));
    let runs = [
        UNIFORM,
        UNIFORM,
        Small,
        Shuffled,
        Shuffled,
        always(any_choice(favourites, rng)),
        always(any_choice(favourites, rng)),
        always(any_choice(favourites, rng)),
        Repeat(motif.clone()),
        Stripes(motif.clone()),
        Stripes(motif),
        Random(any_choice(favourites, rng), one_of([2, 3, 10, 1000], rng)),
        RISING,
        RISING,
        FALLING,
        Ramp(any_choice(favourites, rng), rng.u64(1..=2)),
        Slope(end),
    ];
    one_of(runs, rng)
}

/// A run that keeps close to an anchor, or on one side of it.
pub fn any_run_beside(span: u64, rng: &mut Rng) -> Run {
    let steps = one_of([1, 1, 3, span / 4 + 1], rng);
    Random(After(one_of([1, 1, 0, -1], rng)), steps)
}

pub fn any_pair(rng: &mut Rng) -> [Run; 2] {
    let of_theme = rng.choice(themes()).expect("there are themes").pair;
    let ring = [RISING, Ramp(AboveLeast(1), 1)];
    let first = rng.u64(..100);
    let disjoint = [Ramp(AboveLeast(first), 2), Ramp(AboveLeast(first + 1), 2)];
    let mut pair = one_of(
        [of_theme.clone(), of_theme.clone(), of_theme, ring, disjoint],
        rng,
    );
    if rng.u8(..3) == 0 {
        pair.reverse();
    }
    pair
}

pub fn any_spot(width: usize, rng: &mut Rng) -> Spot {
    let anywhere = Spot::Along(rng.f64());
    let in_row = one_of(
        [
            Spot::Along(0.0),
            Spot::Along(1.0),
            Spot::Along(1.0),
            anywhere,
        ],
        rng,
    );
    if width == 1 {
        return in_row;
    }
    one_of(
        [
            in_row,
            in_row,
            in_row,
            Spot::Sides,
            Spot::Border,
            Spot::Diagonal,
        ],
        rng,
    )
}

pub fn any_share(rng: &mut Rng) -> Share {
    let small = Share::Exactly(one_of([1, 2, 2, 3], rng));
    let beside = Share::Beside(one_of([0, 0, -1], rng));
    one_of(
        [
            Share::Whole,
            Share::Half,
            small,
            small,
            small,
            beside,
            beside,
        ],
        rng,
    )
}
