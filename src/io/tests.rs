//! The fast paths against std, with reads that end at any byte.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use proconio::read_value;
use proptest::collection::vec;
use proptest::prelude::*;

use super::Io;
use crate::{Map, Number};

#[path = "../../tests/common/seeded.rs"]
mod seeded;

struct Pieces(VecDeque<u8>, std::iter::Cycle<std::vec::IntoIter<usize>>);

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..self.1.next().unwrap()])
    }
}

fn in_pieces(input: impl Into<Vec<u8>>, sizes: &[usize], solve: impl FnOnce(&mut Io)) -> String {
    let pieces = Pieces(input.into().into(), Vec::from(sizes).into_iter().cycle());
    let outcome = Io::new(pieces, None).output_of(solve);
    outcome.unwrap_or_else(|bad| bad.to_string())
}

fn sizes() -> impl Strategy<Value = Vec<usize>> {
    vec(prop_oneof![1..4usize, 1..400usize], 1..5)
}

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
    vec![
        text.into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\u{A0}").into(),
        format!("{text}\x1A").into(),
        format!("{text}\0\0\r\n\x1A\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        windows.into(),
    ]
}

/// Numbers of every length, with the powers of ten and two and their neighbours.
fn edges() -> impl Strategy<Value = u128> {
    let power = prop_oneof![
        (0..39u32).prop_map(|n| 10u128.pow(n)),
        (0..128u32).prop_map(|n| 1u128 << n),
    ];
    prop_oneof![
        (power, -1..=1i128).prop_map(|(power, by)| power.wrapping_add_signed(by)),
        (any::<u128>(), 0..128u32).prop_map(|(bits, shift)| bits >> shift),
    ]
}

macro_rules! integers_as_in_std {
    ($($integer:ident)*) => {$(proptest! {
        #![proptest_config(seeded::cases(200))]

        #[test]
        fn $integer(raw in vec((edges(), any::<bool>(), "[ \n]|[ \n\t\r]{1,3}"), 0..30), sizes in sizes()) {
            let mut numbers = vec![$integer::MIN, $integer::MAX, 0];
            let mut input = format!("{} {}\n0 ", $integer::MIN, $integer::MAX);
            for (bits, negated, gap) in raw {
                let number = if negated { bits.wrapping_neg() } else { bits } as $integer;
                numbers.push(number);
                input += &format!("{number}{gap}");
            }
            let echoed = in_pieces(input.trim_end(), &sizes, |io| {
                for &number in &numbers {
                    assert_eq!(read_value!(from io.source(), Number<$integer>), number);
                    io.put_line(number);
                }
                assert!(io.at_end());
            });
            prop_assert_eq!(echoed, String::from_iter(numbers.iter().map(|n| format!("{n}\n"))));

            for beyond in [format!("{}0", $integer::MAX), format!("{}-", $integer::MIN)] {
                let said = in_pieces(format!("\n{beyond}\n{input}"), &sizes, |io| {
                    read_value!(from io.source(), Number<$integer>);
                });
                prop_assert!(said.starts_with("line 2: expected a number"), "{}", said);
            }
        }
    })*};
}

mod integers {
    use super::*;
    integers_as_in_std!(u8 i8 u16 i16 u32 i32 u64 i64 u128 i128 usize isize);
}

proptest! {
    #![proptest_config(seeded::cases(500))]

    #[test]
    fn lines_are_those_of_std_in_every_saved_form(text in "[ab 가🗝\t\n]{0,60}", sizes in sizes()) {
        // Alone, a byte-order mark before an end mark is a line.
        prop_assume!(!text.is_empty());
        for saved in saved_forms(&text) {
            let mut lines = Vec::new();
            in_pieces(saved, &sizes, |io| {
                // `at_end` must not eat the spaces that a line starts with.
                lines.extend(std::iter::from_fn(|| (io.at_end(), io.line()).1));
            });
            prop_assert_eq!(lines, Vec::from_iter(text.lines()));
        }
    }

    #[test]
    fn tokens_and_lines_mix(text in "[ab  \n]{0,200}|[ab가  \n]{0,90}", wants_line: [bool; 32], sizes in sizes()) {
        let (mut rest, mut after_token) = (text.as_str(), false);
        let mut expected = Vec::new();
        for wants_line in wants_line {
            if wants_line {
                let split = |text: &str| text.find('\n').map_or(text.len(), |end| end + 1);
                if after_token && rest[..split(rest)].trim().is_empty() {
                    rest = &rest[split(rest)..];
                }
                expected.push(rest.lines().next().map(str::to_owned));
                rest = &rest[split(rest)..];
            } else {
                let token = rest.split_whitespace().next();
                rest = &rest.trim_start()[token.map_or(0, str::len)..];
                expected.push(token.map(str::to_owned));
            }
            after_token = !wants_line;
        }
        let mut found = Vec::new();
        in_pieces(text.as_str(), &sizes, |io| {
            found.extend(wants_line.map(|wants_line| match wants_line {
                true => io.line(),
                false => proconio::source::Source::next_token(io).map(str::to_owned),
            }));
        });
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn errors_keep_their_place(before in "[a \n]{0,600}", indent in 0..40usize, sizes in sizes()) {
        let text = format!("{before}\n{}..?.\n{before}", " ".repeat(indent));
        let line = before.matches('\n').count() + 2;
        for saved in saved_forms(&text) {
            let said = in_pieces(saved, &sizes, |io| {
                (1..line).for_each(|_| drop(io.line()));
                read_value!(from io.source(), with Map::new(1, 4, "."));
            });
            let place = format!("line {line}, column {}: ", indent + 3);
            prop_assert!(said.starts_with(&place), "{}", said);
        }
    }
}

#[test]
fn bytes_that_are_not_text_are_refused_wherever_a_read_ends() {
    for input in [
        &b"a\xFFb"[..],
        b"a\xEC\x97",
        b"\xFF\xFEa\0b",
        b"\xFF",
        b"a\0\nb",
        b"a\n\x1A\nb\n",
    ] {
        for size in 1..=input.len() {
            let said = in_pieces(input, &[size], |io| while io.line().is_some() {});
            assert!(said.ends_with("not text"), "{input:?} {size}: {said}");
        }
    }
}

#[test]
fn an_endless_line_is_refused() {
    let said = Io::new(io::repeat(b'x'), None).output_of(|io| drop(io.line()));
    assert!(said
        .unwrap_err()
        .to_string()
        .contains("a line of at most 25000000 bytes"));
}

#[test]
fn all_ways_of_writing_keep_their_order() {
    let written = in_pieces("", &[1], |io| {
        io.put('가');
        write!(io, "{}", 1.5);
        io.write_all(b"a").and_then(|()| io.flush()).unwrap();
        io.put(b"b");
        io.put(vec![b'c']);
        io.put_line(String::from("d"));
        io.put_list([-1, 2], ", ");
        io.put_list(["x"; 0], ' ');
    });
    assert_eq!(written, "가1.5abcd\n-1, 2\n\n");
}
