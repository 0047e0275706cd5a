//! The output buffer, which reaches stdout however the solution ends.

use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind, Write};
use std::process;
use std::rc::Rc;

use super::BUFFER;

/// All clones of an `Output` share one buffer, and dropping any of them sends it.
#[derive(Clone, Default)]
pub struct Output {
    pub bytes: Rc<RefCell<Vec<u8>>>,
    /// Under `run_on` this is false, and all output stays in `bytes`.
    is_stdout: bool,
}

impl Output {
    pub fn to_stdout() -> Output {
        // `process::exit` drops nothing on the stack, but it does drop the thread's locals.
        thread_local!(static DROPPED_AT_EXIT: Cell<Output> = Cell::default());
        let output = Output {
            bytes: Rc::default(),
            is_stdout: true,
        };
        DROPPED_AT_EXIT.set(output.clone());
        output
    }

    #[inline(always)]
    pub fn append(&self, write: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = self.bytes.borrow_mut();
        write(&mut bytes);
        if bytes.len() >= BUFFER {
            drop(bytes);
            self.flush();
        }
    }

    /// Sends the buffer. If stdout is broken the program ends, and does so quietly if stdout has
    /// only been closed.
    pub fn flush(&self) {
        let Err(error) = self.send() else { return };
        if error.kind() == ErrorKind::BrokenPipe {
            process::exit(0);
        }
        eprintln!("cannot write the answer: {error}");
        process::exit(1);
    }

    fn send(&self) -> io::Result<()> {
        if !self.is_stdout {
            return Ok(());
        }
        io::stdout().write_all(self.bytes.borrow_mut().drain(..).as_slice())?;
        io::stdout().flush()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // The program is ending already, and must not exit a second time.
        let _ = self.send();
    }
}
