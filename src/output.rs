//! The one buffered writer.

use std::fmt::{self, Write as _};
use std::io::{self, ErrorKind, Write as _};
use std::process;

const FLUSH_AT_BYTES: usize = 1 << 16;

pub(crate) struct Output {
    buffer: String,
    stdout: Option<io::Stdout>,
}

impl Output {
    pub(crate) fn stdout() -> Self {
        Self {
            buffer: String::new(),
            stdout: Some(io::stdout()),
        }
    }

    pub(crate) fn in_memory() -> Self {
        Self {
            buffer: String::new(),
            stdout: None,
        }
    }

    pub(crate) fn into_text(self) -> String {
        self.buffer
    }

    pub(crate) fn append(&mut self, text: fmt::Arguments<'_>) {
        self.buffer.write_fmt(text).expect("a formatter failed");
        if self.buffer.len() >= FLUSH_AT_BYTES {
            self.flush();
        }
    }

    pub(crate) fn flush(&mut self) {
        let Some(stdout) = &mut self.stdout else {
            return;
        };
        let written = stdout.write_all(self.buffer.as_bytes());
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

/// Like `eprintln!`, which would panic on a closed stderr.
pub(crate) fn complain(message: fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{message}");
}
