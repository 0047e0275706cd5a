//! All that `stress` says. The ending has four parts: a row for each kind of input, the details, what
//! to write, and the verdict. In a terminal the details are cut to leave room for the others.

use std::path::Path;

use anyhow::Result;
use indicatif::DecimalBytes;
use judge::judging::Judge;
use judge::languages;
use judge::runner::MB;
use judge::verdict::Code;

use super::args::Args;
use super::candidate::{Candidate, Origin};
use super::evidence;
use super::findings::{Findings, Saved};
use super::helpers::{Helpers, Role, GENERATOR, REFERENCE};
use super::input::Kind;
use super::last_line::Coverage;
use super::ledger::{Ledger, Row};
use super::rules::Excuse;
use super::trial::Tried;
use crate::both_builds::coloured;
use crate::collection::NAME;
use crate::commands::Outcome;
use crate::names;
use crate::paths::shown;
use crate::screen::fitted_beside;
use crate::stdout::{print, println};
use crate::store;

/// Saving a finding and saying so takes about this many rows.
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
    pub fn show(&self, findings: &mut Findings<'_>) -> Result<Outcome> {
        let name = &self.helpers.problem.name;
        let rows = self.rows();
        if let Some(failure) = &self.ledger.failure {
            let last_line = format!("{name}: {}\n", verdict_on(failure));
            let others = format!("{rows}{}{last_line}", "\n".repeat(ROWS_OF_SAVING));
            let details =
                evidence::of_finding(failure) + &self.on_guessed_limits(failure) + &self.notes();
            print!("{rows}{}", fitted_beside(&details, &others));
            if failure.kind != Kind::Sample {
                let saved = findings.save(failure, &self.judge.settings)?;
                print!("{}", self.on_saving(&saved));
            }
            print!("{last_line}");
            return Ok(Outcome::Failed);
        }
        let (verdict, outcome) = match self.reason_for_no_verdict() {
            Some(reason) => (format!("{reason}: no verdict"), Outcome::WrongUse),
            None => (self.clean_verdict(), Outcome::Success),
        };
        let end = format!(
            "{}{}{name}: {verdict}\n",
            self.keep_slowest()?,
            self.advice()?
        );
        let mut details = String::from_iter(self.ledger.examples.values().cloned());
        details += &self.notes();
        details.extend(self.ledger.warnings.values().cloned());
        let details = fitted_beside(&details, &format!("{rows}{end}"));
        print!("{rows}{details}{end}");
        Ok(outcome)
    }

    fn rows(&self) -> String {
        let mut text = String::new();
        for (kind, row) in &self.ledger.rows {
            text += &format!("{:<20}{}\n", self.label_of(*kind), self.on_passes(row));
            if row.passed > row.compared && !self.helpers.references.is_empty() {
                text += &format!("{:>24} of them not compared\n", row.passed - row.compared);
            }
            for (excuse, count) in &row.passed_over {
                text += &format!("{count:>24} {}\n", words_for(*excuse));
            }
        }
        if self.ledger.failure.is_none() {
            for sizes in self.ledger.reach.largest() {
                text += &format!("{:25}up to {}\n", "", sizes.beside_limits());
            }
        }
        text
    }

    fn label_of(&self, kind: Kind) -> &'static str {
        match kind {
            Kind::Sample => "samples",
            Kind::Found => "earlier findings",
            Kind::Empty => "the empty input",
            Kind::Stored => "testcase-ac's files",
            Kind::Random => "from generators",
            Kind::Large => "from singlegens",
            Kind::Growing => "growing sizes",
            Kind::InOrder => "small ones in order",
            Kind::Magnitudes => "all magnitudes",
            Kind::Middle => "shapes, middle size",
            Kind::Limits if !self.ledger.reach.is_at_limits() => "the largest made",
            Kind::Limits => "at the limits",
        }
    }

    /// Whether the validator has limits that the inputs have not reached, or not together.
    fn is_below_limits(&self) -> bool {
        self.helpers.backwards.is_some() && self.ledger.reach.shortfall().is_some()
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

    fn on_saving(&self, saved: &Saved) -> String {
        let problem = self.helpers.problem;
        let place = match saved {
            Saved::BesideSamples(file) => {
                format!(
                    "`test` runs {} too, and it never stops `submit`",
                    shown(file)
                )
            }
            Saved::InBuildFolder(file) => format!(
                "the next `stress` tries this input first. To run it now:\n  {}",
                self.command_to_run(file)
            ),
        };
        let command = problem.command("stress") + &self.args.lasting_flags();
        format!("{place}\nif the finding is wrong: {command} --dismiss\n")
    }

    fn keep_slowest(&self) -> Result<String> {
        let Some((time, input)) = &self.ledger.slowest else {
            return Ok(String::new());
        };
        let problem = self.helpers.problem;
        let folder = problem.solution.workspace.tool_folder();
        let file = folder.join(format!("{}-slowest.in", problem.name));
        store::replace(&file, input)?;
        Ok(format!(
            "the slowest input takes {} ms, {:.0}% of the limit. To run it:\n  {}\n",
            time.as_millis(),
            100.0 * time.as_secs_f64() / self.judge.settings.seconds(),
            self.command_to_run(&file)
        ))
    }

    fn command_to_run(&self, file: &Path) -> String {
        let file = judge::command::quoted(&shown(file));
        format!("{} {file}", self.helpers.problem.command("run"))
    }

    fn reason_for_no_verdict(&self) -> Option<&'static str> {
        let is_own_fault = |helper: &Candidate<'_>| {
            helper.origin == Origin::Solver && helper.record().fault.is_some()
        };
        if self.helpers.all().any(is_own_fault) {
            return Some("a helper of yours is at fault");
        }
        let entry = self.helpers.entry;
        let has_their_checker =
            entry.is_some_and(|entry| entry.folder() == self.judge.settings.folder);
        if self.ledger.examples.contains_key(&Excuse::Unjudged) && !has_their_checker {
            return Some("an output could not be judged");
        }
        if self
            .ledger
            .new_rows()
            .all(|row| row.passed + row.excused() == 0)
        {
            return Some("no input could be made");
        }
        None
    }

    fn clean_verdict(&self) -> String {
        let mut coverage = Coverage {
            agreement: self.agreement(),
            all_rows: self.ledger.rows.values().collect(),
            largest_rows: self.ledger.largest_rows(),
            name_of_largest: "large inputs",
            reservations: Vec::new(),
        };
        let reach = &self.ledger.reach;
        if self.ledger.rows.contains_key(&Kind::Limits) && reach.is_at_limits() {
            coverage.name_of_largest = "inputs at the limits";
        }
        if self.is_below_limits() && !coverage.largest_rows.is_empty() {
            coverage.reservations.extend(reach.shortfall());
        }
        coverage.reservations.extend(reach.guesses());
        coverage.last_line()
    }

    fn agreement(&self) -> Option<String> {
        if self.ledger.new_rows().all(|row| row.compared == 0) {
            return None;
        }
        let references = self.ledger.references.iter();
        let names = Vec::from_iter(
            references.map(|&index| self.helpers.references[index].file.name.as_str()),
        );
        Some(match self.judge.helper_name() {
            _ if !names.is_empty() => format!("no difference from {}", names.join(" and ")),
            Some(helper) => format!("no failure, as judged by {helper}"),
            None => "no difference from the stored answers".to_owned(),
        })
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
        if self.args.max_size.is_some() {
            return Ok(advice);
        }
        if self.is_below_limits() {
            advice += &format!(
                "to reach the limits, write {folder}/singlegen.py, which prints one input\n"
            );
        } else if self.ledger.largest_rows().is_empty() {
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
        } else if helpers.entry.is_some() && helpers.problem.number.is_some() {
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

/// These words follow a count.
fn words_for(excuse: Excuse) -> &'static str {
    match excuse {
        Excuse::Disputed => "passed over: the references differ",
        Excuse::TooHard => "passed over: too hard for the reference too",
        Excuse::Overflow => "passed over: the references overflow too",
        Excuse::Guess => "passed over: beyond a limit, but the size is a guess",
        Excuse::Dismissed => "passed over: like a finding that you dismissed",
        Excuse::Outdated => "passed over: found with other helpers or sizes",
        Excuse::Illegal => "rejected by the validator",
        Excuse::Unjudged => "passed over: the output cannot be judged",
        Excuse::Untried => "not tried: shorter ones took too long",
    }
}

fn first_line(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    line.trim_end_matches(':').to_owned()
}
