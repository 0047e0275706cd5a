//! Small programs, each built round something that breaks bundlers.

use crate::sandbox::Sandbox;

#[track_caller]
fn prints(source: &str, input: &str, output: &str) {
    assert_eq!(Sandbox::new().output_of(source, input), output);
}

#[test]
fn own_names_do_not_clash_with_crates() {
    let source = r#"
        use itertools::{self, Either};
        mod either { pub const ONE: i32 = 1; }
        mod alloc { pub const TWO: i32 = 2; }
        mod inner {
            mod proconio { pub const THREE: i32 = 3; }
            pub fn three() -> i32 { proconio::THREE + ::itertools::max([0]).unwrap() }
        }
        struct Pair { boj: i32 }
        fn double(itertools: i32) -> i32 { itertools * 2 }
        fn main() {
            let side: Either<i32, i32> = Either::Left(Pair { boj: either::ONE }.boj);
            let sum = side.either(double, |n| n) + side.either::<_, _, i32>(|n| n, |n| n);
            println!("{}", itertools::join([sum, alloc::TWO, inner::three()], " "));
        }"#;
    prints(source, "", "3 2 3\n");
}

#[test]
fn every_form_of_import_is_rewritten() {
    let source = r#"
        #![forbid(unsafe_code)]
        #[macro_use]
        extern crate proconio;
        extern crate itertools as tools;
        use {boj::*, itertools as it};
        mod child {
            use super::*;
            pub fn read() -> Shape {
                input! { n: Size, m: proconio::marker::Usize1 }
                Shape::new(n, m)
            }
        }
        macro_rules! pairs { ($n:expr) => { ::itertools::iproduct!(0..$n, 0..$n).count() }; }
        fn main() {
            use tools::chain;
            let shape = child::read();
            let both = chain!([1], [2]).count() + chain([1], [2]).count();
            println!("{} {both} {}", pairs!(shape.cols()), it::concat([vec![1], vec![2]]).len());
        }"#;
    prints(source, "2 4", "9 4 2\n");
}

#[test]
fn text_and_operators_stay_as_written() {
    let source =
        "\u{FEFF}// 한글 주석: boj::run\r\nuse itertools::Itertools; // 뒤\r\nfn main() {\r\n    \
        let (a, b) = (6, &3);\r\n    let text = \"열쇠 crate::boj::\r\n  둘째 줄\";\r\n    \
        println!(\"{text} {}\", [a & &*b, a / *b].iter().join(\"·\"));\r\n}// 끝";
    prints(source, "", "열쇠 crate::boj::\n  둘째 줄 2·2\n");
}

#[test]
fn modules_are_found_in_every_layout() {
    let sandbox = Sandbox::new();
    for (path, content) in [
        ("main.rs", "mod foo; mod old; mod inline { pub mod deep; }\n#[cfg_attr(not(test), path = \"odd name.rs\")] mod odd;\n\
          #[cfg(test)] mod absent;\nfn main() { print!(\"{}\", foo::bar::A + old::b::B + inline::deep::C + odd::D); }"),
        ("foo.rs", "//! Documented.\r\npub mod bar;"),
        ("foo/bar.rs", "pub const A: usize = boj::MAX_CELLS / 25_000; // no line end"),
        ("old/mod.rs", "pub mod b;"),
        ("old/b.rs", "pub const B: usize = crate::foo::bar::A / 10;"),
        ("inline/deep.rs", "pub const C: usize = super::super::odd::D * 10;"),
        ("odd name.rs", "pub const D: usize = 1;"),
    ] {
        sandbox.write(&format!("src/bin/p1/{path}"), content);
    }
    assert_eq!(sandbox.output_of("", ""), "1111");
}

/// The library with one more module, `extra`.
fn with_library_module(code: &str) -> Sandbox {
    and_library_module(Sandbox::new(), code)
}

fn and_library_module(sandbox: Sandbox, code: &str) -> Sandbox {
    sandbox.write("src/extra.rs", code);
    sandbox.replace("src/lib.rs", "mod io;", "mod io;\npub mod extra;");
    sandbox
}

#[test]
fn features_are_those_of_a_normal_build() {
    // The tests among the tools switch `show` on.
    let sandbox = and_library_module(
        Sandbox::with_tools(),
        r#"
        macro_rules! gated { ($gate:meta, $item:item) => { #[$gate] $item }; }
        gated!(cfg(feature = "fastest"), pub const A: u8 = 1;);
        gated!(cfg(not(feature = "fastest")), pub const A: u8 = 0;);
        #[cfg(any(test, doc, feature = "show"))] pub const B: u8 = 0;
        #[cfg(not(any(test, doc, feature = "show")))] pub const B: u8 = 2;
        #[cfg(debug_assertions)] pub const C: u8 = 0;
        #[cfg(not(debug_assertions))] pub const C: u8 = 3;
        #[cfg_attr(feature = "fastest", derive(Debug))] pub struct D;
        "#,
    );
    sandbox.replace(
        "Cargo.toml",
        "[features]",
        "[features]\ndefault = [\"fastest\"]\nfastest = []",
    );
    let source = r#"use boj::extra::*;
        fn main() { print!("{A}{B}{C}{:?} {} {}", D, cfg!(feature = "fastest"), cfg!(feature = "show")); }"#;
    assert_eq!(sandbox.output_of(source, ""), "123D false false");
}

#[test]
fn pruning_keeps_what_is_used_without_being_named() {
    let sandbox = with_library_module(
        r#"
        use std::fmt::Write;
        const WIDTH: usize = 6;
        const DIGITS: usize = 1;
        const VALUE: f64 = 2.25;
        pub fn never_called() {}
        pub mod child {
            use super::*;
            pub fn formatted() -> String {
                let mut text = String::new();
                write!(text, "{VALUE:WIDTH$.DIGITS$}").unwrap();
                text
            }
        }
        pub trait Greet {
            fn hello(&self) -> u8 { 1 }
            fn overridden(&self) -> u8 { 0 }
            fn never_called_either(&self) {}
        }
        pub struct Guard;
        pub type Alias = Guard;
        impl Drop for Alias { fn drop(&mut self) { print!(" dropped"); } }
        impl Guard { pub fn by_macro(&self) -> u8 { 2 } }
        macro_rules! define { ($name:ident) => { #[derive(Debug)] pub struct $name; }; }
        define!(Generated);
        define!(NeverGenerated);
        macro_rules! four { () => { 4 }; }
        macro_rules! apply { ($other:ident) => { $other!() }; }
        macro_rules! as_is { ($($item:item)*) => { $($item)* }; }
        const ZERO: u8 = 0;
        as_is! { mod inner { pub const NONE: u8 = super::ZERO; } }
        thread_local! { pub static COUNT: u8 = apply!(four) + inner::NONE; }
        #[macro_export]
        macro_rules! call { ($on:expr, $method:ident) => { $crate::extra::same($on.$method()) }; }
        pub fn same<T>(value: T) -> T { value }
        pub mod prelude { pub use super::Greet as _; pub use crate::call; }
        "#,
    );
    let source = r#"
        use boj::extra::{self, prelude::*};
        struct Mine;
        impl extra::Greet for Mine { fn overridden(&self) -> u8 { 3 } }
        fn main() {
            let guard = extra::Guard;
            print!("{}|{}{}", extra::child::formatted(), Mine.hello(), call!(guard, by_macro));
            print!("{} {:?}", extra::COUNT.with(|count| *count), extra::Generated);
        }"#;
    assert_eq!(
        sandbox.output_of(source, ""),
        "   2.2|124 Generated dropped"
    );
    let code = sandbox.read("target/bare/1/Main.rs");
    assert!(!code.contains("never_called") && !code.contains("NeverGenerated"));
}

#[test]
fn if_pruning_breaks_the_code_it_is_left_whole() {
    let sandbox = with_library_module(
        // No rule foresees that a macro takes an attribute for a call.
        "fn seven() -> u8 { 7 }
         macro_rules! call { (#[$name:ident]) => { $name() }; }
         pub fn get() -> u8 { call!(#[seven]) }",
    );
    sandbox.write(
        "src/bin/p1.rs",
        "fn main() { print!(\"{}\", boj::extra::get()); }",
    );
    sandbox.write("samples/p1/1.in", "");
    sandbox.write("samples/p1/1.out", "7");
    sandbox.ps(&["test", "1", "--no-checks"]).expect(
        0,
        &[
            "unused code stays in",
            "cannot find function `seven`",
            "AC ",
        ],
    );
}

#[test]
fn itertools_that_allocates_or_is_made_by_macros() {
    let source = r#"
        use itertools::{izip, Itertools};
        use proconio::{input, marker::Chars};
        fn main() {
            input! { word: Chars, numbers: [i32] }
            let pairs = word.iter().combinations(2).map(|pair| pair.into_iter().join("")).join(",");
            let (a, b, c) = numbers.iter().sorted().collect_tuple().unwrap();
            let sums = izip!(&numbers, &numbers, 0..).map(|(x, y, z)| x + y + z);
            println!("{pairs} {a}{b}{c} {}", sums.tuple_windows().map(|(x, y)| y - x).format("/"));
        }"#;
    prints(source, "abc 3 3 1 2", "ab,ac,bc 123 -3/3\n");
}

#[test]
fn only_the_arms_that_are_reached_stay() {
    let sandbox = with_library_module(
        r#"#[macro_export] macro_rules! pick {
            (@one $($x:expr),+ $(,)?) => { 0 $(+ $x)+ };
            (@never) => { "first dead arm" };
            ($t:ty => $([$($x:tt)*])*) => { $crate::pick!(@one $(1 $($x)*),*) as $t };
            (a::b) => { 5 };
            ($other:tt) => { "second dead arm" };
        }
        #[macro_export] macro_rules! handed { (1) => { 1 }; (2) => { 2 }; }"#,
    );
    let source = r#"use boj::{handed, pick as chosen};
        macro_rules! own { ($x:tt) => { handed!($x) }; }
        fn main() { print!("{} {} {}", boj::pick!(u8 => [] [+ 2]), chosen!(a::b), handed!(1) + own!(2)); }"#;
    assert_eq!(sandbox.output_of(source, ""), "4 5 3");
    assert!(!sandbox.read("target/bare/1/Main.rs").contains("dead arm"));
}

#[test]
fn a_bundle_compiles_without_optimisation_too() {
    let sandbox = Sandbox::with_problem(
        "fn main() { let shape = boj::Shape::new(2, 2); #[cfg(debug_assertions)] dbg!(shape.edge().count()); shape.pos(1, 1); }",
    );
    assert!(sandbox
        .compile_with("1", &["-Cdebug-assertions"])
        .0
        .contains("fn edge"));
}
