//! A place in the whole input.

/// Lines and columns count from 1.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    /// Where `text` ends if it starts here.
    pub fn after(self, text: &str) -> Place {
        match text.rsplit_once('\n') {
            Some((_, last_line)) => Place {
                line: self.line + text.bytes().filter(|&byte| byte == b'\n').count(),
                column: 1 + last_line.chars().count(),
            },
            None => Place {
                line: self.line,
                column: self.column + text.chars().count(),
            },
        }
    }
}
