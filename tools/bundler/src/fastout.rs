//! Writes out what proconio's `#[fastout]` does, since a procedural macro cannot be inlined.

use anyhow::Result;
use proc_macro2::TokenTree;

use crate::syntax::{places, At};
use crate::text::{Edit, Text};
use crate::{imports, items};

/// The writer is flushed when it is dropped. Its buffer has the default size, as proconio's has,
/// because that size decides where the prints of other functions land.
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

/// `names` are what the attribute is called in the code around `tokens`.
fn walk(tokens: &[TokenTree], mut names: Vec<String>, edits: &mut Vec<Edit>) {
    for leaf in places(tokens).flat_map(imports::leaves_at) {
        if leaf.path.last().is_some_and(|last| last == "fastout") {
            names.extend(leaf.name);
        }
    }
    for at in places(tokens) {
        if at.group().is_some() {
            walk(&at.content(), names.clone(), edits);
        }
        let Some(brackets) = at.attribute() else {
            continue;
        };
        let last_segment = places(&brackets.content()).last().and_then(At::name);
        if last_segment.is_some_and(|name| names.contains(&name)) {
            wrap_function(at, brackets, edits);
        }
    }
}

fn wrap_function(pound: At<'_>, brackets: At<'_>, edits: &mut Vec<Edit>) {
    let Some(body) = items::end_of_one(pound, |input| input.parse::<syn::ItemFn>().is_ok()) else {
        return;
    };
    let body = body.range();
    edits.push((pound.through(brackets), Text::default()));
    edits.push((body.start..body.start, PROLOGUE.into()));
    edits.push((body.end..body.end, " }".into()));
}
