//! Prints what came of one solution, so that a terminal ends with the first failure and the verdict
//! in view.
//!
//! 1. The first failure is printed at once. In a terminal it is cut to leave room for what follows.
//! 2. In a terminal, all that follows waits for the end, and gets the rows that are left by its rank.
//!    So do remarks from before the failure.
//! 3. A pipe gets everything at once and uncut, and so does a terminal under `--full`.
//! 4. The last line holds the verdict.

mod fit;

use anstream::eprint;
use console::Term;

use crate::problem::Problem;
use crate::stdout::{print, println};
use fit::Size;

/// The line on what was chosen, the line on how to see the rest, the verdict and the cursor.
const FIXED_ROWS: usize = 4;
/// One row in so many is kept for the lines after the first failure.
const SHARE_OF_LATER_LINES: usize = 6;
const SHORT_LISTING: Size = Size {
    rows: 9,
    columns: 100,
};

/// Of what waits for the end, an earlier rank comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    OnFirstFailure,
    LaterFailure,
    Warning,
    Pass,
    /// What a sample that passes wrote to stderr.
    DebugPrint,
}

/// Cuts each listing in `text` to a few lines, and further until a terminal holds it together with `others`.
pub fn fitted_beside(text: &str, others: &str) -> String {
    let text = &fit::cut_listings(text, SHORT_LISTING);
    let Some(size) = terminal_size() else {
        return text.to_owned();
    };
    // The cursor takes a row too. Among very many others, the text still gets a third of the rows.
    let rows_left = size.rows.saturating_sub(size.rows_of(others) + 1);
    fit::cut(text, size.with_rows(rows_left.max(size.rows / 3)))
}

fn terminal_size() -> Option<Size> {
    let (rows, columns) = Term::stdout().size_checked()?;
    Some(Size {
        rows: rows.into(),
        columns: columns.into(),
    })
}

pub struct Screen {
    /// The rows that are ours to fill, and their width. It is `None` under rule 3.
    size: Option<Size>,
    rows_used: usize,
    waiting: Vec<(Rank, String)>,
    has_cut: bool,
    pub has_failure: bool,
}

impl Screen {
    /// The command will print `rows_after` more rows below the verdict.
    pub fn new(rows_after: usize) -> Screen {
        let kept_rows = FIXED_ROWS + rows_after;
        let size = terminal_size().map(|size| size.with_rows(size.rows.saturating_sub(kept_rows)));
        Screen {
            size,
            ..Screen::unbounded()
        }
    }

    pub fn unbounded() -> Screen {
        Screen {
            size: None,
            rows_used: 0,
            waiting: Vec::new(),
            has_cut: false,
            has_failure: false,
        }
    }

    pub fn is_bounded(&self) -> bool {
        self.size.is_some()
    }

    /// Rule 1. At most `later_lines` lines of the first two ranks will follow.
    pub fn first_failure(&mut self, text: &str, later_lines: usize) {
        self.has_failure = true;
        let Some(size) = self.size else {
            return print!("{text}");
        };
        let kept_rows = later_lines.min((size.rows + FIXED_ROWS) / SHARE_OF_LATER_LINES);
        let room = size.with_rows(size.rows.saturating_sub(kept_rows));
        let fitted = self.fitted(text, room);
        print!("{fitted}");
        // What was printed before may scroll away.
        self.rows_used = room.rows.min(self.rows_used + size.rows_of(&fitted));
    }

    /// A sample's verdict, which waits only behind a failure.
    pub fn verdict(&mut self, rank: Rank, text: &str) {
        match self.size {
            Some(_) if self.has_failure => self.waiting.push((rank, text.to_owned())),
            Some(size) => {
                self.rows_used += size.rows_of(text);
                print!("{text}");
            }
            None => print!("{text}"),
        }
    }

    /// Any other text for stdout. A terminal gets the same one only once.
    pub fn remark(&mut self, rank: Rank, text: &str) {
        let remark = (rank, text.to_owned());
        if !self.is_bounded() {
            print!("{text}");
        } else if !text.is_empty() && !self.waiting.contains(&remark) {
            self.waiting.push(remark);
        }
    }

    /// What a build has to say, which a pipe gets on stderr.
    pub fn warning_of_build(&mut self, text: &str) {
        match self.size {
            Some(_) => self.remark(Rank::Warning, text),
            None => eprint!("{text}"),
        }
    }

    /// Says that something is left out whatever the room.
    pub fn leave_out(&mut self) {
        self.has_cut = true;
    }

    /// Rules 2 and 4.
    pub fn finish(&mut self, verdict: &str, problem: &Problem) {
        if let Some(size) = self.size {
            self.print_waiting(size);
        }
        if self.has_cut {
            println!("to see the rest: {} --full", problem.command("test"));
        }
        println!("{verdict}");
    }

    fn print_waiting(&mut self, size: Size) {
        let mut rows_left = size.rows.saturating_sub(self.rows_used);
        // Without a failure to keep in view, the rows of the samples may scroll away.
        if !self.has_failure {
            rows_left = rows_left.max(size.rows / 2);
        }
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.sort_by_key(|(rank, _)| *rank);
        for (_, text) in waiting {
            let fitted = self.fitted(&text, size.with_rows(rows_left));
            rows_left -= size.rows_of(&fitted);
            print!("{fitted}");
        }
    }

    fn fitted(&mut self, text: &str, room: Size) -> String {
        if room.rows_of(text) <= room.rows {
            return text.to_owned();
        }
        self.has_cut = true;
        fit::cut(text, room)
    }
}
