//! Reads a problem's page, copied or saved, as HTML or as plain text.

mod html;
mod plain;

use std::collections::BTreeMap;
use std::io::Read;

use anyhow::{ensure, Result};
use judge::text;

const LIMIT_BYTES: u64 = 10 << 20;

/// The labels beside a title that matter to a solver.
#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    SpecialJudge,
    Interactive,
    Function,
    TwoSteps,
}

impl Label {
    const ALL: [Label; 4] = [
        Label::SpecialJudge,
        Label::Interactive,
        Label::Function,
        Label::TwoSteps,
    ];

    fn html_class(self) -> &'static str {
        match self {
            Label::SpecialJudge => "problem-label-spj",
            Label::Interactive => "problem-label-interactive",
            Label::Function => "problem-label-func",
            Label::TwoSteps => "problem-label-two-steps",
        }
    }

    fn text(self) -> &'static str {
        match self {
            Label::SpecialJudge => "스페셜 저지",
            Label::Interactive => "인터랙티브",
            Label::Function => "함수 구현",
            Label::TwoSteps => "투 스텝",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
}

/// A side is `None` until it has been found.
#[derive(Default)]
pub struct Sample {
    pub input: Option<String>,
    pub output: Option<String>,
}

#[derive(Default)]
pub struct Page {
    pub number: Option<u32>,
    pub title: String,
    /// A limit is `None` where the page gives no number for it.
    pub seconds: Option<f64>,
    pub megabytes: Option<u32>,
    /// The key is the sample's number on the page.
    pub samples: BTreeMap<u32, Sample>,
    pub labels: Vec<Label>,
    /// The languages that may be used, on a page that names them.
    pub languages: Option<String>,
    pub is_plain_text: bool,
    has_limits: bool,
}

pub fn read(source: impl Read) -> Result<Page> {
    let mut bytes: Vec<u8> = Vec::new();
    source.take(LIMIT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= LIMIT_BYTES,
        "it is over 10 MB, which no problem's page is"
    );
    let content = String::from_utf8_lossy(&text::normalize(&bytes)).into_owned();
    let mut page = html::read(&content);
    if !page.has_limits {
        page = plain::read(&content);
    }
    ensure!(
        page.has_limits,
        "it is not a problem's page, since it has no table with 시간 제한 and 메모리 제한. \
         Open the problem, select all, and copy"
    );
    for (number, sample) in &page.samples {
        ensure!(
            sample.input.is_some() && sample.output.is_some(),
            "sample {number} is incomplete. Select the whole page, and copy again"
        );
    }
    page.title = Vec::from_iter(page.title.split_whitespace()).join(" ");
    Ok(page)
}

impl Page {
    /// Takes the limits from cells such as `0.5 초 (추가 시간 없음)` and `128 MB`.
    fn set_limits(&mut self, time: &str, memory: &str) {
        self.seconds = amount_before("초", time);
        self.megabytes = amount_before("MB", memory).map(|megabytes| megabytes.ceil() as u32);
        self.has_limits = true;
    }

    fn set_sample(&mut self, number: u32, side: Side, text: String) {
        let sample = self.samples.entry(number).or_default();
        match side {
            Side::Input => sample.input = Some(text),
            Side::Output => sample.output = Some(text),
        }
    }
}

fn amount_before(unit: &str, cell: &str) -> Option<f64> {
    let (before, _) = cell.split_once(unit)?;
    let amount: f64 = before.trim().parse().ok()?;
    (amount > 0.0).then_some(amount)
}
