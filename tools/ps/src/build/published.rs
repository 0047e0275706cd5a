//! Has Cargo build the published crates for the checked build.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{Message, Package, Target};
use judge::cache::{self, Reader};

use super::crates::{library_of, specification};
use super::Builder;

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
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.files
            .values()
            .flatten()
            .filter_map(|file| file.parent())
    }
}

impl Builder {
    /// Builds the dependencies of `package`, and not the package itself.
    pub(super) fn published(&self, package: &Package, overflow_checks: bool) -> Result<Published> {
        self.clean_local_crates_if_changed(package)?;
        let arguments = [
            format!("--package={}", specification(package)),
            any_target_of(package)?,
            format!("--config=profile.checked.overflow-checks={overflow_checks}"),
            "--message-format=json-render-diagnostics".to_owned(),
            // When rustc is asked to print something, it does not compile the target.
            "--".to_owned(),
            "--print=sysroot".to_owned(),
        ];
        let printed = self.cargo_in_profile("rustc", &arguments)?;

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

    /// Cargo also builds a crate of the solver's that has a build script or procedural macros, with
    /// the crates below it. It goes by the times of their files, so it is told when one has changed.
    fn clean_local_crates_if_changed(&self, package: &Package) -> Result<()> {
        let local = Vec::from_iter(self.crates.local_dependencies());
        if local.iter().all(|krate| self.crates.is_own(krate)) {
            return Ok(());
        }
        let clean = |_: &Path, reader: &Reader<'_>| {
            let mut arguments: Vec<String> = Vec::new();
            for krate in &local {
                bundler::visit_files(krate, &|file| reader.read(file));
                let _ = reader.read(&krate.folder.join("build.rs"));
                arguments.push(format!("--package={}", krate.name));
            }
            self.cargo_in_profile("clean", &arguments)
        };
        let home = self.workspace.home_of(package.manifest_path.as_ref());
        cache::keep_from_files(&home.with_extension("clean"), &local, &self.sources, clean)?;
        Ok(())
    }

    fn cargo_in_profile(&self, command: &str, arguments: &[String]) -> Result<String> {
        let profile = PROFILE.map(|setting| format!("--config=profile.checked.{setting}"));
        let mut all = vec![command, "--quiet", "--profile=checked"];
        all.extend(profile.iter().chain(arguments).map(String::as_str));
        self.workspace.cargo(&all)
    }
}

/// `cargo rustc` wants one target, and any that it can build has the dependencies that we need.
fn any_target_of(package: &Package) -> Result<String> {
    if library_of(package).is_some() {
        return Ok("--lib".to_owned());
    }
    let can_be_built = |target: &&Target| {
        !target.is_custom_build() && target.required_features.is_empty() && target.src_path.exists()
    };
    let target = package.targets.iter().find(can_be_built);
    let target = target.context("the package has no target that Cargo can build")?;
    let kind = if target.is_example() {
        "example".to_owned()
    } else {
        target.kind[0].to_string()
    };
    Ok(format!("--{kind}={}", target.name))
}
