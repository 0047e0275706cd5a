//! `cargo ps new`

use std::fs::File;
use std::path::PathBuf;

use anstream::println;
use anyhow::{bail, ensure, Context, Result};
use judge::facts::SITE;
use judge::settings::{self, Settings};
use judge::text;

use super::Outcome;
use crate::page::{self, Page};
use crate::workspace::{shown, Workspace};
use crate::{desktop, names, store};

const TEMPLATE: &str = include_str!("template.rs.in");

#[derive(clap::Args)]
pub struct Args {
    /// As in 2178, the problem's address, or abc300_a [default: the number on the page]
    #[arg(required_unless_present_any = ["paste", "page"])]
    problem: Option<String>,
    /// Take everything from the problem's page, copied to the clipboard (select all, copy)
    #[arg(long, conflicts_with = "page")]
    paste: bool,
    /// Take everything from the problem's page, saved as HTML or as text
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    /// The problem's title
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// The time limit [default: the page's, or 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// The memory limit [default: the page's, or 256]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u32>,
    /// The error allowed in each number, as in 1e-6
    #[arg(long, value_name = "ERROR")]
    tolerance: Option<f64>,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let found = read_page(&args)?;
    let has_page = found.is_some();
    let page = found.unwrap_or_default();
    let typed = args.problem.as_ref().or(page.number.as_ref());
    let name = names::for_new(
        typed.context("the page shows no number; give it, as in `cargo ps new 2178 --paste`")?,
    )?;
    if let Some((asked, shown)) = names::number(&name).zip(page.number.as_deref()) {
        ensure!(
            asked == shown,
            "this is the page of {shown}, not of {asked}; nothing changed"
        );
    }
    let defaults = Settings::default();
    let settings = Settings {
        title: args.title.unwrap_or(page.title.clone()),
        time_limit_seconds: args
            .time_limit
            .or(page.seconds)
            .unwrap_or(defaults.time_limit_seconds),
        memory_limit_mb: args
            .memory_limit
            .or(page.megabytes)
            .unwrap_or(defaults.memory_limit_mb),
        tolerance: args.tolerance,
        ..defaults
    };
    let toml = settings.to_toml()?;
    if has_page {
        describe(&page);
    }

    // Some file systems ignore letter case.
    let mut problems = workspace.problems().into_iter();
    let twin = problems.find(|problem| names::usual(&problem.name).eq_ignore_ascii_case(&name));
    let (name, folder) = match twin {
        Some(twin) if has_page => {
            println!("kept {}", shown(&twin.source));
            (twin.name, twin.samples_folder)
        }
        Some(twin) => bail!("{} exists already; nothing changed", shown(&twin.source)),
        None => {
            create(workspace, &name, &settings.title, &toml)?;
            (name.clone(), workspace.samples_folder(&name))
        }
    };
    for sides in page.samples.into_values() {
        let [input, answer] =
            sides.map(|side| text::normalize(side.unwrap_or_default().as_bytes()));
        store::add_sample(workspace, &folder, &input, Some(&answer))?;
    }
    match has_page {
        true => println!("Next: solve it, then `cargo ps test {name}`."),
        false => println!("Next: `cargo ps add {name}`, then `cargo ps test {name}`."),
    }
    Ok(Outcome::Success)
}

fn read_page(args: &Args) -> Result<Option<Page>> {
    if let Some(path) = &args.page {
        let page = File::open(path)
            .map_err(anyhow::Error::from)
            .and_then(page::read);
        return Ok(Some(
            page.with_context(|| format!("cannot use {}", path.display()))?,
        ));
    }
    if !args.paste {
        return Ok(None);
    }
    let (html, text) =
        desktop::paste().context("cannot read the clipboard; save the page and use --page FILE")?;
    // Text that was copied from an editor comes with HTML that is no page.
    let from_html = html.and_then(|html| page::read(html.as_bytes()).ok());
    let page = from_html.map_or_else(|| page::read(text.as_bytes()), Ok);
    Ok(Some(page.context("cannot use what is on the clipboard")?))
}

fn describe(page: &Page) {
    let heading = one_line(&format!(
        "{} {}",
        page.number.as_deref().unwrap_or_default(),
        page.title
    ));
    let time = page
        .seconds
        .map_or("no time limit".to_owned(), |seconds| format!("{seconds} s"));
    let memory = page
        .megabytes
        .map_or("no memory limit".to_owned(), |size| format!("{size} MB"));
    let samples = page.samples.len();
    let plural = if samples == 1 { "" } else { "s" };
    println!("found {heading}: {time}, {memory}, {samples} sample{plural}");
    let lacks_limit = page.seconds.is_none() || page.megabytes.is_none();
    for (applies, note) in [
        (lacks_limit, "the page gives no number for a limit, so check problem.toml"),
        (page.is_special_judge, "this is a special judge, so other outputs may be right too. Set `tolerance` or `checker` in problem.toml"),
        (page.is_interactive, "this problem is interactive, so its samples only show a conversation. Set `interactor` in problem.toml"),
        (page.is_plain_text, "this is plain text, so the end of the last sample is a guess. Check each .out for an explanation"),
    ] {
        if applies {
            println!("note: {note}");
        }
    }
}

fn create(workspace: &Workspace, name: &str, title: &str, toml: &str) -> Result<()> {
    let heading = match names::number(name) {
        Some(number) => format!(
            "{}: {SITE}/problem/{number}",
            one_line(&format!("{number} {title}"))
        ),
        None => one_line(&format!("{name} {title}")),
    };
    let source = format!("// {heading}\n\n{TEMPLATE}");
    let source_path = workspace
        .root
        .join("src")
        .join("bin")
        .join(format!("{name}.rs"));
    let settings_path = workspace.samples_folder(name).join(settings::FILE_NAME);
    let mut files = vec![(&*source_path, source.as_bytes())];
    if settings_path.exists() {
        println!("kept {}", shown(&settings_path));
    } else {
        files.push((&settings_path, toml.as_bytes()));
    }
    store::create(&files)
}

/// Safe in a `//` comment: no line breaks, and none of the direction marks that rustc refuses.
fn one_line(text: &str) -> String {
    let breaks = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    let words: Vec<&str> = text.split(breaks).filter(|word| !word.is_empty()).collect();
    words.join(" ")
}
