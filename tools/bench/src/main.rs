//! `cargo bench`: times the bundled solutions, and the searches beside the `pathfinding` crate.
//!
//! `inputs` makes the inputs, `solutions`, `reading` and `searches` are the kinds of benchmark, and
//! `stopwatch` times them. `../launch.rs` is what `cargo bench` runs.

mod inputs;
mod reading;
mod searches;
mod solutions;
mod stopwatch;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use stopwatch::Stopwatch;

#[derive(Parser)]
#[command(bin_name = "cargo bench --bench speed --")]
struct Options {
    /// Time only the rows whose names contain this, such as p9328, read or search
    #[arg(default_value = "")]
    filter: String,
    /// Set another program beside a solution; may be repeated
    #[arg(long, value_name = "PROBLEM=CMD")]
    against: Vec<String>,
    /// The seed of the inputs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Multiplies the cells of the solutions' inputs
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=20))]
    scale: u8,
    /// Where inputs and programs go
    #[arg(long, hide = true)]
    folder: PathBuf,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let folder = options.folder.join("speed");
    let mut stopwatch = Stopwatch::new(folder.join("criterion"));
    solutions::time(&options, &folder, &mut stopwatch)?;
    reading::time(&options, &folder, &mut stopwatch)?;
    searches::time(&options, &mut stopwatch)?;
    stopwatch.print_table();
    println!("\nInputs and programs are in {}", folder.display());
    Ok(())
}
