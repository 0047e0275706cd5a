//! Crates that users add to Cargo.toml, and those that cannot be inlined.

use crate::sandbox::Sandbox;

/// A crate in a folder of its own, with `more` at the end of its `[package]`.
fn local_crate(sandbox: &Sandbox, folder: &str, name: &str, version: &str, more: &str, code: &str) {
    let manifest = format!("[package]\nname = {name:?}\nversion = {version:?}\n{more}");
    sandbox.write(&format!("../{folder}/Cargo.toml"), manifest);
    sandbox.write(&format!("../{folder}/src/lib.rs"), code);
}

#[test]
fn ac_library_and_rustc_hash() {
    let sandbox = Sandbox::new();
    sandbox
        .depend_on("ac-library-rs = \"0.2\"\nfx = { package = \"rustc-hash\", version = \"2\" }");
    let source = r#"
        use ac_library::{convolution, Dsu, Max, ModInt998244353 as Mint, Segtree};
        fn main() {
            let mut sets = Dsu::new(3);
            sets.merge(0, 2);
            let mut counts = fx::FxHashMap::default();
            *counts.entry("a").or_insert(0) += 2;
            let tree: Segtree<Max<i32>> = vec![1, 7, 3].into();
            let square = convolution(&[Mint::new(1), Mint::new(2)], &[Mint::new(1), Mint::new(2)]);
            println!("{} {} {} {square:?} {}", sets.size(0), counts["a"], tree.prod(..), Mint::new(1) / 2);
        }"#;
    assert_eq!(sandbox.output_of(source, ""), "2 2 7 [1, 4, 4] 499122177\n");
}

#[test]
fn big_integers() {
    let sandbox = Sandbox::new();
    sandbox.depend_on("num = \"0.4\"");
    let source = "use num::{BigInt, Integer};
        fn solve(io: &mut boj::Io) {
            proconio::input! { from io.source(), a: boj::Number<BigInt>, b: boj::Number<BigInt> }
            writeln!(io, \"{} {}\", &a * &b + 1, a.gcd(&b));
        }
        fn main() { boj::run(solve); }";
    let printed = sandbox.output_of(source, "99999999999999999999 -6");
    assert_eq!(printed, "-599999999999999999993 3\n");
}

#[test]
fn fastout_is_written_out() {
    let sandbox = Sandbox::with_problem(
        r#"#[allow(unused_imports)] use proconio::{derive_readable, fastout as fast, input};
        fn plain() { println!("first"); }
        #[proconio::fastout]
        fn last() -> Result<(), u8> { print!("!"); Err(1)?; Ok(()) }
        #[fast]
        fn sum() {
            input! { a: u8, b: u8 }
            print!("{a}+");
            println!("{}={}", b, a + b,);
            println!();
            plain();
        }
        fn main() { sum(); last().unwrap_err(); }"#,
    )
    .with_empty_library();
    sandbox.depend_on("proconio = { workspace = true, features = [\"derive\"] }");
    // The checked build has the real macro, and must print the same.
    sandbox.write("samples/p1/1.out", "first\n1+2=3\n\n!");
    sandbox
        .ps(&["test", "1"])
        .expect(0, &["AC "])
        .without("warning");
    assert!(sandbox.compile("1").0.lines().all(|line| line.len() <= 200));
    sandbox.write(
        "src/bin/p1.rs",
        "#[proconio::derive_readable] struct S(u8); fn main() {}",
    );
    sandbox
        .ps(&["bundle", "1"])
        .expect(1, &["proconio-derive", "procedural macros"]);
}

#[test]
fn another_edition_is_named() {
    let sandbox = Sandbox::new();
    let code = "pub fn fine() {} pub fn chain(x: Option<u8>) { if let Some(x) = x && x > 0 {} }";
    local_crate(&sandbox, "new", "new", "1.0.0", "edition = \"2024\"", code);
    sandbox.depend_on("new = { path = \"../new\" }");
    sandbox.write("src/bin/p1.rs", "fn main() { new::fine() }");
    sandbox
        .ps(&["bundle", "1"])
        .expect(0, &["warning: new is of edition 2024"]);
    sandbox.write("src/bin/p1.rs", "fn main() { new::chain(None) }");
    sandbox
        .ps(&["bundle", "1"])
        .expect(1, &["inside new 1.0.0", "edition 2024"]);
}

#[test]
fn older_editions_keep_their_meaning() {
    let sandbox = Sandbox::new();
    let code = r#"
        #![no_std]
        #[macro_use] extern crate alloc;
        mod a { pub const ONE: u8 = 1; }
        pub mod b { use a::ONE; pub fn two() -> ::alloc::vec::Vec<u8> { vec![ONE + ::a::ONE] } }
        #[macro_export]
        macro_rules! either_of { ($n:expr, $a:pat | $b:pat) => { match $n { $a | $b => 1, _ => 0 } }; }"#;
    local_crate(&sandbox, "old", "old", "1.0.0", "edition = \"2015\"", code);
    sandbox.depend_on("old = { path = \"../old\" }");
    let source = r#"fn main() { print!("{:?} {}", old::b::two(), old::either_of!(3, 2 | 3)); }"#;
    assert_eq!(sandbox.output_of(source, ""), "[2] 1");
}

#[test]
fn what_cannot_be_inlined_is_named_and_hinders_no_other_problem() {
    // The tool's tests switch on proconio's `derive`, which a solution must not get by that.
    let sandbox = Sandbox::with_tools();
    let magic = "extern crate proc_macro; use proc_macro::TokenStream;
        #[proc_macro] pub fn same(code: TokenStream) -> TokenStream { code }
        #[proc_macro_derive(Nothing)] pub fn nothing(_: TokenStream) -> TokenStream { TokenStream::new() }";
    local_crate(
        &sandbox,
        "magic",
        "magic",
        "1.0.0",
        "[lib]\nproc-macro = true",
        magic,
    );
    let made = r#"include!(concat!(env!("OUT_DIR"), "/made.rs"));"#;
    local_crate(&sandbox, "made", "made", "1.0.0", "", made);
    sandbox.write("../made/build.rs", "fn main() {}");
    let huge = format!("pub const TEXT: &str = \"{}\";", "x".repeat(5 << 20));
    local_crate(&sandbox, "huge", "huge", "1.0.0", "", &huge);
    sandbox.write(
        "src/lib.rs",
        "pub fn large() -> usize { huge::TEXT.len() } pub const N: u8 = 0;",
    );
    local_crate(&sandbox, "one", "twin", "1.0.0", "", "pub const N: u8 = 1;");
    local_crate(&sandbox, "two", "twin", "2.0.0", "", "pub const N: u8 = 2;");
    sandbox.depend_on("proconio.workspace = true");
    sandbox.depend_on(
        "huge = { path = '../huge' }\nmagic = { path = '../magic' }\nmade = { path = '../made' }\n\
         one = { path = '../one', package = 'twin' }\ntwo = { path = '../two', package = 'twin' }",
    );
    for (source, phrases) in [
        (
            "fn main() { magic::same!(()); }",
            ["magic 1.0.0", "procedural macros"],
        ),
        (
            "#[derive(magic::Nothing)] struct S; fn main() {}",
            ["magic 1.0.0", "Write out"],
        ),
        (
            "fn main() { boj::large(); }",
            ["cannot inline huge", "4 MB"],
        ),
        (
            "fn main() { made::f(); }",
            ["inside made 1.0.0", "generated code"],
        ),
        (
            "#[proconio::fastout] fn main() {}",
            ["`derive` feature", "cargo add proconio --features derive"],
        ),
    ] {
        sandbox.write("src/bin/p1.rs", source);
        sandbox.ps(&["bundle", "1"]).expect(1, &phrases);
    }
    assert_eq!(
        sandbox.output_of(
            r#"use magic::*; use magic::same; fn main() { print!("{}", one::N + two::N + boj::N); }"#,
            ""
        ),
        "3"
    );
}

#[test]
fn dead_code_and_a_glob_bring_in_only_what_is_reached() {
    let sandbox = Sandbox::new();
    sandbox.depend_on("num = \"0.4\"");
    let dead = "pub fn unused() -> &'static str { encoding_rs::UTF_8.name() }";
    sandbox.write("src/lib.rs", sandbox.read("src/lib.rs") + dead);
    let source = |value: &str| {
        format!("use num::*;\nfn main() {{ print!(\"{{}}\", {value}.max(boj::Dir::ALL.len())); }}")
    };
    assert_eq!(sandbox.output_of(&source("12usize.pow(1)"), ""), "12");
    let code = sandbox.read("target/bare/1/Main.rs");
    assert!(!code.contains("encoding_rs") && !code.contains("struct BigInt"));
    // A trait is used without being named.
    assert_eq!(sandbox.output_of(&source("12usize.lcm(&8)"), ""), "24");
}
