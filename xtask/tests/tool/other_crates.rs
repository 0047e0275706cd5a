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
    let sandbox = Sandbox::new();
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
    local_crate(&sandbox, "one", "twin", "1.0.0", "", "pub const N: u8 = 1;");
    local_crate(&sandbox, "two", "twin", "2.0.0", "", "pub const N: u8 = 2;");
    sandbox.depend_on(
        "magic = { path = '../magic' }\nmade = { path = '../made' }\n\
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
            "fn main() { made::f(); }",
            ["cannot inline made", "generated code"],
        ),
        (
            "fn main() { dbg!(one::N, two::N); }",
            ["two versions of twin", "cargo tree"],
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
        sandbox.output_of(r#"fn main() { print!("{}", two::N); }"#, ""),
        "2"
    );
}
