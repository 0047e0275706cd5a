//! The fast paths against std, with reads that end at any byte.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use proconio::read_value;
use proptest::collection::vec;
use proptest::prelude::*;

use boj::{run_on_reader, Io, Map, Number};
use library_tests::seeded;

struct Pieces(VecDeque<u8>, std::iter::Cycle<std::vec::IntoIter<usize>>);

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..self.1.next().unwrap()])
    }
}

fn in_pieces(input: impl Into<Vec<u8>>, sizes: &[usize], solve: impl FnOnce(&mut Io)) -> String {
    let pieces = Pieces(input.into().into(), Vec::from(sizes).into_iter().cycle());
    let outcome = run_on_reader(pieces, solve);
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
                for (turn, &number) in numbers.iter().enumerate() {
                    match turn % 3 {
                        0 => assert_eq!(read_value!(from io.source(), Number<$integer>), number),
                        _ => assert_eq!(io.read::<$integer>(), number),
                    }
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
    fn read_accepts_and_refuses_as_number_does(token in "[-+]?[0-9]{0,20}|[-+0-9:/.e가]{1,9}|-0+", sizes in sizes()) {
        fn both<T: boj::Get + std::str::FromStr + std::fmt::Debug>(input: &str, sizes: &[usize]) {
            let by_read = in_pieces(input, sizes, |io| { let read = io.read::<(u8, T)>().1; write!(io, "{read:?}") });
            let by_number = in_pieces(input, sizes, |io| { let read = read_value!(from io.source(), (u8, Number<T>)).1; write!(io, "{read:?}") });
            assert_eq!(by_read, by_number);
        }
        let input = format!("1\n{token}\n{}", " ".repeat(20));
        both::<u8>(&input, &sizes);
        both::<i32>(&input, &sizes);
        both::<u64>(&input, &sizes);
        both::<i128>(&input, &sizes);
        both::<f32>(&input, &sizes);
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
fn bytes_that_are_not_text_are_refused_inside_a_token_too() {
    let input = b"1 a\xFFb and enough text for the fast path\n";
    let said = in_pieces(input, &[399], |io| {
        io.read::<(u8, &str)>();
    });
    assert!(
        said.starts_with("line 1, column 4: expected UTF-8 text"),
        "{said}"
    );
}

#[test]
fn the_end_has_come_when_only_white_space_is_left() {
    for (input, is_at_end) in [("1", true), ("1 \n\t\r\n", true), ("1\n\n 2\n", false)] {
        let said = in_pieces(input, &[1], |io| {
            assert!(!io.at_end());
            io.read::<u8>();
            assert_eq!(io.at_end(), is_at_end, "{input:?}");
            assert_eq!(proconio::source::Source::is_empty(io), is_at_end);
        });
        assert_eq!(said, "");
    }
}

#[test]
fn an_interrupted_read_is_repeated_and_a_failed_one_is_named() {
    struct FailsOnce(Option<io::Error>);

    impl Read for FailsOnce {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.take().map_or(Ok(0), Err)
        }
    }

    let echo_after = |error: io::Error| {
        let input = FailsOnce(Some(error)).chain(&b"7"[..]);
        run_on_reader(input, |io| {
            let number: u8 = io.read();
            io.put(number);
        })
    };
    assert_eq!(echo_after(io::ErrorKind::Interrupted.into()).unwrap(), "7");
    let said = echo_after(io::Error::other("a bad disk")).unwrap_err();
    assert_eq!(
        said.to_string(),
        "line 1: expected readable input, found a bad disk"
    );
}

#[test]
fn a_line_may_be_as_long_as_the_limit() {
    let line = io::repeat(b'x').take(boj::MAX_CELLS as u64);
    let length = run_on_reader(line, |io| {
        let line = io.line().unwrap();
        io.put(line.len());
    });
    assert_eq!(length.unwrap(), "25000000");
}

#[test]
fn an_endless_line_is_refused() {
    let said = run_on_reader(io::repeat(b'x'), |io| drop(io.line()));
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
        io.put(boj::AsText(b"b"));
        io.put(boj::AsText(vec![b'c']));
        io.put_line(String::from("d"));
        io.put_list([-1, 2], ", ");
        io.put_list(["x"; 0], ' ');
    });
    assert_eq!(written, "가1.5abcd\n-1, 2\n\n");
}

#[test]
fn read_mixes_with_input_and_line() {
    let written = in_pieces("2 가 x\n1.5 -2 rest of it\n7 8 9\nnext\n", &[3], |io| {
        let (n, c, word): (usize, char, String) = io.read();
        let (real, line) = (io.read_vec::<f64>(n), io.line().unwrap());
        let (first, pair) = (read_value!(from io.source(), u8), io.read::<(u8, i8)>());
        let last = io.line().unwrap();
        write!(io, "{c}{word}{real:?}{line}{first}{pair:?}{last}");
    });
    assert_eq!(written, "가x[1.5, -2.0] rest of it7(8, 9)next");
    let said = in_pieces("\nab", &[9], |io| assert_eq!(io.read::<char>(), '?'));
    assert_eq!(said, "line 2: expected one character, found \"ab\"");
    let said = in_pieces("1", &[9], |io| drop(io.read_vec::<String>(usize::MAX)));
    assert_eq!(said, "line 1: expected a token, found the end of the input");
}

#[test]
fn a_float_that_is_too_large_is_refused() {
    let long = "9".repeat(39);
    for (token, fits_f32, fits_f64) in [
        ("1e39", false, true),
        ("-1E400", false, false),
        (&long, false, true),
        ("3e38", true, true),
        ("inf", true, true),
    ] {
        let narrow = boj::run_on(token, |io| {
            assert!(read_value!(from io.source(), Number<f32>) != 0.0)
        });
        let wide = boj::run_on(token, |io| assert!(io.read::<f64>() != 0.0));
        assert_eq!(
            (narrow.is_ok(), wide.is_ok()),
            (fits_f32, fits_f64),
            "{token}"
        );
    }
}

#[test]
fn what_the_judge_passes_over_is_passed_over() {
    for unseen in judge::text::INVISIBLE {
        let input = format!("{unseen}1{unseen}2\n.{unseen}.{unseen}\n{unseen}a b\n .{unseen}?");
        for size in 1..9 {
            let said = in_pieces(input.as_str(), &[size], |io| {
                assert_eq!(io.read::<u8>(), 12);
                read_value!(from io.source(), with Map::new(1, 2, "."));
                assert_eq!(io.line().unwrap(), "a b");
                read_value!(from io.source(), with Map::new(1, 2, "."));
            });
            assert!(
                said.starts_with("line 4, column 3: expected one of"),
                "{said}"
            );
        }
    }
}

#[test]
fn texts_outlive_the_reads_that_follow() {
    let words = Vec::from_iter((0..400).map(|n| "가b".repeat(1 + n * n % 20_011)));
    in_pieces(words.join("\n"), &[399], |io| {
        assert!(read_value!(from io.source(), [boj::Text; 400]) == words)
    });
    let said = in_pieces("a", &[1], |io| {
        assert_eq!(read_value!(from io.source(), [boj::Text; 2]), [""])
    });
    assert_eq!(said, "line 1: expected a token, found the end of the input");
}
