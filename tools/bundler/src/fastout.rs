//! Writes out what proconio's `#[fastout]` does, since a procedural macro cannot be inlined.

use anyhow::Result;
use proc_macro2::TokenTree;

use super::items;
use super::syntax::{places, At};
use super::text::{Edit, Text};

/// The writer is flushed when it is dropped. Its size is the default, as in proconio, which
/// decides the order of prints from other functions.
const PROLOGUE: &str = r#"{
    let mut __buffered = ::std::io::BufWriter::new(::std::io::stdout().lock());
    #[allow(unused_macros)]
    macro_rules! print {
        ($($text:tt)*) => { ::std::io::Write::write_fmt(&mut __buffered, ::std::format_args!($($text)*)).unwrap() };
    }
    #[allow(unused_macros)]
    macro_rules! println {
        () => { print!("\n") };
        ($($text:tt)*) => { print!("{}\n", ::std::format_args!($($text)*)) };
    }
    "#;

pub fn write_out(text: &Text) -> Result<Text> {
    let mut edits = Vec::new();
    walk(&text.tokens()?, vec!["fastout".to_owned()], &mut edits);
    Ok(text.edited(edits))
}

/// `names` are what the attribute is called here.
fn walk(tokens: &[TokenTree], mut names: Vec<String>, edits: &mut Vec<Edit>) {
    let leaves = places(tokens)
        .filter_map(At::import)
        .flat_map(|(leaves, _)| leaves);
    let imports = leaves.filter(|leaf| leaf.path.last().is_some_and(|last| last == "fastout"));
    names.extend(imports.filter_map(|leaf| leaf.name));
    for at in places(tokens) {
        let Some(brackets) = at.attribute() else {
            if at.group().is_some() {
                walk(&at.content(), names.clone(), edits);
            }
            continue;
        };
        let last = places(&brackets.content()).last().and_then(At::name);
        if !last.is_some_and(|last| names.contains(&last)) {
            continue;
        }
        if let Some(body) = items::ends_of(at, |input| input.parse::<syn::ItemFn>().is_ok()).first()
        {
            let (start, end) = (body.range().start, body.range().end);
            edits.push((at.through(brackets), "".into()));
            edits.extend([(start..start, PROLOGUE.into()), (end..end, " }".into())]);
        }
    }
}
