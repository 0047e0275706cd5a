//! A program and a case in, a verdict out: what `cargo test` and `cargo ps` must agree on.
//!
//! Each file uses only those below it.
//!
//! | file | job |
//! |---|---|
//! | [`harness`] | makes a test of each sample, for `cargo test` |
//! | [`reference`](mod@reference) | tries a reference, and has it answer the inputs that lack an answer |
//! | [`judging`] | the way in: runs a program on a case, and gives the verdict |
//! | `interactor`, `checker` | let such a helper decide, and notice when it is at fault |
//! | [`compilers`], [`helper`] | build and run generators, references, checkers and interactors |
//! | [`rustc`], [`c_family`] | call the compilers of Rust, and of C and C++ |
//! | [`runner`] | runs programs under limits |
//! | [`samples`], [`settings`], [`metadata`] | a problem's folder: its cases, its `problem.toml` and its `metadata.yaml` |
//! | [`languages`], [`findings`], [`folder`] | the programs, the findings of `stress` and the other files in a folder |
//! | [`command`], [`cache`] | split commands, and keep what they made |
//! | [`machine`] | tells a fault of the machine from that of a program |
//! | [`sources`] | the files that a verdict comes from |
//! | [`verdict`], [`diff`] | compare outputs, and show the differences |
//! | [`text`] | reads files as people save them |
//! | [`number`] | the problem's number in a name |
//! | [`facts`] | what we believe about BOJ |
//!
//! This is all that differs between systems, apart from the clipboard, the browser and the key that
//! ends a paste, which belong to the commands:
//!
//! | what | Linux | macOS | Windows | where |
//! |---|---|---|---|---|
//! | a run's processes are held by | a process group | a process group | a job object | [`runner`] |
//! | the stack of a solution or a helper under `cargo ps` | the memory limit | 512 MB, by the linker | 512 MB, by the linker | [`rustc`] |
//! | its stack under `cargo test` | the wide memory limit | at most the system's hard limit | the linker's default | [`runner`] |
//! | a stack overflow names the size | yes | no | no | [`runner`] |
//! | default compilers | `c++`, `cc`, `python3` | the same | `g++`, `gcc`, `python` | [`c_family`], [`compilers`] |
//! | a file is executable by | its mode | its mode | the ending `.exe` | [`command`] |
//! | a word in a suggested command is quoted by | `'` | `'` | `"` | [`command`] |
//! | a backslash in a command | escapes | escapes | separates folders | [`command`] |

pub mod c_family;
pub mod cache;
mod checker;
pub mod command;
pub mod compilers;
pub mod diff;
pub mod facts;
pub mod findings;
pub mod folder;
pub mod harness;
pub mod helper;
mod interactor;
pub mod judging;
pub mod languages;
pub mod machine;
pub mod metadata;
pub mod number;
pub mod reference;
pub mod runner;
pub mod rustc;
pub mod samples;
pub mod settings;
pub mod sources;
pub mod text;
pub mod verdict;
