//! One test for each `samples/pNNNN/NAME.in`, and for each under `$BOJ_EXTRA_SAMPLES`.

use std::env;
use std::path::PathBuf;

use anyhow::{ensure, Result};
use libtest_mimic::Arguments;

#[allow(dead_code)]
mod common;
#[path = "common/judging.rs"]
mod judging;

fn main() -> Result<()> {
    let extra = env::var_os("BOJ_EXTRA_SAMPLES").filter(|extra| !extra.is_empty());
    let extra = extra.map(PathBuf::from);
    if let Some(extra) = &extra {
        ensure!(extra.is_dir(), "BOJ_EXTRA_SAMPLES: no folder {extra:?}");
    }
    let solutions = judging::Programs {
        sources: "src/bin",
        samples: "samples",
        executable: |problem| Ok(common::executable(problem)),
    };
    libtest_mimic::run(&Arguments::from_args(), solutions.trials(extra)?).exit()
}
