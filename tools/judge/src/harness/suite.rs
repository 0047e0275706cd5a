//! Where a set of programs and their samples are.

/// A set of programs and their samples.
#[derive(Clone, Copy)]
pub struct Suite {
    /// The workspace's folder.
    pub root: &'static str,
    /// A folder for the helpers that are built.
    pub scratch: &'static str,
    /// The folder of the programs, relative to `root`.
    pub sources: &'static str,
    /// The folder of the samples, relative to `root`.
    pub samples: &'static str,
}
