//! How each place of a validator chooses its values, and the text that tells the header so.

use std::collections::BTreeMap;
use std::fmt::Write;

/// A cap that leaves a place its whole range.
pub const NO_CAP: i64 = i64::MAX;
/// The cap of the first inputs, and of a place that the plan does not know.
pub const FIRST_CAP: i64 = 6;

/// How a place chooses from its range. The header has the same list in the same order.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Uniform,
    Least,
    Largest,
    SecondLargest,
    /// One of the three least values.
    Low,
    /// The least or the largest, at random.
    Ends,
    Rising,
    RisingFromSecond,
    Falling,
    /// Distinct values in a random order.
    Shuffled,
    /// At most the value of `Rising`. Beside `RisingFromSecond`, that makes a random tree.
    Parent,
    /// With `ChainHead`, this makes a path, and then further edges of which none is repeated.
    ChainTail,
    ChainHead,
    /// A value that differs from the number before, and has not yet stood beside it.
    NewPair,
    /// It rises once for each lap of the number before. Beside `Rising`, that makes all cells of a board.
    Laps,
    // The rest depend on the last value of the anchor.
    Same,
    OneBelow,
    Half,
    AtMost,
    AtLeast,
    /// A symmetric table whose side is the anchor. Only its diagonal has the least value.
    Matrix,
}

/// A call that reads, as `LINE:` with a letter for its kind and then the validator's name for it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(pub String);

impl Key {
    fn has_kind(&self, kind: char) -> bool {
        self.0
            .split_once(':')
            .is_some_and(|(_, rest)| rest.starts_with(kind))
    }

    pub fn is_number(&self) -> bool {
        self.has_kind('n')
    }

    /// Such a place chooses the length of a word, or a whole word from its pool.
    pub fn is_word(&self) -> bool {
        self.has_kind('w')
    }

    pub fn is_letter(&self) -> bool {
        self.has_kind('l')
    }

    /// Whether this is the count of cases where the input has no number for that.
    pub fn is_cases(&self) -> bool {
        self.0.starts_with("0:")
    }

    /// The place that chooses the letters of this one's words.
    pub fn of_letters(&self) -> Key {
        Key(self.0.replacen(":w", ":l", 1))
    }

    /// As in `N`, or `|s|` for a length.
    pub fn name(&self) -> String {
        let (line, rest) = self.0.split_once(':').unwrap_or_default();
        let mut name = rest.get(1..).unwrap_or_default().to_owned();
        if name.is_empty() {
            name = format!("line {line}");
        }
        if self.is_word() {
            return format!("|{name}|");
        }
        name
    }
}

/// One value that stands out among those of a place, as the start does in a maze.
#[derive(Clone)]
pub struct Spike {
    /// From 0 for the first value to 1 for the last.
    pub position: f64,
    pub value: String,
}

#[derive(Clone)]
pub struct Recipe {
    pub style: Style,
    /// The range is narrowed to values of at most this magnitude, as far as it has any.
    pub cap: i64,
    /// Without one, the anchor is the number before.
    pub anchor: Option<Key>,
    /// Whether the place makes words that are as long as its anchor says. No theme changes that.
    pub is_row: bool,
    /// If there are any, the style chooses among these and not from the range.
    pub pool: Vec<String>,
    pub spikes: Vec<Spike>,
    /// How many values the place gave in its last case, which turns a spike's position into an index.
    pub length: u64,
    /// Whether the styles of all later places start again after this one.
    pub starts_case: bool,
    /// What the place reads in the line that ends the input.
    pub closing_value: String,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe {
            style: Style::Uniform,
            cap: FIRST_CAP,
            anchor: None,
            is_row: false,
            pool: Vec::new(),
            spikes: Vec::new(),
            length: 0,
            starts_case: false,
            closing_value: String::new(),
        }
    }
}

/// The same plan always makes the same input.
#[derive(Clone, Default)]
pub struct Plan {
    pub seed: u32,
    pub recipes: BTreeMap<Key, Recipe>,
    /// The first place of a line such as `0 0` that ends the input.
    pub closing_place: Option<Key>,
}

impl Plan {
    pub fn recipe(&mut self, key: &Key) -> &mut Recipe {
        self.recipes.entry(key.clone()).or_default()
    }

    pub fn text(&self, most_bytes: usize) -> String {
        let closing_place = quoted_key(self.closing_place.as_ref());
        let mut text = format!(
            "make {} {most_bytes} {FIRST_CAP} {closing_place}\n",
            self.seed
        );
        for (key, recipe) in &self.recipes {
            let _ = writeln!(text, "{} {}", quoted(&key.0), recipe.words().join(" "));
        }
        text
    }
}

impl Recipe {
    pub fn restyle(&mut self, style: Style) {
        self.style = style;
        self.anchor = None;
    }

    fn words(&self) -> Vec<String> {
        let mut words = vec![
            (self.style as u8).to_string(),
            self.cap.to_string(),
            u8::from(self.starts_case).to_string(),
            quoted_key(self.anchor.as_ref()),
            quoted(&self.closing_value),
            self.pool.len().to_string(),
        ];
        words.extend(self.pool.iter().map(|value| quoted(value)));
        words.push(self.spikes.len().to_string());
        for spike in &self.spikes {
            let index = spike.position * self.length.saturating_sub(1) as f64;
            words.push(format!("{index:.0} {}", quoted(&spike.value)));
        }
        words
    }
}

fn quoted_key(key: Option<&Key>) -> String {
    quoted(key.map_or("", |key| &key.0))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}
