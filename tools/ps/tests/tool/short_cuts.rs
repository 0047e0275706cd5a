//! Quicker ways to the compilers, for tests that start them thousands of times.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use judge::command::quoted;

pub const QUICK_RUSTC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tool/quick-rustc.sh");

/// Every command of a sandbox gets these. A test that removes one gets the tool's own choice.
pub static VARIABLES: LazyLock<BTreeMap<&str, OsString>> = LazyLock::new(|| {
    let mut variables = BTreeMap::from([("PATH", path_past_rustup())]);
    if let Some(python) = quick_python() {
        variables.insert("PYTHON", python.into());
    }
    if cfg!(unix) {
        variables.extend(for_quick_rustc());
    }
    // CI names the judge's old compiler there.
    if let Some(chosen) = env::var_os("BOJ_RUSTC") {
        variables.insert("BOJ_RUSTC", chosen);
    }
    variables
});

/// With this PATH, `rustc` is the one beside Cargo, which starts in 10 ms, against 16 ms through rustup.
fn path_past_rustup() -> OsString {
    let mut folders = vec![Path::new(env!("CARGO")).with_file_name("")];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    env::join_paths(folders).unwrap()
}

/// Python without a launcher such as pyenv's, and without the import of `site`. A script then starts in
/// 8 ms, against 86 ms.
fn quick_python() -> Option<String> {
    let path = stdout_of("python3", &["-c", "import sys; print(sys.executable)"])?;
    Some(format!("{} -S", quoted(path.trim())))
}

fn for_quick_rustc() -> [(&'static str, OsString); 5] {
    // The programs of an earlier run may be another compiler's.
    let programs = Path::new(env!("CARGO_TARGET_TMPDIR")).join("programs");
    let _ = fs::remove_dir_all(&programs);
    fs::create_dir_all(&programs).unwrap();
    let ask = |question: &str| stdout_of("rustc", &[question]).unwrap().into();
    [
        ("BOJ_RUSTC", quoted(QUICK_RUSTC).into()),
        ("RUSTC", QUICK_RUSTC.into()),
        ("QUICK_RUSTC_IDENTITY", ask("-vV")),
        ("QUICK_RUSTC_SYSROOT", ask("--print=sysroot")),
        ("QUICK_RUSTC_PROGRAMS", programs.into()),
    ]
}

fn stdout_of(program: &str, args: &[&str]) -> Option<String> {
    let output = Command::new(program).args(args).output().ok()?;
    String::from_utf8(output.stdout).ok()
}
