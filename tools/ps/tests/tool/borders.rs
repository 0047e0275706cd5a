//! What keeps crates apart under Cargo must keep them apart in one file.

use crate::sandbox::Sandbox;

fn with_library(code: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("src/lib.rs", sandbox.read("src/lib.rs") + code);
    sandbox
}

#[test]
fn private_items_stay_private() {
    let sandbox = with_library(
        r#"impl Shape { pub(crate) fn hidden(self) -> usize { 26 } }
        pub mod tools {
            pub(crate) fn drop<T>(_: T) { print!("private "); }
            pub fn one() -> usize { if false { drop(1) } crate::Shape::new(1, 1).hidden() - 25 }
        }"#,
    );
    let source = r#"use boj::tools::*;
        trait Area { fn hidden(self) -> usize; }
        impl Area for boj::Shape { fn hidden(self) -> usize { self.rows() * self.cols() } }
        fn main() { drop(String::new()); print!("{} {}", one(), boj::Shape::new(3, 4).hidden()); }"#;
    assert_eq!(sandbox.output_of(source, ""), "1 12");
}

#[test]
fn crate_in_an_exported_macro_is_the_callers() {
    let sandbox = with_library(
        "pub const MOD: u64 = 9;
        #[macro_export] macro_rules! reduce { ($x:expr) => { $x % crate::MOD }; }
        pub mod own { pub fn reduced() -> u64 { reduce!(10) } }",
    );
    let source = r#"const MOD: u64 = 7;
        mod inner { pub fn reduced() -> u64 { boj::reduce!(12) } }
        fn main() { print!("{} {} {}", boj::reduce!(10), inner::reduced(), boj::own::reduced()); }"#;
    assert_eq!(sandbox.output_of(source, ""), "3 5 1");
}

#[test]
fn the_solutions_macros_do_not_reach_into_the_crates() {
    let sandbox = with_library("pub fn pair() -> Vec<u8> { vec![1, 2] }");
    let source = r#"//! Mine.
        #![allow(unused)]
        macro_rules! vec { ($($x:expr),*) => { Vec::from([$($x + 1u8),*]) }; }
        fn main() { print!("{:?} {:?}", vec![1], boj::pair()); }"#;
    assert_eq!(sandbox.output_of(source, ""), "[2] [1, 2]");
}

#[test]
fn an_own_name_wins_over_a_crates_or_is_refused() {
    let sandbox = Sandbox::new();
    let source = r#"#[allow(non_camel_case_types)] struct itertools;
        impl itertools { fn max(_: [u8; 2]) -> Option<u8> { None } }
        fn main() { print!("{:?}", itertools::max([1, 2])); }"#;
    assert_eq!(sandbox.output_of(source, ""), "None");
    let source = "mod util { pub mod itertools { pub fn max(_: [u8; 2]) {} } }
        use util::*;
        fn main() { itertools::max([1, 2]); }";
    sandbox.write("src/bin/p1.rs", source);
    sandbox
        .ps(&["bundle", "1"])
        .expect(1, &["`itertools` is a crate, and also"]);
}

#[test]
fn a_path_that_depends_on_the_target_is_left_to_rustc() {
    let sandbox = with_library(
        "#[cfg_attr(debug_assertions, path = \"slow.rs\")]
        #[cfg_attr(any(unix, windows), path = \"fast.rs\")]
        pub mod engine;",
    );
    for name in ["slow", "fast", "engine"] {
        sandbox.write(
            &format!("src/{name}.rs"),
            format!("pub const NAME: &str = {name:?};"),
        );
    }
    assert_eq!(
        sandbox.output_of(r#"fn main() { print!("{}", boj::engine::NAME); }"#, ""),
        "fast"
    );
}

#[test]
fn our_lints_do_not_bind_the_users_code_and_an_allocator_stays() {
    let sandbox = with_library(
        "pub mod counting {
            use std::alloc::{GlobalAlloc, Layout, System};
            use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
            static BYTES: AtomicUsize = AtomicUsize::new(0);
            struct Counter;
            unsafe impl GlobalAlloc for Counter {
                unsafe fn alloc(&self, layout: Layout) -> *mut u8 { BYTES.fetch_add(layout.size(), Relaxed); System.alloc(layout) }
                unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
            }
            #[global_allocator]
            static COUNTER: Counter = Counter;
            pub fn counts() -> bool { BYTES.load(Relaxed) > 0 }
        }",
    );
    let source = r#"fn main() { print!("{} {}", unsafe { std::str::from_utf8_unchecked(b"ok") }, boj::counting::counts()); }"#;
    assert_eq!(sandbox.output_of(source, ""), "ok true");
    let mut check = sandbox.command(env!("CARGO"), &["check", "--bin", "p1"]);
    crate::sandbox::Said::by(&mut check)
        .expect(0, &[])
        .without("warning");
}

#[test]
fn two_hundred_modules_may_all_see_each_other() {
    let module = |n: usize| {
        format!("mod m{n} {{ use crate::*; use crate::Shape; pub fn f{n}(s: Shape) -> Shape {{ s }} }}\npub use m{n}::*;\n")
    };
    let sandbox = with_library(&String::from_iter((0..200).map(module)));
    let source = r#"fn main() { print!("{}", boj::f7(boj::Shape::new(2, 3)).rows()); }"#;
    assert_eq!(sandbox.output_of(source, ""), "2");
    assert!(!sandbox.read("target/bare/1/Main.rs").contains("m8"));
}
