//! Finds a solution that writes both through its `Io` and past it, by `print!` or `stdout()`. The
//! two buffers do not keep each other's order.
//!
//! Only the compiler knows what a name stands for, so it is asked twice: does the bundle still
//! compile without the ways past `Io`, and does it still compile if `Io` cannot write?

use std::path::Path;

use bundler::{Edit, Origin, Text};
use judge::rustc::ONLY_CHECK;

use super::judges::JudgesBuild;
use super::{messages, places, Builder};
use crate::hints::whole_words;

/// Under this `cfg`, the library's `Io` cannot write.
const MUTE: &str = "cargo_ps_mute";

impl Builder {
    /// The place of the first write past `Io`, and what to do about it.
    pub fn mixed_output(&self, build: &JudgesBuild) -> Option<String> {
        let text = &build.bundle.text;
        let io_folder = folder_of_io(text)?;
        let without_prints = with_prints_forbidden(text, io_folder)?;
        let errors = self.errors_in(build, "prints", &without_prints, &[])?;
        let place = messages::first_place(&errors)?;
        let io_writes = self
            .errors_in(build, "mute", text, &["--cfg", MUTE])
            .is_some();
        if !io_writes {
            return None;
        }
        Some(format!(
            "{place}: `println!`, `print!` and `stdout()` do not share the buffer of `Io`, so the order of the \
             output changes. Use `writeln!(io, …)` alone"
        ))
    }

    /// Returns `None` if `text` compiles. `name` tells this check's cache from the other's.
    fn errors_in(
        &self,
        build: &JudgesBuild,
        name: &str,
        text: &Text,
        extra: &[&str],
    ) -> Option<String> {
        let home = self.workspace.home_of(&build.source).join(name);
        let arguments = [&[ONLY_CHECK, messages::AS_JSON, "--cap-lints=allow"], extra].concat();
        let error = self.compile(&home, &text.code, &arguments).err()?;
        let errors = messages::errors(&error.to_string()).concat();
        Some(places::in_own_files(&errors, text))
    }
}

/// The folder of the library's files on input and output, if the bundle has `Io`.
fn folder_of_io(text: &Text) -> Option<&Path> {
    let (_, origin) = text.lines().find(|(line, _)| line.contains(MUTE))?;
    Path::new(&*origin?.file).parent()
}

/// Makes an error of each way past `Io`. Returns `None` if there is none.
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
