//! `print!` and `println!` for the commands. Those of std and anstream panic if stdout is full.

use std::fmt::Arguments;
use std::io::{ErrorKind, Write};
use std::process;

/// The exit code of any other error.
const ERROR: i32 = 2;

pub fn write(text: Arguments<'_>) {
    match anstream::stdout().write_fmt(text) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
        Err(error) => {
            anstream::eprintln!("error: cannot write to stdout: {error}");
            process::exit(ERROR);
        }
    }
}

macro_rules! put {
    ($($text:tt)*) => {
        $crate::stdout::write(format_args!($($text)*))
    };
}

macro_rules! put_line {
    ($($text:tt)*) => {
        $crate::stdout::write(format_args!("{}\n", format_args!($($text)*)))
    };
}

pub(crate) use {put as print, put_line as println};
