//! What the solution does not reach stays at home. `SECRET` marks each such place.

use crate::sandbox::Sandbox;

const UNUSED: &str = r#"// Copyright SECRET, 1 Main Street
// SECRET note
//! SECRET
use crate::Shape;
extern "C" { fn SECRET_extern(); }
const _: () = assert!(std::mem::size_of::<Shape>() > 0, "SECRET");
macro_rules! define { ($name:ident) => { use std::fmt; struct $name; impl Clone for $name { fn clone(&self) -> Self { $name } } }; }
define!(SECRET_Type);
crate::exported!(SECRET_Exported);
thread_local!(static SECRET: u8 = 0);
"#;

const USED: &str = r#"/* Copyright 2020 the whole module

   and its second paragraph */
/// SECRET doc
pub fn first_cut() {} // SECRET after
/* SECRET /* nested */ old solution */
//SECRET
pub fn kept() -> u8 { 1 /* SECRET */ + Pair::kept() } //SECRET

// Copyright SECRET of a function
// that is cut
pub fn cut() {}

// Copyright SECRET of the tests
#[cfg(test)]
mod tests {}

/// Copyright 2021 the pair
pub struct Pair;
impl Pair {
    // Copyright SECRET of a method
    fn cut() {} /* SECRET */
    fn kept() -> u8 { 2 }
    /** SECRET */ fn also_cut() {}
}
thread_local! {
    /// SECRET in a macro call
    pub static COUNT: u8 = 0;
}
// Copyright SECRET of nothing
"#;

const NOTICE_ABOVE_CUT_CODE: &str = r#"// Copyright 2022 the notice
#![allow(clippy::all)]
// SECRET below an attribute

// Copyright 2023 the second notice
pub fn cut() {} // SECRET beside it
// SECRET below it
pub const ZERO: u8 = 0;
"#;

#[test]
fn no_comment_of_cut_code_and_no_path_is_in_a_bundle() {
    let sandbox = Sandbox::new();
    sandbox.write("src/unused.rs", UNUSED);
    sandbox.write("src/notice.rs", NOTICE_ABOVE_CUT_CODE);
    sandbox.replace("Cargo.toml", "[package]", "[package]\nauthors = ['SECRET <SECRET@example.com>']\nrepository = 'https://example.com/SECRET'");
    sandbox.write("SECRET/used.rs", USED);
    sandbox.write("SECRET/own.rs", "pub const ONE: u8 = 1; // mine too");
    let path = |name: &str| sandbox.root.join("SECRET").join(name);
    sandbox.add_to_library(&format!(
        "#[macro_export] macro_rules! exported {{ ($name:ident) => {{ pub struct $name; }}; }}\n\
         pub mod unused;\npub mod notice;\n#[path = {:?}] pub mod used;",
        path("used.rs")
    ));
    let source = format!(
        "/* mine */ #[cfg_attr(not(test), path = {0:?})] mod own;\n#[cfg(test)] #[path = {0:?}] mod off;\n\
         fn main() {{ print!(\"{{}}\", boj::used::kept() + boj::notice::ZERO + boj::used::COUNT.with(|n| *n) + own::ONE + boj::Shape::new(1, 1).rows() as u8) }}",
        path("own.rs")
    );
    assert_eq!(sandbox.output_of(&source, ""), "5");
    let code = sandbox.read("target/bare/1/Main.rs");
    assert!(!code.contains("SECRET"), "{code}");
    for kept in [
        "2020 the whole module",
        "second paragraph",
        "2021 the pair",
        "2022 the notice",
        "/* mine */",
        "// mine too",
    ] {
        assert!(code.contains(kept), "no {kept} in {code}");
    }
}

#[test]
fn an_impl_that_a_macro_writes_in_an_unused_module_stays() {
    let sandbox = Sandbox::new();
    sandbox.add_to_library(
        r#"pub struct Loud;
        #[macro_export] macro_rules! shout { () => { impl Drop for $crate::Loud { fn drop(&mut self) { print!("!") } } }; }
        mod unused { crate::shout!(); }"#,
    );
    assert_eq!(sandbox.output_of("fn main() { drop(boj::Loud) }", ""), "!");
}

#[test]
fn a_mod_file_of_which_nothing_is_used_stays_out() {
    let sandbox = Sandbox::new();
    for (path, content) in [
        ("main.rs", "// header\nmod unused;\n#[macro_use] mod lib;\nuse lib::{globbed::*, *};\npub struct Loud;\n\
          fn main() { print!(\"{} {} {}\", sum(twice!(1), 1), 2u8.next(), Loud.name()); }"),
        ("unused.rs", "// SECRET\npub fn sum() {}"),
        ("lib/mod.rs", "#[macro_use] mod macros;\npub mod math;\npub mod globbed;\nmod drops;\nmod methods;\nmod steps;\n\
          // SECRET about it\npub mod other;\npub use {math::*, other::Other, steps::Step};"),
        ("lib/macros.rs", "macro_rules! twice { ($n:expr) => { 2 * $n }; }"),
        ("lib/math.rs", "// why it adds\npub fn sum(a: u8, b: u8) -> u8 { a + b }\npub fn spare() {}"),
        ("lib/globbed.rs", "//! SECRET\npub fn SECRET() {}\n// SECRET at the end"),
        ("lib/drops.rs", "impl Drop for crate::Loud { fn drop(&mut self) { print!(\"!\") } }"),
        ("lib/methods.rs", "impl crate::Loud { pub fn name(&self) -> u8 { 5 } }"),
        ("lib/steps.rs", "pub trait Step { fn next(self) -> u8; }\nimpl Step for u8 { fn next(self) -> u8 { self + 2 } }"),
        ("lib/other.rs", "use itertools::Itertools;\npub struct Other; // SECRET\nimpl Drop for Other { fn drop(&mut self) {} }\nfn main() {}"),
    ] {
        sandbox.write(&format!("src/bin/p1/{path}"), content);
    }
    assert_eq!(sandbox.output_of("", ""), "3 4 5!");
    let code = sandbox.read("target/bare/1/Main.rs");
    assert!(
        !code.contains("SECRET") && !code.contains("itertools"),
        "{code}"
    );
    assert!(
        code.starts_with("// header")
            && code.contains("// why it adds")
            && code.contains("fn spare"),
        "{code}"
    );
}

#[test]
fn an_unused_module_stays_out_wherever_it_is_declared() {
    let sandbox = Sandbox::new();
    sandbox.write("src/notes.rs", "// SECRET\npub fn old() {}");
    sandbox.write(
        "src/first.rs",
        "#[path = \"notes.rs\"] mod notes;\npub fn f() {}",
    );
    sandbox.write("src/used.rs", "pub fn f() {}");
    for source in [
        "#[path = \"../notes.rs\"] mod notes;\nfn main() {}",
        "\u{FEFF}#[path = \"../notes.rs\"] pub mod notes; fn main() {}",
        "#[path = \"../notes.rs\"] mod a;\n#[path = \"../notes.rs\"] mod b;\nfn main() {}",
        "#[path = \"../first.rs\"] mod first;\nfn main() { first::f() }",
        "#[path = \"..\"] mod outer { mod notes; }\nfn main() {}",
        "#[cfg(debug_assertions)] #[path = \"../notes.rs\"] mod notes;\nfn main() {}",
        "fn main() {\n#[path = \"../notes.rs\"] mod notes;\n#[path = \"../used.rs\"] mod used; used::f() }",
    ] {
        sandbox.write("src/bin/p1.rs", source);
        let code = sandbox.compile("1").0;
        assert!(!code.contains("SECRET"), "{code}");
    }
}

#[test]
fn a_crate_from_git_gets_no_authors_and_no_address() {
    use crate::own_repository::{repository, PACKAGE};

    let private = "authors = ['SECRET']\nrepository = 'https://example.com/SECRET'";
    let library = Sandbox::empty();
    library.write("Cargo.toml", PACKAGE.replace("mine", "theirs") + private);
    library.write("src/lib.rs", "pub fn called() {}");
    let manifest = format!(
        "{PACKAGE}[dependencies]\ntheirs = {{ git = '{}' }}",
        library.publish()
    );
    let sandbox = repository(&[
        ("Cargo.toml", &manifest),
        ("src/bin/p1000.rs", "fn main() { theirs::called() }"),
    ]);
    sandbox
        .ps(&["bundle", "1000", "-o", "-"])
        .expect(0, &["fn called"])
        .without("SECRET");
}
