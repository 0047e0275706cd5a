//! A page as plain text, where only headings set the parts apart.

use super::{Page, LABELS};
use crate::names;

/// They follow the title on its line too.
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
        } else if line.trim() == LANGUAGES {
            page.languages = Some(sample(&below[index + 1..], true));
        }
    }
    page
}

/// `1000` for the first tab, `1000번`.
pub fn tab_number(text: &str) -> Option<String> {
    names::number(text.trim().split_once('번')?.0).map(str::to_owned)
}

fn without_labels<'a>(line: &'a str, page: &mut Page) -> &'a str {
    let line = line.trim();
    let mut labels = LABELS
        .iter()
        .map(|label| label.2)
        .chain(OTHER_LABELS)
        .chain([SCORE]);
    let Some(label) = labels.find(|label| line.ends_with(label)) else {
        return line;
    };
    page.labels.extend(
        LABELS
            .iter()
            .filter(|known| known.2 == label)
            .map(|known| known.0),
    );
    let before = line[..line.len() - label.len()].trim_end();
    match without_labels(before, page) {
        title if label == SCORE && title == before => line,
        title => title,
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
