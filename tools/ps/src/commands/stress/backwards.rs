//! Builds and runs a validator against the header of the [`inputs`] crate.

use anyhow::{anyhow, Result};
use inputs::{Compiled, Options, Output, Validator};
use judge::compilers::Compilers;
use judge::helper::Build;
use judge::languages::Language;
use judge::runner::Failure;
use judge::text;

use super::args::Args;
use super::candidate::{Candidate, Origin};
use crate::store;

/// The collection's validators allow so many cases where the statement gives no limit.
const CASES_FOR_NO_LIMIT: i64 = 100_000;

/// The first of the validators that is on testlib, built to run backwards.
pub fn first_of<'a>(
    validators: &[Candidate<'a>],
    compilers: &'a Compilers<'a>,
) -> Result<Option<Candidate<'a>>> {
    for validator in validators {
        let file = validator.file.clone();
        let source = text::read(&file.path())?;
        let is_cpp = Language::of(file.name.as_ref()) == Some(Language::Cpp);
        if !is_cpp || !String::from_utf8_lossy(&source).contains("inf.") {
            continue;
        }
        let header = compilers.folder.join("backwards.h");
        store::replace(&header, inputs::HEADER.as_bytes())?;
        let build = Build::WithHeader(header);
        return Ok(Some(Candidate::new(
            "validator",
            validator.origin,
            file,
            build,
            compilers,
        )));
    }
    Ok(None)
}

/// Returns `None` if the validator does not build in this way.
pub fn validator<'a>(backwards: &'a Candidate<'a>) -> Option<impl Validator + 'a> {
    let helper = backwards.built()?;
    Some(Compiled(move |stdin: &[u8]| {
        let run = helper.run(&[], stdin, "a made input").ok()?;
        if let Some(limit) = run
            .failure
            .filter(|failure| !matches!(failure, Failure::Crash(_)))
        {
            backwards.excuse(&anyhow!("{} was cut off: it {limit}", backwards.name()));
            return None;
        }
        Some(Output {
            stdout: run.stdout,
            stderr: run.stderr,
        })
    }))
}

pub fn options(backwards: &Candidate<'_>, args: &Args) -> Options {
    Options {
        seed: args.seed.into(),
        max_size: args.max_size,
        guessed_limit: (backwards.origin == Origin::Collection).then_some(CASES_FOR_NO_LIMIT),
    }
}
