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
// Copyright SECRET of nothing
"#;

#[test]
fn no_comment_of_cut_code_and_no_path_is_in_a_bundle() {
    let sandbox = Sandbox::new();
    sandbox.write("src/unused.rs", UNUSED);
    sandbox.write("SECRET/used.rs", USED);
    sandbox.write("SECRET/own.rs", "pub const ONE: u8 = 1; // mine too");
    let path = |name: &str| sandbox.root.join("SECRET").join(name);
    sandbox.add_to_library(&format!(
        "#[macro_export] macro_rules! exported {{ ($name:ident) => {{ pub struct $name; }}; }}\n\
         pub mod unused;\n#[path = {:?}] pub mod used;",
        path("used.rs")
    ));
    let source = format!(
        "/* mine */ #[cfg_attr(not(test), path = {0:?})] mod own;\n#[cfg(test)] #[path = {0:?}] mod off;\n\
         fn main() {{ print!(\"{{}}\", boj::used::kept() + own::ONE + boj::Shape::new(1, 1).rows() as u8) }}",
        path("own.rs")
    );
    assert_eq!(sandbox.output_of(&source, ""), "5");
    let code = sandbox.read("target/bare/1/Main.rs");
    assert!(!code.contains("SECRET"), "{code}");
    for kept in [
        "2020 the whole module",
        "second paragraph",
        "2021 the pair",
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
