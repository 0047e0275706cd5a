//! `cargo ps new`

mod collected;
mod found;
mod settings;
mod solution;
mod subject;

use std::fs::File;
use std::path::PathBuf;

use anyhow::{bail, Context, Result};
use judge::text;

use super::{GivenNumber, Outcome};
use crate::page::{self, Page};
use crate::paths::shown;
use crate::problem::{Finder, Problem};
use crate::stdout::println;
use crate::{desktop, store};
use collected::Collected;
use settings::Draft;
use subject::{Request, Subject};

#[derive(clap::Args)]
pub struct Args {
    /// As in 2178, the problem's address, abc300_a, or a .rs file that exists [default: the number on the page]
    #[arg(value_name = "PROBLEM", required_unless_present_any = ["paste", "page", "number"])]
    typed: Option<String>,
    #[command(flatten)]
    given: GivenNumber,
    /// Take everything from the problem's page, copied to the clipboard (select all, copy)
    #[arg(long, conflicts_with = "page")]
    paste: bool,
    /// Take everything from the problem's page, saved as HTML or as text
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    /// The problem's title
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// The time limit [default: the page's]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// The memory limit [default: the page's]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u32>,
    /// The error allowed in each number, as in 1e-6
    #[arg(long, value_name = "ERROR")]
    tolerance: Option<f64>,
}

impl Args {
    fn has_page(&self) -> bool {
        self.paste || self.page.is_some()
    }

    fn has_setting(&self) -> bool {
        self.title.is_some()
            || self.time_limit.is_some()
            || self.memory_limit.is_some()
            || self.tolerance.is_some()
    }
}

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let page = read_page(&args)?;
    let request = Request {
        typed: args.typed.as_deref(),
        given: args.given.number,
        on_page: page.number,
    };
    let subject = Subject::of(&request, finder)?;
    let problem = subject.problem();
    let mut collected = None;
    if !args.has_page() {
        collected = Collected::of(problem)?;
    }
    let has_news = args.has_page() || args.has_setting() || collected.is_some();
    if matches!(subject, Subject::Existing(_)) && !has_news {
        let file = shown(problem.source());
        bail!("{file} exists already; nothing changed{}", way_out(problem));
    }
    let mut settings = edited_settings(problem, &args, &page)?;
    if let Some(collected) = &collected {
        collected.fill(&mut settings);
        collected.describe()?;
    }

    // Nothing has been written so far, and nothing below is refused.
    if args.has_page() {
        found::describe(&page);
    }
    match &subject {
        Subject::Existing(_) => println!("kept {}{}", shown(problem.source()), way_out(problem)),
        Subject::New(_) => solution::create(problem, settings.title())?,
    }
    settings.save(&problem.samples_folder)?;
    for sample in page.samples.values() {
        let input = text::normalize(sample.input.as_deref().unwrap_or_default().as_bytes());
        let answer = text::normalize(sample.output.as_deref().unwrap_or_default().as_bytes());
        store::add_sample(problem, &input, Some(&answer))?;
    }
    if let Some(collected) = &collected {
        collected.save(problem)?;
    }
    problem.show_passed_over();
    show_samples_of_others(problem, finder)?;
    print_next_step(problem, args.has_page())?;
    Ok(Outcome::Success)
}

/// Advice for the case that the file with this number solves another judge's problem.
fn way_out(problem: &Problem) -> &'static str {
    if problem.solution.own_number().is_none() {
        return "";
    }
    if problem.solution.name_in_root_package().is_some() {
        // Cargo finds a binary whatever is ignored.
        return ". If it is another judge's problem, rename it, or move it to a folder that an `.ignore` file lists";
    }
    ". If it is another judge's problem, list it or its folder in an `.ignore` file"
}

/// Returns an empty page if none is asked for.
fn read_page(args: &Args) -> Result<Page> {
    if let Some(path) = &args.page {
        let unusable = || format!("cannot use {}", path.display());
        let file = File::open(path).with_context(unusable)?;
        return page::read(file).with_context(unusable);
    }
    if !args.paste {
        return Ok(Page::default());
    }
    let desktop::Pasted { html, text } =
        desktop::paste().context("cannot read the clipboard; save the page and use --page FILE")?;
    // Text that was copied from an editor comes with HTML that is no page.
    if let Some(Ok(page)) = html.map(|html| page::read(html.as_bytes())) {
        return Ok(page);
    }
    page::read(text.as_bytes()).context("cannot use what is on the clipboard")
}

/// A flag wins over the page, and the page over the file. Only a title stays against the page's.
fn edited_settings(problem: &Problem, args: &Args, page: &Page) -> Result<Draft> {
    let folder = &problem.samples_folder;
    let mut draft = Draft::of(folder)?;
    let mut title = args.title.as_ref();
    if args.has_page() && draft.title().is_empty() {
        title = title.or(Some(&page.title));
    }
    let megabytes = args.memory_limit.or(page.megabytes);
    draft.set("title", title);
    draft.set("time_limit_seconds", args.time_limit.or(page.seconds));
    draft.set("memory_limit_mb", megabytes.map(i64::from));
    draft.set("tolerance", args.tolerance);
    draft.check(folder)?;
    Ok(draft)
}

/// Another solution of the problem may have a folder under its own name, which this one cannot find.
fn show_samples_of_others(problem: &Problem, finder: &Finder) -> Result<()> {
    let Some(number) = problem.number else {
        return Ok(());
    };
    for other in finder.fitting(&number.to_string())? {
        let mut folders = finder.problem(&other, None)?.folders();
        folders.retain(|folder| folder.is_dir() && !problem.folders().contains(folder));
        for folder in folders {
            println!(
                "note: {} is for {} alone. To share its files, move them to {}",
                shown(&folder),
                shown(&other.source),
                shown(&problem.samples_folder)
            );
        }
    }
    Ok(())
}

fn print_next_step(problem: &Problem, has_page: bool) -> Result<()> {
    let command = |verb: &str| format!("`{}`", problem.command(verb));
    if has_page || !problem.samples(&[])?.is_empty() {
        println!("Next: solve it, then {}.", command("test"));
    } else {
        println!("Next: {}, then {}.", command("add"), command("test"));
    }
    Ok(())
}
