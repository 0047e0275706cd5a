//! Shows how the search goes: on one line in a terminal, and on a few lines anywhere else.

use std::time::{Duration, Instant};

use anstream::eprintln;
use indicatif::{ProgressBar, ProgressFinish};

const TIME_BETWEEN_LINES: Duration = Duration::from_secs(2);

pub struct Progress {
    spinner: ProgressBar,
    count: u64,
    last_line: Instant,
}

impl Progress {
    pub fn new() -> Progress {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        spinner.enable_steady_tick(Duration::from_millis(100));
        Progress {
            spinner,
            count: 0,
            last_line: Instant::now(),
        }
    }

    pub fn start(&mut self, title: &str) {
        self.count += 1;
        self.say(&format!("trying input {}: {title}", self.count));
    }

    pub fn say(&mut self, line: &str) {
        if !self.spinner.is_hidden() {
            self.spinner.set_message(line.to_owned());
        } else if self.last_line.elapsed() >= TIME_BETWEEN_LINES {
            self.last_line = Instant::now();
            eprintln!("{line}");
        }
    }
}
