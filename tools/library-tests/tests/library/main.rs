//! The library's tests. They use no solution, so a solver may change or delete any.

mod first_drafts;
mod graphs;
mod grids;
mod input;
mod moves;
mod output;
mod pieces;
mod searches;
mod show;
mod streams;

/// The program `src/bin/echo.rs`, reading this format.
fn echo(format: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_echo"));
    command.arg(format);
    command
}
