//! The inputs that no program makes.

use anyhow::Result;
use judge::metadata::Metadata;
use judge::samples::{self, Sample};
use judge::text;

use super::candidate::Origin;
use super::helpers::Helpers;
use super::input::{Input, Kind};

/// The samples, then `findings`, and then the collection's files.
pub fn all<'a>(helpers: &Helpers<'_>, findings: Vec<Input<'a>>) -> Result<Vec<Input<'a>>> {
    let problem = helpers.problem;
    let of_collection = helpers.folders_of_collection();
    let mut inputs = read_all(problem.samples(&[])?, Kind::Sample, Origin::Solver)?;
    inputs.extend(findings);
    for folder in problem.folders().iter().chain(&of_collection) {
        if Metadata::load(folder)?.output_only {
            let title = "the empty input".to_owned();
            inputs.push(Input::new(Kind::Empty, title, Vec::new()));
            break;
        }
    }
    let stored = samples::list_all(&of_collection)?;
    inputs.extend(read_all(stored, Kind::Stored, Origin::Collection)?);
    Ok(inputs)
}

fn read_all<'a>(samples: Vec<Sample>, kind: Kind, origin: Origin) -> Result<Vec<Input<'a>>> {
    let mut inputs: Vec<Input<'a>> = Vec::new();
    for sample in samples {
        if sample.input_path.exists() {
            let title = format!("{} {}", origin.title_of("sample"), sample.name);
            let input = Input::new(kind, title, text::read(&sample.input_path)?);
            inputs.push(input.with_answer_in(sample.answer_path, origin));
        }
    }
    Ok(inputs)
}
