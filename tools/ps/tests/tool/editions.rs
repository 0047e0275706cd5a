//! Crates of older editions in a bundle of edition 2024.

use crate::own_repository::{ps, repository, PACKAGE};
use crate::sandbox::Sandbox;

#[test]
fn itertools_proconio_ac_library_and_ours_work_beside_a_let_chain() {
    let source = r#"use itertools::Itertools;
        fn main() {
            proconio::input! { a: usize, b: usize }
            let mut sets = ac_library::Dsu::new(3);
            sets.merge(a, b);
            let tree: ac_library::Segtree<ac_library::Max<usize>> = vec![a, b].into();
            let orders = (0..boj::Shape::new(3, 1).rows()).permutations(2).count();
            if let Some(n) = orders.checked_sub(3) && n > 0 { println!("{}", n * sets.size(1) / tree.all_prod()) }
        }"#;
    let sandbox = Sandbox::with_problem(source);
    sandbox.use_edition_2024();
    sandbox.depend_on("ac-library-rs = \"0.2\"");
    // The judge's compiler may be older than this edition.
    let ps = |args: &[&str]| crate::sandbox::Said::by(sandbox.tool(args).env_remove("BOJ_RUSTC"));
    ps(&["submit", "1"])
        .expect(0, &["AC ", "Rust 2024"])
        .without("warning");
    sandbox.replace("src/bin/p1.rs", "sets.size(1)", "set.size(1)");
    ps(&["bundle", "1"])
        .expect(1, &["cannot find value `set`"])
        .without("itertools");
}

fn with_library(edition: &str, library: &str, body: &str) -> Sandbox {
    let manifest = PACKAGE.replace("2021", "2024") + "[dependencies]\nold = { path = 'old' }";
    repository(&[
        ("Cargo.toml", &manifest),
        ("src/bin/p1000.rs", &format!("fn main() {{ {body} }}")),
        (
            "old/Cargo.toml",
            &PACKAGE.replace("mine", "old").replace("2021", edition),
        ),
        ("old/src/lib.rs", library),
    ])
}

const COUNTER: &str = "static mut ALL: Vec<u8> = Vec::new(); pub fn count() -> usize { unsafe { ALL.push(0); ALL.len() } }";

#[test]
fn rustc_says_what_an_older_crate_needs() {
    let library = format!(
        r#"{COUNTER}
        extern "C" {{ fn abs(n: i32) -> i32; }}
        pub fn gen() -> usize {{ unsafe {{ abs(-1) as usize }} }}
        pub fn indexes(list: &Vec<u8>) -> impl Iterator<Item = usize> {{ 0..list.len() }}
        #[macro_export] macro_rules! kind {{ ($e:expr) => {{ 9 }}; (_) => {{ 0 }}; }}"#
    );
    let body = r#"let mut list = vec![0];
        for _ in old::indexes(&list) { list.push(0) }
        print!("{}", old::count() + old::r#gen() + old::kind!(_) + list.len() - 1);"#;
    ps(&with_library("2021", &library, body), "", &["test", "1000"])
        .expect(0, &["AC "])
        .without("pruned");
}

#[test]
fn a_crates_own_allow_counts() {
    let library = format!("#![allow(static_mut_refs)]\n{COUNTER}");
    let sandbox = with_library("2024", &library, r#"print!("{}", old::count() + 2)"#);
    ps(&sandbox, "", &["test", "1000"]).expect(0, &["AC "]);
}

#[test]
fn an_older_crate_keeps_its_meaning() {
    let library = r#"use std::cell::RefCell;
        pub fn size(list: Box<[u8]>) -> usize { list.into_iter().map(|item| std::mem::size_of_val(&item)).sum() }
        pub fn is_held(cell: &RefCell<Option<u8>>) -> bool {
            let gen = if let Some(_) = *cell.borrow() { false } else { cell.try_borrow_mut().is_err() };
            gen
        }"#;
    let body = r#"assert!(old::size(Box::new([1])) == size_of::<&u8>() && old::is_held(&None.into())); print!("3")"#;
    for edition in ["2018", "2021"] {
        ps(
            &with_library(edition, library, body),
            "",
            &["test", "1000", "--no-checks"],
        )
        .expect(0, &["AC "])
        .without("warning");
    }
}

#[test]
fn a_change_that_rustc_cannot_mend_is_a_warning() {
    let library = r#"struct Loud(u8);
        impl Drop for Loud { fn drop(&mut self) { print!("{}", self.0) } }
        impl Loud { fn get(&self) -> u8 { self.0 } }
        pub fn order() -> u8 { let first = Loud(1); first.get() + Loud(2).get() }"#;
    ps(
        &with_library("2021", library, "old::order();"),
        "",
        &["bundle", "1000"],
    )
    .expect(
        0,
        &[
            "warning: old/src/lib.rs:4: old is of edition 2021",
            "drop order",
        ],
    );
}
