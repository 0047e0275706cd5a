//! Carries bytes between a solution and its interactor, and remembers how the talk ended.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::process::Process;

const NAMES: [&str; 2] = ["solution", "interactor"];
const SOLUTION: usize = 0;
const INTERACTOR: usize = 1;
const KEPT_LINES: usize = 12;
const KEPT_COLUMNS: usize = 200;

#[derive(Default)]
struct Conversation {
    /// Who spoke, and what, with its line end if that has come.
    lines: VecDeque<(usize, Vec<u8>)>,
    bytes: [u64; 2],
    /// Noted before the other side can learn of it, so this tells cause from effect.
    first_to_end: Option<usize>,
}

impl Conversation {
    fn hear(&mut self, speaker: usize, bytes: &[u8]) {
        self.bytes[speaker] += bytes.len() as u64;
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let mut line = match self.lines.back() {
                Some((last, line)) if *last == speaker && !line.ends_with(b"\n") => {
                    self.lines.pop_back().unwrap_or_default().1
                }
                _ => Vec::new(),
            };
            line.extend_from_slice(piece);
            line.drain(KEPT_COLUMNS.min(line.len() - 1)..line.len() - 1);
            self.lines.push_back((speaker, line));
            self.lines
                .drain(..self.lines.len().saturating_sub(KEPT_LINES));
        }
    }
}

pub struct Relay {
    conversation: Arc<Mutex<Conversation>>,
    carriers: Vec<JoinHandle<()>>,
}

impl Relay {
    /// Both must have piped stdin and stdout.
    pub fn between(solution: &mut Process, interactor: &mut Process) -> Relay {
        let conversation: Arc<Mutex<Conversation>> = Arc::default();
        let [solution, interactor] =
            [solution, interactor].map(|side| side.pipes.take().expect("pipes"));
        let ways = [
            (SOLUTION, solution.0, interactor.1),
            (INTERACTOR, interactor.0, solution.1),
        ];
        let carriers = ways.map(|(speaker, mut from, mut to)| {
            let conversation = Arc::clone(&conversation);
            thread::spawn(move || {
                let mut buffer = [0; 1 << 14];
                while let Ok(length @ 1..) = from.read(&mut buffer) {
                    lock(&conversation).hear(speaker, &buffer[..length]);
                    // The speaker is not to blame if the listener has gone.
                    let _ = to.write_all(&buffer[..length]);
                }
                lock(&conversation).first_to_end.get_or_insert(speaker);
            })
        });
        Relay {
            conversation,
            carriers: carriers.into(),
        }
    }

    /// How much the solution and the interactor have written.
    pub fn bytes(&self) -> [u64; 2] {
        lock(&self.conversation).bytes
    }

    /// `None` while both are talking.
    pub fn interactor_ended_first(&self) -> Option<bool> {
        Some(lock(&self.conversation).first_to_end? == INTERACTOR)
    }

    /// For when both have ended. A child of theirs may still hold a pipe, so this does not join.
    pub fn last_lines(&self) -> String {
        let deadline = Instant::now() + Duration::from_secs(1);
        while !self.carriers.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
            thread::sleep(Duration::from_micros(100));
        }
        let show = |(speaker, line): &(usize, Vec<u8>)| {
            let line = String::from_utf8_lossy(line);
            format!("{:>10}: {}\n", NAMES[*speaker], line.trim_end())
        };
        lock(&self.conversation).lines.iter().map(show).collect()
    }
}

fn lock(conversation: &Mutex<Conversation>) -> MutexGuard<'_, Conversation> {
    conversation.lock().expect("no carrier panics")
}
