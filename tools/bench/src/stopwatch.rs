//! Times with criterion, and gathers its medians in one table.

use std::fs;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{ensure, Context, Result};
use criterion::{Criterion, SamplingMode};

/// One of the programs that are timed on an input.
pub struct Contender<'a> {
    pub name: String,
    /// Runs once, and returns the answer.
    pub job: Box<dyn Fn() -> Result<String> + 'a>,
}

pub struct Stopwatch {
    criterion: Criterion,
    folder: PathBuf,
    rows: Vec<String>,
}

impl Stopwatch {
    pub fn new(folder: PathBuf) -> Stopwatch {
        let criterion = Criterion::default()
            .output_directory(&folder)
            .sample_size(10)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_secs(1));
        let rows = Vec::new();
        Stopwatch {
            criterion,
            folder,
            rows,
        }
    }

    /// Checks that all give the first one's answer, then times each against the first.
    pub fn race(&mut self, row: &str, contenders: &[Contender<'_>]) -> Result<()> {
        let our_answer = (contenders[0].job)()?;
        for Contender { name, job } in &contenders[1..] {
            let answer = job().with_context(|| format!("{name} failed on {row}"))?;
            let agrees = answer.split_whitespace().eq(our_answer.split_whitespace());
            ensure!(agrees, "{name} gives another answer on {row}");
        }
        let mut line = format!("{row:<24}");
        let mut our_time = 0.0;
        for (column, Contender { name, job }) in contenders.iter().enumerate() {
            let time = self.milliseconds(row, column, job)?;
            line += &format!(" | {name} {time:>7.2} ms");
            if column == 0 {
                our_time = time;
            } else {
                line += &format!(" = {:.2} x ours", time / our_time);
            }
        }
        self.rows.push(line);
        Ok(())
    }

    pub fn print_table(&self) {
        println!("\nMedian times\n{}", self.rows.join("\n"));
    }

    fn milliseconds(
        &mut self,
        row: &str,
        column: usize,
        job: &dyn Fn() -> Result<String>,
    ) -> Result<f64> {
        let mut group = self.criterion.benchmark_group(row);
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function(column.to_string(), |bencher| {
            bencher.iter(|| black_box(job().expect("it worked before")));
        });
        group.finish();
        let saved = self
            .folder
            .join(format!("{row}/{column}/new/estimates.json"));
        let estimates: serde_json::Value = serde_json::from_slice(&fs::read(saved)?)?;
        let nanoseconds = estimates["median"]["point_estimate"].as_f64();
        Ok(nanoseconds.context("criterion saved no median")? / 1e6)
    }
}
