//! Seeded random libraries of modules, globs, traits and macros. Everything in them has a second
//! meaning that takes over if the first is lost, so a wrong bundle compiles and prints otherwise.

use fastrand::Rng;

use crate::sandbox::{Said, Sandbox};

const MODULES: usize = 10;

const COMMON: &str = r#"
macro_rules! as_is { ($($item:item)*) => { $($item)* }; }
macro_rules! unit { ($name:ident) => { pub struct $name; }; }
macro_rules! number { ($name:ident, $n:expr) => { pub fn $name() -> usize { $n } }; }
macro_rules! on_drop { ($t:ty, $n:expr) => { impl Drop for $t { fn drop(&mut self) { print!("d{} ", $n) } } }; }
macro_rules! extend { ($name:ident, $t:ty, $n:expr) => {
    pub trait $name { fn v(&self) -> usize; }
    impl $name for $t { fn v(&self) -> usize { $n } }
}; }
macro_rules! maker { ($name:ident, $($body:tt)*) => { macro_rules! $name { () => { $($body)* }; } }; }
#[macro_export] macro_rules! joined { ($m:ident, $f:ident) => { $crate::$m::$f() }; }
#[macro_export] macro_rules! callers { () => { crate::OWNER }; }
pub const OWNER: usize = 1000;
pub struct Base;
impl Base { pub fn v(&self) -> usize { 0 } }
"#;

fn pick(rng: &mut Rng, choices: &[&str]) -> String {
    choices[rng.usize(..choices.len())].to_owned()
}

/// Imports and an expression that use module `#`, in a crate that calls the library `@`.
fn usage(rng: &mut Rng, root: &str) -> String {
    let import = pick(
        rng,
        &["", "", "use @::m#::*;", "use @::m#::T# as _;", "use @::*;"],
    );
    let value = pick(
        rng,
        &[
            "@::m#::W#.v()",
            "@::m#::W#.v()",
            "@::m#::g#()",
            "@::joined!(m#, g#)",
            "@::callers!()",
        ],
    );
    let code = format!("{{ {import} let value = {value}; value }}");
    code.replace('#', &rng.usize(..MODULES).to_string())
        .replace('@', root)
}

fn module(rng: &mut Rng, number: usize) -> String {
    let mut items = vec![
        "pub use crate::fallback::*;".to_owned(),
        pick(rng, &["pub struct W#;", "unit!(W#);", "as_is! { pub struct W#; }"]),
        "impl std::ops::Deref for W# { type Target = crate::Base; fn deref(&self) -> &crate::Base { &crate::Base } }".to_owned(),
        pick(rng, &["", "impl W# { pub(crate) fn v(&self) -> usize { 10# } }", "impl W# { pub fn v(&self) -> usize { 20# } }", ""]),
        pick(rng, &["extend!(T#, W#, 30#);", "pub trait T# { fn v(&self) -> usize { 40# } } impl T# for W# {}"]),
        pick(rng, &["", "number!(g#, 50#);", "pub fn g#() -> usize { 60# }", "maker!(make#, number!(g#, 70#);); make#!();"]),
        pick(rng, &["", "on_drop!(W#, #);", "fn dead() { on_drop!(W#, #); }", "as_is! { const _: () = { on_drop!(W#, #); }; }", "type A = W#; on_drop!(A, #);"]),
        format!("pub fn f#() -> usize {{ {} }}", usage(rng, "crate")),
    ];
    for _ in 0..rng.usize(..3) {
        let source = pick(rng, &["use super", "pub use crate", "pub(crate) use crate"]);
        items.push(format!("{source}::m{}::*;", rng.usize(..MODULES)));
    }
    items.retain(|item| !item.ends_with(&format!("::m{number}::*;")));
    let export = pick(rng, &["", "pub use m#::*;", "use m#::*;"]);
    format!("pub mod m# {{\n{}\n}}\n{export}\n", items.join("\n")).replace('#', &number.to_string())
}

#[test]
fn a_bundle_prints_what_the_separate_crates_print() {
    let sandbox = Sandbox::new();
    let seeds = std::env::var("BOJ_SEEDS").map_or(12, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let fallback =
            String::from_iter((0..MODULES).map(|n| format!("pub fn g{n}() -> usize {{ 0 }} ")));
        let modules = String::from_iter((0..MODULES).map(|number| module(rng, number)));
        sandbox.write(
            "src/lib.rs",
            format!("{COMMON}pub mod fallback {{ {fallback} }}\n{modules}"),
        );
        let mut values = Vec::from_iter((0..4).map(|_| usage(rng, "boj")));
        values.push(format!(
            "{{ use boj::m{0}::*; f{0}() }}",
            rng.usize(..MODULES)
        ));
        let main = format!(
            "const OWNER: usize = 2000;\nfn main() {{ print!(\"{{:?}}\", [{}]); }}",
            values.join(",\n")
        );
        sandbox.write("src/bin/p1.rs", main);

        for arguments in [
            "src/lib.rs --crate-type=lib --crate-name=boj",
            "src/bin/p1.rs --extern=boj=libboj.rlib -o separate.exe",
        ] {
            let mut rustc = sandbox.command("rustc", &["--edition=2021", "-Awarnings"]);
            Said::by(rustc.args(arguments.split(' '))).expect(0, &[]);
        }
        let separate = Said::by(&mut std::process::Command::new(
            sandbox.root.join("separate.exe"),
        ));
        assert_eq!(sandbox.output_of("", ""), separate.stdout, "seed {seed}");
    }
}
