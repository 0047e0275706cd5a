//! Saves a counterexample, with what it takes to judge it on a machine without the collection.

use anstream::println;
use anyhow::Result;
use judge::settings::Settings;
use judge::text;
use judge::verdict::Code;

use super::trial::Tried;
use crate::collection::Entry;
use crate::paths::shown;
use crate::problem::Problem;
use crate::store;

/// `settings` are those that the failure was judged by.
pub fn counterexample(
    failure: &Tried,
    problem: &Problem,
    settings: &Settings,
    entry: Option<&Entry>,
) -> Result<()> {
    let case = &failure.case;
    if failure.report.is_doubtful() {
        println!("nothing saved, since the checker may be at fault");
        return Ok(());
    }
    if case.answer.is_none() && settings.interactor.is_none() {
        return input_alone(&case.input, problem);
    }
    if let Some(entry) = entry {
        let has_taken_limits =
            Settings::load_all(&problem.folders())?.guesses() != settings.guesses();
        // A wrong output is wrong under any limits.
        if has_taken_limits && !matches!(failure.report.code(), Code::Wa | Code::Pe) {
            entry.copy_limits(problem)?;
        }
        entry.copy_judging(settings, problem)?;
    }
    let answer = case.answer.as_deref().map(text::decode);
    let created = store::add_sample(problem, &case.input, answer.as_deref())?;
    if let (Some(sample), Some(author)) = (created, &failure.author) {
        println!(
            "the answer is that of {author}. If it is wrong, delete {} and {}",
            shown(&sample.input_path),
            shown(&sample.answer_path)
        );
    }
    Ok(())
}

/// Among the samples, an input without its answer would fail every test.
fn input_alone(input: &[u8], problem: &Problem) -> Result<()> {
    let folder = problem.solution.workspace.tool_folder();
    let path = folder.join(format!("{}-stress.in", problem.name));
    store::replace(&path, input)?;
    let file = shell_words::quote(&shown(&path)).into_owned();
    println!("To run it again: {} {file}", problem.command("run"));
    Ok(())
}
