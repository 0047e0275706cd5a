//! The hunt finds shapes that no theme has, and carries them to the limits.

use inputs::*;

use crate::limits::options;
use crate::model::Model;
use crate::problems::*;

/// The cost of each of the first finalists, where the hunt knows only that cost.
fn costs_at_full_size(validator: Model, cost_of: fn(&[u8]) -> usize) -> Vec<usize> {
    let mut maker = Maker::new(&validator, &[], &options()).unwrap();
    let mut hunt = Hunt::new(&mut maker, i64::MAX).unwrap();
    for _ in 0..25 {
        let brood = Vec::from_iter(hunt.brood());
        hunt.learn(
            brood
                .iter()
                .map(|made| Some([cost_of(&made.text) as f64, 0.0, 0.0])),
        );
    }
    let finalists = hunt.finalists().take(3);
    finalists.map(|made| cost_of(&made.text)).collect()
}

#[test]
fn a_long_run_that_ends_in_another_letter_is_found() {
    let word = Model(|inf| {
        let length = inf.word("abcdef", "s")?.len();
        inf.check(length <= 30_000)
    });
    let run_before_other = |text: &[u8]| {
        let word = text.trim_ascii_end();
        word.iter()
            .position(|&letter| letter != word[0])
            .unwrap_or(0)
    };
    assert_eq!(costs_at_full_size(word, run_before_other)[0], 29_999);
}

#[test]
fn a_room_inside_a_wall_is_found() {
    let inner_cells = |text: &[u8]| {
        let numbers = numbers(text);
        let (width, cells) = (numbers[1] as usize, &numbers[2..]);
        let is_walled = cells
            .chunks(width)
            .all(|row| row[0] == 9 && row[width - 1] == 9);
        usize::from(is_walled) * cells.iter().filter(|&&cell| cell == 0).count()
    };
    assert!(costs_at_full_size(TABLE, inner_cells)[0] >= 58 * 58);
}

const PAIR: Model = Model(|inf| {
    let x = inf.int(1, 1_000_000_000, "X", ' ')?;
    inf.int(0, x, "Y", '\n').map(drop)
});

#[test]
fn a_few_numbers_come_in_order_and_then_in_every_magnitude() {
    let mut maker = Maker::new(&PAIR, &[], &options()).unwrap();
    let mut few = FewNumbers::new(&mut maker).unwrap();
    let small = Vec::from_iter(
        few.in_order()
            .take(31 * 31)
            .flatten()
            .map(|made| numbers(&made.text)),
    );
    for (x, y) in (1..=30).flat_map(|x| (0..=x).map(move |y| (x, y))) {
        assert!(small.contains(&vec![x, y]), "{x} {y}");
    }
    let firsts = Vec::from_iter(few.of_every_magnitude().map(|made| numbers(&made.text)[0]));
    for x in [99_999, 100_001, (1 << 29) - 1, 1 << 29] {
        assert!(firsts.contains(&x), "{x}");
    }
    assert!(FewNumbers::new(&mut Maker::new(&LIST, &[], &options()).unwrap()).is_none());
}
