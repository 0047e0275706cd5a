//! A Cargo package, with an index of its programs. It may have thousands, so all who need it share
//! one, and no question goes through them all.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use cargo_metadata::Target;

use crate::paths;

/// The index in the package's targets of each program, by its first file.
type ByFile = HashMap<PathBuf, usize>;

pub struct Package {
    pub metadata: cargo_metadata::Package,
    binary_by_name: HashMap<String, usize>,
    /// The paths are as Cargo spells them.
    by_file: ByFile,
    /// The paths are without links. Few commands need them.
    by_real_file: OnceLock<ByFile>,
}

impl Package {
    pub fn new(metadata: cargo_metadata::Package) -> Package {
        let mut binary_by_name: HashMap<String, usize> = HashMap::new();
        let mut by_file = ByFile::new();
        for (index, target) in metadata.targets.iter().enumerate() {
            if target.is_bin() {
                binary_by_name.insert(target.name.clone(), index);
            }
            if target.is_bin() || target.is_example() {
                let file = PathBuf::from(&target.src_path);
                by_file.entry(file).or_insert(index);
            }
        }
        Package {
            metadata,
            binary_by_name,
            by_file,
            by_real_file: OnceLock::new(),
        }
    }

    pub fn folder(&self) -> &Path {
        let manifest = self.metadata.manifest_path.as_std_path();
        manifest.parent().unwrap_or(manifest)
    }

    pub fn binaries(&self) -> impl Iterator<Item = &Target> {
        let targets = self.metadata.targets.iter();
        targets.filter(|target| target.is_bin())
    }

    pub fn binary_named(&self, name: &str) -> Option<&Target> {
        Some(&self.metadata.targets[*self.binary_by_name.get(name)?])
    }

    /// The binary or example that starts in this file.
    pub fn program_at(&self, source: &Path) -> Option<&Target> {
        // Cargo's own spelling comes first, since one program may be a link to another's file.
        let index = match self.by_file.get(source) {
            Some(index) => index,
            None => self.by_real_file().get(&paths::real(source).ok()?)?,
        };
        Some(&self.metadata.targets[*index])
    }

    fn by_real_file(&self) -> &ByFile {
        self.by_real_file.get_or_init(|| {
            let mut by_real_file = ByFile::new();
            for (file, &index) in &self.by_file {
                if let Ok(real) = paths::real(file) {
                    let first = by_real_file.entry(real).or_insert(index);
                    *first = index.min(*first);
                }
            }
            by_real_file
        })
    }
}
