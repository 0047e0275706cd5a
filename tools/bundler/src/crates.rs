//! What the bundler has to know about a crate.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub type Features = BTreeSet<String>;

/// A program, or a crate that one may use.
#[derive(Clone, Default, Hash, Serialize, Deserialize)]
pub struct Crate {
    pub name: String,
    pub version: String,
    /// Lines on its authors, source and licence.
    pub credits: Vec<String>,
    /// The text of its licence, if that is short enough to be quoted.
    pub short_licence: Option<String>,
    /// The name of its module in the bundle. Two versions of one crate have different ones.
    pub module: String,
    /// The folder of its package. A program has the same one as its package's library.
    pub folder: PathBuf,
    pub root_file: PathBuf,
    /// The edition as a year.
    pub edition: u16,
    pub features: Features,
    /// What its code calls each dependency, and that crate's index.
    pub dependencies: BTreeMap<String, usize>,
    /// Whether it is a crate of procedural macros.
    pub is_procedural: bool,
    /// Whether it is the user's own, and not a published one.
    pub is_local: bool,
    pub has_build_script: bool,
}
