//! A page as HTML. A copied one has no `<head>`, and styles on every tag.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{Page, LABELS};
use crate::names;

/// What an element holds.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Title,
    Tab,
    Limit,
    Languages,
    /// Its number, and 0 for the input or 1 for the output.
    Sample(u32, usize),
}

/// The element whose text is being gathered.
struct Open {
    part: Part,
    tag: Vec<u8>,
    /// How many elements with the same tag are open inside it.
    depth: usize,
    text: String,
}

pub fn read(html: &str) -> Page {
    let mut emitter: DefaultEmitter = DefaultEmitter::default();
    // So that scripts and styles are not taken for markup.
    emitter.naively_switch_states(true);
    let (mut page, mut open) = (Page::default(), None::<Open>);
    let (mut limits, mut in_limits_table) = (Vec::<String>::new(), false);
    let mut follows_pre = false;

    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        // In HTML, a line end straight after `<pre>` is not content. But Chromium's copy, which
        // has styles, writes the content as it is.
        let starts_pre = matches!(&token, Token::StartTag(tag) if *tag.name == b"pre" && attribute(tag, "style").is_empty());
        match (token, &mut open) {
            (Token::StartTag(tag), None) => {
                in_limits_table |= attribute(&tag, "id") == "problem-info";
                let is_limit = in_limits_table && *tag.name == b"td" && limits.len() < 2;
                let part = if is_limit {
                    Some(Part::Limit)
                } else {
                    notice(&tag, &mut page)
                };
                open = part.map(|part| Open {
                    part,
                    tag: tag.name.to_vec(),
                    depth: 0,
                    text: String::new(),
                });
            }
            (Token::StartTag(tag), Some(open)) => {
                open.depth += usize::from(*tag.name == open.tag);
                open.text.extend((*tag.name == b"br").then_some('\n'));
            }
            (Token::String(text), Some(open)) => {
                let text = String::from_utf8_lossy(&text);
                open.text += text
                    .strip_prefix('\n')
                    .filter(|_| follows_pre)
                    .unwrap_or(&text);
            }
            (Token::EndTag(tag), Some(element)) if *tag.name == element.tag => {
                if element.depth > 0 {
                    element.depth -= 1;
                    continue;
                }
                let text = std::mem::take(&mut element.text);
                match element.part {
                    Part::Title => page.title = text,
                    Part::Languages => page.languages = Some(text),
                    Part::Limit => limits.push(text),
                    Part::Tab => page.number = super::plain::tab_number(&text),
                    Part::Sample(number, side) => {
                        page.samples.entry(number).or_default()[side] = Some(text)
                    }
                }
                open = None;
            }
            _ => {}
        }
        follows_pre = starts_pre;
    }
    if let [time, memory] = &limits[..] {
        page.set_limits(time, memory);
    }
    page
}

/// Takes what the tag itself says, and tells whether its text is wanted.
fn notice(tag: &StartTag<()>, page: &mut Page) -> Option<Part> {
    for class in attribute(tag, "class").split_whitespace() {
        let label = LABELS
            .iter()
            .find(|label| class.strip_prefix("problem-label-") == Some(label.1));
        page.labels.extend(label.map(|label| label.0));
    }
    if attribute(tag, "name") == "problem-id" {
        page.number = names::number(&attribute(tag, "content")).map(str::to_owned);
    }
    // The tabs stand above the title; below it are links to other problems.
    let may_be_tab = page.number.is_none() && page.title.is_empty();
    if may_be_tab && names::in_address(&attribute(tag, "href")).is_some() {
        return Some(Part::Tab);
    }
    let id = attribute(tag, "id");
    let (side, number) = match id.rsplit_once('-').unwrap_or((&id, "")) {
        ("problem_title", _) => return Some(Part::Title),
        ("language_restrict", _) => return Some(Part::Languages),
        ("sample-input", number) => (0, number.parse().ok()?),
        ("sample-output", number) => (1, number.parse().ok()?),
        _ => return None,
    };
    // Now, since the page may end inside it.
    page.samples.entry(number).or_default();
    Some(Part::Sample(number, side))
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    let value = tag.attributes.get(name.as_bytes());
    value.map_or(String::new(), |value| {
        String::from_utf8_lossy(value).into_owned()
    })
}
