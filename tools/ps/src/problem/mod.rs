//! Which file, which number and which samples a command is about.
//!
//! **The file** (`lookup`). What was typed is tried as these, and the first that fits wins:
//!
//! 1. a path;
//! 2. the name of a binary of the current package, where `1000` stands for `p1000`;
//! 3. the name of a file in the repository;
//! 4. the number of a file in the repository.
//!
//! **Its number** (`numbered`). Neither the current folder nor what was typed changes it.
//!
//! 5. `--problem` gives the number. Otherwise a binary's name does, if that is as plain as `p1000`.
//! 6. Otherwise it is the first number from 1000 to 99999 in the file's name, or else in the name
//!    of the nearest folder. BaekjoonHub's `12100. 2048/2048.rs` has the number of its folder.
//! 7. A range, a date and another contest's number do not count; see [`judge::number`].
//! 8. A folder that may be named after a year gives no number if it holds several programs.
//! 9. No folder above the git root counts. The git root itself, and any folder outside git,
//!    counts only if its name starts with the number.
//!
//! **Its samples** (`samples_folder`). They are looked for in each `samples` folder from the file
//! up to the git root.
//!
//! 10. For the number 1000, `p1000` and `1000` fit. A variant's own folder, such as `p1000_v2`,
//!     counts in addition to the one beside it.
//! 11. The folder with a binary's name fits if its `samples` is in the binary's package.
//! 12. Any other file without a number has a folder named after its path: `abc300.a` for
//!     `abc300/a.rs`.
//! 13. The folder with the file's bare name fits if no other program has that name, and the
//!     number has no folder. Where such a folder does not fit, a note says so.
//! 14. If two folders fit, the command stops. If none does, a new one goes into the `samples` of
//!     the file's [root](crate::workspace).
//!
//! Of the files here, `lookup` uses `choice` and `samples_folder`, and all three use `solution`.

mod choice;
mod lookup;
mod samples_folder;
mod solution;

pub use choice::Problem;
pub use lookup::Finder;
pub use solution::{Solution, Target};
