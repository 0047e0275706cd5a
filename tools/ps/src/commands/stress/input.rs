//! One input, with its kind and its source.

use std::path::PathBuf;

use inputs::{Made, Sizes};

use super::candidate::{Candidate, Origin};

/// The ledger has a row for each, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Sample,
    /// An earlier finding.
    Found,
    /// The only input of a problem that has none.
    Empty,
    /// A file of the collection.
    Stored,
    Random,
    /// What a `singlegen*` prints.
    Large,
    /// The rest come from the validator, run backwards.
    Growing,
    InOrder,
    Magnitudes,
    /// The hunt tries these.
    Middle,
    Limits,
}

impl Kind {
    pub fn may_be_large(self) -> bool {
        !matches!(self, Kind::Sample | Kind::Empty | Kind::Random)
    }
}

pub struct Input<'a> {
    pub kind: Kind,
    /// As in "gen.py, seed 3, size 1".
    pub title: String,
    pub text: Vec<u8>,
    pub maker: Option<&'a Candidate<'a>>,
    /// These are known if the input comes from the validator.
    pub sizes: Option<Sizes>,
    /// The file with its answer, and whose that is.
    pub answer_file: Option<(PathBuf, Origin)>,
    /// Whether it is a finding from before the helpers or `--max-size` changed.
    pub is_outdated: bool,
}

impl Input<'_> {
    pub fn new(kind: Kind, title: String, text: Vec<u8>) -> Self {
        Input {
            kind,
            title,
            text,
            maker: None,
            sizes: None,
            answer_file: None,
            is_outdated: false,
        }
    }

    pub fn made(made: Made) -> Self {
        let mut kind = Kind::Growing;
        if made.is_largest {
            kind = Kind::Limits;
        }
        let mut title = "a made input".to_owned();
        if !made.sizes.0.is_empty() {
            title += &format!(" ({})", made.sizes);
        }
        let mut input = Input::new(kind, title, made.text);
        input.sizes = Some(made.sizes);
        input
    }

    /// Whether the solver vouches for both the input and its answer, so that no reference is asked.
    pub fn is_certain(&self) -> bool {
        self.kind == Kind::Sample && self.answer_file.is_some()
    }

    pub fn with_answer_in(mut self, file: PathBuf, origin: Origin) -> Self {
        self.answer_file = file.exists().then_some((file, origin));
        self
    }
}
