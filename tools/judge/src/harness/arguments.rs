//! The command line of libtest. libtest-mimic lacks `--no-capture`, and takes only one filter.

use std::process::ExitCode;

use libtest_mimic::Trial;

#[derive(clap::Parser)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    known: libtest_mimic::Arguments,
    /// The same as --nocapture
    #[arg(long)]
    no_capture: bool,
    /// Tests that match any of the filters are run
    more_filters: Vec<String>,
}

impl Arguments {
    pub fn run(mut self, mut trials: Vec<Trial>) -> ExitCode {
        if !self.more_filters.is_empty() {
            self.more_filters.extend(self.known.filter.take());
            trials.retain(|trial| self.selects(trial.name()));
        }
        libtest_mimic::run(&self.known, trials).exit_code()
    }

    fn selects(&self, name: &str) -> bool {
        let mut filters = self.more_filters.iter();
        if self.known.exact {
            return filters.any(|filter| name == filter);
        }
        filters.any(|filter| name.contains(filter))
    }
}
