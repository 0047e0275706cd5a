//! The one buffered writer.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod put;

use std::fmt;
use std::io::{self, ErrorKind, Write as _};
use std::process;

pub use put::Put;

const FLUSH_AT_BYTES: usize = 1 << 16;

pub(crate) struct Output {
    pub(crate) buffer: Vec<u8>,
    stdout: Option<io::Stdout>,
}

impl Output {
    /// Without `stdout`, everything stays in the buffer.
    pub(crate) fn new(stdout: Option<io::Stdout>) -> Self {
        let buffer = Vec::new();
        Self { buffer, stdout }
    }

    #[inline(always)]
    pub(crate) fn flush_if_full(&mut self) {
        if self.buffer.len() >= FLUSH_AT_BYTES {
            self.flush();
        }
    }

    #[inline(never)]
    pub(crate) fn flush(&mut self) {
        let Some(stdout) = &mut self.stdout else {
            return;
        };
        let written = stdout.write_all(&self.buffer);
        match written.and_then(|()| stdout.flush()) {
            Ok(()) => self.buffer.clear(),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
            Err(error) => {
                complain(format_args!("cannot write the answer: {error}"));
                process::exit(1);
            }
        }
    }
}

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // Line ends and signs come alone, and copying one byte is slower than pushing it.
        match text.as_bytes() {
            [byte] => self.buffer.push(*byte),
            bytes => self.buffer.extend_from_slice(bytes),
        }
        Ok(())
    }
}

/// Like `eprintln!`, which would panic on a closed stderr.
pub(crate) fn complain(message: fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{message}");
}
