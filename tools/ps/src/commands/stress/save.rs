//! Keeps a counterexample, with what it takes to judge it on a machine without the collection.

use std::path::PathBuf;

use anyhow::Result;
use judge::samples::Sample;
use judge::settings::Settings;
use judge::text;
use judge::verdict::Code;

use super::helpers::Helpers;
use super::input::Kind;
use super::inputs::kept_file;
use super::ledger::MOST_BYTES_OF_SAMPLE;
use super::trial::Tried;
use crate::store;

pub enum Saved {
    /// It is one of the samples already.
    Before,
    AsSample(Sample),
    /// It is too large for git, or has no answer and so would fail every test.
    InBuildFolder(PathBuf),
}

/// `settings` are those that the failure was judged by.
pub fn counterexample(
    failure: &Tried,
    helpers: &Helpers<'_>,
    settings: &Settings,
) -> Result<Saved> {
    if failure.kind == Kind::Sample {
        return Ok(Saved::Before);
    }
    let problem = helpers.problem;
    let input = &failure.case.input;
    let answer = answer_to_save(failure);
    if let Some(entry) = helpers.entry {
        let lacks_limits = !Settings::load_all(&problem.folders())?.guesses().is_empty();
        // A wrong output is wrong under any limits.
        if lacks_limits && !matches!(failure.report.code(), Code::Wa | Code::Pe) {
            entry.copy_limits(problem)?;
        }
    }
    let can_be_judged = answer.is_some() || settings.interactor.is_some();
    let bytes = input.len().max(answer.as_ref().map_or(0, Vec::len));
    if !can_be_judged || bytes > MOST_BYTES_OF_SAMPLE {
        let file = kept_file(problem);
        store::replace(&file, input)?;
        return Ok(Saved::InBuildFolder(file));
    }
    if let Some(entry) = helpers.entry {
        entry.copy_judging(settings, problem)?;
    }
    let created = store::add_sample(problem, input, answer.as_deref())?;
    Ok(created.map_or(Saved::Before, Saved::AsSample))
}

/// A reference may pad its lines. The solution has passed the samples, so the padding stays only if
/// the solution has some too.
fn answer_to_save(failure: &Tried) -> Option<Vec<u8>> {
    let answer = text::decode(failure.case.answer.as_ref()?);
    let is_padded = |text: &[u8]| text::trimmed(text) != text.trim_ascii_end();
    if !is_padded(&answer) || is_padded(&failure.report.run.stdout) {
        return Some(answer);
    }
    Some([&text::trimmed(&answer), &b"\n"[..]].concat())
}
