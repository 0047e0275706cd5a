//! A solution's file, and what Cargo knows about it.

use std::path::PathBuf;

use judge::number;

use crate::numbered;
use crate::workspace::Workspace;

#[derive(Clone)]
pub struct Solution {
    pub source: PathBuf,
    pub workspace: Workspace,
    /// This is set if the file is a program of the workspace's package.
    pub target: Option<Target>,
}

/// A program as Cargo knows it.
#[derive(Clone)]
pub struct Target {
    pub name: String,
    pub is_example: bool,
}

impl Solution {
    /// The number that the file has without `--problem`.
    pub fn own_number(&self) -> Option<u32> {
        let of_target = self.target_name().and_then(number::in_binary_name);
        of_target.or_else(|| numbered::in_path(&self.source))
    }

    pub(super) fn target_name(&self) -> Option<&str> {
        Some(&self.target.as_ref()?.name)
    }

    /// The name of a program of the root's package. No other program there has that name.
    pub fn name_in_root_package(&self) -> Option<&str> {
        if self.workspace.package_folder() != Some(&self.workspace.root) {
            return None;
        }
        self.target_name()
    }
}
