//! A page as plain text, where only headings set the parts apart.

use super::{Label, Page, Side};
use judge::number;

/// Labels that follow the title on its line, and that do not matter to a solver.
const OTHER_LABELS: [&str; 10] = [
    "서브태스크",
    "다국어",
    "언어 제한",
    "부분 점수",
    "전체 채점",
    "부분 성공",
    "성공",
    "실패",
    "번외",
    "출처",
];
/// Titles end in this word as well, so it is a label only after another.
const SCORE: &str = "점수";
const LANGUAGES: &str = "제출할 수 있는 언어";
const HEADINGS_BELOW_SAMPLES: [&str; 10] = [
    LANGUAGES,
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
    let Some(table) = lines.iter().position(|line| heads_limits_table(line)) else {
        return page;
    };
    let above = &lines[..table];
    let below = &lines[table + 1..];
    page.number = above.iter().find_map(|line| tab_number(line));
    // The title is the last line above the table that holds more than labels.
    for line in above.iter().rev() {
        page.title = without_labels(line, &mut page).to_owned();
        if !page.title.is_empty() {
            break;
        }
    }
    if let Some(cells) = below.iter().find(|line| !line.trim().is_empty()) {
        page.set_limits(cells, &memory_cell(cells));
    }
    for (index, line) in below.iter().enumerate() {
        let rest = &below[index + 1..];
        if let Some((number, side)) = sample_heading(line) {
            page.set_sample(number, side, section(rest, side));
        } else if line.trim() == LANGUAGES {
            // The list of languages ends at the same headings as an output does.
            page.languages = Some(section(rest, Side::Output));
        }
    }
    page
}

fn heads_limits_table(line: &str) -> bool {
    line.trim_start().starts_with("시간 제한") && line.contains("메모리 제한")
}

/// Some editors turn the tabs between the cells into spaces, so the cell is found by its unit.
fn memory_cell(cells: &str) -> String {
    let before_unit = cells.split("MB").next().unwrap_or_default();
    let number = before_unit.split_whitespace().last().unwrap_or_default();
    format!("{number} MB")
}

/// 1000 for the first tab, `1000번`.
pub fn tab_number(text: &str) -> Option<u32> {
    let (digits, _) = text.trim().split_once('번')?;
    number::parse(digits)
}

/// Returns the title in `line`, and adds the labels after it to the page.
fn without_labels<'a>(line: &'a str, page: &mut Page) -> &'a str {
    let line = line.trim();
    for label in Label::ALL {
        if let Some(before) = line.strip_suffix(label.text()) {
            page.labels.push(label);
            return without_labels(before, page);
        }
    }
    for label in OTHER_LABELS {
        if let Some(before) = line.strip_suffix(label) {
            return without_labels(before, page);
        }
    }
    if let Some(before) = line.strip_suffix(SCORE) {
        let title = without_labels(before, page);
        let follows_label = title != before.trim_end();
        if follows_label {
            return title;
        }
    }
    line
}

/// The number and the side for a line such as `예제 입력 1 복사`.
fn sample_heading(line: &str) -> Option<(u32, Side)> {
    let line = line.trim().trim_end_matches("복사");
    for (start, side) in [("예제 입력", Side::Input), ("예제 출력", Side::Output)] {
        if let Some(number) = line.strip_prefix(start) {
            return Some((number.trim().parse().ok()?, side));
        }
    }
    None
}

/// The text from the start of `lines` to the next heading.
fn section(lines: &[&str], side: Side) -> String {
    let lines = lines.strip_prefix(&["복사"]).unwrap_or(lines);
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        // An explanation may follow an output. Our guess is that it starts with a Korean sentence.
        let is_sentence = index > 0 && line.contains("다.");
        let ends_output = is_sentence || HEADINGS_BELOW_SAMPLES.contains(&line.trim());
        let is_past_output = side == Side::Output && ends_output;
        if sample_heading(line).is_some() || is_past_output {
            break;
        }
        text += line;
        text.push('\n');
    }
    text
}

#[test]
fn labels_are_told_from_titles() {
    for (line, title) in [
        ("별 찍기 부분 성공", "별 찍기"),
        ("별 찍기 성공 번외", "별 찍기"),
        ("별 찍기 성공점수다국어", "별 찍기"),
        ("시험 점수", "시험 점수"),
        ("시험 점수 실패", "시험 점수"),
    ] {
        assert_eq!(without_labels(line, &mut Page::default()), title);
    }
}
