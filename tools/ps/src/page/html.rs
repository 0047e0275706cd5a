//! A page as HTML. A copied one has no `<head>`, and styles on every tag.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{plain, Label, Page, Side};
use crate::names;
use judge::number;

/// What an element holds.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Title,
    Tab,
    Limit,
    Languages,
    Sample { number: u32, side: Side },
}

/// The element whose text is being gathered.
struct Element {
    part: Part,
    tag: Vec<u8>,
    /// How many elements with the same tag are open inside it.
    depth: usize,
    text: String,
}

#[derive(Default)]
struct Reader {
    page: Page,
    element: Option<Element>,
    has_seen_limits_table: bool,
    /// The first two cells of that table hold the time and the memory.
    limit_cells: Vec<String>,
}

pub fn read(html: &str) -> Page {
    let mut emitter: DefaultEmitter = DefaultEmitter::default();
    // Without this, scripts and styles would be taken for markup.
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    let mut follows_pre = false;
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match &token {
            Token::StartTag(tag) => reader.start_tag(tag),
            Token::String(text) => reader.text(&String::from_utf8_lossy(text), follows_pre),
            Token::EndTag(tag) => reader.end_tag(&tag.name),
            _ => {}
        }
        follows_pre = matches!(&token, Token::StartTag(tag) if is_plain_pre(tag));
    }
    if let [time, memory] = &reader.limit_cells[..] {
        reader.page.set_limits(time, memory);
    }
    reader.page
}

/// In HTML, a line end straight after `<pre>` is not content. Chromium's copy, which has styles,
/// does not keep to that and writes the content as it is.
fn is_plain_pre(tag: &StartTag<()>) -> bool {
    *tag.name == b"pre" && attribute(tag, "style").is_empty()
}

impl Reader {
    fn start_tag(&mut self, tag: &StartTag<()>) {
        if let Some(element) = &mut self.element {
            if *tag.name == element.tag {
                element.depth += 1;
            }
            if *tag.name == b"br" {
                element.text.push('\n');
            }
            return;
        }
        self.read_attributes(tag);
        let Some(part) = self.part_started_by(tag) else {
            return;
        };
        if let Part::Sample { number, .. } = part {
            // The sample is noted now, so that a page that ends inside it is seen to be incomplete.
            self.page.samples.entry(number).or_default();
        }
        self.element = Some(Element {
            part,
            tag: tag.name.to_vec(),
            depth: 0,
            text: String::new(),
        });
    }

    fn text(&mut self, mut text: &str, follows_pre: bool) {
        if follows_pre {
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        if let Some(element) = &mut self.element {
            element.text += text;
        }
    }

    fn end_tag(&mut self, name: &[u8]) {
        let Some(element) = &mut self.element else {
            return;
        };
        if name != element.tag {
            return;
        }
        if element.depth > 0 {
            element.depth -= 1;
            return;
        }
        let text = std::mem::take(&mut element.text);
        match element.part {
            Part::Title => self.page.title = text,
            Part::Languages => self.page.languages = Some(text),
            Part::Limit => self.limit_cells.push(text),
            Part::Tab => self.page.number = plain::tab_number(&text),
            Part::Sample { number, side } => self.page.set_sample(number, side, text),
        }
        self.element = None;
    }

    fn read_attributes(&mut self, tag: &StartTag<()>) {
        for class in attribute(tag, "class").split_whitespace() {
            let mut labels = Label::ALL.into_iter();
            let label = labels.find(|label| label.html_class() == class);
            self.page.labels.extend(label);
        }
        if attribute(tag, "name") == "problem-id" {
            self.page.number = number::parse(&attribute(tag, "content"));
        }
        if attribute(tag, "id") == "problem-info" {
            self.has_seen_limits_table = true;
        }
    }

    /// Returns `None` if the element's text is not wanted.
    fn part_started_by(&self, tag: &StartTag<()>) -> Option<Part> {
        if self.has_seen_limits_table && *tag.name == b"td" && self.limit_cells.len() < 2 {
            return Some(Part::Limit);
        }
        // The tabs stand above the title; below it are links to other problems.
        let may_be_tab = self.page.number.is_none() && self.page.title.is_empty();
        if may_be_tab && names::in_address(&attribute(tag, "href")).is_some() {
            return Some(Part::Tab);
        }
        let id = attribute(tag, "id");
        let (name, number) = id.rsplit_once('-').unwrap_or((&id, ""));
        let side = match name {
            "problem_title" => return Some(Part::Title),
            "language_restrict" => return Some(Part::Languages),
            "sample-input" => Side::Input,
            "sample-output" => Side::Output,
            _ => return None,
        };
        let number = number.parse().ok()?;
        Some(Part::Sample { number, side })
    }
}

/// Returns an empty string if the tag has no such attribute.
fn attribute(tag: &StartTag<()>, name: &str) -> String {
    match tag.attributes.get(name.as_bytes()) {
        Some(value) => String::from_utf8_lossy(value).into_owned(),
        None => String::new(),
    }
}
