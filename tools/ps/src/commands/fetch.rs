//! `cargo ps fetch`

use anstream::eprintln;
use anyhow::{Context, Result};

use super::Outcome;
use crate::collection::{self, ADDRESS, NAME};
use crate::names;
use crate::stdout::println;

#[derive(clap::Args)]
pub struct Args {
    /// The git address of another copy, which may be a file:// one
    #[arg(long, value_name = "URL", default_value = ADDRESS)]
    from: String,
}

pub fn run(args: Args) -> Result<Outcome> {
    let address = &args.from;
    eprintln!("fetching {NAME} (MIT licence) from {address}");
    let fetched = collection::fetch(address);
    let count =
        fetched.with_context(|| format!("cannot fetch {address}; any earlier copy stays"))?;
    println!(
        "`{} stress` will compile and run other people's programs from it.",
        names::command()
    );
    match count {
        1 => println!("{NAME} has 1 problem"),
        _ => println!("{NAME} has {count} problems"),
    }
    Ok(Outcome::Success)
}
