//! Tells the solver what was found on the page, and what that means for them.

use super::solution::one_line;
use crate::page::{Label, Page};
use crate::stdout::println;

pub const NOTE_ON_SPECIAL_JUDGE: &str = "note: this is a special judge, so other outputs may be right too. Set `tolerance` or `checker` in problem.toml";
const NO_RUST_PROGRAM: &str = "so it cannot be solved as one Rust program";

pub fn describe(page: &Page) {
    let heading = match page.number {
        Some(number) => one_line(&format!("{number} {}", page.title)),
        None => one_line(&page.title),
    };
    println!(
        "found {heading}: {}",
        contents(page.seconds, page.megabytes, page.samples.len())
    );
    print_notes(page);
}

/// The limits and the number of samples, in words.
pub fn contents(seconds: Option<f64>, megabytes: Option<u32>, sample_count: usize) -> String {
    let time = match seconds {
        Some(seconds) => format!("{seconds} s"),
        None => "no time limit".to_owned(),
    };
    let memory = match megabytes {
        Some(megabytes) => format!("{megabytes} MB"),
        None => "no memory limit".to_owned(),
    };
    match sample_count {
        1 => format!("{time}, {memory}, 1 sample"),
        count => format!("{time}, {memory}, {count} samples"),
    }
}

fn print_notes(page: &Page) {
    if page.labels.contains(&Label::Function) {
        println!(
            "note: this problem wants a function for its own grader (함수 구현), {NO_RUST_PROGRAM}"
        );
    }
    if page.labels.contains(&Label::TwoSteps) {
        println!("note: this problem runs in two steps (투 스텝), {NO_RUST_PROGRAM}");
    }
    let languages = page.languages.as_ref();
    if languages.is_some_and(|languages| !languages.contains("Rust")) {
        println!("note: this problem's languages leave Rust out, {NO_RUST_PROGRAM}");
    }
    if page.seconds.is_none() || page.megabytes.is_none() {
        println!("note: the page gives no number for a limit, so it is guessed until you set it in problem.toml");
    }
    if page.labels.contains(&Label::SpecialJudge) {
        println!("{NOTE_ON_SPECIAL_JUDGE}");
    }
    if page.labels.contains(&Label::Interactive) {
        println!("note: this problem is interactive, so its samples only show a conversation. Set `interactor` in problem.toml");
    }
    if page.is_plain_text {
        println!("note: this is plain text, so the end of the last sample is a guess. Check each .out for an explanation");
    }
}
