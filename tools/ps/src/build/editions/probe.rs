//! The older crates of a bundle, as a library that rustc can check in their own edition.
//!
//! It has nothing of the solution, so most edits leave it as it is, and rustc is not asked again.

use std::ops::Range;

use bundler::{Crate, CrateSpan, Text, BUNDLED};
use cargo_metadata::diagnostic::DiagnosticSpan;
use judge::facts::SOURCE_FILE;

/// The name of the crate that is made of [`Probe::newer`].
pub const NEWER: &str = "__newer";

pub struct Probe<'a> {
    pub code: String,
    pub parts: Vec<Part<'a>>,
    /// The newer crates that the older ones use, if there are any.
    pub newer: Option<Newer>,
}

/// An older crate.
pub struct Part<'a> {
    pub krate: &'a Crate,
    in_probe: Range<usize>,
    pub in_bundle: CrateSpan,
}

pub struct Newer {
    pub code: String,
    pub edition: u16,
}

impl<'a> Probe<'a> {
    /// The older crates are those up to `edition`.
    pub fn of(text: &Text, crates: &'a [Crate], edition: u16) -> Probe<'a> {
        // In edition 2015, `core` has to be declared.
        let mut code = format!("extern crate core;\nmod {BUNDLED} {{\n");
        let mut parts: Vec<Part<'a>> = Vec::new();
        let mut newer_modules = String::new();
        let mut newest_edition = edition;
        // A crate comes before those that it uses.
        for span in bundler::crate_spans(text) {
            let Some(krate) = crates.iter().find(|krate| krate.module == span.module) else {
                continue;
            };
            let module = &text.code[span.range.clone()];
            let path = format!("{BUNDLED}::{}", krate.module);
            let is_imported = krate.edition > edition && code.contains(&path);
            if is_imported {
                code += &format!("\npub use {NEWER}::{path};");
            }
            if is_imported || newer_modules.contains(&path) {
                newer_modules += module;
                newest_edition = newest_edition.max(krate.edition);
            }
            if krate.edition <= edition {
                let in_probe = code.len()..code.len() + module.len();
                code += module;
                parts.push(Part {
                    krate,
                    in_probe,
                    in_bundle: span,
                });
            }
        }
        code += "}\n";
        let mut newer = None;
        if !newer_modules.is_empty() {
            code += &format!("extern crate {NEWER};\n");
            newer = Some(Newer {
                code: format!("pub mod {BUNDLED} {{{newer_modules}}}\n"),
                edition: newest_edition,
            });
        }
        Probe { code, parts, newer }
    }

    /// The older crate that `place` is in, and the same place in the bundle.
    pub fn locate(&self, place: &DiagnosticSpan) -> Option<(&Part<'a>, Range<usize>)> {
        if place.file_name != SOURCE_FILE {
            return None;
        }
        let start = place.byte_start as usize;
        let mut parts = self.parts.iter();
        let part = parts.find(|part| part.in_probe.contains(&start))?;
        let start = start - part.in_probe.start + part.in_bundle.range.start;
        let length = (place.byte_end - place.byte_start) as usize;
        Some((part, start..start + length))
    }
}
