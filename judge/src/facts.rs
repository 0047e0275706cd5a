//! What we believe about BOJ. docs/submitting.md says how sure each fact is.

/// The arguments of rustc for the language "Rust 2021".
pub const COMPILE_ARGS: [&str; 6] = ["--edition", "2021", "-O", "-o", PROGRAM, SOURCE_FILE];
pub const SOURCE_FILE: &str = "Main.rs";
pub const PROGRAM: &str = if cfg!(windows) { "Main.exe" } else { "Main" };
pub const LANGUAGE: &str = "Rust 2021";

/// The oldest compiler that the judge may run. clippy.toml and .ci/run repeat it.
pub const OLDEST_RUST: (u64, u64) = (1, 73);
pub const SOURCE_LIMIT_BYTES: usize = 512 << 10;
pub const SITE: &str = "https://acmicpc.net";

/// The site reportedly answers 403 to a source with any of these, in any letter case.
pub const REFUSED_TEXTS: [&str; 11] = [
    "-->",
    "<!--",
    "<![cdata[",
    "<script",
    "<style",
    "<svg",
    "<form",
    "<set<",
    "<link ",
    "<base ",
    "<object ",
];

/// What is known of the judge's stack is that only the memory limit bounds it.
pub fn stack_bytes(memory_limit_bytes: u64) -> u64 {
    memory_limit_bytes
}
