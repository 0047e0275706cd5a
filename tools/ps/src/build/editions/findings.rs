//! What rustc has found in the older crates: edits to make, and what is left to warn of.

use std::collections::BTreeMap;
use std::ops::Range;

use bundler::{Edit, Text};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};

use super::probe::{Part, Probe};
use crate::build::messages;

/// These two lints only get stricter, and change no meaning. The second becomes an error.
const ONLY_WARNS: &str = "unsafe_op_in_unsafe_fn";
const HAS_TO_BE_ALLOWED: &str = "static_mut_refs";
const ON_DROP_ORDER: [&str; 2] = ["tail_expr_drop_order", "if_let_rescope"];

pub struct Findings<'a> {
    probe: &'a Probe<'a>,
    all: Vec<Diagnostic>,
}

impl<'a> Findings<'a> {
    /// `said` is what rustc said about the probe.
    pub fn new(probe: &'a Probe<'a>, said: &str) -> Findings<'a> {
        let matters = |finding: &Diagnostic| !["", ONLY_WARNS].contains(&lint_of(finding));
        Findings {
            probe,
            all: messages::parse(said).filter(matters).collect(),
        }
    }

    /// Of two suggestions that touch the same stretch of code, only the first is taken.
    pub fn certain_edits(&self) -> Vec<Edit> {
        let mut edits: Vec<Edit> = Vec::new();
        let mut taken: Vec<Range<usize>> = Vec::new();
        for finding in &self.all {
            let mut helps = finding.children.iter();
            let Some(suggestion) = helps.find_map(|help| self.edits_of(&help.spans)) else {
                continue;
            };
            let stretch = stretch_of(&suggestion);
            let touches =
                |other: &Range<usize>| other.start <= stretch.end && stretch.start <= other.end;
            if !taken.iter().any(touches) {
                taken.push(stretch);
                edits.extend(suggestion);
            }
        }
        edits
    }

    /// Returns `None` unless `places` are a certain suggestion for the older crates.
    fn edits_of(&self, places: &[DiagnosticSpan]) -> Option<Vec<Edit>> {
        let mut edits: Vec<Edit> = Vec::new();
        for place in places {
            if place.suggestion_applicability != Some(Applicability::MachineApplicable) {
                return None;
            }
            let (_, range) = self.probe.locate(place)?;
            edits.push((range, place.suggested_replacement.as_deref()?.into()));
        }
        (!edits.is_empty()).then_some(edits)
    }

    /// Lets each crate go on doing what the next edition only denies.
    pub fn allowances(&self) -> Vec<Edit> {
        let mut starts: Vec<usize> = Vec::new();
        for finding in &self.all {
            if lint_of(finding) == HAS_TO_BE_ALLOWED {
                let located = self.locate(finding);
                starts.extend(located.map(|(part, _)| part.in_bundle.content_start));
            }
        }
        starts.sort();
        starts.dedup();
        let allowance = |start: usize| {
            (
                start..start,
                format!("#![allow({HAS_TO_BE_ALLOWED})]").into(),
            )
        };
        starts.into_iter().map(allowance).collect()
    }

    /// The first finding in each crate that may change what the program does.
    pub fn warnings(&self, text: &Text) -> Vec<String> {
        let mut by_crate: BTreeMap<&str, String> = BTreeMap::new();
        let drops_own_types = solution_implements_drop(text);
        for finding in &self.all {
            let Some((Part { krate, .. }, range)) = self.locate(finding) else {
                continue;
            };
            // itertools has many such findings, and std's types do not care when they are dropped.
            let is_harmless = is_on_generic_value(finding) && !krate.is_local && !drops_own_types;
            if is_harmless || lint_of(finding) == HAS_TO_BE_ALLOWED {
                continue;
            }
            let origin = text.origin_at(range.start);
            let place = origin.map_or(String::new(), |origin| format!("{origin}: "));
            by_crate.entry(&krate.name).or_insert(format!(
                "{place}{} is of edition {}, and may do something else in this bundle: {}",
                krate.name, krate.edition, finding.message
            ));
        }
        by_crate.into_values().collect()
    }

    fn locate(&self, finding: &Diagnostic) -> Option<(&Part<'a>, Range<usize>)> {
        let primary = finding.spans.iter().find(|place| place.is_primary)?;
        self.probe.locate(messages::outermost_call(primary))
    }
}

fn lint_of(finding: &Diagnostic) -> &str {
    finding.code.as_ref().map_or("", |code| &code.code)
}

/// Whether the finding is on when a value is dropped, and rustc knows no destructor of that value.
fn is_on_generic_value(finding: &Diagnostic) -> bool {
    let mut notes = finding.children.iter();
    let names_destructor = notes.any(|note| note.message.contains("this custom destructor"));
    ON_DROP_ORDER.contains(&lint_of(finding)) && !names_destructor
}

fn solution_implements_drop(text: &Text) -> bool {
    let crates = bundler::crate_spans(text);
    let mut impls = text.code.match_indices("Drop for");
    impls.any(|(at, _)| crates.iter().all(|span| !span.range.contains(&at)))
}

/// From the first of the edits to the last.
fn stretch_of(edits: &[Edit]) -> Range<usize> {
    let start = edits.iter().map(|(range, _)| range.start).min();
    let end = edits.iter().map(|(range, _)| range.end).max();
    start.unwrap_or(0)..end.unwrap_or(0)
}
