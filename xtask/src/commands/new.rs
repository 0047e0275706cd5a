//! `cargo ps new`

use anstream::println;
use anyhow::{bail, Context, Result};
use judge::facts::SITE;
use judge::settings::{self, Settings};

use super::Outcome;
use crate::store;
use crate::workspace::{problem_number, shown, Workspace};

const TEMPLATE: &str = include_str!("template.rs.in");

#[derive(clap::Args)]
pub struct Args {
    /// As in 2178 or p2178
    problem: String,
    /// The problem's title
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// The time limit
    #[arg(long, value_name = "SECONDS", default_value_t = Settings::default().time_limit_seconds)]
    time_limit: f64,
    /// The memory limit
    #[arg(long, value_name = "MB", default_value_t = Settings::default().memory_limit_mb)]
    memory_limit: u32,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let number = problem_number(&args.problem).with_context(|| {
        format!(
            "expected a problem such as 2178 or p2178, found {:?}",
            args.problem
        )
    })?;
    let name = format!("p{number}");
    if let Ok(existing) = workspace.problem(&name) {
        bail!(
            "{} exists already; nothing changed",
            shown(&existing.source)
        );
    }
    let settings = Settings {
        title: args.title.unwrap_or_default(),
        time_limit_seconds: args.time_limit,
        memory_limit_mb: args.memory_limit,
        ..Settings::default()
    };
    let toml = settings.to_toml()?;

    let heading = one_line(&format!("{number} {}", settings.title));
    let source = format!("// {heading}: {SITE}/problem/{number}\n\n{TEMPLATE}");
    let source_path = workspace
        .root
        .join("src")
        .join("bin")
        .join(format!("{name}.rs"));
    store::create(&source_path, source.as_bytes())?;
    let settings_path = workspace.samples_folder(&name).join(settings::FILE_NAME);
    if settings_path.exists() {
        println!("kept {}", shown(&settings_path));
    } else {
        store::create(&settings_path, toml.as_bytes())?;
    }
    println!("Next: `cargo ps add {number}`, then `cargo ps test {number}`.");
    Ok(Outcome::Success)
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
