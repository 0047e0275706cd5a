//! Reads a panic and its backtrace from stderr, and finds the solution's own line in them.

use std::fmt;

const MOST_MESSAGE_CHARS: usize = 1000;

pub struct Panic {
    /// A file and a line: the solution's, if the backtrace has one.
    place: String,
    message: String,
}

/// What was written before the first panic of any thread, and that panic. Those after it, such as
/// the `unwrap` of a `join`, only follow from it.
pub fn split_at_first<'a>(stderr: &'a str, own_files: &[String]) -> (&'a str, Option<Panic>) {
    let mut starts = stderr.match_indices("thread '").map(|(start, _)| start);
    let found = starts.find_map(|start| {
        let heading = stderr[start..].lines().next()?;
        let report = &stderr[start + heading.find(" panicked at ")? + " panicked at ".len()..];
        Some((start, parse(report.split("\nthread '").next()?, own_files)?))
    });
    match found {
        Some((start, panic)) => (
            stderr[..start]
                .strip_suffix('\n')
                .unwrap_or(&stderr[..start]),
            Some(panic),
        ),
        None => (stderr, None),
    }
}

fn parse(report: &str, own_files: &[String]) -> Option<Panic> {
    let (raised_at, rest) = report.split_once(":\n")?;
    let (message, backtrace) = rest.split_once("\nstack backtrace:").unwrap_or((rest, ""));
    let frames = backtrace
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix("at "));
    let own = std::iter::once(raised_at).chain(frames).find_map(|place| {
        let (file, line) = file_and_line(place)?;
        let file = file.replace('\\', "/");
        let is_file = |own: &&String| {
            let folder = file.strip_suffix(&own.replace('\\', "/"));
            folder.is_some_and(|folder| folder.is_empty() || folder.ends_with('/'))
        };
        Some(format!("{}:{line}", own_files.iter().find(is_file)?))
    });
    Some(Panic {
        place: own.unwrap_or(raised_at.to_owned()),
        message: message
            .trim_end()
            .chars()
            .take(MOST_MESSAGE_CHARS)
            .collect(),
    })
}

/// From `FILE:LINE:COLUMN`, or `FILE:LINE` as on Windows.
fn file_and_line(place: &str) -> Option<(&str, &str)> {
    let (file, numbers) = place.split_at(place.rfind(".rs:")? + ".rs".len());
    Some((file, numbers.split(':').nth(1)?))
}

impl Panic {
    /// Whether the judge's build would wrap around instead. Division panics there too.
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
