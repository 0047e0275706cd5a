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

/// Each with the end of its class in HTML, and its text.
const LABELS: [(Label, &str, &str); 4] = [
    (Label::SpecialJudge, "spj", "스페셜 저지"),
    (Label::Interactive, "interactive", "인터랙티브"),
    (Label::Function, "func", "함수 구현"),
    (Label::TwoSteps, "two-steps", "투 스텝"),
];

#[derive(Default)]
pub struct Page {
    pub number: Option<String>,
    pub title: String,
    /// `None` where the page gives no number.
    pub seconds: Option<f64>,
    pub megabytes: Option<u32>,
    /// Input and output, by the sample's number.
    pub samples: BTreeMap<u32, [Option<String>; 2]>,
    pub labels: Vec<Label>,
    /// The languages that may be used, on a page that names them.
    pub languages: Option<String>,
    pub is_plain_text: bool,
    has_limits: bool,
}

pub fn read(source: impl Read) -> Result<Page> {
    let mut bytes = Vec::new();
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
    for (number, sides) in &page.samples {
        ensure!(
            sides.iter().all(Option::is_some),
            "sample {number} is incomplete. Select the whole page, and copy again"
        );
    }
    page.title = Vec::from_iter(page.title.split_whitespace()).join(" ");
    Ok(page)
}

impl Page {
    /// From cells such as `0.5 초 (추가 시간 없음)` and `128 MB`.
    fn set_limits(&mut self, time: &str, memory: &str) {
        let amount = |cell: &str, unit: &str| -> Option<f64> {
            let number: f64 = cell.split_once(unit)?.0.trim().parse().ok()?;
            (number > 0.0).then_some(number)
        };
        self.seconds = amount(time, "초");
        self.megabytes = amount(memory, "MB").map(|megabytes| megabytes.ceil() as u32);
        self.has_limits = true;
    }
}
