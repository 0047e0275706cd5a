//! Shrinks a finding. Each step is legal, and a finding with the same verdict under the same rules.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::DecimalBytes;
use inputs::Validator;
use judge::verdict::Code;

use super::input::{Input, Kind};
use super::rules::Ruling;
use super::search::Search;
use super::trial::{Outcome, Tried};

const TIME: Duration = Duration::from_secs(3);
/// So many of the last steps may be tried on both builds, until one stands.
const MOST_LAST_STEPS: usize = 5;

pub fn shrink_failure(search: &mut Search<'_>, validator: &dyn Validator) -> Result<()> {
    let Some(first) = search.ledger.failure.take() else {
        return Ok(());
    };
    let is_quick = matches!(first.report.code(), Code::Wa | Code::Pe | Code::Re);
    let mut shortest: Option<Box<Tried>> = None;
    if is_quick && first.kind > Kind::Found {
        shortest = shrunk(&first, search, validator)?;
    }
    search.ledger.failure = shortest.or(Some(first));
    Ok(())
}

fn shrunk(
    first: &Tried,
    search: &mut Search<'_>,
    validator: &dyn Validator,
) -> Result<Option<Box<Tried>>> {
    let size = DecimalBytes(first.case.input.len() as u64);
    let title = format!("shrunk from {size} of {}", first.title);
    search
        .progress
        .say(&format!("shrinking an input of {size}"));
    let deadline = Instant::now() + TIME;
    // A panic of the checked build takes long to print, so that build runs only if the failure needs it.
    search.trials.builds.skips_checks = first.report.code_of_judges_build() == first.report.code();
    let mut steps: Vec<Vec<u8>> = Vec::new();
    if let Some(model) = finding_on(&first.case.input, &title, search)? {
        let is_wanted = |text: &[u8]| {
            let step = finding_on(text, &title, search).ok().flatten();
            step.is_some_and(|step| fail_alike(&step, &model))
        };
        steps = inputs::shrink(validator, &first.case.input, deadline, is_wanted);
    }
    search.trials.builds.skips_checks = false;
    for text in steps.iter().rev().take(MOST_LAST_STEPS) {
        match finding_on(text, &title, search)? {
            Some(last) if last.report.code() == first.report.code() => return Ok(Some(last)),
            _ => {}
        }
    }
    Ok(None)
}

/// Most steps pass, so the real validator is asked last. Its checks have held on the way backwards.
fn finding_on(text: &[u8], title: &str, search: &mut Search<'_>) -> Result<Option<Box<Tried>>> {
    let mut input = Input::new(Kind::Growing, title.to_owned(), text.to_vec());
    let Outcome::Tried(Ruling::Finding, tried) = search.trials.on(&input)? else {
        return Ok(None);
    };
    Ok(search.validators.accept(&mut input).then_some(tried))
}

/// A panic in another place is another mistake, and may be none at all.
fn fail_alike(one: &Tried, other: &Tried) -> bool {
    let place = |tried: &Tried| tried.report.crash.as_ref().map(|crash| crash.place.clone());
    one.report.code() == other.report.code() && place(one) == place(other)
}
