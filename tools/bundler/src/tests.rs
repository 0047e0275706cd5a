//! Text in, text out. The tests that compile bundles are in `tools/ps/tests`.

use crate::paths::{crate_path, Renaming};
use crate::{attributes, compact, prune, Text};

fn squeezed(code: &str) -> String {
    Vec::from_iter(code.split_whitespace()).join(" ")
}

/// `code` as part of the crate `own`, which depends on `dep`. `@` stands for `crate::__bundled::`.
fn rewritten(code: &str) -> String {
    let renaming = Renaming {
        own_module: Some("own".to_owned()),
        edition: 2018,
        crates: [("dep".to_owned(), crate_path("dep"))].into(),
        macros: [("exported".to_owned(), crate_path("own"))].into(),
    };
    let text = Text::from(code);
    let edits = renaming.rewrite(&text.tokens().unwrap()).edits;
    text.edited(edits).code.replace(&crate_path(""), "@")
}

#[test]
fn paths_are_rewritten() {
    for (before, after) in [
        ("crate::f(); dep::f(); ::dep::f();", "self::f(); @dep::f(); @dep::f();"),
        ("use dep; use {dep::a, b::{dep as d}};", "use @dep; use {@dep::a, b::{dep as d}};"),
        ("use dep::{self as d, dep};", "use @dep::{self as d, dep};"),
        ("extern crate dep as d;", "use @dep as d;"),
        ("return ::dep::f(a::dep::b)", "return @dep::f(a::dep::b)"),
        ("x.dep::<u8>(dep, \"dep::\")", "x.dep::<u8>(dep, \"dep::\")"),
        ("struct dep; dep::f(); ::dep::f();", "struct dep; dep::f(); @dep::f();"),
        ("mod dep {} mod m { dep::f(); }", "mod dep {} mod m { @dep::f(); }"),
        ("pub(crate) struct S(pub (crate::T));", "pub(self) struct S(pub (self::T));"),
        ("mod m { pub(crate) use crate::a; use crate as c; m!(crate::b); }", "mod m { pub(super) use super::a; use @own as c; m!(@own::b); }"),
        ("exported!(); a::exported!();", "@own::exported!(); a::exported!();"),
        (
            "macro_rules! m { ($p:pat, $e:expr) => { crate::A + $crate::B + $dep::C }; }",
            "macro_rules! m { ($p:pat, $e:expr) => { @own::A + $@own::B + $dep::C }; }",
        ),
        (
            "#[macro_export] macro_rules! m { () => { pub(crate) use crate::A; $crate::B }; }",
            "#[macro_export] macro_rules! __own_m { () => { pub(crate) use __caller::A; $@own::B }; }",
        ),
    ] {
        assert_eq!(rewritten(before), after);
    }
}

/// Each row: the solution's `main`, and a library in which all between `«` and `»` must be cut.
#[rustfmt::skip]
const PRUNED: &[(&str, &str)] = &[
    ("l::a()", "pub fn a() { b() } fn b() {} «pub fn c() {}»"),
    ("l::a()", "«mod x { pub fn b() {} } pub use x::*;» mod y { pub fn a() {} } pub use y::*;"),
    ("l::a()", "pub use x::*; mod x { pub use super::y::*; } mod y { pub use super::*; pub fn a() {} }"),
    ("l::S.f()", "pub struct S; impl S { pub fn f(&self) {} «pub fn g(&self) {}» } impl Drop for S {}"),
    ("l::a()", "pub fn a() {} «struct S; impl Drop for S {} impl S { fn a() {} }»"),
    ("l::S", "pub struct S; type A = S; «type B = T; struct T;» impl Drop for A {} «impl Drop for B {}»"),
    ("l::S", "pub struct S; fn dead() { impl Drop for S {} } «fn also_dead() { struct L; impl Drop for L {} }»"),
    ("l::S", "macro_rules! __l_d { ($t:ty) => { impl Drop for $t {} }; } pub use __l_d as d; pub struct S; fn dead() { crate::__bundled::l::d!(S); }"),
    ("l::S", "pub struct S; «fn dead(_: impl Into<S>) -> impl Into<S> { S }»"),
    ("use l::*; 1.f()", "pub trait T { fn f(&self) {} «fn g(&self) {}» } «pub trait U { fn h(&self); }»"),
    ("1.f(); l::a()", "pub fn a() {} «pub trait NotInScope { fn f(&self); }»"),
    ("l::a()", "use std::io::Write as w; «use std::mem;» pub fn a() { x.flush() }"),
    ("l::a()", "pub fn a() { print!(\"{X:Y$}\") } const X: u8 = 1; const Y: usize = 1; «const Z: u8 = 1;»"),
    ("l::a()", "pub fn a() {} #[no_mangle] fn b() {} #[cfg_attr(unix, used)] static C: u8 = 0; «#[inline] fn d() {}»"),
    ("l::a()", "pub fn a() {} «#[cfg(feature = \"off\")] #[no_mangle] fn b() {} mod t { #![cfg(test)] unknown!(); }»"),
    ("<l::S as l::T>::f(); l::T::f()", "pub struct S; «impl S { fn f() {} }» pub trait T { fn f() {} } impl T for S {}"),
    ("l::a()", "pub fn a() {} «mod m { extern \"C\" { fn b(); } const _: () = (); unknown!(); }»"),
    ("l::a()", "pub fn a() { b() } use m::*; mod m { extern \"C\" { pub fn b(); } const _: () = (); }"),
    ("l::S", "pub struct S; mod m { const _: () = { impl Drop for super::S {} }; } «mod n { const _: super::S = super::S; }»"),
    ("l::a()", "pub fn a() {} ? fn b() {} fn c() {}"),
    ("l::a()", "pub fn a() {} unknown! { b } fn b() {}"),
    ("l::A", "macro_rules! unit { ($n:ident) => { pub struct $n; }; } unit!(A); «unit!(B);»"),
    ("l::A", "macro_rules! d { ($t:ty) => { impl Drop for $t {} }; } pub struct A; d!(A); «struct B; d!(B);»"),
    ("l::a()", "macro_rules! m { ($f:ident) => { x::$f() }; } pub fn a() { m!(b) } mod x { pub fn b() {} }"),
    ("l::a()", "macro_rules! m { ($x:ident) => { $x::b() }; } pub fn a() { m!(x) } mod x { pub fn b() {} «fn c() {}» }"),
    ("l::a()", "pub fn a() -> S<{ 1 }> { S } «fn b() -> S<{ 2 }> { S }» pub struct S<const N: u8>;"),
];

#[test]
fn only_dead_code_is_cut() {
    for (main, library) in PRUNED {
        let bundle = |library: &str| {
            let main = main.replace("l::", "crate::__bundled::l::");
            format!("fn main() {{ {main} }} mod __bundled {{ pub mod l {{ {library} }} }}")
        };
        let kept: String = library.split(['«', '»']).step_by(2).collect();
        let pruned = prune::prune(&bundle(&library.replace(['«', '»'], "")).into()).unwrap();
        assert_eq!(squeezed(&pruned.text.code), squeezed(&bundle(&kept)));
    }
}

#[test]
fn compacting_leaves_literals_and_the_solution_alone() {
    let own = "fn main() {\n    // mine\n}\n";
    let before =
        "mod __bundled {\n// notice\nmod l {\n\n        // why\n        f(\"a\n    // b\");\n}}\n";
    let after = "mod __bundled {\n// notice\nmod l {\n\t\tf(\"a\n    // b\");\n}}\n";
    let compacted = compact::inlined_code(&format!("{own}{before}").into()).unwrap();
    assert_eq!(compacted.code, format!("{own}{after}"));
}

#[test]
fn code_that_is_switched_off_goes_unless_it_cannot_be_parsed() {
    for code in [
        "«#[inline] OFF fn a() {}» fn b() {}",
        "struct S { «OFF a: Vec<u8>,» b: u8, «OFF c: Map<A, B>,» «OFF pub d: u8» }",
        "fn f() { «OFF let S { a } = b;» «OFF a.b(|c, d| c);» «OFF { a }» «OFF if a { b }» S { «OFF a: 1,» b } }",
        "fn f() { «OFF if a { b } else { c }» d; match a { «OFF A => {}» B => b, } }",
        "fn f() { «OFF unsafe { a }» *p += 10; «OFF 'l: for a in b {}» *p += 10; }",
        "fn f() { g(OFF { a }, b); OFF a b c; }",
        "fn f() { debug_assert!(a); if cfg!(debug_assertions) { a } #[cfg(debug_assertions)] b(); }",
    ] {
        let code = code.replace("OFF", "#[cfg(any(test, feature = \"off\",))]");
        let kept = String::from_iter(code.split(['«', '»']).step_by(2));
        let whole = Text::from(code.replace(['«', '»'], ""));
        let settled = attributes::settle(&whole, &[].into(), attributes::Owner::InlinedCrate);
        assert_eq!(squeezed(&settled.unwrap().code), squeezed(&kept));
    }
}
