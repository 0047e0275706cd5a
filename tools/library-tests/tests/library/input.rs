//! Input as people save it, and bad input.

const CLEAN: [(&str, &str, &str); 3] = [
    ("cases", "2\n2 3\n*A$\n$*b\na\n1 1\n$\n0\n", "*A$$*ba\n$\n"),
    ("number", "2 3 4\nS1X\n93H\n", "4\nS1X\n93H\n"),
    ("marks", "2 4\nSg.F\n.g..\n", "Sg.F\n.g..\n"),
];

/// The exit code, stdout and stderr.
fn outcome(format: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let run = library_tests::programs::run(&mut crate::echo(format), input);
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        run.status.code().unwrap(),
        text(run.stdout),
        text(run.stderr),
    )
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    marked.encode_utf16().flat_map(order).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_answer() {
    for (format, input, answer) in CLEAN {
        for saved in [
            input.into(),
            input.replace('\n', "\r\n").into(),
            input.replace('\n', "\r").into(),
            input
                .replacen('\n', "\r", 1)
                .replacen('\n', "\r\n", 1)
                .into(),
            input.trim_end().into(),
            format!("\n{}", input.replace('\n', "\n\n")).into(),
            input.replace(' ', "\t ").replace('\n', " \t\n  ").into(),
            input.replace('\n', " \n ").replace(' ', "\u{A0}").into(),
            format!("\u{FEFF}{input}").into(),
            format!("{}\x1A", input.trim_end()).into(),
            format!("{input}\0\0\n").into(),
            utf16(input, u16::to_le_bytes),
            utf16(input, u16::to_be_bytes),
        ] {
            let expected = (0, answer.into(), String::new());
            assert_eq!(outcome(format, &saved), expected, "{format}: {saved:?}");
        }
    }
}

#[test]
fn leftover_text_gets_the_answer_and_a_warning() {
    for (format, input, answer) in CLEAN {
        let line = input.lines().count() + 2;
        let warning = format!("warning: line {line}: ignored text after the last case\n");
        for leftover in [&b"\n20\n"[..], b"\n\xFF\0"] {
            let outcome = outcome(format, [input.as_bytes(), leftover].concat());
            assert_eq!(outcome, (0, answer.into(), warning.clone()));
        }
    }
}

#[rustfmt::skip]
const REFUSED: &[(&str, &[u8], &str)] = &[
    ("cases", b"", "line 1: expected a number that fits u32, found the end of the input"),
    ("marks", b"3", "line 1: expected a size from 1 to 25000000, found the end of the input"),
    ("marks", b"3 x", "line 1: expected a size from 1 to 25000000, found \"x\""),
    ("marks", b"\r\r\n\n-3 3", "line 4: expected a size from 1 to 25000000, found \"-3\""),
    ("marks", b"0 3", "line 1: expected a size from 1 to 25000000, found \"0\""),
    ("marks", b"1 25000001", "line 1: expected a size from 1 to 25000000, found \"25000001\""),
    ("marks", b"5000 5001", "line 1: expected a map of 1 to 25000000 cells, found 5000 x 5001"),
    ("marks", b"2 2\nSF\n", "line 3: expected row 2 of 2 with 2 cells, found the end of the input"),
    ("marks", b"2 2\nSF\n.\n", "line 3: expected row 2 of 2 with 2 cells, found 1"),
    ("marks", b"2 2\nS.F\n..\n", "line 2: expected row 1 of 2 with 2 cells, found 3"),
    ("marks", b"2 2\nSF\n\xC2\xA0 .G\n", "line 3, column 4: expected one of [.gSF], found 'G'"),
    ("marks", "1 3\nS가F".as_bytes(), "line 2, column 2: expected one of [.gSF], found '가'"),
    ("marks", b"1 3\nS..\n", "line 2: expected one 'F' in the map that ends here, found none"),
    ("marks", b"2 2\nSF\n.F\n", "line 3, column 2: expected one 'F', found a second"),
    ("number", b"1 3 4\nSSH\n", "line 2, column 2: expected one 'S', found a second"),
    ("number", b"1 2 4\n0H\n", "line 2: expected one 'S' in the map that ends here, found none"),
    ("number", b"1 2 4\nS0\n", "line 2: expected one 'H' in the map that ends here, found none"),
    ("number", b"1 2 -1\nSH\n", "line 1: expected a number that fits u32, found \"-1\""),
    ("number", b"1 2 4294967296", "line 1: expected a number that fits u32, found \"4294967296\""),
    ("cases", b"1\n1 1\n$\naB\n", "line 4, column 2: expected a word of [a-z] or \"0\", found \"aB\""),
    ("cases", b"1\n1 1\n$\n0a\n", "line 4, column 1: expected a word of [a-z] or \"0\", found \"0a\""),
    ("cases", b"1\n1 1\n$\n", "line 4: expected a word of [a-z] or \"0\", found the end of the input"),
    ("cases", b"1\n1 2\n$\xFF\n0\n", "line 3, column 2: expected UTF-8 text, found bytes that are not text"),
    ("cases", b"1\0\n\x001\0", "line 1, column 2: expected UTF-8 text, found bytes that are not text"),
];

#[test]
fn bad_input_gets_one_line_and_exit_2() {
    for (format, input, message) in REFUSED {
        let expected = (2, String::new(), format!("bad input: {message}\n"));
        assert_eq!(outcome(format, input), expected);
    }
}

#[test]
fn earlier_cases_are_answered_before_bad_input() {
    let (code, stdout, stderr) = outcome("cases", "2\n1 1\n$\n0\n1 1\n?\n0\n");
    assert_eq!((code, stdout.as_str()), (2, "$\n"));
    assert!(stderr.starts_with("bad input: line 6, column 1:"));
}

#[test]
fn exit_loses_no_output() {
    for format in ["exit", "deep-exit"] {
        assert_eq!(outcome(format, "7"), (3, "7\n".into(), String::new()));
    }
}

#[test]
#[should_panic(expected = "a bug")]
fn a_bug_in_a_solution_stays_a_panic() {
    let _ = boj::run_on("", |_| panic!("a bug"));
}

#[test]
fn a_reader_without_run_still_says_what_is_wrong() {
    let message = "bad input: expected one of [.], found '?'\n";
    assert_eq!(outcome("bare", ".?\n"), (2, String::new(), message.into()));
}

#[test]
#[should_panic(expected = "a range in \".z-y\" runs backwards")]
fn a_backwards_range_of_symbols_is_a_bug() {
    let _ = boj::run_on(".", |io| drop(io.read_map(1, 1, ".z-y")));
}

#[test]
fn a_word_that_repeats_is_kept_once_even_after_many_others() {
    let names = String::from_iter((0..20_000).map(|n| format!("name{n} ")));
    let commands = "add check toggle ".repeat(100_000);
    let readers: [fn(&mut boj::Io) -> &'static str; 2] = [
        |io| io.read(),
        |io| proconio::read_value!(from io.source(), boj::Text),
    ];
    for read in readers {
        let solve = |io: &mut boj::Io| {
            let words = Vec::from_iter((0..320_000).map(|_| read(io)));
            assert_eq!(words.join(" ") + " ", names.clone() + &commands);
            let copies = std::collections::HashSet::<_>::from_iter(
                words[100_000..].iter().map(|word| word.as_ptr()),
            );
            assert_eq!(copies.len(), 3);
        };
        boj::run_on(names.clone() + &commands, solve).unwrap();
    }
}
