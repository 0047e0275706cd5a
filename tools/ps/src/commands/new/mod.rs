//! `cargo ps new`

mod settings;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{bail, ensure, Context, Result};
use judge::facts::SITE;
use judge::settings::{Settings, FILE_NAME};
use judge::{samples, text};

use super::{Number, Outcome};
use crate::page::{self, Label, Page};
use crate::problem::Problem;
use crate::workspace::{shown, Workspace};
use crate::{desktop, names, store};

/// In the root, for the solver to edit.
const TEMPLATE: &str = "template.rs";
/// Where there is none.
const PLAIN_TEMPLATE: &str = include_str!("template.rs.in");

#[derive(clap::Args)]
pub struct Args {
    /// As in 2178, the problem's address, abc300_a, or a .rs file that exists [default: the number on the page]
    #[arg(required_unless_present_any = ["paste", "page", "number"])]
    problem: Option<String>,
    #[command(flatten)]
    number: Number,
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

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let found = read_page(&args)?;
    let has_page = found.is_some();
    let page = found.unwrap_or_default();
    let (name, twin) = name_and_twin(workspace, &args, &page)?;
    let has_flag = args.title.is_some()
        || args.time_limit.or(args.tolerance).is_some()
        || args.memory_limit.is_some();
    if let Some(twin) = twin.as_ref().filter(|_| !has_page && !has_flag) {
        bail!("{} exists already; nothing changed", shown(&twin.source));
    }
    // `p1445_v2` starts with what `p1445` has.
    let first_name = names::number(&name).map(names::usual);
    let first_name = first_name.filter(|first| twin.is_none() && *first != name);
    let original = first_name
        .and_then(|first| called(workspace, &first))
        .map(|problem| problem.samples_folder);
    let (folder, arguments) = match &twin {
        Some(twin) => (twin.samples_folder.clone(), twin.arguments.clone()),
        None => (workspace.samples().join(&name), name.clone()),
    };
    let file = folder.join(FILE_NAME);
    let base = original
        .as_ref()
        .filter(|_| !file.exists())
        .unwrap_or(&folder);
    let old_title = Settings::load(base)?.title;
    let title = args
        .title
        .or((has_page && old_title.is_empty()).then(|| page.title.clone()));
    let (content, changes) = settings::edited(
        base,
        [
            ("title", title.as_ref().map(Into::into)),
            (
                "time_limit_seconds",
                args.time_limit.or(page.seconds).map(Into::into),
            ),
            (
                "memory_limit_mb",
                args.memory_limit
                    .or(page.megabytes)
                    .map(|size| i64::from(size).into()),
            ),
            ("tolerance", args.tolerance.map(Into::into)),
        ],
    )?;
    if has_page {
        describe(&page);
    }
    match twin {
        Some(twin) => println!("kept {}", shown(&twin.source)),
        None => create_solution(workspace, &name, &title.unwrap_or(old_title))?,
    }
    settings::save(&file, &content, &changes)?;
    if let Some(original) = original {
        copy_missing(&original, &folder)?;
    }
    for sides in page.samples.into_values() {
        let [input, answer] =
            sides.map(|side| text::normalize(side.unwrap_or_default().as_bytes()));
        store::add_sample(workspace, &folder, &input, Some(&answer))?;
    }
    let command = |verb: &str| format!("`{} {verb} {arguments}`", names::command());
    match has_page || !samples::list(&folder)?.is_empty() {
        true => println!("Next: solve it, then {}.", command("test")),
        false => println!("Next: {}, then {}.", command("add"), command("test")),
    }
    Ok(Outcome::Success)
}

/// The problem's name, and its solution if that exists already.
fn name_and_twin(
    workspace: &Workspace,
    args: &Args,
    page: &Page,
) -> Result<(String, Option<Problem>)> {
    let given = args.number.number.as_ref().or(page.number.as_ref());
    let typed = args.problem.as_ref().or(given).with_context(|| {
        format!(
            "the page shows no number; give it, as in `{} new 2178 --paste`",
            names::command()
        )
    })?;
    let (name, twin) = if typed.ends_with(".rs") && Path::new(typed).is_file() {
        let own = workspace.problem_at(Path::new(typed), args.number.number.as_deref());
        let twin = match own.number {
            Some(_) => own,
            None => workspace.problem_at(&own.source, given.map(String::as_str)),
        };
        (twin.name.clone(), Some(twin))
    } else {
        let name = names::for_new(typed)?;
        let twin = called(workspace, &name);
        (name, twin)
    };
    let number = twin
        .as_ref()
        .map_or(names::number(&name), |twin| twin.number.as_deref());
    if let Some((asked, shown)) = number.zip(page.number.as_deref()) {
        ensure!(
            asked == shown,
            "this is the page of {shown}, not of {asked}; nothing changed"
        );
    }
    Ok((name, twin))
}

/// The solution that has this name or number already.
fn called(workspace: &Workspace, name: &str) -> Option<Problem> {
    // Some file systems ignore letter case.
    let mut all = workspace.problems().into_iter();
    let same_name = all.find(|problem| names::usual(&problem.name).eq_ignore_ascii_case(name));
    same_name.or_else(|| workspace.fitting(name, None).pop())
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
    let has = |label: Label| page.labels.contains(&label);
    let lacks_rust = page
        .languages
        .as_ref()
        .is_some_and(|languages| !languages.contains("Rust"));
    for (applies, note) in [
        (has(Label::Function), "this problem wants a function for its own grader (함수 구현), so it cannot be solved as one Rust program"),
        (has(Label::TwoSteps), "this problem runs in two steps (투 스텝), so it cannot be solved as one Rust program"),
        (lacks_rust, "this problem's languages leave Rust out, so it cannot be solved as one Rust program"),
        (lacks_limit, "the page gives no number for a limit, so it is guessed until you set it in problem.toml"),
        (has(Label::SpecialJudge), "this is a special judge, so other outputs may be right too. Set `tolerance` or `checker` in problem.toml"),
        (has(Label::Interactive), "this problem is interactive, so its samples only show a conversation. Set `interactor` in problem.toml"),
        (page.is_plain_text, "this is plain text, so the end of the last sample is a guess. Check each .out for an explanation"),
    ] {
        if applies {
            println!("note: {note}");
        }
    }
}

fn create_solution(workspace: &Workspace, name: &str, title: &str) -> Result<()> {
    let heading = match names::number(name) {
        Some(number) => format!(
            "{}: {SITE}/problem/{number}",
            one_line(&format!("{number} {title}"))
        ),
        None => one_line(&format!("{name} {title}")),
    };
    let own = workspace.root.join(TEMPLATE);
    let template = own
        .exists()
        .then(|| text::read(&own))
        .transpose()?
        .unwrap_or(PLAIN_TEMPLATE.into());
    let folder = match workspace.package {
        Some(_) => workspace.root.join("src").join("bin"),
        None => workspace.root.clone(),
    };
    let path = folder.join(format!("{name}.rs"));
    store::create(&[(
        &path,
        &[format!("// {heading}\n\n").into_bytes(), template].concat(),
    )])
}

/// With their permissions, so that a checker still runs.
fn copy_missing(from: &Path, to: &Path) -> Result<()> {
    for name in samples::visible_entries(from)? {
        let (from, to) = (from.join(&name), to.join(&name));
        if from.is_dir() {
            copy_missing(&from, &to)?;
        } else if !to.exists() {
            let content =
                fs::read(&from).with_context(|| format!("cannot read {}", shown(&from)))?;
            store::create(&[(&to, &content)])?;
            fs::set_permissions(&to, fs::metadata(&from)?.permissions())?;
        }
    }
    Ok(())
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
