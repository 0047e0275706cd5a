//! A page as plain text, where only headings set the parts apart.

use super::Page;
use crate::names;

const SPECIAL_JUDGE: &str = "스페셜 저지";
const INTERACTIVE: &str = "인터랙티브";
/// They follow the title on its line.
const LABELS: [&str; 12] = [
    SPECIAL_JUDGE,
    INTERACTIVE,
    "서브태스크",
    "함수 구현",
    "다국어",
    "언어 제한",
    "부분 점수",
    "전체 채점",
    "투 스텝",
    "성공",
    "실패",
    "출처",
];
const HEADINGS_BELOW_SAMPLES: [&str; 9] = [
    "힌트",
    "노트",
    "출처",
    "알고리즘 분류",
    "비슷한 문제",
    "채점 및 기타 정보",
    "시간 제한",
    "메모리 제한",
    "메모",
];

pub fn read(text: &str) -> Page {
    let mut page = Page {
        is_plain_text: true,
        ..Page::default()
    };
    let lines: Vec<&str> = text.lines().collect();
    let heads_table =
        |line: &&str| line.trim_start().starts_with("시간 제한") && line.contains("메모리 제한");
    let Some(table) = lines.iter().position(heads_table) else {
        return page;
    };
    let is_filled = |line: &&&str| !line.trim().is_empty();
    let (above, below) = (&lines[..table], &lines[table + 1..]);
    if let Some(cells) = below.iter().find(is_filled) {
        // Some editors turn the tabs between the cells into spaces.
        let number = cells
            .split("MB")
            .next()
            .and_then(|before| before.split_whitespace().last());
        page.set_limits(cells, &format!("{} MB", number.unwrap_or_default()));
    }
    page.number = above.iter().find_map(|line| tab_number(line));
    for line in above.iter().rev().filter(is_filled) {
        page.title = without_labels(line, &mut page).to_owned();
        if !page.title.is_empty() {
            break;
        }
    }
    for (index, line) in below.iter().enumerate() {
        if let Some((number, side)) = sample_heading(line) {
            page.samples.entry(number).or_default()[side] =
                Some(sample(&below[index + 1..], side == 1));
        }
    }
    page
}

/// `1000` for the first tab, `1000번`.
pub fn tab_number(text: &str) -> Option<String> {
    names::number(text.trim().split_once('번')?.0).map(str::to_owned)
}

fn without_labels<'a>(mut line: &'a str, page: &mut Page) -> &'a str {
    loop {
        line = line.trim();
        let Some(&label) = LABELS.iter().find(|label| line.ends_with(**label)) else {
            return line;
        };
        page.is_special_judge |= label == SPECIAL_JUDGE;
        page.is_interactive |= label == INTERACTIVE;
        line = &line[..line.len() - label.len()];
    }
}

/// The sample's number, and 0 for its input or 1 for its output.
fn sample_heading(line: &str) -> Option<(u32, usize)> {
    let line = line.trim().trim_end_matches("복사");
    let number = |side: usize| {
        line.strip_prefix(["예제 입력", "예제 출력"][side])?
            .trim()
            .parse()
            .ok()
    };
    (0..2).find_map(|side| Some((number(side)?, side)))
}

/// An explanation may follow an output. Our guess is that it starts with a Korean sentence.
fn sample(lines: &[&str], is_output: bool) -> String {
    let lines = lines.strip_prefix(&["복사"]).unwrap_or(lines);
    let is_after = |(index, line): &(usize, &&str)| {
        let is_sentence = *index > 0 && line.contains("다.");
        let ends_output = is_sentence || HEADINGS_BELOW_SAMPLES.contains(&line.trim());
        sample_heading(line).is_some() || is_output && ends_output
    };
    let end = lines.iter().enumerate().find(is_after);
    let lines = &lines[..end.map_or(lines.len(), |(index, _)| index)];
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}
