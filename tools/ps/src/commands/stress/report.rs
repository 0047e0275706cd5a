//! All that `stress` says. The ending has four parts: a row for each kind of input, the details, what
//! to write, and the verdict. In a terminal the details are cut to leave room for the others.

use anstream::{print, println};
use anyhow::Result;
use indicatif::DecimalBytes;
use judge::judging::Judge;
use judge::languages;
use judge::runner::MB;
use judge::verdict::Code;

use super::args::Args;
use super::candidate::{Candidate, Origin, Record};
use super::helpers::{Helpers, Role, GENERATOR, REFERENCE};
use super::input::Kind;
use super::ledger::{Ledger, Row};
use super::save::{self, Saved};
use super::trial::Tried;
use crate::both_builds::coloured;
use crate::collection::NAME;
use crate::commands::Outcome;
use crate::names;
use crate::paths::shown;
use crate::screen::fitted_beside;

/// Saving a counterexample and saying so takes about this many rows.
const ROWS_OF_SAVING: usize = 5;

pub fn show_helpers(helpers: &Helpers<'_>) {
    for (origin, words) in [
        (Origin::Solver, "your"),
        (Origin::Collection, "testcase-ac's"),
    ] {
        let of_origin = helpers.all().filter(|helper| helper.origin == origin);
        let names = Vec::from_iter(of_origin.map(|helper| helper.file.name.as_str()));
        if !names.is_empty() {
            println!("using {words} {}", names.join(", "));
        }
    }
}

pub struct Ending<'a> {
    pub ledger: &'a Ledger,
    pub helpers: &'a Helpers<'a>,
    pub judge: &'a Judge,
    pub args: &'a Args,
}

impl Ending<'_> {
    pub fn show(&self) -> Result<Outcome> {
        let name = &self.helpers.problem.name;
        let rows = self.rows();
        if let Some(failure) = &self.ledger.failure {
            let last_line = format!("{name}: {}\n", verdict_on(failure));
            let others = format!("{rows}{}{last_line}", "\n".repeat(ROWS_OF_SAVING));
            let details = failure.text() + &self.on_guessed_limits(failure) + &self.notes();
            print!("{rows}{}", fitted_beside(&details, &others));
            let saved = save::counterexample(failure, self.helpers, &self.judge.settings)?;
            print!("{}{last_line}", self.on_saving(&saved, failure));
            return Ok(Outcome::Failed);
        }
        let (verdict, outcome) = match self.reason_for_no_verdict() {
            Some(reason) => (format!("{reason}: no verdict"), Outcome::WrongUse),
            None => (self.clean_verdict(), Outcome::Success),
        };
        let end = format!("{}{name}: {verdict}\n", self.advice()?);
        let mut details = String::new();
        if let Some(doubt) = &self.ledger.doubt {
            details += &format!("unconfirmed, and not saved:\n{}\n", doubt.trim_end());
        }
        details += &self.notes();
        details.extend(self.ledger.warnings.values().cloned());
        let details = fitted_beside(&details, &format!("{rows}{end}"));
        print!("{rows}{details}{end}");
        Ok(outcome)
    }

    fn rows(&self) -> String {
        let mut text = String::new();
        for (kind, row) in &self.ledger.rows {
            text += &format!("{:<14}{}\n", self.label_of(*kind), self.on_passes(row));
            let others = on_other_inputs(row, !self.helpers.references.is_empty());
            if !others.is_empty() {
                text += &format!("{:19}{}\n", "", others.join(", "));
            }
        }
        for sizes in self.ledger.reach.largest() {
            if !sizes.0.is_empty() {
                text += &format!("{:19}up to {}\n", "", sizes.beside_limits());
            }
        }
        text
    }

    fn label_of(&self, kind: Kind) -> &'static str {
        match kind {
            Kind::Sample => "samples",
            Kind::Kept => "last failure",
            Kind::Empty => "empty input",
            Kind::Stored => "stored",
            Kind::Random => "random",
            Kind::Large => "large",
            Kind::Growing => "growing",
            Kind::Limits if self.is_below_limits() => "large cases",
            Kind::Limits => "at the limits",
        }
    }

    /// Whether the validator has limits that no input is known to have reached.
    fn is_below_limits(&self) -> bool {
        self.helpers.backwards.is_some() && !self.ledger.reach.is_at_limits()
    }

    fn on_passes(&self, row: &Row) -> String {
        if row.passed == 0 {
            return "   0 passed".to_owned();
        }
        let settings = &self.judge.settings;
        format!(
            "{:>4} passed, up to {}, {:.2} of {} s, {} of {} MB",
            row.passed,
            DecimalBytes(row.most_bytes as u64),
            row.most_time.as_secs_f64(),
            settings.seconds(),
            row.most_memory.div_ceil(MB),
            settings.megabytes()
        )
    }

    /// The fault of a helper of the solver's is shown in full, and any other trouble as one line.
    fn notes(&self) -> String {
        let mut errors = String::new();
        let mut notes: Vec<String> = self.helpers.not_built.clone();
        for helper in self.helpers.all() {
            let record = helper.record();
            match (&record.fault, &record.weakness) {
                (Some(fault), _) if helper.origin == Origin::Solver => {
                    errors += &format!("error: {}\n", fault.trim_end());
                }
                (Some(trouble), _) | (None, Some(trouble)) => notes.push(first_line(trouble)),
                (None, None) => {}
            }
        }
        notes.extend(self.on_backwards());
        let mut generators = self.helpers.generators.iter();
        if self.args.max_size.is_some() && generators.any(|one| one.origin == Origin::Collection) {
            notes.push(format!(
                "the generators of {NAME} take no size, and so no --max-size"
            ));
        }
        errors.extend(notes.iter().map(|note| format!("note: {note}\n")));
        errors
    }

    /// A validator that cannot run backwards is not at fault.
    fn on_backwards(&self) -> Option<String> {
        let record = self.helpers.backwards.as_ref()?.record();
        if record.fault.is_some() {
            return Some("the validator uses more of testlib than we can run backwards".to_owned());
        }
        if record.weakness.is_some() {
            return record.weakness.clone();
        }
        let has_made_none = self.ledger.reach.0.is_empty() && self.ledger.failure.is_none();
        has_made_none.then(|| "no legal input could be made from the validator".to_owned())
    }

    fn on_guessed_limits(&self, failure: &Tried) -> String {
        let guesses = self.judge.settings.guesses();
        if guesses.is_empty() || !matches!(failure.report.code(), Code::Tle | Code::Mle) {
            return String::new();
        }
        let guesses = guesses.join(" and ");
        format!("note: this verdict is under a guessed limit of {guesses}\n")
    }

    fn on_saving(&self, saved: &Saved, failure: &Tried) -> String {
        match (saved, &failure.author) {
            (Saved::AsSample(sample), Some(author)) => format!(
                "the answer is that of {}.\nIf it is wrong, delete {} and {}\n",
                author.name,
                shown(&sample.input_path),
                shown(&sample.answer_path)
            ),
            (Saved::InBuildFolder(file), _) => format!(
                "the input is kept, and the next stress tries it first. To run it now:\n{} {}\n",
                self.helpers.problem.command("run"),
                judge::command::quoted(&shown(file))
            ),
            (Saved::AsSample(_), None) | (Saved::Before, _) => String::new(),
        }
    }

    fn reason_for_no_verdict(&self) -> Option<&'static str> {
        let is_own_fault = |helper: &Candidate<'_>| {
            helper.origin == Origin::Solver && helper.record().fault.is_some()
        };
        let has_trouble = |helper: &Candidate<'_>| *helper.record() != Record::default();
        if self.ledger.doubt.is_some() {
            return Some("a failure could not be confirmed");
        }
        if self.helpers.all().any(is_own_fault) {
            return Some("a helper of yours is at fault");
        }
        if self
            .ledger
            .new_rows()
            .all(|(kind, _)| matches!(kind, Kind::Kept | Kind::Stored))
        {
            return Some("no input could be made");
        }
        if self.ledger.references.is_empty() && self.helpers.references.iter().any(has_trouble) {
            return Some("no reference could answer, so nothing was compared");
        }
        None
    }

    fn clean_verdict(&self) -> String {
        let large_rows = self.ledger.large_rows();
        let mut rows = self.ledger.new_rows();
        let has_compared = rows.any(|(kind, row)| kind != Kind::Stored && row.compared > 0);
        let has_compared_large = large_rows.iter().any(|row| row.compared > 0);
        let words = match (has_compared, large_rows.is_empty()) {
            (false, true) => "no failure, but nothing was compared, and no large input was tried",
            (false, false) if self.is_below_limits() => {
                "no failure, but nothing was compared, and the limits were not reached"
            }
            (false, false) => "no failure, but nothing was compared",
            (true, true) => "no difference on small inputs; no large one was tried",
            _ if has_compared_large && self.is_below_limits() => {
                "no difference, but the limits were not reached"
            }
            _ if has_compared_large => return self.full_verdict(),
            _ => "no difference on small inputs; the large ones were not compared",
        };
        words.to_owned()
    }

    fn full_verdict(&self) -> String {
        let references = self.ledger.references.iter();
        let names = Vec::from_iter(
            references.map(|&index| self.helpers.references[index].file.name.as_str()),
        );
        match self.judge.helper_name() {
            _ if !names.is_empty() => format!("no difference from {}", names.join(" and ")),
            Some(helper) => format!("no failure, as judged by {helper}"),
            None => "no difference from the stored answers".to_owned(),
        }
    }

    /// What to write, for each thing that could not be tried.
    fn advice(&self) -> Result<String> {
        let helpers = self.helpers;
        let folder = shown(&helpers.problem.samples_folder);
        let mut advice = String::new();
        let needs_generator =
            self.ledger.reach.0.is_empty() && !self.ledger.rows.contains_key(&Kind::Empty);
        if helpers.generators.is_empty() && needs_generator {
            advice += &self.on_lack_of(&GENERATOR)?;
            advice +=
                &format!("  write {folder}/gen.py, which prints an input for a seed and a size\n");
        }
        if helpers.references.is_empty() && self.judge.settings.interactor.is_none() {
            advice += &self.on_lack_of(&REFERENCE)?;
            advice += &format!("  write a slow but sure {folder}/ref.py, or .cpp, .c or .rs\n");
        }
        if self.is_below_limits() {
            advice += &format!(
                "to reach the limits, write {folder}/singlegen.py, which prints one input\n"
            );
        } else if self.ledger.large_rows().is_empty() {
            advice +=
                &format!("no large input: write {folder}/validator.cpp, or a singlegen.py there\n");
        }
        Ok(advice)
    }

    fn on_lack_of(&self, role: &Role) -> Result<String> {
        let helpers = self.helpers;
        let programs = languages::programs_in(&helpers.folders_of_collection(), role.starts)?;
        let mut reason = String::new();
        if let Some(file) = programs.in_other_languages.first() {
            reason = format!(" {NAME} has only {}, which we cannot run", file.name);
        } else if helpers.entry.is_some() {
            reason = format!(" {NAME} has none for this problem");
        } else if helpers.problem.number.is_some() {
            reason = format!(" `{} fetch` gets one for most problems", names::command());
        }
        Ok(format!("no {}:{reason}\n", role.name))
    }
}

fn verdict_on(failure: &Tried) -> String {
    let code = coloured(failure.report.code());
    if failure.kind == Kind::Sample {
        return format!("{} fails: {code}", failure.title);
    }
    let size = DecimalBytes(failure.case.input.len() as u64);
    format!("an input of {size} fails: {code}")
}

fn on_other_inputs(row: &Row, has_reference: bool) -> Vec<String> {
    let not_compared = if has_reference {
        row.passed - row.compared
    } else {
        0
    };
    let counts = [
        (not_compared, "of them not compared"),
        (row.unconfirmed, "unconfirmed"),
        (row.illegal, "illegal"),
        (row.too_hard, "too hard for the reference too"),
    ];
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    counts
        .map(|(count, words)| format!("{count} {words}"))
        .collect()
}

fn first_line(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    line.trim_end_matches(':').to_owned()
}
