//! Reads the backtrace of a panic or of a failed read from stderr, and finds the solution's own line in it.

use std::fmt;
use std::path::Path;

const MOST_MESSAGE_CHARS: usize = 1000;
/// How the report of each panic starts.
const THREAD: &str = "thread '";
/// With this variable set, the library puts a backtrace between these two marks if a read fails.
pub const TRACE_READS: &str = "BOJ_TRACE_READS";
const FAILED_READ: &str = "failed read:\n";
const END_OF_FAILED_READ: &str = "end of the failed read\n";
const PLACE_OF_FAILED_READ: &str = "the read that failed is at ";

#[derive(Clone)]
pub struct Panic {
    /// A file and a line. They are the solution's, if the backtrace has any such.
    pub place: String,
    pub message: String,
}

/// Returns what was written before the first panic of any thread, and that panic. Later panics,
/// such as the `unwrap` of a `join`, only follow from the first.
pub fn split_at_first<'a>(stderr: &'a str, own_files: &[String]) -> (&'a str, Option<Panic>) {
    for (start, _) in stderr.match_indices(THREAD) {
        if let Some(panic) = parse(&stderr[start..], own_files) {
            // Newer versions of std put a line end before the report.
            let before = &stderr[..start];
            return (before.strip_suffix('\n').unwrap_or(before), Some(panic));
        }
    }
    (stderr, None)
}

/// Reads `thread 'NAME' panicked at PLACE:`, the message below it, and the backtrace below that.
fn parse(text: &str, own_files: &[String]) -> Option<Panic> {
    let report = text.split(&format!("\n{THREAD}")).next()?;
    let (heading, rest) = report.split_once('\n')?;
    let (_, raised_at) = heading.strip_suffix(':')?.split_once(" panicked at ")?;
    let (message, backtrace) = rest.split_once("\nstack backtrace:").unwrap_or((rest, ""));
    let mut places = std::iter::once(raised_at).chain(places_in(backtrace));
    let own_place = places.find_map(|place| in_own_file(place, own_files));
    Some(Panic {
        place: own_place.unwrap_or(raised_at.to_owned()),
        message: message
            .trim_end()
            .chars()
            .take(MOST_MESSAGE_CHARS)
            .collect(),
    })
}

/// Takes the backtrace of a failed read out of `stderr`, and names the solution's line at the end.
pub fn with_place_of_failed_read(stderr: &str, own_files: &[String]) -> String {
    let Some((before, rest)) = stderr.split_once(FAILED_READ) else {
        return stderr.to_owned();
    };
    let Some((backtrace, after)) = rest.split_once(END_OF_FAILED_READ) else {
        return stderr.to_owned();
    };
    match places_in(backtrace).find_map(|place| in_own_file(place, own_files)) {
        Some(place) => format!("{before}{after}{PLACE_OF_FAILED_READ}{place}\n"),
        None => format!("{before}{after}"),
    }
}

/// The failed read that [`with_place_of_failed_read`] has named in `stderr`, as if it were a panic.
pub fn failed_read_in(stderr: &str) -> Option<Panic> {
    let (_, place) = stderr.rsplit_once(PLACE_OF_FAILED_READ)?;
    Some(Panic {
        place: place.trim_end().to_owned(),
        message: "the read failed".to_owned(),
    })
}

fn places_in(backtrace: &str) -> impl Iterator<Item = &str> {
    let lines = backtrace.lines();
    lines.filter_map(|line| line.trim_start().strip_prefix("at "))
}

/// Gives `FILE:LINE` if the place is in one of the solution's files. A place is `FILE:LINE:COLUMN`,
/// or `FILE:LINE` on Windows.
fn in_own_file(place: &str, own_files: &[String]) -> Option<String> {
    let (file, numbers) = place.split_at(place.rfind(".rs:")? + ".rs".len());
    let line = numbers.split(':').nth(1)?;
    let own_file = own_files
        .iter()
        .find(|own| Path::new(file).ends_with(own))?;
    Some(format!("{own_file}:{line}"))
}

impl Panic {
    /// Whether the judge's build would wrap around instead. A division panics there too.
    pub fn is_overflow(&self) -> bool {
        let message = &self.message;
        message.starts_with("attempt to ") && message.ends_with(" with overflow")
    }

    /// Whether `stderr` tells of this panic at the same place.
    pub fn is_in(&self, stderr: &[u8]) -> bool {
        let stderr = String::from_utf8_lossy(stderr);
        stderr.contains(&format!("{}:\n{}", self.place, self.message))
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "panicked at {}: {}", self.place, self.message)
    }
}
