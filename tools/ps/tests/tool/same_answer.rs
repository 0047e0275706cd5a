//! Programs whose bundles could easily compute something else than Cargo's build.

use crate::sandbox::Sandbox;

#[track_caller]
fn prints(library: &str, main: &str, output: &str) {
    let sandbox = Sandbox::with_problem(main);
    sandbox.write("src/lib.rs", library);
    sandbox.write("samples/p1/1.out", output);
    sandbox
        .ps(&["test", "1"])
        .expect(0, &["AC "])
        .without("pruned");
}

#[test]
fn the_statement_after_one_that_is_switched_off_runs() {
    let library = r#"pub fn add(p: &mut u8) {
        #[cfg(feature = "show")] unsafe { *p += 1 }
        *p += 10;
        #[cfg(test)] 'l: for _ in 0..2 { *p += 1 }
        *p += 10;
    }"#;
    prints(
        library,
        r#"fn main() { let mut n = 0; boj::add(&mut n); print!("{n}") }"#,
        "20",
    );
}

#[test]
fn a_debug_assertion_still_settles_a_type() {
    let library =
        "pub fn size() -> usize { let n = 0; debug_assert!(n < 1u64); std::mem::size_of_val(&n) }";
    prints(library, r#"fn main() { print!("{}", boj::size()) }"#, "8");
}

#[test]
fn an_arm_that_matches_only_by_backtracking_is_rustcs_to_choose() {
    let library = "#[macro_export] macro_rules! pick { ($(a)? $(a b)? ; c) => { 0 }; ($($x:ident),* , 1) => { 1 }; ($($t:tt)*) => { 2 }; }";
    prints(
        library,
        r#"fn main() { print!("{}", boj::pick!(x, y, 1)) }"#,
        "1",
    );
}

#[test]
fn an_imported_function_with_a_crates_name_does_not_hide_the_crate() {
    let main = r#"mod util { pub fn itertools() -> u8 { 1 } }
        use util::itertools;
        use boj::proconio;
        use itertools::Itertools;
        fn main() {
            proconio::input! { a: u8 }
            print!("{}", [itertools(), proconio(), itertools::max([a, 3]).unwrap()].iter().join(""))
        }"#;
    prints("pub fn proconio() -> u8 { 2 }", main, "123");
}

#[test]
fn a_glob_in_a_macro_may_serve_only_some_of_its_calls() {
    let main = r#"macro_rules! with_tools { ($e:expr) => {{
            use itertools::*;
            $e
        }}; }
        fn main() { print!("{}{}", with_tools!(1), with_tools!([2, 3].iter().join(""))) }"#;
    prints("", main, "123");
}
