//! Has Cargo build the published crates for the checked build.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use cargo_metadata::{Message, Package};
use judge::cache;

use super::crates::{library_of, specification};
use crate::workspace::Workspace;

/// The checked build has a profile of its own, so that no setting of the solver's switches the
/// checks off, and no other Cargo command has to wait for it.
const PROFILE: [&str; 6] = [
    "inherits='dev'",
    "debug-assertions=true",
    "panic='unwind'",
    "lto='off'",
    "debug=false",
    "incremental=false",
];

#[derive(Default)]
pub struct Published {
    /// The files that Cargo made of each crate, by the crate's root file.
    pub files: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// The toolchain of Cargo's compiler, which alone can read those files.
    pub sysroot: String,
}

impl Published {
    /// Builds the dependencies of `package`, and not the package itself.
    pub fn build(
        workspace: &Workspace,
        package: &Package,
        overflow_checks: bool,
    ) -> Result<Published> {
        let mut arguments = vec![
            "rustc".to_owned(),
            "--quiet".to_owned(),
            format!("--package={}", specification(package)),
            any_target_of(package),
            "--profile=checked".to_owned(),
            format!("--config=profile.checked.overflow-checks={overflow_checks}"),
        ];
        arguments.extend(PROFILE.map(|setting| format!("--config=profile.checked.{setting}")));
        arguments.push("--message-format=json-render-diagnostics".to_owned());
        // When rustc is asked to print something, it does not compile the target.
        arguments.extend(["--", "--print=sysroot"].map(String::from));
        let printed = workspace.cargo(&Vec::from_iter(arguments.iter().map(String::as_str)))?;

        let mut published = Published::default();
        for message in Message::parse_stream(printed.as_bytes()) {
            match message? {
                Message::CompilerArtifact(built) if built.package_id != package.id => {
                    let files = built.filenames.into_iter().map(Into::into).collect();
                    published.files.insert(built.target.src_path.into(), files);
                }
                Message::TextLine(line) => published.sysroot = line,
                _ => {}
            }
        }
        Ok(published)
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.files
            .values()
            .flatten()
            .filter_map(|file| file.parent())
    }

    pub fn last_change(&self) -> Option<SystemTime> {
        let files = self.files.values().flatten();
        files.filter_map(|file| cache::modified(file)).max()
    }
}

/// `cargo rustc` wants one target, and all have the dependencies that we need.
fn any_target_of(package: &Package) -> String {
    if library_of(package).is_some() {
        return "--lib".to_owned();
    }
    let target = &package.targets[0];
    format!("--{}={}", target.kind[0], target.name)
}
