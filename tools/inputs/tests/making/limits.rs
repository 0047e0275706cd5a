//! A limit is reached, or it is named.

use inputs::*;

use crate::model::Model;
use crate::problems::*;

pub fn options() -> Options {
    Options {
        seed: 1,
        max_size: None,
        guessed_limit: Some(100_000),
    }
}

fn all_inputs(validator: &Model, example: &str, options: &Options) -> Vec<Made> {
    let examples = Vec::from_iter((!example.is_empty()).then(|| example.into()));
    let mut maker = Maker::new(validator, &examples, options).unwrap();
    let mut all = Vec::from_iter((0..20).filter_map(|_| maker.random()));
    all.extend(maker.growing());
    all.extend(maker.at_limits());
    for made in &all {
        assert!(validator.replay(&made.text).is_legal(), "{}", made.sizes);
    }
    all
}

fn reach_of(all: &[Made]) -> Reach {
    Reach(all.iter().map(|made| made.sizes.clone()).collect())
}

#[test]
fn each_size_reaches_its_limit_or_is_named() {
    let one_word = Model(|inf| inf.word("ab", "s").map(drop));
    let odd = Model(|inf| {
        let n = inf.int(1, 1000, "N", '\n')?;
        inf.check(n % 2 == 1)
    });
    let power_of_two = Model(|inf| {
        let n = inf.int(2, 1024, "N", '\n')?;
        inf.check(n.count_ones() == 1)
    });
    #[rustfmt::skip]
    let table = [
        (LIST, "", "N = 5000", true, None),
        (TREE, "", "N = 300", true, None),
        (TABLE, "", "N = 60, M = 60", true, None),
        (odd, "", "N = 999 of 1000", true, None),
        (power_of_two, "", "N = 1024", true, None),
        (LINES, "", "records = 2500", true, None),
        (LINES, "1\n2\n", "records = 2500", true, None),
        (CASES, "", "T = 100 (a guess), N = 50", true, None),
        (one_word, "", "|s| = 1000 (no limit found)", false, None),
        (SIMPLE_GRAPH, "", "N = 40, M = 780 of 5000", false, Some("the inputs came only to M = 780 of 5000")),
        (WORDS_WITH_A_SUM, "", "T = 500, |s| = 6 of 3000 / T = 1 of 500, |s| = 3000", false, Some("no input had all its sizes at their limits")),
    ];
    for (validator, example, sizes, is_at_limits, shortfall) in table {
        let reach = reach_of(&all_inputs(&validator, example, &options()));
        let mut largest = Vec::from_iter(reach.largest().iter().map(|sizes| sizes.beside_limits()));
        largest.sort_by(|one, other| other.cmp(one));
        assert_eq!(largest.join(" / "), sizes);
        assert_eq!(reach.is_at_limits(), is_at_limits, "{sizes}");
        assert_eq!(reach.shortfall().as_deref(), shortfall, "{sizes}");
    }
}

#[test]
fn a_time_out_counts_on_one_case_and_not_on_a_guessed_count() {
    for made in all_inputs(&CASES, "", &options()) {
        assert_eq!(made.sizes.has_guess(), numbers(&made.text)[0] > 1);
    }
}

#[test]
fn no_size_passes_the_callers_cap() {
    let options = Options {
        max_size: Some(7),
        ..options()
    };
    let reach = reach_of(&all_inputs(&TABLE, "", &options));
    assert_eq!(
        reach.shortfall().unwrap(),
        "the inputs came only to N = 7 of 60, M = 7 of 60"
    );
}

#[test]
fn trees_come_as_a_path_and_as_a_star() {
    let mut highest_degrees = Vec::new();
    for made in all_inputs(&TREE, "", &options())
        .iter()
        .filter(|made| made.is_largest)
    {
        let ends = &numbers(&made.text)[1..];
        let degree = |vertex: i64| ends.iter().filter(|&&end| end == vertex).count();
        highest_degrees.push((1..=300).map(degree).max().unwrap());
    }
    assert!(highest_degrees.contains(&2) && highest_degrees.contains(&299));
}

fn is_large_and_mixed(made: &Made) -> bool {
    let tenths =
        |cell: u8| made.text.iter().filter(|&&byte| byte == cell).count() * 10 / made.text.len();
    made.is_largest && tenths(b'.') >= 3 && tenths(b'#') >= 4
}

#[test]
fn a_map_with_one_start_is_not_only_walls() {
    for seed in 1..=4 {
        let all = all_inputs(&ONE_MAZE, ONE_MAZE_EXAMPLE, &Options { seed, ..options() });
        assert!(all.iter().any(is_large_and_mixed), "{seed}");
    }
}

#[test]
fn a_list_of_such_maps_reaches_its_limits() {
    let all = all_inputs(&MAZES, MAZE_EXAMPLE, &options());
    assert!(all.iter().any(is_large_and_mixed));
    let reach = reach_of(&all);
    let largest = Vec::from_iter(reach.largest().iter().map(|sizes| sizes.beside_limits()));
    assert_eq!(largest, ["records = 100 (no limit found), h = 30, w = 40"]);
    assert!(reach.is_at_limits() && reach.shortfall().is_none());
}

#[test]
fn a_seed_decides_the_inputs() {
    let texts = |seed| {
        let all = all_inputs(&TABLE, "", &Options { seed, ..options() });
        Vec::from_iter(all.into_iter().take(30).map(|made| made.text))
    };
    assert!(texts(1) == texts(1) && texts(1) != texts(2));
}

#[test]
fn a_rule_that_nothing_meets_gives_no_maker() {
    let secret = Model(|inf| {
        let n = inf.int(1, 1_000_000_000, "N", '\n')?;
        inf.check(n == 123_456_789)
    });
    assert!(Maker::new(&secret, &[], &options()).is_none());
}
