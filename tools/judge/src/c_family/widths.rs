//! Finds the types that a program uses and that are narrower here than on the judge.

use regex_lite::Regex;

/// The judge's `long` has 8 bytes, and its `long double` has 64 binary digits.
const BYTES_OF_LONG: u32 = 8;
const DIGITS_OF_LONG_DOUBLE: u32 = 64;

/// `macros` is the compiler's list of what it defines.
pub fn narrow_type_in(source: &str, macros: &str) -> Option<&'static str> {
    let is_below =
        |name: &str, of_judge: u32| value_of(name, macros).is_some_and(|value| value < of_judge);
    let longs = Regex::new(r"\blong\b(\s+(long|double)\b)?").expect("the pattern is fixed");
    for found in longs.captures_iter(source) {
        match found.get(2).map(|second_word| second_word.as_str()) {
            None if is_below("__SIZEOF_LONG__", BYTES_OF_LONG) => return Some("long"),
            Some("double") if is_below("__LDBL_MANT_DIG__", DIGITS_OF_LONG_DOUBLE) => {
                return Some("long double")
            }
            _ => {}
        }
    }
    None
}

fn value_of(name: &str, macros: &str) -> Option<u32> {
    let start = format!("#define {name} ");
    let value = macros.lines().find_map(|line| line.strip_prefix(&start))?;
    value.trim().parse().ok()
}

#[test]
fn only_a_type_that_is_both_narrow_and_used_is_named() {
    let windows = "#define __SIZEOF_LONG__ 4\r\n#define __LDBL_MANT_DIG__ 64\r\n";
    let apple = "#define __SIZEOF_LONG__ 8\n#define __LDBL_MANT_DIG__ 53\n";
    for (source, on_windows, on_apple) in [
        ("unsigned long long belong;", None, None),
        ("long long a; vector<long> b;", Some("long"), None),
        ("long\n double a;", None, Some("long double")),
    ] {
        assert_eq!(narrow_type_in(source, windows), on_windows);
        assert_eq!(narrow_type_in(source, apple), on_apple);
    }
}
