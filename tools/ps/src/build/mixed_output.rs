//! Finds a solution that writes both through its `Io` and past it, by `print!` or `stdout()`. The
//! two buffers do not keep each other's order.
//!
//! Only the compiler knows what a name stands for, so it is asked twice: does the bundle still
//! compile without the ways past `Io`, and does it still compile if `Io` cannot write?

use std::ops::Range;
use std::path::Path;

use bundler::{Edit, Origin, Text};
use judge::rustc::ONLY_CHECK;

use super::judges::JudgesBuild;
use super::{messages, places, Builder};
use crate::hints::whole_words;

/// The library's file with `Io` declares the module that has all its ways to write.
const IO: &str = "pub struct Io {";
const WRITING: &str = "mod write {";

impl Builder {
    /// The place of the first write past `Io`, and what to do about it.
    pub fn mixed_output(&self, build: &JudgesBuild) -> Option<String> {
        let text = &build.bundle.text;
        let (writing, io_folder) = writing_module(text)?;
        let without_prints = with_prints_forbidden(text, io_folder)?;
        let errors = self.errors_in(build, "prints", &without_prints)?;
        let place = messages::first_place(&errors)?;
        let mute = text.edited(vec![(writing, format!("#[cfg(any())] {WRITING}").into())]);
        // Without an error here, `Io` does not write.
        self.errors_in(build, "mute", &mute)?;
        Some(format!(
            "{place}: `println!`, `print!` and `stdout()` do not share the buffer of `Io`, so the order of the \
             output changes. Use `writeln!(io, …)` alone"
        ))
    }

    /// Returns `None` if `text` compiles. `name` tells this check's cache from the other's.
    fn errors_in(&self, build: &JudgesBuild, name: &str, text: &Text) -> Option<String> {
        let home = self.workspace.home_of(&build.source).join(name);
        let arguments = [ONLY_CHECK, messages::AS_JSON, "--cap-lints=allow"];
        let error = self.compile(&home, &text.code, &arguments).err()?;
        let errors = messages::errors(&error.to_string()).concat();
        Some(places::in_own_files(&errors, text))
    }
}

/// Where `mod write` starts, and the folder of the library's files on input and output.
fn writing_module(text: &Text) -> Option<(Range<usize>, &Path)> {
    let file_of = |range: &Range<usize>| text.origin_at(range.start).map(|origin| &*origin.file);
    let files_with_io = Vec::from_iter(whole_words(&text.code, IO).iter().filter_map(file_of));
    let mut modules = whole_words(&text.code, WRITING).into_iter();
    let module =
        modules.find(|range| file_of(range).is_some_and(|file| files_with_io.contains(&file)))?;
    let folder = Path::new(file_of(&module)?).parent()?;
    Some((module, folder))
}

/// Makes an error of each way past `Io`. Returns `None` if there is none. A `stdout()` in `io_folder`
/// is the library's own.
fn with_prints_forbidden(text: &Text, io_folder: &Path) -> Option<Text> {
    let mut edits: Vec<Edit> = Vec::new();
    for name in ["print", "println"] {
        if defines_macro(text, name) {
            continue;
        }
        for range in whole_words(&text.code, &format!("{name}!")) {
            edits.push((range, "compile_error!".into()));
        }
    }
    for range in whole_words(&text.code, "stdout(") {
        let is_outside_io = |origin: &Origin| !Path::new(&*origin.file).starts_with(io_folder);
        let only_flushes = text.code[range.end..].starts_with(").flush");
        if text.origin_at(range.start).is_some_and(is_outside_io) && !only_flushes {
            edits.push((range, "stdout_is_forbidden(".into()));
        }
    }
    if edits.is_empty() {
        return None;
    }
    Some(text.edited(edits))
}

/// Whether the solver has a macro of their own with this name. The ones that the bundler writes
/// for `#[fastout]` have no origin, and do not count.
fn defines_macro(text: &Text, name: &str) -> bool {
    let definition = format!("macro_rules! {name} ");
    text.lines()
        .any(|(line, origin)| origin.is_some() && line.contains(&definition))
}
